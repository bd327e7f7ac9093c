//! Function headers and bodies.

use super::cursor::Name;
use super::lexer::{Kind, Token};
use super::{Parser, Result, Typed, fail};
use crate::build::function::Header;
use crate::model::function::ArgumentData;
use crate::model::ids::Span;
use crate::{ArgId, Type, TypeId, Value, data};

impl<'s> Parser<'s> {
    /// `define ...` or `declare ...`
    pub(super) fn function(&mut self) -> Result<()> {
        self.builder.line = self.lexer.line;
        let is_declaration = self.advance().text == b"declare";
        self.locals.clear();
        let first_attachment = self.builder.module.attachments.len();
        while is_declaration && self.token.kind == Kind::MetadataName {
            self.attachment()?;
        }
        let (name, mut header) = self.header()?;
        while !is_declaration && self.token.kind == Kind::MetadataName {
            self.attachment()?;
        }
        header.global.attachments = self.builder.sorted_attachments(first_attachment);
        header.global.is_declaration = is_declaration;
        if is_declaration
            && let Name::Text(name) = &name
            && self.builder.declare_intrinsic(name, &header)?
        {
            return Ok(());
        }
        let id = self.defined_global(name, header.offset)?;
        let index = self.builder.add_function(id, header)?;
        if is_declaration {
            Ok(())
        } else {
            self.body(index)
        }
    }

    pub(super) fn calling_convention(&mut self) -> Result<&'static str> {
        self.refuse_newer_keyword()?;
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

    fn header(&mut self) -> Result<(Name<'s>, Header)> {
        let mut global = self.global_properties()?;
        let calling_convention = self.calling_convention()?;
        self.value_attributes(None)?;
        let result = self.any_type()?;
        let token = self.expect_kind(Kind::Global, "the name of a function")?;
        self.builder.check_result_type(result, token.start)?;
        let first_argument = self.builder.module.arguments.len();
        let variadic = self.arguments()?;
        let arguments = Span::new(first_argument, self.builder.module.arguments.len());
        let parameters = self.builder.module.arguments[first_argument..]
            .iter()
            .map(|argument| argument.ty)
            .collect();
        global.value_type = self.builder.intern_type(Type::Function {
            result,
            parameters,
            variadic,
        });
        self.skip_unnamed_addr();
        let address_space = self.address_space(self.builder.layout.program_address_space())?;
        global.ty = self.builder.pointer_type(global.value_type, address_space);
        let attributes = self.function_attributes()?;
        while self.placement(&mut global)? {}
        while self.eat_word("prefix") || self.eat_word("prologue") || self.eat_word("personality") {
            self.typed_constant()?;
        }
        let header = Header {
            offset: token.start,
            global,
            result,
            calling_convention,
            attributes,
            arguments,
        };
        Ok((token.name()?, header))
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
        self.builder
            .require(ty != TypeId::LABEL, offset, "an argument is a value", ty)?;
        let attributes = self.value_attributes(Some(ty))?;
        let value = Value::Arg(ArgId(self.builder.module.arguments.len() as u32));
        let token = self.eat_kind(Kind::Local);
        let name = self.define_local(token, Typed { ty, value })?;
        self.builder.module.arguments.push(ArgumentData {
            ty,
            attributes,
            name,
        });
        Ok(())
    }

    fn body(&mut self, function: usize) -> Result<()> {
        let offset = self.offset();
        self.expect(b'{')?;
        self.builder.begin_body(function);
        self.locals.in_function = true;
        loop {
            self.block()?;
            while self.word() == b"uselistorder" {
                self.skip_line();
            }
            if self.eat(b'}') {
                break;
            }
        }
        self.locals.in_function = false;
        self.locals.check_defined()?;
        self.builder.finish_body(offset)
    }

    fn block(&mut self) -> Result<()> {
        let label: Option<Token<'s>> = self.eat_kind(Kind::Label);
        let id = self.builder.begin_block();
        let block = Typed {
            ty: TypeId::LABEL,
            value: Value::Block(id),
        };
        self.builder.module.blocks[id.index()].name = self.define_local(label, block)?;
        while !self.builder.end_block() {
            if self.token.kind == Kind::DebugRecord {
                self.debug_record()?;
            } else {
                self.statement()?;
            }
        }
        Ok(())
    }
}
