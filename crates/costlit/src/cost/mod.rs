//! `costlit cost`: totals, comparisons, explanations and budgets.

mod budget;
mod flags;
mod opt;
mod paths;
mod sources;

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::iter;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_checker::without_workflow_commands;
use costlit_cost_report::{Detail, Listing, Question, Report};

pub(crate) use flags::Flags;
use flags::Format;
use opt::RealOpt;
use sources::Source;

pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    let flags = Flags::parse_from(iter::once("costlit cost".into()).chain(args));
    crate::exit_with(run(&flags))
}

fn run(flags: &Flags) -> Result<ExitCode> {
    if let Some(list) = flags.list {
        let target = flags.target.first().map(String::as_str);
        let text = Listing::from(list).to_text(&flags.llvm, target)?;
        return print(anstream::stdout(), &text).map(|()| ExitCode::SUCCESS);
    }
    let mut sources = Source::read_all(&files(flags)?, flags)?;
    let mut earlier = Source::read_all(flags.compare.as_slice(), flags)?;
    let mut question = question(flags, [&mut sources, &mut earlier])?;
    let mut report = report_on(&sources, &question)?;
    if flags.shows_source_text() {
        report.add_source_text(|index, file| sources[index].source_texts(file));
    }
    if let Some(old) = &flags.compare {
        // The comparison applies the filter, which need not match anything in the old file.
        (question.functions, question.explain, question.remarks) = (Vec::new(), None, None);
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
        Format::Text => {
            let text = report.to_text(&flags.text_options());
            print(anstream::stdout(), &without_workflow_commands(&text))?;
        }
        Format::Json => write(BufWriter::new(io::stdout()), |out| report.write_json(out))?,
        Format::Html => print(io::stdout(), &report.to_html())?,
    }
    if let Some(excess) = report.excess().filter(|_| flags.baseline.is_some()) {
        return print(io::stderr(), &without_workflow_commands(&excess))
            .map(|()| ExitCode::FAILURE);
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

/// What the flags ask of these files. A real opt gives its answers here.
fn question(flags: &Flags, mut sides: [&mut [Source]; 2]) -> Result<Question> {
    let mut question = flags.question();
    if !flags.remarks.is_empty() {
        question.remarks = Some(Arc::new(sources::read_remarks(&flags.remarks)?));
    }
    if question.asks_for_all_cpus() {
        ensure!(
            flags.baseline.is_none() && flags.save_baseline.is_none() && flags.opt.is_none(),
            "name the CPUs: those that `all` chooses depend on the code and on costlit's own model"
        );
        let inputs: Vec<_> = sides
            .iter()
            .flat_map(|side| side.iter().map(Source::input))
            .collect();
        question.choose_from_all_cpus(&inputs)?;
    }
    if let Some(path) = &flags.opt {
        let opt = RealOpt::find(path)?;
        question.opt = Some(opt.description.clone());
        let mut sources = sides.iter_mut().flat_map(|side| side.iter_mut());
        sources.try_for_each(|source| opt.price(source, &question))?;
    }
    Ok(question)
}

fn report_on(sources: &[Source], question: &Question) -> Result<Report> {
    let inputs: Vec<_> = sources.iter().map(Source::input).collect();
    Ok(Report::new(&inputs, question)?)
}

fn warn(warning: &str) -> Result<()> {
    print(
        io::stderr(),
        &without_workflow_commands(&format!("warning: {warning}\n")),
    )
}

fn print(stream: impl Write, text: &str) -> Result<()> {
    write(stream, |out| out.write_all(text.as_bytes()))
}

fn write<Stream: Write>(
    mut stream: Stream,
    contents: impl FnOnce(&mut Stream) -> io::Result<()>,
) -> Result<()> {
    match contents(&mut stream).and_then(|()| stream.flush()) {
        // A reader that has gone away has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write the report"),
    }
}
