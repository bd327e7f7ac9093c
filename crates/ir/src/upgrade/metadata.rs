//! What LLVM does to metadata once all of it is read: upgrading and stripping.

use rayon::ThreadPool;
use rustc_hash::FxHashMap;

use super::debug_info::is_well_formed;
use crate::build::Builder;
use crate::model::ids::Span;
use crate::model::metadata::DEBUG_KIND;
use crate::model::metadata_table::{MetadataData, NodeKind};
use crate::{MetadataId, Module, Value};

const DEBUG_INFO_VERSION: u64 = 3;

impl Builder {
    pub(super) fn upgrade_metadata(&mut self, pool: Option<&ThreadPool>) {
        self.upgrade_alias_tags();
        // The writer of bitcode has done it.
        if !self.module.is_bitcode {
            self.unwrap_arguments();
        }
        let module = &self.module;
        let is_sound = || match pool {
            Some(pool) => check_while_indexing(module, pool),
            None => is_well_formed(module),
        };
        if module.int_flag("Debug Info Version") != Some(DEBUG_INFO_VERSION) || !is_sound() {
            self.strip_debug_info();
        }
    }

    fn kind_named(&self, name: &str) -> u32 {
        self.module
            .attachment_kinds
            .iter()
            .position(|kind| kind == name)
            .map_or(u32::MAX, |kind| kind as u32)
    }

    pub(super) fn add_tuple(&mut self, operands: &[MetadataId]) -> MetadataId {
        // The head start of bitcode leaves out tuples, and one may equal this.
        self.module.forget_equal_nodes();
        let node = self.module.metadata.tuple(operands);
        self.module.metadata.add(MetadataData::Node(node))
    }

    /// An old `!tbaa` names a scalar type; a new one names a base, an access and an offset.
    fn upgrade_alias_tags(&mut self) {
        let tbaa = self.kind_named("tbaa");
        for index in 0..self.module.attachments.len() {
            let (kind, tag) = self.module.attachments[index];
            let operands = self.module.metadata.operands_of(tag);
            if kind != tbaa
                || operands.is_empty()
                || operands.len() >= 3 && self.module.metadata[operands[0]].is_node()
            {
                continue;
            }
            let (scalar, constant) = match *operands {
                [name, parent, constant] => (self.add_tuple(&[name, parent]), Some(constant)),
                _ => (tag, None),
            };
            let zero = self.int_operand(64, 0).value;
            let zero = self.module.metadata.add(MetadataData::Value(zero));
            let mut operands = vec![scalar, scalar, zero];
            operands.extend(constant);
            self.module.attachments[index].1 = self.add_tuple(&operands);
        }
    }

    /// As an argument, a tuple of one constant is that constant, and one of a null is empty.
    fn unwrap_arguments(&mut self) {
        for index in 0..self.module.operands.len() {
            let table = &self.module.metadata;
            if let Value::Metadata(id) = self.module.operands[index]
                && let (Some(NodeKind::Tuple), &[only]) = (table.kind(id), table.operands_of(id))
            {
                self.module.operands[index] = Value::Metadata(match table[only] {
                    MetadataData::Null => self.add_tuple(&[]),
                    MetadataData::Value(value) if value.is_constant() => only,
                    _ => id,
                });
            }
        }
    }

    /// LLVM drops debug information that is malformed, or has no version or another one.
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
        let table = &mut self.module.metadata;
        let is_location = |&operand: &MetadataId| table.kind(operand) == Some(NodeKind::Location);
        let operands = table.operands_of(id);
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
        table[id] = MetadataData::Node(table.tuple(&kept)).distinct_if(true);
        self.module.forget_equal_nodes();
        id
    }
}

/// [`is_well_formed`], beside finding the users, which costs need, and the equal nodes, which a
/// printer needs. The second thread is offered the metadata, which it has read and may have cached.
fn check_while_indexing(module: &Module, pool: &ThreadPool) -> bool {
    let of_metadata = || {
        pool.join(|| module.first_equal(), || is_well_formed(module))
            .1
    };
    pool.join(|| module.all_users(), of_metadata).1
}
