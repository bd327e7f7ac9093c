//! The cheapest way to edit a pattern so that it matches a line, found by A* search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use bstr::ByteSlice;
use costlit_posix_regex::{Builder, Regex};
use rustc_hash::FxHashMap;

use super::{Filling, Item, Pattern};
use crate::words::{Class, first_token, is_inside_word, is_operand_byte, is_word_byte, run_length};

/// A number is the likeliest token to change.
const OTHER_NUMBER: u32 = 5;
const OTHER_TOKEN: u32 = 10;
const OTHER_BLANK: u32 = 2;
/// More than a replacement, or a changed word at either end would just be dropped.
const DROPPED: u32 = 13;
/// For giving up a word that the line does have, rather than bridging the way to it.
const PASSED_OVER: u32 = 10;
const FIRST_INSERTED: u32 = 7;
const FURTHER_INSERTED: u32 = 2;
/// For a pattern that starts or ends within a word.
const RAGGED_EDGE: u32 = 5;
/// For a replacement that stops within a word.
const PART_OF_WORD: u32 = 1;
/// For one that starts within an operand, such as after the `%` of a name.
const PART_OF_OPERAND: u32 = 8;
/// For dropping the first word while the line has others in its place.
const LOST_START: u32 = 6;

/// The search gives up after this many places for each item and each byte.
const PLACES_PER_UNIT: usize = 64;

pub(super) struct Alignment {
    pub(super) cost: u32,
    pub(super) moves: Vec<Move>,
    /// Stands for the text of the edited pattern.
    pub(super) wording: u64,
    /// Another wording is as cheap.
    pub(super) is_tied: bool,
}

/// An item that is kept or replaced by `bytes` of the line, or without an item an insertion.
pub(super) struct Move {
    pub(super) item: Option<usize>,
    pub(super) bytes: Range<usize>,
    pub(super) is_kept: bool,
}

/// Every move leads to a greater place, so a place's ties are all known when it is taken up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Place {
    item: u32,
    at: u32,
    is_inserting: bool,
}

#[derive(Clone, Copy)]
struct Arrival {
    cost: u32,
    from: Option<Place>,
    is_kept: bool,
    wording: u64,
    is_tied: bool,
}

struct Search<'s, 'a> {
    pattern: &'s Pattern<'a>,
    items: &'s [Item<'a>],
    line: &'s [u8],
    /// For each item, whether it is text that the line lacks.
    is_absent: Vec<bool>,
    /// The least that the items from each one on will cost.
    still_to_pay: Vec<u32>,
    regexes: FxHashMap<usize, Regex<'a>>,
    arrivals: FxHashMap<Place, Arrival>,
    queue: BinaryHeap<Reverse<(u32, Place)>>,
}

/// None if it would cost more than `limit`, or take too long to find.
pub(super) fn align(pattern: &Pattern, line: &[u8], limit: u32) -> Option<Alignment> {
    let mut search = Search::new(pattern, line);
    let goal = search.place(search.items.len() + 1, 0);
    search.start();
    for _ in 0..PLACES_PER_UNIT * (search.items.len() + line.len()) {
        let Reverse((estimate, place)) = search.queue.pop().filter(|next| next.0.0 <= limit)?;
        let arrival = search.arrivals[&place];
        if place == goal {
            return Some(search.alignment(arrival));
        } else if estimate == arrival.cost + search.still_to_pay[place.item as usize] {
            search.go_on(place, arrival);
        }
    }
    None
}

impl<'s, 'a> Search<'s, 'a> {
    fn new(pattern: &'s Pattern<'a>, line: &'s [u8]) -> Self {
        let items = pattern.items();
        let lacks = |text: &[u8]| match pattern.plan.options.ignore_case {
            true => !line
                .to_ascii_lowercase()
                .contains_str(text.to_ascii_lowercase()),
            false => !line.contains_str(text),
        };
        let is_absent: Vec<bool> = items
            .iter()
            .map(|item| pattern.text_of(item).is_some_and(lacks))
            .collect();
        let mut still_to_pay = vec![0; items.len() + 2];
        for (index, item) in items.iter().enumerate().rev() {
            let least = match item.token {
                Some((Class::Blank, _)) => OTHER_BLANK,
                Some((Class::Number, _)) | None => OTHER_NUMBER,
                _ => OTHER_TOKEN,
            };
            still_to_pay[index] = still_to_pay[index + 1] + least * u32::from(is_absent[index]);
        }
        Self {
            pattern,
            items,
            line,
            is_absent,
            still_to_pay,
            regexes: FxHashMap::default(),
            arrivals: FxHashMap::with_capacity_and_hasher(
                8 * items.len() + line.len(),
                Default::default(),
            ),
            queue: BinaryHeap::new(),
        }
    }

