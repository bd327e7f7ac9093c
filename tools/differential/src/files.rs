//! Compares the instructions of existing files.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use costlit_cost_model::CostKind;
use costlit_opt::{Call, prints_only_costs};
use costlit_oracle::{Answers, Error, Kind, Oracle};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::compare::{Candidate, Comparison, oracle_kind};
use crate::tally::{Tally, varied_sample};
use crate::trial::release_of;
use crate::{Common, Report};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) common: Common,
    /// Use these flags of opt on every file, instead of its RUN lines
    #[arg(long, allow_hyphen_values = true)]
    args: Option<String>,
    /// Turn each file into bitcode with this llvm-as first
    #[arg(long, value_name = "PATH")]
    llvm_as: Option<PathBuf>,
    /// Files of IR or bitcode, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// One file under one set of flags. Flags that name no cost printer ask for all four kinds.
pub(crate) struct Job {
    /// The row of the summary that it counts in.
    pub(crate) group: String,
    pub(crate) path: PathBuf,
    pub(crate) args: Vec<String>,
}

/// A difference, with the first place where it was met and how often it was.
struct Distinct {
    comparison: Comparison,
    place: String,
    count: usize,
}

#[derive(Default)]
struct Findings {
    operations: Tally,
    differences: Vec<(String, Comparison)>,
}

pub(crate) fn run(options: &Options, oracle: &Oracle) -> Result<Report> {
    let args = options
        .args
        .as_deref()
        .map(crate::split_words)
        .transpose()?;
    let (mut jobs, scratch) = (Vec::new(), tempfile::tempdir()?);
    for entry in options
        .paths
        .iter()
        .flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name())
    {
        let path = entry?.into_path();
        if path
            .extension()
            .is_some_and(|extension| extension == "ll" || extension == "bc")
        {
            let configurations = match &args {
                Some(args) => vec![args.clone()],
                None => run_lines(&String::from_utf8_lossy(&read(&path)?)),
            };
            let input = match &options.llvm_as {
                Some(llvm_as) => assembled(llvm_as, &path, scratch.path())?,
                None => Some(path.clone()),
            };
            let Some(input) = input else { continue };
            let job = |args| Job {
                group: short_name(&path),
                path: input.clone(),
                args,
            };
            let each_kind = |args| kind_by_kind(args, oracle);
            jobs.extend(configurations.into_iter().flat_map(each_kind).map(job));
        }
    }
    compare(&jobs, "file", &options.common, oracle)
}

/// For an opt that has no `-cost-kind=all`, one run for each kind.
fn kind_by_kind(args: Vec<String>, oracle: &Oracle) -> Vec<Vec<String>> {
    match args.iter().position(|arg| arg == "-cost-kind=all") {
        Some(place) if !oracle.prints_all_kinds() => Vec::from(Kind::ALL.map(|kind| {
            let mut args = args.clone();
            args[place] = format!("-cost-kind={}", kind.flag());
            args
        })),
        _ => vec![args],
    }
}

/// The path of the bitcode, in a new folder under `scratch`. None if llvm-as refuses the file.
fn assembled(llvm_as: &Path, file: &Path, scratch: &Path) -> Result<Option<PathBuf>> {
    let folder = tempfile::tempdir_in(scratch)?.keep();
    let path = folder
        .join(file.file_name().unwrap_or_default())
        .with_extension("bc");
    let output = Command::new(llvm_as)
        .arg(file)
        .arg("-o")
        .arg(&path)
        .output();
    let output = output.with_context(|| format!("cannot run {}", llvm_as.display()))?;
    Ok(output.status.success().then_some(path))
}

pub(crate) fn compare(
    jobs: &[Job],
    grouping: &str,
    common: &Common,
    oracle: &Oracle,
) -> Result<Report> {
    let examined = jobs
        .par_iter()
        .map(|job| examine(job, oracle).with_context(|| job.path.display().to_string()));
    let (mut groups, mut operations) = (Tally::default(), Tally::default());
    let (mut differences, mut left_out) = (Vec::new(), 0);
    for (job, findings) in jobs.iter().zip(examined.collect::<Result<Vec<_>>>()?) {
        let Some(findings) = findings else {
            left_out += 1;
            continue;
        };
        groups.add(&job.group, findings.operations.score());
        operations.merge(&findings.operations);
        differences.extend(
            findings
                .differences
                .into_iter()
                .filter(|(_, each)| common.is_wanted(each)),
        );
    }
    let distinct = deduplicate(differences);
    let mut text = String::new();
    for each in varied_sample(&distinct, common.show, |each| each.comparison.operation()) {
        let Distinct {
            comparison,
            place,
            count,
        } = each;
        text += &format!(
            "{} ; {} ; {count}x, first in {place}\n",
            comparison.text.replace('\n', " "),
            comparison.verdict()
        );
    }
    text += &(operations.table("operation") + &groups.table(grouping));
    text += &format!(
        "{} distinct differences. Left out: {left_out} runs that opt rejects or crashes on.\n",
        distinct.len()
    );
    Ok(Report {
        text,
        score: groups.score(),
    })
}

