//! Parses the `-D` definitions.

use std::ops::Range;

use bstr::ByteSlice;

use super::numeric_block::Syntax;
use super::{Cursor, Parser, Problem};
use crate::numeric::EvaluationError;
use crate::variables::Values;

/// The definitions, laid out as the text that diagnostics quote.
#[derive(Default)]
pub(crate) struct Defines {
    pub(crate) text: Vec<u8>,
    spans: Vec<Range<usize>>,
}

impl Defines {
    pub(crate) fn new(definitions: &[Vec<u8>]) -> Self {
        let mut defines = Self::default();
        for (index, definition) in definitions.iter().enumerate() {
            defines.push(format!("Global define #{}: ", index + 1).as_bytes());
            let span = if definition.starts_with(b"#") {
                defines.push(definition);
                defines.push(b" (parsed as: [[");
                let span = defines.push(&definition.replacen("=", ":", 1));
                defines.push(b"]])");
                span
            } else {
                defines.push(definition)
            };
            defines.spans.push(span);
            defines.push(b"\n");
        }
        defines
    }

    fn push(&mut self, text: &[u8]) -> Range<usize> {
        self.text.extend_from_slice(text);
        self.text.len() - text.len()..self.text.len()
    }
}

impl<'a> Parser<'a> {
    /// The values of the valid definitions, and the faults of the others.
    pub(crate) fn define(&mut self, defines: &'a Defines) -> (Values<'a>, Vec<Problem>) {
        let mut values = Values::default();
        let mut problems = Vec::new();
        for span in &defines.spans {
            let mut cursor = Cursor::new(&defines.text, span.clone());
            let outcome = if cursor.eat("#") {
                self.define_number(cursor, &mut values)
            } else {
                self.define_string(cursor, &mut values)
            };
            problems.extend(outcome.err().map(Problem::spaced));
        }
        (values, problems)
    }

    fn define_number(
        &mut self,
        cursor: Cursor<'a>,
        values: &mut Values<'a>,
    ) -> Result<(), Problem> {
        let block = self.numeric_block(cursor, Syntax::Full, None)?;
        let (Some((_, id)), Some(expression)) = (block.definition, block.expression) else {
            return Err(cursor.problem("missing value in numeric variable definition"));
        };
        let value = expression
            .evaluate(values)
            .map_err(|errors| match errors.first() {
                Some(EvaluationError::Undefined { name, offset }) => {
                    Problem::new(*offset, format!("undefined variable: {}", name.as_bstr()))
                }
                _ => cursor.problem("overflow error"),
            })?;
        values.numbers.insert(id, value);
        Ok(())
    }

    fn define_string(
        &mut self,
        mut cursor: Cursor<'a>,
        values: &mut Values<'a>,
    ) -> Result<(), Problem> {
        let Some(head) = cursor.take_through(b'=') else {
            return Err(cursor.problem("missing equal sign in global definition"));
        };
        let mut after_name = head;
        let name = after_name.variable_name()?;
        if name.starts_with("@") || !after_name.is_empty() {
            return Err(head.problem(format!(
                "invalid name in string variable definition '{head}'"
            )));
        }
        if self.names.is_number(name.rest) {
            return Err(name.problem(format!(
                "numeric variable with name '{name}' already exists"
            )));
        }
        // Of two values for a string the first wins, though for a number it is the last.
        let id = self.names.define_string(name.rest);
        if values.strings.get(&id).is_none() {
            values.strings.insert(id, cursor.rest);
        }
        Ok(())
    }
}
