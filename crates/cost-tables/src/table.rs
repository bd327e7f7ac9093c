//! The rows of one file, indexed by key.

use std::hash::BuildHasher;

use costlit_subtarget::FeatureSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::condition::{Condition, FeatureNames};
use crate::row::{Cell, Key, Row};
use crate::text::{self, DataError, Place};
use crate::{Facts, Ty};

/// A row's cell for each cost kind, and the line that holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found<'a> {
    pub cells: &'a [Cell; 4],
    pub place: Place<'a>,
}

/// Anything that holds rows.
pub trait Rows {
    /// The first row for `key` whose condition holds.
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>>;
}

#[derive(Debug)]
struct Entry {
    when: Condition,
    cells: [Cell; 4],
    line: u32,
}

/// The rows of one file for one target. Among rows with one key, the earliest that applies wins.
#[derive(Debug, Default)]
pub struct Table {
    file: String,
    rows: FxHashMap<Fingerprint, SmallVec<[Entry; 1]>>,
}

/// A [`Key`] that borrows nothing, and is quick to compare. A class stands as its hash.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Fingerprint(u64, u64, u64, u64);

#[inline]
fn fingerprint(key: &Key<'_>) -> Fingerprint {
    let class = match key.class {
        "" => 0,
        class => FxBuildHasher.hash_one(class),
    };
    let from = key.from.map_or(u64::MAX, Ty::code);
    Fingerprint(
        (key.op as u64) << 1 | key.scope as u64,
        class,
        key.ty.code(),
        from,
    )
}

impl Table {
    /// Reads a file of rows for a single target.
    pub fn parse(file: &str, text: &str, facts: &Facts) -> Result<Self, DataError> {
        let mut table = Self::named(file);
        for (place, words) in text::lines(file, text) {
            if !matches!(words[0], "target" | "llvm") {
                let row = Row::parse(&words, facts).map_err(|cause| place.error(cause))?;
                table.push(row, place.line);
            }
        }
        Ok(table)
    }

    pub(crate) fn named(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            rows: FxHashMap::default(),
        }
    }

    /// Gives the number of rows that now have this row's key.
    pub(crate) fn push(&mut self, row: Row<'_>, line: u32) -> usize {
        let entry = Entry {
            when: row.when,
            cells: row.cells,
            line,
        };
        let rows = self.rows.entry(fingerprint(&row.key)).or_default();
        rows.push(entry);
        rows.len()
    }

    /// Fails on the first row that an earlier one hides on every subtarget.
    pub fn check_reachable(&self, names: &FeatureNames) -> Result<(), DataError> {
        let hidden = self.rows.values().flat_map(|rows| {
            rows.iter().enumerate().filter_map(|(index, row)| {
                let earlier = rows[..index]
                    .iter()
                    .find(|e| e.when.covers(&row.when, names))?;
                Some((row.line, earlier.line))
            })
        });
        hidden.min().map_or(Ok(()), |(line, earlier)| {
            let cause = format!("this row is never used: the row on line {earlier} always wins");
            Err(Place {
                file: &self.file,
                line,
            }
            .error(cause))
        })
    }
}

impl Rows for Table {
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        let rows = self.rows.get(&fingerprint(key))?;
        let row = rows.iter().find(|row| row.when.holds(features))?;
        Some(Found {
            cells: &row.cells,
            place: Place {
                file: &self.file,
                line: row.line,
            },
        })
    }
}
