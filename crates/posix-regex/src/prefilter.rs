//! Finds where a match could start, by searching for text that it must contain.

use std::ops::Range;

use memchr::{memchr, memchr2_iter, memmem, memrchr};

use crate::builder::{Item, Sequence};
use crate::syntax::UNBOUNDED;

/// Finds `needle` in `haystack`, at little cost when it is near the start.
#[inline]
pub fn find_literal(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    // Preparing a substring searcher costs more than a few plain comparisons.
    const QUICK_TRIES: usize = 4;
    const NEARBY: usize = 4;
    let (Some(&first), last) = (needle.first(), needle.last()) else {
        return Some(0);
    };
    let mut from = 0;
    for _ in 0..QUICK_TRIES {
        let rest = &haystack[from..];
        let nearby = rest.iter().take(NEARBY).position(|&byte| byte == first);
        from += nearby.or_else(|| memchr(first, rest))?;
        if haystack.get(from + needle.len() - 1) == last && haystack[from..].starts_with(needle) {
            return Some(from);
        }
        from += 1;
    }
    Some(from + memmem::find(&haystack[from..], needle)?)
}

pub(crate) struct Prefilter<'a> {
    haystack: &'a [u8],
    required: [Option<Required<'a>>; 2],
    is_within_line: bool,
    ignore_case: bool,
}

/// Text that every match contains.
struct Required<'a> {
    text: &'a [u8],
    /// The most bytes of a match that can come before it.
    max_lead: usize,
    /// The starts that its latest occurrence allows.
    starts: Range<usize>,
}

impl<'a> Prefilter<'a> {
    pub(crate) fn new(sequence: &'a Sequence<'_>, haystack: &'a [u8]) -> Self {
        let required = |index| match sequence.items.split_at(index) {
            (lead, [Item::Text(text), ..]) => Some(Required {
                text,
                max_lead: lead.iter().map(max_length).fold(0, usize::saturating_add),
                starts: 0..0,
            }),
            _ => None,
        };
        Self {
            haystack,
            required: sequence.longest_texts.map(|index| index.and_then(required)),
            is_within_line: !sequence.matches_newline,
            ignore_case: sequence.ignore_case,
        }
    }

    /// The first position from `from` on at which a match could start.
    #[inline]
    pub(crate) fn next_start(&mut self, mut from: usize) -> Option<usize> {
        loop {
            let start = self.allowed_by(0, from)?;
            from = self.allowed_by(1, start)?;
            if from == start {
                return (start <= self.haystack.len()).then_some(start);
            }
        }
    }

    #[inline]
    fn allowed_by(&mut self, which: usize, from: usize) -> Option<usize> {
        let Some(required) = &mut self.required[which] else {
            return Some(from);
        };
        if from >= required.starts.end {
            let find = if self.ignore_case {
                find_in_either_case
            } else {
                find_literal
            };
            let hit = from + find(self.haystack.get(from..)?, required.text)?;
            let mut start = from.max(hit.saturating_sub(required.max_lead));
            if self.is_within_line {
                start +=
                    memrchr(b'\n', &self.haystack[start..hit]).map_or(0, |newline| newline + 1);
            }
            required.starts = start..hit + 1;
        }
        Some(from.max(required.starts.start))
    }
}

fn find_in_either_case(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    let first = needle.first()?;
    memchr2_iter(
        first.to_ascii_lowercase(),
        first.to_ascii_uppercase(),
        haystack,
    )
    .find(|&start| {
        haystack[start..]
            .get(..needle.len())
            .is_some_and(|text| text.eq_ignore_ascii_case(needle))
    })
}

fn max_length(item: &Item<'_>) -> usize {
    match item {
        Item::Text(text) => text.len(),
        Item::Run(run) => run.max,
        Item::Anchor(_) | Item::Save(_) => 0,
        Item::Backreference(_) | Item::Nested(..) => UNBOUNDED,
    }
}
