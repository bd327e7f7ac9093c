//! `costlit update`: writes the check lines of tests.

mod report;
mod unified;

use std::ffi::OsString;
use std::iter;
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser};
use costlit_checker::{Options, ToolSet};
use costlit_suite::Test;
use costlit_update::{HandWritten, Outcome, Updater};
use indicatif::{ProgressBar, ProgressStyle};

use crate::test_files::TestFiles;
pub(crate) use report::Report;

const EXAMPLES: &str = "\
Examples:
  costlit update test/                            Bring the generated checks up to date
  costlit update --check test/                    Show what would change
  costlit update --hand-written test/a.ll         Repair the words that differ
  costlit update --opt ~/llvm/bin/opt new.ll      Start a test, with a real opt

The exit status is 1 if a test could not be updated, or under --check if one is stale, and 2 for a
wrong call or config.";

/// Write or repair the check lines of tests
#[derive(Parser)]
#[command(name = "costlit update", after_help = EXAMPLES)]
pub(crate) struct Flags {
    #[command(flatten)]
    choices: Choices,
    /// Write nothing: print the diff, and fail if there is one
    #[arg(long)]
    check: bool,
}

/// Which tests are updated, how, and with which programs.
#[derive(Args)]
pub(crate) struct Choices {
    #[command(flatten)]
    pub(crate) files: TestFiles,
    /// Repair hand-written checks too: change the words that differ, and nothing else
    #[arg(long, conflicts_with = "force")]
    hand_written: bool,
    /// Replace hand-written checks with generated ones
    #[arg(long)]
    force: bool,
    /// The LLVM release that the built-in opt answers as
    #[arg(long, value_name = "N")]
    llvm: Option<u32>,
    /// Cost rows that win over the built-in ones
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,
    /// Run this program as `opt`
    #[arg(long, value_name = "PATH", conflicts_with = "costs")]
    opt: Option<PathBuf>,
    /// Use the built-in opt even in a suite with a Python config. `loader` starts LLVM's programs sooner
    #[arg(long, value_name = "TOOLS", value_delimiter = ',', value_parser = ["opt", "loader", "all"])]
    builtin: Vec<String>,
}

pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    let flags = Flags::parse_from(iter::once("costlit update".into()).chain(args));
    crate::exit_with(run(&flags))
}

fn run(flags: &Flags) -> Result<ExitCode> {
    let files = &flags.choices.files;
    let mut updater = flags.choices.updater()?;
    updater.lets_configs_write = !flags.check;
    let discovery = files.discover_for_update()?;
    let tests = &discovery.tests;
    crate::allocator::keep_freed_memory();
    let mut report = Report::new(flags.check);
    let progress = progress_bar(tests);
    updater.propose_all(tests, &files.threads()?, |index, outcome| {
        let outcome = if flags.check {
            outcome
        } else {
            outcome.and_then(Outcome::written)
        };
        report.add(index, &tests[index], outcome);
        progress.inc(1);
    });
    progress.finish_and_clear();
    let is_well = report.finish();
    Ok(ExitCode::from(if discovery.errors.is_empty() {
        u8::from(!is_well)
    } else {
        2
    }))
}

/// It shows on a terminal only.
pub(crate) fn progress_bar(tests: &[Test]) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} tests, {eta} left");
    ProgressBar::new(tests.len() as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

impl Choices {
    pub(crate) fn updater(&self) -> Result<Updater> {
        let mut updater = Updater::new(self.options()?);
        if self.force {
            updater.hand_written = HandWritten::Replace;
        } else if self.hand_written {
            updater.hand_written = HandWritten::Repair;
        }
        if let Some(opt) = &self.opt {
            updater.real_release = release_of(opt)?.filter(|_| self.llvm.is_none());
        }
        updater.name(self.files.paths());
        Ok(updater)
    }

    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        if let (Some(number), None) = (self.llvm, &self.opt) {
            costlit_checker::release_by_number(number).map_err(anyhow::Error::msg)?;
        }
        options.release = self.llvm;
        options.costs = self.costs.as_deref().map(path::absolute).transpose()?;
        options.opt = self.opt.as_deref().map(crate::lit::program).transpose()?;
        options.builtin = ToolSet(self.builtin.clone());
        ensure!(
            self.opt.is_none() || !options.builtin.contains("opt"),
            "--opt cannot be used with the built-in opt that --builtin asks for"
        );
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
