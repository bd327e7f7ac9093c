//! Asks a real opt, and writes or verifies the rows of the cost tables.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use costlit_cost_model::Release;
use costlit_cost_tables::{Family, Table, Tables, target_name};
use costlit_oracle::Oracle;
use costlit_subtarget::{Catalog, Target};

use crate::draft::Settled;
use crate::files::{self, home};
use crate::lines::{self, Line};
use crate::record::Recorder;
use crate::setups::{self, Setups};
use crate::survey::Survey;
use crate::{four_lanes, plans, render};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The real opt. Its release decides which tables are measured.
    #[arg(long, value_name = "PATH")]
    opt: PathBuf,
    /// As their folders name them, such as x86. The default is every target of the release.
    #[arg(long, value_delimiter = ',')]
    target: Vec<String>,
    /// lanes, shuffles, arithmetic, casts, compares, memory, integer-intrinsics, float-intrinsics
    /// or reductions. The default is all.
    #[arg(long, value_delimiter = ',')]
    family: Vec<Family>,
    /// Write nothing, and fail if a file would change.
    #[arg(long)]
    check: bool,
    /// Measure nothing, and record an answer of opt for each row that is built in.
    #[arg(long, conflicts_with = "check")]
    record: bool,
    /// Print up to N questions of each family that the model still gets wrong.
    #[arg(long, value_name = "N", default_value_t = 0)]
    show: usize,
}

pub(crate) fn run(arguments: &Arguments) -> Result<bool> {
    let oracle = Oracle::new(&arguments.opt)?;
    let release = Release::from_number(oracle.release())
        .with_context(|| format!("LLVM {} is not modelled", oracle.release()))?;
    let is_wanted =
        |name: &str| arguments.target.is_empty() || arguments.target.iter().any(|t| t == name);
    let targets: Vec<Target> = Catalog::all(release)
        .map(Catalog::target)
        .filter(|target| is_wanted(target.folder()))
        .collect();
    anyhow::ensure!(
        !targets.is_empty(),
        "no such target is modelled for {release}"
    );
    let mut current = true;
    for target in targets {
        let probe = Probe::new(arguments, &oracle, release, target)?;
        current &= if arguments.record {
            probe.record()?
        } else {
            probe.run()?
        };
    }
    Ok(current || !(arguments.check || arguments.record))
}

/// The measuring of one target.
struct Probe<'a> {
    arguments: &'a Arguments,
    oracle: &'a Oracle,
    release: Release,
    target: Target,
    tables: &'static Tables,
}

impl<'a> Probe<'a> {
    fn new(
        arguments: &'a Arguments,
        oracle: &'a Oracle,
        release: Release,
        target: Target,
    ) -> Result<Self> {
        let tables = Tables::get(release, Some(target))
            .with_context(|| format!("{target} has no facts file for {release}"))?;
        Ok(Self {
            arguments,
            oracle,
            release,
            target,
            tables,
        })
    }

    /// Whether every file was up to date.
    fn run(&self) -> Result<bool> {
        let on_disk = |family| {
            self.table(
                family,
                &fs::read_to_string(self.path(family)).unwrap_or_default(),
            )
        };
        let mut settled = Settled {
            own: Family::all().map(on_disk).collect::<Result<_>>()?,
            builtin: self.tables,
        };
        let wanted = &self.arguments.family;
        let mut current = true;
        for family in Family::all().filter(|family| wanted.is_empty() || wanted.contains(family)) {
            // The table is the same in every release that has one.
            if (self.target, family) == (Target::AArch64, Family::Shuffles)
                && self.release == Release::default()
            {
                let path = self.path(family).with_file_name("four-lane-shuffles.txt");
                current &= self.store(&path, &four_lanes::measure(self.oracle)?)?;
            }
            current &= self.measure(family, &mut settled)?;
        }
        Ok(current)
    }

    /// Whether every row has an answer that depends on it.
    fn record(&self) -> Result<bool> {
        let mut recorder = Recorder::new(self.oracle, self.tables)?;
        for family in Family::all() {
            let questions = plans::questions(self.target, self.release, family);
            if !questions.list.is_empty() {
                recorder.search(family, &questions, &self.setups(family)?)?;
            }
        }
        recorder.finish()
    }

    fn measure(&self, family: Family, settled: &mut Settled) -> Result<bool> {
        let questions = plans::questions(self.target, self.release, family);
        if questions.list.is_empty() {
            return Ok(true);
        }
        let (name, setups) = (target_name(Some(self.target)), self.setups(family)?);
        let names = self.tables.facts().names();
        let survey = Survey::new(
            self.oracle,
            self.release,
            family,
            &questions,
            &setups,
            names,
        )?;
        let rows = survey.rows(settled)?;
        let old = fs::read_to_string(self.path(family)).unwrap_or_default();
        let render = |lines: &[Line]| render::rows_file(self.release.number(), name, lines, &old);
        let mut lines = lines::merged(&rows, &setups.conditions);
        let mut text = render(&lines);
        settled.own[family as usize] = self.table(family, &text)?;
        let mut misses = survey.misses(settled)?;

        // A row may be needed only to hide another, so dropping one can free the next.
        loop {
            let fewer = only_numbered(&lines, &text, &survey.needed_lines(settled)?);
            if fewer.len() == lines.len() {
                break;
            }
            settled.own[family as usize] = self.table(family, &render(&fewer))?;
            // Two rows may each stand in for the other.
            let new_misses = survey.misses(settled)?;
            if new_misses.len() > misses.len() {
                settled.own[family as usize] = self.table(family, &text)?;
                break;
            }
            (text, lines, misses) = (render(&fewer), fewer, new_misses);
        }
        let exceptions = lines
            .iter()
            .filter(|line| line.scope == costlit_cost_tables::Scope::Exact)
            .count();
        println!(
            "{name} {family}: {} rows, {exceptions} of them exceptions; {} wrong of {} questions on {} subtargets",
            lines.len(),
            misses.len(),
            questions.list.len(),
            survey.subtarget_count()
        );
        print!(
            "{}",
            render::misses(&misses, survey.questions, self.arguments.show)
        );
        self.store(
            &self.path(family),
            if lines.is_empty() { "" } else { &text },
        )
    }

    fn store(&self, path: &Path, text: &str) -> Result<bool> {
        files::store(path, text, self.arguments.check)
    }

    fn setups(&self, family: Family) -> Result<Setups> {
        let (release, name) = (self.release, target_name(Some(self.target)));
        let (folder, number) = (home().join("subtargets"), release.number().to_string());
        let catalog = Catalog::get(release, self.target).context("there is no list of CPUs")?;
        let read = || Setups::parse(&setups::read(&folder, &number, name)?, catalog, family);
        read().with_context(|| format!("the subtargets of {name} on {release}"))
    }

    fn table(&self, family: Family, text: &str) -> Result<Table> {
        Ok(Table::parse(
            &self.tables.file_of(family),
            text,
            self.tables.facts(),
        )?)
    }

    fn path(&self, family: Family) -> PathBuf {
        home()
            .join("../../crates/cost-tables/data")
            .join(self.tables.file_of(family))
    }
}

/// The rows that stand on the given lines of their file's `text`.
fn only_numbered(lines: &[Line], text: &str, wanted: &BTreeSet<u32>) -> Vec<Line> {
    let numbers = (1..).zip(text.lines());
    let numbers = numbers.filter(|(_, line)| render::is_row(line));
    let kept = (lines.iter().zip(numbers)).filter(|(_, (number, _))| wanted.contains(number));
    kept.map(|(line, _)| line.clone()).collect()
}
