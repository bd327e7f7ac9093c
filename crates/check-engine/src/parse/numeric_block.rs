//! Parses the inside of `[[#%format, NAME: == expression]]`.

use super::expression::ExpressionParser;
use super::{Cursor, Parser, Problem};
use crate::numeric::{Conversion, Expression, Format};
use crate::variables::NumberId;

const MAX_PRECISION: usize = 65_535;
const BAD_FORMAT: &str = "invalid matching format specification in expression";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Full,
    /// `[[@LINE]]`, with at most one decimal offset.
    LegacyLine,
}

pub(super) struct NumericBlock<'a> {
    pub(super) format: Format,
    pub(super) definition: Option<(&'a [u8], NumberId)>,
    pub(super) expression: Option<Expression<'a>>,
}

#[derive(Default)]
struct Specifier {
    /// Present if there is a conversion letter.
    format: Option<Format>,
    precision: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn numeric_block(
        &mut self,
        cursor: Cursor<'a>,
        syntax: Syntax,
        line: Option<usize>,
    ) -> Result<NumericBlock<'a>, Problem> {
        self.numeric_parts(cursor, syntax, line)
            .map_err(Problem::spaced)
    }

    fn numeric_parts(
        &mut self,
        mut cursor: Cursor<'a>,
        syntax: Syntax,
        line: Option<usize>,
    ) -> Result<NumericBlock<'a>, Problem> {
        let specifier = specifier(&mut cursor)?;
        let name = cursor.take_through(b':');
        cursor.skip_blanks();
        let has_constraint = cursor.eat("==");
        cursor.skip_blanks();
        cursor.trim_end();

        let (expression, implied) = if !cursor.is_empty() {
            let parser = ExpressionParser::new(cursor, &mut self.names, line);
            let (expression, implied) = parser.parse(syntax, has_constraint)?;
            (Some(expression), implied)
        } else if has_constraint {
            return Err(cursor.problem("empty numeric expression should not have a constraint"));
        } else {
            (None, Ok(None))
        };
        let format = match specifier.format {
            Some(format) => format,
            None => implied?.unwrap_or(Format {
                precision: specifier.precision,
                ..Format::default()
            }),
        };
        let definition = name
            .map(|name| self.numeric_definition(name, format, line))
            .transpose()?;
        Ok(NumericBlock {
            format,
            definition,
            expression,
        })
    }

    fn numeric_definition(
        &mut self,
        mut cursor: Cursor<'a>,
        format: Format,
        line: Option<usize>,
    ) -> Result<(&'a [u8], NumberId), Problem> {
        cursor.skip_blanks();
        let name = cursor.variable_name()?;
        if name.starts_with("@") {
            return Err(name.problem("definition of pseudo numeric variable unsupported"));
        }
        if self.names.is_string(name.rest) {
            return Err(name.problem(format!("string variable with name '{name}' already exists")));
        }
        cursor.skip_blanks();
        if !cursor.is_empty() {
            return Err(cursor.problem("unexpected characters after numeric variable name"));
        }
        let variable = self.names.number(name.rest, format, line);
        if variable.format != format {
            return Err(cursor.problem("format different from previous variable definition"));
        }
        Ok((name.rest, variable.id))
    }
}

/// Reads `%#.8x,` if there is a comma that belongs to no call.
fn specifier(block: &mut Cursor<'_>) -> Result<Specifier, Problem> {
    let separator = block.rest.iter().find(|byte| matches!(byte, b',' | b'('));
    let Some(mut cursor) = separator
        .filter(|&&byte| byte == b',')
        .and_then(|_| block.take_through(b','))
    else {
        return Ok(Specifier::default());
    };
    cursor.skip_blanks();
    cursor.trim_end();
    if !cursor.eat("%") {
        return Err(cursor.problem(BAD_FORMAT));
    }
    let flag = cursor;
    let has_prefix = cursor.eat("#");
    let precision = if cursor.eat(".") {
        precision(&mut cursor)?
    } else {
        0
    };
    let conversion = if cursor.is_empty() {
        None
    } else {
        Some(conversion(&mut cursor)?)
    };
    if has_prefix && conversion.is_none_or(|conversion| conversion.radix() != 16) {
        return Err(flag.problem("alternate form only supported for hex values"));
    }
    cursor.skip_blanks();
    if !cursor.is_empty() {
        return Err(cursor.problem(BAD_FORMAT));
    }
    let format = conversion.map(|conversion| Format {
        conversion,
        precision,
        has_prefix,
    });
    Ok(Specifier { format, precision })
}

fn conversion(cursor: &mut Cursor<'_>) -> Result<Conversion, Problem> {
    let letter = cursor.take(1);
    Conversion::from_letter(letter.rest[0])
        .ok_or_else(|| letter.problem("invalid format specifier in expression"))
}

fn precision(cursor: &mut Cursor<'_>) -> Result<usize, Problem> {
    let digits = cursor.take_while(|byte| byte.is_ascii_digit());
    match digits.to_string().parse() {
        Ok(precision @ ..=MAX_PRECISION) => Ok(precision),
        Ok(_) => Err(digits.problem(format!("precision is over the limit of {MAX_PRECISION}"))),
        Err(_) => Err(digits.problem("invalid precision in format specifier")),
    }
}
