//! Adding calls.

use smallvec::SmallVec;

use super::{Builder, Result, Typed, fail};
use crate::model::call::{Bundle, CallData, InlineAsm};
use crate::model::ids::{AttributesId, Span};
use crate::model::instruction::Detail;
use crate::{Flags, InlineAsmId, InstId, Opcode, Type, TypeId, Value, data, escape};

/// What may stand between `asm` and its strings, in order.
pub(crate) const ASSEMBLY_KEYWORDS: [&str; 4] =
    ["sideeffect", "alignstack", "inteldialect", "unwind"];

/// A call without its callee, which an upgrade may still rewrite.
pub(crate) struct CallSite {
    pub(crate) opcode: Opcode,
    pub(crate) flags: Flags,
    pub(crate) offset: usize,
    pub(crate) calling_convention: &'static str,
    pub(crate) result: TypeId,
    pub(crate) result_attributes: AttributesId,
    pub(crate) arguments: SmallVec<[Argument; 8]>,
    pub(crate) attributes: AttributesId,
    pub(crate) bundles: Vec<Bundle>,
    /// The bundles' operands, then the destinations.
    pub(crate) other_operands: Vec<Value>,
}

#[derive(Clone, Copy)]
pub(crate) struct Argument {
    pub(crate) operand: Typed,
    pub(crate) attributes: AttributesId,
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
    pub(crate) fn plain(result: TypeId, offset: usize) -> Self {
        CallSite {
            opcode: Opcode::Call,
            flags: Flags::empty(),
            offset,
            calling_convention: data::DEFAULT_CONVENTION,
            result,
            result_attributes: AttributesId::EMPTY,
            arguments: SmallVec::new(),
            attributes: AttributesId::EMPTY,
            bundles: Vec::new(),
            other_operands: Vec::new(),
        }
    }
}

impl Builder {
    pub(crate) fn emit_call(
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
            attributes: site.attributes,
            result_attributes: site.result_attributes,
            argument_attributes: Span::new(start, self.module.parameter_attributes.len()),
            bundles: site.bundles.into(),
        });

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

    /// `written` is the function's type, or only its result.
    pub(crate) fn called_type(&mut self, written: TypeId, site: &mut CallSite) -> Result<TypeId> {
        site.result = match self.module.ty(written) {
            Type::Function { result, .. } => *result,
            _ => written,
        };
        self.check_result_type(site.result, site.offset)?;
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
    pub(crate) fn implied_type(&mut self, site: &CallSite) -> TypeId {
        let parameters = site.arguments.iter().map(|argument| argument.operand.ty);
        self.function_type(site.result, &SmallVec::<[_; 8]>::from_iter(parameters))
    }

    /// `has` tells which of [`ASSEMBLY_KEYWORDS`] it has.
    pub(crate) fn pool_assembly(
        &mut self,
        has: [bool; 4],
        code: &[u8],
        constraints: &[u8],
    ) -> Span {
        self.pool_text(|pool| {
            pool.extend_from_slice(b"asm ");
            for (word, _) in ASSEMBLY_KEYWORDS.iter().zip(has).filter(|(_, has)| *has) {
                pool.extend_from_slice(word.as_bytes());
                pool.push(b' ');
            }
            escape::push_quoted(pool, code);
            pool.extend_from_slice(b", ");
            escape::push_quoted(pool, constraints);
        })
    }

    pub(crate) fn inline_assembly(&mut self, function_type: TypeId, text: Span) -> Value {
        let ty = self.pointer_type(function_type, 0);
        self.module.inline_asm.push(InlineAsm { ty, text });
        Value::InlineAsm(InlineAsmId(self.module.inline_asm.len() as u32 - 1))
    }
}
