//! Finds metadata that has the same content, which LLVM merges unless it is a distinct node.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::ids::{MetadataId, Span};
use super::metadata_table::{MetadataData, MetadataTable, Node};
use super::module::Module;

/// For each item, the one that stands for all that are equal to it.
pub(super) fn first_equal(module: &Module) -> Vec<MetadataId> {
    let mut merger = Merger::new(module);
    // Text has most nodes before their operands, and bitcode after them.
    let ids = (0..merger.is_due.len() as u32).map(MetadataId);
    match module.is_bitcode {
        true => ids.for_each(|id| merger.visit(id)),
        false => ids.rev().for_each(|id| merger.visit(id)),
    }
    merger.first_equal
}

struct Merger<'m> {
    table: &'m MetadataTable,
    first_equal: Vec<MetadataId>,
    /// Whether each is still to be visited. What is merged with nothing never is.
    is_due: Vec<bool>,
    firsts: HashTable<MetadataId>,
    /// Each node above the one being visited, with the operands still to visit.
    path: Vec<(MetadataId, Span)>,
}

impl<'m> Merger<'m> {
    fn new(module: &'m Module) -> Self {
        let can_merge = |data: &MetadataData| match data {
            // Bitcode has a table of its strings.
            MetadataData::String(_) => !module.is_bitcode,
            MetadataData::Value(_) | MetadataData::Expression(_) => true,
            MetadataData::Node(node) => !node.distinct,
            MetadataData::Null | MetadataData::Undefined { .. } => false,
        };
        let is_due = Vec::from_iter(module.metadata.items.iter().map(can_merge));
        let count = is_due.iter().filter(|&&is_due| is_due).count();
        Merger {
            table: &module.metadata,
            first_equal: (0..is_due.len() as u32).map(MetadataId).collect(),
            is_due,
            firsts: HashTable::with_capacity(count),
            path: Vec::new(),
        }
    }

    /// Merges operands before the nodes that hold them, without recursion: chains can be long.
    #[inline(always)]
    fn visit(&mut self, root: MetadataId) {
        if !self.is_due[root.index()] {
            return;
        }
        let (mut id, mut rest) = self.enter(root);
        loop {
            let operands = &self.table.operands[rest.range()];
            if let Some(index) = operands.iter().position(|it| self.is_due[it.index()]) {
                rest.start += index as u32 + 1;
                self.path.push((id, rest));
                (id, rest) = self.enter(operands[index]);
                continue;
            }
            self.merge(id);
            let Some(above) = self.path.pop() else { return };
            (id, rest) = above;
        }
    }

    #[inline]
    fn enter(&mut self, id: MetadataId) -> (MetadataId, Span) {
        self.is_due[id.index()] = false;
        let node = self.table.node(id);
        (id, node.map_or(Span::default(), |it| it.operands))
    }

    #[inline(always)]
    fn merge(&mut self, id: MetadataId) {
        let content = Content {
            table: self.table,
            first_equal: &self.first_equal,
        };
        let Some(hash) = content.hash(id) else {
            return;
        };
        let hash_again = |&it: &_| content.hash(it).unwrap_or_default();
        let entry = (self.firsts).entry(hash, |&it| content.are_equal(it, id), hash_again);
        self.first_equal[id.index()] = *entry.or_insert(id).get();
    }
}

struct Content<'a> {
    table: &'a MetadataTable,
    first_equal: &'a [MetadataId],
}

impl Content<'_> {
    /// `None` for a node that holds itself, which is distinct.
    #[inline(always)]
    fn hash(&self, id: MetadataId) -> Option<u64> {
        let mut state = FxHasher::default();
        match self.table[id] {
            MetadataData::Node(node) => {
                (node.digest, node.line, node.column).hash(&mut state);
                for operand in self.operands(node) {
                    (operand != id).then(|| operand.hash(&mut state))?;
                }
            }
            MetadataData::String(text) | MetadataData::Expression(text) => {
                self.table.text(text).hash(&mut state);
            }
            MetadataData::Value(value) => value.hash(&mut state),
            MetadataData::Null | MetadataData::Undefined { .. } => {}
        }
        Some(state.finish())
    }

    fn are_equal(&self, left: MetadataId, right: MetadataId) -> bool {
        let fields = |node: Node| (node.kind, node.digest, node.line, node.column);
        match [self.table[left], self.table[right]] {
            [MetadataData::Node(left), MetadataData::Node(right)] => {
                fields(left) == fields(right) && self.operands(left).eq(self.operands(right))
            }
            [MetadataData::String(left), MetadataData::String(right)]
            | [
                MetadataData::Expression(left),
                MetadataData::Expression(right),
            ] => self.table.text(left) == self.table.text(right),
            [MetadataData::Value(left), MetadataData::Value(right)] => left == right,
            _ => false,
        }
    }

    #[inline(always)]
    fn operands(&self, node: Node) -> impl Iterator<Item = MetadataId> {
        let operands = self.table.operands[node.operands.range()].iter();
        operands.map(|operand| self.first_equal[operand.index()])
    }
}
