//! Reads every block of metadata into a table, apart from the rest of the module.
//!
//! These blocks are most of a file that has debug information, and few of their records need
//! anything outside them. So a second thread can read them, and tell the first of those few.

use std::sync::mpsc::Sender;

use super::bits::packed_lengths;
use super::debug_nodes::{debug_node, location_node};
use super::function::DECLARE_BLOCKS;
use super::stream::{Block, Entry, Stream};
use super::{Record, Result, TEXT_PER_BYTE, block, damaged, packings};
use crate::MetadataId;
use crate::build::room::reserve_metadata;
use crate::model::equal_nodes::HeadStart;
use crate::model::metadata_table::{Field, MetadataData, MetadataTable, NodeKind};

pub(super) const VALUE: u64 = 2;
const TUPLE: u64 = 3;
pub(super) const NAME: u64 = 4;
const DISTINCT_TUPLE: u64 = 5;
pub(super) const NAMED_LIST: u64 = 10;
const FILE: u64 = 16;
const STRINGS: u64 = 35;
const GLOBAL_ATTACHMENTS: u64 = 36;
const INDEX_OFFSET: u64 = 38;
const INDEX: u64 = 39;
const ARGUMENT_LIST: u64 = 46;

pub(super) enum Progress {
    Read(ReadBlock),
    Done(Result<(MetadataTable, HeadStart)>),
}

pub(super) struct ReadBlock {
    /// With all its abbreviations.
    pub(super) block: Block,
    pub(super) numbers: Numbers,
    /// The records that need the module's values: the bit where each starts, and for a value the
    /// item that is kept for it.
    pub(super) deferred: Vec<(usize, MetadataId)>,
}

/// The file numbers the metadata of the module, and goes on from there in each function anew.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbers {
    of_module: u64,
    defined: u64,
    /// How many items the earlier functions have.
    of_earlier_functions: u32,
    /// One more than the greatest number that has been used.
    awaited: u64,
}

impl Numbers {
    #[inline]
    pub(super) fn defined(&self, number: u64) -> Option<MetadataId> {
        (number < self.defined).then(|| self.id(number + 1))
    }

    /// Metadata that its block may define later. A wrong id is never followed: the block ends in an error.
    #[inline]
    pub(super) fn awaited(&mut self, number: u64) -> MetadataId {
        self.awaited_or_null(number.saturating_add(1))
    }

    /// From a field that holds one more than the number, or 0 for null.
    #[inline]
    pub(super) fn awaited_or_null(&mut self, field: u64) -> MetadataId {
        self.awaited = self.awaited.max(field);
        self.id(field)
    }

    pub(super) fn leave_function(&mut self) {
        self.of_earlier_functions += (self.defined - self.of_module) as u32;
        (self.defined, self.awaited) = (self.of_module, 0);
    }

    #[inline]
    fn id(&self, field: u64) -> MetadataId {
        let skipped = u32::from(field > self.of_module) * self.of_earlier_functions;
        MetadataId((field as u32).wrapping_add(skipped))
    }
}

pub(super) fn read(bitcode: &[u8], progress: &Sender<Progress>) {
    let mut reader = BlockReader {
        stream: Stream::new(bitcode),
        record: Record::default(),
        table: MetadataTable::default(),
        numbers: Numbers::default(),
        progress,
    };
    reserve_metadata(&mut reader.table, bitcode.len() * TEXT_PER_BYTE);
    let outcome = reader.file().map(|()| {
        let head_start = HeadStart::of_bitcode(&reader.table);
        (reader.table, head_start)
    });
    _ = progress.send(Progress::Done(outcome));
}

struct BlockReader<'s> {
    stream: Stream<'s>,
    record: Record<'s>,
    table: MetadataTable,
    numbers: Numbers,
    progress: &'s Sender<Progress>,
}

