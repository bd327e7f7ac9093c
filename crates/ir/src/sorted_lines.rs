//! Finds a line of a built-in table by its first word. A file asks about few of the thousands of
//! lines, so they are searched by halves rather than indexed.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

/// A first word, and the rest of its line.
type Line = (&'static str, &'static str);

/// The first line whose first word is not below `word`.
pub(crate) fn line_from(sorted: &'static str, word: &str) -> Line {
    let rest = &sorted[lower_bound(sorted, word)..];
    let line = &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())];
    line.split_once([' ']).unwrap_or((line, ""))
}

/// The line whose first word is `name`.
pub(crate) fn line_named(sorted: &'static str, name: &str) -> Option<Line> {
    let stem = name.split(['.']).next()?;
    Some(line_from(family(sorted, stem), name)).filter(|&(found, _)| found == name)
}

/// The lines whose first word is `stem`, or starts with it and a dot. Most families have few.
fn family(sorted: &'static str, stem: &str) -> &'static str {
    type Families = FxHashMap<Box<str>, &'static str>;
    thread_local! {
        /// By the address of the table.
        static FOUND: RefCell<FxHashMap<usize, Families>> = RefCell::default();
    }
    FOUND.with_borrow_mut(|found| {
        let families = found.entry(sorted.as_ptr().addr()).or_default();
        if let Some(&known) = families.get(stem) {
            return known;
        }
        let from_stem = &sorted[lower_bound(sorted, stem)..];
        // A slash is the byte after a dot.
        let family = &from_stem[..lower_bound(from_stem, &format!("{stem}/"))];
        families.insert(stem.into(), family);
        family
    })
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
