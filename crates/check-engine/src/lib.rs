//! FileCheck's engine. [`syntax`] reads check lines and command lines, for tools that explain,
//! rewrite or lint them. [`check`] and [`command`] give verdicts. Nothing here does I/O.
//!
//! `costlit-filecheck` is the part of this crate that stays the same between releases.

mod canonical;
mod check_file;
pub mod command;
mod directive;
mod line_matcher;
mod matching;
mod numeric;
mod options;
mod parse;
mod parts;
mod pattern;
mod report;
mod scan;
mod session;
mod variables;

pub use check_file::CheckFile;
pub use line_matcher::LineMatcher;
pub use options::Options;
pub use report::{Diagnostic, Location, Origin, Report, Severity, Verdict};
use syntax::{Directive, Kind};

/// Check lines and FileCheck calls as values.
pub mod syntax {
    pub use crate::canonical::canonicalize;
    pub use crate::command::arguments::Invocation;
    pub use crate::command::flags::{HELP_TEXT, flag_names};
    pub use crate::directive::{Directive, Kind, directives};
    pub use crate::parts::{Formula, Matches, Part, Patterns, SharedRegex};
}

/// Checks `input` against the directives in `check_text`.
pub fn check(check_text: impl AsRef<[u8]>, input: impl AsRef<[u8]>, options: &Options) -> Report {
    CheckFile::new(check_text.as_ref(), [options]).check(input.as_ref(), options)
}
