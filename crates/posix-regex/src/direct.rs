//! The direct engine, for a flat sequence of texts and runs. It compiles nothing.
//!
//! Given two matches of such a sequence from one start, taking the later of each pair of item
//! boundaries gives a match too. So the first match that greedy backtracking finds is the
//! longest, with the longest groups. Back-references spoil this, so with them every path is tried.

use crate::budget::{Budget, SearchError};
use crate::builder::{Item, Sequence, is_referred_to};
use crate::prefilter::Prefilter;
use crate::syntax::{Run, UNBOUNDED};
use crate::{Found, UNSET};

/// Memory that searches reuse.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    choices: Vec<Choice>,
    /// For each unbounded run, the latest stretch of input in which it has been tried.
    explored: Vec<Stretch>,
    longest_slots: Vec<usize>,
}

/// A run, and the positions `lowest..limit` at which it could still end.
#[derive(Debug)]
struct Choice {
    item: usize,
    lowest: usize,
    limit: usize,
}

#[derive(Clone, Copy, Debug)]
struct Stretch {
    start: usize,
    end: usize,
}

const UNEXPLORED: Stretch = Stretch {
    start: UNSET,
    end: UNSET,
};

pub(crate) fn find(
    sequence: &Sequence<'_>,
    haystack: &[u8],
    slots: &mut [usize],
    scratch: &mut Scratch,
    budget: Budget<'_>,
) -> Found {
    scratch.explored.clear();
    scratch.explored.resize(sequence.items.len(), UNEXPLORED);
    let mut search = Search {
        sequence,
        haystack,
        slots,
        scratch,
        budget,
    };
    let mut starts = Prefilter::new(sequence, haystack);
    let mut from = 0;
    while let Some(start) = starts.next_start(from) {
        if let Some(end) = search.longest_from(start)? {
            return Ok(Some(start..end));
        }
        from = start + 1;
    }
    Ok(None)
}

struct Search<'a> {
    sequence: &'a Sequence<'a>,
    haystack: &'a [u8],
    slots: &'a mut [usize],
    scratch: &'a mut Scratch,
    budget: Budget<'a>,
}

impl Search<'_> {
    fn longest_from(&mut self, start: usize) -> Result<Option<usize>, SearchError> {
        self.scratch.choices.clear();
        let mut longest = None;
        let mut resume = Some((0, start));
        while let Some((item, position)) = resume {
            let end = self.advance(item, position)?;
            if end > longest {
                if !self.sequence.has_backreferences() {
                    return Ok(end);
                }
                longest = end;
                self.slots[..].clone_into(&mut self.scratch.longest_slots);
            }
            resume = self.next_choice();
        }
        if longest.is_some() {
            self.slots.copy_from_slice(&self.scratch.longest_slots);
        }
        Ok(longest)
    }

    /// Matches items from `first` on. It stops at a mismatch, or at a run that leaves a choice.
    #[inline]
    fn advance(&mut self, first: usize, mut position: usize) -> Result<Option<usize>, SearchError> {
        for (index, item) in self.sequence.items.iter().enumerate().skip(first) {
            self.budget.spend(1)?;
            let rest = &self.haystack[position..];
            let length = match item {
                Item::Text(text) => {
                    starts_with(rest, text, self.sequence.ignore_case).then_some(text.len())
                }
                Item::Anchor(anchor) => anchor.holds(self.haystack, position).then_some(0),
                Item::Save(slot) => {
                    self.save(index, *slot, position);
                    Some(0)
                }
                Item::Backreference(group) => {
                    let text = captured(self.haystack, self.slots, *group);
                    text.filter(|text| starts_with(rest, text, false))
                        .map(<[u8]>::len)
                }
                Item::Run(run) => self.enter_run(index, run, position)?,
                Item::Nested(..) => None,
            };
            match length {
                Some(length) => position += length,
                None => return Ok(None),
            }
        }
        Ok(Some(position))
    }

    fn save(&mut self, item: usize, slot: usize, position: usize) {
        self.slots[slot] = position;
        if is_referred_to(self.sequence.backreferences, slot) {
            // What failed with the group's old text may succeed with the new.
            self.scratch.explored[item..].fill(UNEXPLORED);
        }
    }

    /// Gives the run's length if it has only one. Otherwise it records the choice of lengths.
    fn enter_run(
        &mut self,
        item: usize,
        run: &Run,
        start: usize,
    ) -> Result<Option<usize>, SearchError> {
        let explored = self.scratch.explored[item];
        if (explored.start..=explored.end).contains(&start) {
            return Ok(None);
        }
        // A run that reaches the explored stretch ends where that does.
        let scan_end = if start < explored.start {
            explored.start
        } else {
            UNSET
        };
        let scan_end = scan_end
            .min(start.saturating_add(run.max))
            .min(self.haystack.len());
        let length = run.set.span(&self.haystack[start..scan_end]);
        self.budget.spend(length / 4)?;
        if run.min == run.max {
            return Ok((length == run.min).then_some(length));
        }
        let mut end = start + length;
        let mut limit = end + 1;
        if end == explored.start {
            end = explored.end;
            limit = (explored.start + run.min).min(end + 1);
        }
        if run.max == UNBOUNDED {
            self.scratch.explored[item] = Stretch { start, end };
        }
        let lowest = start + run.min;
        if lowest < limit {
            self.scratch.choices.push(Choice {
                item,
                lowest,
                limit,
            });
        }
        Ok(None)
    }

    /// The item and position that follow the latest run's next shorter length.
    #[inline]
    fn next_choice(&mut self) -> Option<(usize, usize)> {
        while let Some(choice) = self.scratch.choices.last_mut() {
            let next_item = choice.item + 1;
            let next_byte = first_byte(self.sequence, next_item);
            let end = (choice.lowest..choice.limit)
                .rfind(|&end| next_byte.is_none_or(|byte| self.haystack.get(end) == Some(&byte)));
            if let Some(end) = end {
                choice.limit = end;
                return Some((next_item, end));
            }
            self.scratch.choices.pop();
        }
        None
    }
}

/// The byte that the items from `first` on start with, where that is plain to see.
fn first_byte(sequence: &Sequence<'_>, first: usize) -> Option<u8> {
    match sequence.items[first..]
        .iter()
        .find(|item| !matches!(item, Item::Save(_)))
    {
        Some(Item::Text(text)) if !sequence.ignore_case => text.first().copied(),
        _ => None,
    }
}

#[inline]
fn starts_with(haystack: &[u8], text: &[u8], ignore_case: bool) -> bool {
    match haystack.get(..text.len()) {
        Some(start) if ignore_case => start.eq_ignore_ascii_case(text),
        Some(start) => start.first() == text.first() && start == text,
        None => false,
    }
}

/// The text of a group, if it has matched.
pub(crate) fn captured<'a>(haystack: &'a [u8], slots: &[usize], group: usize) -> Option<&'a [u8]> {
    haystack.get(slots[2 * group - 2]..slots[2 * group - 1])
}
