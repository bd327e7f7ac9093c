//! The texts that messages point into.

use std::cell::OnceCell;
use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr2};

use super::{Location, Origin};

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

pub(crate) struct SourceText<'a> {
    pub(super) name: &'a [u8],
    pub(super) text: &'a [u8],
    line_starts: OnceCell<Vec<usize>>,
}

impl<'a> SourceText<'a> {
    pub(crate) fn new(name: &'a [u8], text: &'a [u8]) -> Self {
        Self {
            name,
            text,
            line_starts: OnceCell::new(),
        }
    }

    /// Where each line starts. A final newline starts an empty line.
    pub(super) fn line_starts(&self) -> &[usize] {
        let after_newlines = || memchr_iter(b'\n', self.text).map(|newline| newline + 1);
        self.line_starts
            .get_or_init(|| std::iter::once(0).chain(after_newlines()).collect())
    }

    pub(super) fn line_index(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    /// A line, with its newline.
    pub(super) fn line(&self, index: usize) -> Range<usize> {
        let starts = self.line_starts();
        starts[index]..starts.get(index + 1).copied().unwrap_or(self.text.len())
    }

    /// The line that a message at `offset` quotes. A carriage return ends it too.
    pub(super) fn quoted_line(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.text.split_at(offset);
        let start = memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
        start..offset + memchr2(b'\n', b'\r', after).unwrap_or(after.len())
    }
}
