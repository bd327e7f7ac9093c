//! Parses a numeric expression, and works out the format that its variables imply.

use num_bigint::BigInt;

use super::numeric_block::Syntax;
use super::{Cursor, Problem};
use crate::numeric::{Expression, Format, Operator, Step, split_radix};
use crate::variables::Names;

const MAX_DEPTH: usize = 100;
const BAD_OPERAND: &str = "invalid operand format";
const MISSING_OPERAND: &str = "missing operand in expression";

/// A conflict between formats is an error only if the block names no format of its own.
pub(super) type ImpliedFormat = Result<Option<Format>, Problem>;

/// A part of the expression, whose steps have been written out.
struct Term<'a> {
    text: Cursor<'a>,
    format: ImpliedFormat,
}

pub(super) struct ExpressionParser<'p, 'a> {
    cursor: Cursor<'a>,
    names: &'p mut Names<'a>,
    line: Option<usize>,
    expression: Expression<'a>,
    depth: usize,
}

type Parsed<'a> = Result<Term<'a>, Problem>;

impl<'p, 'a> ExpressionParser<'p, 'a> {
    pub(super) fn new(cursor: Cursor<'a>, names: &'p mut Names<'a>, line: Option<usize>) -> Self {
        Self {
            cursor,
            names,
            line,
            expression: Expression::default(),
            depth: 0,
        }
    }

    pub(super) fn parse(
        mut self,
        syntax: Syntax,
        has_constraint: bool,
    ) -> Result<(Expression<'a>, ImpliedFormat), Problem> {
        let term = match syntax {
            Syntax::LegacyLine => self.legacy_line()?,
            Syntax::Full if has_constraint => self.sum(b"", BAD_OPERAND)?,
            Syntax::Full => self.sum(b"", "invalid matching constraint or operand format")?,
        };
        Ok((self.expression, term.format))
    }

