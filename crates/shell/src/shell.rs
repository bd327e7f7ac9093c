//! A shell's state, and what it tells of the lines that it runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use crate::platform::{ForkServers, Limits};
use crate::{Bash, Call, Connector, Environment, Job, List, MAX_BYTES, Output, cleanup, pipeline};

/// Decides what names mean, beyond the shell's own commands.
pub trait Host {
    /// What runs for the command `name` with `args`.
    fn program(&self, name: &str, args: &[String]) -> Program;

    /// Runs a command for which [`Host::program`] answered [`Program::InProcess`].
    fn run(&self, name: &str, call: &Call) -> Output;

    /// Whether the host holds this file in memory, so that it need not be looked for.
    fn holds_file(&self, _path: &Path) -> bool {
        false
    }

    /// Whether what is piped into the outside program `name` must be kept in the record of the
    /// command before it, as it is for a command that runs in process.
    fn keeps_input(&self, _name: &str) -> bool {
        false
    }

    /// Completes the environment of an outside program that is about to start.
    fn prepare_outside(&self, _environment: &mut Environment) -> io::Result<()> {
        Ok(())
    }

    /// The servers that may start `program`, if its constructors are known not to depend on the
    /// command.
    fn fork_servers(&self, _program: &Path) -> Option<&ForkServers> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    InProcess,
    /// A program's path, or a name to look up on `PATH`.
    Outside(String),
}

/// The state that lasts from one RUN line to the next.
#[derive(Clone, Debug)]
pub struct Shell {
    pub(crate) directory: PathBuf,
    pub(crate) pushed_directories: Vec<PathBuf>,
    pub(crate) environment: Environment,
    pub(crate) limits: Limits,
    pub(crate) pipefail: bool,
    pub(crate) forgives_env: bool,
    /// Without it, the shell is lit's internal one.
    pub(crate) bash: Option<Arc<Bash>>,
}

/// What running a line did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Transcript {
    pub commands: Vec<Record>,
    /// An exit code, or minus a signal's number.
    pub status: i32,
    /// What cut the line short. Neither `not` nor `||` can turn that into a success.
    pub error: Option<LineError>,
    pub warning: Option<&'static str>,
    /// How long each program was waited for. Programs that ran together count as the first.
    pub times: Vec<(String, Duration)>,
}

/// What one command did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Record {
    /// The command as it ran, from its name or its first wrapper (`env`, `not`) on.
    pub args: Arc<Vec<String>>,
    /// The status after any `not`.
    pub status: i32,
    /// Standard output, unless it went to a file or straight to another outside program.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Whether the next command was given `stdout`.
    pub is_piped: bool,
    /// Where it ran.
    pub directory: PathBuf,
    /// The file that standard input was redirected from.
    pub stdin_file: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    #[error("'{0}': command not found")]
    NotFound(String),
    #[error("cannot start '{0}': {1}")]
    Start(String, io::Error),
    #[error("{0}")]
    Usage(String),
    /// The test could not be set up, so it has no verdict.
    #[error("cannot redirect to or from '{0}': {1}")]
    Redirect(String, io::Error),
    #[error("'{0}' printed more than the limit of {limit} MiB", limit = MAX_BYTES >> 20)]
    TooMuchOutput(String),
    #[error("the built-in '{0}' crashed: {1}")]
    Panic(String, String),
    #[error("the command was stopped")]
    Stopped,
}

impl LineError {
    fn status(&self) -> i32 {
        match self {
            Self::Stopped => crate::platform::KILLED,
            _ => 127,
        }
    }
}

impl From<LineError> for Transcript {
    fn from(error: LineError) -> Self {
        Self {
            status: error.status(),
            error: Some(error),
            ..Self::default()
        }
    }
}

impl Shell {
    /// With `pipefail`, a pipeline fails when any of its commands does.
    pub fn new(directory: PathBuf, environment: Environment, pipefail: bool) -> Self {
        Self {
            directory,
            pushed_directories: Vec::new(),
            environment,
            limits: Limits::default(),
            pipefail,
            forgives_env: false,
            bash: None,
        }
    }

    /// lit passes any pipeline in which `env` has no command, without running the rest of it. This
    /// makes the shell pass it too, with a warning if it failed.
    pub fn forgiving_env(mut self) -> Self {
        self.forgives_env = true;
        self
    }

    /// Makes the shell do what `bash` would, with lines from [`parse_bash`](crate::parse_bash).
    pub fn like_bash(mut self, bash: Bash) -> Self {
        let real = fs::canonicalize(&self.directory);
        self.directory = real.unwrap_or(self.directory);
        self.environment.set("PWD", &self.directory);
        self.environment.remove("OLDPWD");
        self.bash = Some(Arc::new(bash));
        self
    }

    pub fn run(&mut self, list: &List, host: &dyn Host, job: &Job) -> Transcript {
        let mut transcript = Transcript::default();
        for (connector, pipeline) in &list.pipelines {
            let is_due = match connector {
                Connector::Always => true,
                Connector::OnSuccess => transcript.status == 0,
                Connector::OnFailure => transcript.status != 0,
            };
            if !is_due {
                continue;
            }
            match pipeline::run(self, pipeline, host, job, &mut transcript) {
                Ok(status @ ..0) if self.bash.is_some() => transcript.status = 128 - status,
                Ok(status) => transcript.status = status,
                Err(error) => {
                    transcript.status = error.status();
                    transcript.error = Some(error);
                    break;
                }
            }
        }
        // What a signal did to the line is nobody's news.
        drop(cleanup::uninterrupted());
        transcript
    }
}
