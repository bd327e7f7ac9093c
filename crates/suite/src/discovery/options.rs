//! What the command line tells discovery and the configs.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiscoveryOptions {
    pub parameters: BTreeMap<String, String>,
    /// Absolute folders to put in front of the tests' `PATH`.
    pub search_path: Vec<PathBuf>,
    /// What the names of Python configs start with.
    pub config_prefix: String,
    /// The interpreter of Python configs, if not the build's or `python3`.
    pub python: Option<OsString>,
    /// The build whose site configs stand for the source tree's configs. Without it, one is sought.
    pub build: Option<PathBuf>,
    pub ignores_python_configs: bool,
    /// Whether to find the files that hold tests, each once, for a caller that will not run them.
    pub wants_files: bool,
    /// How many GoogleTest programs may list their cases at once.
    pub workers: usize,
    pub shards_google_tests: bool,
    /// Whether each RUN line gets an `LLVM_PROFILE_FILE` of its own.
    pub profiles_each_line: bool,
    pub timeout: Option<Duration>,
    /// The least message that a Python config may print: `debug`, `note`, `warning` or `error`.
    pub diagnostic_level: String,
    /// `lexical`, `random` or `smart`. This and the rest are for Python configs to read.
    pub order: &'static str,
    pub retries: Option<u32>,
    pub skips_execution: bool,
    pub updates_tests: bool,
    pub valgrind: Valgrind,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Valgrind {
    pub is_used: bool,
    pub checks_leaks: bool,
    pub arguments: Vec<String>,
}

impl Default for DiscoveryOptions {
    fn default() -> Self {
        Self {
            parameters: BTreeMap::new(),
            search_path: Vec::new(),
            config_prefix: "lit".into(),
            python: None,
            build: None,
            ignores_python_configs: false,
            wants_files: false,
            workers: 1,
            shards_google_tests: true,
            profiles_each_line: false,
            timeout: None,
            diagnostic_level: "note".into(),
            order: "smart",
            retries: None,
            skips_execution: false,
            updates_tests: false,
            valgrind: Valgrind::default(),
        }
    }
}
