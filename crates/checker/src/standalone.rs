//! The built-in tools as programs, for when another program starts them.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use costlit_shell::{Call, Job, Output, platform};

use crate::tools;

/// The tools that outside programs find on their `PATH`, as links to the running program.
pub const TOOLS: [&str; 4] = ["FileCheck", "not", "count", "split-file"];

/// Acts as the tool `name` on this process's own streams, if it is one of [`TOOLS`].
pub fn run(name: &str, args: &[OsString]) -> Option<ExitCode> {
    let tool: fn(&Call) -> Output = match name {
        "not" => return Some(finish(costlit_shell::not(args))),
        "count" => costlit_shell::count,
        "split-file" => costlit_shell::split_file,
        "FileCheck" => |call| tools::filecheck::run(call, None),
        _ => return None,
    };
    let args: Vec<String> = args
        .iter()
        .map(|arg| arg.to_string_lossy())
        .map(Cow::into_owned)
        .collect();
    Some(finish(tool(&Call::standalone(
        &args,
        &env::vars_os().collect(),
        &Job::default(),
    ))))
}

fn finish(output: Output) -> ExitCode {
    // A reader that has gone away does not change the status.
    let _ = io::stderr().write_all(&output.stderr);
    let _ = io::stdout().write_all(&output.stdout);
    ExitCode::from(output.status as u8)
}

/// Makes `name` in `folder` a link to the running program. Nothing that is there is replaced.
pub fn link(folder: &Path, name: &str) -> io::Result<()> {
    let path = folder.join(name);
    match platform::symlink(env::current_exe()?, &path) {
        Err(_) if is_this_program(&path) => Ok(()),
        outcome => outcome,
    }
}

pub(crate) fn is_this_program(path: &Path) -> bool {
    let this = env::current_exe().and_then(fs::canonicalize);
    matches!((fs::canonicalize(path), this), (Ok(other), Ok(this)) if other == this)
}
