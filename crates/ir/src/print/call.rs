//! The text of `call`, `invoke` and `callbr`.

use super::Writer;
use super::instruction::CONTINUATION;
use crate::{
    Attribute, AttributeValue, Attributes, Call, Flags, Inst, Opcode, Type, TypeId, Value, data,
    escape,
};

impl<'m> Writer<'_, 'm> {
    pub(super) fn call(&mut self, call: Call<'m>) {
        let inst = call.inst;
        for (flag, word) in [
            (Flags::TAIL, "tail "),
            (Flags::MUSTTAIL, "musttail "),
            (Flags::NOTAIL, "notail "),
        ] {
            if inst.flags().contains(flag) {
                self.text(word);
            }
        }
        self.text(inst.opcode().name());
        self.flags(inst.flags() & Flags::FAST);
        if call.calling_convention() != data::DEFAULT_CONVENTION {
            self.word(call.calling_convention());
        }
        self.attributes(call.result_attributes());
        self.callee(call);
        self.arguments(call);
        if let Some(group) = self
            .groups
            .number(self.inst.function(), call.data.attributes)
        {
            self.text(" #");
            self.number(group);
        }
        let destinations = self.bundles(call);
        if let [normal, others @ ..] = destinations {
            self.text(CONTINUATION);
            self.text("to ");
            self.typed(*normal);
            if inst.opcode() == Opcode::Invoke {
                self.text(" unwind ");
                self.typed_list(others);
            } else {
                self.text(" ");
                self.bracketed(others);
            }
        }
    }

    /// The comment that names the base and the derived pointer of a `gc.relocate`.
    pub(super) fn relocated_pointers(&mut self, relocate: Inst<'m>) {
        let module = self.module;
        let statepoint =
            module
                .as_inst(relocate.operand(0))
                .and_then(|token| match token.opcode() {
                    Opcode::LandingPad => module
                        .block(token.block().predecessors().next()?)
                        .terminator()
                        .as_call(),
                    _ => token.as_call(),
                });
        let live = statepoint.map_or(&[][..], |call| {
            call.bundle(b"\"gc-live\"").unwrap_or(call.arguments())
        });
        self.text(" ; (");
        self.separated(&relocate.operands()[1..3], |writer, &index| {
            match module
                .as_int(index)
                .and_then(|index| live.get(index.as_u64()? as usize))
            {
                Some(&pointer) => writer.value(pointer),
                None => writer.text("undef"),
            }
        });
        self.text(")");
    }

    fn callee(&mut self, call: Call<'m>) {
        let address_space = self
            .module
            .address_space(self.module.type_of(call.callee()))
            .unwrap_or(0);
        if (address_space != 0 || self.layout.program_address_space() != 0)
            && call.inst.opcode() != Opcode::CallBr
        {
            self.text(&format!(" addrspace({address_space})"));
        }
        self.text(" ");
        self.ty(if self.is_variadic(call.function_type()) {
            call.function_type()
        } else {
            call.inst.ty()
        });
        self.text(" ");
        self.value(call.callee());
    }

    fn is_variadic(&self, function_type: TypeId) -> bool {
        matches!(
            self.module.ty(function_type),
            Type::Function { variadic: true, .. }
        )
    }

    fn arguments(&mut self, call: Call<'m>) {
        self.text("(");
        self.separated(
            call.arguments().iter().enumerate(),
            |writer, (index, &argument)| {
                writer.ty(writer.module.type_of(argument));
                writer.attributes(call.argument_attributes(index));
                writer.text(" ");
                writer.value(argument);
            },
        );
        if call.inst.flags().contains(Flags::MUSTTAIL)
            && self.is_variadic(call.inst.function().global().value_type)
        {
            self.text(if call.arguments().is_empty() {
                "..."
            } else {
                ", ..."
            });
        }
        self.text(")");
    }

    /// Returns the operands between the bundles and the callee.
    fn bundles(&mut self, call: Call<'m>) -> &'m [Value] {
        let operands = call.inst.operands();
        let mut rest = &operands[call.arguments().len()..operands.len() - 1];
        if !call.data.bundles.is_empty() {
            self.text(" [ ");
            self.separated(&call.data.bundles, |writer, bundle| {
                let own;
                (own, rest) = rest.split_at(bundle.operand_count as usize);
                writer.pooled(bundle.tag);
                writer.text("(");
                writer.typed_list(own);
                writer.text(")");
            });
            self.text(" ]");
        }
        rest
    }

    /// A space before each.
    fn attributes(&mut self, attributes: &Attributes) {
        for attribute in attributes.iter() {
            self.text(" ");
            self.attribute(attribute);
        }
    }

    fn attribute(&mut self, Attribute { name, value }: &Attribute) {
        if let AttributeValue::String(value) = value {
            escape::push_quoted(self.out, name.as_bytes());
            if !value.is_empty() {
                self.text("=");
                escape::push_quoted(self.out, value.as_bytes());
            }
            return;
        }
        let (open, close) = match value {
            AttributeValue::None => ("", ""),
            _ if name == "align" => (" ", ""),
            _ => ("(", ")"),
        };
        self.text(name);
        self.text(open);
        match value {
            AttributeValue::Int(number) => self.number(*number),
            AttributeValue::Type(ty) if name == "align" => {
                self.number(self.layout.abi_align(self.module, *ty))
            }
            AttributeValue::Type(ty) => self.ty(*ty),
            AttributeValue::Arguments(text) => self.text(text),
            AttributeValue::None | AttributeValue::String(_) => {}
        }
        self.text(close);
    }
}
