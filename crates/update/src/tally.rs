//! Counts the costs that an update changed.

use std::cell::LazyCell;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::AddAssign;

use costlit_cost_test::cost_changes;
use costlit_subtarget::Triple;

use crate::style::Run;
use crate::styles::functions::triple_in;

/// Each number of a check line counts once, however many RUN lines share the line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    pub rose: usize,
    pub fell: usize,
    /// Costs that were or are not a number, such as `Invalid`.
    pub other: usize,
}

impl Tally {
    pub(crate) fn record(&mut self, old: &[u8], new: &[u8]) {
        let number = |text: &[u8]| str::from_utf8(text).ok()?.parse::<i64>().ok();
        for [_, before, after] in cost_changes(old, new) {
            match number(before)
                .zip(number(after))
                .map(|(before, after)| after.cmp(&before))
            {
                Some(Ordering::Greater) => self.rose += 1,
                Some(Ordering::Less) => self.fell += 1,
                Some(Ordering::Equal) => {}
                None => self.other += 1,
            }
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.rose += other.rose;
        self.fell += other.fell;
        self.other += other.other;
    }
}

pub(crate) fn by_target(runs: &[Run], tallies: &[Tally], text: &[u8]) -> BTreeMap<String, Tally> {
    let mut by_target: BTreeMap<String, Tally> = BTreeMap::new();
    let in_file = LazyCell::new(|| triple_in(text));
    for (run, &tally) in runs
        .iter()
        .zip(tallies)
        .filter(|(_, tally)| **tally != Tally::default())
    {
        let triple = run.call.producer_flag("mtriple").or_else(|| *in_file);
        *by_target.entry(target_of(triple)).or_default() += tally;
    }
    by_target
}

fn target_of(triple: Option<&str>) -> String {
    let Some(triple) = triple else {
        return "no target".into();
    };
    match Triple::parse(triple)
        .ok()
        .and_then(|triple| triple.target())
    {
        Some(target) => target.to_string(),
        None => triple.split('-').next().unwrap_or(triple).to_owned(),
    }
}
