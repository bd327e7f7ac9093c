//! Finds lines of a sorted built-in table by their first word.

use costlit_text::length_before;

/// A first word, and the rest of its line.
pub(crate) type Line = (&'static str, &'static str);

/// The first line whose first word is not below `word`.
pub(crate) fn line_from(sorted: &'static str, word: &str) -> Line {
    let mut lines = sorted[lower_bound(sorted, word)..].lines();
    split(lines.next().unwrap_or(""))
}

/// The lines whose first word is `stem`, or starts with it and a dot.
pub(crate) fn lines_of_stem(sorted: &'static str, stem: &str) -> impl Iterator<Item = Line> {
    let from_stem = &sorted[lower_bound(sorted, stem)..];
    // A slash is the byte after a dot.
    let lines = from_stem[..lower_bound(from_stem, &format!("{stem}/"))].lines();
    lines
        .map(split)
        .filter(move |&(name, _)| self::stem(name) == stem)
}

/// A name up to its first dot.
pub(crate) fn stem(name: &str) -> &str {
    &name[..length_before(*b".", name.as_bytes())]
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
