//! The directives of a test file.

mod condition;
mod conditional;
mod directives;
mod expansion;
mod standard;
mod substitution;

use std::collections::BTreeSet;

pub use condition::Condition;
pub use substitution::Substitution;

/// What a test file asks for, before substitution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Script {
    steps: Vec<Step>,
    pub requires: Vec<Condition>,
    pub unsupported: Vec<Condition>,
    pub xfail: Vec<Condition>,
    /// From `ALLOW_RETRIES:`.
    pub retries: Option<u32>,
}

/// A directive whose place among the others matters.
#[derive(Clone, Debug)]
enum Step {
    /// With the spaces that stood in front of the command.
    Run(RunLine, String),
    Define {
        line: usize,
        name: String,
        value: String,
        is_new: bool,
    },
}

/// A RUN line, joined with its continuations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunLine {
    /// Counted from 1. A command from a config's preamble is at line 0.
    pub line: usize,
    pub last_line: usize,
    /// The command. After expansion, paths in it are protected as by [`costlit_shell::protect`]:
    /// parse it, or show it with [`costlit_shell::for_posix_shell`].
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ScriptError {
    pub line: Option<usize>,
    pub message: String,
}

impl ScriptError {
    fn at(line: usize, message: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            message: message.into(),
        }
    }
}

impl Script {
    /// The RUN lines as they are written.
    pub fn run_lines(&self) -> impl Iterator<Item = &RunLine> {
        self.steps.iter().filter_map(|step| match step {
            Step::Run(line, _) => Some(line),
            Step::Define { .. } => None,
        })
    }

    /// The features that `REQUIRES:`, `UNSUPPORTED:` and `XFAIL:` name.
    pub fn used_features(&self) -> BTreeSet<&str> {
        let conditions = self
            .requires
            .iter()
            .chain(&self.unsupported)
            .chain(&self.xfail);
        conditions.flat_map(Condition::features).collect()
    }
}
