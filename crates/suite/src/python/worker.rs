//! The pool of processes that call a config's Python objects for a test.

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Duration;

use sendfd::SendWithFd;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Channel, Connection, Failure, OsText, PythonConfig, Settings};
use crate::{Part, Test};

/// How long [`Worker::receive`] waits.
const PATIENCE: Duration = Duration::from_millis(20);

/// A Python process, lent to one test. Dropping it kills it.
pub struct Worker<'a> {
    test: &'a Test,
    config: &'a PythonConfig,
    /// Absent once it is dead.
    process: Option<Process>,
}

#[derive(Debug)]
pub(super) struct Process {
    id: u32,
    channel: Channel,
}

pub enum Message<Answer> {
    /// A new attempt at the test's RUN lines begins.
    Attempt,
    /// The worker waits for [`Worker::send`] to tell it how this test does as a plain ShTest.
    Run(Test),
    Done(Answer),
    /// The traceback of an exception.
    Raised(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Received<Answer> {
    Attempt,
    Run(Box<Settings>),
    Done(Answer),
    Raised(String),
}

impl<'a> Worker<'a> {
    /// Has an idle worker, or else a new one, call a function of the helper's `costlit_worker`.
    pub fn call(test: &'a Test, function: &str, mut arguments: Value) -> Result<Self, String> {
        let config = test.config.python.as_ref();
        let config = config.ok_or("the test has no Python config")?;
        let process = config.python.connection().worker();
        let mut worker = Self {
            test,
            config,
            process: Some(process.map_err(|failure| {
                format!("no Python worker can be started: {}", failure.summary)
            })?),
        };
        arguments["test"] = test.for_python(config);
        worker.send(&json!([function, arguments]));
        Ok(worker)
    }

    /// The process, which leads a session of its own.
    pub fn id(&self) -> Option<u32> {
        self.process.as_ref().map(|process| process.id)
    }

    pub fn send(&mut self, message: &Value) {
        // The next `receive` notices a worker that has died.
        let _ = (self.process.as_mut()).map(|process| process.channel.send(message));
    }

    /// The next message, if one comes soon. An error says how the worker died.
    pub fn receive<Answer: DeserializeOwned>(&mut self) -> Result<Option<Message<Answer>>, String> {
        let process = self.process.as_mut().ok_or("the Python worker is gone")?;
        let message = match process.channel.receive() {
            Ok(Received::Attempt) => Message::Attempt,
            Ok(Received::Run(settings)) => Message::Run(self.as_plain_test(*settings)),
            Ok(Received::Done(answer)) => Message::Done(answer),
            Ok(Received::Raised(traceback)) => Message::Raised(traceback),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                return Err(format!("the Python worker's answer is unusable: {error}"));
            }
            Err(_) => {
                return Err(match self.end() {
                    Some(signal @ ..0) => format!("the Python worker died of signal {}", -signal),
                    Some(status) => format!("the Python worker exited with status {status}"),
                    None => "the Python worker died".into(),
                });
            }
        };
        Ok(Some(message))
    }

    /// Gives back a worker whose answer has come, for another test.
    pub fn release(mut self) {
        let mut connection = self.config.python.connection();
        connection.idle_workers.extend(self.process.take());
    }

    fn as_plain_test(&self, settings: Settings) -> Test {
        let mut config = settings.into_config(self.config.clone());
        config.name.clone_from(&self.test.config.name);
        // The test has its turn already.
        config.parallelism_group = None;
        Test {
            config: Arc::new(config),
            ..self.test.clone()
        }
    }

    /// Kills the process and its group. Returns its exit code, or minus its signal.
    fn end(&mut self) -> Option<i32> {
        let process = self.process.take()?;
        let arguments = json!({ "worker": process.id });
        self.config.python.call("end_worker", arguments).ok()
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.end();
    }
}

impl Connection {
    fn worker(&mut self) -> Result<Process, Failure> {
        if let Some(idle) = self.idle_workers.pop() {
            return Ok(idle);
        }
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(PATIENCE))?;
        self.worker_sockets
            .send_with_fd(&[0], &[theirs.as_raw_fd()])?;
        Ok(Process {
            id: self.call("start_worker", json!({}))?,
            channel: Channel::new(ours),
        })
    }
}

impl Test {
    /// What the helper needs to find or make its own object for this test.
    pub(crate) fn for_python(&self, config: &PythonConfig) -> Value {
        let number = match self.part {
            Part::Found(number) => Some(number),
            _ => None,
        };
        let path = self.path.strip_prefix(&self.suite.source_root);
        json!({
            "number": number,
            "config": config.number,
            "path": OsText::of(path.unwrap_or(&self.path)),
        })
    }
}
