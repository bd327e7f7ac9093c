//! What LLVM does to metadata once all of it is read: upgrading, stripping and merging.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Parser, Result, fail};
use crate::model::ids::Span;
use crate::model::metadata::{DEBUG_KIND, MetadataData, Node, NodeKind};
use crate::{MetadataId, Module, Value};

const DEBUG_INFO_VERSION: u64 = 3;

impl Parser<'_> {
    pub(super) fn finish_metadata(&mut self) -> Result<()> {
        let undefined = self.module.metadata.iter().find_map(|data| match data {
            MetadataData::Undefined { offset } => Some(*offset as usize),
            _ => None,
        });
        if let Some(offset) = undefined {
            return fail(offset, "this metadata is not defined");
        }
        self.upgrade_alias_tags();
        if self.module.int_flag("Debug Info Version") != Some(DEBUG_INFO_VERSION) {
            self.strip_debug_info();
        }
        merge_equal_nodes(&mut self.module);
        Ok(())
    }

    fn kind_named(&self, name: &str) -> u32 {
        self.module
            .attachment_kinds
            .iter()
            .position(|kind| kind == name)
            .map_or(u32::MAX, |kind| kind as u32)
    }

    fn add_tuple(&mut self, operands: &[MetadataId]) -> MetadataId {
        let node = self.tuple(operands);
        self.add_metadata(MetadataData::Node(node))
    }

    /// An old `!tbaa` names a scalar type; a new one names a base, an access and an offset.
    fn upgrade_alias_tags(&mut self) {
        let tbaa = self.kind_named("tbaa");
        for index in 0..self.module.attachments.len() {
            let (kind, tag) = self.module.attachments[index];
            let operands = self.module.node_operands(tag);
            if kind != tbaa
                || operands.is_empty()
                || operands.len() >= 3 && self.module.node(operands[0]).is_some()
            {
                continue;
            }
            let (scalar, constant) = match *operands {
                [name, parent, constant] => (self.add_tuple(&[name, parent]), Some(constant)),
                _ => (tag, None),
            };
            let zero = self.int_operand(64, 0).value;
            let mut operands = vec![scalar, scalar, self.add_metadata(MetadataData::Value(zero))];
            operands.extend(constant);
            self.module.attachments[index].1 = self.add_tuple(&operands);
        }
    }

    /// LLVM drops debug information that has no version, or another one.
    fn strip_debug_info(&mut self) {
        let module = &mut self.module;
        module
            .named_metadata
            .retain(|(name, _)| !name.starts_with(b"llvm.dbg.") && **name != *b"llvm.gcov");
        module
            .functions
            .iter_mut()
            .for_each(|function| function.debug_records = Span::default());
        let dropped = [
            DEBUG_KIND,
            self.kind_named("DIAssignID"),
            self.kind_named("heapallocsite"),
        ];
        let loops = self.kind_named("llvm.loop");
        let mut stripped_loops = FxHashMap::default();
        for index in 0..self.module.attachments.len() {
            let (kind, node) = self.module.attachments[index];
            if dropped.contains(&kind) {
                self.module.attachments[index].1 = MetadataId::NULL;
            } else if kind == loops {
                self.module.attachments[index].1 = *stripped_loops
                    .entry(node)
                    .or_insert_with(|| self.without_locations(node));
            }
        }
        let module = &mut self.module;
        let spans = module
            .instructions
            .iter_mut()
            .map(|inst| &mut inst.attachments);
        for span in spans.chain(
            module
                .globals
                .iter_mut()
                .map(|global| &mut global.attachments),
        ) {
            let attachments = &mut module.attachments[span.range()];
            attachments.sort_by_key(|&(_, node)| node == MetadataId::NULL);
            span.end = span.start
                + attachments.partition_point(|&(_, node)| node != MetadataId::NULL) as u32;
        }
    }

    /// Null if the loop's node had nothing but locations.
    fn without_locations(&mut self, id: MetadataId) -> MetadataId {
        let is_location = |&operand: &MetadataId| {
            self.module
                .node(operand)
                .is_some_and(|node| node.kind == NodeKind::Location)
        };
        let operands = self.module.node_operands(id);
        let kept: Vec<MetadataId> = operands
            .iter()
            .copied()
            .filter(|operand| !is_location(operand))
            .collect();
        if kept.len() == operands.len() {
            return id;
        }
        if kept.len() <= 1 {
            return MetadataId::NULL;
        }
        self.module.metadata[id.index()] = MetadataData::Node(Node {
            distinct: true,
            ..self.tuple(&kept)
        });
        id
    }
}

/// Makes every reference point to the first of the nodes that have the same content.
fn merge_equal_nodes(module: &mut Module) {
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
