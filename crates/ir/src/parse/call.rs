//! `call`, `invoke` and `callbr`.

use super::lexer::{Kind, Token};
use super::{Parser, Result, Typed};
use crate::build::call::{ASSEMBLY_KEYWORDS, Argument, CallSite};
use crate::build::instruction::Outcome;
use crate::model::call::Bundle;
use crate::model::ids::Span;
use crate::upgrade::Intrinsic;
use crate::{ConstId, Flags, Opcode, TypeId, Value, escape};

/// A callee is written before the arguments that its type depends on.
enum Callee<'s> {
    Named(Token<'s>),
    Assembly(Span),
    Constant(ConstId),
}

impl<'s> Parser<'s> {
    pub(super) fn call(&mut self, opcode: Opcode, flags: Flags, offset: usize) -> Result<Outcome> {
        let mut site = CallSite {
            opcode,
            flags,
            ..CallSite::plain(TypeId::VOID, offset)
        };
        site.calling_convention = self.calling_convention()?;
        site.result_attributes = self.value_attributes(None)?;
        let address_space = self.address_space(self.builder.layout.program_address_space())?;
        let written = self.any_type()?;
        let callee = self.callee(written, address_space)?;
        self.call_arguments(&mut site)?;
        let function_type = self.builder.called_type(written, &mut site)?;
        self.builder.check_fast_math(flags, site.result, offset)?;
        site.attributes = self.function_attributes()?;
        self.bundles(&mut site)?;
        self.destinations(&mut site)?;
        let ty = self.builder.pointer_type(function_type, address_space);
        let callee = match callee {
            Callee::Named(token) if token.kind == Kind::Local => self.local(token, ty)?,
            Callee::Named(token) => match self.intrinsic_callee(token, function_type)? {
                Some(intrinsic) => return self.builder.call_intrinsic(intrinsic, token.text, site),
                None => Value::Global(self.mention_global(token.name()?, Some(ty), token.start)?),
            },
            Callee::Assembly(text) => self.builder.inline_assembly(function_type, text),
            Callee::Constant(constant) => self.constant_callee(constant, ty, offset)?,
        };
        let id = self.builder.emit_call(site, function_type, callee);
        Ok(self.builder.plain_outcome(id))
    }

    pub(super) fn argument_value(&mut self, ty: TypeId) -> Result<Value> {
        if ty == TypeId::METADATA {
            self.metadata_operand().map(Value::Metadata)
        } else {
            self.value(ty)
        }
    }

    fn callee(&mut self, written: TypeId, address_space: u32) -> Result<Callee<'s>> {
        match (self.token.kind, self.word()) {
            (Kind::Local | Kind::Global, _) => Ok(Callee::Named(self.advance())),
            (_, b"asm") => self.assembly().map(Callee::Assembly),
            (_, b"bitcast" | b"inttoptr" | b"addrspacecast" | b"getelementptr" | b"select") => {
                self.compound_constant(None).map(Callee::Constant)
            }
            _ => {
                let ty = self.builder.pointer_type(written, address_space);
                self.constant(ty).map(Callee::Constant)
            }
        }
    }

    fn constant_callee(&mut self, mut id: ConstId, ty: TypeId, offset: usize) -> Result<Value> {
        let constant = self.builder.module.constant(id);
        // With typed pointers, these were read before their type was known.
        if self.builder.module.ty(constant.ty()).is_pointer()
            && (constant.is_zero() || constant.is_undef_or_poison())
        {
            id = self.builder.intern_constant(ty, constant.kind().clone());
        }
        let callee = self.builder.operand_of(id);
        self.builder
            .require_type(callee.ty, ty, offset)
            .map(|()| callee.value)
    }

    fn assembly(&mut self) -> Result<Span> {
        self.advance();
        let has = ASSEMBLY_KEYWORDS.map(|word| self.eat_word(word));
        let code = self.string()?;
        self.expect(b',')?;
        let constraints = self.string()?;
        Ok(self.builder.pool_assembly(has, &code, &constraints))
    }

    /// `None` for an ordinary function.
    fn intrinsic_callee(
        &mut self,
        token: Token<'s>,
        function_type: TypeId,
    ) -> Result<Option<Intrinsic>> {
        if !token.text.starts_with(b"llvm.") {
            return Ok(None);
        }
        let name = if token.quoted {
            escape::unescape(token.text)
        } else {
            token.text.into()
        };
        (self.builder).called_intrinsic(&name, function_type, token.start)
    }

    fn call_arguments(&mut self, site: &mut CallSite) -> Result<()> {
        self.expect(b'(')?;
        self.list(b')', |parser| {
            if site.flags.contains(Flags::MUSTTAIL) && parser.eat_kind(Kind::Ellipsis).is_some() {
                return Ok(());
            }
            let ty = parser.value_type()?;
            let attributes = parser.value_attributes(Some(ty))?;
            site.arguments.push(Argument {
                operand: Typed {
                    ty,
                    value: parser.argument_value(ty)?,
                },
                attributes,
            });
            Ok(())
        })
    }

    fn bundles(&mut self, site: &mut CallSite) -> Result<()> {
        if !self.eat(b'[') {
            return Ok(());
        }
        self.list(b']', |parser| {
            let tag = parser
                .string()
                .map(|tag| parser.builder.pool_quoted(&tag))?;
            let before = site.other_operands.len();
            parser.expect(b'(')?;
            parser.list(b')', |parser| {
                let ty = parser.value_type()?;
                parser
                    .argument_value(ty)
                    .map(|value| site.other_operands.push(value))
            })?;
            site.bundles.push(Bundle {
                tag,
                operand_count: (site.other_operands.len() - before) as u32,
            });
            Ok(())
        })
    }

    fn destinations(&mut self, site: &mut CallSite) -> Result<()> {
        if site.opcode == Opcode::Call {
            return Ok(());
        }
        self.expect_word("to")?;
        site.other_operands.push(self.label()?);
        if site.opcode == Opcode::Invoke {
            self.expect_word("unwind")?;
            site.other_operands.push(self.label()?);
        } else {
            site.other_operands.extend(self.label_list()?);
        }
        Ok(())
    }
}
