//! Runs the automaton backwards from the end of a match.

use std::mem;
use std::ops::Range;

use crate::budget::{Budget, SearchError};
use crate::program::{Instruction, Program};

/// For each top-level item, the positions from which it and the later items reach the match's end.
pub(crate) struct Finishers {
    start: usize,
    items: usize,
    is_finisher: Vec<bool>,
}

impl Finishers {
    pub(crate) fn new(
        program: &Program<'_>,
        haystack: &[u8],
        range: Range<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, SearchError> {
        let items = program.boundaries.len();
        let size = items.saturating_mul(range.len() + 1);
        budget.spend(size)?;
        let mut is_finisher = vec![false; size];

        let edges = edges_by_target(program);
        // The latest position at which each address was seen to reach the end.
        let mut seen_at = vec![usize::MAX; program.end() + 1];
        let (mut pending, mut earlier) = (vec![program.end()], Vec::new());
        for (row, position) in is_finisher
            .chunks_mut(items)
            .rev()
            .zip((range.start..=range.end).rev())
        {
            while let Some(address) = pending.pop() {
                budget.spend(1)?;
                if mem::replace(&mut seen_at[address], position) == position {
                    continue;
                }
                let first_edge = edges.partition_point(|&(target, _)| target < address);
                let jumps = edges[first_edge..]
                    .iter()
                    .take_while(|&&(target, _)| target == address);
                pending.extend(jumps.map(|&(_, source)| source));
                let Some(previous) = address.checked_sub(1) else {
                    continue;
                };
                match program.instructions[previous] {
                    Instruction::Save(_) => pending.push(previous),
                    Instruction::Anchor(anchor) if anchor.holds(haystack, position) => {
                        pending.push(previous)
                    }
                    reader if position > 0 && reader.accepts(haystack[position - 1]) => {
                        earlier.push(previous)
                    }
                    _ => {}
                }
            }
            for (cell, &address) in row.iter_mut().zip(&program.boundaries) {
                *cell = seen_at[address] == position;
            }
            mem::swap(&mut pending, &mut earlier);
        }
        Ok(Self {
            start: range.start,
            items,
            is_finisher,
        })
    }

    pub(crate) fn contains(&self, item: usize, position: usize) -> bool {
        self.is_finisher[(position - self.start) * self.items + item]
    }
}

/// The target and the source of each split and jump, in order.
fn edges_by_target(program: &Program<'_>) -> Vec<(usize, usize)> {
    let mut edges = Vec::new();
    for (source, instruction) in program.instructions.iter().enumerate() {
        match *instruction {
            Instruction::Split(first, second) => edges.extend([(first, source), (second, source)]),
            Instruction::Jump(target) => edges.push((target, source)),
            _ => {}
        }
    }
    edges.sort_unstable();
    edges
}
