//! Bitcode to module, in one pass for its metadata and one for the rest. Each file adds the
//! methods for one kind of block.
//!
//! The layouts of records are those that LLVM 14 to 22 write. They follow LLVM's "Bitcode File
//! Format" manual, and for the records that it leaves out, what `llvm-bcanalyzer -dump` shows.

mod attributes;
mod bits;
mod call;
mod compounds;
mod constants;
mod control;
mod debug_nodes;
mod function;
mod globals;
mod instruction;
mod memory;
mod metadata;
mod metadata_blocks;
mod packings;
mod phi;
mod record;
mod size;
mod stream;
mod types;
mod values;

use record::Record;
use stream::{Block, Entry, Stream};

use crate::Dialect;
use crate::build::{Builder, Result, Typed, fail};
use crate::dialect::LOCAL_IMPORTS;
use crate::errand::with_errand;
use crate::input::Helpers;
use crate::model::ids::Span;

pub(crate) const MAGIC: &[u8] = b"BC\xc0\xde";
const OLDEST_RELEASE: u32 = 14;
/// About how much longer a module is as text.
const TEXT_PER_BYTE: usize = 5;

/// The ids of blocks.
mod block {
    pub(super) const INFO: u64 = 0;
    pub(super) const MODULE: u64 = 8;
    pub(super) const ATTRIBUTE_LISTS: u64 = 9;
    pub(super) const ATTRIBUTE_GROUPS: u64 = 10;
    pub(super) const CONSTANTS: u64 = 11;
    pub(super) const FUNCTION: u64 = 12;
    pub(super) const IDENTIFICATION: u64 = 13;
    pub(super) const LOCAL_NAMES: u64 = 14;
    pub(super) const METADATA: u64 = 15;
    pub(super) const ATTACHMENTS: u64 = 16;
    pub(super) const TYPES: u64 = 17;
    pub(super) const BUNDLE_TAGS: u64 = 21;
    pub(super) const ATTACHMENT_KINDS: u64 = 22;
    pub(super) const STRINGS: u64 = 23;
    pub(super) const SYNC_SCOPES: u64 = 26;
}

struct Reader<'s> {
    stream: Stream<'s>,
    builder: Builder,
    /// What wrote the file, such as `LLVM22.1.2`.
    producer: String,
    /// The string table, which holds the names of globals.
    strings: &'s [u8],
    types: types::Types,
    attributes: attributes::Tables,
    globals: globals::Globals,
    values: values::Values<'s>,
    nodes: metadata::Nodes<'s>,
    body: function::Body,
    /// Both are quoted, in the module's text pool.
    bundle_tags: Vec<Span>,
    sync_scopes: Vec<Span>,
    helpers: Option<Helpers<'s>>,
}

/// `bitcode` starts with [`MAGIC`].
pub(crate) fn module(
    bitcode: &[u8],
    dialect: Dialect,
    helpers: Option<Helpers>,
) -> std::result::Result<Builder, String> {
    with_errand(
        helpers.map(|it| it.pool),
        |progress| metadata_blocks::read(bitcode, progress),
        |blocks| read(bitcode, dialect, metadata::Nodes::new(blocks), helpers),
    )
}

fn read(
    bitcode: &[u8],
    dialect: Dialect,
    nodes: metadata::Nodes,
    helpers: Option<Helpers>,
) -> std::result::Result<Builder, String> {
    let mut reader = Reader {
        stream: Stream::new(bitcode),
        builder: Builder::new(dialect, bitcode.len() * TEXT_PER_BYTE),
        producer: String::new(),
        strings: &[],
        types: Default::default(),
        attributes: Default::default(),
        globals: Default::default(),
        values: Default::default(),
        nodes,
        body: Default::default(),
        bundle_tags: Vec::new(),
        sync_scopes: Vec::new(),
        helpers,
    };
    reader.builder.module.is_bitcode = true;
    let Err(failure) = reader.file() else {
        return Ok(reader.builder);
    };
    let from = match reader.producer.as_str() {
        "" => String::new(),
        producer => format!(" from {producer}"),
    };
    Err(format!(
        "{} (at byte {} of bitcode{from})",
        failure.message, failure.offset
    ))
}

/// An error for what no release of LLVM writes.
#[cold]
fn damaged<T>(offset: usize, what: impl std::fmt::Display) -> Result<T> {
    fail(offset, format!("the file is damaged: {what}"))
}

