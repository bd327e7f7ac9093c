//! What the data files have in common: lines of words, `#` comments, and errors with a place.

use std::{fmt, iter};

use costlit_text::{ByteRange, length_before, length_within};
use smallvec::SmallVec;

/// A line of a data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: u32,
}

impl Place<'_> {
    pub(crate) fn error(self, cause: String) -> DataError {
        DataError {
            file: self.file.to_owned(),
            line: self.line,
            cause,
        }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A line of a data file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
#[non_exhaustive]
pub struct DataError {
    pub file: String,
    pub line: u32,
    pub cause: String,
}

pub(crate) type Words<'a> = SmallVec<[&'a str; 10]>;

/// The words of each line that has any.
pub(crate) fn lines<'a>(
    file: &'a str,
    text: &'a str,
) -> impl Iterator<Item = (Place<'a>, Words<'a>)> {
    let (mut position, mut line) = (0, 0);
    iter::from_fn(move || {
        let mut words = Words::new();
        while words.is_empty() && position < text.len() {
            line += 1;
            position += split_line(&text[position..], &mut words) + 1;
        }
        (!words.is_empty()).then_some((Place { file, line }, words))
    })
}

/// Adds the words of the first line, and gives its length.
#[inline]
fn split_line<'a>(text: &'a str, words: &mut Words<'a>) -> usize {
    let (bytes, mut start) = (text.as_bytes(), 0);
    loop {
        let end = start + length_before(*b" \t\r\x0c\n#", &bytes[start..]);
        if end > start {
            words.push(&text[start..end]);
        }
        match bytes.get(end) {
            None | Some(b'\n') => return end,
            Some(b'#') => return end + length_before(*b"\n", &bytes[end..]),
            _ => start = end + 1 + length_within([ByteRange::only(b' ')], &bytes[end + 1..]),
        }
    }
}

/// As `split_once`, which takes longer over a word.
#[inline(always)]
pub(crate) fn split_word(word: &str, mark: u8) -> (&str, Option<&str>) {
    let (first, rest) = word.split_at(length_before([mark], word.as_bytes()));
    (first, rest.get(1..))
}

/// What stands between the commas of a word.
#[inline(always)]
pub(crate) fn items(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(word);
    iter::from_fn(move || {
        let item;
        (item, rest) = split_word(rest?, b',');
        Some(item)
    })
}

/// Says that `name` is unknown, and suggests the known name that is nearest.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let nearest = known
        .filter(|known| known.len().abs_diff(name.len()) <= 2)
        .map(|known| (strsim::damerau_levenshtein(name, known), known))
        .min();
    match nearest {
        Some((distance, known)) if distance <= 2 => {
            format!("unknown {what} `{name}`; did you mean `{known}`?")
        }
        _ => format!("unknown {what} `{name}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_items_are_those_of_the_plain_splits() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..5_000 {
            let marks = [
                'a', 'é', ',', ' ', ' ', '\t', '\r', '\x0c', '\x1b', '\n', '#',
            ];
            let text =
                String::from_iter((0..random.usize(..60)).flat_map(|_| random.choice(marks)));
            let plain = text.lines().zip(1..).map(|(text, line)| {
                let before_comment = text.split('#').next().unwrap();
                (
                    line,
                    Words::from_iter(before_comment.split_ascii_whitespace()),
                )
            });
            let quick = lines("", &text).map(|(place, words)| (place.line, words));
            assert!(
                quick.eq(plain.filter(|(_, words)| !words.is_empty())),
                "{text:?}"
            );
            assert!(items(&text).eq(text.split(',')), "{text:?}");
        }
    }
}
