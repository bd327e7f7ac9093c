//! Finds where a match could start, by searching for text that it must contain.

use memchr::{memchr, memmem, memrchr};

use crate::builder::{Item, Sequence};
use crate::syntax::UNBOUNDED;

/// Finds `needle` in `haystack`, at little cost when it is near the start.
#[inline]
pub fn find_literal(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    // Preparing a substring searcher costs more than a few plain comparisons.
    const QUICK_TRIES: usize = 4;
    const NEARBY: usize = 4;
    let Some(&first) = needle.first() else {
        return Some(0);
    };
    let mut from = 0;
    for _ in 0..QUICK_TRIES {
        let rest = &haystack[from..];
        let nearby = rest.iter().take(NEARBY).position(|&byte| byte == first);
        from += nearby.or_else(|| memchr(first, rest))?;
        if haystack[from..].starts_with(needle) {
            return Some(from);
        }
        from += 1;
    }
    Some(from + memmem::find(&haystack[from..], needle)?)
}

pub(crate) struct Prefilter<'a> {
    haystack: &'a [u8],
    /// Text that every match contains. It is empty if none is known.
    required: &'a [u8],
    /// The most bytes of a match that can come before that text.
    max_lead: usize,
    is_within_line: bool,
    /// Where the text was last found.
    hit: Option<usize>,
}

impl<'a> Prefilter<'a> {
    pub(crate) fn new(sequence: &'a Sequence<'_>, haystack: &'a [u8]) -> Self {
        let longest = sequence.longest_text.filter(|_| !sequence.ignore_case);
        let (lead, required) = match longest.map(|index| sequence.items.split_at(index)) {
            Some((lead, [Item::Text(text), ..])) => (lead, &text[..]),
            _ => (&[][..], &[][..]),
        };
        Self {
            haystack,
            required,
            max_lead: lead.iter().map(max_length).fold(0, usize::saturating_add),
            is_within_line: !sequence.matches_newline,
            hit: None,
        }
    }

    /// The first position from `from` on at which a match could start.
    #[inline]
    pub(crate) fn next_start(&mut self, from: usize) -> Option<usize> {
        if self.hit.is_some_and(|hit| from <= hit) {
            return Some(from);
        }
        if self.required.is_empty() {
            return (from <= self.haystack.len()).then_some(from);
        }
        let hit = from + find_literal(self.haystack.get(from..)?, self.required)?;
        let mut start = from.max(hit.saturating_sub(self.max_lead));
        if self.is_within_line {
            start += memrchr(b'\n', &self.haystack[start..hit]).map_or(0, |newline| newline + 1);
        }
        self.hit = Some(hit);
        Some(start)
    }
}

fn max_length(item: &Item<'_>) -> usize {
    match item {
        Item::Text(text) => text.len(),
        Item::Run(run) => run.max,
        Item::Anchor(_) | Item::Save(_) => 0,
        Item::Backreference(_) | Item::Nested(..) => UNBOUNDED,
    }
}
