//! Compares seeded random instructions.

use anyhow::{Context, Result, bail};
use costlit_oracle::{Error, Oracle};
use costlit_subtarget::{Catalog, Release, Target};
use rayon::prelude::*;

use crate::generate::{Batch, Family, Generator, Pinned, Subject};
use crate::shrink::Difference;
use crate::tally::{Tally, varied_sample};
use crate::trial::try_cases;
use crate::{Common, Report, TargetName};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) common: Common,
    #[arg(long, default_value = "x86")]
    target: TargetName,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many instructions to compare
    #[arg(long, default_value_t = 10_000)]
    count: usize,
    /// Use this CPU alone, with no other features
    #[arg(long)]
    cpu: Option<String>,
    /// Use just these flags of opt, and no function attributes
    #[arg(long, allow_hyphen_values = true, conflicts_with = "cpu")]
    args: Option<String>,
    /// Generate just these families
    #[arg(long, value_delimiter = ',', value_name = "FAMILY,...")]
    only: Vec<String>,
    /// List every difference as it was found, one a line
    #[arg(long)]
    no_shrink: bool,
    /// List the cases on which opt crashed, or which it rejected
    #[arg(long)]
    crashes: bool,
}

#[derive(Default)]
struct Findings {
    families: Tally,
    operations: Tally,
    differences: Vec<Difference>,
    crashed: Vec<String>,
    rejected: Vec<String>,
}

pub(crate) fn run(options: &Options, oracle: &Oracle) -> Result<Report> {
    let subject = Subject {
        release: Release::from_number(oracle.release())
            .with_context(|| format!("LLVM {} is not modelled", oracle.release()))?,
        target: options.target.0,
    };
    let families = chosen_families(subject, &options.only)?;
    let args = options
        .args
        .as_deref()
        .map(crate::split_words)
        .transpose()?;
    let generator = Generator::new(
        subject,
        options.seed,
        Pinned {
            cpu: options.cpu.clone(),
            args,
        },
    );
    let weights: usize = families.iter().map(|family| family.weight as usize).sum();
    let mut findings = Findings::default();
    for family in &families {
        let quota = (options.count * family.weight as usize).div_ceil(weights);
        let batches = batches(&generator, family, quota)?;
        let found = batches
            .par_iter()
            .map(|(batch, wanted)| examine(oracle, family, batch, *wanted));
        found
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .for_each(|more| findings.merge(more));
    }
    findings.report(options, oracle)
}

fn chosen_families(subject: Subject, only: &[String]) -> Result<Vec<Family>> {
    let mut families = subject.families();
    let has_catalog = |target: Target| Catalog::get(subject.release, target).is_some();
    if families.is_empty() || !subject.target.is_none_or(has_catalog) {
        bail!(
            "nothing is modelled for {} on {}",
            subject.target_name(),
            subject.release
        );
    }
    let names: Vec<&str> = families.iter().map(|family| family.name).collect();
    if let Some(unknown) = only.iter().find(|name| !names.contains(&name.as_str())) {
        bail!(
            "there is no family '{unknown}'; the families are {}",
            names.join(", ")
        );
    }
    families.retain(|family| only.is_empty() || only.iter().any(|name| name == family.name));
    Ok(families)
}

/// Batches, each with the number of its cases that count. The last is kept whole, so that a
/// longer run finds opt's answers for it in the cache.
fn batches(
    generator: &Generator,
    family: &Family,
    mut quota: usize,
) -> Result<Vec<(Batch, usize)>> {
    let mut batches = Vec::new();
    while quota > 0 {
        let batch = generator
            .batch(family, batches.len() as u64)
            .context("the target has no such CPU")?;
        let mut wanted = 0;
        while let Some(case) = batch.cases.get(wanted).filter(|_| quota > 0) {
            quota = quota.saturating_sub(case.instruction_count());
            wanted += 1;
        }
        batches.push((batch, wanted));
    }
    Ok(batches)
}

fn examine(oracle: &Oracle, family: &Family, batch: &Batch, wanted: usize) -> Result<Findings> {
    let mut findings = Findings::default();
    let outcomes = try_cases(oracle, &batch.args, &batch.cases)?;
    for (case, outcome) in batch.cases.iter().zip(outcomes).take(wanted) {
        let describe =
            |error: &Error| format!("{error}\n; {}\n{}", batch.args.join(" "), case.spell("f"));
        match &outcome {
            Err(error @ Error::Crashed(_)) => findings.crashed.push(describe(error)),
            Err(error) => findings.rejected.push(describe(error)),
            Ok(_) => {}
        }
        for (position, comparison) in outcome.into_iter().flatten().enumerate() {
            findings.families.record(family.name, comparison.agrees());
            findings
                .operations
                .record(comparison.operation(), comparison.agrees());
            if !comparison.agrees() {
                let (args, case) = (batch.args.clone(), case.clone());
                findings.differences.push(Difference {
                    args,
                    case,
                    position,
                    comparison,
                });
            }
        }
    }
    Ok(findings)
}

impl Findings {
    fn merge(&mut self, other: Self) {
        self.families.merge(&other.families);
        self.operations.merge(&other.operations);
        self.differences.extend(other.differences);
        self.crashed.extend(other.crashed);
        self.rejected.extend(other.rejected);
    }

    fn report(mut self, options: &Options, oracle: &Oracle) -> Result<Report> {
        self.differences
            .retain(|each| options.common.is_wanted(&each.comparison));
        let mut parts: Vec<String> = if options.no_shrink {
            self.differences
                .iter()
                .map(|each| each.one_line() + "\n")
                .collect()
        } else {
            let sample = varied_sample(&self.differences, options.common.show, |each| {
                each.comparison.operation()
            });
            let shrunk = sample
                .par_iter()
                .map(|each| Ok(format!("{}\n", each.shrunk(oracle)?)));
            shrunk.collect::<Result<_>>()?
        };
        let (crashed, rejected) = (self.crashed.len(), self.rejected.len());
        if options.crashes {
            parts.extend(self.crashed.into_iter().chain(self.rejected));
        }
        parts.extend([
            self.operations.table("operation"),
            self.families.table("family"),
        ]);
        parts.push(format!(
            "Left out: {crashed} functions that crash opt, {rejected} that it rejects.\n"
        ));
        Ok(Report {
            text: parts.concat(),
            score: self.families.score(),
        })
    }
}
