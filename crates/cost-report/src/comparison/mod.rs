//! Sets each function against an earlier version.
//!
//! `functions` and `loops` find what corresponds to what, `figures` prices each side,
//! `judgement` gives the verdicts, and `breakdown` says which instructions moved.

mod breakdown;
mod figures;
mod functions;
mod judgement;
mod loops;
mod part;
mod tolerance;

use serde::Serialize;

use crate::baseline::Entry;
use crate::region::Region;
use crate::report::Function;
use crate::total::Total;
use crate::{Baseline, Detail, Error, Report, names};
pub(crate) use breakdown::Share;
use breakdown::{Split, blocks_of};
pub(crate) use figures::Figure;
use figures::Priced;
pub(crate) use functions::{follow_files, pair};
pub(crate) use judgement::Reason;
use loops::Side;
pub(crate) use part::Part;
pub use tolerance::{Limits, Tolerance};

#[derive(Debug, Serialize)]
pub(crate) struct Comparison {
    pub(crate) against: String,
    /// Those that got dearer come first, by how much.
    pub(crate) functions: Vec<Change>,
    /// Where the two sides of a function were priced for different machines.
    pub(crate) machines: Vec<MachineChange>,
    pub(crate) total: TotalChange,
    #[serde(skip)]
    pub(crate) limits: Limits,
    /// The earlier side has only static sums for some function with loops.
    #[serde(skip)]
    pub(crate) lacks_loops: bool,
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct MachineChange {
    pub(crate) before: String,
    pub(crate) after: String,
}

/// All functions together: their code outside loops, and one element of each loop.
#[derive(Debug, Serialize)]
pub(crate) struct TotalChange {
    pub(crate) before: Vec<f64>,
    pub(crate) after: Vec<f64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Change {
    pub(crate) file: String,
    pub(crate) name: String,
    pub(crate) symbol: String,
    pub(crate) verdict: Verdict,
    pub(crate) before: Option<Vec<Total>>,
    pub(crate) after: Option<Vec<Total>>,
    /// The one that decides the verdict comes first.
    pub(crate) parts: Vec<Part>,
    /// The greatest change of a part in any column. A loop's is that of a hundred elements.
    pub(crate) size: f64,
}

/// A function gets the first verdict that any of its parts has in any column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Dearer,
    Tolerated,
    Cheaper,
    Added,
    Removed,
    Unchanged,
}

impl Report {
    /// Adds a comparison with a baseline, which `against` names.
    pub fn check(
        &mut self,
        against: &str,
        earlier: &Baseline,
        limits: Limits,
    ) -> Result<(), Error> {
        self.comparison = Some(self.comparison(against, earlier, None, limits)?);
        Ok(())
    }

    /// Adds a comparison with an earlier report. Each change is broken down as `detail` says.
    pub fn compare(
        &mut self,
        against: &str,
        earlier: &Report,
        limits: Limits,
        detail: Detail,
    ) -> Result<(), Error> {
        let split = match detail {
            Detail::Blocks => Split::Block,
            Detail::Instructions => Split::Instruction,
            Detail::Lines => Split::Line,
            Detail::Functions | Detail::Loops | Detail::Operations => Split::Operation,
        };
        let (baseline, code) = (Baseline::of(earlier), Some((earlier, split)));
        self.comparison = Some(self.comparison(against, &baseline, code, limits)?);
        Ok(())
    }

    /// How many functions the comparison found on both sides.
    pub fn compared_count(&self) -> usize {
        let changes = self.comparison.iter().flat_map(|each| &each.functions);
        changes
            .filter(|change| change.before.is_some() && change.after.is_some())
            .count()
    }

    fn comparison(
        &self,
        against: &str,
        earlier: &Baseline,
        code: Option<(&Report, Split)>,
        limits: Limits,
    ) -> Result<Comparison, Error> {
        let zeros = vec![0.0; self.columns.len()];
        let mut comparison = Comparison {
            against: against.to_owned(),
            functions: Vec::new(),
            machines: Vec::new(),
            total: TotalChange {
                before: zeros.clone(),
                after: zeros,
            },
            limits,
            lacks_loops: false,
        };
        for (before, after) in pair(self.comparable(earlier)?, Baseline::of(self).functions) {
            let (verdict, parts) = match (&before, &after) {
                (Some(before), Some(after)) => {
                    let old =
                        code.and_then(|(report, split)| Some((report.function(before)?, split)));
                    let parts = comparison.judge([before, after], self.function(after), old);
                    (parts[0].verdict, parts)
                }
                (None, Some(after)) => {
                    add_weights(&mut comparison.total.after, after);
                    (Verdict::Added, Vec::new())
                }
                (Some(before), None) => {
                    add_weights(&mut comparison.total.before, before);
                    (Verdict::Removed, Vec::new())
                }
                (None, None) => continue,
            };
            let totals = |entry: &Option<Entry>| entry.as_ref().map(|entry| entry.totals.clone());
            let position = after.as_ref().and_then(|entry| entry.position);
            let (old_totals, new_totals) = (totals(&before), totals(&after));
            let Some(entry) = after.or(before) else {
                continue;
            };
            let whole = entry.totals.iter().map(|total| total.cost as f64);
            let sizes = parts.iter().map(|part| part.size);
            let size = sizes.reduce(f64::max).or(whole.reduce(f64::max));
            comparison.functions.push(Change {
                file: position.map_or(entry.file, |(file, _)| self.files[file].name.clone()),
                name: entry.name,
                symbol: entry.symbol,
                verdict,
                before: old_totals,
                after: new_totals,
                parts,
                size: size.unwrap_or(0.0),
            });
        }
        comparison.functions.sort_by(|left, right| {
            (left.verdict.cmp(&right.verdict))
                .then(right.size.total_cmp(&left.size))
                .then_with(|| (&left.name, &left.file).cmp(&(&right.name, &right.file)))
        });
        Ok(comparison)
    }

