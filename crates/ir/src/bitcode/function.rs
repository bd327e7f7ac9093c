//! The body of a function: its blocks, names and attachments.

use rustc_hash::FxHashMap;

use super::phi::Edges;
use super::{Block, Entry, Reader, Record, Result, Typed, block, damaged, packings};
use crate::build::instruction::{Attach, Outcome};
use crate::model::call::Bundle;
use crate::model::ids::LocalName;
use crate::model::metadata::DEBUG_KIND;
use crate::{ArgId, BlockId, InstId, MetadataId, TypeId, Value};

pub(super) const DECLARE_BLOCKS: u64 = 1;
pub(super) const SAME_LOCATION: u64 = 33;
pub(super) const LOCATION: u64 = 35;
const BUNDLE: u64 = 55;
const BLOCK_ADDRESS_USERS: u64 = 60;
const DEBUG_VALUE: u64 = 61;
const DEBUG_DECLARE: u64 = 62;
const DEBUG_ASSIGN: u64 = 63;
pub(super) const DEBUG_PLAIN_VALUE: u64 = 64;
const DEBUG_LABEL: u64 = 65;
const DEBUG_DECLARE_VALUE: u64 = 66;

/// What is known of the function being read.
#[derive(Default)]
pub(super) struct Body {
    pub(super) is_open: bool,
    /// The values that are used and not yet defined, by number.
    pub(super) forward: FxHashMap<u64, Typed>,
    /// A reference to each block that the function declares.
    pub(super) labels: Vec<Value>,
    /// The blocks that have begun.
    pub(super) blocks: Vec<BlockId>,
    in_block: bool,
    /// The number of the first argument.
    first_value: usize,
    /// What prints the name of each value from there on.
    named: Vec<Option<Value>>,
    /// Where the metadata of each instruction in the file goes.
    statements: Vec<Attach>,
    /// The first of the instructions that the last one in the file became.
    last_start: usize,
    last_location: Option<MetadataId>,
    /// For the next call.
    pub(super) bundles: Vec<Bundle>,
    pub(super) bundle_operands: Vec<Value>,
    pub(super) edges: Edges,
    /// The stems of the names that have been made up, and how often one was taken.
    stems: Vec<&'static str>,
    clashes: u32,
}

impl<'s> Reader<'s> {
    pub(super) fn function_body(&mut self, mut block: Block) -> Result<()> {
        let Some(function) = self.globals.bodies.pop_front() else {
            return damaged(block.offset(), "a body has no function");
        };
        self.begin_body(function, block.offset())?;
        let mut record = Record::default();
        loop {
            self.packed_annotations(&block)?;
            let mark = self.stream.mark(&block);
            match self.stream.next(&mut block, &mut record)? {
                Entry::Record if self.annotation(&mut record)? => {}
                Entry::Record if self.body.in_block => self.statement(&mut record)?,
                Entry::Record => {
                    self.stream.go_back(&mut block, mark);
                    self.begin_block(&mut block)?;
                }
                Entry::Block(inner) => self.body_block(inner, function)?,
                Entry::End => break,
            }
        }
        self.wrap_values()?;
        self.nodes.numbers.leave_function();
        self.finish_body(function)
    }

    pub(super) fn label(&self, record: &mut Record<'_>) -> Result<Value> {
        record.entry(&self.body.labels, "block").copied()
    }

    /// A name for what the file does not have, numbered as LLVM numbers one that is taken.
    pub(super) fn fresh_name(&mut self, stem: &'static str) -> LocalName {
        if !self.body.stems.contains(&stem) {
            self.body.stems.push(stem);
            return self.builder.pool_name(stem.as_bytes());
        }
        self.body.clashes += 1;
        self.builder
            .pool_name(format!("{stem}{}", self.body.clashes).as_bytes())
    }

