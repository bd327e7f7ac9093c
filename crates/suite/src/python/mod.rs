//! The Python process that evaluates configs, and the workers that it forks.

mod channel;
mod settings;
mod worker;

use std::ffi::OsStr;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::DiscoveryOptions;
use channel::Channel;
pub use channel::OsText;
pub(crate) use settings::Settings;
pub use worker::{Message, Worker};

macro_rules! modules {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../python/", $name, ".py")))),*]
    };
}

const MODULES: [(&str, &str); 13] = modules![
    "costlit_build",
    "costlit_channel",
    "costlit_objects",
    "costlit_package",
    "costlit_server",
    "costlit_settings",
    "costlit_suites",
    "costlit_worker",
    "standin_formats",
    "standin_lit",
    "standin_runner",
    "standin_test",
    "standin_util"
];
const BOOTSTRAP: &str = include_str!("../../python/bootstrap.py");

/// The process. It lives until this is dropped, because a config may hold a temporary folder or a
/// server for as long as the tests run. Its workers end with it.
#[derive(Debug)]
pub(crate) struct Interpreter {
    child: Child,
    pub(crate) python: Python,
}

/// A way to talk to an [`Interpreter`].
#[derive(Clone, Debug)]
pub(crate) struct Python(Arc<Mutex<Connection>>);

#[derive(Debug)]
struct Connection {
    channel: Channel,
    /// Carries the socket of each new worker.
    worker_sockets: UnixStream,
    idle_workers: Vec<worker::Process>,
}

/// A config as the interpreter knows it.
#[derive(Clone, Debug)]
pub(crate) struct PythonConfig {
    pub(crate) python: Python,
    pub(crate) number: usize,
}

/// Why a request has no answer.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Failure {
    pub(crate) message: String,
    /// The message in one line.
    pub(crate) summary: String,
    pub(crate) line: Option<usize>,
    /// Whether a config read something that only a site config would have set.
    pub(crate) lacks_setting: bool,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let message = match error.kind() {
            io::ErrorKind::InvalidData => format!("a setting has the wrong type: {error}"),
            _ => "Python ended while evaluating this config".into(),
        };
        Self {
            summary: message.clone(),
            message,
            ..Self::default()
        }
    }
}

impl Interpreter {
    pub(crate) fn start(program: &OsStr, options: &DiscoveryOptions) -> Result<Self, String> {
        let start = || {
            let (conversation, stdin) = UnixStream::pair()?;
            let (worker_sockets, stdout) = UnixStream::pair()?;
            let child = Command::new(program)
                .args(["-c", BOOTSTRAP])
                .stdin(OwnedFd::from(stdin))
                .stdout(OwnedFd::from(stdout))
                .spawn()?;
            let python = Python(Arc::new(Mutex::new(Connection {
                channel: Channel::new(conversation),
                worker_sockets,
                idle_workers: Vec::new(),
            })));
            let interpreter = Self { child, python };
            let modules = MODULES.map(|(name, source)| (name.to_owned(), source.into()));
            for message in [Map::from_iter(modules).into(), lit_config(options)] {
                interpreter.python.connection().channel.send(&message)?;
            }
            io::Result::Ok(interpreter)
        };
        start().map_err(|error| {
            let program = program.display();
            format!("needs Python, but '{program}' cannot be started: {error}")
        })
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        self.python.connection().channel.close();
        let _ = self.child.wait();
    }
}

/// What configs find in `lit_config`.
fn lit_config(options: &DiscoveryOptions) -> Value {
    let seconds = |seconds: f64| match seconds.fract() {
        0.0 => json!(seconds as u64),
        _ => json!(seconds),
    };
    json!({
        "params": options.parameters,
        "path": Vec::from_iter(options.search_path.iter().map(OsText::of)),
        "timeout": options.timeout.map(|timeout| seconds(timeout.as_secs_f64())),
        "retries": options.retries,
        "diagnostic_level": options.diagnostic_level,
        "config_prefix": options.config_prefix,
        "order": options.order,
        "skips_execution": options.skips_execution,
        "profiles_each_line": options.profiles_each_line,
        "updates_tests": options.updates_tests,
        "shards_google_tests": options.shards_google_tests,
        "valgrind": options.valgrind,
    })
}

impl Python {
    /// Calls a method of the helper's `Server`.
    pub(crate) fn call<Answer: DeserializeOwned>(
        &self,
        method: &str,
        arguments: Value,
    ) -> Result<Answer, Failure> {
        self.connection().call(method, arguments)
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Connection {
    fn call<Answer: DeserializeOwned>(
        &mut self,
        method: &str,
        arguments: Value,
    ) -> Result<Answer, Failure> {
        self.channel.send(&json!([method, arguments]))?;
        self.channel.receive()?
    }
}
