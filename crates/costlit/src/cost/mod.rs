//! `costlit cost`: totals, comparisons, explanations and budgets.

mod flags;
mod sources;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, iter};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_cost_report::{Baseline, Listing, Question, Report};

use crate::test_files::counted;
pub(crate) use flags::Flags;
use flags::Format;
use sources::Source;

pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    let flags = Flags::parse_from(iter::once("costlit cost".into()).chain(args));
    crate::exit_with(run(&flags))
}

fn run(flags: &Flags) -> Result<ExitCode> {
    if let Some(list) = flags.list {
        let text = Listing::from(list).to_text(&flags.llvm, flags.target.as_deref())?;
        return print(anstream::stdout(), &text).map(|()| ExitCode::SUCCESS);
    }
    let mut report = report_on(&files(flags)?, &flags.question(), flags)?;
    compare(&mut report, flags)?;
    for warning in report.warnings() {
        print(io::stderr(), &format!("warning: {warning}\n"))?;
    }
    match flags.format {
        Format::Text => print(anstream::stdout(), &report.to_text(&flags.text_options()))?,
        Format::Json => print(io::stdout(), &report.to_json())?,
        Format::Html => print(io::stdout(), &report.to_html())?,
    }
    let dearer: Vec<_> = report.dearer_functions().collect();
    if flags.baseline.is_some() && !dearer.is_empty() {
        let count = counted(dearer.len(), "function");
        let names: String = dearer
            .iter()
            .map(|name| format!("  {}\n", name.escape_debug()))
            .collect();
        print(
            io::stderr(),
            &format!("{count} went over the budget:\n{names}"),
        )?;
        return Ok(ExitCode::FAILURE);
    }
    if let Some(path) = &flags.save_baseline {
        save(path, &Baseline::of(&report))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn files(flags: &Flags) -> Result<Vec<PathBuf>> {
    if !flags.files.is_empty() {
        return Ok(flags.files.clone());
    }
    ensure!(
        !io::stdin().is_terminal(),
        "name a file of IR, or pipe one in; --help tells more"
    );
    Ok(vec!["-".into()])
}

fn report_on(paths: &[PathBuf], question: &Question, flags: &Flags) -> Result<Report> {
    let sources = paths.iter().map(|path| Source::read(path, flags));
    let sources = sources.collect::<Result<Vec<_>>>()?;
    let inputs: Vec<_> = sources.iter().map(Source::input).collect();
    Ok(Report::new(&inputs, question)?)
}

fn compare(report: &mut Report, flags: &Flags) -> Result<()> {
    let Some(path) = flags.baseline.as_ref().or(flags.compare.as_ref()) else {
        return Ok(());
    };
    let name = path.display().to_string();
    let earlier = if flags.baseline.is_some() {
        Baseline::parse(&name, &sources::read(path)?)?
    } else {
        // The comparison applies the filter, which need not match anything in the old file.
        let mut question = flags.question();
        (question.functions, question.explain) = (Vec::new(), None);
        Baseline::of(&report_on(std::slice::from_ref(path), &question, flags)?)
    };
    report.compare(&name, &earlier, flags.tolerance.unwrap_or_default())?;
    ensure!(
        flags.baseline.is_none() || report.compared_count() > 0,
        "{name} has none of these functions, so the budget would check nothing"
    );
    Ok(())
}

fn save(path: &Path, baseline: &Baseline) -> Result<()> {
    let new = baseline.to_json();
    if !path.is_file() {
        return Ok(fs::write(path, new)?);
    }
    let old = fs::read(path)?;
    // `--save-baseline *.ll` would otherwise overwrite the first file.
    ensure!(
        old.is_empty() || Baseline::parse("", &old).is_ok(),
        "it holds something other than a baseline; remove it first"
    );
    Ok(costlit_update::replace(path, &old, new.as_bytes())?)
}

fn print(mut stream: impl Write, text: &str) -> Result<()> {
    match stream
        .write_all(text.as_bytes())
        .and_then(|()| stream.flush())
    {
        // A reader that has gone away has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write the report"),
    }
}