/// None if opt has no answer.
fn examine(job: &Job, oracle: &Oracle) -> Result<Option<Findings>> {
    let ir = read(&job.path)?;
    let release = Some(release_of(oracle)?);
    let (call, kinds, answers);
    if prints_only_costs(&job.args) {
        let report = oracle.report(&job.args, &ir);
        if matches!(report, Err(Error::Rejected(_) | Error::Crashed(_))) {
            return Ok(None);
        }
        call = Call::parse(&job.args, release)?;
        kinds = call.kinds();
        answers = Answers::parse(&report?, oracle_kind(kinds[0]));
    } else {
        call = Call::parse(&[&oracle.printer_args(), &job.args[..]].concat(), release)?;
        kinds = &CostKind::ALL;
        answers = oracle.costs(&job.args, &ir);
    }
    let answers = match answers {
        Err(Error::Rejected(_) | Error::Crashed(_)) => return Ok(None),
        answers => answers?,
    };
    let names: Vec<String> = answers
        .functions
        .iter()
        .map(|function| function.name.clone())
        .collect();
    let mut findings = Findings::default();
    for (name, lines) in names
        .iter()
        .zip(Candidate { call: &call, kinds }.compare(&ir, answers))
    {
        for comparison in lines {
            findings
                .operations
                .record(comparison.operation(), comparison.agrees());
            if !comparison.agrees() {
                let place = format!(
                    "{} @{name} {}",
                    short_name(&job.path),
                    telling_flags(&job.args)
                );
                findings.differences.push((place, comparison));
            }
        }
    }
    Ok(Some(findings))
}

/// Differences are the same if only their value names and metadata differ. The most frequent come first.
fn deduplicate(differences: Vec<(String, Comparison)>) -> Vec<Distinct> {
    let mut distinct: Vec<Distinct> = Vec::new();
    let mut indices = HashMap::new();
    for (place, comparison) in differences {
        let words = comparison
            .without_name()
            .split(", !")
            .next()
            .unwrap_or_default()
            .split(' ');
        let shape: String = words.filter(|word| !word.starts_with(['%', '#'])).collect();
        let key = (
            shape,
            comparison.expected.clone(),
            comparison.actual.clone(),
        );
        let index = *indices.entry(key).or_insert(distinct.len());
        match distinct.get_mut(index) {
            Some(known) => known.count += 1,
            None => distinct.push(Distinct {
                comparison,
                place,
                count: 1,
            }),
        }
    }
    distinct.sort_by_key(|each| std::cmp::Reverse(each.count));
    distinct
}

/// The arguments of each RUN line that starts with an opt that prints costs.
fn run_lines(text: &str) -> Vec<Vec<String>> {
    let lines = text
        .lines()
        .filter_map(|line| Some(line.split_once("RUN:")?.1.trim_end()));
    let commands = lines.collect::<Vec<_>>().join("\n").replace("\\\n", " ");
    let arguments = |command: &str| {
        let mut words = shlex::split(
            command
                .split('|')
                .next()?
                .trim_start()
                .strip_prefix("opt ")?,
        )?;
        words.retain(|word| !["<", "%s", "<%s", "2>&1"].contains(&word.as_str()));
        prints_only_costs(&words).then_some(words)
    };
    commands.lines().filter_map(arguments).collect()
}

fn telling_flags(args: &[String]) -> String {
    let is_routine = |arg: &str| {
        arg.contains("cost-model")
            || ["-disable-output", "-analyze", "-S", "-cost-kind=all"].contains(&arg)
    };
    args.iter()
        .map(String::as_str)
        .filter(|arg| !is_routine(arg))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The file's name and its folder's.
fn short_name(path: &Path) -> String {
    let above = path
        .parent()
        .and_then(Path::parent)
        .unwrap_or(Path::new(""));
    path.strip_prefix(above)
        .unwrap_or(path)
        .display()
        .to_string()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_run_lines_that_print_costs() {
        let text = "\
; RUN: opt < %s -passes='print<cost-model>' 2>&1 \\
; RUN:   -disable-output | FileCheck %s
; RUN: opt -passes=instcombine -S %s
; RUN: llc %s
";
        assert_eq!(
            super::run_lines(text),
            [["-passes=print<cost-model>", "-disable-output"]]
        );
    }
}
