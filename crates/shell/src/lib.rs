//! The shell that runs lit's RUN lines.
//!
//! [`parse`] turns a line into a [`List`], and a [`Shell`] runs it. Built-in commands hand each
//! other buffers; only outside programs get pipes. A [`Host`] adds tools of its own.
//! [`parse_bash`] and [`Shell::like_bash`] do the same for lines that are written for bash.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod bash;
mod builtins;
mod call;
pub mod cleanup;
mod environment;
mod input;
mod job;
mod lexer;
mod literal;
mod outside;
mod pipeline;
pub mod platform;
mod processes;
mod shell;
mod signals;
mod stage;
mod streams;
mod supervisor;
mod syntax;
mod timed_job;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use bash::{Bash, alters_bash, parse_bash};
pub use builtins::{count, not, split_file};
pub use call::{Call, Output};
pub use environment::Environment;
pub use input::{read_file, read_stdin};
pub use job::{Adoption, Job, Stop};
pub use literal::{for_bash, for_posix_shell, protect, quote, reveal};
pub use shell::{Host, LineError, Program, Record, Shell, Transcript};
pub use supervisor::supervise;
pub use syntax::{Command, Connector, List, ParseError, Pipeline, Redirect, Word, parse};
pub use timed_job::TimedJob;

/// The most bytes that one command may print into one stream, or a built-in may read from a file.
pub const MAX_BYTES: usize = 512 << 20;

fn lock<Value>(mutex: &Mutex<Value>) -> MutexGuard<'_, Value> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
