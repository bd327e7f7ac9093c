//! What the module needs of its metadata: the values in it, and what it is attached to.

use rustc_hash::FxHashMap;

use super::debug_nodes::{LocationFields, location};
use super::metadata_blocks::{NAME, NAMED_LIST, Numbers, Progress, VALUE};
use super::values::Slot;
use super::{Block, Reader, Record, Result, damaged};
use crate::errand::Errand;
use crate::model::metadata_table::MetadataData;
use crate::{Constant, GlobalId, MetadataId, TypeId, Value};

/// Until the tables are joined, the module has the ids of the other table as keys.
pub(super) struct Nodes<'s> {
    blocks: Errand<'s, Progress>,
    pub(super) numbers: Numbers,
    /// Each with the item that the other table keeps for it.
    values: Vec<(MetadataId, Value)>,
    unwrapped: Vec<Unwrapped>,
    /// The module's index for each of the file's kinds of attachment.
    kinds: FxHashMap<u64, u32>,
    /// Of the next named list.
    name: Vec<u8>,
}

/// A value that metadata names, and that may be defined later in its function.
struct Unwrapped {
    kept: MetadataId,
    ty: TypeId,
    number: u64,
    offset: usize,
}

impl<'s> Nodes<'s> {
    pub(super) fn new(blocks: Errand<'s, Progress>) -> Self {
        Self {
            blocks,
            numbers: Numbers::default(),
            values: Vec::new(),
            unwrapped: Vec::new(),
            kinds: FxHashMap::default(),
            name: Vec::new(),
        }
    }
}

fn out_of_place<T>(offset: usize) -> Result<T> {
    damaged(offset, "a block of metadata is out of place")
}

impl<'s> Reader<'s> {
    pub(super) fn attachment_kind(&mut self, record: &mut Record<'_>) -> Result<()> {
        let number = record.next()?;
        let kind = self
            .builder
            .attachment_kind(&record.text(), record.offset)?;
        self.nodes.kinds.insert(number, kind);
        Ok(())
    }

    pub(super) fn metadata_block(&mut self, block: Block) -> Result<()> {
        let mut read = match self.nodes.blocks.wait() {
            Some(Progress::Read(read)) if read.block.offset() == block.offset() => read,
            Some(Progress::Done(Err(failure))) => return Err(failure),
            _ => return out_of_place(block.offset()),
        };
        self.nodes.numbers = read.numbers;
        let mut record = Record::default();
        for (position, id) in read.deferred {
            self.stream.go_to(position);
            self.stream.next(&mut read.block, &mut record)?;
            self.deferred_record(&mut record, id)?;
        }
        self.stream.skip(&block);
        Ok(())
    }

    pub(super) fn join_metadata(&mut self) -> Result<()> {
        let Some(Progress::Done(table)) = self.nodes.blocks.wait() else {
            return out_of_place(self.stream.offset());
        };
        let (mut table, head_start) = table?;
        for &(kept, value) in &self.nodes.values {
            table[kept] = MetadataData::Value(value);
        }
        self.builder.join_metadata(table, head_start, MetadataId);
        let module = &mut self.builder.module;
        for &operand in &module.operands {
            if let Value::Metadata(id) = operand {
                module.metadata.read_string(id, self.stream.bytes());
            }
        }
        let attached = module.attachments.iter().map(|(_, node)| node);
        let named = module.named_metadata.iter().flat_map(|(_, nodes)| nodes);
        match attached
            .chain(named)
            .all(|&id| module.metadata[id].is_node())
        {
            true => Ok(()),
            false => damaged(self.stream.offset(), "expected a metadata node"),
        }
    }

    #[inline]
    pub(super) fn defined_metadata(&self, number: u64, offset: usize) -> Result<MetadataId> {
        match self.nodes.numbers.defined(number) {
            Some(id) => Ok(MetadataId::keyed(id.0)),
            None => damaged(offset, format_args!("there is no metadata {number}")),
        }
    }

    #[inline(always)]
    pub(super) fn instruction_location(
        &mut self,
        fields: LocationFields,
        offset: usize,
    ) -> Result<MetadataId> {
        let [_, _, scope, call, ..] = fields;
        let scope = self.defined_metadata(scope.wrapping_sub(1), offset)?;
        let call = match call.checked_sub(1) {
            Some(number) => self.defined_metadata(number, offset)?,
            None => MetadataId::NULL,
        };
        let table = &mut self.builder.module.metadata;
        let node = location(fields, [scope, call], table);
        Ok(table.add(node))
    }

    /// Adds the rest of a record to the module's pool, as pairs of a kind and a node.
    pub(super) fn attachments(&mut self, record: &mut Record<'_>) -> Result<()> {
        while let Some(number) = record.optional() {
            let Some(&kind) = self.nodes.kinds.get(&number) else {
                return record.damaged(format_args!("there is no kind of attachment {number}"));
            };
            let node = self.defined_metadata(record.next()?, record.offset)?;
            self.builder.module.attachments.push((kind, node));
        }
        Ok(())
    }

    pub(super) fn global_attachments(
        &mut self,
        id: GlobalId,
        record: &mut Record<'_>,
    ) -> Result<()> {
        let start = self.builder.module.attachments.len();
        self.attachments(record)?;
        self.builder.module.globals[id.index()].attachments =
            self.builder.sorted_attachments(start);
        Ok(())
    }

    /// `kept` is the item for a value.
    fn deferred_record(&mut self, record: &mut Record<'s>, kept: MetadataId) -> Result<()> {
        match record.code {
            VALUE => {
                let (ty, number) = (self.value_type(record)?, record.next()?);
                self.nodes.unwrapped.push(Unwrapped {
                    kept,
                    ty,
                    number,
                    offset: record.offset,
                });
            }
            NAME => self.nodes.name = record.text(),
            NAMED_LIST => {
                let nodes = (0..record.remaining())
                    .map(|_| self.defined_metadata(record.next()?, record.offset))
                    .collect::<Result<_>>()?;
                self.builder
                    .add_named_metadata(&std::mem::take(&mut self.nodes.name), nodes);
            }
            _ => {
                // An old intrinsic has no declaration left to hold attachments.
                if let Ok(global) = self.plain_value(record.next()?, record.offset)
                    && let Value::Global(id) = global.value
                {
                    self.global_attachments(id, record)?;
                }
            }
        }
        Ok(())
    }

    /// In a function, this waits for its end, where each value has been defined.
    pub(super) fn wrap_values(&mut self) -> Result<()> {
        for Unwrapped {
            kept,
            ty,
            number,
            offset,
        } in std::mem::take(&mut self.nodes.unwrapped)
        {
            let value = self.wrapped_value(ty, number, offset)?;
            let Some(value) = self.builder.defined(value) else {
                return damaged(offset, "a value is used and never defined");
            };
            self.nodes.values.push((kept, value));
        }
        Ok(())
    }

    fn wrapped_value(&mut self, ty: TypeId, number: u64, offset: usize) -> Result<Value> {
        let Some(Slot::Compound(_)) = self.values.slots.get(number as usize) else {
            return Ok(self.value_numbered(number, ty, offset)?.value);
        };
        Ok(match self.try_constant(number, offset)? {
            Some(constant) => constant.value,
            None => Value::Const(self.builder.intern_constant(ty, Constant::Poison)),
        })
    }
}
