//! `costlit opt`: the cost printer.

use std::ffi::OsString;
use std::process::ExitCode;

pub(crate) fn main(_args: Vec<OsString>) -> ExitCode {
    eprintln!("error: opt is not implemented yet");
    ExitCode::from(2)
}
