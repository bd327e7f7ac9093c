//! `call`, `invoke` and `callbr`.

use smallvec::SmallVec;

use super::attributes::{GroupUse, Holder};
use super::instruction::Outcome;
use super::lexer::{Kind, Token};
use super::{Parser, Result, Typed, fail};
use crate::model::call::{Bundle, CallData, InlineAsm};
use crate::model::ids::{AttributesId, Span};
use crate::model::instruction::Detail;
use crate::{ConstId, Flags, InlineAsmId, InstId, Opcode, Type, TypeId, Value, data, escape};

/// A call without its callee, which an upgrade may still rewrite.
pub(super) struct CallSite {
    pub(super) opcode: Opcode,
    pub(super) flags: Flags,
    pub(super) offset: usize,
    pub(super) calling_convention: &'static str,
    pub(super) result: TypeId,
    pub(super) result_attributes: AttributesId,
    pub(super) arguments: SmallVec<[Argument; 8]>,
    pub(super) attributes: GroupUse,
    bundles: Vec<Bundle>,
    /// The bundles' operands, then the destinations.
    other_operands: Vec<Value>,
}

#[derive(Clone, Copy)]
pub(super) struct Argument {
    pub(super) operand: Typed,
    pub(super) attributes: AttributesId,
}

impl From<Typed> for Argument {
    fn from(operand: Typed) -> Self {
        Argument {
            operand,
            attributes: AttributesId::EMPTY,
        }
    }
}

impl CallSite {
    pub(super) fn plain(result: TypeId, offset: usize) -> Self {
        CallSite {
            opcode: Opcode::Call,
            flags: Flags::empty(),
            offset,
            calling_convention: data::DEFAULT_CONVENTION,
            result,
            result_attributes: AttributesId::EMPTY,
            arguments: SmallVec::new(),
            attributes: GroupUse::NONE,
            bundles: Vec::new(),
            other_operands: Vec::new(),
        }
    }
}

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
        let address_space = self.address_space(self.layout.program_address_space())?;
        let written = self.any_type()?;
        let callee = self.callee(written, address_space)?;
        self.call_arguments(&mut site)?;
        let function_type = self.called_type(written, &mut site)?;
        self.check_fast_math(flags, site.result, offset)?;
        site.attributes = self.function_attributes()?;
        self.bundles(&mut site)?;
        self.destinations(&mut site)?;
        let ty = self.pointer_type(function_type, address_space);
        let callee = match callee {
            Callee::Named(token) if token.kind == Kind::Local => self.local(token, ty)?,
            Callee::Named(token) => match self.called_intrinsic(token, function_type)? {
                Some(intrinsic) => return self.call_intrinsic(intrinsic, site),
                None => Value::Global(self.mention_global(token.name()?, Some(ty), token.start)?),
            },
            Callee::Assembly(text) => {
                let ty = self.pointer_type(function_type, 0);
                self.module.inline_asm.push(InlineAsm { ty, text });
                Value::InlineAsm(InlineAsmId(self.module.inline_asm.len() as u32 - 1))
            }
            Callee::Constant(constant) => self.constant_callee(constant, ty, offset)?,
        };
        let id = self.emit_call(site, function_type, callee);
        Ok(self.plain_outcome(id))
    }

    pub(super) fn emit_call(
        &mut self,
        site: CallSite,
        function_type: TypeId,
        callee: Value,
    ) -> InstId {
        let (index, start) = (
            self.module.calls.len(),
            self.module.parameter_attributes.len(),
        );
        self.module
            .parameter_attributes
            .extend(site.arguments.iter().map(|argument| argument.attributes));
        self.module.calls.push(CallData {
            function_type,
            calling_convention: site.calling_convention,
            attributes: AttributesId::EMPTY,
            result_attributes: site.result_attributes,
            argument_attributes: Span::new(start, self.module.parameter_attributes.len()),
            bundles: site.bundles.into(),
        });
        self.give_attributes(Holder::Call(index), site.attributes);
        let arguments = site.arguments.iter().map(|argument| argument.operand.value);
        let operands: SmallVec<[Value; 16]> = arguments
            .chain(site.other_operands)
            .chain([callee])
            .collect();
        self.emit(
            site.opcode,
            site.flags,
            site.result,
            &operands,
            Detail::Call(index as u32),
        )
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
                let ty = self.pointer_type(written, address_space);
                self.constant(ty).map(Callee::Constant)
            }
        }
    }

    fn constant_callee(&mut self, mut id: ConstId, ty: TypeId, offset: usize) -> Result<Value> {
        let constant = self.module.constant(id);
        // With typed pointers, these were read before their type was known.
        if self.module.ty(constant.ty()).is_pointer()
            && (constant.is_zero() || constant.is_undef_or_poison())
        {
            id = self.intern_constant(ty, constant.kind().clone());
        }
        let callee = self.operand_of(id);
        self.require_type(callee.ty, ty, offset)
            .map(|()| callee.value)
    }

    fn assembly(&mut self) -> Result<Span> {
        self.advance();
        let mut text = b"asm ".to_vec();
        for word in ["sideeffect ", "alignstack ", "inteldialect ", "unwind "] {
            if self.eat_word(word.trim_end()) {
                text.extend_from_slice(word.as_bytes());
            }
        }
        escape::push_quoted(&mut text, &self.string()?);
        self.expect(b',')?;
        text.extend_from_slice(b", ");
        escape::push_quoted(&mut text, &self.string()?);
        Ok(self.pool_text(|pool| pool.append(&mut text)))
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

    /// `written` is the function's type, or only its result.
    fn called_type(&mut self, written: TypeId, site: &mut CallSite) -> Result<TypeId> {
        site.result = match self.module.ty(written) {
            Type::Function { result, .. } => *result,
            _ => written,
        };
        let valid = !matches!(
            self.module.ty(site.result),
            Type::Label | Type::Metadata | Type::Function { .. }
        );
        self.require(
            valid,
            site.offset,
            "a function returns a value or void",
            site.result,
        )?;
        let Type::Function {
            parameters,
            variadic,
            ..
        } = self.module.ty(written)
        else {
            return Ok(self.implied_type(site));
        };
        if site.arguments.len() < parameters.len()
            || site.arguments.len() > parameters.len() && !variadic
        {
            return fail(
                site.offset,
                format!(
                    "the callee takes {} arguments, not {}",
                    parameters.len(),
                    site.arguments.len()
                ),
            );
        }
        for (argument, &parameter) in site.arguments.iter().zip(parameters) {
            self.require_type(argument.operand.ty, parameter, site.offset)?;
        }
        Ok(written)
    }

    /// The type of a function that takes exactly these arguments.
    pub(super) fn implied_type(&mut self, site: &CallSite) -> TypeId {
        let parameters = site
            .arguments
            .iter()
            .map(|argument| argument.operand.ty)
            .collect();
        self.intern_type(Type::Function {
            result: site.result,
            parameters,
            variadic: false,
        })
    }

    fn bundles(&mut self, site: &mut CallSite) -> Result<()> {
        if !self.eat(b'[') {
            return Ok(());
        }
        self.list(b']', |parser| {
            let tag = parser.string().map(|tag| parser.pool_quoted(&tag))?;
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
