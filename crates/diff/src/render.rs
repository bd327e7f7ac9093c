//! A difference as a value, and its text.

use std::ops::Range;

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;

/// Of a longer line, only what lies around the changes is shown.
const LONGEST_WHOLE_LINE: usize = 320;
const CONTEXT_BYTES: usize = 60;

/// A check that does not hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Difference {
    /// Its line in the check file. `--implicit-check-not` has none.
    pub line: Option<usize>,
    /// The function or the label that it belongs to.
    pub heading: Option<String>,
    pub summary: String,
    pub excerpts: Vec<Excerpt>,
    pub notes: Vec<String>,
    /// Only words of its text differ, so that it may well be repaired.
    pub is_rewording: bool,
}

/// A pattern or a line of the output.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Excerpt {
    pub role: Role,
    /// The pieces at odd indices are those that differ.
    pub pieces: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Expected,
    Forbidden,
    Actual,
}

/// Each difference as `file:line` under its heading, with ANSI colour on the words that differ.
pub fn render<'d>(differences: impl IntoIterator<Item = &'d Difference>, file: &str) -> String {
    let mut text = String::new();
    let mut heading = &None;
    for difference in differences {
        if std::mem::replace(&mut heading, &difference.heading) != &difference.heading {
            let heading = heading
                .as_deref()
                .or((!text.is_empty()).then_some("elsewhere"));
            text.extend(heading.map(|heading| format!("{}:\n", printable(heading))));
        }
        let line = difference
            .line
            .map(|line| format!(":{line}"))
            .unwrap_or_default();
        text += &format!(
            "  {file}{line}: {}\n",
            difference.message().replace('\n', "\n    ")
        );
    }
    text
}

impl Difference {
    /// The summary, and under it the lines and the notes.
    pub fn message(&self) -> String {
        let mut text = printable(&self.summary);
        let width = self
            .excerpts
            .iter()
            .map(|excerpt| excerpt.role.label().len())
            .fold(9, usize::max);
        for Excerpt { role, pieces } in &self.excerpts {
            text += &format!("\n{:width$} ", role.label());
            for (index, piece) in pieces.iter().enumerate() {
                let style = if index % 2 == 1 {
                    role.style()
                } else {
                    Style::new()
                };
                text += &format!("{style}{}{style:#}", printable(piece));
            }
        }
        text.extend(
            self.notes
                .iter()
                .map(|note| format!("\nnote: {}", printable(note))),
        );
        text
    }
}

impl Excerpt {
    /// `marks` are in order. Blanks at either end go, unless whitespace is strict.
    pub(crate) fn new(role: Role, text: &[u8], marks: &[Range<usize>], is_strict: bool) -> Self {
        let end = if is_strict {
            text.len()
        } else {
            text.trim_ascii_end().len()
        };
        let start = if is_strict {
            0
        } else {
            end - text.trim_ascii().len()
        };
        let inner = marks
            .iter()
            .flat_map(|mark| [mark.start, mark.end])
            .map(|at| at.clamp(start, end));
        let cuts: Vec<usize> = [start].into_iter().chain(inner).chain([end]).collect();
        let piece = |cut: &[usize]| {
            let piece = &text[cut[0]..cut[1]];
            if text.len() <= LONGEST_WHOLE_LINE || piece.len() <= 3 * CONTEXT_BYTES {
                return piece.to_str_lossy().into_owned();
            }
            let (first, last) = (
                &piece[..CONTEXT_BYTES],
                &piece[piece.len() - CONTEXT_BYTES..],
            );
            format!("{} [...] {}", first.as_bstr(), last.as_bstr())
        };
        Self {
            role,
            pieces: cuts.windows(2).map(piece).collect(),
        }
    }
}

impl Role {
    fn label(self) -> &'static str {
        match self {
            Self::Expected => "expected:",
            Self::Forbidden => "forbidden:",
            Self::Actual => "actual:",
        }
    }

    fn style(self) -> Style {
        match self {
            Self::Expected | Self::Forbidden => AnsiColor::Red.on_default().bold(),
            Self::Actual => AnsiColor::Green.on_default().bold(),
        }
    }
}

/// A control character in the output may be the very difference, and must not drive the terminal.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter.is_control() && letter != '\t' {
            true => shown.extend(letter.escape_default()),
            false => shown.push(letter),
        }
    }
    shown
}
