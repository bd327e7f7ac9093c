//! Looks for one pattern in a stretch of the input.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use costlit_posix_regex::{Builder, Regex, SearchError, find_literal};
use memchr::memchr_iter;

use crate::numeric::EvaluationError;
use crate::parse::Problem;
use crate::pattern::{Pattern, Piece, Substitution, Template, Value, Variable};
use crate::variables::Values;

/// A pattern with the present values of its variables filled in.
pub(crate) enum Search<'a> {
    Text(&'a [u8]),
    Regex(Box<Regex<'a>>, Option<&'a Template<'a>>),
    EmptyLine,
    EndOfInput,
    Nothing,
}

impl<'a> Search<'a> {
    /// Fails with the substitutions that have no value.
    #[inline]
    pub(crate) fn new(
        pattern: &'a Pattern<'a>,
        values: &mut Values<'a>,
        ignore_case: bool,
    ) -> Result<Self, Vec<Problem>> {
        Ok(match pattern {
            Pattern::Text(text) if ignore_case => {
                let mut builder = Builder::new(true);
                builder.literal(*text);
                Self::Regex(builder.build().into(), None)
            }
            Pattern::Text(text) => Self::Text(text),
            Pattern::Template(template) => {
                Self::Regex(fill(template, values, ignore_case)?.into(), Some(template))
            }
            Pattern::EmptyLine => Self::EmptyLine,
            Pattern::EndOfInput => Self::EndOfInput,
            Pattern::Nothing => Self::Nothing,
        })
    }

    /// Finds the first match in `range`, and gives its variables their values.
    #[inline]
    pub(crate) fn find(
        &mut self,
        input: &'a [u8],
        range: Range<usize>,
        values: &mut Values<'a>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Range<usize>>, SearchError> {
        let haystack = &input[range.clone()];
        let found = match self {
            Self::Text(text) => find_literal(haystack, text).map(|start| start..start + text.len()),
            Self::Regex(regex, _) => regex.find(haystack, is_cancelled)?,
            Self::EmptyLine => memchr_iter(b'\n', haystack)
                .map(|newline| newline + 1)
                .find(|&start| haystack.get(start).is_none_or(|&byte| byte == b'\n'))
                .map(|start| start..start),
            Self::EndOfInput => Some(haystack.len()..haystack.len()),
            Self::Nothing => None,
        };
        if let (Some(_), Self::Regex(regex, Some(template))) = (&found, self) {
            define(template, regex, haystack, values);
        }
        Ok(found.map(|found| range.start + found.start..range.start + found.end))
    }

    /// The variables of the latest match, in order, for a search that began at `start`.
    pub(crate) fn captures(&self, start: usize) -> Vec<(&'a [u8], Range<usize>)> {
        let Self::Regex(regex, Some(template)) = self else {
            return Vec::new();
        };
        let captures = template.definitions.iter().map(|definition| {
            let group = regex.group(definition.group);
            (definition.name, start + group.start..start + group.end)
        });
        let mut captures: Vec<_> = captures.collect();
        captures.sort_by_key(|(_, range)| range.start);
        captures
    }

    /// Whether a match can change what the pattern itself stands for.
    pub(crate) fn feeds_itself(&self) -> bool {
        matches!(self, Self::Regex(_, Some(template))
            if !template.definitions.is_empty() && template.substitutions().next().is_some())
    }
}

fn fill<'a>(
    template: &'a Template<'a>,
    values: &mut Values<'a>,
    ignore_case: bool,
) -> Result<Regex<'a>, Vec<Problem>> {
    let mut builder = Builder::new(ignore_case);
    let mut problems = Vec::new();
    for piece in &template.pieces {
        match piece {
            Piece::Text(text) => builder.literal(*text),
            Piece::Regex(regex) => builder.fragment(&regex.fragment),
            Piece::Parenthesized(regex) => builder.parenthesized(&regex.fragment),
            Piece::OpenGroup => _ = builder.open_group(),
            Piece::CloseGroup(group) => builder.close_group(*group),
            Piece::Backreference(group) => builder.backreference(*group),
            Piece::Substitution(substitution) => {
                values.line = template.line.or(values.line);
                match substitute(substitution, values) {
                    Ok(text) => builder.literal(text),
                    Err(errors) => {
                        problems.extend(errors.iter().map(|error| problem(error, substitution)))
                    }
                }
            }
        }
    }
    if problems.is_empty() {
        Ok(builder.build())
    } else {
        Err(problems)
    }
}

pub(crate) fn substitute<'a>(
    substitution: &Substitution<'a>,
    values: &Values<'a>,
) -> Result<Cow<'a, [u8]>, Vec<EvaluationError<'a>>> {
    let Substitution {
        text: name, offset, ..
    } = *substitution;
    match &substitution.value {
        Value::String(id) => match values.strings.get(id) {
            Some(&text) => Ok(text.into()),
            None => Err(vec![EvaluationError::Undefined { name, offset }]),
        },
        Value::Number(expression, format) => match format.write(&expression.evaluate(values)?) {
            Some(text) => Ok(text.into_bytes().into()),
            None => Err(vec![EvaluationError::Overflow]),
        },
    }
}

fn problem(error: &EvaluationError<'_>, substitution: &Substitution<'_>) -> Problem {
    match error {
        EvaluationError::Undefined { name, offset } => {
            Problem::new(*offset, format!("undefined variable: {}", name.as_bstr()))
        }
        EvaluationError::Overflow => Problem::new(
            substitution.offset,
            "unable to substitute variable or numeric expression: overflow error",
        ),
    }
}

fn define<'a>(
    template: &Template<'_>,
    regex: &Regex<'_>,
    haystack: &'a [u8],
    values: &mut Values<'a>,
) {
    for definition in &template.definitions {
        let text = &haystack[regex.group(definition.group)];
        match definition.variable {
            Variable::String(id) => values.strings.insert(id, text),
            Variable::Number(id, format) => values.numbers.insert(id, format.read(text)),
        }
    }
}
