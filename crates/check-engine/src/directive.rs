//! The directives of a check file, for tools that read or rewrite them.

use std::ops::Range;

use crate::Options;
use crate::check_file::View;
use crate::parse::pattern_span;
use crate::scan::{Role, Suffix};

/// What a directive's suffix asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No suffix.
    Plain,
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
    /// `-COUNT-n`.
    Count(u32),
}

impl Kind {
    /// The suffix as diagnostics name it, such as `-NEXT`.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::Plain | Self::Count(1) => "",
            Self::Next => "-NEXT",
            Self::Same => "-SAME",
            Self::Empty => "-EMPTY",
            Self::Not => "-NOT",
            Self::Dag => "-DAG",
            Self::Label => "-LABEL",
            Self::Count(_) => "-COUNT",
        }
    }
}

/// One directive. Its positions are byte offsets into the text as it was given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Directive<'a> {
    pub kind: Kind,
    /// It has the `{LITERAL}` modifier.
    pub is_literal: bool,
    pub prefix: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// Where the prefix starts.
    pub start: usize,
    /// The pattern, without the spaces around it that do not count.
    pub pattern: Range<usize>,
}

/// The directives that FileCheck would obey in `text`, in order.
///
/// Patterns are not parsed, and malformed suffixes are left out: [`check`](crate::check)
/// reports both.
///
/// ```
/// use costlit_check_engine::syntax::{Kind, directives};
/// use costlit_check_engine::Options;
///
/// let text = "; COM: CHECK: no\n; CHECK-NEXT:  ret  void\n";
/// let options = Options::default();
/// let found = directives(text.as_bytes(), &options);
/// assert_eq!((found.len(), found[0].kind, found[0].line), (1, Kind::Next, 2));
/// assert_eq!(&text[found[0].pattern.clone()], "ret  void");
/// ```
pub fn directives<'a>(text: &'a [u8], options: &Options) -> Vec<Directive<'a>> {
    in_view(text, &View::scan(text, options), options)
}

pub(crate) fn in_view<'a>(text: &'a [u8], view: &View, options: &Options) -> Vec<Directive<'a>> {
    let checks = view
        .mentions()
        .filter(|mention| view.roles[mention.prefix] == Role::Check);
    let directives = checks.filter_map(|mention| {
        let Suffix::Directive { kind, is_literal } = mention.suffix else {
            return None;
        };
        let prefix = &text[mention.start..][..view.prefixes[mention.prefix].len()];
        Some(Directive {
            kind,
            is_literal,
            prefix: str::from_utf8(prefix).ok()?,
            line: mention.line,
            start: mention.start,
            pattern: pattern_span(text, mention.suffix_end..mention.line_end, options),
        })
    });
    directives.collect()
}
