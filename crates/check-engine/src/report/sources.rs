//! The texts that messages point into.

use std::ops::Range;
use std::sync::OnceLock;

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::{Location, Origin};

/// Lines are counted by the block. A place for each could take eight times the text's memory.
const BLOCK_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    CheckFile,
    Input,
    Defines,
    /// The `--implicit-check-not` pattern with this index.
    Implicit(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub(crate) source: Source,
    pub(crate) offset: usize,
}

impl Source {
    pub(crate) fn at(self, offset: usize) -> Place {
        Place {
            source: self,
            offset,
        }
    }
}

pub(crate) struct Sources<'a> {
    pub(crate) check_file: SourceText<'a>,
    pub(crate) input: SourceText<'a>,
    pub(crate) defines: SourceText<'a>,
    pub(crate) implicit: Vec<SourceText<'a>>,
}

impl<'a> Sources<'a> {
    pub(super) fn get(&self, source: Source) -> &SourceText<'a> {
        match source {
            Source::CheckFile => &self.check_file,
            Source::Input => &self.input,
            Source::Defines => &self.defines,
            Source::Implicit(index) => &self.implicit[index],
        }
    }

    pub(crate) fn locate(&self, place: Place) -> Location {
        let text = self.get(place.source);
        Location {
            origin: match place.source {
                Source::CheckFile => Origin::CheckFile,
                Source::Input => Origin::Input,
                Source::Defines | Source::Implicit(_) => Origin::Options,
            },
            line: text.line_index(place.offset) + 1,
            column: place.offset - text.quoted_line(place.offset).start + 1,
        }
    }
}

/// How many newlines come before each block of a text, and before its end.
#[derive(Debug, Default)]
pub(crate) struct LineIndex(OnceLock<Vec<usize>>);

pub(crate) struct SourceText<'a> {
    pub(super) name: &'a [u8],
    pub(super) text: &'a [u8],
    own_lines: LineIndex,
    shared_lines: Option<&'a LineIndex>,
}

impl<'a> SourceText<'a> {
    pub(crate) fn new(name: &'a [u8], text: &'a [u8]) -> Self {
        Self {
            name,
            text,
            own_lines: LineIndex::default(),
            shared_lines: None,
        }
    }

    pub(crate) fn with_lines(self, shared_lines: Option<&'a LineIndex>) -> Self {
        Self {
            shared_lines,
            ..self
        }
    }

    fn newlines_before(&self) -> &[usize] {
        let LineIndex(counts) = self.shared_lines.unwrap_or(&self.own_lines);
        counts.get_or_init(|| {
            let totals = self.text.chunks(BLOCK_BYTES).scan(0, |total, block| {
                *total += count_newlines(block);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        })
    }

    /// A final newline starts an empty line.
    pub(super) fn line_count(&self) -> usize {
        self.line_index(self.text.len()) + 1
    }

    pub(super) fn line_index(&self, offset: usize) -> usize {
        let block = offset / BLOCK_BYTES;
        self.newlines_before()[block] + count_newlines(&self.text[block * BLOCK_BYTES..offset])
    }

    /// A line, with its newline.
    pub(super) fn line(&self, index: usize) -> Range<usize> {
        let counts = self.newlines_before();
        let start = index.checked_sub(1).map_or(0, |newline| {
            let block = counts.partition_point(|&count| count <= newline) - 1;
            let base = block * BLOCK_BYTES;
            let mut newlines = memchr_iter(b'\n', &self.text[base..]);
            let found = newlines.nth(newline - counts[block]);
            found.map_or(self.text.len(), |offset| base + offset + 1)
        });
        let end = memchr(b'\n', &self.text[start..]);
        start..end.map_or(self.text.len(), |offset| start + offset + 1)
    }

    /// The line that a message at `offset` quotes. A carriage return ends it too.
    pub(super) fn quoted_line(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.text.split_at(offset);
        let start = memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
        start..offset + memchr2(b'\n', b'\r', after).unwrap_or(after.len())
    }
}

fn count_newlines(text: &[u8]) -> usize {
    memchr_iter(b'\n', text).count()
}
