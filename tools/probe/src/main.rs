//! `cargo xtask probe`: asks a real LLVM, and writes or verifies the data that costlit is built from.

mod comments;
mod conditions;
mod cpus;
mod draft;
mod files;
mod fit;
mod four_lanes;
mod intrinsics;
mod lines;
mod plans;
mod prune;
mod questions;
mod record;
mod render;
mod rows;
mod sample;
mod setups;
mod survey;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Asks a real opt, and keeps a row wherever the rules alone would be wrong.
#[derive(Parser)]
#[command(name = "cargo xtask probe", args_conflicts_with_subcommands = true)]
#[command(subcommand_negates_reqs = true, arg_required_else_help = true)]
struct CommandLine {
    #[command(subcommand)]
    list: Option<List>,
    #[command(flatten)]
    rows: Option<rows::Arguments>,
}

#[derive(Subcommand)]
enum List {
    /// Measures the lists of CPUs, features and triple defaults with the libLLVM beside a real opt.
    Cpus(cpus::Arguments),
    /// Measures the signatures and attributes of the intrinsics with a real libLLVM.
    Intrinsics(intrinsics::Arguments),
}

fn main() -> ExitCode {
    let CommandLine { list, rows } = CommandLine::parse();
    let all_is_well = match list {
        Some(List::Cpus(arguments)) => cpus::run(&arguments),
        Some(List::Intrinsics(arguments)) => intrinsics::run(&arguments),
        None => rows.map_or(Ok(false), |arguments| rows::run(&arguments)),
    };
    match all_is_well {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
