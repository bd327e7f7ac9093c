//! Branches and exception handling.

use rustc_hash::FxHashSet;

use super::{Parser, Result, fail};
use crate::model::instruction::Detail;
use crate::{Flags, InstId, Opcode, Type, TypeId, Value};

impl Parser<'_> {
    pub(super) fn ret(&mut self) -> Result<InstId> {
        let offset = self.offset();
        let ty = self.any_type()?;
        self.builder
            .require_type(ty, self.builder.returned_type(), offset)?;
        let operand = if ty == TypeId::VOID {
            None
        } else {
            Some(self.value(ty)?)
        };
        Ok(self.builder.emit_void(Opcode::Ret, operand.as_slice()))
    }

    pub(super) fn branch(&mut self) -> Result<InstId> {
        let offset = self.offset();
        let first = self.typed_value()?;
        if first.ty == TypeId::LABEL {
            return Ok(self.builder.emit_void(Opcode::Br, &[first.value]));
        }
        self.builder.require_type(first.ty, TypeId::I1, offset)?;
        let (taken, not_taken) = (self.next_label()?, self.next_label()?);
        Ok(self
            .builder
            .emit_void(Opcode::Br, &[first.value, not_taken, taken]))
    }

    pub(super) fn switch(&mut self) -> Result<InstId> {
        let offset = self.offset();
        let condition = self.typed_value()?;
        self.builder.require(
            self.builder.module.ty(condition.ty).is_int(),
            offset,
            "a switch is on an integer",
            condition.ty,
        )?;
        let mut operands = vec![condition.value, self.next_label()?];
        let mut seen = FxHashSet::default();
        self.expect(b'[')?;
        while !self.eat(b']') {
            let offset = self.offset();
            let case = self.typed_value()?;
            self.builder.require_type(case.ty, condition.ty, offset)?;
            if self.builder.module.as_int(case.value).is_none() || !seen.insert(case.value) {
                return fail(offset, "each case must be a different number");
            }
            operands.extend([case.value, self.next_label()?]);
        }
        Ok(self.builder.emit_void(Opcode::Switch, &operands))
    }

    pub(super) fn indirect_branch(&mut self) -> Result<InstId> {
        let offset = self.offset();
        let address = self.typed_value()?;
        self.builder.require(
            self.builder.module.ty(address.ty).is_pointer(),
            offset,
            "expected a pointer",
            address.ty,
        )?;
        self.expect(b',')?;
        let mut operands = vec![address.value];
        operands.extend(self.label_list()?);
        Ok(self.builder.emit_void(Opcode::IndirectBr, &operands))
    }

    /// `[label %a, label %b]`
    pub(super) fn label_list(&mut self) -> Result<Vec<Value>> {
        let mut labels = Vec::new();
        self.expect(b'[')?;
        self.list(b']', |parser| {
            parser.label().map(|label| labels.push(label))
        })?;
        Ok(labels)
    }

    fn next_label(&mut self) -> Result<Value> {
        self.expect(b',')?;
        self.label()
    }

    pub(super) fn exception_handling(&mut self, opcode: Opcode) -> Result<InstId> {
        let mut operands = match opcode {
            Opcode::LandingPad => return self.landing_pad(),
            Opcode::Resume => vec![self.typed_value()?.value],
            _ => {
                self.expect_word(if matches!(opcode, Opcode::CleanupRet | Opcode::CatchRet) {
                    "from"
                } else {
                    "within"
                })?;
                vec![self.value(TypeId::TOKEN)?]
            }
        };
        let mut flags = Flags::empty();
        match opcode {
            Opcode::CatchRet => operands.push(self.expect_word("to").and_then(|()| self.label())?),
            Opcode::CleanupRet => operands.extend(self.unwind_destination()?),
            Opcode::CatchSwitch => {
                let handlers = self.label_list()?;
                let destination = self.unwind_destination()?;
                flags.set(Flags::UNWINDS_TO_CALLER, destination.is_none());
                operands.extend(destination.into_iter().chain(handlers));
            }
            Opcode::CatchPad | Opcode::CleanupPad => {
                self.expect(b'[')?;
                self.list(b']', |parser| {
                    let ty = parser.value_type()?;
                    parser.argument_value(ty).map(|value| operands.push(value))
                })?;
                operands.rotate_left(1);
            }
            _ => {}
        }
        let has_token = matches!(
            opcode,
            Opcode::CatchSwitch | Opcode::CatchPad | Opcode::CleanupPad
        );
        Ok(self.builder.emit(
            opcode,
            flags,
            if has_token {
                TypeId::TOKEN
            } else {
                TypeId::VOID
            },
            &operands,
            Detail::None,
        ))
    }

    /// `None` for `unwind to caller`.
    fn unwind_destination(&mut self) -> Result<Option<Value>> {
        self.expect_word("unwind")?;
        if self.eat_word("to") {
            self.expect_word("caller").map(|()| None)
        } else {
            self.label().map(Some)
        }
    }

    fn landing_pad(&mut self) -> Result<InstId> {
        let offset = self.offset();
        let ty = self.value_type()?;
        self.builder.refuse_label(ty, offset)?;
        let flags = self.flag("cleanup", Flags::CLEANUP);
        let mut clauses = Vec::new();
        while matches!(self.word(), b"catch" | b"filter") {
            let keyword = self.advance();
            let clause = self
                .typed_constant()
                .map(|constant| self.builder.operand_of(constant))?;
            let is_array = matches!(self.builder.module.ty(clause.ty), Type::Array { .. });
            self.builder.require(
                is_array == (keyword.text == b"filter"),
                keyword.start,
                "a filter is an array, and a catch is no array",
                clause.ty,
            )?;
            clauses.push(clause.value);
        }
        Ok(self
            .builder
            .emit(Opcode::LandingPad, flags, ty, &clauses, Detail::None))
    }
}