    /// `@LINE [('+' | '-') decimal]`
    fn legacy_line(&mut self) -> Parsed<'a> {
        let name = self.cursor.variable_name()?;
        if self.cursor.starts_with("(") {
            return Err(name.problem("unexpected function call"));
        }
        let line = self.variable(name)?;
        if self.cursor.is_empty() {
            return Ok(line);
        }
        let operator = self.operator()?;
        if self.cursor.starts_with("(") {
            return Err(self
                .cursor
                .problem("parenthesized expression not permitted here"));
        }
        self.literal(Syntax::LegacyLine, BAD_OPERAND)?;
        self.expression.steps.push(Step::Apply(operator));
        if !self.cursor.is_empty() {
            let rest = self.cursor;
            return Err(rest.problem(format!(
                "unexpected characters at end of expression '{rest}'"
            )));
        }
        Ok(line)
    }

    /// `operand (('+' | '-') operand)*`, up to one of `closers`.
    fn sum(&mut self, closers: &[u8], complaint: &str) -> Parsed<'a> {
        let start = self.cursor;
        let mut left = self.operand(complaint)?;
        loop {
            self.cursor.skip_blanks();
            if self
                .cursor
                .rest
                .first()
                .is_none_or(|byte| closers.contains(byte))
            {
                return Ok(left);
            }
            let operator = self.operator()?;
            let right = self.operand(BAD_OPERAND)?;
            left = self.apply(operator, left, right, start);
        }
    }

    fn operator(&mut self) -> Result<Operator, Problem> {
        let symbol = self.cursor.take(1);
        let operator = match symbol.rest {
            b"+" => Operator::Add,
            b"-" => Operator::Subtract,
            _ => return Err(symbol.problem(format!("unsupported operation '{symbol}'"))),
        };
        self.expect_more()?;
        Ok(operator)
    }

    fn expect_more(&mut self) -> Result<(), Problem> {
        self.cursor.skip_blanks();
        if self.cursor.is_empty() {
            return Err(self.cursor.problem(MISSING_OPERAND));
        }
        Ok(())
    }

    fn operand(&mut self, complaint: &str) -> Parsed<'a> {
        if self.depth > MAX_DEPTH {
            return Err(self.cursor.problem(format!(
                "expression nests deeper than the limit of {MAX_DEPTH}"
            )));
        }
        self.depth += 1;
        let start = self.cursor;
        let term = if self.cursor.eat("(") {
            self.parenthesized()
        } else if let Ok(name) = self.cursor.variable_name() {
            self.cursor.skip_blanks();
            if self.cursor.eat("(") {
                self.call(name, start)
            } else {
                self.variable(name)
            }
        } else {
            self.literal(Syntax::Full, complaint)
        };
        self.depth -= 1;
        term
    }

    fn parenthesized(&mut self) -> Parsed<'a> {
        self.expect_more()?;
        let term = self.sum(b")", BAD_OPERAND)?;
        if !self.cursor.eat(")") {
            return Err(self
                .cursor
                .problem("missing ')' at end of nested expression"));
        }
        Ok(term)
    }

    fn call(&mut self, name: Cursor<'a>, start: Cursor<'a>) -> Parsed<'a> {
        let Some(operator) = Operator::of_function(name.rest) else {
            return Err(name.problem(format!("call to undefined function '{name}'")));
        };
        match <[Term<'a>; 2]>::try_from(self.arguments()?) {
            Ok([left, right]) => Ok(self.apply(operator, left, right, start)),
            Err(arguments) => {
                let count = arguments.len();
                Err(name.problem(format!(
                    "function '{name}' takes 2 arguments but {count} given"
                )))
            }
        }
    }

    fn arguments(&mut self) -> Result<Vec<Term<'a>>, Problem> {
        let mut arguments = Vec::new();
        loop {
            self.cursor.skip_blanks();
            match self.cursor.rest.first() {
                None => break,
                Some(b')') if arguments.is_empty() => break,
                Some(b',' | b')') => return Err(self.cursor.problem("missing argument")),
                Some(_) => arguments.push(self.sum(b",)", BAD_OPERAND)?),
            }
            if !self.cursor.eat(",") {
                break;
            }
        }
        if !self.cursor.eat(")") {
            return Err(self.cursor.problem("missing ')' at end of call expression"));
        }
        Ok(arguments)
    }

    fn variable(&mut self, name: Cursor<'a>) -> Parsed<'a> {
        let offset = name.offset;
        if name.rest == b"@LINE" {
            self.expression.steps.push(Step::Line { offset });
            return Ok(Term {
                text: name,
                format: Ok(Some(Format::default())),
            });
        }
        if name.starts_with("@") {
            return Err(name.problem(format!("invalid pseudo numeric variable '{name}'")));
        }
        let variable = self.names.number(name.rest, Format::default(), None);
        if self.line.is_some() && variable.defining_line == self.line {
            return Err(name.problem(format!(
                "numeric variable '{name}' defined earlier in the same CHECK directive"
            )));
        }
        self.expression.steps.push(Step::Variable {
            id: variable.id,
            name: name.rest,
            offset,
        });
        Ok(Term {
            text: name,
            format: Ok(Some(variable.format)),
        })
    }

    fn literal(&mut self, syntax: Syntax, complaint: &str) -> Parsed<'a> {
        let start = self.cursor;
        let is_negative = self.cursor.eat("-");
        let rest = self.cursor.rest;
        let (radix, after_prefix) = if syntax == Syntax::Full {
            split_radix(rest)
        } else {
            (10, rest)
        };
        self.cursor.take(rest.len() - after_prefix.len());
        let digits = self
            .cursor
            .take_while(|byte| char::from(byte).is_digit(radix));
        // FileCheck reads a radix prefix with no digits as zero, unless it ends the block.
        let is_bare_prefix = radix != 10 && !after_prefix.is_empty();
        let value = BigInt::parse_bytes(digits.rest, radix)
            .or(is_bare_prefix.then_some(BigInt::ZERO))
            .ok_or_else(|| start.problem(complaint))?;
        self.expression
            .steps
            .push(Step::Literal(if is_negative { -value } else { value }));
        Ok(Term {
            text: start.up_to(self.cursor),
            format: Ok(None),
        })
    }

    /// Joins two terms into one that runs from `start` to the cursor.
    fn apply(
        &mut self,
        operator: Operator,
        left: Term<'a>,
        right: Term<'a>,
        start: Cursor<'a>,
    ) -> Term<'a> {
        self.expression.steps.push(Step::Apply(operator));
        let format = match (left.format, right.format) {
            (Err(conflict), _) | (_, Err(conflict)) => Err(conflict),
            (Ok(Some(one)), Ok(Some(other))) if one != other => Err(start.problem(format!(
                "implicit format conflict between '{}' (%{}) and '{}' (%{}), need an explicit format specifier",
                left.text,
                one.conversion.letter(),
                right.text,
                other.conversion.letter(),
            ))),
            (Ok(one), Ok(other)) => Ok(one.or(other)),
        };
        let mut text = start.up_to(self.cursor);
        text.trim_end();
        Term { text, format }
    }
}
