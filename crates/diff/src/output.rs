//! What FileCheck was given, by line.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use bstr::ByteSlice;
use costlit_check_engine::Options;
use costlit_check_engine::syntax::canonicalize;

use crate::words::Vocabulary;

pub(crate) struct Output<'a> {
    /// With whitespace as FileCheck sees it.
    pub(crate) text: Cow<'a, [u8]>,
    starts: Vec<usize>,
    vocabularies: Vec<OnceCell<Vocabulary>>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(input: &'a [u8], options: &Options) -> Self {
        let text = canonicalize(input, options.strict_whitespace);
        let after_newlines = text.find_iter("\n").map(|newline| newline + 1);
        let starts: Vec<usize> = [0].into_iter().chain(after_newlines).collect();
        let vocabularies = starts.iter().map(|_| OnceCell::new()).collect();
        Self {
            text,
            starts,
            vocabularies,
        }
    }

    /// The empty rest after the last newline counts.
    pub(crate) fn line_count(&self) -> usize {
        self.starts.len()
    }

    /// The index of the line that holds `offset`.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// A line without its newline. Past the last line, it is the end of the text.
    pub(crate) fn span(&self, line: usize) -> Range<usize> {
        let end = self.text.len();
        let start = self.starts.get(line).copied().unwrap_or(end);
        start..self.starts.get(line + 1).map_or(end, |next| next - 1)
    }

    pub(crate) fn line(&self, line: usize) -> &[u8] {
        &self.text[self.span(line)]
    }

    pub(crate) fn vocabulary(&self, line: usize) -> &Vocabulary {
        self.vocabularies[line].get_or_init(|| Vocabulary::of([self.line(line)]))
    }
}
