//! Function headers and bodies.

use super::attributes::{GroupUse, Holder};
use super::cursor::Name;
use super::lexer::{Kind, Token};
use super::{Parser, Result, Typed, fail};
use crate::model::function::{ArgumentData, BlockData, FunctionData};
use crate::model::ids::{AttributesId, LocalName, Span};
use crate::model::metadata::MetadataData;
use crate::{ArgId, BlockId, Global, GlobalKind, Type, TypeId, Value, data};

/// A function as written up to its body.
pub(super) struct Header<'s> {
    pub(super) name: Name<'s>,
    pub(super) offset: usize,
    pub(super) global: Global,
    pub(super) result: TypeId,
    pub(super) calling_convention: &'static str,
    pub(super) attributes: GroupUse,
    pub(super) arguments: Span,
    pub(super) line: u32,
}

impl<'s> Parser<'s> {
    /// `define ...` or `declare ...`
    pub(super) fn function(&mut self) -> Result<()> {
        let line = self.lexer.line;
        let is_declaration = self.advance().text == b"declare";
        self.locals.clear();
        let first_attachment = self.module.attachments.len();
        while is_declaration && self.token.kind == Kind::MetadataName {
            self.attachment()?;
        }
        let mut header = self.header(line)?;
        while !is_declaration && self.token.kind == Kind::MetadataName {
            self.attachment()?;
        }
        header.global.attachments = self.sorted_attachments(first_attachment);
        header.global.is_declaration = is_declaration;
        if is_declaration && self.declare_intrinsic(&header)? {
            return Ok(());
        }
        let index = self.add_function(header)?;
        if is_declaration {
            Ok(())
        } else {
            self.body(index)
        }
    }

    /// Returns its index among the module's functions.
    pub(super) fn add_function(&mut self, header: Header<'s>) -> Result<usize> {
        let index = self.module.functions.len();
        let global = Global {
            kind: GlobalKind::Function,
            function: Some(index as u32),
            ..header.global
        };
        let global = self.define_global(header.name, global, header.offset)?;
        self.module.functions.push(FunctionData {
            global,
            result: header.result,
            calling_convention: header.calling_convention,
            attributes: AttributesId::EMPTY,
            intrinsic: None,
            arguments: header.arguments,
            blocks: Span::default(),
            instructions: Span::default(),
            debug_records: Span::default(),
            line: header.line,
        });
        self.give_attributes(Holder::Function(index), header.attributes);
        Ok(index)
    }

