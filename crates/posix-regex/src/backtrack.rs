//! The general engine for regexes with back-references.
//!
//! It tries every path from a start, and keeps the first of those that reach furthest.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::{Budget, SearchError};
use crate::builder::is_referred_to;
use crate::direct::captured;
use crate::prefilter::Prefilter;
use crate::program::{Instruction, Program};
use crate::{Found, UNSET};

/// The steps charged for remembering a state, which is what bounds the memory used.
const STEPS_PER_STATE: usize = 24;
/// Past this many states, a new start begins with none remembered.
const STATES_KEPT: usize = 1 << 16;
const MAX_STATES: usize = 1 << 22;

pub(crate) fn find(
    program: &Program<'_>,
    haystack: &[u8],
    mut starts: Prefilter<'_>,
    slots: &mut [usize],
    budget: Budget<'_>,
) -> Found {
    let mut search = Search {
        program,
        haystack,
        budget,
        slots: vec![UNSET; slots.len()],
        context: 0,
        contexts: FxHashMap::default(),
        visited: FxHashSet::default(),
        stack: Vec::new(),
    };
    let mut from = 0;
    while let Some(start) = starts.next_start(from) {
        if let Some(end) = search.longest_from(start, slots)? {
            return Ok(Some(start..end));
        }
        from = start + 1;
    }
    Ok(None)
}

enum Frame {
    Resume {
        address: usize,
        position: usize,
    },
    Restore {
        slot: usize,
        value: usize,
        context: usize,
    },
}

struct Search<'a> {
    program: &'a Program<'a>,
    haystack: &'a [u8],
    budget: Budget<'a>,
    slots: Vec<usize>,
    /// A number for the present values of the slots that back-references read.
    context: usize,
    contexts: FxHashMap<Vec<usize>, usize>,
    /// The splits that were taken, with their position and context.
    visited: FxHashSet<(usize, usize, usize)>,
    stack: Vec<Frame>,
}

impl Search<'_> {
    fn longest_from(
        &mut self,
        start: usize,
        best_slots: &mut [usize],
    ) -> Result<Option<usize>, SearchError> {
        if self.state_count() > STATES_KEPT {
            self.visited.clear();
            self.contexts.clear();
        }
        let mut longest = None;
        self.stack.push(Frame::Resume {
            address: 0,
            position: start,
        });
        while let Some(frame) = self.stack.pop() {
            match frame {
                Frame::Restore {
                    slot,
                    value,
                    context,
                } => {
                    self.slots[slot] = value;
                    self.context = context;
                }
                Frame::Resume { address, position } => {
                    let end = self.run(address, position)?;
                    if end > longest {
                        longest = end;
                        best_slots.copy_from_slice(&self.slots);
                    }
                }
            }
        }
        Ok(longest)
    }

    /// Follows one path until it fails or matches, and stacks the branches that it passes.
    fn run(
        &mut self,
        mut address: usize,
        mut position: usize,
    ) -> Result<Option<usize>, SearchError> {
        while let Some(&instruction) = self.program.instructions.get(address) {
            self.budget.spend(1)?;
            let rest = &self.haystack[position..];
            address += 1;
            match instruction {
                Instruction::Jump(target) => address = target,
                Instruction::Split(first, second) => {
                    self.charge_for_state()?;
                    if !self.visited.insert((address, position, self.context)) {
                        return Ok(None);
                    }
                    self.stack.push(Frame::Resume {
                        address: second,
                        position,
                    });
                    address = first;
                }
                Instruction::Save(slot) => self.save(slot, position)?,
                Instruction::Anchor(anchor) if anchor.holds(self.haystack, position) => {}
                Instruction::Backreference(group) => {
                    match captured(self.haystack, &self.slots, group) {
                        Some(text) if rest.starts_with(text) => position += text.len(),
                        _ => return Ok(None),
                    }
                }
                _ if rest.first().is_some_and(|&byte| instruction.accepts(byte)) => position += 1,
                _ => return Ok(None),
            }
        }
        Ok(Some(position))
    }

    fn save(&mut self, slot: usize, position: usize) -> Result<(), SearchError> {
        let (value, context) = (self.slots[slot], self.context);
        self.stack.push(Frame::Restore {
            slot,
            value,
            context,
        });
        self.slots[slot] = position;
        let is_read = |&slot: &usize| is_referred_to(self.program.backreferences, slot);
        if is_read(&slot) {
            let slots = (0..self.slots.len().min(18)).filter(is_read);
            let values = slots.map(|slot| self.slots[slot]).collect();
            let fresh = self.contexts.len() + 1;
            self.context = *self.contexts.entry(values).or_insert(fresh);
            self.charge_for_state()?;
        }
        Ok(())
    }

    fn state_count(&self) -> usize {
        self.visited.len() + self.contexts.len()
    }

    fn charge_for_state(&mut self) -> Result<(), SearchError> {
        if self.state_count() + self.stack.len() > MAX_STATES {
            return Err(SearchError::TooManySteps);
        }
        self.budget.spend(STEPS_PER_STATE)
    }
}
