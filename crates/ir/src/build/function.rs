//! Functions, their blocks, and values that are used before they are defined.

use super::{Builder, Result, fail};
use crate::model::function::{ArgumentData, BlockData, FunctionData};
use crate::model::ids::{AttributesId, LocalName, Span};
use crate::model::metadata_table::MetadataData;
use crate::{BlockId, Global, GlobalId, GlobalKind, InstId, TypeId, Value};

/// A function without its name and body.
pub(crate) struct Header {
    pub(crate) offset: usize,
    pub(crate) global: Global,
    pub(crate) result: TypeId,
    pub(crate) calling_convention: &'static str,
    pub(crate) attributes: AttributesId,
    pub(crate) arguments: Span,
}

/// The body being built.
#[derive(Default)]
pub(super) struct Body {
    function: usize,
    /// Where its part of each of the module's pools starts.
    blocks: usize,
    instructions: usize,
    pub(super) debug_records: usize,
    operands: usize,
    incoming_blocks: usize,
    metadata: usize,
    /// What each forward reference has turned out to mean.
    forward: Vec<Option<Value>>,
}

/// Marks the id of a value that is used before it is defined. The rest of the id counts such values.
const FORWARD: u32 = 1 << 31;

pub(crate) fn is_forward(value: Value) -> bool {
    forward_index(value).is_some()
}

pub(crate) fn forward_index(value: Value) -> Option<usize> {
    match value {
        Value::Inst(InstId(id)) | Value::Block(BlockId(id)) if id & FORWARD != 0 => {
            Some((id ^ FORWARD) as usize)
        }
        _ => None,
    }
}

impl Builder {
    /// Returns its index among the module's functions.
    pub(crate) fn add_function(&mut self, id: GlobalId, header: Header) -> Result<usize> {
        let index = self.module.functions.len();
        let global = Global {
            kind: GlobalKind::Function,
            function: Some(index as u32),
            ..header.global
        };
        self.define_global(id, global, header.offset)?;
        self.module.functions.push(FunctionData {
            global: id,
            result: header.result,
            calling_convention: header.calling_convention,
            attributes: header.attributes,
            intrinsic: None,
            arguments: header.arguments,
            blocks: Span::default(),
            instructions: Span::default(),
            debug_records: Span::default(),
            line: self.line,
        });
        Ok(index)
    }

    /// Arguments without names or attributes, one for each parameter.
    pub(crate) fn add_arguments(&mut self, function_type: TypeId) -> Span {
        let module = &mut self.module;
        let start = module.arguments.len();
        let parameters = module.types[function_type.index()].parts().skip(1);
        module.arguments.extend(parameters.map(|ty| ArgumentData {
            ty,
            attributes: AttributesId::EMPTY,
            name: LocalName::Number(0),
        }));
        Span::new(start, module.arguments.len())
    }

    pub(crate) fn begin_body(&mut self, function: usize) {
        let module = &self.module;
        self.body = Body {
            function,
            blocks: module.blocks.len(),
            instructions: module.instructions.len(),
            debug_records: module.debug_records.len(),
            operands: module.operands.len(),
            incoming_blocks: module.incoming_blocks.len(),
            metadata: module.metadata.items.len(),
            forward: Vec::new(),
        };
    }

    /// The type that the body must return.
    pub(crate) fn returned_type(&self) -> TypeId {
        self.module.functions[self.body.function].result
    }

    /// Instructions go to this block from now on.
    pub(crate) fn begin_block(&mut self) -> BlockId {
        let start = self.module.instructions.len();
        self.module.blocks.push(BlockData {
            function: self.body.function as u32,
            name: LocalName::Number(0),
            instructions: Span::new(start, start),
        });
        BlockId(self.module.blocks.len() as u32 - 1)
    }

    /// Ends the block if it has its terminator, and tells whether it did.
    #[inline]
    pub(crate) fn end_block(&mut self) -> bool {
        let module = &mut self.module;
        let Some(block) = module.blocks.last_mut() else {
            return false;
        };
        block.instructions.end = module.instructions.len() as u32;
        let last = module.instructions[block.instructions.range()].last();
        last.is_some_and(|last| last.opcode.is_terminator())
    }

    /// Stands for a value or block until [`Builder::define_forward`] says which it is.
    pub(crate) fn forward_reference(&mut self, ty: TypeId) -> Value {
        let id = FORWARD | self.body.forward.len() as u32;
        self.body.forward.push(None);
        if ty == TypeId::LABEL {
            Value::Block(BlockId(id))
        } else {
            Value::Inst(InstId(id))
        }
    }

    pub(crate) fn define_forward(&mut self, reference: Value, definition: Value) {
        if let Some(index) = forward_index(reference) {
            self.body.forward[index] = Some(definition);
        }
    }

    /// The value itself, or what a forward reference has turned out to mean.
    pub(crate) fn defined(&self, value: Value) -> Option<Value> {
        Some(self.body.resolved(value)).filter(|&value| !is_forward(value))
    }

    /// Every forward reference must have been defined.
    pub(crate) fn finish_body(&mut self, offset: usize) -> Result<()> {
        let (module, body) = (&mut self.module, &self.body);
        let data = &mut module.functions[body.function];
        data.blocks = Span::new(body.blocks, module.blocks.len());
        data.instructions = Span::new(body.instructions, module.instructions.len());
        data.debug_records = Span::new(body.debug_records, module.debug_records.len());
        self.number_locals(self.body.function);
        if self.body.forward.is_empty() {
            return Ok(());
        }
        self.resolve_forward_references(offset)
    }

    /// Gaps in the source's numbers close, and upgrades add and remove values.
    fn number_locals(&mut self, function: usize) {
        let module = &mut self.module;
        let data = &module.functions[function];
        let mut next = 0..;
        let mut assign = |name: &mut LocalName| {
            if let LocalName::Number(number) = name {
                *number = next.next().unwrap_or_default();
            }
        };
        module.arguments[data.arguments.range()]
            .iter_mut()
            .for_each(|argument| assign(&mut argument.name));
        for block in &mut module.blocks[data.blocks.range()] {
            assign(&mut block.name);
            module.instructions[block.instructions.range()]
                .iter_mut()
                .for_each(|inst| assign(&mut inst.name));
        }
    }

    fn resolve_forward_references(&mut self, offset: usize) -> Result<()> {
        let (module, body) = (&mut self.module, &self.body);
        let wrapped = module.metadata.items[body.metadata..]
            .iter_mut()
            .filter_map(|data| match data {
                MetadataData::Value(value) => Some(value),
                _ => None,
            });
        for value in module.operands[body.operands..].iter_mut().chain(wrapped) {
            *value = body.resolved(*value);
            if is_forward(*value) {
                return fail(offset, "a value in this function is defined as itself");
            }
        }
        for block in &mut module.incoming_blocks[body.incoming_blocks..] {
            if let Value::Block(resolved) = body.resolved(Value::Block(*block)) {
                *block = resolved;
            }
        }
        Ok(())
    }
}

impl Body {
    fn resolved(&self, mut value: Value) -> Value {
        // What replaces an upgraded call can itself be a forward reference, or even the call.
        for _ in 0..self.forward.len() {
            let Some(index) = forward_index(value) else {
                break;
            };
            value = self.forward[index].unwrap_or(value);
        }
        value
    }
}
