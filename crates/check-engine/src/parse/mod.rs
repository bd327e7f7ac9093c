//! Turns a check file and the patterns of the command line into checks.

mod cursor;
mod defines;
mod expression;
mod file;
mod numeric_block;
mod template;

use std::ops::Range;
use std::rc::Rc;

use costlit_posix_regex::{Fragment, SyntaxError};
use rustc_hash::FxHashMap;

pub(crate) use cursor::Cursor;
pub(crate) use defines::Defines;
pub(crate) use file::implicit_source;
pub(crate) use template::part_length;

use crate::pattern::Regex;
use crate::variables::Names;
use crate::{Options, Verdict};

/// What is remembered from one pattern to the next.
pub(crate) struct Parser<'a> {
    options: &'a Options,
    pub(crate) names: Names<'a>,
    /// Most files use a few regexes many times.
    regexes: FxHashMap<Vec<u8>, Rc<Regex>>,
}

/// A fault at an offset into the text that is being parsed.
#[derive(Debug)]
pub(crate) struct Problem {
    pub(crate) offset: usize,
    pub(crate) message: String,
    /// FileCheck prints a blank line after some messages.
    pub(crate) is_spaced: bool,
    pub(crate) verdict: Verdict,
}

impl Problem {
    pub(crate) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
            is_spaced: false,
            verdict: Verdict::Error,
        }
    }

    fn spaced(self) -> Self {
        Self {
            is_spaced: true,
            ..self
        }
    }
}

impl<'a> Parser<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self {
            options,
            names: Names::default(),
            regexes: FxHashMap::default(),
        }
    }

    fn regex(&mut self, text: &[u8]) -> Result<Rc<Regex>, SyntaxError> {
        if let Some(regex) = self.regexes.get(text) {
            return Ok(Rc::clone(regex));
        }
        let fragment = Fragment::parse(text, self.options.ignore_case)?;
        let regex = Rc::new(Regex {
            text: text.to_vec(),
            fragment,
        });
        self.regexes.insert(text.to_vec(), Rc::clone(&regex));
        Ok(regex)
    }
}

/// The pattern within `span`, which is the rest of a directive's line.
#[inline]
pub(crate) fn pattern_span(text: &[u8], span: Range<usize>, options: &Options) -> Range<usize> {
    let mut cursor = Cursor::new(text, span);
    if !options.keeps_padding() {
        cursor.skip_blanks();
        cursor.trim_end();
    }
    cursor.offset..cursor.offset + cursor.rest.len()
}
