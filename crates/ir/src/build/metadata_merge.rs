//! Merges metadata that has the same content, as LLVM does for all but distinct nodes.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::model::ids::Span;
use crate::model::metadata::{MetadataData, Node};
use crate::{MetadataId, Module, Value};

/// Makes every reference point to the first of the nodes that have the same content.
pub(super) fn merge_equal_nodes(module: &mut Module) {
    let mut merger = Merger::new(module);
    for root in 0..module.metadata.len() {
        if merger.is_due[root] {
            merger.visit(module, MetadataId(root as u32));
        }
    }
    if !merger.has_merged {
        return;
    }
    let attached = module.attachments.iter_mut().map(|(_, node)| node);
    let recorded = module.debug_records.iter_mut().map(|(_, node)| node);
    let named = module
        .named_metadata
        .iter_mut()
        .flat_map(|(_, nodes)| nodes);
    let passed = module
        .operands
        .iter_mut()
        .filter_map(|operand| match operand {
            Value::Metadata(node) => Some(node),
            _ => None,
        });
    let references = attached
        .chain(recorded)
        .chain(named)
        .chain(passed)
        .chain(&mut module.metadata_operands);
    references.for_each(|node| *node = merger.first_equal[node.index()]);
}

struct Merger {
    first_equal: Vec<MetadataId>,
    has_merged: bool,
    /// Whether each is still to be visited. What is merged with nothing never is.
    is_due: Vec<bool>,
    firsts: HashTable<MetadataId>,
    /// Each node above the one being visited, with the operands still to visit.
    path: Vec<(MetadataId, Span)>,
}

impl Merger {
    fn new(module: &Module) -> Self {
        let can_merge = |data: &MetadataData| match data {
            // Bitcode has a table of its strings.
            MetadataData::String(_) => !module.is_bitcode,
            MetadataData::Value(_) => true,
            MetadataData::Node(node) => !node.distinct,
            MetadataData::Null | MetadataData::Undefined { .. } => false,
        };
        let is_due = Vec::from_iter(module.metadata.iter().map(can_merge));
        let count = is_due.iter().filter(|&&is_due| is_due).count();
        Merger {
            first_equal: (0..is_due.len() as u32).map(MetadataId).collect(),
            has_merged: false,
            is_due,
            firsts: HashTable::with_capacity(count),
            path: Vec::new(),
        }
    }

    /// Merges operands before the nodes that hold them, without recursion: chains can be long.
    fn visit(&mut self, module: &mut Module, root: MetadataId) {
        let (mut id, mut rest) = self.enter(module, root);
        loop {
            let operands = &module.metadata_operands[rest.range()];
            if let Some(index) = operands.iter().position(|it| self.is_due[it.index()]) {
                rest.start += index as u32 + 1;
                self.path.push((id, rest));
                (id, rest) = self.enter(module, operands[index]);
                continue;
            }
            self.merge(module, id);
            let Some(above) = self.path.pop() else { return };
            (id, rest) = above;
        }
    }

    #[inline]
    fn enter(&mut self, module: &Module, id: MetadataId) -> (MetadataId, Span) {
        self.is_due[id.index()] = false;
        (
            id,
            module.node(id).map_or(Span::default(), |it| it.operands),
        )
    }

    fn merge(&mut self, module: &mut Module, id: MetadataId) {
        if let MetadataData::Node(node) = &mut module.metadata[id.index()] {
            for operand in &mut module.metadata_operands[node.operands.range()] {
                node.distinct |= *operand == id;
                *operand = self.first_equal[operand.index()];
            }
            if node.distinct {
                return;
            }
        }
        let (hash_of, is_equal) = (
            |&it: &_| hash(module, it),
            |&it: &_| are_equal(module, it, id),
        );
        let entry = self.firsts.entry(hash(module, id), is_equal, hash_of);
        let first = *entry.or_insert(id).get();
        self.first_equal[id.index()] = first;
        self.has_merged |= first != id;
    }
}

#[inline(always)]
fn hash(module: &Module, id: MetadataId) -> u64 {
    let mut state = FxHasher::default();
    match &module.metadata[id.index()] {
        MetadataData::Node(node) => {
            node.text.hash.hash(&mut state);
            let operands = &module.metadata_operands[node.operands.range()];
            operands.iter().for_each(|operand| operand.hash(&mut state));
        }
        MetadataData::String(text) => module.text[text.range()].hash(&mut state),
        MetadataData::Value(value) => value.hash(&mut state),
        MetadataData::Null | MetadataData::Undefined { .. } => {}
    }
    state.finish()
}

fn are_equal(module: &Module, left: MetadataId, right: MetadataId) -> bool {
    let content = |node: &Node| {
        let operands = &module.metadata_operands[node.operands.range()];
        (
            node.kind,
            operands,
            &module.debug_text[node.text.span.range()],
        )
    };
    match [left, right].map(|id| &module.metadata[id.index()]) {
        [MetadataData::Node(left), MetadataData::Node(right)] => content(left) == content(right),
        [MetadataData::String(left), MetadataData::String(right)] => {
            module.text[left.range()] == module.text[right.range()]
        }
        [MetadataData::Value(left), MetadataData::Value(right)] => left == right,
        _ => false,
    }
}