impl<'s> Reader<'s> {
    /// The string table comes after the module that needs it.
    fn file(&mut self) -> Result<()> {
        let mut module = None;
        while let Some(block) = self.stream.outermost_block()? {
            match block.id {
                block::IDENTIFICATION | block::MODULE if module.is_some() => {
                    return fail(
                        block.offset(),
                        "the file holds several modules: take one out with llvm-modextract, or use the objects that it was linked from",
                    );
                }
                block::IDENTIFICATION => self.records(block, Self::identification)?,
                block::STRINGS => self.records(block, |reader, record| {
                    reader.strings = record.blob;
                    Ok(())
                })?,
                block::MODULE => {
                    self.stream.skip(&block);
                    module = Some(block);
                }
                _ => self.stream.skip(&block),
            }
        }
        let Some(module) = module else {
            return fail(
                self.stream.offset(),
                "the file is cut short: it has no module",
            );
        };
        self.stream.rewind(&module);
        self.module(module)
    }

    fn identification(&mut self, record: &mut Record<'s>) -> Result<()> {
        const PRODUCER: u64 = 1;
        const EPOCH: u64 = 2;
        const SHOWN_BYTES: usize = 60;
        match record.code {
            PRODUCER => {
                let text = record.text();
                self.producer = text[..text.len().min(SHOWN_BYTES)]
                    .escape_ascii()
                    .to_string();
                let release = (self.producer.strip_prefix("LLVM"))
                    .and_then(|version| version.split('.').next()?.parse::<u32>().ok());
                if release.is_some_and(|release| release < OLDEST_RELEASE) {
                    return record.fail(format!(
                        "bitcode is read from LLVM {OLDEST_RELEASE} on: disassemble this with llvm-dis"
                    ));
                }
                Ok(())
            }
            EPOCH if record.peek() != Some(0) => record.unknown("epoch of the format"),
            _ => Ok(()),
        }
    }

    fn module(&mut self, mut block: Block) -> Result<()> {
        let mut record = Record::default();
        loop {
            match self.stream.next(&mut block, &mut record)? {
                Entry::Record => self.module_record(&mut record)?,
                Entry::Block(inner) => self.module_block(inner)?,
                Entry::End => break,
            }
        }
        let offset = self.stream.offset();
        self.finish_globals(offset)?;
        self.join_metadata()?;
        if self.builder.has(LOCAL_IMPORTS) {
            self.builder.move_local_imports();
        }
        let (module, file_bytes) = (&self.builder.module, self.stream.len());
        let check_size = || size::check(module, file_bytes, offset);
        match self.helpers {
            // The equal nodes are kept for the printer, and the second thread is free by now.
            Some(helpers) => helpers.pool.join(check_size, || module.first_equal()).0,
            None => check_size(),
        }
    }

    fn module_block(&mut self, block: Block) -> Result<()> {
        match block.id {
            block::INFO => self.stream.block_info(block),
            block::TYPES => self.type_table(block),
            block::ATTRIBUTE_GROUPS => self.records(block, Self::attribute_group),
            block::ATTRIBUTE_LISTS => self.records(block, Self::attribute_list),
            block::CONSTANTS => self.constants(block),
            block::ATTACHMENT_KINDS => self.records(block, Self::attachment_kind),
            block::METADATA => self.metadata_block(block).and_then(|()| self.wrap_values()),
            block::FUNCTION => self.function_body(block),
            block::BUNDLE_TAGS => self.records(block, |reader, record| {
                let tag = reader.builder.pool_quoted(&record.text());
                reader.bundle_tags.push(tag);
                Ok(())
            }),
            block::SYNC_SCOPES => self.records(block, |reader, record| {
                let scope = match &record.text()[..] {
                    [] => Span::default(),
                    name => reader.builder.pool_quoted(name),
                };
                reader.sync_scopes.push(scope);
                Ok(())
            }),
            // Summaries, indexes and the orders of uses change no cost and no printed text.
            _ => {
                self.stream.skip(&block);
                Ok(())
            }
        }
    }

    /// Reads a block that holds no others.
    fn records(
        &mut self,
        mut block: Block,
        mut each: impl FnMut(&mut Self, &mut Record<'s>) -> Result<()>,
    ) -> Result<()> {
        let mut record = Record::default();
        loop {
            match self.stream.next(&mut block, &mut record)? {
                Entry::Record => each(self, &mut record)?,
                Entry::Block(inner) => self.stream.skip(&inner),
                Entry::End => return Ok(()),
            }
        }
    }
}
