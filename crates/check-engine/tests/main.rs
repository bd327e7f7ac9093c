//! Tests of the library and the command. Verdicts and texts are those of LLVM 22's FileCheck,
//! apart from the limits and faults in the docs. lit-tests/filecheck/ has more.

mod bytes;
mod command_line;
mod fast_paths;
mod limits;
mod patterns;

use std::borrow::Cow;
use std::io;
use std::path::Path;

use costlit_check_engine::CheckFile;
use costlit_check_engine::command::{self, Host, Outcome};

/// A world with one file, `check`.
#[derive(Default)]
struct World<'a> {
    check: &'a [u8],
    input: &'a [u8],
    prepared: Option<&'a CheckFile<'a>>,
    is_cancelled: bool,
}

impl Host for World<'_> {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == "check" {
            Ok(self.check.to_vec())
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        Ok(self.input.into())
    }

    fn prepared_file(&self, _path: &Path) -> Option<&CheckFile<'_>> {
        self.prepared
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }
}

impl World<'_> {
    fn run(&self, flags: &str) -> Outcome {
        let args: Vec<&str> = ["check"]
            .into_iter()
            .chain(flags.split_whitespace())
            .collect();
        command::run(&args, None, self)
    }
}

fn run(flags: &str, check: impl AsRef<[u8]>, input: impl AsRef<[u8]>) -> Outcome {
    World {
        check: check.as_ref(),
        input: input.as_ref(),
        ..World::default()
    }
    .run(flags)
}

/// Each row has the flags, the check file, the input and the exit status.
#[track_caller]
fn assert_statuses<Text: AsRef<[u8]>>(rows: &[(&str, Text, Text, u8)]) {
    for (flags, check, input, status) in rows {
        let outcome = run(flags, check, input);
        let (check, stderr) = (
            check.as_ref().escape_ascii(),
            String::from_utf8_lossy(&outcome.stderr),
        );
        assert_eq!(outcome.status, *status, "{flags} {check}\n{stderr}");
    }
}

fn first_line(outcome: &Outcome) -> &str {
    str::from_utf8(&outcome.stderr)
        .unwrap()
        .lines()
        .next()
        .unwrap_or_default()
}