    fn place(&self, item: usize, at: usize) -> Place {
        Place {
            item: item as u32,
            at: at as u32,
            is_inserting: false,
        }
    }

    /// The part of the line that a pattern has to span under `--match-full-lines`.
    fn required_span(&self) -> Option<Range<usize>> {
        let (line, is_strict) = (self.line, self.pattern.plan.options.strict_whitespace);
        let end = if is_strict {
            line.len()
        } else {
            line.trim_ascii_end().len()
        };
        let start = if is_strict {
            0
        } else {
            end - line.trim_ascii().len()
        };
        self.pattern.spans_whole_line().then_some(start..end)
    }

    fn start(&mut self) {
        let starts = self
            .required_span()
            .map_or(0..=self.line.len(), |span| span.start..=span.start);
        for at in starts {
            let is_ragged = is_inside_word(self.line, at);
            if !is_ragged
                || self
                    .pattern
                    .text_of(&self.items[0])
                    .is_none_or(|text| self.has_at(at, text))
            {
                let cost = RAGGED_EDGE * u32::from(is_ragged);
                self.arrive(
                    self.place(0, at),
                    Arrival {
                        cost,
                        from: None,
                        is_kept: true,
                        wording: 0,
                        is_tied: false,
                    },
                );
            }
        }
    }

    fn arrive(&mut self, place: Place, arrival: Arrival) {
        match self.arrivals.entry(place) {
            Entry::Vacant(entry) => _ = entry.insert(arrival),
            Entry::Occupied(mut entry) if arrival.cost < entry.get().cost => {
                _ = entry.insert(arrival)
            }
            Entry::Occupied(entry) => {
                let known = entry.into_mut();
                known.is_tied |= arrival.cost == known.cost
                    && (arrival.is_tied || arrival.wording != known.wording);
                return;
            }
        }
        self.queue.push(Reverse((
            arrival.cost + self.still_to_pay[place.item as usize],
            place,
        )));
    }

    /// `written` is what the move adds to the edited pattern.
    fn step(
        &mut self,
        (place, so_far): (Place, Arrival),
        to: Place,
        cost: u32,
        is_kept: bool,
        written: &[u8],
    ) {
        let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        // Blanks at either end of a pattern mean nothing.
        let wording = written
            .iter()
            .filter(|&&byte| byte != b' ')
            .fold(so_far.wording, mix);
        self.arrive(
            to,
            Arrival {
                cost: so_far.cost + cost,
                from: Some(place),
                is_kept,
                wording,
                is_tied: so_far.is_tied,
            },
        );
    }

    fn go_on(&mut self, place: Place, arrival: Arrival) {
        let (index, at, here) = (place.item as usize, place.at as usize, (place, arrival));
        let is_ragged = is_inside_word(self.line, at);
        let required = self.required_span();
        if index < self.items.len() {
            self.keep(here);
            self.replace(here);
        } else if required.as_ref().is_none_or(|span| at >= span.end) {
            self.step(
                here,
                self.place(index + 1, 0),
                RAGGED_EDGE * u32::from(is_ragged),
                true,
                b"",
            );
        }
        let is_within = required.is_some() || index > 0 && index < self.items.len();
        if let Some((class, length)) =
            first_token(&self.line[at..]).filter(|_| is_within && self.may_cut(index, at))
        {
            let cost = match class {
                _ if !place.is_inserting => FIRST_INSERTED,
                Class::Blank => 0,
                _ => FURTHER_INSERTED,
            };
            let to = Place {
                is_inserting: true,
                ..self.place(index, at + length)
            };
            self.step(here, to, cost, false, &self.line[at..at + length]);
        }
    }

