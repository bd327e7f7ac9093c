//! Finds the old block for each new one, and the old line for each new line.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use costlit_cost_test::pattern::{Piece, pieces};
use costlit_cost_test::{align, gaps};
use rustc_hash::{FxHashMap, FxHasher};

use crate::existing::{OldBlock, OldLine};
use crate::style::{NewLine, Site, Style};

/// How much of two lines is the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// All, even the names of their captures.
    Whole,
    /// All but their captures.
    Shape,
    /// Their first word, such as an opcode.
    Start,
}

/// The indices of an old and a new line.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub(crate) old: usize,
    pub(crate) new: usize,
    pub(crate) likeness: Likeness,
}

/// Pairs lines by the first likeness, then those in between by the next, and so on.
pub(crate) fn pair_lines(
    old: &[OldLine],
    new: &[NewLine],
    style: &dyn Style,
    order: &[Likeness],
) -> Vec<Pair> {
    let old: Vec<_> = old
        .iter()
        .map(|line| (line.word, style.subject(line.pattern)))
        .collect();
    let new: Vec<_> = new
        .iter()
        .map(|line| (line.word(), style.subject(line.pattern())))
        .collect();
    if old == new {
        return (0..old.len())
            .map(|index| Pair {
                old: index,
                new: index,
                likeness: order[0],
            })
            .collect();
    }
    let mut pairs: Vec<Pair> = Vec::new();
    for &likeness in order {
        let keys = |lines: &[(&[u8], &[u8])]| -> Vec<u64> {
            lines
                .iter()
                .map(|(word, pattern)| key(likeness, word, pattern))
                .collect()
        };
        for (left, right) in unpaired(&pairs, old.len(), new.len()) {
            if !left.is_empty() && !right.is_empty() {
                let found = align(&keys(&old[left.clone()]), &keys(&new[right.clone()]));
                pairs.extend(found.into_iter().map(|(old, new)| Pair {
                    old: left.start + old,
                    new: right.start + new,
                    likeness,
                }));
            }
        }
        pairs.sort_by_key(|pair| pair.old);
    }
    pairs
}

/// The stretches of old and new lines between the pairs.
pub(crate) fn unpaired(
    pairs: &[Pair],
    old: usize,
    new: usize,
) -> Vec<(Range<usize>, Range<usize>)> {
    let indices: Vec<_> = pairs.iter().map(|pair| (pair.old, pair.new)).collect();
    gaps(&indices, (old, new)).collect()
}

pub(crate) fn prefix_of<'a>(block: &'a [NewLine]) -> &'a [u8] {
    block
        .iter()
        .find(|line| !line.is_separator())
        .map_or(&[], NewLine::prefix)
}

/// A block ends with its separators, or before another prefix or a second label.
pub(crate) fn split_blocks<'a>(lines: &'a [NewLine<'a>]) -> Vec<&'a [NewLine<'a>]> {
    let mut has_label = false;
    let mut starts: Vec<usize> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let continues = |last: &NewLine| {
            line.is_separator() || last.prefix() == line.prefix() && !(has_label && line.is_label())
        };
        if !lines[..index].last().is_some_and(continues) {
            starts.push(index);
            has_label = false;
        }
        has_label |= line.is_label();
    }
    starts.push(lines.len());
    starts
        .windows(2)
        .map(|ends| &lines[ends[0]..ends[1]])
        .collect()
}

/// For each new block, the old one with its prefix: by preference one with its label too.
pub(crate) fn own_blocks(new: &[&[NewLine]], old: &[OldBlock], site: &Site) -> Vec<Option<usize>> {
    if !site.is_labelled {
        return vec![(!old.is_empty()).then_some(0); new.len()];
    }
    let mut own = vec![None; new.len()];
    let mut is_free = vec![true; old.len()];
    for by_label in [true, false] {
        let mut free: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
        for (index, block) in old.iter().enumerate().filter(|&(index, _)| is_free[index]) {
            let key = (block.prefix.as_bytes(), block.label.filter(|_| by_label));
            free.entry(key).or_default().push_back(index);
        }
        for (block, own) in new.iter().zip(&mut own).filter(|(_, own)| own.is_none()) {
            let label = block
                .iter()
                .find(|line| line.is_label())
                .map(NewLine::pattern);
            *own = free
                .get_mut(&(prefix_of(block), label.filter(|_| by_label)))
                .and_then(VecDeque::pop_front);
            own.inspect(|&index| is_free[index] = false);
        }
    }
    own
}

/// A hash that lines of this likeness share. Spaces do not count, nor whether a check is a `-NEXT`.
fn key(likeness: Likeness, word: &[u8], pattern: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    if likeness == Likeness::Start {
        first_word(pattern).hash(&mut hasher);
        return hasher.finish();
    }
    word.strip_suffix(b"-NEXT")
        .unwrap_or(word)
        .hash(&mut hasher);
    for piece in pieces(pattern) {
        match piece {
            Piece::Text(text) | Piece::Regex(text) => {
                let words = text.split(u8::is_ascii_whitespace);
                words
                    .filter(|word| !word.is_empty())
                    .for_each(|word| word.hash(&mut hasher));
            }
            Piece::Capture { name, .. } => (likeness == Likeness::Whole)
                .then_some(name)
                .hash(&mut hasher),
        }
    }
    hasher.finish()
}

fn first_word(pattern: &[u8]) -> Option<&[u8]> {
    pieces(pattern).find_map(|piece| match piece {
        Piece::Text(text) => text
            .split(u8::is_ascii_whitespace)
            .find(|word| word.first().is_some_and(u8::is_ascii_alphabetic)),
        _ => None,
    })
}
