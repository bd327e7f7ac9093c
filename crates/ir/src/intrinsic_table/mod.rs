//! The measured tables of intrinsics. A file asks about few of their thousands of rows, so only
//! the families that it names are indexed, and only the rows that it names are read.

mod signature;

use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Dialect;
use crate::sorted_lines::{line_from, lines_of_stem, stem};

/// No table has a longer name. One with many dots is asked about at each of them.
const LONGEST_NAME: usize = 128;

/// One row. The probe describes the notation at the top of each table.
pub(crate) struct Row {
    pub(crate) name: &'static str,
    pub(crate) attributes: &'static str,
    /// Each as it is spelled in a suffix, or as a placeholder.
    pub(crate) results: Vec<&'static str>,
    /// Spelled as the results are.
    pub(crate) parameters: Vec<&'static str>,
    /// The positions of the parameters whose arguments must be numbers.
    pub(crate) immediates: Vec<usize>,
    is_variadic: bool,
    has_suffixes: bool,
}

/// The intrinsics of one release whose names have the same first word.
struct Family(FxHashMap<&'static str, Listed>);

struct Listed {
    table: &'static str,
    /// What follows the name.
    line: &'static str,
    row: OnceLock<Option<Box<Row>>>,
}

/// Whether the name of any intrinsic starts with `start`.
pub(crate) fn has_family(dialect: Dialect, start: &str) -> bool {
    (dialect.intrinsic_tables().iter()).any(|table| line_from(table, start).0.starts_with(start))
}

impl Row {
    /// The intrinsic of exactly this name, without `llvm.` and suffixes.
    pub(crate) fn named(dialect: Dialect, name: &str) -> Option<&'static Row> {
        Family::of(dialect, stem(name))?.row(name)
    }

    /// The intrinsic with the longest name that `name` starts with, if the rest can be suffixes.
    pub(crate) fn find(dialect: Dialect, name: &str) -> Option<&'static Row> {
        let family = Family::of(dialect, stem(name))?;
        let ends_word = |&end: &usize| matches!(name.as_bytes().get(end), None | Some(b'.'));
        let mut ends = (0..name.len().min(LONGEST_NAME) + 1)
            .rev()
            .filter(ends_word);
        let row = ends.find_map(|end| family.row(&name[..end]))?;
        (row.name.len() == name.len() || row.has_suffixes).then_some(row)
    }

    /// A name that stands alone is one that the release lacks.
    fn parse(name: &'static str, listed: &Listed) -> Option<Row> {
        let (attribute_set, signature) = listed.line.split_once([' '])?;
        let (results, parameters) = signature.split_once([':'])?;
        let fixed = parameters.strip_suffix("...");
        let words = fixed.unwrap_or(parameters).split_ascii_whitespace();
        let immediate = |(position, word): (_, &str)| word.ends_with('!').then_some(position);
        Some(Row {
            name,
            attributes: line_from(listed.table, attribute_set).1,
            results: results.split_ascii_whitespace().collect(),
            immediates: words.clone().enumerate().filter_map(immediate).collect(),
            parameters: words.map(|word| word.trim_end_matches('!')).collect(),
            is_variadic: fixed.is_some(),
            has_suffixes: signature.contains('$'),
        })
    }
}

impl Family {
    /// Only families that exist are kept, so no input can make the list grow without end.
    fn of(dialect: Dialect, wanted: &str) -> Option<&'static Family> {
        type Families<'a> = FxHashMap<(Dialect, &'a str), &'static Family>;
        static KNOWN: Mutex<Families> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(family) = Families::get(&known, &(dialect, wanted)) {
            return Some(family);
        }
        let family = Family::index(dialect, wanted);
        let stem = stem(family.0.keys().find(|name| !name.starts_with('#'))?);
        Some(
            known
                .entry((dialect, stem))
                .or_insert(Box::leak(Box::new(family))),
        )
    }

    /// A release's own lines replace those of the tables that it overlays.
    fn index(dialect: Dialect, stem: &str) -> Family {
        let tables = dialect.intrinsic_tables().iter().rev();
        let lines = tables.flat_map(|&table| {
            lines_of_stem(table, stem).map(move |(name, line)| {
                let row = OnceLock::new();
                (name, Listed { table, line, row })
            })
        });
        Family(lines.collect())
    }

    fn row(&'static self, name: &str) -> Option<&'static Row> {
        let (name, listed) = self.0.get_key_value(name)?;
        let parse = || Row::parse(name, listed).map(Box::new);
        listed.row.get_or_init(parse).as_deref()
    }
}

#[cfg(test)]
mod tests {
    use costlit_release::Release;

    use super::*;

    #[test]
    fn each_name_means_its_line_in_the_first_table_that_has_it() {
        for dialect in Release::ALL.iter().copied().map(Dialect::from) {
            let mut lines = FxHashMap::default();
            for line in dialect.intrinsic_tables().iter().flat_map(|it| it.lines()) {
                let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
                lines.entry(name).or_insert(rest);
            }
            let exists = |name: &str| {
                !name.starts_with('#') && lines.get(name).is_some_and(|rest| !rest.is_empty())
            };
            for (&name, rest) in lines.iter().filter(|(name, _)| !name.is_empty()) {
                for asked in [name, &name[..name.len() - 1], &format!("{name}.i8")] {
                    let found = Row::named(dialect, asked).map(|row| row.name);
                    assert_eq!(found, exists(asked).then_some(asked));
                }
                if exists(name) && rest.contains('$') {
                    let suffixed = Row::find(dialect, &format!("{name}.v3i7"));
                    assert_eq!(suffixed.map(|row| row.name), Some(name));
                }
                assert!(name.len() <= LONGEST_NAME);
            }
        }
    }
}
