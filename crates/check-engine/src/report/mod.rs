//! What a run has to say, as values and as FileCheck's text.

mod annotation;
mod distance;
mod dump;
mod fuzzy;
mod log;
mod render;
mod sources;

use std::fmt;

pub(crate) use dump::{DumpFilter, DumpSettings, write_dump};
pub(crate) use log::{Attempt, Log, Verbosity};
pub(crate) use render::{Page, write_message};
pub(crate) use sources::{LineIndex, Place, Source, SourceText, Sources};

/// The result of [`check`](crate::check). It displays as FileCheck would print it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    pub verdict: Verdict,
    /// Each error, followed by its notes.
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) text: String,
}

impl Report {
    /// Whether the input matched.
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// How a run ended. The values are FileCheck's exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass = 0,
    Fail = 1,
    /// The options or the checks are malformed, the input is empty, or a limit was reached.
    Error = 2,
}

/// One message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub location: Option<Location>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    Error,
    /// Progress, under `-v`.
    Remark,
    /// More about the message before it.
    Note,
}

/// A place in a text. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    pub origin: Origin,
    pub line: usize,
    /// In bytes, with each run of spaces and tabs as one unless whitespace is strict.
    pub column: usize,
}

/// The text that a [`Location`] is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    CheckFile,
    Input,
    /// A definition or an implicit pattern.
    Options,
}
