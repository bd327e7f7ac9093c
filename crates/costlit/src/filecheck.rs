//! `costlit filecheck`: FileCheck on the process's own files and streams.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use costlit_check_engine::command::{self, Host, Outcome};
use costlit_diff::Mismatch;

use crate::test_files::complain;

const MISMATCH: u8 = 1;

/// Runs FileCheck with the arguments that follow the command's name.
pub(crate) fn run(args: &[OsString]) -> ExitCode {
    let environment_options = env::var_os("FILECHECK_OPTS");
    let mut flags = args.iter().take_while(|&arg| arg != "--");
    let outcome = match flags.position(|arg| arg == "--diff" || arg == "-diff") {
        Some(index) => with_diff(
            &[&args[..index], &args[index + 1..]].concat(),
            environment_options.as_deref(),
        ),
        None => command::run(args, environment_options.as_deref(), &Process),
    };
    // A reader that has gone away does not change the verdict.
    let _ = io::stderr().write_all(&outcome.stderr);
    if !outcome.stdout.is_empty() {
        let _ = io::stdout().write_all(&outcome.stdout);
    }
    ExitCode::from(outcome.status)
}

/// Prints the differences, if there are any, in place of what FileCheck has to say.
fn with_diff(args: &[OsString], environment_options: Option<&OsStr>) -> Outcome {
    let host = Remembering::default();
    let mut outcome = command::run(args, environment_options, &host);
    if outcome.status == MISMATCH
        && let Some(Mismatch::Checks { file, differences }) =
            Mismatch::of_call(args, environment_options, MISMATCH.into(), &host)
    {
        complain(&costlit_diff::render(
            &differences,
            &file.display().to_string(),
        ));
        outcome.stderr.clear();
    }
    outcome
}

/// Gives again what FileCheck has read, since a pipe cannot be read twice.
#[derive(Default)]
struct Remembering {
    stdin: OnceCell<Vec<u8>>,
    files: RefCell<HashMap<PathBuf, Vec<u8>>>,
}

impl Host for Remembering {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut files = self.files.borrow_mut();
        if !files.contains_key(path) {
            files.insert(path.into(), Process.read_file(path)?);
        }
        Ok(files[path].clone())
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        if let Some(input) = self.stdin.get() {
            return Ok(input.into());
        }
        let input = costlit_shell::read_stdin()?;
        Ok(self.stdin.get_or_init(|| input).into())
    }

    fn wants_color(&self) -> bool {
        Process.wants_color()
    }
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
