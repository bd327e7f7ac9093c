//! The general engine for regexes without back-references.
//!
//! It follows every path through the automaton at once to find the match, in linear time. Then
//! it divides the match among the top-level items, giving each in turn as much as it can take.

use std::mem;
use std::ops::Range;

use crate::Found;
use crate::budget::{Budget, SearchError};
use crate::prefilter::Prefilter;
use crate::program::{Instruction, Program};
use crate::reverse::Finishers;

pub(crate) fn find(
    program: &Program<'_>,
    haystack: &[u8],
    starts: Prefilter<'_>,
    slots: &mut [usize],
    budget: Budget<'_>,
) -> Found {
    let mut machine = Machine::new(program, haystack, budget);
    let found = machine.leftmost_longest(starts)?;
    if let Some(range) = found.clone().filter(|_| program.has_captures) {
        machine.divide(range, slots)?;
    }
    Ok(found)
}

pub(crate) fn each_match(
    program: &Program<'_>,
    haystack: &[u8],
    starts: Range<usize>,
    budget: Budget<'_>,
    take: &mut dyn FnMut(usize, usize),
) -> Result<(), SearchError> {
    let mut machine = Machine::new(program, haystack, budget);
    let may_start = |&start: &usize| match program.instructions.first() {
        Some(first @ (Instruction::Byte(..) | Instruction::Set(_))) => {
            haystack.get(start).is_some_and(|&byte| first.accepts(byte))
        }
        _ => true,
    };
    for start in starts.filter(may_start) {
        machine.threads.clear();
        machine.round += 1;
        machine.follow(0, start, start)?;
        for position in start..=haystack.len() {
            if machine.arrival.take().is_some() {
                take(start, position);
            }
            if machine.threads.is_empty() || position == haystack.len() {
                break;
            }
            machine.step(position)?;
        }
    }
    Ok(())
}

/// A path that waits for a byte.
#[derive(Clone, Copy)]
struct Thread {
    address: usize,
    start: usize,
}

struct Machine<'a> {
    program: &'a Program<'a>,
    haystack: &'a [u8],
    budget: Budget<'a>,
    /// The address at which a path has matched.
    goal: usize,
    /// In order of their start, so that the leftmost wins an address.
    threads: Vec<Thread>,
    spare_threads: Vec<Thread>,
    pending: Vec<usize>,
    /// The last round in which each address was reached. Each position has its own round.
    visited_in: Vec<usize>,
    round: usize,
    /// The start of the path that reached the goal in this round.
    arrival: Option<usize>,
}

impl<'a> Machine<'a> {
    fn new(program: &'a Program<'a>, haystack: &'a [u8], budget: Budget<'a>) -> Self {
        Self {
            program,
            haystack,
            budget,
            goal: program.end(),
            threads: Vec::new(),
            spare_threads: Vec::new(),
            pending: Vec::new(),
            visited_in: vec![0; program.end() + 1],
            round: 1,
            arrival: None,
        }
    }

    fn leftmost_longest(&mut self, mut starts: Prefilter<'_>) -> Found {
        let mut best: Option<Range<usize>> = None;
        let mut position = 0;
        loop {
            if best.is_none() && self.arrival.is_none() {
                if self.threads.is_empty() {
                    let Some(start) = starts.next_start(position) else {
                        return Ok(None);
                    };
                    position = start;
                    self.round += 1;
                }
                self.follow(0, position, position)?;
            }
            if let Some(start) = self.arrival.take() {
                best = Some(start..position);
                self.threads.retain(|thread| thread.start <= start);
            }
            if position == self.haystack.len() || (self.threads.is_empty() && best.is_some()) {
                return Ok(best);
            }
            self.step(position)?;
            position += 1;
        }
    }

    /// Adds the threads that `address` leads to without reading a byte.
    fn follow(&mut self, address: usize, start: usize, position: usize) -> Result<(), SearchError> {
        self.pending.push(address);
        while let Some(address) = self.pending.pop() {
            self.budget.spend(1)?;
            if mem::replace(&mut self.visited_in[address], self.round) == self.round {
                continue;
            }
            if address == self.goal {
                self.arrival = Some(start);
                continue;
            }
            match self.program.instructions[address] {
                Instruction::Split(first, second) => self.pending.extend([second, first]),
                Instruction::Jump(target) => self.pending.push(target),
                Instruction::Anchor(anchor) if !anchor.holds(self.haystack, position) => {}
                Instruction::Anchor(_) | Instruction::Save(_) => self.pending.push(address + 1),
                _ => self.threads.push(Thread { address, start }),
            }
        }
        Ok(())
    }

    /// Moves every thread past the byte at `position`.
    fn step(&mut self, position: usize) -> Result<(), SearchError> {
        self.round += 1;
        let mut waiting = mem::replace(&mut self.threads, mem::take(&mut self.spare_threads));
        for thread in waiting.drain(..) {
            if self.program.instructions[thread.address].accepts(self.haystack[position]) {
                self.follow(thread.address + 1, thread.start, position + 1)?;
            }
        }
        self.spare_threads = waiting;
        Ok(())
    }

    /// The last position at which `item` can end, if it starts where `range` does.
    fn longest_end(
        &mut self,
        item: usize,
        range: Range<usize>,
        finishers: &Finishers,
    ) -> Result<usize, SearchError> {
        self.goal = self.program.boundaries[item + 1];
        self.threads.clear();
        self.round += 1;
        self.follow(self.program.boundaries[item], range.start, range.start)?;
        let mut longest = range.start;
        for position in range.start..=range.end {
            if self.arrival.take().is_some() && finishers.contains(item + 1, position) {
                longest = position;
            }
            if self.threads.is_empty() || position == range.end {
                break;
            }
            self.step(position)?;
        }
        Ok(longest)
    }

    /// Fills the slots of the top-level groups for a match of `range`.
    fn divide(&mut self, mut range: Range<usize>, slots: &mut [usize]) -> Result<(), SearchError> {
        let program = self.program;
        let finishers = Finishers::new(program, self.haystack, range.clone(), &mut self.budget)?;
        for (item, code) in program.boundaries.windows(2).enumerate() {
            match program.instructions[code[0]..code[1]] {
                [Instruction::Save(slot)] => slots[slot] = range.start,
                _ => range.start = self.longest_end(item, range.clone(), &finishers)?,
            }
        }
        Ok(())
    }
}
