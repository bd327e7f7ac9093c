//! Compiles any regex into the automaton that the general engines run.

use crate::budget::{MAX_INSTRUCTIONS, SearchError};
use crate::builder::{Item, Sequence};
use crate::byte_set::ByteSet;
use crate::syntax::{Anchor, Node, Run, UNBOUNDED};

/// The program matches when it runs off its end.
#[derive(Debug)]
pub(crate) struct Program<'a> {
    pub(crate) instructions: Vec<Instruction<'a>>,
    /// Where each top-level item starts, and then where the last one ends.
    pub(crate) boundaries: Vec<usize>,
    pub(crate) backreferences: u16,
    pub(crate) has_captures: bool,
    ignore_case: bool,
    nodes_compiled: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Instruction<'a> {
    /// Matches either byte: the two cases of a letter, or one byte twice.
    Byte(u8, u8),
    Set(&'a ByteSet),
    Anchor(Anchor),
    Save(usize),
    Backreference(usize),
    /// Goes on at both places, the first for preference.
    Split(usize, usize),
    Jump(usize),
}

impl Instruction<'_> {
    #[inline]
    pub(crate) fn accepts(self, byte: u8) -> bool {
        match self {
            Self::Byte(one, other) => byte == one || byte == other,
            Self::Set(set) => set.contains(byte),
            _ => false,
        }
    }
}

type Compiled = Result<(), SearchError>;

impl<'a> Program<'a> {
    pub(crate) fn compile(sequence: &Sequence<'a>) -> Result<Self, SearchError> {
        let mut program = Self {
            instructions: Vec::with_capacity(128),
            boundaries: vec![0],
            backreferences: sequence.backreferences,
            has_captures: sequence.has_captures,
            ignore_case: sequence.ignore_case,
            nodes_compiled: 0,
        };
        for item in &sequence.items {
            match item {
                Item::Text(text) => program.text(text)?,
                Item::Run(run) => program.run(run)?,
                Item::Anchor(anchor) => program.push(Instruction::Anchor(*anchor))?,
                Item::Save(slot) => program.push(Instruction::Save(*slot))?,
                Item::Backreference(group) => program.push(Instruction::Backreference(*group))?,
                Item::Nested(node, groups_before) => program.node(node, *groups_before)?,
            }
            program.boundaries.push(program.end());
        }
        Ok(program)
    }

    pub(crate) fn end(&self) -> usize {
        self.instructions.len()
    }

    fn push(&mut self, instruction: Instruction<'a>) -> Compiled {
        self.instructions.push(instruction);
        if self.end() > MAX_INSTRUCTIONS {
            return Err(SearchError::TooLarge);
        }
        Ok(())
    }

    /// Leaves room for a split or a jump whose target is not known yet.
    fn reserve(&mut self) -> Result<usize, SearchError> {
        self.push(Instruction::Jump(0))?;
        Ok(self.end() - 1)
    }

    fn text(&mut self, text: &[u8]) -> Compiled {
        text.iter().try_for_each(|&byte| {
            self.push(if self.ignore_case {
                Instruction::Byte(byte.to_ascii_lowercase(), byte.to_ascii_uppercase())
            } else {
                Instruction::Byte(byte, byte)
            })
        })
    }

    fn run(&mut self, run: &'a Run) -> Compiled {
        self.repeat(run.min, run.max, &|program| {
            program.push(Instruction::Set(&run.set))
        })
    }

    fn node(&mut self, node: &'a Node, groups_before: usize) -> Compiled {
        // Repeats of nothing take time though they add no instruction.
        self.nodes_compiled += 1;
        if self.nodes_compiled > 4 * MAX_INSTRUCTIONS {
            return Err(SearchError::TooLarge);
        }
        match node {
            Node::Text(text) => self.text(text),
            Node::Run(run) => self.run(run),
            Node::Anchor(anchor) => self.push(Instruction::Anchor(*anchor)),
            Node::Backreference(group) => self.push(Instruction::Backreference(*group)),
            Node::Group(number, inner) => {
                let slot = 2 * (groups_before + number - 1);
                self.push(Instruction::Save(slot))?;
                self.node(inner, groups_before)?;
                self.push(Instruction::Save(slot + 1))
            }
            Node::Repeat { node, min, max } => {
                self.repeat(*min, *max, &|program| program.node(node, groups_before))
            }
            Node::Sequence(nodes) => nodes
                .iter()
                .try_for_each(|node| self.node(node, groups_before)),
            Node::Alternation(branches) => self.alternation(branches, groups_before),
        }
    }

    fn alternation(&mut self, branches: &'a [Node], groups_before: usize) -> Compiled {
        let Some((last, others)) = branches.split_last() else {
            return Ok(());
        };
        let mut exits = Vec::new();
        for branch in others {
            let split = self.reserve()?;
            self.node(branch, groups_before)?;
            exits.push(self.reserve()?);
            self.instructions[split] = Instruction::Split(split + 1, self.end());
        }
        self.node(last, groups_before)?;
        for exit in exits {
            self.instructions[exit] = Instruction::Jump(self.end());
        }
        Ok(())
    }

    fn repeat(&mut self, min: usize, max: usize, body: &dyn Fn(&mut Self) -> Compiled) -> Compiled {
        let copies = if max == UNBOUNDED { min.max(1) } else { max };
        let mut skips = Vec::new();
        let mut last_copy = 0;
        for copy in 0..copies {
            if copy >= min {
                skips.push(self.reserve()?);
            }
            last_copy = self.end();
            body(self)?;
        }
        if max == UNBOUNDED {
            self.push(Instruction::Split(last_copy, self.end() + 1))?;
        }
        for skip in skips {
            self.instructions[skip] = Instruction::Split(skip + 1, self.end());
        }
        Ok(())
    }
}
