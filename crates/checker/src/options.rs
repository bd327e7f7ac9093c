//! How a run is to be done.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use costlit_shell::{Call, Output};
use costlit_suite::Test;

use crate::{Extension, Stopwatch};

/// A command that runs in process. It may be called from several threads at once.
pub type Tool = Arc<dyn Fn(&Call) -> Output + Send + Sync>;

#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// How many threads run tests. Zero counts as one.
    pub workers: usize,
    /// Overrides the configs' timeouts. Zero means none.
    pub timeout: Option<Duration>,
    /// Retries for tests whose file and config name no number.
    pub retries: u32,
    pub max_failures: Option<usize>,
    pub max_time: Option<Duration>,
    /// Takes every test that could run to have succeeded.
    pub skips_execution: bool,
    /// Whether GoogleTest programs run their cases in a random order.
    pub shuffles_cases: bool,
    pub xfail: TestList,
    pub xfail_not: TestList,
    pub excludes_xfail: bool,
    pub unsupported: TestList,
    pub unsupported_not: TestList,
    /// Whether tests that succeed get a log too.
    pub logs_successes: bool,
    /// Spares the work of finding all that differs, when no log will be read.
    pub skips_explanations: bool,
    /// Spares the work of looking for warnings, when none will be read.
    pub skips_warnings: bool,
    /// Whether a failed FileCheck speaks for itself, in place of the diff.
    pub shows_filecheck_output: bool,
    /// Overrides the configs' LLVM release.
    pub release: Option<u32>,
    /// Overrides the configs' file of cost rows.
    pub costs: Option<PathBuf>,
    /// Tools that are built in wherever they are named, even by a path.
    pub builtin: ToolSet,
    /// Tools that are never built in.
    pub real: ToolSet,
    /// The program that a bare `opt` runs.
    pub opt: Option<PathBuf>,
    /// More commands to run in process, by name.
    pub tools: HashMap<String, Tool>,
    pub extension: Option<Arc<dyn Extension>>,
    /// Whether a test with a warning fails.
    pub denies_warnings: bool,
    /// Whether a failing test is updated and run again.
    pub updates_tests: bool,
    /// The command that runs one test again, up to the test's path.
    pub reproducer: Option<String>,
    /// Is told how long RUN lines and their programs take.
    pub stopwatch: Option<Arc<Stopwatch>>,
}

impl Options {
    /// Whether programs may be forked. Asked for by name, that holds even where all tools are real.
    pub(crate) fn has_loader(&self) -> bool {
        const LOADER: &str = "loader";
        match self.builtin.names(LOADER) {
            true => !self.real.names(LOADER),
            false => self.builtin.contains(LOADER) && !self.real.contains(LOADER),
        }
    }
}

/// Tests, each given by its full name or by its path in its suite.
#[derive(Clone, Debug, Default)]
pub struct TestList(pub Vec<String>);

impl TestList {
    pub fn contains(&self, test: &Test) -> bool {
        self.0
            .iter()
            .any(|name| *name == test.path_in_suite || *name == test.name())
    }
}

/// Names of built-in tools. `all` stands for every one.
#[derive(Clone, Debug, Default)]
pub struct ToolSet(pub Vec<String>);

impl ToolSet {
    pub fn contains(&self, tool: &str) -> bool {
        self.names(tool) || self.names("all")
    }

    fn names(&self, tool: &str) -> bool {
        self.0.iter().any(|name| name == tool)
    }
}
