//! `costlit update`: writes the check lines of cost tests.

mod file;
mod report;

use std::ffi::OsString;
use std::iter;
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::mpsc;

use anyhow::{Context, Result};
use clap::Parser;
use costlit_checker::{Options, Producer, ToolSet};
use costlit_suite::Test;
use costlit_update::HandWritten;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::test_files::TestFiles;
use file::Failure;
pub(crate) use file::{Outcome, Updater};
use report::Report;

/// How far the workers may get ahead of a slow disk.
const UNSAVED_TESTS: usize = 32;

const EXAMPLES: &str = "\
Examples:
  costlit update test/costs/                      Bring the expected costs up to date
  costlit update --check test/costs/              Show what would change
  costlit update --opt ~/llvm/bin/opt new.ll      Take the costs from a real opt

The exit status is 1 if a test could not be updated, or under --check if one is stale, and 2 for a
wrong call or config.";

/// Write the check lines of cost tests
#[derive(Parser)]
#[command(name = "costlit update", after_help = EXAMPLES)]
pub(crate) struct Flags {
    #[command(flatten)]
    files: TestFiles,
    /// Write nothing: print the diff, and fail if there is one
    #[arg(long)]
    check: bool,
    /// Correct the costs in tests with hand-written checks too, and nothing else in them
    #[arg(long, conflicts_with = "force")]
    hand_written: bool,
    /// Replace hand-written cost checks with generated ones
    #[arg(long)]
    force: bool,
    /// The LLVM release that the built-in opt answers as
    #[arg(long, value_name = "N")]
    llvm: Option<u32>,
    /// Cost rows that win over the built-in ones
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,
    /// Take the costs from this program
    #[arg(long, value_name = "PATH", conflicts_with_all = ["costs", "builtin"])]
    opt: Option<PathBuf>,
    /// Use the built-in opt even in a suite with a Python config
    #[arg(long, value_name = "TOOL", value_parser = ["opt", "all"])]
    builtin: Option<String>,
}

pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    let flags = Flags::parse_from(iter::once("costlit update".into()).chain(args));
    crate::exit_with(run(&flags))
}

fn run(flags: &Flags) -> Result<ExitCode> {
    let mut updater = Updater::new(Producer::new(flags.options()?));
    updater.is_dry_run = flags.check;
    if flags.force {
        updater.hand_written = HandWritten::Replace;
    } else if flags.hand_written {
        updater.hand_written = HandWritten::CorrectCosts;
    }
    if let Some(opt) = &flags.opt {
        updater.real_release = release_of(opt)?.filter(|_| flags.llvm.is_none());
    }
    let discovery = flags.files.discover()?;
    let tests = &discovery.tests;
    costlit_shell::platform::keep_freed_memory();
    let outcomes = update_all(&updater, tests, &flags.files.threads()?);
    let mut report = Report::new(flags.check);
    tests
        .iter()
        .zip(outcomes)
        .for_each(|(test, outcome)| report.print(test, outcome));
    let is_well = report.finish();
    Ok(ExitCode::from(if discovery.errors.is_empty() {
        u8::from(!is_well)
    } else {
        2
    }))
}

/// Replacing a file mostly waits for the disk, so this thread does it while the workers go on.
fn update_all(
    updater: &Updater,
    tests: &[Test],
    workers: &ThreadPool,
) -> Vec<Result<Outcome, Failure>> {
    let (sender, receiver) = mpsc::sync_channel(UNSAVED_TESTS);
    let mut outcomes: Vec<_> = workers.in_place_scope(|scope| {
        scope.spawn(|_| {
            let numbered = tests.par_iter().with_max_len(1).enumerate();
            numbered.for_each_with(sender, |sender, (index, test)| {
                // The receiver is gone only while a panic unwinds.
                let _ = sender.send((index, updater.read_and_prepare(test, index)));
            });
        });
        let received = receiver.into_iter();
        received
            .map(|(index, pending)| (index, pending.and_then(|it| it.save(&tests[index]))))
            .collect()
    });
    outcomes.sort_by_key(|&(index, _)| index);
    outcomes.into_iter().map(|(_, outcome)| outcome).collect()
}

impl Flags {
    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        if let (Some(number), None) = (self.llvm, &self.opt) {
            costlit_checker::release_by_number(number).map_err(anyhow::Error::msg)?;
        }
        options.release = self.llvm;
        options.costs = self.costs.as_deref().map(path::absolute).transpose()?;
        options.opt = self.opt.as_deref().map(crate::lit::program).transpose()?;
        options.builtin = ToolSet(self.builtin.iter().cloned().collect());
        Ok(options)
    }
}

/// The major version that a real `opt` reports.
fn release_of(opt: &Path) -> Result<Option<u32>> {
    let output = Command::new(crate::lit::program(opt)?)
        .arg("--version")
        .output();
    let output = output.with_context(|| format!("--opt: cannot run {}", opt.display()))?;
    let text = String::from_utf8_lossy(&output.stdout);
    let version = text.split_once("LLVM version ").map(|(_, version)| version);
    Ok(version.and_then(|version| version.split('.').next()?.parse().ok()))
}
