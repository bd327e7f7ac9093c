//! Calls.

use super::attributes::{AttributeValue, Attributes};
use super::function::Function;
use super::ids::{AttributesId, Span, TypeId, Value};
use super::instruction::Inst;
use crate::DataLayout;

#[derive(Clone, Debug)]
pub(crate) struct CallData {
    pub(crate) function_type: TypeId,
    pub(crate) calling_convention: &'static str,
    pub(crate) attributes: AttributesId,
    pub(crate) result_attributes: AttributesId,
    /// One for each argument, in the module's pool of parameter attributes.
    pub(crate) argument_attributes: Span,
    pub(crate) bundles: Box<[Bundle]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Bundle {
    /// Quoted, in the module's text pool.
    pub(crate) tag: Span,
    pub(crate) operand_count: u32,
}

/// An inline assembly callee.
#[derive(Clone, Debug)]
pub(crate) struct InlineAsm {
    pub(crate) ty: TypeId,
    /// As printed, in the module's text pool.
    pub(crate) text: Span,
}

/// A view of a `call`, `invoke` or `callbr`.
#[derive(Clone, Copy)]
pub struct Call<'m> {
    pub(crate) inst: Inst<'m>,
    pub(crate) data: &'m CallData,
}

impl<'m> Call<'m> {
    pub fn inst(self) -> Inst<'m> {
        self.inst
    }

    pub fn arguments(self) -> &'m [Value] {
        &self.inst.operands()[..self.data.argument_attributes.range().len()]
    }

    pub fn callee(self) -> Value {
        let operands = self.inst.operands();
        operands[operands.len() - 1]
    }

    /// The callee, if it is a function of the type that the call gives it.
    pub fn called_function(self) -> Option<Function<'m>> {
        let Value::Global(id) = self.callee() else {
            return None;
        };
        (self.inst.module.function(id))
            .filter(|function| function.global().value_type == self.data.function_type)
    }

    /// The code of the callee, if that is inline assembly.
    pub fn assembly(self) -> Option<std::borrow::Cow<'m, [u8]>> {
        let Value::InlineAsm(id) = self.callee() else {
            return None;
        };
        let module = self.inst.module;
        let printed = &module.text[module.inline_asm[id.index()].text.range()];
        let code = printed.split(|&byte| byte == b'"').nth(1)?;
        Some(crate::escape::unescape(code))
    }

    /// See [`Function::intrinsic`].
    pub fn intrinsic(self) -> Option<&'static str> {
        self.called_function()?.intrinsic()
    }

    pub(crate) fn function_type(self) -> TypeId {
        self.data.function_type
    }

    /// The keyword. The default is `ccc`.
    pub fn calling_convention(self) -> &'static str {
        self.data.calling_convention
    }

    /// The function attributes written on the call itself.
    pub fn attributes(self) -> &'m Attributes {
        self.inst.module.attributes(self.data.attributes)
    }

    /// Whether the call or the called function has this attribute.
    pub fn has_attr(self, name: &str) -> bool {
        self.attributes().has(name)
            || self
                .called_function()
                .is_some_and(|function| function.has_attr(name))
    }

    pub(crate) fn result_attributes(self) -> &'m Attributes {
        self.inst.module.attributes(self.data.result_attributes)
    }

    /// The operands of the bundle with this tag, which includes its quotes.
    pub(crate) fn bundle(self, tag: &[u8]) -> Option<&'m [Value]> {
        let mut rest = &self.inst.operands()[self.arguments().len()..];
        self.data.bundles.iter().find_map(|bundle| {
            let own = rest.split_off(..bundle.operand_count as usize)?;
            (self.inst.module.text[bundle.tag.range()] == *tag).then_some(own)
        })
    }

    /// The `align` of an argument in bytes. An old gather or scatter may leave it to `layout`.
    pub fn argument_align(self, index: usize, layout: &DataLayout) -> Option<u64> {
        let attributes = self.argument_attributes(index);
        match attributes.get("align")? {
            AttributeValue::Type(ty) => Some(layout.abi_align(self.inst.module, *ty)),
            _ => attributes.align(),
        }
    }

    /// The attributes written on one argument of the call. Empty past the last argument.
    pub fn argument_attributes(self, index: usize) -> &'m Attributes {
        let module = self.inst.module;
        let all = &module.parameter_attributes[self.data.argument_attributes.range()];
        module.attributes(all.get(index).copied().unwrap_or(AttributesId::EMPTY))
    }
}
