//! The single edits that lead from a pattern to a line, and what each costs.

use std::cell::RefCell;
use std::ops::Range;

use bstr::ByteSlice;
use costlit_posix_regex::{Builder, Regex, find_literal};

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

/// Its class and its length.
pub(super) type Token = (Class, usize);

/// How far an alignment has come in the pattern and in the line. Every edit leads to a greater
/// place, so a place's ties are all known when it is taken up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    pub(super) item: u32,
    pub(super) at: u32,
    pub(super) is_inserting: bool,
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
    tokens: Vec<Option<Token>>,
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

impl<'s, 'a> Edits<'s, 'a> {
    pub(super) fn new(pattern: &'s Pattern<'a>, line: &'s [u8]) -> Self {
        let (items, options) = (pattern.items(), pattern.plan.options);
        let lowered = options.ignore_case.then(|| line.to_ascii_lowercase());
        let lacks = |text: &[u8]| match &lowered {
            Some(line) => !line.contains_str(text.to_ascii_lowercase()),
            None => find_literal(line, text).is_none(),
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

    pub(super) fn item_count(&self) -> usize {
        self.items.len()
    }

    pub(super) fn offset_count(&self) -> usize {
        self.line.len() + 1
    }

    pub(super) fn each_from(&self, place: Place, mut take: impl FnMut(Edit<'s>)) {
        let (index, at) = (place.item as usize, place.at as usize);
        let token = self.token_to_cut(self.is_after_block(index), at);
        if index == self.items.len() {
            let end = |cost| Edit {
                cost,
                ..Edit::keeping(index + 1, 0, b"")
            };
            self.ending(at).map(end).into_iter().for_each(&mut take);
        } else {
            self.keep(index, at, &mut take);
            if !self.is_wildcard(index) {
                let (costs, late_from) = self.dropping(index);
                take(self.replacement(index, at..at, costs[usize::from(at >= late_from)]));
                token
                    .into_iter()
                    .for_each(|token| self.replace(index, at, token, &mut take));
            }
        }
        if let Some((class, length)) = token
            && let Some(costs) = self.inserting(index, class)
        {
            take(Edit {
                to: Place {
                    is_inserting: true,
                    ..Place::new(index, at + length)
                },
                cost: costs[usize::from(place.is_inserting)],
                is_kept: false,
                written: &self.line[at..at + length],
            });
        }
    }

    /// What it costs to end here, after the last item.
    pub(super) fn ending(&self, at: usize) -> Option<u32> {
        let may_end = self.required.as_ref().is_none_or(|span| at >= span.end);
        may_end.then(|| RAGGED_EDGE * u32::from(is_inside_word(self.line, at)))
    }

    /// What a token costs before an item, as the first of an insertion and as a further one.
    #[inline]
    pub(super) fn inserting(&self, index: usize, class: Class) -> Option<[u32; 2]> {
        let is_within = self.required.is_some() || index > 0 && index < self.items.len();
        is_within.then_some([
            FIRST_INSERTED,
            FURTHER_INSERTED * u32::from(class != Class::Blank),
        ])
    }

    /// What it costs to drop an item before some offset and from there on, and that offset.
    pub(super) fn dropping(&self, index: usize) -> ([u32; 2], usize) {
        let Prepared { item, extra, .. } = &self.items[index];
        let costs = match item.token {
            Some((Class::Blank, _)) => [OTHER_BLANK; 2],
            _ => [DROPPED, DROPPED + LOST_START * u32::from(index == 0)],
        };
        (costs.map(|cost| cost + extra), self.indent + 1)
    }

    /// The start and the end of all that an item matches in the line, unless it is a wildcard.
    pub(super) fn each_match(&self, index: usize, mut take: impl FnMut(usize, usize)) {
        let Prepared { text, regex, .. } = &self.items[index];
        let offsets = 0..self.offset_count();
        match (text, regex) {
            (Some(text @ [first, ..]), _) if !self.pattern.plan.options.ignore_case => {
                let starts = self
                    .line
                    .iter()
                    .enumerate()
                    .filter(|(_, byte)| *byte == first);
                starts
                    .filter(|&(at, _)| self.has_at(at, text))
                    .for_each(|(at, _)| take(at, at + text.len()));
            }
            (Some(text), _) => offsets
                .filter(|&at| self.has_at(at, text))
                .for_each(|at| take(at, at + text.len())),
            (None, Some(regex)) => regex.borrow_mut().each_match(self.line, offsets, &mut take),
            (None, None) => {}
        }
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
                regex
                    .borrow_mut()
                    .each_match(self.line, at..at + 1, &mut |_, end| take(up_to(end)))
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

    #[inline]
    fn replacement(&self, index: usize, bytes: Range<usize>, cost: u32) -> Edit<'s> {
        Edit {
            to: Place::new(index + 1, bytes.end),
            cost,
            is_kept: false,
            written: &self.line[bytes],
        }
    }

    /// The edits that put the token at this offset, or its start, in the place of an item.
    #[inline]
    pub(super) fn replace(
        &self,
        index: usize,
        at: usize,
        (other, length): Token,
        take: &mut impl FnMut(Edit<'s>),
    ) {
        let (Prepared { item, extra, .. }, line) = (&self.items[index], self.line);
        let class = item.token.map(|(class, _)| class);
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
            take(self.replacement(index, at..at + taken, cost + extra + surcharge));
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

    pub(super) fn is_after_block(&self, index: usize) -> bool {
        index > 0 && self.is_block(index - 1)
    }

    pub(super) fn is_wildcard(&self, index: usize) -> bool {
        let Prepared { text, regex, .. } = &self.items[index];
        text.is_none() && regex.is_none()
    }

    /// An edit starts within a word only where a block has ended there.
    fn token_to_cut(&self, is_after_block: bool, at: usize) -> Option<Token> {
        match self.tokens[at] {
            None if is_after_block => first_token(&self.line[at..]),
            token => token,
        }
    }

    /// All of them in order, each with its offset.
    pub(super) fn tokens_to_cut(&self, is_after_block: bool) -> Vec<(usize, Token)> {
        let mut tokens = Vec::with_capacity(self.line.len());
        tokens.extend(
            (0..self.line.len())
                .filter_map(|at| Some((at, self.token_to_cut(is_after_block, at)?))),
        );
        tokens
    }
}

/// None within a word, and at the end.
fn tokens_by_offset(line: &[u8]) -> Vec<Option<Token>> {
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