    pub(super) fn calling_convention(&mut self) -> Result<&'static str> {
        let (word, offset) = (self.word(), self.offset());
        let convention = if let Some(named) = data::convention_named(word) {
            self.advance();
            Some(named)
        } else if self.eat_word("cc") {
            data::convention_numbered(self.unsigned()?)
        } else if let Some(number) = word.strip_prefix(b"cc").and_then(super::lexer::decimal) {
            self.advance();
            number.try_into().ok().and_then(data::convention_numbered)
        } else if self.eat_word("riscv_vls_cc") {
            let bits: u32 = if self.at(b'(') {
                self.parenthesized(Self::unsigned)?
            } else {
                128
            };
            data::convention_named(format!("riscv_vls_cc({bits})").as_bytes())
        } else {
            Some(data::DEFAULT_CONVENTION)
        };
        convention.map_or_else(|| fail(offset, "unknown calling convention"), Ok)
    }

    fn header(&mut self, line: u32) -> Result<Header<'s>> {
        let mut global = self.global_properties()?;
        let calling_convention = self.calling_convention()?;
        self.value_attributes(None)?;
        let result = self.any_type()?;
        let token = self.expect_kind(Kind::Global, "the name of a function")?;
        let valid = !matches!(
            self.module.ty(result),
            Type::Label | Type::Metadata | Type::Function { .. }
        );
        self.require(
            valid,
            token.start,
            "a function returns a value or void",
            result,
        )?;
        let first_argument = self.module.arguments.len();
        let variadic = self.arguments()?;
        let arguments = Span::new(first_argument, self.module.arguments.len());
        let parameters = self.module.arguments[first_argument..]
            .iter()
            .map(|argument| argument.ty)
            .collect();
        global.value_type = self.intern_type(Type::Function {
            result,
            parameters,
            variadic,
        });
        self.skip_unnamed_addr();
        let address_space = self.address_space(self.layout.program_address_space())?;
        global.ty = self.pointer_type(global.value_type, address_space);
        let attributes = self.function_attributes()?;
        while self.placement(&mut global)? {}
        while self.eat_word("prefix") || self.eat_word("prologue") || self.eat_word("personality") {
            self.typed_constant()?;
        }
        let (name, offset) = (token.name()?, token.start);
        Ok(Header {
            name,
            offset,
            global,
            result,
            calling_convention,
            attributes,
            arguments,
            line,
        })
    }

    /// Tells whether they end with `...`.
    fn arguments(&mut self) -> Result<bool> {
        let mut variadic = false;
        self.expect(b'(')?;
        self.list(b')', |parser| {
            if variadic {
                return parser.expected("')' after '...'");
            }
            variadic = parser.eat_kind(Kind::Ellipsis).is_some();
            if variadic { Ok(()) } else { parser.argument() }
        })?;
        Ok(variadic)
    }

    fn argument(&mut self) -> Result<()> {
        let offset = self.offset();
        let ty = self.value_type()?;
        self.require(ty != TypeId::LABEL, offset, "an argument is a value", ty)?;
        let attributes = self.value_attributes(Some(ty))?;
        let value = Value::Arg(ArgId(self.module.arguments.len() as u32));
        let token = self.eat_kind(Kind::Local);
        let name = self.define_local(token, Typed { ty, value })?;
        self.module.arguments.push(ArgumentData {
            ty,
            attributes,
            name,
        });
        Ok(())
    }

    fn body(&mut self, function: usize) -> Result<()> {
        let module = &self.module;
        let (blocks, instructions, records) = (
            module.blocks.len(),
            module.instructions.len(),
            module.debug_records.len(),
        );
        let pools = [
            module.operands.len(),
            module.incoming_blocks.len(),
            module.metadata.len(),
        ];
        let offset = self.offset();
        self.expect(b'{')?;
        self.locals.in_function = true;
        loop {
            self.block(function)?;
            while self.word() == b"uselistorder" {
                self.skip_line();
            }
            if self.eat(b'}') {
                break;
            }
        }
        self.locals.in_function = false;
        let module = &mut self.module;
        let data = &mut module.functions[function];
        data.blocks = Span::new(blocks, module.blocks.len());
        data.instructions = Span::new(instructions, module.instructions.len());
        data.debug_records = Span::new(records, module.debug_records.len());
        self.number_locals(function);
        if self.locals.check_defined()? {
            self.resolve_forward_references(pools, offset)?;
        }
        Ok(())
    }

    fn block(&mut self, function: usize) -> Result<()> {
        let label: Option<Token<'s>> = self.eat_kind(Kind::Label);
        let index = self.module.blocks.len();
        let name = self.define_local(
            label,
            Typed {
                ty: TypeId::LABEL,
                value: Value::Block(BlockId(index as u32)),
            },
        )?;
        self.module.blocks.push(BlockData {
            function: function as u32,
            name,
            instructions: Span::default(),
        });
        let start = self.module.instructions.len();
        while !self.module.instructions[start..]
            .last()
            .is_some_and(|last| last.opcode.is_terminator())
        {
            if self.token.kind == Kind::DebugRecord {
                self.debug_record()?;
            } else {
                self.statement(self.module.functions[function].result)?;
            }
        }
        self.module.blocks[index].instructions = Span::new(start, self.module.instructions.len());
        Ok(())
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

    /// Takes where the function's part of each pool starts.
    fn resolve_forward_references(
        &mut self,
        [operands, incoming, metadata]: [usize; 3],
        offset: usize,
    ) -> Result<()> {
        let (module, locals) = (&mut self.module, &self.locals);
        let wrapped = module.metadata[metadata..]
            .iter_mut()
            .filter_map(|data| match data {
                MetadataData::Value(value) => Some(value),
                _ => None,
            });
        for value in module.operands[operands..].iter_mut().chain(wrapped) {
            locals.resolve(value);
            if super::locals::is_forward(*value) {
                return fail(offset, "a value in this function is defined as itself");
            }
        }
        for block in &mut module.incoming_blocks[incoming..] {
            let mut value = Value::Block(*block);
            locals.resolve(&mut value);
            if let Value::Block(resolved) = value {
                *block = resolved;
            }
        }
        Ok(())
    }
}
