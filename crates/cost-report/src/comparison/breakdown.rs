//! Splits the change of a loop, or of the code outside loops, by operation, block or line.

use std::collections::BTreeMap;

use serde::Serialize;

use super::figures::{Priced, sign};
use super::loops::Match;
use crate::region::Region;
use crate::report::{Block, Function, Instruction};
use crate::total::Total;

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

/// The blocks of each region of a function.
pub(super) fn blocks_of<'a>(function: &'a Function, regions: &[Region]) -> Vec<Vec<&'a Block>> {
    let mut by_loop: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for block in &function.blocks {
        by_loop.entry(block.innermost_loop).or_default().push(block);
    }
    let own = |region: &Region| by_loop.remove(&region.main_loop).unwrap_or_default();
    regions.iter().map(own).collect()
}

/// The shares of a match that changed, greatest change first. `columns` has both sides for each.
pub(super) fn shares(
    this: &Match,
    blocks: &[Vec<Vec<&Block>>; 2],
    columns: &[[Priced; 2]],
    split: Split,
) -> Vec<Share> {
    let mut sums: BTreeMap<String, [Vec<f64>; 2]> = BTreeMap::new();
    let zeros = || [vec![0.0; columns.len()], vec![0.0; columns.len()]];
    for (column, sides) in columns.iter().enumerate() {
        for (side, priced) in sides.iter().enumerate() {
            for (region, weight) in
                priced.weights(&this.regions[side], &this.folded[side], this.is_group)
            {
                let blocks = blocks[side][region].iter();
                for (block, each) in
                    blocks.flat_map(|block| block.instructions.iter().map(move |it| (block, it)))
                {
                    let cost = Total::from(each.costs[column].0).cost;
                    sums.entry(split.name(block, each)).or_insert_with(zeros)[side][column] +=
                        cost as f64 * weight;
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
