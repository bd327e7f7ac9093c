//! Keeps, removes and inserts the blocks of each function.

use costlit_cost_test::{Block, CheckCall, Edit, Function, lines};

use crate::Tally;
use crate::answers::Body;
use crate::block::{Corrector, Style};
use crate::cover::Prefixes;
use crate::hand_written::is_checked_by_hand;

pub(crate) struct Layout<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) style: Style,
    pub(crate) calls: &'a [CheckCall],
    pub(crate) prefixes: &'a Prefixes,
    pub(crate) edits: Vec<Edit>,
    /// One for each call. A shared block counts under the first call that enables it.
    pub(crate) tallies: Vec<Tally>,
}

impl Layout<'_> {
    /// Leaves `function` with one block for each chosen prefix, and those that no cost call enables.
    pub(crate) fn arrange(&mut self, function: &Function, bodies: &[Body], chosen: &[usize]) {
        let mut missing = chosen.to_vec();
        missing.sort_by_key(|&index| self.first_run(index));
        let mut kept: Vec<(usize, &Block)> = Vec::new();
        let mut removed: Vec<(usize, &Block)> = Vec::new();
        for block in &function.blocks {
            let Some(index) = self.prefixes.index_of(block.prefix) else {
                continue;
            };
            if let Some(position) = missing.iter().position(|&other| other == index) {
                missing.remove(position);
                kept.push((self.first_run(index), block));
            } else if !self.prefixes.all[index]
                .runs
                .iter()
                .any(|&run| is_checked_by_hand(function, &self.calls[run]))
            {
                self.remove(block);
                removed.push((index, block));
            }
        }
        let lines_of = |run: usize| bodies[run].as_deref().unwrap_or_default();
        for &(run, block) in &kept {
            let mut corrector = Corrector {
                style: self.style,
                options: &self.calls[run].options,
                edits: &mut self.edits,
                tally: &mut self.tallies[run],
            };
            corrector.correct(block, &function.name, lines_of(run));
        }
        if function.blocks.is_empty() && !missing.is_empty() {
            self.remove_stray_separators(function);
        }
        for index in missing {
            let run = self.first_run(index);
            let replaced = removed
                .iter()
                .find(|(old, _)| self.prefixes.all[*old].runs.contains(&run));
            if let Some((_, old)) = replaced {
                self.tallies[run]
                    .record_all(old.checks.iter().map(|check| check.pattern), lines_of(run));
            }
            let earlier = kept.iter().rfind(|(other, _)| *other < run);
            let place = earlier.map_or(function.line.end, |(_, block)| block.end());
            let prefix = &self.prefixes.all[index].name;
            self.edits.push(Edit::insert(
                place,
                self.style.block(prefix, &function.name, lines_of(run)),
            ));
        }
    }

    /// Comments among the block's lines stay.
    pub(crate) fn remove(&mut self, block: &Block) {
        let checks = block
            .checks
            .iter()
            .chain([&block.label])
            .map(|check| &check.line);
        self.edits.extend(
            checks
                .chain(&block.separators)
                .map(|line| Edit::remove(line.range())),
        );
    }

    fn first_run(&self, prefix: usize) -> usize {
        self.prefixes.all[prefix].runs[0]
    }

    /// Deleting the checks of a function by their prefixes leaves its `;` lines behind.
    fn remove_stray_separators(&mut self, function: &Function) {
        let start = function.line.end;
        let strays = lines(&self.text[start..]).take_while(|line| line.text.trim_ascii() == b";");
        self.edits
            .extend(strays.map(|line| Edit::remove(start + line.start..start + line.end)));
    }
}
