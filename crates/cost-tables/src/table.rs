//! The rows of one file, indexed by key.

use std::hash::BuildHasher;

use costlit_subtarget::FeatureSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::condition::{Condition, FeatureNames};
use crate::row::{Cell, Key, Row};
use crate::text::{self, DataError, Place};
use crate::{Facts, Number, Op, Ty};

/// A row's cell for each cost kind, and the line that holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found<'a> {
    pub cells: &'a [Cell; 4],
    pub place: Place<'a>,
    pub when: Option<&'a Condition>,
}

/// Anything that holds rows.
pub trait Rows {
    /// The first row for `key` whose condition holds.
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>>;

    /// A `number` of the facts, which a tool may note or change.
    fn values_of(&self, number: &Number) -> [i64; 4] {
        number.values
    }

    /// Tells a tool that a type was fitted to this register.
    fn note_register(&self, _register: Ty) {}
}

#[derive(Debug)]
struct Entry {
    when: Condition,
    cells: [Cell; 4],
    line: u32,
}

/// The rows of one file for one target. Among rows with one key, the earliest that applies wins.
#[derive(Debug)]
pub struct Table {
    file: String,
    rows: Vec<Entry>,
    /// The positions in `rows` of those that have a key.
    by_key: FxHashMap<Fingerprint, SmallVec<[u32; 4]>>,
    /// By [`section`]. Most questions have no row, and this tells so without a lookup.
    has_section: [bool; SECTIONS],
}

/// About how long the built-in files are for each key, and for each row.
const BYTES_PER_KEY: usize = 30;
const BYTES_PER_ROW: usize = 48;

const SECTIONS: usize = Op::ALL.len() * 4;

/// A number below [`SECTIONS`] for a key's operation and scope, and for whether it has a class.
fn section(key: &Key<'_>) -> usize {
    key.op as usize * 4 + key.scope as usize * 2 + usize::from(key.class.is_empty())
}

/// A [`Key`] that borrows nothing, and is quick to compare. Its section and its class stand as
/// one hash.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Fingerprint(u64, Ty, Ty);

#[inline(always)]
fn fingerprint(key: &Key<'_>) -> Fingerprint {
    let class = match key.class {
        "" => 0,
        class => FxBuildHasher.hash_one(class),
    };
    const NO_TYPE: Ty = Ty::int(0);
    Fingerprint(
        class ^ section(key) as u64,
        key.ty,
        key.from.unwrap_or(NO_TYPE),
    )
}

impl Table {
    /// Reads a file of rows for a single target.
    pub fn parse(file: &str, text: &str, facts: &Facts) -> Result<Self, DataError> {
        Self::read(file, text, facts, |when| {
            Condition::parse(when, facts.names()).map(Some)
        })
    }

    /// Reads the rows of another release, for the one that `facts` are of.
    pub(crate) fn parse_inherited(
        file: &str,
        text: &str,
        facts: &Facts,
    ) -> Result<Self, DataError> {
        Self::read(file, text, facts, |when| {
            Ok(Condition::parse_inherited(when, facts.names()))
        })
    }

    fn read(
        file: &str,
        text: &str,
        facts: &Facts,
        condition: impl Fn(&str) -> Result<Option<Condition>, String>,
    ) -> Result<Self, DataError> {
        let mut table = Self::named(file);
        table.rows.reserve(text.len() / BYTES_PER_ROW);
        table.by_key.reserve(text.len() / BYTES_PER_KEY);
        for (place, words) in text::lines(file, text) {
            if !matches!(words[0], "target" | "llvm") {
                let row = Row::parse(&words, facts).map_err(|cause| place.error(cause))?;
                if let Some(when) = condition(row.when).map_err(|cause| place.error(cause))? {
                    table.push(&row, when, place.line);
                }
            }
        }
        Ok(table)
    }

    pub(crate) fn named(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            rows: Vec::new(),
            by_key: FxHashMap::default(),
            has_section: [false; SECTIONS],
        }
    }

    /// Gives the greatest number of rows that now have one of this row's keys.
    pub(crate) fn push(&mut self, row: &Row<'_>, when: Condition, line: u32) -> usize {
        let (position, cells) = (self.rows.len() as u32, row.cells);
        self.rows.push(Entry { when, cells, line });
        let mut most = 0;
        row.for_each_key(|key| {
            self.has_section[section(key)] = true;
            let positions = self.by_key.entry(fingerprint(key)).or_default();
            positions.push(position);
            most = most.max(positions.len());
        });
        most
    }

    /// Fails on the first row that earlier ones hide for all its keys, on every subtarget.
    pub fn check_reachable(&self, names: &FeatureNames) -> Result<(), DataError> {
        let mut hidden_by: FxHashMap<u32, Option<u32>> = FxHashMap::default();
        for positions in self.by_key.values() {
            for (index, row) in self.rows_at(positions).enumerate() {
                let earlier =
                    (self.rows_at(&positions[..index])).find(|e| e.when.covers(&row.when, names));
                let earlier = earlier.map(|earlier| earlier.line);
                // `None` is the least, so a key that is not hidden has the last word.
                hidden_by
                    .entry(row.line)
                    .and_modify(|known| *known = earlier.min(*known))
                    .or_insert(earlier);
            }
        }
        let hidden = hidden_by
            .into_iter()
            .filter_map(|(line, earlier)| Some((line, earlier?)));
        hidden.min().map_or(Ok(()), |(line, earlier)| {
            let cause = format!("this row is never used: the row on line {earlier} always wins");
            Err(Place {
                file: &self.file,
                line,
            }
            .error(cause))
        })
    }

    /// Every row for `key` whose condition holds, in order.
    #[inline]
    pub fn find_all<'t>(
        &'t self,
        key: &Key<'_>,
        features: &FeatureSet,
    ) -> impl Iterator<Item = Found<'t>> {
        let positions = match self.has_section[section(key)] {
            true => self.positions_of(key),
            false => &[],
        };
        let holding = self
            .rows_at(positions)
            .filter(|row| row.when.holds(features));
        holding.map(|row| Found {
            cells: &row.cells,
            when: Some(&row.when),
            place: self.place(row),
        })
    }

    #[inline(never)]
    fn positions_of(&self, key: &Key<'_>) -> &[u32] {
        self.by_key
            .get(&fingerprint(key))
            .map_or(&[], |found| found)
    }

    #[inline]
    fn rows_at<'t>(&'t self, positions: &'t [u32]) -> impl Iterator<Item = &'t Entry> {
        positions
            .iter()
            .map(|&position| &self.rows[position as usize])
    }

    /// The line of each row, once for each of its keys.
    pub fn places(&self) -> impl Iterator<Item = Place<'_>> {
        let rows = self.by_key.values().flat_map(|it| self.rows_at(it));
        rows.map(|row| self.place(row))
    }

    fn place(&self, row: &Entry) -> Place<'_> {
        Place {
            file: &self.file,
            line: row.line,
        }
    }
}

impl Rows for Table {
    #[inline]
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        self.find_all(key, features).next()
    }
}
