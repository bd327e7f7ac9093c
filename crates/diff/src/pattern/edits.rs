//! The single edits that lead from a pattern to a line, and what each costs.

use std::cell::RefCell;
use std::ops::Range;

use bstr::ByteSlice;
use costlit_posix_regex::{Builder, Regex};

use super::{Filling, Item, Pattern};
use crate::words::{
    Class, first_token, is_blank, is_inside_word, is_operand_byte, is_word_byte, run_length,
};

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

/// The rest of an alignment that cannot be finished. Costs can still be added to it.
const IMPOSSIBLE: u32 = u32::MAX / 2;

/// How far an alignment has come in the pattern and in the line. Every edit leads to a greater
/// place, so a place's ties are all known when it is taken up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    pub(super) item: u32,
    pub(super) at: u32,
    is_inserting: bool,
}

pub(super) struct Edit<'s> {
    pub(super) to: Place,
    pub(super) cost: u32,
    pub(super) is_kept: bool,
    /// What it adds to the edited pattern.
    pub(super) written: &'s [u8],
}

pub(super) struct Edits<'s, 'a> {
    pattern: &'s Pattern<'a>,
    line: &'s [u8],
    items: Vec<Prepared<'s, 'a>>,
    /// The token that starts at each offset of the line.
    tokens: Vec<Option<(Class, usize)>>,
    /// The part of the line that a pattern has to span under `--match-full-lines`.
    required: Option<Range<usize>>,
    indent: usize,
    /// The least that the items from each one on will cost, for text that the line lacks.
    pub(super) still_to_pay: Vec<u32>,
}

struct Prepared<'s, 'a> {
    item: &'s Item<'a>,
    text: Option<&'s [u8]>,
    regex: Option<RefCell<Regex<'a>>>,
    /// What it costs besides to give the item up.
    extra: u32,
}

/// For each place, what the cheapest way from there to the goal costs.
pub(super) struct Distances {
    costs: Vec<u32>,
    offsets: usize,
}

impl Place {
    fn new(item: usize, at: usize) -> Self {
        Self {
            item: item as u32,
            at: at as u32,
            is_inserting: false,
        }
    }
}

impl<'s> Edit<'s> {
    fn keeping(item: usize, at: usize, written: &'s [u8]) -> Self {
        Self {
            to: Place::new(item, at),
            cost: 0,
            is_kept: true,
            written,
        }
    }
}

impl Distances {
    pub(super) fn of(&self, place: Place) -> u32 {
        self.costs[self.index(place)]
    }

    fn index(&self, place: Place) -> usize {
        2 * (place.item as usize * self.offsets + place.at as usize)
            + usize::from(place.is_inserting)
    }
}

impl<'s, 'a> Edits<'s, 'a> {
    pub(super) fn new(pattern: &'s Pattern<'a>, line: &'s [u8]) -> Self {
        let (items, options) = (pattern.items(), pattern.plan.options);
        let lowered = options.ignore_case.then(|| line.to_ascii_lowercase());
        let lacks = |text: &[u8]| match &lowered {
            Some(line) => !line.contains_str(text.to_ascii_lowercase()),
            None => !line.contains_str(text),
        };
        let mut still_to_pay = vec![0; items.len() + 2];
        for (index, item) in items.iter().enumerate().rev() {
            let least = match item.token {
                Some((Class::Blank, _)) => OTHER_BLANK,
                Some((Class::Number, _)) | None => OTHER_NUMBER,
                _ => OTHER_TOKEN,
            };
            let is_absent = pattern.text_of(item).is_some_and(lacks);
            still_to_pay[index] = still_to_pay[index + 1] + least * u32::from(is_absent);
        }
        let mut words: Vec<&[u8]> = line.split(|&byte| !is_word_byte(byte)).collect();
        words.sort_unstable();
        let prepare = |item: &'s Item<'a>| {
            let is_there = matches!(item.token, Some((Class::Word, word)) if words.binary_search(&word).is_ok());
            let regex = match &pattern.fillings[item.part] {
                Filling::Regex(fragment) => {
                    let mut builder = Builder::new(options.ignore_case);
                    builder.fragment(fragment);
                    Some(RefCell::new(builder.build()))
                }
                _ => None,
            };
            Prepared {
                item,
                text: pattern.text_of(item),
                regex,
                extra: PASSED_OVER * u32::from(is_there),
            }
        };
        let indent = line.len() - line.trim_ascii_start().len();
        let required = match options.strict_whitespace {
            true => 0..line.len(),
            false => indent..line.trim_ascii_end().len(),
        };
        Self {
            pattern,
            line,
            items: items.iter().map(prepare).collect(),
            tokens: tokens_by_offset(line),
            required: pattern.spans_whole_line().then_some(required),
            indent,
            still_to_pay,
        }
    }

    /// The places where an alignment may start, each with its cost.
    pub(super) fn starts(&self) -> impl Iterator<Item = (Place, u32)> {
        let offsets =
            (self.required.as_ref()).map_or(0..=self.line.len(), |span| span.start..=span.start);
        offsets.filter_map(|at| {
            let is_ragged = is_inside_word(self.line, at);
            (!is_ragged || self.items[0].text.is_none_or(|text| self.has_at(at, text)))
                .then(|| (Place::new(0, at), RAGGED_EDGE * u32::from(is_ragged)))
        })
    }

    pub(super) fn goal(&self) -> Place {
        Place::new(self.items.len() + 1, 0)
    }

