//! Finds the old block for each new one, and the old line for each new line.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use costlit_cost_test::pattern::{Piece, pieces};
use costlit_cost_test::{align, gaps};
use rustc_hash::{FxHashMap, FxHasher};

use crate::existing::{OldBlock, OldLine};
use crate::style::{NewLine, Site, Style};

/// Indices of old and new lines, rising on both sides.
#[derive(Default)]
pub(crate) struct Pairs {
    /// The lines that differ at most in their captures.
    pub(crate) alike: Vec<(usize, usize)>,
    /// Between those, the lines that start with the same word, such as an opcode.
    pub(crate) akin: Vec<(usize, usize)>,
}

impl Pairs {
    pub(crate) fn of(old: &[OldLine], new: &[NewLine], style: &dyn Style) -> Self {
        let is_same = |(old, new): (&OldLine, &NewLine)| {
            style.subject(old.pattern) == style.subject(new.pattern())
        };
        if old.is_empty() || old.len() == new.len() && old.iter().zip(new).all(is_same) {
            let alike = (0..old.len()).map(|index| (index, index)).collect();
            return Self {
                alike,
                akin: Vec::new(),
            };
        }
        let old: Vec<_> = old
            .iter()
            .map(|line| (line.word, style.subject(line.pattern)))
            .collect();
        let new: Vec<_> = new
            .iter()
            .map(|line| (line.word(), style.subject(line.pattern())))
            .collect();
        let shapes = |lines: &[(&[u8], &[u8])]| -> Vec<u64> {
            lines
                .iter()
                .map(|(word, pattern)| shape(word, pattern))
                .collect()
        };
        let alike = align(&shapes(&old), &shapes(&new));
        let mut akin = Vec::new();
        for (left, right) in gaps(&alike, (old.len(), new.len())) {
            let [old, new] = [&old[left.clone()], &new[right.clone()]].map(|lines| {
                lines
                    .iter()
                    .map(|(_, pattern)| first_word(pattern))
                    .collect::<Vec<_>>()
            });
            akin.extend(
                align(&old, &new)
                    .into_iter()
                    .map(|(old, new)| (left.start + old, right.start + new)),
            );
        }
        Self { alike, akin }
    }

    pub(crate) fn all(&self) -> Vec<(usize, usize)> {
        let mut all = [&self.alike[..], &self.akin].concat();
        all.sort();
        all
    }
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

/// A hash of a check without its spaces, its captures' names and whether it is a `-NEXT`.
fn shape(word: &[u8], pattern: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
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
            Piece::Capture { .. } => hasher.write_u8(1),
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
