//! FileCheck's command line: arguments in, exit status and output out.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::CheckFile;

/// What the command needs from the world around it.
pub trait Host {
    /// The contents of a file, named as on the command line.
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// All of standard input.
    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>>;

    /// The check file at `path`, if the host has prepared it already.
    fn prepared_file(&self, _path: &Path) -> Option<Arc<CheckFile>> {
        None
    }

    /// Whether to give up. Long matches ask this now and then.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Whether diagnostics get colour when no flag decides.
    fn wants_color(&self) -> bool {
        false
    }
}

/// What a run of the command printed, and how it ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// 0 if the input matches, 1 if it does not, 2 if the check could not be made.
    pub status: u8,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Runs FileCheck. `args` omits the program's name, and `environment_options` is the value of
/// `FILECHECK_OPTS`.
pub fn run(
    _args: &[impl AsRef<OsStr>],
    _environment_options: Option<&OsStr>,
    _host: &dyn Host,
) -> Outcome {
    Outcome {
        status: 2,
        stdout: Vec::new(),
        stderr: b"error: FileCheck is not implemented yet\n".to_vec(),
    }
}
