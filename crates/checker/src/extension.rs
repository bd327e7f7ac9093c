//! The places where knowledge of check lines plugs into the runner.

use costlit_diff::Difference;
use costlit_shell::Record;
use costlit_suite::{RunLine, Script, Test};

use crate::{Diagnostic, Options};

/// Advises on, inspects and repairs tests. The runner calls it from its worker threads.
pub trait Extension: Send + Sync {
    /// What to say once, after all the failed RUN lines of a test.
    fn advise(&self, _subject: &Subject, _failures: &[FailedLine]) -> Vec<String> {
        Vec::new()
    }

    /// Findings about a test. It is called for every test that is read.
    fn warnings(&self, _subject: &Subject) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Rewrites a failing test's file and says what happened. If it says anything, the test runs again.
    /// An error leaves it unresolved.
    fn update(&self, _subject: &Subject) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// A test that has been read.
#[non_exhaustive]
pub struct Subject<'a> {
    pub test: &'a Test,
    pub text: &'a [u8],
    pub script: &'a Script,
    /// The RUN lines after substitution; none if the test is unsupported.
    pub lines: &'a [RunLine],
    /// The release that the command line or the config asks for.
    pub release: Option<u32>,
    pub options: &'a Options,
}

/// A RUN line that failed, with what each of its commands was given and printed.
#[non_exhaustive]
pub struct FailedLine<'a> {
    pub run: &'a RunLine,
    pub commands: &'a [Record],
    /// The checks that do not hold, if that is why it failed.
    pub differences: &'a [Difference],
}
