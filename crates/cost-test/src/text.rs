//! Lines and words of text that need not be UTF-8.

use std::ops::Range;

use costlit_text::without_bom;

/// One line of a file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub start: usize,
    /// Where the next line starts.
    pub end: usize,
    /// Without its line ending.
    pub text: &'a [u8],
}

impl Line<'_> {
    /// The bytes of the line and its ending.
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Where a part of [`Self::text`] lies in the file.
    pub fn range_of(&self, part: &[u8]) -> Range<usize> {
        let start = self.start + (part.as_ptr().addr() - self.text.as_ptr().addr());
        start..start + part.len()
    }
}

/// The lines of `text`. A byte order mark is not part of the first.
pub fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let mut start = text.len() - without_bom(text).len();
    let has_open_line = start < text.len() && !text.ends_with(b"\n");
    let breaks = memchr::memchr_iter(b'\n', text).chain(has_open_line.then_some(text.len()));
    breaks.zip(1..).map(move |(stop, number)| {
        let content = &text[start..stop];
        let line = Line {
            number,
            start,
            end: text.len().min(stop + 1),
            text: content.strip_suffix(b"\r").unwrap_or(content),
        };
        start = line.end;
        line
    })
}

/// Whether FileCheck takes this byte to be part of a prefix.
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
}

/// Whether two texts differ only in spacing.
pub fn same_words(left: &[u8], right: &[u8]) -> bool {
    if left == right {
        return true;
    }
    let alike = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let word = (left[..alike].iter().rposition(u8::is_ascii_whitespace)).unwrap_or(0);
    words(&left[word..]).eq(words(&right[word..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_a_common_start_compares_as_the_words_do() {
        let alphabet = [b'a', b'b', b' ', b'\t'];
        let text = |code: usize| [0, 2, 4, 6].map(|shift| alphabet[code >> shift & 3]);
        for (left, right) in (0..256 * 256).map(|code| (text(code), text(code >> 8))) {
            for right in [&right[..], &right[..3]] {
                assert_eq!(same_words(&left, right), words(&left).eq(words(right)));
            }
        }
    }
}
