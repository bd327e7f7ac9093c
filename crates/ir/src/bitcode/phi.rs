//! `phi`, and the blocks that compute its old constant expressions.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::function::{LOCATION, SAME_LOCATION};
use super::instruction::{PHI, flags};
use super::values::Slot;
use super::{Block, Entry, Reader, Record, Result, Typed};
use crate::model::ids::Span;
use crate::model::instruction::Detail;
use crate::{BlockId, InstId, Module, Opcode, Value};

/// The blocks that have been put on edges. An edge goes from one number of a block to another.
#[derive(Default)]
pub(super) struct Edges {
    blocks: FxHashMap<(u64, usize), BlockId>,
    /// What each edge computes, by the number of the `phi` that takes it and of the block it is from.
    computed: FxHashMap<(usize, u64), Typed>,
}

/// The numbers of the `phi`s that take an expression on one edge, each with that of its expression.
type Needs = Vec<(usize, u64)>;

impl Edges {
    /// `blocks` are those of the file, and their branches have been resolved.
    pub(super) fn redirect_branches(&self, module: &mut Module, blocks: &[BlockId]) {
        let by_ends = (self.blocks.iter())
            .map(|(&(from, to), &edge)| ((blocks[from as usize], blocks[to]), edge));
        let by_ends: FxHashMap<_, _> = by_ends.collect();
        for &from in blocks.iter().filter(|_| !by_ends.is_empty()) {
            let operands = module.block(from).terminator().data.operands;
            for operand in &mut module.operands[operands.range()] {
                if let Value::Block(to) = operand {
                    *to = by_ends.get(&(from, *to)).copied().unwrap_or(*to);
                }
            }
        }
    }
}

impl Reader<'_> {
    pub(super) fn phi(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let (ty, own_number) = (self.value_type(record)?, self.values.slots.len());
        let (start, to) = (
            self.builder.module.incoming_blocks.len(),
            self.body.blocks.len() - 1,
        );
        let mut values = SmallVec::<[Value; 8]>::new();
        let mut taken_edges = FxHashSet::default();
        while let Some((number, from)) = self.incoming(own_number, record)? {
            // All the branches from one block share the block on their edge, which branches once.
            let edge = self.body.edges.blocks.get(&(from, to)).copied();
            if edge.is_some_and(|edge| !taken_edges.insert(edge)) {
                continue;
            }
            let value = match self.body.edges.computed.get(&(own_number, from)) {
                Some(&computed) => computed,
                None if self.is_compound(number) => {
                    self.constant_numbered(number, record.offset)?
                }
                None => self.value_numbered(number, ty, record.offset)?,
            };
            self.builder.require_type(value.ty, ty, record.offset)?;
            values.push(value.value);
            if let Value::Block(label) = self.body.labels[from as usize] {
                self.builder
                    .module
                    .incoming_blocks
                    .push(edge.unwrap_or(label));
            }
        }
        let flags = flags(Opcode::Phi, record.optional().unwrap_or(0));
        let detail = Detail::Phi(Span::new(start, self.builder.module.incoming_blocks.len()));
        Ok(self.builder.emit(Opcode::Phi, flags, ty, &values, detail))
    }

    /// Looks ahead at the `phi`s of the block that is about to begin. Each edge on which one takes an
    /// expression that must become instructions gets a block for them.
    pub(super) fn split_edges(&mut self, label: Value, block: &mut Block) -> Result<()> {
        let to = self.body.blocks.len();
        for (from, needs) in self.needs_of_edges(block)? {
            let edge = self.builder.begin_block();
            self.builder.module.blocks[edge.index()].name = self.fresh_name("phi.constexpr");
            self.body.edges.blocks.insert((from, to), edge);
            for (phi, number) in needs {
                if !self.body.edges.computed.contains_key(&(phi, from)) {
                    let computed = self.made_operand(number, self.stream.offset())?;
                    self.body.edges.computed.insert((phi, from), computed);
                }
            }
            self.builder.emit_void(Opcode::Br, &[label]);
            self.builder.end_block();
        }
        Ok(())
    }

    /// Each with the number of the block that the edge is from.
    fn needs_of_edges(&mut self, block: &mut Block) -> Result<Vec<(u64, Needs)>> {
        let (mark, mut record) = (self.stream.mark(block), Record::default());
        let (mut edges, mut positions) = (Vec::new(), FxHashMap::default());
        let mut phi = self.values.slots.len();
        while let Entry::Record = self.stream.next(block, &mut record)? {
            match record.code {
                LOCATION | SAME_LOCATION => continue,
                PHI => self.value_type(&mut record)?,
                _ => break,
            };
            while let Some((number, from)) = self.incoming(phi, &mut record)? {
                if self.is_compound(number) && self.try_constant(number, record.offset)?.is_none() {
                    let position = *positions.entry(from).or_insert_with(|| {
                        edges.push((from, Vec::new()));
                        edges.len() - 1
                    });
                    edges[position].1.push((phi, number));
                }
            }
            phi += 1;
        }
        self.stream.go_back(block, mark);
        Ok(edges)
    }

    /// The numbers of the next value and block of the `phi` with the number `phi`.
    fn incoming(&self, phi: usize, record: &mut Record<'_>) -> Result<Option<(u64, u64)>> {
        if record.remaining() < 2 {
            return Ok(None);
        }
        let (number, from) = ((phi as i64).wrapping_sub(record.signed()?), record.next()?);
        record.entry_at(from, &self.body.labels, "block")?;
        Ok(Some((number as u64, from)))
    }

    fn is_compound(&self, number: u64) -> bool {
        matches!(
            self.values.slots.get(number as usize),
            Some(Slot::Compound(_))
        )
    }
}
