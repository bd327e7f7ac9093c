//! A parsed check: what to look for, and how it relates to the checks around it.

use std::rc::Rc;

use costlit_posix_regex::Fragment;

use crate::Kind;
use crate::numeric::{Expression, Format};
use crate::report::Place;
use crate::variables::{NumberId, StringId};

/// The checks of one run.
pub(crate) struct Plan<'a> {
    /// The `--implicit-check-not` patterns, which go before every positive check.
    pub(crate) implicit: Vec<Check<'a>>,
    /// It ends with a positive check.
    pub(crate) checks: Vec<Check<'a>>,
}

pub(crate) struct Check<'a> {
    pub(crate) kind: Kind,
    pub(crate) is_literal: bool,
    pub(crate) prefix: &'a str,
    /// Where the pattern starts.
    pub(crate) place: Place,
    pub(crate) pattern: Pattern<'a>,
}

pub(crate) enum Pattern<'a> {
    Text(&'a [u8]),
    Template(Box<Template<'a>>),
    EmptyLine,
    /// Closes the NOT and DAG checks at the end of the file.
    EndOfInput,
    /// An implicit pattern that is too malformed to match.
    Nothing,
}

/// A regex with holes for the values of variables.
#[derive(Default)]
pub(crate) struct Template<'a> {
    pub(crate) pieces: Vec<Piece<'a>>,
    pub(crate) definitions: Vec<Definition<'a>>,
    /// The value of `@LINE`. Patterns from the command line have none.
    pub(crate) line: Option<usize>,
}

pub(crate) enum Piece<'a> {
    Text(&'a [u8]),
    Regex(Rc<Regex>),
    Parenthesized(Rc<Regex>),
    OpenGroup,
    CloseGroup(usize),
    Backreference(usize),
    Substitution(Substitution<'a>),
}

pub(crate) struct Regex {
    pub(crate) text: Vec<u8>,
    pub(crate) fragment: Fragment,
}

pub(crate) struct Substitution<'a> {
    /// As it is written between the brackets.
    pub(crate) text: &'a [u8],
    pub(crate) offset: usize,
    pub(crate) value: Value<'a>,
}

pub(crate) enum Value<'a> {
    String(StringId),
    Number(Expression<'a>, Format),
}

pub(crate) struct Definition<'a> {
    pub(crate) name: &'a [u8],
    pub(crate) group: usize,
    pub(crate) variable: Variable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variable {
    String(StringId),
    Number(NumberId, Format),
}

impl Check<'_> {
    /// The check's name in diagnostics, such as `CHECK-NEXT`.
    pub(crate) fn description(&self) -> String {
        if let Pattern::EndOfInput = self.pattern {
            return "implicit EOF".to_owned();
        }
        let modifier = if self.is_literal { "{LITERAL}" } else { "" };
        [self.prefix, self.kind.suffix(), modifier].concat()
    }

    pub(crate) fn is_positive(&self) -> bool {
        !matches!(self.kind, Kind::Not | Kind::Dag)
    }

    pub(crate) fn template(&self) -> Option<&Template<'_>> {
        match &self.pattern {
            Pattern::Template(template) => Some(template),
            _ => None,
        }
    }
}

impl Pattern<'_> {
    /// Whether the two are sure to match at the same places, whatever the variables hold.
    pub(crate) fn always_matches_like(&self, other: &Pattern<'_>) -> bool {
        match (self, other) {
            (Self::Text(one), Pattern::Text(other)) => one == other,
            (Self::Template(one), Pattern::Template(other)) => {
                let mut pairs = one.pieces.iter().zip(&other.pieces);
                one.pieces.len() == other.pieces.len()
                    && pairs.all(|(one, other)| one.always_matches_like(other))
            }
            _ => false,
        }
    }
}

impl Piece<'_> {
    fn always_matches_like(&self, other: &Piece<'_>) -> bool {
        match (self, other) {
            (Self::Text(one), Piece::Text(other)) => one == other,
            (Self::Regex(one), Piece::Regex(other))
            | (Self::Parenthesized(one), Piece::Parenthesized(other)) => Rc::ptr_eq(one, other),
            (Self::OpenGroup, Piece::OpenGroup) | (Self::CloseGroup(_), Piece::CloseGroup(_)) => {
                true
            }
            (Self::Backreference(one), Piece::Backreference(other)) => one == other,
            _ => false,
        }
    }
}

impl<'a> Template<'a> {
    pub(crate) fn substitutions(&self) -> impl Iterator<Item = &Substitution<'a>> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Substitution(substitution) => Some(substitution),
            _ => None,
        })
    }
}
