//! Counts the costs that an update changed.

use std::cmp::Ordering;
use std::ops::AddAssign;

use costlit_cost_test::cost_changes;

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
