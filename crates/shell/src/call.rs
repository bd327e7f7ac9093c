//! What a command that runs in process is given, and what it gives back.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Environment, Job, read_file, read_stdin};

/// One call of an in-process command.
#[derive(Debug)]
pub struct Call<'a> {
    pub(crate) args: &'a [String],
    pub(crate) directory: &'a Path,
    pub(crate) environment: &'a Environment,
    pub(crate) input: Input<'a>,
    pub(crate) job: &'a Job,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Input<'a> {
    Bytes(&'a [u8]),
    File(&'a Path),
    /// This process's own standard input.
    Inherited,
}

impl<'a> Call<'a> {
    /// A call that reads this process's own standard input.
    #[doc(hidden)]
    pub fn standalone(args: &'a [String], environment: &'a Environment, job: &'a Job) -> Self {
        Self {
            args,
            directory: Path::new(""),
            environment,
            input: Input::Inherited,
            job,
        }
    }

    /// The arguments, without the command's name.
    pub fn args(&self) -> &'a [String] {
        self.args
    }

    pub fn variable(&self, name: &str) -> Option<&'a OsStr> {
        self.environment.get(name)
    }

    /// Resolves a path against the shell's working directory, which is not the process's.
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.directory.join(path)
    }

    /// The file that standard input was redirected from.
    pub fn stdin_path(&self) -> Option<&'a Path> {
        match self.input {
            Input::File(path) => Some(path),
            _ => None,
        }
    }

    pub fn read_stdin(&self) -> io::Result<Cow<'a, [u8]>> {
        match self.input {
            Input::Bytes(bytes) => Ok(bytes.into()),
            Input::File(path) => read_file(path).map(Cow::Owned),
            Input::Inherited => read_stdin().map(Cow::Owned),
        }
    }

    /// Reads a file as it is named on the command line, where `-` is standard input.
    pub fn read_file(&self, path: impl AsRef<Path>) -> io::Result<Cow<'a, [u8]>> {
        match path.as_ref().to_str() {
            Some("-" | "/dev/stdin") => self.read_stdin(),
            _ => read_file(&self.path(path)).map(Cow::Owned),
        }
    }

    /// Whether the test has timed out or was interrupted. Long work should ask now and then.
    pub fn is_cancelled(&self) -> bool {
        self.job.stopped().is_some()
    }
}

/// How an in-process command ended. Where both streams go to one place, `stderr` comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Output {
    pub fn success(stdout: impl Into<Vec<u8>>) -> Self {
        Self {
            stdout: stdout.into(),
            ..Self::default()
        }
    }

    /// A failure with a one-line message.
    pub fn failure(status: i32, message: impl Display) -> Self {
        Self {
            status,
            stdout: Vec::new(),
            stderr: format!("{message}\n").into_bytes(),
        }
    }
}
