//! What a lit suite says: which files are tests, how they are configured, and what they ask to run.
//!
//! [`discover`] finds [`Test`]s, [`Script::parse`] reads a test's directives, and
//! [`Script::expand`] turns them into [`RunLine`]s. Nothing here runs a test.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod config;
mod discovery;
mod format;
mod pattern;
mod policy;
mod python;
mod script;
mod test;

pub use config::{Config, ConfigError};
pub use discovery::{Discovery, DiscoveryOptions, Valgrind, discover};
pub use format::{Format, GoogleTest, Shard};
pub use pattern::compile_python_regex;
pub use policy::Policy;
pub use python::{Message, OsText, Worker};
pub use script::{Condition, RunLine, Script, ScriptError, Substitution};
pub use test::{MAX_TEST_BYTES, Part, Suite, Test, read_test};
