//! Finds the words in a check file that start with a prefix, and reads their suffixes.

use std::cmp::Reverse;
use std::iter;
use std::ops::Range;

use costlit_text::{ByteRange, length_before, places_of};
use memchr::{memchr_iter, memchr2, memchr2_iter};

use crate::Kind;
use crate::options::{is_word_byte, word_length};

/// With more prefixes than this, nothing may be done once for each of them.
pub(crate) const MANY_PREFIXES: usize = 32;

const SUFFIXES: [(&[u8], Kind); 6] = [
    (b"NEXT", Kind::Next),
    (b"LABEL", Kind::Label),
    (b"SAME", Kind::Same),
    (b"NOT", Kind::Not),
    (b"DAG", Kind::Dag),
    (b"EMPTY", Kind::Empty),
];

const NOT_COMBINATIONS: [&[u8]; 8] = [
    b"DAG-NOT:",
    b"NOT-DAG:",
    b"NEXT-NOT:",
    b"NOT-NEXT:",
    b"SAME-NOT:",
    b"NOT-SAME:",
    b"EMPTY-NOT:",
    b"NOT-EMPTY:",
];

/// A word that starts with a prefix. Whether it counts depends on which prefixes are in force.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention {
    pub(crate) start: usize,
    /// An index into the prefixes that were scanned for.
    pub(crate) prefix: usize,
    pub(crate) suffix: Suffix,
    /// Past the colon, or at the fault in a malformed suffix.
    pub(crate) suffix_end: usize,
    pub(crate) line_end: usize,
    /// The line that `suffix_end` is on, from 1.
    pub(crate) line: usize,
    /// The rest of the line has no `{{` or `[[`.
    pub(crate) is_plain_text: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Mentions {
    /// In order. At one word, longer prefixes come first.
    pub(crate) all: Vec<Mention>,
    /// How many there are of each prefix.
    pub(crate) counts: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Suffix {
    /// The word is no directive.
    Unknown,
    Directive {
        kind: Kind,
        is_literal: bool,
    },
    Misspelled,
    NotCombination,
    BadCount,
}

const PLAIN: Suffix = Suffix::Directive {
    kind: Kind::Plain,
    is_literal: false,
};

/// The mentions of `prefixes`, which are valid.
pub(crate) fn scan(text: &[u8], prefixes: &[impl AsRef<str>]) -> Mentions {
    let prefixes: Vec<&[u8]> = prefixes
        .iter()
        .map(|prefix| prefix.as_ref().as_bytes())
        .collect();
    let mut sorted: Vec<_> = prefixes.iter().copied().enumerate().collect();
    sorted.sort_unstable_by_key(|&(index, prefix)| (prefix, Reverse(index)));

    let starts = word_starts(text, &prefixes);
    let mut lines = Lines::new(text);
    let mut mentions = Mentions {
        all: Vec::with_capacity(starts.len()),
        counts: vec![0; prefixes.len()],
    };
    let mut word = Word::default();
    for start in starts {
        word.read(&text[start..], &sorted);
        for &(prefix, suffix, length) in &word.readings {
            let suffix_end = start + length;
            // By way of the word's start, so that the gap from the last line is a usual one.
            lines.move_to(start);
            lines.move_to(suffix_end);
            mentions.counts[prefix] += 1;
            mentions.all.push(Mention {
                start,
                prefix,
                suffix,
                suffix_end,
                line_end: lines.end,
                line: lines.number,
                is_plain_text: lines.last_block.is_none_or(|block| block < suffix_end),
            });
        }
    }
    mentions
}

/// The word that was read last. Most directives are spelled as the one before them is.
#[derive(Default)]
struct Word<'a> {
    /// Only of a word that ends in a colon: what follows that cannot change how it is read.
    spelling: Option<&'a [u8]>,
    /// The prefixes that it starts with, shortest first.
    present: Vec<(usize, &'a [u8])>,
    /// Each prefix that matters, longest first, with its suffix and the length of the two.
    readings: Vec<(usize, Suffix, usize)>,
}

impl<'a> Word<'a> {
    /// Reads the word that `text` starts with.
    #[inline]
    fn read(&mut self, text: &'a [u8], sorted: &[(usize, &'a [u8])]) {
        let is_alike = |known: &[u8]| text.len() > known.len() && text.starts_with(known);
        if !self.spelling.is_some_and(is_alike) {
            self.read_afresh(text, sorted);
        }
    }

    fn read_afresh(&mut self, text: &'a [u8], sorted: &[(usize, &'a [u8])]) {
        let length = word_length(text);
        self.spelling = text.get(..=length).filter(|word| word.ends_with(b":"));
        find_present(&text[..length], sorted, &mut self.present);
        let reading = |&(index, prefix): &(usize, &[u8])| match read_suffix(&text[prefix.len()..]) {
            // FileCheck takes a suffix that ends the file for the pattern.
            (suffix, []) => (index, suffix, prefix.len()),
            (suffix, rest) => (index, suffix, text.len() - rest.len()),
        };
        self.readings.clear();
        self.readings.extend(self.present.iter().rev().map(reading));
        // With an unknown suffix, a prefix matters only as it hides shorter ones.
        while self.readings.pop_if(|it| it.1 == Suffix::Unknown).is_some() {}
    }
}