impl BlockReader<'_> {
    fn file(&mut self) -> Result<()> {
        while let Some(block) = self.stream.outermost_block()? {
            match block.id {
                block::MODULE => return self.module(block),
                _ => self.stream.skip(&block),
            }
        }
        Ok(())
    }

    fn module(&mut self, mut module: Block) -> Result<()> {
        loop {
            match self.stream.next(&mut module, &mut self.record)? {
                Entry::Record => {}
                Entry::Block(inner) => match inner.id {
                    block::INFO => self.stream.block_info(inner)?,
                    block::METADATA if self.numbers.of_earlier_functions == 0 => {
                        self.metadata(inner, true)?;
                    }
                    block::FUNCTION => self.function(inner)?,
                    _ => self.stream.skip(&inner),
                },
                Entry::End => return Ok(()),
            }
        }
    }

    /// Its metadata comes before its instructions.
    fn function(&mut self, mut function: Block) -> Result<()> {
        loop {
            match self.stream.next(&mut function, &mut self.record)? {
                Entry::Record if self.record.code == DECLARE_BLOCKS => {}
                Entry::Block(inner) if inner.id == block::METADATA => {
                    self.metadata(inner, false)?
                }
                Entry::Block(inner) => self.stream.skip(&inner),
                Entry::Record | Entry::End => break,
            }
        }
        self.numbers.leave_function();
        self.stream.skip(&function);
        Ok(())
    }

    fn metadata(&mut self, mut block: Block, is_of_module: bool) -> Result<()> {
        let (first_item, mut deferred) = (self.table.items.len(), Vec::new());
        loop {
            while let Some([_, flags, fields @ ..]) =
                self.stream.next_packed(&block, packings::LOCATION)
            {
                let node = location_node(flags, fields, &mut self.numbers, &mut self.table);
                self.table.add(node);
            }
            let start = self.stream.position();
            match self.stream.next(&mut block, &mut self.record)? {
                Entry::Record => match self.record.code {
                    INDEX_OFFSET | INDEX => {}
                    STRINGS => self.strings()?,
                    VALUE => deferred.push((start, self.table.add(MetadataData::Null))),
                    NAME | NAMED_LIST | GLOBAL_ATTACHMENTS => {
                        deferred.push((start, MetadataId::NULL))
                    }
                    _ => self.node()?,
                },
                Entry::Block(inner) => self.stream.skip(&inner),
                Entry::End => break,
            }
        }
        self.numbers.defined += (self.table.items.len() - first_item) as u64;
        if self.numbers.awaited > self.numbers.defined {
            let offset = self.stream.offset();
            return damaged(offset, "some metadata is used and never defined");
        }
        if is_of_module {
            self.numbers.of_module = self.numbers.defined;
        }
        let numbers = self.numbers;
        _ = self.progress.send(Progress::Read(ReadBlock {
            block,
            numbers,
            deferred,
        }));
        Ok(())
    }

    /// The blob has the lengths of the strings, and then their bytes.
    fn strings(&mut self) -> Result<()> {
        let record = &mut self.record;
        let count = record.next()?;
        let (lengths, mut bytes) = (record.blob)
            .split_at_checked(record.narrow()?)
            .unwrap_or_default();
        for length in packed_lengths(lengths, count) {
            let Some(string) = length.and_then(|length| bytes.split_off(..length as usize)) else {
                return record.damaged("a string is outside its table");
            };
            let place = self.stream.place_of(string);
            self.table.add(MetadataData::UnreadString(place));
        }
        Ok(())
    }

    #[inline]
    fn node(&mut self) -> Result<()> {
        let (record, numbers, table) = (&mut self.record, &mut self.numbers, &mut self.table);
        let start = table.operands.len();
        let data = match record.code {
            code @ (TUPLE | DISTINCT_TUPLE) => {
                for &field in record.rest() {
                    table.push_operand(Field::Other, numbers.awaited_or_null(field));
                }
                MetadataData::Node(table.node_since(start, NodeKind::Tuple))
                    .distinct_if(code == DISTINCT_TUPLE)
            }
            ARGUMENT_LIST => {
                for &number in record.rest() {
                    table.push_operand(Field::Other, numbers.awaited(number));
                }
                MetadataData::Node(table.node_since(start, NodeKind::ArgumentList))
            }
            _ => debug_node(record, numbers, table)?,
        };
        // No other node's text is asked for.
        if matches!(record.code, TUPLE | DISTINCT_TUPLE | FILE) {
            for index in start..table.operands.len() {
                table.read_string(table.operands[index], self.stream.bytes());
            }
        }
        table.add(data);
        Ok(())
    }
}
