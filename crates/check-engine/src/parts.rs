//! Patterns taken apart, for tools that compare them with lines word by word.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use bstr::ByteSlice;
use costlit_posix_regex::Fragment;

use crate::canonical::canonicalize;
use crate::numeric::{Expression, Format, Step};
use crate::parse::{Cursor, Defines, Parser, part_length};
use crate::pattern::{Piece, Regex, Value};
use crate::variables::{NumberId, Values};
use crate::{Directive, Kind, Options};

/// The patterns of one FileCheck call.
///
/// ```
/// use costlit_check_engine::syntax::{Matches, Patterns, directives};
///
/// let (text, options) = (b"CHECK: add [[X:r[0-9]]]", Default::default());
/// let patterns = Patterns::new(text, &directives(text, &options), &options).unwrap();
/// let [word, register] = &patterns.of_directives[0][..] else { panic!() };
/// assert!(matches!(&word.matches, Matches::Text(text) if text == b"add "));
/// assert_eq!(register.defines.as_deref(), Some("X"));
/// ```
#[non_exhaustive]
pub struct Patterns {
    pub of_directives: Vec<Vec<Part>>,
    /// Those of `--implicit-check-not`.
    pub implicit: Vec<Vec<Part>>,
    /// The names and values of `-D`.
    pub given: Vec<(String, Vec<u8>)>,
}

/// A stretch of text, a `{{regex}}` or a `[[block]]`.
#[non_exhaustive]
pub struct Part {
    /// Where it is in the check file, or in its implicit pattern.
    pub source: Range<usize>,
    pub matches: Matches,
    /// The variable that takes what it matches.
    pub defines: Option<String>,
}

pub enum Matches {
    Text(Vec<u8>),
    Regex(SharedRegex),
    Variable(String),
    Formula(Formula),
}

pub struct SharedRegex(Rc<Regex>);

/// A numeric expression.
pub struct Formula {
    expression: Expression<'static>,
    operands: Vec<(String, NumberId, Format)>,
    format: Format,
    line: Option<usize>,
}

/// The parts of one pattern, each with its place and its canonical text.
type Split<'a> = Vec<(Range<usize>, Cow<'a, [u8]>)>;

impl Patterns {
    /// None if a pattern is malformed.
    pub fn new(text: &[u8], directives: &[Directive], options: &Options) -> Option<Self> {
        let splits = directives.iter().map(|directive| {
            split(
                text,
                directive.pattern.clone(),
                directive.is_literal,
                options.strict_whitespace,
            )
        });
        let implicit = (options.implicit_check_not.iter())
            .map(|pattern| split(pattern, 0..pattern.trim_ascii_end().len(), false, true));
        let splits: Vec<Split> = splits.chain(implicit).collect::<Option<_>>()?;

        let defines = Defines::new(&options.defines);
        let mut parser = Parser::new(options);
        let (values, _) = parser.define(&defines);
        let given = parser.names.texts(&values).into_iter();
        let given = given.map(|(name, value)| (string(name), value)).collect();
        let mut all = Vec::with_capacity(splits.len());
        for (index, split) in splits.iter().enumerate() {
            let directive = directives.get(index);
            let parts = split.iter().map(|(source, text)| {
                let is_text = directive.is_some_and(|directive| directive.is_literal)
                    || !matches!(text[..], [b'{', b'{', ..] | [b'[', b'[', .., b']', b']']);
                let (matches, defines) = match is_text {
                    true => (Matches::Text(text.to_vec()), None),
                    false => block(&mut parser, text, directive.map(|directive| directive.line))?,
                };
                Some(Part {
                    source: source.clone(),
                    matches,
                    defines,
                })
            });
            all.push(parts.collect::<Option<_>>()?);
        }
        Some(Self {
            implicit: all.split_off(directives.len()),
            of_directives: all,
            given,
        })
    }
}

impl SharedRegex {
    pub fn text(&self) -> &[u8] {
        &self.0.text
    }

    pub fn fragment(&self) -> &Fragment {
        &self.0.fragment
    }
}

impl Formula {
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.operands.iter().map(|(name, ..)| name.as_str())
    }

    /// The text that it matches, given the text that each variable took.
    pub fn text<'v>(&self, value_of: impl Fn(&str) -> Option<&'v [u8]>) -> Option<Vec<u8>> {
        let mut values = Values {
            line: self.line,
            ..Values::default()
        };
        for (name, id, format) in &self.operands {
            values.numbers.insert(*id, format.read(value_of(name)?));
        }
        let value = self.expression.evaluate(&values).ok()?;
        self.format.write(&value).map(String::into_bytes)
    }

    fn new(expression: Expression, format: Format, line: Option<usize>, parser: &Parser) -> Self {
        let mut operands = Vec::new();
        let owned = expression.steps.into_iter().map(|step| match step {
            Step::Variable { id, name, offset } => {
                operands.push((string(name), id, parser.names.number_format(name)));
                Step::Variable {
                    id,
                    name: b"",
                    offset,
                }
            }
            Step::Literal(value) => Step::Literal(value),
            Step::Line { offset } => Step::Line { offset },
            Step::Apply(operator) => Step::Apply(operator),
        });
        Self {
            expression: Expression {
                steps: owned.collect(),
            },
            operands,
            format,
            line,
        }
    }
}

fn split(
    text: &[u8],
    mut rest: Range<usize>,
    is_literal: bool,
    is_strict: bool,
) -> Option<Split<'_>> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let length = if is_literal {
            rest.len()
        } else {
            part_length(&text[rest.clone()])?
        };
        let source = rest.start..rest.start + length;
        rest.start = source.end;
        parts.push((source.clone(), canonicalize(&text[source], is_strict)));
    }
    Some(parts)
}

fn block<'a>(
    parser: &mut Parser<'a>,
    text: &'a [u8],
    line: Option<usize>,
) -> Option<(Matches, Option<String>)> {
    // Only a NOT is never anchored by `--match-full-lines`.
    let (template, outcome) = parser.template(Cursor::new(text, 0..text.len()), Kind::Not, line);
    outcome.ok()?;
    let defines = template
        .definitions
        .first()
        .map(|definition| string(definition.name));
    let matches = template.pieces.into_iter().find_map(|piece| match piece {
        Piece::Regex(regex) | Piece::Parenthesized(regex) => {
            Some(Matches::Regex(SharedRegex(regex)))
        }
        Piece::Substitution(substitution) => Some(match substitution.value {
            Value::String(_) => Matches::Variable(string(substitution.text)),
            Value::Number(expression, format) => {
                Matches::Formula(Formula::new(expression, format, line, parser))
            }
        }),
        _ => None,
    });
    Some((matches.unwrap_or(Matches::Text(Vec::new())), defines))
}

fn string(name: &[u8]) -> String {
    name.to_str_lossy().into_owned()
}
