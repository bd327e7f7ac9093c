//! What the data files have in common: lines of words, `#` comments, and errors with a place.

use std::fmt;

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
    text.lines().zip(1..).filter_map(move |(text, line)| {
        let end = memchr::memchr(b'#', text.as_bytes()).unwrap_or(text.len());
        let words: Words = text[..end].split_ascii_whitespace().collect();
        (!words.is_empty()).then_some((Place { file, line }, words))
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
