//! Compares the cost model with a real opt. `docs/opt.md` is its manual.

mod compare;
mod compiled;
mod files;
mod generate;
mod random;
mod record;
mod shrink;
mod tally;
mod trial;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_oracle::Oracle;
use costlit_subtarget::Target;

use compare::Comparison;
use tally::Score;

/// Compares the cost model with a real opt, on random instructions unless a command says otherwise.
///
/// Four costs are shown as throughput/code size/latency/size and latency.
#[derive(Parser)]
#[command(
    name = "cargo xtask differential",
    args_conflicts_with_subcommands = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    random: random::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Compare the instructions of existing files
    Files(files::Options),
    /// Compare C loops compiled by clang -O3
    Compiled(compiled::ClangOptions),
    /// Compare this project's crates compiled by rustc -O
    Rustc(compiled::RustcOptions),
    /// Record an answer of opt for each fact of a target
    Record(record::Options),
}

#[derive(clap::Args)]
struct Common {
    /// A real opt, or its folder. Its release is the one compared [required]
    #[arg(long, value_name = "PATH")]
    opt: Option<PathBuf>,
    /// How many differences to show
    #[arg(long, default_value_t = 10, value_name = "N")]
    show: usize,
    /// Show just the differences of these opcodes and intrinsics
    #[arg(long, value_delimiter = ',', value_name = "OPERATION,...")]
    op: Vec<String>,
    /// Fail if fewer instructions agree
    #[arg(long, default_value_t = 100.0, value_name = "PERCENT")]
    min: f64,
}

/// A target as its folders name it, or `none`.
#[derive(Clone, Copy)]
struct TargetName(Option<Target>);

struct Report {
    text: String,
    score: Score,
}

impl Common {
    fn is_wanted(&self, comparison: &Comparison) -> bool {
        self.op.is_empty() || self.op.iter().any(|name| name == comparison.operation())
    }
}

impl std::str::FromStr for TargetName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let target = Target::all().find(|target| target.folder() == name);
        if target.is_some() || name == "none" {
            return Ok(Self(target));
        }
        let names = Vec::from_iter(Target::all().map(Target::folder));
        Err(format!("the targets are {} and none", names.join(", ")))
    }
}

fn main() -> ExitCode {
    match run(&Cli::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Whether enough instructions agree.
fn run(cli: &Cli) -> Result<bool> {
    let common = match &cli.command {
        None => &cli.random.common,
        Some(Command::Files(options)) => &options.common,
        Some(Command::Compiled(options)) => &options.common,
        Some(Command::Rustc(options)) => &options.common,
        Some(Command::Record(options)) => &options.common,
    };
    let oracle = Oracle::new(
        common
            .opt
            .as_ref()
            .context("name a real opt with --opt PATH")?,
    )?;
    report_each_panic_once();
    let Report { text, score } = match &cli.command {
        None => random::run(&cli.random, &oracle),
        Some(Command::Files(options)) => files::run(options, &oracle),
        Some(Command::Compiled(options)) => compiled::run_clang(options, &oracle),
        Some(Command::Rustc(options)) => compiled::run_rustc(options, &oracle),
        Some(Command::Record(options)) => return record::run(options, &oracle),
    }?;
    ensure!(score.total > 0, "there is nothing to compare");
    // A reader such as `head` may close the pipe.
    let _ = writeln!(io::stdout(), "{text}{}", score.summary());
    Ok(score.percent() >= common.min)
}

/// A fault in the model panics on thousands of instructions, from one place.
fn report_each_panic_once() {
    let seen = std::sync::Mutex::new(std::collections::HashSet::new());
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string);
        if seen.lock().is_ok_and(|mut seen| seen.insert(place)) {
            report(panic);
        }
    }));
}

fn split_words(text: &str) -> Result<Vec<String>> {
    shlex::split(text).with_context(|| format!("a quote is not closed in: {text}"))
}
