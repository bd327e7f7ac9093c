//! A stretch of text that knows where it is in its file.

use std::ops::Range;

use super::Problem;
use crate::canonical::is_blank;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub(crate) rest: &'a [u8],
    pub(crate) offset: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(file: &'a [u8], span: Range<usize>) -> Self {
        Self {
            offset: span.start,
            rest: &file[span],
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn starts_with(self, text: &str) -> bool {
        self.rest.starts_with(text.as_bytes())
    }

    pub(super) fn find(self, byte: u8) -> Option<usize> {
        self.rest.iter().position(|&other| other == byte)
    }

    /// Moves past `length` bytes and returns them.
    pub(super) fn take(&mut self, length: usize) -> Self {
        let (taken, rest) = self.rest.split_at(length);
        let taken = Self {
            rest: taken,
            offset: self.offset,
        };
        *self = Self {
            rest,
            offset: self.offset + length,
        };
        taken
    }

    pub(super) fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> Self {
        self.take(
            self.rest
                .iter()
                .take_while(|&&byte| is_wanted(byte))
                .count(),
        )
    }

    /// Moves past the next `separator`, if there is one, and returns what came before it.
    pub(super) fn take_through(&mut self, separator: u8) -> Option<Self> {
        let before = self.take(self.find(separator)?);
        self.take(1);
        Some(before)
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.starts_with(text);
        if is_next {
            self.take(text.len());
        }
        is_next
    }

    pub(super) fn skip_blanks(&mut self) {
        self.take_while(is_blank);
    }

    pub(super) fn trim_end(&mut self) {
        while let [rest @ .., b' ' | b'\t'] = self.rest {
            self.rest = rest;
        }
    }

    /// The text from here to a later cursor.
    pub(super) fn up_to(mut self, end: Self) -> Self {
        self.take(end.offset - self.offset)
    }

    pub(super) fn problem(self, message: impl Into<String>) -> Problem {
        Problem::new(self.offset, message)
    }

    /// Reads a variable's name, with its `$` or `@`.
    pub(super) fn variable_name(&mut self) -> Result<Self, Problem> {
        let mut after = *self;
        let role = match (after.eat("$"), self.starts_with("@") && after.eat("@")) {
            (true, _) => "global ",
            (_, true) => "pseudo ",
            _ => "",
        };
        match after.rest.first() {
            None => return Err(after.problem(format!("empty {role}variable name")).spaced()),
            Some(&byte) if byte.is_ascii_alphabetic() || byte == b'_' => {}
            Some(_) => return Err(self.problem("invalid variable name").spaced()),
        }
        after.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        Ok(self.take(after.offset - self.offset))
    }
}

impl std::fmt::Display for Cursor<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        bstr::BStr::new(self.rest).fmt(formatter)
    }
}
