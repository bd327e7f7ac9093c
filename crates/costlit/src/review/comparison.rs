//! What a change does, line by line and word by word.

use std::collections::BTreeSet;
use std::ops::Range;

use bstr::ByteSlice;
use costlit_cost_test::pattern::{Piece, pieces};
use costlit_cost_test::{align, gaps};
use costlit_update::Hunk;

/// The lines of a file before and after all its changes.
pub(super) struct Texts<'a> {
    pub(super) old: Vec<&'a [u8]>,
    pub(super) new: Vec<&'a [u8]>,
}

/// The words that went and those that came, wherever that was.
pub(super) type Substitution = (Vec<u8>, Vec<u8>);

/// The bytes of an old line, and those of a new line that take their place.
pub(super) type Replaced = (Range<usize>, Range<usize>);

/// An old line and the new line that it became, by their indices, or either alone.
pub(super) type Pair = (Option<usize>, Option<usize>);

impl<'a> Texts<'a> {
    pub(super) fn new(old: &'a [u8], new: &'a [u8]) -> Self {
        Self {
            old: old.lines().collect(),
            new: new.lines().collect(),
        }
    }

    /// Lines go together if they have one opcode, or are all that is left between such lines.
    pub(super) fn pairs(&self, hunk: &Hunk) -> Vec<Pair> {
        let opcodes =
            |lines: &[&'a [u8]]| lines.iter().map(|line| opcode(line)).collect::<Vec<_>>();
        let (old, new) = (
            opcodes(&self.old[hunk.old.clone()]),
            opcodes(&self.new[hunk.new.clone()]),
        );
        let anchors = align(&old, &new);
        let mut pairs: Vec<Pair> = anchors
            .iter()
            .map(|&(old, new)| (Some(old), Some(new)))
            .collect();
        for (old, new) in gaps(&anchors, (old.len(), new.len())) {
            match old.len() == new.len() {
                true => pairs.extend(old.map(Some).zip(new.map(Some))),
                false => pairs.extend(
                    old.map(|old| (Some(old), None))
                        .chain(new.map(|new| (None, Some(new)))),
                ),
            }
        }
        let placed = |(old, new): Pair| {
            (
                old.map(|it| hunk.old.start + it),
                new.map(|it| hunk.new.start + it),
            )
        };
        pairs.into_iter().map(placed).collect()
    }

    /// All that the hunks do, without regard to prefixes, the names of captures, or how often.
    pub(super) fn substitutions(&self, hunks: &[Hunk]) -> BTreeSet<Substitution> {
        let mut found = BTreeSet::new();
        for (old, new) in hunks.iter().flat_map(|hunk| self.pairs(hunk)) {
            let is_paired = old.is_some() && new.is_some();
            let old = old.map(|it| anonymous(self.old[it])).unwrap_or_default();
            let new = new.map(|it| anonymous(self.new[it])).unwrap_or_default();
            if !is_paired {
                found.insert((old, new));
                continue;
            }
            for (went, came) in replaced(&old, &new) {
                let (went, came) = (old[went].trim_ascii(), new[came].trim_ascii());
                // A number means little without its instruction.
                let is_number = !went.iter().chain(came).any(u8::is_ascii_alphabetic);
                let subject = if is_number { opcode(&new) } else { b"" };
                found.insert(([subject, b" ", went].concat(), came.to_vec()));
            }
        }
        found
    }
}

/// The stretches of words in which two lines differ.
pub(super) fn replaced(old: &[u8], new: &[u8]) -> Vec<Replaced> {
    let (old, new) = (words(old), words(new));
    let bytes = |words: &[&[u8]]| -> Vec<usize> {
        let ends = words.iter().scan(0, |end, word| {
            *end += word.len();
            Some(*end)
        });
        [0].into_iter().chain(ends).collect()
    };
    let (old_starts, new_starts) = (bytes(&old), bytes(&new));
    let pairs = align(&old, &new);
    let in_bytes = |(old, new): Replaced| {
        (
            old_starts[old.start]..old_starts[old.end],
            new_starts[new.start]..new_starts[new.end],
        )
    };
    gaps(&pairs, (old.len(), new.len())).map(in_bytes).collect()
}

/// Words, stretches of spaces and single marks, which together are the line.
fn words(line: &[u8]) -> Vec<&[u8]> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || *byte == b'_';
    let go_together = |left: &u8, right: &u8| {
        is_letter(left) && is_letter(right)
            || left.is_ascii_whitespace() && right.is_ascii_whitespace()
    };
    line.chunk_by(go_together).collect()
}

/// A check's pattern, or all of any other line.
fn pattern(line: &[u8]) -> &[u8] {
    let is_lead = |lead: &[u8]| {
        !lead.iter().any(u8::is_ascii_lowercase) && lead.iter().any(u8::is_ascii_uppercase)
    };
    line.split_once_str(":")
        .filter(|(lead, _)| is_lead(lead))
        .map_or(line, |(_, pattern)| pattern)
        .trim_ascii()
}

/// The first word of an instruction, after any result.
fn opcode(line: &[u8]) -> &[u8] {
    let code = pattern(line);
    let is_result = |results: &[u8]| !results.contains_str("#+}}");
    let code = code
        .split_once_str(" = ")
        .filter(|(results, _)| is_result(results))
        .map_or(code, |(_, rest)| rest);
    code.split(u8::is_ascii_whitespace)
        .next()
        .unwrap_or_default()
}

fn anonymous(line: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    for piece in pieces(pattern(line)) {
        match piece {
            Piece::Capture { .. } => text.push(b'_'),
            _ => piece.write(&mut text),
        }
    }
    text
}
