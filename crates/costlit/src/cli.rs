//! The top of the command line: help, the version, shell completions and man pages.

use std::ffi::OsString;
use std::io::{self, Write};
use std::iter;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use clap::{Arg, ArgAction, Command, CommandFactory, ValueHint, value_parser};
use clap_complete::Shell;

use crate::{link, lit, man};

const EXAMPLES: &str = "\
Examples:
  costlit lit test/                        Run a suite
  my-tool input | costlit filecheck input  Check a program's output
  costlit update test/costs/               Rewrite the expected costs
  costlit cost loop.ll                     See what some IR costs
  costlit completions bash                 Print completions for a shell

`costlit COMMAND --help` tells more.";

/// Handles whatever is not one of the commands in `main`.
pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    let matches = command().get_matches_from(iter::once("costlit".into()).chain(args));
    crate::exit_with(match matches.subcommand() {
        Some(("completions", call)) if let Some(&shell) = call.get_one("shell") => {
            Ok(print_completions(shell))
        }
        Some(("man", call)) if let Some(folder) = call.get_one::<PathBuf>("folder") => {
            man::write_pages(command(), folder)
                .map(|()| ExitCode::SUCCESS)
                .with_context(|| format!("cannot write to {}", folder.display()))
        }
        _ => Err(anyhow!("the command's name must come first")),
    })
}

fn print_completions(shell: Shell) -> ExitCode {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "costlit", &mut script);
    // A reader that has gone away has seen enough.
    let _ = io::stdout().write_all(&script);
    ExitCode::SUCCESS
}

fn command() -> Command {
    let shell = Arg::new("shell")
        .required(true)
        .value_parser(value_parser!(Shell));
    let folder = Arg::new("folder")
        .value_name("DIR")
        .required(true)
        .value_parser(value_parser!(PathBuf));
    Command::new("costlit")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(lit::Flags::command().name("lit"))
        .subcommand(
            with_llvm_flags("filecheck", costlit_check_engine::syntax::flag_names())
                .about("Check input against the check lines of a file"),
        )
        .subcommand(
            with_llvm_flags("opt", costlit_opt::flag_names().chain(["llvm", "costs"]))
                .about("Print instruction costs, with the flags and text of LLVM's opt"),
        )
        .subcommand(crate::update::Flags::command().name("update"))
        .subcommand(crate::review::Flags::command().name("review"))
        .subcommand(crate::lint::Flags::command().name("lint"))
        .subcommand(crate::cost::Flags::command().name("cost"))
        .subcommand(link::Flags::command().name("link"))
        .subcommand(
            Command::new("completions")
                .about("Print completions for a shell")
                .arg(shell),
        )
        .subcommand(
            Command::new("man")
                .about("Write a man page for each command")
                .arg(folder),
        )
}

/// A command that reads its arguments as LLVM does. clap only completes them.
fn with_llvm_flags(name: &'static str, flags: impl Iterator<Item = &'static str>) -> Command {
    let flags = flags.filter(|&flag| flag.len() > 1 && flag != "help");
    let files = Arg::new("files").num_args(0..);
    Command::new(name)
        .args(flags.map(|flag| Arg::new(flag).long(flag).action(ArgAction::SetTrue)))
        .arg(files.value_hint(ValueHint::AnyPath))
}
