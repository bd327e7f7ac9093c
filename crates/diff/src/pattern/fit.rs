//! How a pattern nearly matches a line.

use std::ops::Range;

use super::align::{Move, align};
use super::{Filling, Item, Match, Pattern};
use crate::words::{Class, first_token, is_word_byte, run_length, tokens};

/// What an alignment may cost for each unit of the pattern's weight, and besides.
const COST_PER_WEIGHT: u32 = 4;
const SPARE_COST: u32 = 30;

#[derive(Debug)]
pub(crate) struct Fit {
    /// What the pattern matches once it is changed.
    pub(crate) found: Match,
    pub(crate) changes: Vec<Change>,
    pub(crate) cost: u32,
    /// The weight of the items that stay, and that of all.
    pub(crate) kept: u32,
    pub(crate) total: u32,
    /// Two fits with the same wording make the same pattern.
    pub(crate) wording: u64,
    /// Other changes would do as well.
    pub(crate) is_tied: bool,
    pub(crate) changes_only_numbers: bool,
}

/// Some of the pattern's items, and what the output has in their place. Either may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) items: Range<usize>,
    pub(crate) actual: Range<usize>,
}

impl<'a> Pattern<'a> {
    /// None unless at least half of the pattern can stay. `span` lies within one line of `text`.
    pub(crate) fn fit(&self, text: &'a [u8], span: Range<usize>) -> Option<Fit> {
        let (items, line) = (self.items(), &text[span.clone()]);
        let total: u32 = items.iter().map(|item| self.weight(item)).sum();
        if total == 0 || self.plan.is_abandoned.get() || line.trim_ascii().is_empty() {
            return None;
        }
        let mut alignment = align(self, line, SPARE_COST + COST_PER_WEIGHT * total)?;
        finish_dotted_words(&mut alignment.moves, line);
        finish_phrase(&mut alignment.moves, line);
        let kept_items = alignment
            .moves
            .iter()
            .filter(|step| step.is_kept)
            .filter_map(|step| step.item);
        let kept = kept_items.map(|index| self.weight(&items[index])).sum();
        let changes = changes(&alignment.moves, span.start);
        if 2 * kept < total || changes.is_empty() {
            return None;
        }
        let is_number = |change: &Change| {
            let number = Some((Class::Number, change.actual.len()));
            change.items.len() == 1 && first_token(&text[change.actual.clone()]) == number
        };
        Some(Fit {
            found: self.match_when_changed(&alignment.moves, line, span.start)?,
            changes_only_numbers: changes.iter().all(is_number),
            changes,
            cost: alignment.cost,
            kept,
            total,
            wording: alignment.wording,
            is_tied: alignment.is_tied,
        })
    }

    pub(crate) fn changes_block(&self, change: &Change) -> bool {
        self.items()[change.items.clone()]
            .iter()
            .any(|item| item.token.is_none())
    }

    /// Whether a change drops words whose place a wildcard would take, rather than correct them.
    pub(crate) fn widens_wildcard(&self, change: &Change, text: &[u8]) -> bool {
        let (before, after) = (
            &self.items()[..change.items.start],
            &self.items()[change.items.end..],
        );
        let is_solid = |item: &&Item| !matches!(item.token, Some((Class::Blank, _)));
        let mut neighbours = before
            .iter()
            .rfind(is_solid)
            .into_iter()
            .chain(after.iter().find(is_solid));
        tokens(&text[change.actual.clone()]).count() < change.items.len()
            && neighbours.any(|item| matches!(self.fillings[item.part], Filling::Anything))
    }

    /// How much an item says about which line is meant.
    fn weight(&self, item: &Item) -> u32 {
        match (item.token, &self.fillings[item.part]) {
            (Some((Class::Blank, _)), _) | (None, Filling::Anything | Filling::Unknown) => 0,
            (Some((Class::Mark, _)), _) => 1,
            _ => 2,
        }
    }

    /// Only the regex engine knows which of several possible texts each capture takes.
    fn match_when_changed(&self, moves: &[Move], line: &'a [u8], offset: usize) -> Option<Match> {
        let mut regex = self.compile(|builder, groups| {
            for Move {
                item,
                bytes,
                is_kept,
            } in moves
            {
                let there = &line[bytes.clone()];
                match item.map(|index| &self.items()[index]) {
                    Some(item) if item.token.is_none() => {
                        self.push_part(builder, groups, item.part, (!is_kept).then_some(there));
                    }
                    None if *is_kept => {}
                    _ => builder.literal(there),
                }
            }
        });
        self.first_match(&mut regex, line, offset)
    }
}

/// A word that is replaced at either end of a pattern takes all of a name such as `vmov.f32`.
fn finish_dotted_words(moves: &mut [Move], line: &[u8]) {
    let is_replacement = |step: &&mut Move| !step.is_kept && !step.bytes.is_empty();
    if let Some(Move { bytes, .. }) = moves.first_mut().filter(is_replacement) {
        while let [before @ .., b'.'] = &line[..bytes.start]
            && let length @ 1.. = before
                .iter()
                .rev()
                .take_while(|&&byte| is_word_byte(byte))
                .count()
        {
            bytes.start -= length + 1;
        }
    }
    if let Some(Move { bytes, .. }) = moves.last_mut().filter(is_replacement) {
        while let [b'.', after @ ..] = &line[bytes.end..]
            && let length @ 1.. = run_length(after, is_word_byte)
        {
            bytes.end += length + 1;
        }
    }
}

/// A pattern that ends in several changed words takes the rest of their phrase.
fn finish_phrase(moves: &mut [Move], line: &[u8]) {
    let is_new_word =
        |step: &Move| !step.is_kept && matches!(&line[step.bytes.clone()], [b'a'..=b'z', ..]);
    if let [.., before, blank, last] = moves
        && is_new_word(before)
        && is_new_word(last)
        && line[blank.bytes.clone()] == *b" "
        && line[last.bytes.end..]
            .iter()
            .all(|&byte| byte == b' ' || byte.is_ascii_alphabetic())
    {
        last.bytes.end = line.trim_ascii_end().len().max(last.bytes.end);
    }
}

fn changes(moves: &[Move], offset: usize) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut next_item = 0;
    for run in moves.chunk_by(|one, other| one.is_kept == other.is_kept) {
        let items = next_item..next_item + run.iter().filter(|step| step.item.is_some()).count();
        next_item = items.end;
        if !run[0].is_kept {
            let actual = offset + run[0].bytes.start..offset + run[run.len() - 1].bytes.end;
            changes.push(Change { items, actual });
        }
    }
    changes
}
