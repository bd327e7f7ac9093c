//! `costlit cost`: totals, comparisons, explanations and budgets.

mod budget;
mod flags;
mod paths;
mod sources;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::iter;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_cost_report::{Detail, Listing, Question, Report};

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
    let sources = Source::read_all(&files(flags)?, flags)?;
    let question = flags.question();
    let mut report = report_on(&sources, &question)?;
    if let Some(old) = &flags.compare {
        let earlier = Source::read_all(std::slice::from_ref(old), flags)?;
        // The comparison applies the filter, which need not match anything in the old file.
        let mut question = question.clone();
        (question.functions, question.explain) = (Vec::new(), None);
        let detail = flags.text_options().detail.unwrap_or(Detail::Operations);
        let earlier = report_on(&earlier, &question)?;
        report.compare(&old.display().to_string(), &earlier, flags.limits(), detail)?;
    }
    if let Some(baseline) = &flags.baseline {
        budget::check(&mut report, &sources, baseline, flags.limits())?;
    }
    report
        .warnings()
        .iter()
        .try_for_each(|warning| warn(warning))?;
    match flags.format {
        Format::Text => print(anstream::stdout(), &report.to_text(&flags.text_options()))?,
        Format::Json => print(io::stdout(), &report.to_json())?,
        Format::Html => print(io::stdout(), &report.to_html())?,
    }
    if let Some(excess) = report.excess().filter(|_| flags.baseline.is_some()) {
        return print(io::stderr(), &excess).map(|()| ExitCode::FAILURE);
    }
    if let Some(path) = &flags.save_baseline {
        let loss = budget::save(&mut report, &sources, path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        loss.iter()
            .try_for_each(|loss| warn(&format!("{}: {loss}", path.display())))?;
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

fn report_on(sources: &[Source], question: &Question) -> Result<Report> {
    let inputs: Vec<_> = sources.iter().map(Source::input).collect();
    Ok(Report::new(&inputs, question)?)
}

fn warn(warning: &str) -> Result<()> {
    print(io::stderr(), &format!("warning: {warning}\n"))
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
