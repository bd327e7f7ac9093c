//! Finds the rows that no question needs.
//!
//! Each subtarget is fitted alone, so it may get a row for what another subtarget's row gives it too.

use std::cell::RefCell;
use std::collections::BTreeSet;

use costlit_cost_tables::{Family, Found, Key, Rows};
use costlit_subtarget::FeatureSet;

use crate::draft::Settled;
use crate::sample::Sample;

/// The lines of a family's file without which one of these questions would go wrong.
pub(crate) fn needed_lines(family: Family, sample: &Sample, settled: &Settled) -> BTreeSet<u32> {
    let without = |line| Without {
        family,
        settled,
        line,
        read: RefCell::default(),
    };
    let mut needed = BTreeSet::new();
    for question in sample.answered() {
        for &kind in sample.kinds {
            let (answer, whole) = (sample.answer(question, kind), without(None));
            if sample.price(question, kind, &whole) != answer {
                continue;
            }
            for line in whole.read.into_inner() {
                if !needed.contains(&line)
                    && sample.price(question, kind, &without(Some(line))) != answer
                {
                    needed.insert(line);
                }
            }
        }
    }
    needed
}

/// The rows, less one line of a family's. It notes that family's lines as they are read.
struct Without<'a> {
    family: Family,
    settled: &'a Settled,
    line: Option<u32>,
    read: RefCell<BTreeSet<u32>>,
}

impl Rows for Without<'_> {
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        if key.op.family() != self.family {
            return self.settled.find(key, features);
        }
        let mut rows = self.settled.own[self.family as usize].find_all(key, features);
        let own = rows.find(|found| Some(found.place.line) != self.line);
        self.read
            .borrow_mut()
            .extend(own.map(|found| found.place.line));
        own.or_else(|| self.settled.builtin.find_inherited(key, features))
    }
}