/// Those of the `sorted` prefixes that `word` starts with, shortest first.
fn find_present<'p>(
    word: &[u8],
    mut sorted: &[(usize, &'p [u8])],
    present: &mut Vec<(usize, &'p [u8])>,
) {
    present.clear();
    for (at, &byte) in word.iter().enumerate() {
        if sorted.len() <= MANY_PREFIXES {
            let is_present =
                |(_, prefix): &&(usize, &[u8])| prefix[at] == byte && word.starts_with(prefix);
            return present.extend(sorted.iter().filter(is_present));
        }
        sorted = &sorted[sorted.partition_point(|(_, prefix)| prefix[at] < byte)..];
        sorted = &sorted[..sorted.partition_point(|(_, prefix)| prefix[at] == byte)];
        let (whole, longer) =
            sorted.split_at(sorted.partition_point(|(_, prefix)| prefix.len() == at + 1));
        present.extend(whole);
        sorted = longer;
    }
}

impl Mentions {
    pub(crate) fn by_prefix(&self) -> Vec<Vec<usize>> {
        let mut lists: Vec<_> = self
            .counts
            .iter()
            .map(|&count| Vec::with_capacity(count))
            .collect();
        for (index, mention) in self.all.iter().enumerate() {
            lists[mention.prefix].push(index);
        }
        lists
    }

    /// Those that matter to one run, with each prefix numbered by its place in `own`. A comment
    /// matters only if it may hide a check, or if it is the last, where the checks end.
    pub(crate) fn narrowed(&self, by_prefix: &[Vec<usize>], own: &[(usize, Role)]) -> Self {
        let lists = |wanted| {
            let numbered = own
                .iter()
                .enumerate()
                .filter(move |(_, (_, role))| *role == wanted);
            numbered.map(|(number, &(prefix, _))| (number, &by_prefix[prefix][..]))
        };
        let mut chosen: Vec<(usize, usize)> = lists(Role::Check)
            .flat_map(|(number, list)| list.iter().map(move |&index| (index, number)))
            .collect();
        chosen.sort();
        let starts: Vec<usize> = chosen
            .iter()
            .map(|&(index, _)| self.all[index].start)
            .collect();
        for (number, mut list) in lists(Role::Comment) {
            let last = list.iter().rfind(|&&index| self.all[index].suffix == PLAIN);
            chosen.extend(last.map(|&index| (index, number)));
            for &start in &starts {
                let (before, after) =
                    list.split_at(list.partition_point(|&index| self.all[index].start <= start));
                let on_its_line = before
                    .iter()
                    .rev()
                    .take_while(|&&index| self.all[index].line_end > start);
                chosen.extend(on_its_line.map(|&index| (index, number)));
                list = after;
            }
        }
        chosen.sort();
        chosen.dedup();
        let mut counts = vec![0; own.len()];
        let renumbered = |(index, prefix): (usize, usize)| {
            counts[prefix] += 1;
            Mention {
                prefix,
                ..self.all[index]
            }
        };
        let all = chosen.into_iter().map(renumbered).collect();
        Self { all, counts }
    }
}

/// Each place where a word may start with a prefix. Prefixes are mostly in capitals, and most
/// words in a test are not, so the range of their first two bytes leaves few.
fn word_starts(text: &[u8], prefixes: &[&[u8]]) -> Vec<usize> {
    const NO_CAPITAL: ByteRange = ByteRange(b'Z' + 1, b'A' - 1);
    let range_at = |index: usize| {
        let of_prefix = |prefix: &&[u8]| prefix.get(index).map_or((0, u8::MAX), |&it| (it, it));
        let (lowest, highest) = (prefixes.iter().map(of_prefix)).fold((u8::MAX, 0), |all, one| {
            (all.0.min(one.0), all.1.max(one.1))
        });
        ByteRange(lowest, highest)
    };
    // For each first byte, the second ones by their low bits.
    let mut seconds = [0_u64; 256];
    for prefix in prefixes {
        seconds[usize::from(prefix[0])] |= prefix.get(1).map_or(u64::MAX, |it| 1 << (it % 64));
    }
    // The search below finds only words that have a byte before them.
    let mut starts = vec![0];
    for before in places_of([NO_CAPITAL, range_at(0), range_at(1)], text) {
        let [previous, first, second] = [0, 1, 2].map(|offset| text[before + offset]);
        if seconds[usize::from(first)] >> (second % 64) & 1 == 1 && !is_word_byte(previous) {
            starts.push(before + 1);
        }
    }
    starts
}

/// The rest of the line at a position that mostly moves forward. Each line is read once, however
/// many mentions it has.
struct Lines<'a> {
    text: &'a [u8],
    start: usize,
    end: usize,
    number: usize,
    /// Where the last `{{` or `[[` in `start..end` is.
    last_block: Option<usize>,
    /// A stretch that has no `{` or `[`, and ends at one or with the text.
    bracketless: Range<usize>,
}

impl<'a> Lines<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            start: 0,
            end: 0,
            number: 1,
            last_block: None,
            bracketless: 0..0,
        }
    }

    #[inline]
    fn move_to(&mut self, position: usize) {
        if !(self.start..self.end).contains(&position) {
            self.read_from(position);
        }
    }

    fn read_from(&mut self, position: usize) {
        let newlines = |between: &[u8]| match between {
            // The start of a comment, as between most directives.
            [b'\n', b';' | b'#', b' '] | [b'\n', b'/', b'/', b' '] => 1,
            _ => memchr_iter(b'\n', between).count(),
        };
        if position < self.end {
            self.number -= newlines(&self.text[position..self.start]);
        } else {
            self.number += newlines(&self.text[self.end..position]);
        }
        let rest = &self.text[position..];
        (self.start, self.end) = (position, position + length_before(*b"\n\r", rest));
        if !self.bracketless.contains(&position) {
            self.bracketless = position..position + memchr2(b'{', b'[', rest).unwrap_or(rest.len());
        }
        let bracket = self.bracketless.end;
        let from_bracket = self.text.get(bracket..self.end);
        self.last_block = from_bracket
            .and_then(last_block)
            .map(|offset| bracket + offset);
    }
}

