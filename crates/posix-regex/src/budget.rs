//! The limits on one search.

/// The most instructions in a regex, once its counted repeats are written out.
pub(crate) const MAX_INSTRUCTIONS: usize = 1_000_000;

const BASE_STEPS: usize = 50_000_000;
const STEPS_PER_BYTE: usize = 256;
const STEPS_BETWEEN_POLLS: usize = 1 << 16;

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    #[error("regex is too large: the limit is {MAX_INSTRUCTIONS} instructions")]
    TooLarge,
    #[error(
        "regex backtracks too much: the limit is {BASE_STEPS} steps, \
         plus {STEPS_PER_BYTE} for each byte searched"
    )]
    TooManySteps,
    #[error("the search was cancelled")]
    Cancelled,
}

/// Counts the steps of a search.
pub(crate) struct Budget<'a> {
    spent: usize,
    next_poll: usize,
    limit: usize,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub(crate) fn full(haystack: &[u8], is_cancelled: &'a dyn Fn() -> bool) -> Self {
        let scaled = haystack.len().saturating_mul(STEPS_PER_BYTE);
        Self::new(scaled.saturating_add(BASE_STEPS), is_cancelled)
    }

    /// For an attempt that has a linear-time engine to fall back on.
    pub(crate) fn brief(haystack: &[u8], items: usize, is_cancelled: &'a dyn Fn() -> bool) -> Self {
        let full = Self::full(haystack, is_cancelled);
        Self {
            limit: full.limit.min(haystack.len().saturating_mul(4 * items)),
            ..full
        }
    }

    fn new(limit: usize, is_cancelled: &'a dyn Fn() -> bool) -> Self {
        Self {
            spent: 0,
            next_poll: STEPS_BETWEEN_POLLS,
            limit,
            is_cancelled,
        }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), SearchError> {
        self.spent += steps;
        if self.spent < self.next_poll {
            return Ok(());
        }
        self.poll()
    }

    #[cold]
    fn poll(&mut self) -> Result<(), SearchError> {
        self.next_poll = self.spent + STEPS_BETWEEN_POLLS;
        if (self.is_cancelled)() {
            Err(SearchError::Cancelled)
        } else if self.spent > self.limit {
            Err(SearchError::TooManySteps)
        } else {
            Ok(())
        }
    }
}
