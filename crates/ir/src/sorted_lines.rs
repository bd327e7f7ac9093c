//! Finds a line of a built-in table by its first word. A file asks about few of the thousands of
//! lines, so only the families that it names are indexed.

use std::cell::RefCell;

use costlit_text::length_before;
use rustc_hash::FxHashMap;

/// No table has a longer first word. A name with many dots is asked about at each of them.
const LONGEST_NAME: usize = 128;
/// Past this many stems, a table's index starts afresh.
const MOST_FAMILIES: usize = 1024;

/// A first word, and the rest of its line.
type Line = (&'static str, &'static str);

/// The lines whose first word is one stem, or starts with it and a dot.
type Family = FxHashMap<&'static str, &'static str>;

/// The first line whose first word is not below `word`.
pub(crate) fn line_from(sorted: &'static str, word: &str) -> Line {
    split(
        sorted[lower_bound(sorted, word)..]
            .lines()
            .next()
            .unwrap_or(""),
    )
}

/// The line whose first word is `name`.
pub(crate) fn line_named(sorted: &'static str, name: &str) -> Option<Line> {
    thread_local! {
        /// By the address of the table, and by stem.
        static INDEXED: RefCell<FxHashMap<usize, FxHashMap<Box<str>, Family>>> = RefCell::default();
    }
    (name.len() <= LONGEST_NAME).then_some(())?;
    let stem = stem(name);
    let find = |family: &Family| {
        family
            .get_key_value(name)
            .map(|(&word, &rest)| (word, rest))
    };
    INDEXED.with_borrow_mut(|indexed| {
        let families = indexed.entry(sorted.as_ptr().addr()).or_default();
        if families.len() > MOST_FAMILIES {
            families.clear();
        }
        match families.get(stem) {
            Some(known) => find(known),
            None => find(families.entry(stem.into()).or_insert(family(sorted, stem))),
        }
    })
}

/// A name up to its first dot.
pub(crate) fn stem(name: &str) -> &str {
    name.split(['.']).next().unwrap_or(name)
}

fn family(sorted: &'static str, stem: &str) -> Family {
    let from_stem = &sorted[lower_bound(sorted, stem)..];
    // A slash is the byte after a dot.
    let lines = &from_stem[..lower_bound(from_stem, &format!("{stem}/"))];
    lines.lines().map(split).collect()
}

fn split(line: &'static str) -> Line {
    let (word, rest) = line.split_at(length_before(*b" ", line.as_bytes()));
    (word, rest.get(1..).unwrap_or(""))
}

/// Where the first line that is not below `word` starts.
fn lower_bound(sorted: &str, word: &str) -> usize {
    let (bytes, mut low, mut high) = (sorted.as_bytes(), 0, sorted.len());
    // Both are the starts of lines. The space after a word sorts before any letter or dot.
    while low < high {
        let middle = low.midpoint(high);
        let start = memchr::memrchr(b'\n', &bytes[..middle]).map_or(0, |newline| newline + 1);
        if &bytes[start..] < word.as_bytes() {
            low =
                memchr::memchr(b'\n', &bytes[middle..]).map_or(high, |length| middle + length + 1);
        } else {
            high = start;
        }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_too_long_to_be_found() {
        for &release in costlit_release::Release::ALL {
            let tables = crate::Dialect::from(release).intrinsic_tables();
            let mut lines = tables.iter().flat_map(|table| table.lines());
            assert_eq!(lines.find(|line| split(line).0.len() > LONGEST_NAME), None);
        }
    }

    #[test]
    fn a_family_holds_every_line_that_the_whole_table_gives() {
        let table = include_str!("../data/intrinsics-21.txt");
        let names = table.lines().filter_map(|line| line.split(' ').next());
        for name in names.filter(|&name| name != "#") {
            for asked in [name, &name[..name.len() - 1], &format!("{name}.i8")] {
                let plain = Some(line_from(table, asked)).filter(|&(found, _)| found == asked);
                assert_eq!(line_named(table, asked), plain, "{asked}");
            }
        }
    }
}