/// Where the last `{{` or `[[` is.
pub(crate) fn last_block(text: &[u8]) -> Option<usize> {
    memchr2_iter(b'{', b'[', text).rfind(|&index| text.get(index + 1) == Some(&text[index]))
}

/// Reads what follows a prefix, and returns the text after it.
fn read_suffix(text: &[u8]) -> (Suffix, &[u8]) {
    match text {
        [b'-', rest @ ..] => read_named_suffix(rest),
        [b'_', rest @ ..] => match read_named_suffix(rest) {
            (Suffix::Unknown, _) => (Suffix::Unknown, text),
            (_, rest) => (Suffix::Misspelled, rest),
        },
        _ => read_modifiers(Kind::Plain, text),
    }
}

fn read_named_suffix(text: &[u8]) -> (Suffix, &[u8]) {
    if let Some(count) = text.strip_prefix(b"COUNT-") {
        return read_count(count);
    }
    let named = SUFFIXES
        .iter()
        .find_map(|&(name, kind)| Some((kind, text.strip_prefix(name)?)));
    match named {
        Some((_, [b'-', ..])) if NOT_COMBINATIONS.iter().any(|name| text.starts_with(name)) => {
            (Suffix::NotCombination, text)
        }
        Some((kind, rest)) => read_modifiers(kind, rest),
        None => (Suffix::Unknown, text),
    }
}

