//! Writes the check lines of cost tests, in the layout of LLVM's `update_analyze_test_checks.py`.
//!
//! [`Draft::new`] decides whether a file is to be updated. The caller runs the commands of
//! [`Draft::cost_calls`], and [`Draft::finish`] turns what they printed into verified text.
//! Nothing here does I/O.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod answers;
mod block;
mod cover;
mod draft;
mod hand_written;
mod layout;
mod note;
mod prefixes;
mod tally;
mod unused;
mod verify;

pub use draft::{Draft, HandWritten, Remark, Skip, Update};
pub use tally::Tally;

/// Why a test cannot be updated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

impl Error {
    fn at(line: usize, message: impl Into<String>) -> Self {
        Self {
            line,
            message: message.into(),
        }
    }
}
