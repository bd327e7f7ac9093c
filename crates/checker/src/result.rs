//! Verdicts.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::context::lock;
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
    Custom(&'static CustomCode),
}

/// A verdict that a Python format has made up.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CustomCode {
    is_failure: bool,
    name: String,
    label: String,
}

impl Code {
    const STANDARD: [Self; 11] = [
        Self::Excluded,
        Self::Skipped,
        Self::Unsupported,
        Self::Pass,
        Self::FlakyPass,
        Self::Fixed,
        Self::ExpectedFail,
        Self::Unresolved,
        Self::Timeout,
        Self::Fail,
        Self::UnexpectedPass,
    ];

    /// The standard verdict of this name, or else a custom one, which is kept for good.
    pub(crate) fn named(name: &str, label: &str, is_failure: bool) -> Self {
        static KNOWN: Mutex<BTreeSet<&CustomCode>> = Mutex::new(BTreeSet::new());
        if let Some(standard) = Self::STANDARD.into_iter().find(|code| code.name() == name) {
            return standard;
        }
        let code = CustomCode {
            is_failure,
            name: name.into(),
            label: label.into(),
        };
        let mut known = lock(&KNOWN);
        let kept = (known.get(&code).copied()).unwrap_or_else(|| Box::leak(Box::new(code)));
        known.insert(kept);
        Self::Custom(kept)
    }

    pub fn is_failure(self) -> bool {
        match self {
            Self::Custom(code) => code.is_failure,
            standard => standard >= Self::Unresolved,
        }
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
            Self::Custom(code) => (&code.name, &code.label),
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
    pub metrics: Vec<Metric>,
    /// Named parts of the test, such as benchmarks. They have no say in its verdict.
    pub micro_results: Vec<(String, TestResult)>,
    /// The cases of a GoogleTest shard that has reported them, each by its path in the suite.
    pub cases: Option<Vec<(String, TestResult)>>,
}

/// Something that a Python format has measured.
#[derive(Clone, Debug, Deserialize)]
pub struct Metric {
    pub name: String,
    /// The value as people read it.
    pub text: String,
    pub value: serde_json::Value,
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
            metrics: Vec::new(),
            micro_results: Vec::new(),
            cases: None,
        }
    }
}
