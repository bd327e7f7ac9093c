//! The top of the command line: help, the version and shell completions.

use std::ffi::OsString;
use std::io::{self, Write};
use std::iter;
use std::process::ExitCode;

use clap::{Arg, Command, CommandFactory, ValueHint, value_parser};
use clap_complete::Shell;

use crate::{link, lit};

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
    let Some(&shell) = matches
        .subcommand_matches("completions")
        .and_then(|call| call.get_one::<Shell>("shell"))
    else {
        return crate::exit_with(Err(anyhow::anyhow!("the command's name must come first")));
    };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "costlit", &mut script);
    // A reader that has gone away has seen enough.
    let _ = io::stdout().write_all(&script);
    ExitCode::SUCCESS
}

fn command() -> Command {
    let on_files = |name: &'static str, about: &'static str| {
        Command::new(name).about(about).arg(
            Arg::new("files")
                .num_args(0..)
                .value_hint(ValueHint::AnyPath),
        )
    };
    let shell = Arg::new("shell")
        .required(true)
        .value_parser(value_parser!(Shell));
    Command::new("costlit")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(lit::Flags::command().name("lit"))
        .subcommand(on_files(
            "filecheck",
            "Check input against the check lines of a file",
        ))
        .subcommand(on_files(
            "opt",
            "Print instruction costs, with the flags and text of LLVM's opt",
        ))
        .subcommand(crate::update::Flags::command().name("update"))
        .subcommand(crate::lint::Flags::command().name("lint"))
        .subcommand(crate::cost::Flags::command().name("cost"))
        .subcommand(link::Flags::command().name("link"))
        .subcommand(
            Command::new("completions")
                .about("Print completions for a shell")
                .arg(shell),
        )
}