    fn keep(&mut self, here: (Place, Arrival)) {
        let (index, at) = (here.0.item as usize, here.0.at as usize);
        let (pattern, item) = (self.pattern, &self.items[index]);
        let written = &pattern.check.source[item.source.clone()];
        let ends = match (pattern.text_of(item), &pattern.fillings[item.part]) {
            (Some(text), _) if self.has_at(at, text) => vec![at + text.len()],
            (Some(_), _) => return,
            (None, Filling::Regex(fragment)) => {
                let regex = self.regexes.entry(index).or_insert_with(|| {
                    let mut builder = Builder::new(pattern.plan.options.ignore_case);
                    builder.fragment(fragment);
                    builder.build()
                });
                regex.ends(self.line, at).unwrap_or_default()
            }
            // A byte at a time, so that the many places where a wildcard may start share the work.
            (None, _) => {
                if at < self.line.len() {
                    self.step(here, self.place(index, at + 1), 0, true, b"");
                }
                vec![at]
            }
        };
        for end in ends {
            self.step(here, self.place(index + 1, end), 0, true, written);
        }
    }

    fn replace(&mut self, here: (Place, Arrival)) {
        let (index, at) = (here.0.item as usize, here.0.at as usize);
        let (item, line) = (&self.items[index], self.line);
        let class = match (item.token, &self.pattern.fillings[item.part]) {
            (Some((class, _)), _) => Some(class),
            (None, Filling::Anything | Filling::Unknown | Filling::Repeat(_)) => return,
            (None, _) => None,
        };
        let is_there = |(_, word): (Class, &[u8])| {
            !self.is_absent[index]
                && line
                    .split(|&byte| !is_word_byte(byte))
                    .any(|other| other == word)
        };
        let extra =
            PASSED_OVER * u32::from(class == Some(Class::Word) && item.token.is_some_and(is_there));
        let dropped = if class == Some(Class::Blank) {
            OTHER_BLANK
        } else {
            DROPPED + LOST_START * u32::from(index == 0 && !line[..at].trim_ascii().is_empty())
        };
        self.step(here, self.place(index + 1, at), dropped + extra, false, b"");

        let Some((other, length)) = first_token(&line[at..]).filter(|_| self.may_cut(index, at))
        else {
            return;
        };
        let (cost, length) = match (class, other) {
            (Some(Class::Blank), Class::Blank) => (OTHER_BLANK, length),
            (_, Class::Blank) | (Some(Class::Blank), _) => return,
            (Some(Class::Number) | None, Class::Number) => (OTHER_NUMBER, length),
            (None, _) => (
                OTHER_TOKEN,
                length.max(run_length(&line[at..], is_operand_byte)),
            ),
            (Some(class), _) if (class == Class::Mark) != (other == Class::Mark) => return,
            (Some(_), _) => (OTHER_TOKEN, length),
        };
        let is_unspoken_for = index == 0 || self.is_block(index - 1);
        let starts_late = is_unspoken_for
            && at > 0
            && is_operand_byte(line[at - 1])
            && !(index == 0 && line[at - 1] == b'.');
        let shortest = if class.is_some() && self.is_block(index + 1) {
            1
        } else {
            length
        };
        for taken in shortest..=length {
            let cost = cost
                + extra
                + PART_OF_OPERAND * u32::from(starts_late)
                + PART_OF_WORD * u32::from(taken < length);
            self.step(
                here,
                self.place(index + 1, at + taken),
                cost,
                false,
                &line[at..at + taken],
            );
        }
    }

    fn has_at(&self, at: usize, text: &[u8]) -> bool {
        self.line.get(at..at + text.len()).is_some_and(|there| {
            there == text
                || self.pattern.plan.options.ignore_case && there.eq_ignore_ascii_case(text)
        })
    }

    fn is_block(&self, index: usize) -> bool {
        self.items
            .get(index)
            .is_some_and(|item| item.token.is_none())
    }

    /// An edit starts within a word only where a block has ended there.
    fn may_cut(&self, index: usize, at: usize) -> bool {
        !is_inside_word(self.line, at) || index > 0 && self.is_block(index - 1)
    }

    fn alignment(&self, last: Arrival) -> Alignment {
        let mut moves = Vec::new();
        let mut to = last.from;
        while let Some(place) = to {
            let Arrival { from, is_kept, .. } = self.arrivals[&place];
            moves.extend(from.map(|from| Move {
                item: (from.item < place.item).then_some(from.item as usize),
                bytes: from.at as usize..place.at as usize,
                is_kept,
            }));
            to = from;
        }
        moves.reverse();
        Alignment {
            cost: last.cost,
            moves,
            wording: last.wording,
            is_tied: last.is_tied,
        }
    }
}
