//! Merges metadata that has the same content, as LLVM does for all but distinct nodes.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::ids::Span;
use crate::model::metadata::{MetadataData, Node, NodeKind};
use crate::{MetadataId, Module, Value};

/// Makes every reference point to the first of the nodes that have the same content.
pub(super) fn merge_equal_nodes(module: &mut Module) {
    let mut merger = Merger::new(module.metadata.len());
    for root in 0..module.metadata.len() {
        merger.visit(module, MetadataId(root as u32));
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
    visited: Vec<bool>,
    by_hash: FxHashMap<u64, MetadataId>,
    /// Each node on the path from the root, with the operands still to visit.
    path: Vec<(MetadataId, Span)>,
}

/// What makes two pieces of metadata the same.
#[derive(PartialEq, Hash)]
enum Content<'m> {
    String(&'m [u8]),
    Value(Value),
    Node(NodeKind, &'m [u8], &'m [MetadataId]),
}

impl Merger {
    fn new(count: usize) -> Self {
        Merger {
            first_equal: (0..count as u32).map(MetadataId).collect(),
            visited: vec![false; count],
            by_hash: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher),
            path: Vec::new(),
        }
    }

    /// Merges operands before the nodes that hold them, without recursion: chains can be long.
    fn visit(&mut self, module: &mut Module, root: MetadataId) {
        self.enter(module, root);
        while let Some((id, rest)) = self.path.last_mut() {
            if rest.is_empty() {
                let id = *id;
                self.path.pop();
                self.merge(module, id);
            } else {
                rest.start += 1;
                let operand = module.metadata_operands[rest.start as usize - 1];
                self.enter(module, operand);
            }
        }
    }

    fn enter(&mut self, module: &Module, id: MetadataId) {
        if !std::mem::replace(&mut self.visited[id.index()], true) {
            // A distinct node is merged with nothing, so it need not wait for its operands.
            let operands = module
                .node(id)
                .filter(|node| !node.distinct)
                .map_or(Span::default(), |node| node.operands);
            self.path.push((id, operands));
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
        let mut hash = FxBuildHasher.hash_one(&own);
        loop {
            let first = *self.by_hash.entry(hash).or_insert(id);
            if first == id || content(module, first).as_ref() == Some(&own) {
                self.first_equal[id.index()] = first;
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
            &module.text[text.range()],
            module.node_operands(id),
        )),
        _ => None,
    }
}