fn read_count(text: &[u8]) -> (Suffix, &[u8]) {
    let sign = usize::from(text.starts_with(b"-"));
    let digits = text[sign..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let (number, rest) = text.split_at(sign + digits);
    let Some(count) = str::from_utf8(number)
        .ok()
        .and_then(|number| number.parse::<i64>().ok())
    else {
        return (Suffix::BadCount, text);
    };
    match (i32::try_from(count), rest) {
        (Ok(count @ 1..), [b':' | b'{', ..]) => {
            read_modifiers(Kind::Count(count.cast_unsigned()), rest)
        }
        _ => (Suffix::BadCount, rest),
    }
}

fn read_modifiers(kind: Kind, text: &[u8]) -> (Suffix, &[u8]) {
    let directive = |is_literal| Suffix::Directive { kind, is_literal };
    if let [b':', rest @ ..] = text {
        return (directive(false), rest);
    }
    let mut list = text.strip_prefix(b"{");
    while let Some(rest) = list.and_then(|list| list.trim_ascii_start().strip_prefix(b"LITERAL")) {
        let rest = rest.trim_ascii_start();
        if let Some(rest) = rest.strip_prefix(b"}:") {
            return (directive(true), rest);
        }
        list = rest.strip_prefix(b",");
    }
    (Suffix::Unknown, text)
}

/// What a scanned prefix is to one run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Unused,
    Check,
    Comment,
}

/// The directives and comments that count when the prefixes have these `roles`.
pub(crate) fn select<'a>(
    mentions: &'a [Mention],
    roles: &[Role],
) -> impl Iterator<Item = &'a Mention> {
    let (mut resume, mut mentions) = (0, mentions.iter());
    let is_in_force = |mention: &&Mention| roles[mention.prefix] != Role::Unused;
    iter::from_fn(move || mentions.find(is_in_force)).filter(move |mention| {
        if mention.start < resume {
            return false;
        }
        let counts = match roles[mention.prefix] {
            Role::Comment => mention.suffix == PLAIN,
            _ => mention.suffix != Suffix::Unknown,
        };
        // The longest prefix settles a word, and a directive or a comment settles its line.
        resume = if counts {
            mention.line_end
        } else {
            mention.start + 1
        };
        counts
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_prefix_hides_a_shorter_one_even_with_an_unknown_suffix() {
        let mentions = scan(b"A-NEXT: x\nA-NEXT: y\n", &["A", "A-N"]).all;
        assert_eq!(select(&mentions, &[Role::Check, Role::Unused]).count(), 2);
        assert_eq!(select(&mentions, &[Role::Check, Role::Check]).count(), 0);
    }

    #[test]
    fn directives_are_found_where_a_look_at_each_offset_finds_them() {
        const PREFIXES: [&str; 9] = ["A", "AB", "A-B", "CHECK", "check", "z9", "9", "_x", "Z_"];
        const FILLERS: [&str; 17] = [
            ":", ":", "-NEXT:", " ", " ", ";", "\n", "\n; ", "\n# ", "\n// ", "\r", "{", "{{",
            "[[", "x", "Q", "\u{e9}",
        ];
        let mut random = fastrand::Rng::with_seed(3);
        let mut total = 0;
        for _ in 0..2000 {
            let count = random.usize(1..5);
            let prefixes = random.choose_multiple(PREFIXES, count);
            let words = (0..random.usize(..120)).map(|_| match random.u8(..4) {
                0 => PREFIXES[random.usize(..PREFIXES.len())],
                _ => FILLERS[random.usize(..FILLERS.len())],
            });
            let text = String::from_iter(words).into_bytes();

            let is_directive = |&(start, prefix): &(usize, usize)| {
                let rest = text[start..].strip_prefix(prefixes[prefix].as_bytes());
                (start == 0 || !is_word_byte(text[start - 1]))
                    && rest.is_some_and(|rest| read_suffix(rest).0 != Suffix::Unknown)
            };
            let places = (0..text.len()).flat_map(|start| (0..count).map(move |it| (start, it)));
            let wanted = Vec::from_iter(places.filter(is_directive));

            let mut mentions = scan(&text, &prefixes).all;
            mentions.retain(|mention| mention.suffix != Suffix::Unknown);
            mentions.sort_by_key(|mention| (mention.start, mention.prefix));
            let found = mentions.iter().map(|it| (it.start, it.prefix));
            assert_eq!(Vec::from_iter(found), wanted);
            for mention in &mentions {
                let rest = &text[mention.start + prefixes[mention.prefix].len()..];
                assert_eq!(mention.suffix, read_suffix(rest).0);
                let (before, after) = text.split_at(mention.suffix_end);
                let line = after.split(|byte| b"\n\r".contains(byte)).next().unwrap();
                let has_block = line.windows(2).any(|pair| pair == b"{{" || pair == b"[[");
                assert_eq!(mention.line_end, before.len() + line.len());
                assert_eq!(mention.line, before.split(|&byte| byte == b'\n').count());
                assert_eq!(mention.is_plain_text, !has_block);
            }
            total += wanted.len();
        }
        assert!(total > 500, "{total}");
    }
}
