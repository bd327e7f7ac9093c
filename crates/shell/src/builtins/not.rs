//! LLVM's `not`, as a prefix in the shell and as a program.

use std::ffi::{OsStr, OsString};
use std::process::Command;

use crate::{Output, platform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Negation {
    /// The command must fail, but not by a signal.
    Failure,
    /// The command must die of a signal.
    Crash,
}

impl Negation {
    /// Reads the arguments of `not`, and returns the command that follows them.
    pub(crate) fn parse<Word: AsRef<OsStr>>(args: &[Word]) -> (Self, &[Word]) {
        match args {
            [flag, command @ ..] if flag.as_ref() == "--crash" => (Self::Crash, command),
            command => (Self::Failure, command),
        }
    }

    /// Variables that spare an expected crash its slow report.
    pub(crate) fn variables(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let quiet = [
            ("LLVM_DISABLE_CRASH_REPORT", "1"),
            ("LLVM_DISABLE_SYMBOLIZATION", "1"),
        ];
        quiet.into_iter().filter(move |_| self == Self::Crash)
    }

    pub(crate) fn apply(self, status: i32) -> i32 {
        let is_expected = match self {
            Self::Failure => status > 0,
            Self::Crash => status < 0,
        };
        i32::from(!is_expected)
    }
}

/// Runs the command in `args` on this process's own streams, and inverts its status.
pub fn not(args: &[OsString]) -> Output {
    let (negation, [program, args @ ..]) = Negation::parse(args) else {
        return Output::failure(1, "usage: not [--crash] COMMAND [ARGS...]");
    };
    match Command::new(program)
        .args(args)
        .envs(negation.variables())
        .status()
    {
        Ok(status) => match (negation, platform::status_number(status)) {
            (Negation::Failure, ..0) => Output::failure(1, format!("error: {status}")),
            (_, number) => Output {
                status: negation.apply(number),
                ..Output::default()
            },
        },
        Err(error) => Output::failure(
            1,
            format!("error: unable to run `{}': {error}", program.display()),
        ),
    }
}
