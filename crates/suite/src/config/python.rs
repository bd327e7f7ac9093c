//! Python configs, evaluated by one interpreter for the whole run.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::{Config, ConfigError};
use crate::{DiscoveryOptions, Format, Substitution};

/// The helper's modules, each after those that it imports.
const MODULES: [(&str, &str); 4] = [
    ("costlit_util", include_str!("../../python/costlit_util.py")),
    (
        "costlit_objects",
        include_str!("../../python/costlit_objects.py"),
    ),
    (
        "costlit_package",
        include_str!("../../python/costlit_package.py"),
    ),
    (
        "costlit_server",
        include_str!("../../python/costlit_server.py"),
    ),
];
const BOOTSTRAP: &str = include_str!("../../python/bootstrap.py");

/// A Python process that evaluates configs. It lives until it is dropped, because a config may hold
/// a temporary folder or a server for as long as the tests run.
#[derive(Debug)]
pub(crate) struct Interpreter {
    child: Child,
    replies: BufReader<ChildStdout>,
}

/// An evaluated config.
#[derive(Debug)]
pub(crate) struct PythonConfig {
    /// What the interpreter calls this config.
    pub(crate) id: usize,
    pub(crate) config: Config,
    pub(crate) source_root: Option<PathBuf>,
    pub(crate) exec_root: Option<PathBuf>,
    /// How often all configs so far have called `lit_config.warning` and `lit_config.error`.
    pub(crate) warning_count: usize,
    pub(crate) error_count: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Config(Box<Settings>),
    Error(String),
}

#[derive(Deserialize)]
struct Settings {
    id: usize,
    name: String,
    source_root: Option<PathBuf>,
    exec_root: Option<PathBuf>,
    suffixes: Vec<String>,
    excludes: Vec<String>,
    features: BTreeSet<String>,
    limit_to_features: BTreeSet<String>,
    substitutions: Vec<(String, String, bool)>,
    recursion_limit: Option<usize>,
    preamble: Vec<String>,
    environment: BTreeMap<String, String>,
    external_shell: bool,
    pipefail: bool,
    unsupported: bool,
    standalone: bool,
    timeout: f64,
    retries: Option<u32>,
    parallelism_group: Option<(String, usize)>,
    foreign_format: Option<String>,
    warning_count: usize,
    error_count: usize,
}

impl Interpreter {
    /// Starts Python for the config at `path`.
    pub(crate) fn start(path: &Path, options: &DiscoveryOptions) -> Result<Self, ConfigError> {
        let program = options
            .python
            .clone()
            .unwrap_or_else(|| OsString::from("python3"));
        let start = || {
            let mut command = Command::new(&program);
            let mut child = command
                .args(["-c", BOOTSTRAP])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()?;
            let replies = BufReader::new(child.stdout.take().expect("stdout is piped"));
            let mut interpreter = Self { child, replies };
            let search_path: Vec<_> = options
                .search_path
                .iter()
                .map(|path| path.to_string_lossy())
                .collect();
            interpreter.send(&json!({
                "modules": MODULES,
                "params": options.parameters,
                "path": search_path,
                "timeout": options.timeout.map_or(0, |timeout| timeout.as_secs()),
                "diagnostic_level": options.diagnostic_level,
                "config_prefix": options.config_prefix,
            }))?;
            io::Result::Ok(interpreter)
        };
        start().map_err(|error| {
            ConfigError::new(
                path,
                format!(
                    "needs Python, but '{}' cannot be started: {error}",
                    program.display()
                ),
            )
        })
    }

    /// Evaluates a suite's config or, given a `parent`, a local one.
    pub(crate) fn load(
        &mut self,
        path: &Path,
        parent: Option<usize>,
    ) -> Result<PythonConfig, ConfigError> {
        let mut line = String::new();
        self.send(&json!({ "path": path.to_string_lossy(), "parent": parent }))
            .and_then(|()| self.replies.read_line(&mut line))
            .map_err(|error| {
                ConfigError::new(path, format!("Python stopped answering: {error}"))
            })?;
        match serde_json::from_str(&line) {
            Ok(Reply::Config(settings)) => Ok((*settings).into()),
            Ok(Reply::Error(message)) => Err(ConfigError::new(path, message)),
            Err(_) if line.is_empty() => Err(ConfigError::new(
                path,
                "Python ended while evaluating this config",
            )),
            Err(error) => Err(ConfigError::new(
                path,
                format!("a setting has the wrong type: {error}"),
            )),
        }
    }

    fn send(&mut self, request: &serde_json::Value) -> io::Result<()> {
        self.child
            .stdin
            .as_mut()
            .expect("stdin is piped")
            .write_all(format!("{request}\n").as_bytes())
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        // `wait` closes the helper's input, which tells it to end.
        let _ = self.child.wait();
    }
}

impl From<Settings> for PythonConfig {
    fn from(settings: Settings) -> Self {
        let substitution = |(pattern, replacement, uses_groups)| {
            Substitution::python(pattern, replacement, uses_groups)
        };
        let config = Config {
            name: settings.name,
            suffixes: settings.suffixes,
            excludes: settings.excludes,
            features: settings.features,
            limit_to_features: settings.limit_to_features,
            substitutions: settings
                .substitutions
                .into_iter()
                .map(substitution)
                .collect(),
            recursion_limit: settings.recursion_limit,
            preamble: settings.preamble,
            environment: settings.environment.into_iter().collect(),
            uses_external_shell: settings.external_shell,
            pipefail: settings.pipefail,
            is_unsupported: settings.unsupported,
            is_standalone: settings.standalone,
            timeout: Duration::try_from_secs_f64(settings.timeout)
                .ok()
                .filter(|timeout| !timeout.is_zero()),
            retries: settings.retries,
            parallelism_group: settings.parallelism_group,
            format: settings
                .foreign_format
                .map_or(Format::ShTest, Format::Python),
            ..Config::default()
        };
        Self {
            id: settings.id,
            config,
            source_root: settings.source_root,
            exec_root: settings.exec_root,
            warning_count: settings.warning_count,
            error_count: settings.error_count,
        }
    }
}
