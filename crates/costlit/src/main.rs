//! The costlit binary: arguments in, reports out.

mod allocator;
mod annotation;
mod cli;
mod cost;
mod filecheck;
mod link;
mod lint;
mod lit;
mod man;
mod opt;
mod review;
mod suite_flags;
mod test_files;
mod update;

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use costlit_checker::standalone;

fn main() -> ExitCode {
    let mut args = env::args_os();
    let program = args.next().unwrap_or_default();
    let args: Vec<OsString> = args.collect();
    match Path::new(&program)
        .file_stem()
        .and_then(OsStr::to_str)
        .unwrap_or_default()
    {
        "FileCheck" | "filecheck" => filecheck::run(&args),
        "lit" | "llvm-lit" => supervised(lit::main, args),
        name => standalone::run(name, &args).unwrap_or_else(|| run_subcommand(args)),
    }
}

/// Each command parses its own arguments, so that none pays for the others at start-up.
fn run_subcommand(mut args: Vec<OsString>) -> ExitCode {
    match args.first().and_then(|word| word.to_str()) {
        Some("filecheck") => filecheck::run(&args[1..]),
        Some("opt") => opt::main(args.split_off(1)),
        Some("lit") => supervised(lit::main, args.split_off(1)),
        Some("update") => supervised(update::main, args.split_off(1)),
        Some("review") => supervised(review::main, args.split_off(1)),
        Some("lint") => supervised(lint::main, args.split_off(1)),
        Some("cost") => supervised(cost::main, args.split_off(1)),
        Some("link") => link::main(args.split_off(1)),
        Some("help") if args.len() == 2 => run_subcommand(vec![args.remove(1), "--help".into()]),
        _ => cli::main(args),
    }
}

/// For the commands that start programs or write files.
fn supervised(command: fn(Vec<OsString>) -> ExitCode, args: Vec<OsString>) -> ExitCode {
    exit_with(costlit_shell::supervise(|| command(args)).map_err(Into::into))
}

/// Reports a wrong call or config, which is exit status 2.
fn exit_with(outcome: anyhow::Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(2)
    })
}