    fn begin_body(&mut self, function: usize, offset: usize) -> Result<()> {
        self.builder.begin_body(function);
        self.body = Body {
            is_open: true,
            first_value: self.values.slots.len(),
            // It is empty, and has grown to what a function needs.
            forward: std::mem::take(&mut self.body.forward),
            ..Body::default()
        };
        // Bitcode has no lines, so each header and instruction counts as one.
        self.builder.line += 1;
        let data = &mut self.builder.module.functions[function];
        data.line = self.builder.line;
        for id in data.arguments.start..data.arguments.end {
            let value = Value::Arg(ArgId(id));
            let ty = self.builder.module.type_of(value);
            let is_value = !matches!(ty, TypeId::LABEL | TypeId::METADATA);
            self.builder
                .require(is_value, offset, "an argument is a value", ty)?;
            self.define_named(Typed { ty, value }, Some(value), offset)?;
        }
        Ok(())
    }

    fn finish_body(&mut self, function: usize) -> Result<()> {
        let (body, offset) = (std::mem::take(&mut self.body), self.stream.offset());
        if body.in_block || body.blocks.len() < body.labels.len().max(1) {
            return damaged(offset, "a function ends before its blocks do");
        }
        if !body.forward.is_empty() {
            return damaged(offset, "a value is used and never defined");
        }
        self.body.forward = body.forward;
        self.builder.finish_body(offset)?;
        body.edges
            .redirect_branches(&mut self.builder.module, &body.blocks);
        self.values.slots.truncate(body.first_value);
        self.values
            .blocks
            .insert(self.builder.module.functions[function].global, body.blocks);
        Ok(())
    }

    fn begin_block(&mut self, block: &mut Block) -> Result<()> {
        let Some(&label) = self.body.labels.get(self.body.blocks.len()) else {
            return damaged(self.stream.offset(), "an instruction is in no block");
        };
        if self.values.has_old_expressions {
            self.split_edges(label, block)?;
        }
        let id = self.builder.begin_block();
        self.builder.define_forward(label, Value::Block(id));
        self.body.blocks.push(id);
        self.body.in_block = true;
        Ok(())
    }

    fn statement(&mut self, record: &mut Record<'s>) -> Result<()> {
        self.builder.line += 1;
        self.body.last_start = self.builder.module.instructions.len();
        let Outcome {
            result,
            named,
            attachments,
        } = self.instruction(record)?;
        if let Some(result) = result {
            self.define_named(result, named.map(Value::Inst), record.offset)?;
        }
        self.body.statements.push(attachments);
        self.body.in_block = !self.builder.end_block();
        Ok(())
    }

    fn define_named(&mut self, value: Typed, named: Option<Value>, offset: usize) -> Result<()> {
        // The function's constants come between its arguments and its instructions.
        self.body
            .named
            .resize(self.values.slots.len() - self.body.first_value, None);
        self.body.named.push(named);
        self.define_value(value, offset)
    }

