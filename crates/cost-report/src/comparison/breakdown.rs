//! Splits the change of a loop, or of the code outside loops, by operation, block or line.

use std::collections::BTreeMap;

use serde::Serialize;

use super::judgement::sign;
use crate::baseline::Entry;
use crate::report::{Block, Function, Instruction};

/// What changes are split by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Split {
    #[default]
    Operation,
    Block,
    Instruction,
    Line,
}

/// What the instructions of one name cost on each side, in the unit of their part.
#[derive(Debug, Serialize)]
pub(crate) struct Share {
    pub(crate) name: String,
    pub(crate) before: Vec<f64>,
    pub(crate) after: Vec<f64>,
}

/// One version of a function, with the blocks of each region.
pub(super) struct Code<'a> {
    entry: &'a Entry,
    blocks: BTreeMap<Option<usize>, Vec<&'a Block>>,
}

impl<'a> Code<'a> {
    pub(super) fn new(function: &'a Function, entry: &'a Entry) -> Self {
        let mut blocks: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for block in &function.blocks {
            blocks.entry(block.innermost_loop).or_default().push(block);
        }
        Self { entry, blocks }
    }
}

/// The shares that changed, greatest change first.
pub(super) fn shares(sides: &[Code; 2], regions: &[Vec<usize>; 2], split: Split) -> Vec<Share> {
    let columns = sides[0].entry.totals.len();
    let mut sums: BTreeMap<String, [Vec<f64>; 2]> = BTreeMap::new();
    for (side, Code { entry, blocks }) in sides.iter().enumerate() {
        for region in regions[side].iter().map(|&index| &entry.regions[index]) {
            let blocks = blocks.get(&region.main_loop).into_iter().flatten();
            let pairs =
                blocks.flat_map(|block| block.instructions.iter().map(move |it| (block, it)));
            for (block, instruction) in pairs {
                let zeros = || [vec![0.0; columns], vec![0.0; columns]];
                let sums = sums
                    .entry(split.name(block, instruction))
                    .or_insert_with(zeros);
                for (column, total) in instruction.totals().enumerate() {
                    sums[side][column] += total.cost as f64 / region.elements(entry.vscale(column));
                }
            }
        }
    }
    let all = sums.into_iter().map(|(name, [before, after])| Share {
        name,
        before,
        after,
    });
    let mut changed: Vec<_> = all.filter(|share| sign(share.size()).is_ne()).collect();
    changed.sort_by(|left, right| right.size().total_cmp(&left.size()));
    changed
}

impl Share {
    fn size(&self) -> f64 {
        let changes = self.before.iter().zip(&self.after);
        changes.fold(0.0, |most, (before, after)| {
            (after - before).abs().max(most)
        })
    }
}

impl Split {
    fn name(self, block: &Block, instruction: &Instruction) -> String {
        match self {
            Self::Operation => instruction.operation.to_string(),
            Self::Block => format!("block %{}", block.name),
            Self::Instruction => without_value_names(&instruction.text),
            Self::Line => (instruction.source.as_ref())
                .map_or_else(|| "(no source line)".to_owned(), ToString::to_string),
        }
    }
}

/// Values are numbered afresh in each build, so their names would make every instruction differ.
fn without_value_names(text: &str) -> String {
    let text = match text.split_once(" = ") {
        Some((_, rest)) if text.starts_with('%') => rest,
        _ => text,
    };
    let is_in_name = |each: char| each.is_alphanumeric() || "-$._\"".contains(each);
    let mut pieces = text.split('%');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        text + "%_" + piece.trim_start_matches(is_in_name)
    })
}
