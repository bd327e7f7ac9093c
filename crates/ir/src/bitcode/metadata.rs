//! Metadata, and what it is attached to.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bits::packed_lengths;
use super::values::Slot;
use super::{Block, Reader, Record, Result, damaged};
use crate::model::metadata::{MetadataData, Node, NodeKind};
use crate::{Constant, GlobalId, MetadataId, Value};

const VALUE: u64 = 2;
const TUPLE: u64 = 3;
const NAME: u64 = 4;
const DISTINCT_TUPLE: u64 = 5;
const NAMED_LIST: u64 = 10;
const STRINGS: u64 = 35;
const GLOBAL_ATTACHMENTS: u64 = 36;
const INDEX_OFFSET: u64 = 38;
const INDEX: u64 = 39;
const ARGUMENT_LIST: u64 = 46;

type Operands = SmallVec<[MetadataId; 16]>;

#[derive(Default)]
pub(super) struct Nodes {
    /// Those of the module, and then those of one function.
    pub(super) numbered: Vec<MetadataId>,
    /// The greatest number that this block has used before defining it.
    awaited: Option<u64>,
    /// The module's index for each of the file's kinds of attachment.
    kinds: FxHashMap<u64, u32>,
    /// Of the next named list.
    name: Vec<u8>,
    pub(super) texts: super::debug_nodes::Texts,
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
        self.records(block, Self::metadata_record)?;
        let defined = self.nodes.numbered.len() as u64;
        if self.nodes.awaited.take() >= Some(defined) {
            return damaged(
                self.stream.offset(),
                "some metadata is used and never defined",
            );
        }
        Ok(())
    }

    #[inline]
    pub(super) fn defined_metadata(&self, number: u64, record: &Record<'_>) -> Result<MetadataId> {
        record
            .entry_at(number, &self.nodes.numbered, "metadata")
            .copied()
    }

    /// Metadata that its block may define later. A block's ids follow each other as its numbers do.
    #[inline]
    pub(super) fn metadata_numbered(&mut self, number: u64) -> MetadataId {
        let Some(ahead) = number.checked_sub(self.nodes.numbered.len() as u64) else {
            return self.nodes.numbered[number as usize];
        };
        self.nodes.awaited = self.nodes.awaited.max(Some(number));
        // A wrong id is never followed: its block ends in an error.
        MetadataId((self.builder.module.metadata.len() as u32).wrapping_add(ahead as u32))
    }

    /// From a field that holds one more than the number, or 0 for null.
    #[inline]
    pub(super) fn optional_metadata(&mut self, field: u64) -> MetadataId {
        (field.checked_sub(1)).map_or(MetadataId::NULL, |number| self.metadata_numbered(number))
    }

    /// Adds the rest of a record to the module's pool, as pairs of a kind and a node.
    pub(super) fn attachments(&mut self, record: &mut Record<'_>) -> Result<()> {
        while let Some(number) = record.optional() {
            let Some(&kind) = self.nodes.kinds.get(&number) else {
                return record.damaged(format_args!("there is no kind of attachment {number}"));
            };
            let node = self.defined_node(record)?;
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

    fn defined_node(&self, record: &mut Record<'_>) -> Result<MetadataId> {
        let id = self.defined_metadata(record.next()?, record)?;
        match self.builder.module.node(id) {
            Some(_) => Ok(id),
            None => record.damaged("expected a metadata node"),
        }
    }

    fn metadata_record(&mut self, record: &mut Record<'s>) -> Result<()> {
        match record.code {
            INDEX_OFFSET | INDEX => {}
            STRINGS => self.metadata_strings(record)?,
            NAME => self.nodes.name = record.text(),
            NAMED_LIST => {
                let nodes = (0..record.remaining()).map(|_| self.defined_node(record));
                let nodes = nodes.collect::<Result<_>>()?;
                self.builder
                    .add_named_metadata(&std::mem::take(&mut self.nodes.name), nodes);
            }
            GLOBAL_ATTACHMENTS => {
                // An old intrinsic has no declaration left to hold them.
                if let Ok(global) = self.plain_value(record.next()?, record.offset)
                    && let Value::Global(id) = global.value
                {
                    self.global_attachments(id, record)?;
                }
            }
            VALUE => {
                let value = self.wrapped_value(record)?;
                self.define_metadata(MetadataData::Value(value));
            }
            _ => {
                let node = self.node(record)?;
                self.define_metadata(MetadataData::Node(node));
            }
        }
        Ok(())
    }

    #[inline]
    fn define_metadata(&mut self, data: MetadataData) {
        self.nodes.numbered.push(self.builder.add_metadata(data));
    }

    /// The blob has the lengths of the strings, and then their bytes.
    fn metadata_strings(&mut self, record: &mut Record<'_>) -> Result<()> {
        let count = record.next()?;
        let (lengths, mut bytes) = record
            .blob
            .split_at_checked(record.narrow()?)
            .unwrap_or_default();
        for length in packed_lengths(lengths, count) {
            let Some(string) = length.and_then(|length| bytes.split_off(..length as usize)) else {
                return record.damaged("a string is outside its table");
            };
            let text = self
                .builder
                .pool_text(|pool| pool.extend_from_slice(string));
            self.define_metadata(MetadataData::String(text));
        }
        Ok(())
    }

    fn wrapped_value(&mut self, record: &mut Record<'_>) -> Result<Value> {
        let (ty, number) = (self.value_type(record)?, record.next()?);
        let Some(Slot::Compound(_)) = self.values.slots.get(number as usize) else {
            return Ok(self.value_numbered(number, ty, record.offset)?.value);
        };
        Ok(match self.try_constant(number, record.offset)? {
            Some(constant) => constant.value,
            None => Value::Const(self.builder.intern_constant(ty, Constant::Poison)),
        })
    }

    fn node(&mut self, record: &mut Record<'_>) -> Result<Node> {
        let mut operands = Operands::new();
        match record.code {
            TUPLE | DISTINCT_TUPLE => {
                while let Some(field) = record.optional() {
                    operands.push(self.optional_metadata(field));
                }
                Ok(Node {
                    distinct: record.code == DISTINCT_TUPLE,
                    ..self.builder.tuple(&operands)
                })
            }
            ARGUMENT_LIST => {
                while let Some(number) = record.optional() {
                    operands.push(self.metadata_numbered(number));
                }
                Ok(Node {
                    kind: NodeKind::ArgumentList,
                    ..self.builder.tuple(&operands)
                })
            }
            _ => self.debug_node(record),
        }
    }
}
