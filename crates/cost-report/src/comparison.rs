//! Sets each function's totals against earlier ones.

use std::cmp::{Ordering, Reverse};
use std::str::FromStr;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::baseline::Entry;
use crate::total::Total;
use crate::{Baseline, Error, Report, names};

/// How much dearer a function may get: `3`, or `5%` of its earlier cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    amount: f64,
    is_percentage: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Comparison {
    pub(crate) against: String,
    /// Those that got dearer come first, by how much.
    pub(crate) functions: Vec<Change>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Change {
    pub(crate) file: String,
    pub(crate) name: String,
    pub(crate) symbol: String,
    pub(crate) verdict: Verdict,
    pub(crate) before: Option<Vec<Total>>,
    pub(crate) after: Option<Vec<Total>>,
}

/// A function gets the first verdict that any of its columns has.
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
    /// Adds a comparison with earlier costs, which `against` names.
    pub fn compare(
        &mut self,
        against: &str,
        earlier: &Baseline,
        tolerance: Tolerance,
    ) -> Result<(), Error> {
        let pairs = pair(self.comparable(earlier)?, Baseline::of(self).functions);
        let changes = pairs
            .into_iter()
            .filter_map(|(before, after)| change(before, after, tolerance));
        let mut functions: Vec<_> = changes.collect();
        functions.sort_by_cached_key(|change| {
            (change.verdict, Reverse(change.size()), change.name.clone())
        });
        self.comparison = Some(Comparison {
            against: against.to_owned(),
            functions,
        });
        Ok(())
    }

    /// How many functions the comparison found on both sides.
    pub fn compared_count(&self) -> usize {
        self.changes()
            .filter(|change| change.before.is_some() && change.after.is_some())
            .count()
    }

    /// The names of the functions that got dearer than the tolerance allows.
    pub fn dearer_functions(&self) -> impl Iterator<Item = &str> {
        let dearer = self
            .changes()
            .filter(|change| change.verdict == Verdict::Dearer);
        dearer.map(|change| change.name.as_str())
    }

    fn changes(&self) -> impl Iterator<Item = &Change> {
        self.comparison
            .iter()
            .flat_map(|comparison| &comparison.functions)
    }

    /// The earlier functions that this report's filter chooses, with this report's columns.
    fn comparable(&self, earlier: &Baseline) -> Result<Vec<Entry>, Error> {
        let positions = self.columns.iter().map(|column| earlier.position(column));
        let positions = positions.collect::<Result<Vec<_>, _>>()?;
        let mut entries = Vec::new();
        for file in earlier
            .functions
            .chunk_by(|left, right| left.file == right.file)
        {
            let names: Vec<_> = file
                .iter()
                .map(|entry| [entry.symbol.as_str(), &entry.name])
                .collect();
            let chosen = file.iter().zip(names::choose(&self.filter, &names));
            entries.extend(
                chosen
                    .filter(|&(_, is_chosen)| is_chosen)
                    .map(|(entry, _)| Entry {
                        totals: positions
                            .iter()
                            .map(|&position| entry.totals[position])
                            .collect(),
                        ..entry.clone()
                    }),
            );
        }
        Ok(entries)
    }
}

/// Matches functions by ever looser keys, since files move and Rust's hashes change.
/// Namesakes are matched in order of cost.
fn pair(mut before: Vec<Entry>, mut after: Vec<Entry>) -> Vec<(Option<Entry>, Option<Entry>)> {
    let keys: [fn(&Entry) -> [String; 2]; 4] = [
        |entry| [entry.file.clone(), entry.symbol.clone()],
        |entry| [entry.file.clone(), entry.name.clone()],
        |entry| [String::new(), entry.symbol.clone()],
        |entry| [String::new(), entry.name.clone()],
    ];
    let mut pairs = Vec::new();
    after.sort_by(|left, right| right.totals.cmp(&left.totals));
    for key in keys {
        before.sort_by(|left, right| (&left.totals, left).cmp(&(&right.totals, right)));
        let mut waiting: FxHashMap<_, Vec<Entry>> = FxHashMap::default();
        for entry in before {
            waiting.entry(key(&entry)).or_default().push(entry);
        }
        for entry in std::mem::take(&mut after) {
            match waiting.get_mut(&key(&entry)).and_then(Vec::pop) {
                Some(earlier) => pairs.push((Some(earlier), Some(entry))),
                None => after.push(entry),
            }
        }
        before = waiting.into_values().flatten().collect();
    }
    pairs.extend(before.into_iter().map(|entry| (Some(entry), None)));
    pairs.extend(after.into_iter().map(|entry| (None, Some(entry))));
    pairs
}

fn change(before: Option<Entry>, after: Option<Entry>, tolerance: Tolerance) -> Option<Change> {
    let verdict = match (&before, &after) {
        (Some(before), Some(after)) => (before.totals.iter().zip(&after.totals))
            .map(|(&before, &after)| tolerance.verdict(before, after))
            .min()?,
        (None, _) => Verdict::Added,
        (_, None) => Verdict::Removed,
    };
    let totals = |entry: &Option<Entry>| entry.as_ref().map(|entry| entry.totals.clone());
    let (earlier, later) = (totals(&before), totals(&after));
    let Entry {
        file, name, symbol, ..
    } = after.or(before)?;
    Some(Change {
        file,
        name,
        symbol,
        verdict,
        before: earlier,
        after: later,
    })
}

impl Change {
    /// The greatest change in any column.
    fn size(&self) -> u64 {
        let cost = |totals: &Option<Vec<Total>>, column: usize| {
            totals.as_ref().map_or(0, |totals| totals[column].cost)
        };
        let columns = self
            .before
            .as_ref()
            .or(self.after.as_ref())
            .map_or(0, Vec::len);
        let changes = (0..columns)
            .map(|column| cost(&self.after, column).abs_diff(cost(&self.before, column)));
        changes.max().unwrap_or(0)
    }
}

impl Tolerance {
    fn verdict(self, before: Total, after: Total) -> Verdict {
        let only_the_sum_differs = Total {
            cost: before.cost,
            ..after
        } == before;
        let rise = after.cost.saturating_sub(before.cost) as f64;
        let is_allowed = if self.is_percentage {
            rise * 100.0 <= self.amount * before.cost as f64
        } else {
            rise <= self.amount
        };
        match after.cmp(&before) {
            Ordering::Less => Verdict::Cheaper,
            Ordering::Equal => Verdict::Unchanged,
            Ordering::Greater if only_the_sum_differs && is_allowed => Verdict::Tolerated,
            Ordering::Greater => Verdict::Dearer,
        }
    }
}

impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let percentage = text.strip_suffix('%');
        let amount = percentage.unwrap_or(text).parse::<f64>().ok();
        let amount = amount.filter(|amount| amount.is_finite() && *amount >= 0.0);
        let wrong =
            || Error::Question("a tolerance is a cost such as 3, or a share such as 5%".to_owned());
        Ok(Self {
            amount: amount.ok_or_else(wrong)?,
            is_percentage: percentage.is_some(),
        })
    }
}
