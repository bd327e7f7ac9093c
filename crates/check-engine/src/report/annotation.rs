//! The marks that a run leaves on the input, and how they are split into lines and labelled.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::render::color;
use super::{Place, Source, SourceText, Sources};
use crate::Kind;
use crate::pattern::{Check, Pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Match,
    /// A NOT pattern was found.
    Excluded,
    WrongLine,
    /// A DAG match overlaps an earlier one.
    Discarded,
    /// A NOT pattern was not found.
    Absent,
    Missing,
    Invalid,
    Guess,
}

pub(super) struct Style {
    pub(super) marker: u8,
    pub(super) color: &'static str,
    pub(super) note: &'static str,
    pub(super) is_error: bool,
}

impl Finding {
    pub(super) fn style(self) -> Style {
        let (marker, color, note, is_error) = match self {
            Self::Match => (b'^', color::GREEN, "", false),
            Self::Excluded => (b'!', color::RED, "error: no match expected", true),
            Self::WrongLine => (b'!', color::RED, "error: match on wrong line", true),
            Self::Discarded => (b'!', color::CYAN, "discard: overlaps earlier match", false),
            Self::Absent => (b'X', color::GREEN, "", false),
            Self::Missing => (b'X', color::RED, "error: no match found", true),
            Self::Invalid => (
                b'X',
                color::RED,
                "error: match failed for invalid pattern",
                true,
            ),
            Self::Guess => (b'?', color::MAGENTA, "possible intended match", true),
        };
        Style {
            marker,
            color,
            note,
            is_error,
        }
    }
}

pub(super) struct Mark {
    pub(super) check: Place,
    /// The first word of its label.
    tag: &'static str,
    pub(super) finding: Finding,
    pub(super) range: Range<usize>,
    /// Takes the place of the finding's own note.
    pub(super) note: Option<String>,
}

impl Mark {
    pub(super) fn new(
        check: &Check<'_>,
        finding: Finding,
        range: Range<usize>,
        note: Option<String>,
    ) -> Self {
        let tag = match check.kind {
            _ if matches!(check.pattern, Pattern::EndOfInput) => "eof",
            Kind::Plain | Kind::Count(1) => "check",
            Kind::Next => "next",
            Kind::Same => "same",
            Kind::Empty => "empty",
            Kind::Not => "not",
            Kind::Dag => "dag",
            Kind::Label => "label",
            Kind::Count(_) => "count",
        };
        Self {
            check: check.place,
            tag,
            finding,
            range,
            note,
        }
    }

    /// The indices of the input lines that it touches.
    pub(super) fn lines(&self, input: &SourceText<'_>) -> Range<usize> {
        let last_byte = self.range.end.saturating_sub(1).max(self.range.start);
        input.line_index(self.range.start)..input.line_index(last_byte) + 1
    }
}

/// A label for each mark, such as `next:12`, or `next:12'0` if its check has several.
pub(super) fn labels(marks: &[Mark], sources: &Sources<'_>) -> Vec<String> {
    let mut totals: FxHashMap<Place, usize> = FxHashMap::default();
    for mark in marks {
        *totals.entry(mark.check).or_default() += 1;
    }
    let mut counts: FxHashMap<Place, usize> = FxHashMap::default();
    let label = |mark: &Mark| {
        let mut label = match mark.check.source {
            Source::Implicit(index) => format!("{}:imp{}", mark.tag, index + 1),
            _ => format!(
                "{}:{}",
                mark.tag,
                sources.check_file.line_index(mark.check.offset) + 1
            ),
        };
        if totals[&mark.check] > 1 {
            let count = counts.entry(mark.check).or_default();
            label += &format!("'{count}");
            *count += 1;
        }
        label
    };
    marks.iter().map(label).collect()
}