    pub(super) fn each_from(&self, place: Place, mut take: impl FnMut(Edit<'s>)) {
        self.advances(place.item as usize, place.at as usize, &mut take);
        self.insertion(place).into_iter().for_each(take);
    }

    /// Takes time and memory for every item at every offset.
    pub(super) fn distances(&self) -> Distances {
        let offsets = self.line.len() + 1;
        let mut costs = vec![IMPOSSIBLE; 2 * (self.items.len() + 1) * offsets];
        // The goal comes last.
        costs.push(0);
        let mut distances = Distances { costs, offsets };
        for item in (0..=self.items.len()).rev() {
            for at in (0..offsets).rev() {
                let mut least = IMPOSSIBLE;
                self.advances(item, at, &mut |edit| {
                    least = least.min(edit.cost + distances.of(edit.to))
                });
                for is_inserting in [false, true] {
                    let place = Place {
                        is_inserting,
                        ..Place::new(item, at)
                    };
                    let index = distances.index(place);
                    distances.costs[index] = (self.insertion(place))
                        .map_or(least, |edit| least.min(edit.cost + distances.of(edit.to)));
                }
            }
        }
        distances
    }

    /// The edits that deal with an item, or after the last one end the alignment.
    fn advances(&self, index: usize, at: usize, take: &mut impl FnMut(Edit<'s>)) {
        if index < self.items.len() {
            self.keep(index, at, take);
            self.replace(index, at, take);
        } else if self.required.as_ref().is_none_or(|span| at >= span.end) {
            let cost = RAGGED_EDGE * u32::from(is_inside_word(self.line, at));
            take(Edit {
                cost,
                ..Edit::keeping(index + 1, 0, b"")
            });
        }
    }

    #[inline]
    fn insertion(&self, place: Place) -> Option<Edit<'s>> {
        let (index, at) = (place.item as usize, place.at as usize);
        let is_within = self.required.is_some() || index > 0 && index < self.items.len();
        let (class, length) = self.token_to_cut(index, at).filter(|_| is_within)?;
        Some(Edit {
            to: Place {
                is_inserting: true,
                ..Place::new(index, at + length)
            },
            cost: match class {
                _ if !place.is_inserting => FIRST_INSERTED,
                Class::Blank => 0,
                _ => FURTHER_INSERTED,
            },
            is_kept: false,
            written: &self.line[at..at + length],
        })
    }

    fn keep(&self, index: usize, at: usize, take: &mut impl FnMut(Edit<'s>)) {
        let Prepared {
            item, text, regex, ..
        } = &self.items[index];
        let up_to = |end| {
            Edit::keeping(
                index + 1,
                end,
                &self.pattern.check.source[item.source.clone()],
            )
        };
        match (text, regex) {
            (Some(text), _) if self.has_at(at, text) => take(up_to(at + text.len())),
            (Some(_), _) => {}
            (None, Some(regex)) => {
                let ends = regex.borrow_mut().ends(self.line, at).unwrap_or_default();
                ends.into_iter().map(up_to).for_each(take);
            }
            // A byte at a time, so that the many places where a wildcard may start share the work.
            (None, None) => {
                if at < self.line.len() {
                    take(Edit::keeping(index, at + 1, b""));
                }
                take(up_to(at));
            }
        }
    }

    fn replace(&self, index: usize, at: usize, take: &mut impl FnMut(Edit<'s>)) {
        let (
            Prepared {
                item,
                text,
                regex,
                extra,
            },
            line,
        ) = (&self.items[index], self.line);
        if text.is_none() && regex.is_none() {
            return;
        }
        let class = item.token.map(|(class, _)| class);
        let by_bytes = |length: usize, cost: u32| Edit {
            to: Place::new(index + 1, at + length),
            cost: cost + extra,
            is_kept: false,
            written: &line[at..at + length],
        };
        let dropped = match class {
            Some(Class::Blank) => OTHER_BLANK,
            _ => DROPPED + LOST_START * u32::from(index == 0 && at > self.indent),
        };
        take(by_bytes(0, dropped));

        let Some((other, length)) = self.token_to_cut(index, at) else {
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
            let surcharge =
                PART_OF_OPERAND * u32::from(starts_late) + PART_OF_WORD * u32::from(taken < length);
            take(by_bytes(taken, cost + surcharge));
        }
    }

    #[inline]
    fn has_at(&self, at: usize, text: &[u8]) -> bool {
        let ignores_case = self.pattern.plan.options.ignore_case;
        let is_same = |(one, other): (&u8, &u8)| {
            one == other || ignores_case && one.eq_ignore_ascii_case(other)
        };
        (self.line.get(at..at + text.len()))
            .is_some_and(|there| there.iter().zip(text).all(is_same))
    }

    fn is_block(&self, index: usize) -> bool {
        self.items
            .get(index)
            .is_some_and(|it| it.item.token.is_none())
    }

    /// An edit starts within a word only where a block has ended there.
    #[inline]
    fn token_to_cut(&self, index: usize, at: usize) -> Option<(Class, usize)> {
        match self.tokens[at] {
            None if index > 0 && self.is_block(index - 1) => first_token(&self.line[at..]),
            token => token,
        }
    }
}

/// None within a word, and at the end.
fn tokens_by_offset(line: &[u8]) -> Vec<Option<(Class, usize)>> {
    let mut tokens = vec![None; line.len() + 1];
    for at in (0..line.len())
        .rev()
        .filter(|&at| !is_inside_word(line, at))
    {
        tokens[at] = match tokens[at + 1] {
            Some((Class::Blank, length)) if is_blank(line[at]) => Some((Class::Blank, length + 1)),
            _ => first_token(&line[at..]),
        };
    }
    tokens
}
