//! Merges metadata that has the same content, as LLVM does for all but distinct nodes.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::ids::Span;
use crate::model::metadata::{MetadataData, Node, NodeKind};
use crate::{MetadataId, Module, Value};

/// Makes every reference point to the first of the nodes that have the same content.
pub(super) fn merge_equal_nodes(module: &mut Module) {
    let mut merger = Merger::new(module);
    for root in 0..module.metadata.len() {
        merger.visit(module, MetadataId(root as u32));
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
    by_hash: FxHashMap<u32, MetadataId>,
    /// Each node on the path from the root, with the operands still to visit.
    path: Vec<(MetadataId, Span)>,
}

/// What makes two pieces of metadata the same.
#[derive(PartialEq, Hash)]
enum Content<'m> {
    String(&'m [u8]),
    Value(Value),
    Node(NodeKind, &'m [MetadataId], Fields<'m>),
}

/// A debug node's text, after its hash.
#[derive(PartialEq)]
struct Fields<'m>(u32, &'m [u8]);

impl Hash for Fields<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.0);
    }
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
            by_hash: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher),
            path: Vec::new(),
        }
    }

    /// Merges operands before the nodes that hold them, without recursion: chains can be long.
    fn visit(&mut self, module: &mut Module, root: MetadataId) {
        self.enter(module, root);
        while let Some((id, rest)) = self.path.last_mut() {
            let operands = &module.metadata_operands[rest.range()];
            match operands.iter().position(|it| self.is_due[it.index()]) {
                Some(index) => {
                    rest.start += index as u32 + 1;
                    self.enter(module, operands[index]);
                }
                None => {
                    let id = *id;
                    self.path.pop();
                    self.merge(module, id);
                }
            }
        }
    }

    #[inline]
    fn enter(&mut self, module: &Module, id: MetadataId) {
        if std::mem::take(&mut self.is_due[id.index()]) {
            let operands = module.node(id).map(|node| node.operands);
            self.path.push((id, operands.unwrap_or_default()));
        }
    }

    fn merge(&mut self, module: &mut Module, id: MetadataId) {
        if let MetadataData::Node(node) = &mut module.metadata[id.index()] {
            for operand in &mut module.metadata_operands[node.operands.range()] {
                node.distinct |= *operand == id;
                *operand = self.first_equal[operand.index()];
            }
        }
        let Some(own) = content(module, id) else {
            return;
        };
        let mut hash = FxBuildHasher.hash_one(&own) as u32;
        loop {
            let first = *self.by_hash.entry(hash).or_insert(id);
            if first == id || content(module, first).as_ref() == Some(&own) {
                self.first_equal[id.index()] = first;
                self.has_merged |= first != id;
                return;
            }
            hash = hash.wrapping_add(1);
        }
    }
}

fn content(module: &Module, id: MetadataId) -> Option<Content<'_>> {
    match module.metadata[id.index()] {
        MetadataData::String(text) => Some(Content::String(&module.text[text.range()])),
        MetadataData::Value(value) => Some(Content::Value(value)),
        MetadataData::Node(Node {
            distinct: false,
            kind,
            text,
            ..
        }) => Some(Content::Node(
            kind,
            module.node_operands(id),
            Fields(text.hash, &module.debug_text[text.span.range()]),
        )),
        _ => None,
    }
}