    fn function(&self, entry: &Entry) -> Option<&Function> {
        let (file, function) = entry.position?;
        Some(&self.files[file].functions[function])
    }

    /// The earlier functions that this report's filter chooses, with this report's columns.
    fn comparable(&self, earlier: &Baseline) -> Result<Vec<Entry>, Error> {
        let positions = earlier.positions(&self.columns)?;
        let mut entries = Vec::new();
        for file in (earlier.functions).chunk_by(|left, right| left.file == right.file) {
            let names: Vec<_> = file
                .iter()
                .map(|entry| [entry.symbol.as_str(), &entry.name])
                .collect();
            let marked = file.iter().zip(names::choose(&self.filter, &names));
            let chosen = marked.filter(|&(_, is_chosen)| is_chosen);
            entries.extend(chosen.map(|(entry, _)| entry.with_columns(&positions)));
        }
        follow_files(&mut entries, &self.files, earlier.has_paths_as_typed());
        Ok(entries)
    }
}

impl Comparison {
    /// The parts of a function that both sides have. There is at least one.
    fn judge(
        &mut self,
        entries: [&Entry; 2],
        function: Option<&Function>,
        earlier: Option<(&Function, Split)>,
    ) -> Vec<Part> {
        self.note_machines(entries);
        let is_flat = entries[0].regions.is_empty();
        self.lacks_loops |= is_flat && entries[1].regions.len() > 1;
        let mut regions = entries.map(|entry| match is_flat {
            true => vec![Region::flat(&entry.totals)],
            false => entry.regions.clone(),
        });
        let matches = loops::matches(&regions.each_ref().map(|regions| Side::new(regions)));
        loops::align_units(&mut regions, &matches);
        let regions = regions.each_ref().map(Vec::as_slice);
        let sides = regions.map(Side::new);
        let priced = |column| {
            [0, 1].map(|side| Priced::new(&sides[side], column, entries[side].vscale(column)))
        };
        let priced: Vec<_> = (0..self.total.before.len()).map(priced).collect();
        let mut columns = Vec::new();
        for (column, priced) in priced.iter().enumerate() {
            let findings = judgement::judge(&matches, priced, self.limits.tolerance);
            let (weight, rise) = (priced[0].weight(), findings.iter().map(|each| each.rise));
            self.total.before[column] += weight;
            self.total.after[column] += weight + rise.sum::<f64>();
            columns.push(findings);
        }
        let code = earlier.zip(function).map(|((old, split), new)| {
            (
                [blocks_of(old, regions[0]), blocks_of(new, regions[1])],
                split,
            )
        });
        let parts = matches.iter().enumerate().map(|(index, this)| {
            let findings: Vec<_> = columns.iter().map(|findings| findings[index]).collect();
            let mut part = Part::new(this, &findings, regions, function);
            if let Some((blocks, split)) = &code {
                part.shares = breakdown::shares(this, blocks, &priced, *split);
            }
            part
        });
        let mut parts: Vec<_> = parts.collect();
        parts.sort_by(|left, right| {
            let rank = |part: &Part| (part.verdict, !part.per_element);
            rank(left)
                .cmp(&rank(right))
                .then(right.size.total_cmp(&left.size))
        });
        parts
    }

    fn note_machines(&mut self, [before, after]: [&Entry; 2]) {
        for (before, after) in before.machines.iter().zip(&after.machines) {
            let (before, after) = (before.clone(), after.clone());
            let change = MachineChange { before, after };
            if change.before != change.after && !self.machines.contains(&change) {
                self.machines.push(change);
            }
        }
    }

    /// The columns in which the total rose by more than its limit.
    pub(crate) fn columns_over_total(&self) -> impl Iterator<Item = usize> {
        let TotalChange { before, after } = &self.total;
        (0..before.len()).filter(move |&column| {
            let rise = after[column] - before[column];
            let limit = self.limits.total.filter(|_| figures::sign(rise).is_gt());
            limit.is_some_and(|limit| !limit.allows(before[column], rise))
        })
    }
}

fn add_weights(sums: &mut [f64], entry: &Entry) {
    let flat = [Region::flat(&entry.totals)];
    let side = Side::new(if entry.regions.is_empty() {
        &flat
    } else {
        &entry.regions
    });
    for (column, sum) in sums.iter_mut().enumerate() {
        *sum += Priced::new(&side, column, entry.vscale(column)).weight();
    }
}
