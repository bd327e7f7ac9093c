//! Gives new checks the names that their captures had before.
//!
//! Any renaming that keeps different captures apart leaves the meaning of the checks as it was.

use std::cmp::Reverse;

use costlit_cost_test::pattern::{Piece, pieces};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::pairing::Likeness;
use crate::style::NewLine;

/// More votes than all the lines of a test can give.
const DECISIVE: u64 = 1 << 32;

type Name<'a> = &'a [u8];

/// Each capture of a pattern, with whether it is defined there.
pub(crate) fn captures(pattern: &[u8]) -> impl Iterator<Item = (Name<'_>, bool)> {
    pieces(pattern).filter_map(|piece| match piece {
        Piece::Capture { name, regex } => Some((name, regex.is_some())),
        _ => None,
    })
}

/// The names that a block uses and leaves to another block to define.
pub(crate) fn borrowed<'a>(block: &'a [NewLine]) -> impl Iterator<Item = Name<'a>> {
    let mut defined = FxHashSet::default();
    let all = block.iter().flat_map(|line| captures(line.pattern()));
    all.filter_map(move |(name, is_definition)| {
        if is_definition {
            defined.insert(name);
        }
        (!defined.contains(name)).then_some(name)
    })
}

/// How strongly the lines that stay suggest an old name for a new one.
#[derive(Default)]
pub(crate) struct Votes<'a> {
    counts: FxHashMap<(Name<'a>, Name<'a>), u64>,
    /// What the lines that change suggest, which counts for less.
    hints: Vec<(Name<'a>, Name<'a>)>,
}

impl<'a> Votes<'a> {
    /// Takes the patterns of two paired lines. Only the new names that `counts` accepts get votes.
    pub(crate) fn add(
        &mut self,
        old: &'a [u8],
        new: &'a [u8],
        likeness: Likeness,
        counts: impl Fn(Name) -> bool,
    ) {
        let weight = match likeness {
            Likeness::Whole => DECISIVE,
            Likeness::Shape => 1,
            Likeness::Start => return self.hint(old, new, counts),
        };
        for ((old, was_defined), (new, is_defined)) in captures(old).zip(captures(new)) {
            if counts(new) {
                *self.counts.entry((new, old)).or_default() +=
                    weight + u64::from(was_defined && is_defined);
            }
        }
    }

    /// Takes two patterns that have changed, but seem to check the same instruction.
    fn hint(&mut self, old: &'a [u8], new: &'a [u8], counts: impl Fn(Name) -> bool) {
        let defined =
            |pattern| captures(pattern).filter_map(|(name, is_defined)| is_defined.then_some(name));
        let limit = match defined(old).count() == defined(new).count() {
            true => usize::MAX,
            // The result, at least, is the same.
            false => usize::from(old.starts_with(b"[[") && new.starts_with(b"[[")),
        };
        self.hints.extend(
            defined(new)
                .zip(defined(old))
                .take(limit)
                .filter(|(new, _)| counts(new)),
        );
    }

    /// A name for each of `names`. None is one that `outer` gives.
    pub(crate) fn decide(
        self,
        names: impl Iterator<Item = Name<'a>> + Clone,
        outer: &Renaming,
    ) -> Renaming<'a> {
        let mut renaming = Renaming::default();
        let is_free = |renaming: &Renaming, name: &[u8]| {
            !outer.taken.contains(name) && !renaming.taken.contains(name)
        };
        let mut votes: Vec<_> = self.counts.into_iter().collect();
        votes.sort_unstable_by_key(|&((new, old), count)| (Reverse(count), new != old, new, old));
        let grant = |renaming: &mut Renaming<'a>, new, wish| {
            if !renaming.has(new) && is_free(renaming, wish) {
                renaming.insert(new, wish.to_vec());
            }
        };
        votes
            .into_iter()
            .for_each(|((new, old), _)| grant(&mut renaming, new, old));
        let own: FxHashSet<Name> = names.clone().collect();
        for (new, old) in self.hints {
            // A value that has no name yet has the better claim to its own.
            if !own.contains(old) || renaming.has(old) {
                grant(&mut renaming, new, old);
            }
        }
        names
            .clone()
            .for_each(|name| grant(&mut renaming, name, name));
        let mut last_numbers: FxHashMap<Name, usize> = FxHashMap::default();
        for name in names {
            let digits = name
                .iter()
                .rev()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            let stem = &name[..name.len() - digits];
            while !renaming.names.contains_key(name) {
                let number = last_numbers.entry(stem).or_default();
                *number += 1;
                let fresh = [stem, number.to_string().as_bytes()].concat();
                if is_free(&renaming, &fresh) {
                    renaming.insert(name, fresh);
                }
            }
        }
        renaming
    }
}

#[derive(Default)]
pub(crate) struct Renaming<'a> {
    names: FxHashMap<Name<'a>, Vec<u8>>,
    taken: FxHashSet<Vec<u8>>,
}

impl<'a> Renaming<'a> {
    fn insert(&mut self, name: Name<'a>, kept: Vec<u8>) {
        self.taken.insert(kept.clone());
        self.names.insert(name, kept);
    }

    pub(crate) fn has(&self, name: Name) -> bool {
        self.names.contains_key(name)
    }

    /// The pattern with the names that this renaming or `outer` gives.
    pub(crate) fn apply(&self, pattern: &[u8], outer: &Renaming) -> Vec<u8> {
        let mut out = Vec::with_capacity(pattern.len());
        for mut piece in pieces(pattern) {
            if let Piece::Capture { name, .. } = &mut piece
                && let Some(kept) = self.names.get(*name).or(outer.names.get(*name))
            {
                *name = kept;
            }
            piece.write(&mut out);
        }
        out
    }
}
