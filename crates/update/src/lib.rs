//! Writes and repairs the check lines of tests.
//!
//! [`Updater::propose`] runs a test's RUN lines and gives a [`Proposal`]: new text that FileCheck
//! accepts. The caller writes all of it or some of it. Nothing here prints.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod captures;
mod choose;
mod config_updaters;
mod cover;
mod existing;
mod generate;
mod hand_written;
mod new_prefixes;
mod note;
mod pairing;
mod prefixes;
mod proposal;
mod python_regex;
mod reconcile;
mod references;
mod replace;
mod rerun;
mod revise;
mod style;
mod styles;
mod tally;
mod unused;
mod updater;
mod verify;

use costlit_suite::ScriptError;
pub use proposal::{Change, Hunk, Proposal, hunks};
pub use replace::replace;
pub use tally::Tally;
pub use updater::{Outcome, Updater};

/// What to do with checks that a person wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HandWritten {
    #[default]
    Keep,
    /// Change the words that differ, and nothing else.
    Repair,
    /// Replace them with generated ones.
    Replace,
}

/// Why a test is left alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Skip {
    /// No RUN line checks output against the test's own file.
    NoFileCheck,
    /// It has neither checks nor a first-line note, and nobody named it.
    NoChecks,
    HandWritten,
    /// It says `Do not autogenerate`.
    OptedOut,
    /// Its first line names this script, whose layout is not written for its RUN lines.
    UnknownScript(String),
    /// Its `UTC_ARGS` cannot be honoured.
    BadNote(Error),
    MissingProgram(String),
    /// Its config asks for this release.
    OtherRelease(u32),
    Unsupported,
    ExpectedToFail,
}

/// Something about an update that its user should hear of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// A line of the new text.
    pub line: usize,
    pub message: String,
}

/// Why a test cannot be updated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
    /// One of the config's `test_updaters` has raised an exception.
    pub is_from_config: bool,
}

impl Error {
    pub fn at(line: usize, message: impl Into<String>) -> Self {
        Self {
            line,
            message: message.into(),
            is_from_config: false,
        }
    }
}

impl From<ScriptError> for Error {
    fn from(error: ScriptError) -> Self {
        Self::at(error.line.unwrap_or(1), error.message)
    }
}
