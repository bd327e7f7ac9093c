//! `costlit filecheck`: FileCheck on the process's own files and streams.

use std::borrow::Cow;
use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use costlit_check_engine::command::{self, Host};

/// Runs FileCheck with the arguments that follow the command's name.
pub(crate) fn run(args: &[OsString]) -> ExitCode {
    let outcome = command::run(args, env::var_os("FILECHECK_OPTS").as_deref(), &Process);
    // A reader that has gone away does not change the verdict.
    let _ = io::stderr().write_all(&outcome.stderr);
    if !outcome.stdout.is_empty() {
        let _ = io::stdout().write_all(&outcome.stdout);
    }
    ExitCode::from(outcome.status)
}

struct Process;

impl Host for Process {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        costlit_shell::read_file(path)
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        costlit_shell::read_stdin().map(Cow::Owned)
    }

    fn wants_color(&self) -> bool {
        io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
    }
}
