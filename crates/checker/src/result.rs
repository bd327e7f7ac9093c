//! Verdicts.

use std::time::{Duration, Instant};

use crate::{Diagnostic, Log};

/// A verdict. They are declared in the order of lit's summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Code {
    Excluded,
    Skipped,
    Unsupported,
    Pass,
    FlakyPass,
    Fixed,
    ExpectedFail,
    Unresolved,
    Timeout,
    Fail,
    UnexpectedPass,
}

impl Code {
    pub fn is_failure(self) -> bool {
        self >= Self::Unresolved
    }

    /// The word in a result line.
    pub fn name(self) -> &'static str {
        self.spellings().0
    }

    /// The words in the summary.
    pub fn label(self) -> &'static str {
        self.spellings().1
    }

    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Excluded => ("EXCLUDED", "Excluded"),
            Self::Skipped => ("SKIPPED", "Skipped"),
            Self::Unsupported => ("UNSUPPORTED", "Unsupported"),
            Self::Pass => ("PASS", "Passed"),
            Self::FlakyPass => ("FLAKYPASS", "Passed With Retry"),
            Self::Fixed => ("FIXED", "Passed After Update"),
            Self::ExpectedFail => ("XFAIL", "Expectedly Failed"),
            Self::Unresolved => ("UNRESOLVED", "Unresolved"),
            Self::Timeout => ("TIMEOUT", "Timed Out"),
            Self::Fail => ("FAIL", "Failed"),
            Self::UnexpectedPass => ("XPASS", "Unexpectedly Passed"),
        }
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    pub code: Code,
    pub log: Log,
    /// Things to say whatever the verdict.
    pub warnings: Vec<Diagnostic>,
    /// The `REQUIRES:` items that made the test unsupported.
    pub missing_features: Vec<String>,
    pub attempts: u32,
    pub allowed_attempts: u32,
    pub started: Instant,
    pub elapsed: Duration,
}

impl TestResult {
    pub fn new(code: Code, log: impl Into<Log>) -> Self {
        Self {
            code,
            log: log.into(),
            warnings: Vec::new(),
            missing_features: Vec::new(),
            attempts: 1,
            allowed_attempts: 1,
            started: Instant::now(),
            elapsed: Duration::ZERO,
        }
    }
}
