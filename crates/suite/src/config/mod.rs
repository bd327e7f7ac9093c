//! The settings of a folder of tests, wherever they come from.

mod native;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use costlit_shell::Environment;

pub(crate) use native::DEFAULT_SUFFIXES;

use crate::python::PythonConfig;
use crate::{Format, Substitution};

/// The name of the native config file.
pub(crate) const NATIVE_NAME: &str = "lit.toml";

/// The settings of one folder, with everything that it inherits.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Config {
    /// The suite's name, as the tests of this folder are reported.
    pub name: String,
    /// The endings that make a file a test, such as `.ll`.
    pub suffixes: Vec<String>,
    /// Names of files and folders to pass over.
    pub excludes: Vec<String>,
    pub features: BTreeSet<String>,
    /// If any are listed, only tests that require one of these features run.
    pub limit_to_features: BTreeSet<String>,
    /// Applied in order, before the standard ones.
    pub substitutions: Vec<Substitution>,
    /// How many passes substitution may take. Without a limit it takes one.
    pub recursion_limit: Option<usize>,
    /// Commands that run before each test's own.
    pub preamble: Vec<String>,
    pub environment: Environment,
    pub uses_external_shell: bool,
    pub pipefail: bool,
    /// The names of programs that write no file, beyond those that costlit knows.
    pub read_only_programs: Vec<String>,
    pub is_unsupported: bool,
    /// Whether tests run only when they are named.
    pub is_standalone: bool,
    pub timeout: Option<Duration>,
    pub retries: Option<u32>,
    /// A group's name, and how many of its tests may run at once.
    pub parallelism_group: Option<(String, usize)>,
    /// The LLVM release that the built-in `opt` answers as.
    pub release: Option<u32>,
    /// A file of cost rows that override the built-in ones.
    pub costs: Option<PathBuf>,
    pub format: Format,
    /// Takes every test that could run to have succeeded.
    pub skips_execution: bool,
    /// Whether the config has added to `lit_config.test_updaters`.
    pub has_test_updaters: bool,
    /// Whether each RUN line gets an `LLVM_PROFILE_FILE` of its own.
    pub(crate) profiles_each_line: bool,
    /// Whether a Python function chooses each test's parallelism group.
    pub(crate) chooses_groups: bool,
    /// What the config does that leaves RUN lines without a meaning.
    pub(crate) defect: Option<String>,
    /// The values of `%{name}` in a `lit.toml`.
    pub(crate) parameters: BTreeMap<String, String>,
    pub(crate) python: Option<PythonConfig>,
}

/// A config that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {message}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct ConfigError {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub message: String,
}

impl ConfigError {
    pub(crate) fn new(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self {
            path: path.into(),
            line: None,
            message: message.to_string(),
        }
    }
}
