//! LLVM's `not`, as a prefix in the shell and as a program.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::process::Command;

use crate::{Output, platform};

/// The statuses with which a shell or the loader says that a program could not start.
const NOT_EXECUTABLE: i32 = 126;
const NOT_FOUND: i32 = 127;

/// Variables that spare an expected crash its slow report.
const QUIET: [&str; 2] = ["LLVM_DISABLE_CRASH_REPORT", "LLVM_DISABLE_SYMBOLIZATION"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Negation {
    /// The program `not`: the command must start, and fail without a signal.
    Failure,
    /// The program `not --crash`: the command must die of a signal, or not start.
    Crash,
    /// A bare `not`, which lit's shell applies itself.
    InShell,
    /// `!` in lit's shell.
    Bang,
}

impl Negation {
    /// Reads the arguments of `not`, and returns the command that follows them.
    pub(crate) fn parse<Word: AsRef<OsStr>>(args: &[Word]) -> (Self, &[Word]) {
        match args {
            [flag, command @ ..] if flag.as_ref() == "--crash" => (Self::Crash, command),
            command => (Self::Failure, command),
        }
    }

    pub(crate) fn is_program(self) -> bool {
        matches!(self, Self::Failure | Self::Crash)
    }

    /// What `negations`, outermost first, make of a program's status, and what they print.
    pub(crate) fn apply_all(negations: &[Self], mut status: i32) -> (i32, String) {
        let mut printed = String::new();
        // lit lets a crash through one `not`, but not through more.
        if negations == [Self::InShell] && status < 0 {
            return (status, printed);
        }
        for negation in negations.iter().rev() {
            let mishap = mishap(status).filter(|_| negation.is_program());
            let is_expected = match negation {
                Self::Crash => mishap.is_some(),
                _ => mishap.is_none() && status != 0,
            };
            printed.extend(mishap.map(|mishap| format!("error: {mishap}\n")));
            status = i32::from(!is_expected);
        }
        (status, printed)
    }
}

/// What went wrong, if the program did not get to choose its status.
fn mishap(status: i32) -> Option<String> {
    match status {
        ..0 => Some(platform::signal_description(-status)),
        NOT_EXECUTABLE => Some("Program could not be executed".into()),
        NOT_FOUND => Some("No such file or directory".into()),
        _ => None,
    }
}

/// Runs the command in `args` on this process's own streams, and inverts its status.
pub fn not(args: &[OsString]) -> Output {
    let (negation, [program, args @ ..]) = Negation::parse(args) else {
        return Output::failure(1, "usage: not [--crash] COMMAND [ARGS...]");
    };
    let mut command = Command::new(program);
    if negation == Negation::Crash {
        platform::prevent_core_dumps();
        let unset = QUIET.into_iter().filter(|name| env::var_os(name).is_none());
        command.envs(unset.map(|name| (name, "1")));
    }
    let is_path = program.as_encoded_bytes().contains(&b'/');
    let status = match command.args(args).status() {
        Ok(status) => platform::status_number(status),
        Err(error) if !is_path => {
            let message = format!(
                "error: unable to find `{}' in PATH: {error}",
                program.display()
            );
            return Output::failure(1, message);
        }
        Err(error) if error.kind() == ErrorKind::NotFound => NOT_FOUND,
        Err(_) => NOT_EXECUTABLE,
    };
    let (status, printed) = Negation::apply_all(&[negation], status);
    Output {
        status,
        stdout: Vec::new(),
        stderr: printed.into_bytes(),
    }
}
