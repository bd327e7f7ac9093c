//! Finds metadata that has the same content, which LLVM merges unless it is a distinct node.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::ids::{MetadataId, Span};
use super::metadata_table::{MetadataData, MetadataTable, Node};
use super::module::Module;

/// Each takes as long as the first, and only cycles of equal nodes inside each other need more.
const MOST_PASSES: usize = 16;

/// For each item, the one that stands for all that are equal to it.
pub(super) fn first_equal(module: &Module) -> Vec<MetadataId> {
    let ids = (0..module.metadata.items.len() as u32).map(MetadataId);
    let mut first_equal = Vec::from_iter(ids.clone());
    for pass in 0..MOST_PASSES {
        let mut merger = Merger::new(module, &mut first_equal);
        // Text has most nodes before their operands, and bitcode after them.
        match module.is_bitcode {
            true => ids.clone().for_each(|id| merger.visit(id)),
            false => ids.clone().rev().for_each(|id| merger.visit(id)),
        }
        let is_settled = merger.is_settled;
        if pass > 0 {
            for id in ids.clone() {
                first_equal[id.index()] = latest(&first_equal, id);
            }
        }
        if is_settled {
            break;
        }
    }
    first_equal
}

/// What an earlier pass merged an item with may have been merged in this one.
#[inline(always)]
fn latest(first_equal: &[MetadataId], id: MetadataId) -> MetadataId {
    first_equal[first_equal[id.index()].index()]
}

/// One pass.
struct Merger<'m> {
    table: &'m MetadataTable,
    first_equal: &'m mut [MetadataId],
    /// False once a node in a cycle may have been merged: the others were compared before that.
    is_settled: bool,
    /// Whether each is still to be visited. What is merged with nothing never is.
    is_due: Vec<bool>,
    firsts: HashTable<MetadataId>,
    /// Each node above the one being visited.
    path: Vec<Visit>,
}

struct Visit {
    id: MetadataId,
    /// The operands still to visit.
    rest: Span,
    may_be_in_cycle: bool,
}

impl<'m> Merger<'m> {
    fn new(module: &'m Module, first_equal: &'m mut [MetadataId]) -> Self {
        let can_merge = |data: &MetadataData| match data {
            // Bitcode has a table of its strings.
            MetadataData::String(_) => !module.is_bitcode,
            MetadataData::Value(_) => true,
            MetadataData::Expression { distinct, .. } => !distinct,
            MetadataData::Node(node) => !node.distinct,
            MetadataData::Null | MetadataData::Undefined { .. } => false,
        };
        let items = module.metadata.items.iter().zip(&*first_equal).enumerate();
        let is_due = items.map(|(index, (data, first))| first.index() == index && can_merge(data));
        let is_due = Vec::from_iter(is_due);
        let count = is_due.iter().filter(|&&is_due| is_due).count();
        Merger {
            table: &module.metadata,
            first_equal,
            is_settled: true,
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
        let mut visit = self.enter(root);
        loop {
            let operands = self.table.operands[visit.rest.range()].iter();
            let mut operands = operands.map(|it| self.first_equal[it.index()]).zip(1..);
            if let Some((operand, passed)) = operands.find(|(it, _)| self.is_due[it.index()]) {
                let inner = self.enter(operand);
                visit.rest.start += passed;
                visit.may_be_in_cycle |= !inner.rest.is_empty();
                self.path.push(std::mem::replace(&mut visit, inner));
                continue;
            }
            let is_merged = self.merge(visit.id);
            self.is_settled &= !(is_merged && visit.may_be_in_cycle);
            let Some(above) = self.path.pop() else { return };
            visit = above;
        }
    }

    #[inline]
    fn enter(&mut self, id: MetadataId) -> Visit {
        self.is_due[id.index()] = false;
        let node = self.table.node(id);
        Visit {
            id,
            rest: node.map_or(Span::default(), |it| it.operands),
            may_be_in_cycle: false,
        }
    }

    /// Tells whether an equal one came before it.
    #[inline(always)]
    fn merge(&mut self, id: MetadataId) -> bool {
        let content = Content {
            table: self.table,
            first_equal: self.first_equal,
        };
        let Some(hash) = content.hash(id) else {
            return false;
        };
        let hash_again = |&it: &_| content.hash(it).unwrap_or_default();
        let entry = (self.firsts).entry(hash, |&it| content.are_equal(it, id), hash_again);
        let first = *entry.or_insert(id).get();
        self.first_equal[id.index()] = first;
        first != id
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
            MetadataData::String(text) | MetadataData::Expression { elements: text, .. } => {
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
                MetadataData::Expression { elements: left, .. },
                MetadataData::Expression {
                    elements: right, ..
                },
            ] => self.table.text(left) == self.table.text(right),
            [MetadataData::Value(left), MetadataData::Value(right)] => left == right,
            _ => false,
        }
    }

    #[inline(always)]
    fn operands(&self, node: Node) -> impl Iterator<Item = MetadataId> {
        let operands = self.table.operands[node.operands.range()].iter();
        operands.map(|&operand| latest(self.first_equal, operand))
    }
}
