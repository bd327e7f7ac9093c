//! POSIX extended regular expressions on bytes, as FileCheck reads them.
//!
//! The leftmost match wins, and then the longest. `.` and `[^a]` stop at a newline, and `^` and
//! `$` match at each one. A [`Regex`] is put together from literal text and parsed
//! [`Fragment`]s, which costs so little that it can be built for a single search.
//!
//! ```
//! use costlit_posix_regex::{Builder, Fragment};
//!
//! let drink = Fragment::parse(b"tea|teapot", false)?;
//! let mut builder = Builder::new(false);
//! builder.literal(&b"a "[..]);
//! let group = builder.open_group();
//! builder.fragment(&drink);
//! builder.close_group(group);
//! let mut regex = builder.build();
//!
//! assert_eq!(regex.find(b"in a teapot", &|| false)?, Some(3..11));
//! assert_eq!(regex.group(group), 5..11);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod backtrack;
mod bracket;
mod budget;
mod builder;
mod byte_set;
mod direct;
mod prefilter;
mod program;
mod reverse;
mod simulate;
mod syntax;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use budget::SearchError;
pub use builder::Builder;
pub use prefilter::find_literal;
pub use syntax::{Fragment, SyntaxError};

use budget::Budget;
use builder::Sequence;
use prefilter::Prefilter;
use program::Program;

/// A regular expression, with the groups of its latest match.
#[derive(Debug)]
pub struct Regex<'a> {
    sequence: Sequence<'a>,
    /// Where each group starts and ends.
    slots: Vec<usize>,
    scratch: direct::Scratch,
    program: Option<Program<'a>>,
}

type Found = Result<Option<Range<usize>>, SearchError>;

/// The value of a slot whose group has not matched.
const UNSET: usize = usize::MAX;

impl<'a> Regex<'a> {
    fn new(sequence: Sequence<'a>) -> Self {
        Self {
            slots: vec![UNSET; 2 * sequence.group_count],
            sequence,
            scratch: direct::Scratch::default(),
            program: None,
        }
    }

    /// Finds the leftmost, longest match. A long search asks `is_cancelled` now and then.
    pub fn find(
        &mut self,
        haystack: &[u8],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Range<usize>>, SearchError> {
        if self.sequence.is_unmatchable {
            return Ok(None);
        }
        if self.sequence.is_flat {
            match self.find_direct(haystack, is_cancelled) {
                Err(SearchError::TooManySteps) if !self.sequence.has_backreferences() => {}
                found => return found,
            }
        }
        self.find_general(haystack, is_cancelled)
    }

    /// Gives `take` the start and the end of every match that begins at one of `starts`, as far as
    /// the limits allow. A back-reference matches nothing.
    pub fn each_match(
        &mut self,
        haystack: &[u8],
        starts: Range<usize>,
        take: &mut dyn FnMut(usize, usize),
    ) {
        if self.program.is_none() {
            self.program = Program::compile(&self.sequence).ok();
        }
        if let Some(program) = &self.program {
            let _ = simulate::each_match(
                program,
                haystack,
                starts,
                Budget::full(haystack, &|| false),
                take,
            );
        }
    }

    /// What a group from [`Builder::open_group`] held in the latest match.
    pub fn group(&self, group: usize) -> Range<usize> {
        self.slots[2 * group - 2]..self.slots[2 * group - 1]
    }

    fn find_direct(&mut self, haystack: &[u8], is_cancelled: &dyn Fn() -> bool) -> Found {
        let budget = if self.sequence.has_backreferences() {
            Budget::full(haystack, is_cancelled)
        } else {
            Budget::brief(haystack, self.sequence.items.len(), is_cancelled)
        };
        let (slots, scratch) = (&mut self.slots, &mut self.scratch);
        direct::find(&self.sequence, haystack, slots, scratch, budget)
    }

    fn find_general(&mut self, haystack: &[u8], is_cancelled: &dyn Fn() -> bool) -> Found {
        let mut starts = Prefilter::new(&self.sequence, haystack);
        if starts.next_start(0).is_none() {
            return Ok(None);
        }
        let program = match &mut self.program {
            Some(program) => program,
            empty => empty.insert(Program::compile(&self.sequence)?),
        };
        let budget = Budget::full(haystack, is_cancelled);
        if self.sequence.has_backreferences() {
            backtrack::find(program, haystack, starts, &mut self.slots, budget)
        } else {
            simulate::find(program, haystack, starts, &mut self.slots, budget)
        }
    }
}
