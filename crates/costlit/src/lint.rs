//! `costlit lint`: finds checks that check nothing.

use std::ffi::OsString;
use std::io::{self, Write};
use std::iter;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use costlit_checker::without_workflow_commands;
use costlit_lint::{Finding, lint_text};
use costlit_suite::{ScriptError, Test, read_test};
use costlit_update::replace;
use rayon::prelude::*;
use rustix::fs::{FileType, Stat, fstat};
use similar::TextDiff;

use crate::annotation::{Annotation, annotate};
use crate::test_files::{TestFiles, complain, counted, say, shown};

const EXAMPLES: &str = "\
Examples:
  costlit lint test/          List the findings
  costlit lint --fix test/    Repair those that have only one reading
  costlit lint --diff test/   Show those repairs as a patch, and write nothing

The exit status is 1 if a finding remains or a test cannot be read, and 2 for a wrong call or config.";

/// Find checks that check nothing
#[derive(Parser)]
#[command(name = "costlit lint", after_help = EXAMPLES)]
pub(crate) struct Flags {
    #[command(flatten)]
    files: TestFiles,
    /// Apply the unambiguous repairs
    #[arg(long)]
    fix: bool,
    /// Print the repairs as a patch, and write nothing
    #[arg(long)]
    diff: bool,
}

/// What is wrong with one test, after any repairs.
#[derive(Default)]
struct Examined {
    fixed: Vec<Finding>,
    remaining: Vec<Finding>,
    /// The repairs that `--diff` shows.
    patch: Vec<u8>,
}

pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    let flags = Flags::parse_from(iter::once("costlit lint".into()).chain(args));
    crate::exit_with(run(&flags))
}

fn run(flags: &Flags) -> Result<ExitCode> {
    let discovery = flags.files.discover()?;
    let is_supported = |test: &&Test| !test.config.is_unsupported;
    let tests: Vec<&Test> = discovery.tests.iter().filter(is_supported).collect();
    let examine_all = || tests.par_iter().map(|test| examine(test, flags)).collect();
    let results: Vec<Result<Examined>> = flags.files.threads()?.install(examine_all);
    let (mut all, mut failed) = (Examined::default(), 0);
    let mut annotations = Vec::new();
    for (test, result) in tests.iter().zip(results) {
        match result {
            Ok(examined) => {
                match flags.diff {
                    true => print_patch(&examined.patch),
                    false => {
                        print(test, &examined);
                        annotations.push(annotations_of(test, &examined));
                    }
                }
                all.fixed.extend(examined.fixed);
                all.remaining.extend(examined.remaining);
            }
            Err(error) => {
                failed += 1;
                complain(&format!("{error:#}\n"));
            }
        }
    }
    annotate(annotations);
    let tell = if flags.diff { complain } else { say };
    tell(&summary(&all, tests.len() - failed));
    let is_well = all.remaining.is_empty() && failed == 0;
    Ok(ExitCode::from(if discovery.errors.is_empty() {
        u8::from(!is_well)
    } else {
        2
    }))
}

fn examine(test: &Test, flags: &Flags) -> Result<Examined> {
    let path = shown(&test.path);
    let locate = |error: ScriptError| anyhow!("{path}:{}: error: {error}", error.line.unwrap_or(1));
    let text =
        read_test(&test.path).with_context(|| format!("{path}: error: cannot read the test"))?;
    let mut found = lint_text(test, &text).map_err(locate)?;
    if !(flags.fix || flags.diff) || !found.iter().any(Finding::is_fixable) {
        return Ok(Examined {
            remaining: found,
            ..Examined::default()
        });
    }
    let new_text = costlit_lint::fix(&text, &found);
    if flags.diff {
        return Ok(Examined {
            remaining: found,
            patch: patch(&path, &text, &new_text),
            ..Examined::default()
        });
    }
    let remaining = lint_text(test, &new_text).map_err(locate)?;
    replace(&test.path, &text, &new_text)
        .with_context(|| format!("{path}: error: cannot replace the file"))?;
    found.retain(Finding::is_fixable);
    Ok(Examined {
        fixed: found,
        remaining,
        ..Examined::default()
    })
}

/// A unified diff that `patch -p0` and `git apply -p0` take, whatever the file's encoding.
fn patch(path: &str, old: &[u8], new: &[u8]) -> Vec<u8> {
    let diff = TextDiff::from_lines(old, new);
    let mut patch = Vec::new();
    let written = diff.unified_diff().header(path, path).to_writer(&mut patch);
    written.expect("writing to memory does not fail");
    patch
}

/// A patch stays exact in a file. Anywhere else it may be on its way to GitHub's log.
fn print_patch(patch: &[u8]) {
    let text = String::from_utf8_lossy(patch);
    let defused = without_workflow_commands(&text);
    let is_file = |it: Stat| FileType::from_raw_mode(it.st_mode).is_file();
    let is_exact = defused == text || fstat(io::stdout()).is_ok_and(is_file);
    // A reader that has gone away has seen enough.
    let _ = io::stdout().write_all(if is_exact { patch } else { defused.as_bytes() });
}

fn warning(test: &Test, finding: &Finding) -> String {
    let Finding {
        line,
        message,
        suggestion,
        ..
    } = finding;
    format!(
        "{}:{line}: warning: {message}\n  help: {suggestion}",
        shown(&test.path)
    )
}

fn print(test: &Test, examined: &Examined) {
    for Finding { line, message, .. } in &examined.fixed {
        say(&format!("{}:{line}: fixed: {message}\n", shown(&test.path)));
    }
    for finding in &examined.remaining {
        say(&format!("{}\n", warning(test, finding)));
    }
}

fn annotations_of(test: &Test, examined: &Examined) -> Vec<Annotation> {
    let annotation = |finding: &Finding| {
        let message = format!("{}\n{}", finding.message, finding.suggestion);
        Annotation::warning(&test.path, finding.line, "costlit lint", &message)
    };
    examined.remaining.iter().map(annotation).collect()
}

fn summary(all: &Examined, tests: usize) -> String {
    let text = format!(
        "{} in {}",
        counted(all.remaining.len(), "finding"),
        counted(tests, "test")
    );
    match (
        all.fixed.len(),
        all.remaining
            .iter()
            .filter(|finding| finding.is_fixable())
            .count(),
    ) {
        (0, 0) => format!("{text}\n"),
        (0, fixable) => format!("{text}; --fix repairs {fixable}\n"),
        (fixed, _) => format!("{text}, after {fixed} fixed\n"),
    }
}