    /// Reads a record that is no instruction, and tells whether it was one of those.
    fn annotation(&mut self, record: &mut Record<'_>) -> Result<bool> {
        match record.code {
            DECLARE_BLOCKS => {
                let count = record.narrow()?;
                self.stream.spend(count)?;
                let labels = (0..count).map(|_| self.builder.forward_reference(TypeId::LABEL));
                self.body.labels.extend(labels);
            }
            LOCATION => {
                let location = self.instruction_location(record.padded(), record.offset)?;
                self.locate(Some(location), record.offset)?;
            }
            SAME_LOCATION => self.locate(self.body.last_location, record.offset)?,
            // Its operands may need a block to be computed in.
            BUNDLE if self.body.in_block => self.bundle(record)?,
            DEBUG_VALUE | DEBUG_DECLARE | DEBUG_DECLARE_VALUE => {
                self.debug_record(&[3, 1, 0], record)?
            }
            DEBUG_ASSIGN => self.debug_record(&[3, 1, 4, 6, 0], record)?,
            DEBUG_PLAIN_VALUE | DEBUG_LABEL => self.debug_record(&[1, 0], record)?,
            BLOCK_ADDRESS_USERS => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A quicker [`Self::annotation`] for what follows most instructions of optimized code.
    #[inline]
    fn packed_annotations(&mut self, block: &Block) -> Result<()> {
        let mut offset = self.stream.offset();
        if let Some([_, fields @ ..]) = self
            .stream
            .next_packed(block, packings::INSTRUCTION_LOCATION)
        {
            let location = self.instruction_location(fields, offset)?;
            self.locate(Some(location), offset)?;
            offset = self.stream.offset();
        }
        while let Some([_, location, variable, ..]) =
            self.stream.next_packed(block, packings::DEBUG_VALUE)
        {
            self.debug_operand(variable, offset)?;
            self.debug_operand(location, offset)?;
            offset = self.stream.offset();
        }
        Ok(())
    }

    /// Gives a location to the last instruction.
    #[inline(always)]
    fn locate(&mut self, location: Option<MetadataId>, offset: usize) -> Result<()> {
        self.body.last_location = location;
        let (Some(&attach), Some(location)) = (self.body.statements.last(), location) else {
            return damaged(offset, "a location has no instruction");
        };
        let start = self.builder.module.attachments.len();
        self.builder.module.attachments.push((DEBUG_KIND, location));
        self.builder.attach(attach, start);
        Ok(())
    }

    /// `fields` are those that can hold a numbered node, in the order of the text.
    fn debug_record(&mut self, fields: &[u64], record: &mut Record<'_>) -> Result<()> {
        for &field in fields {
            let number = *record.entry_at(field, &record.fields[record.taken..], "field")?;
            self.debug_operand(number, record.offset)?;
        }
        Ok(())
    }

    /// A debug record comes after the instruction that it stands before.
    #[inline(always)]
    fn debug_operand(&mut self, number: u64, offset: usize) -> Result<()> {
        let node = self.defined_metadata(number, offset)?;
        let before = InstId(self.body.last_start as u32);
        self.builder.add_to_debug_record_before(before, node);
        Ok(())
    }

    fn body_block(&mut self, block: Block, function: usize) -> Result<()> {
        match block.id {
            block::CONSTANTS if self.body.blocks.is_empty() => self.constants(block),
            block::METADATA => self.metadata_block(block),
            block::LOCAL_NAMES => self.local_names(block),
            block::ATTACHMENTS => self.records(block, |reader, record| {
                if record.remaining() % 2 == 1 {
                    return reader.instruction_attachments(record);
                }
                reader.global_attachments(reader.builder.module.functions[function].global, record)
            }),
            _ => {
                self.stream.skip(&block);
                Ok(())
            }
        }
    }

    fn local_names(&mut self, mut block: Block) -> Result<()> {
        let (mut record, mut name) = (Record::default(), Vec::new());
        loop {
            record.offset = self.stream.offset();
            if let Some([code, number]) = self.stream.next_name(&block, &mut name) {
                record.code = code;
                self.local_name(number, &name, &record)?;
                continue;
            }
            match self.stream.next(&mut block, &mut record)? {
                Entry::Record => self.local_name(record.next()?, &record.text(), &record)?,
                Entry::Block(inner) => self.stream.skip(&inner),
                Entry::End => return Ok(()),
            }
        }
    }

    #[inline]
    fn local_name(&mut self, number: u64, text: &[u8], record: &Record<'_>) -> Result<()> {
        const BLOCK: u64 = 2;
        let named = match record.code {
            BLOCK => Some(Value::Block(*record.entry_at(
                number,
                &self.body.blocks,
                "block",
            )?)),
            _ => {
                let index = number.wrapping_sub(self.body.first_value as u64);
                *record.entry_at(index, &self.body.named, "local value")?
            }
        };
        let Some(named) = named.filter(|_| !text.is_empty()) else {
            return Ok(());
        };
        let name = self.builder.pool_name(text);
        let module = &mut self.builder.module;
        match named {
            Value::Arg(id) => module.arguments[id.index()].name = name,
            Value::Inst(id) => module.instructions[id.index()].name = name,
            Value::Block(id) => module.blocks[id.index()].name = name,
            _ => {}
        }
        Ok(())
    }

    fn instruction_attachments(&mut self, record: &mut Record<'_>) -> Result<()> {
        // What replaces an old intrinsic keeps only its location.
        let Attach::To(id) = *record.entry(&self.body.statements, "instruction")? else {
            return Ok(());
        };
        let module = &mut self.builder.module;
        let start = module.attachments.len();
        let location = module.inst(id).attachments().first().copied();
        module
            .attachments
            .extend(location.filter(|&(kind, _)| kind == DEBUG_KIND));
        self.attachments(record)?;
        self.builder.attach(Attach::To(id), start);
        Ok(())
    }
}
