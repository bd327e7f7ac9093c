//! Branches and exception handling.

use super::{Reader, Record, Result};
use crate::model::instruction::Detail;
use crate::{Flags, InstId, Opcode, TypeId, Value};

impl Reader<'_> {
    pub(super) fn ret(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let operand = if record.has_more() {
            Some(self.operand(record)?)
        } else {
            None
        };
        let ty = operand.map_or(TypeId::VOID, |operand| operand.ty);
        self.builder
            .require_type(ty, self.builder.returned_type(), record.offset)?;
        let operand = operand.map(|operand| operand.value);
        Ok(self.builder.emit_void(Opcode::Ret, operand.as_slice()))
    }

    pub(super) fn branch(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let taken = self.label(record)?;
        if !record.has_more() {
            return Ok(self.builder.emit_void(Opcode::Br, &[taken]));
        }
        let (not_taken, condition) = (
            self.label(record)?,
            self.operand_of_type(TypeId::I1, record)?,
        );
        Ok(self
            .builder
            .emit_void(Opcode::Br, &[condition.value, not_taken, taken]))
    }

    pub(super) fn switch(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let ty = self.value_type(record)?;
        let is_int = self.builder.module.ty(ty).is_int();
        self.builder
            .require(is_int, record.offset, "a switch is on an integer", ty)?;
        let mut operands = vec![self.operand_of_type(ty, record)?.value, self.label(record)?];
        while let Some(number) = record.optional() {
            let case = self.constant_numbered(number, record.offset)?;
            if case.ty != ty || self.builder.module.as_int(case.value).is_none() {
                return record.damaged("a case is no number of the right type");
            }
            operands.extend([case.value, self.label(record)?]);
        }
        Ok(self.builder.emit_void(Opcode::Switch, &operands))
    }

    pub(super) fn indirect_branch(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let ty = self.value_type(record)?;
        let mut operands = vec![self.operand_of_type(ty, record)?.value];
        operands.extend(self.labels(record.remaining() as u64, record)?);
        Ok(self.builder.emit_void(Opcode::IndirectBr, &operands))
    }

    pub(super) fn labels(&self, count: u64, record: &mut Record<'_>) -> Result<Vec<Value>> {
        (0..count).map(|_| self.label(record)).collect()
    }

    pub(super) fn resume(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let exception = self.operand(record)?;
        Ok(self.builder.emit_void(Opcode::Resume, &[exception.value]))
    }

    pub(super) fn landing_pad(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let ty = self.value_type(record)?;
        let flags = record.flag_as(Flags::CLEANUP)?;
        let mut clauses = Vec::new();
        for _ in 0..record.next()? {
            // The type of a clause says whether it is a filter, too.
            let _is_filter = record.next()?;
            clauses.push(self.operand(record)?.value);
        }
        Ok(self
            .builder
            .emit(Opcode::LandingPad, flags, ty, &clauses, Detail::None))
    }

    pub(super) fn funclet_return(
        &mut self,
        opcode: Opcode,
        record: &mut Record<'_>,
    ) -> Result<InstId> {
        let mut operands = vec![self.operand_of_type(TypeId::TOKEN, record)?.value];
        if opcode == Opcode::CatchRet || record.has_more() {
            operands.push(self.label(record)?);
        }
        Ok(self.builder.emit_void(opcode, &operands))
    }

    pub(super) fn funclet_pad(
        &mut self,
        opcode: Opcode,
        record: &mut Record<'_>,
    ) -> Result<InstId> {
        let mut operands = vec![self.operand_of_type(TypeId::TOKEN, record)?.value];
        for _ in 0..record.next()? {
            operands.push(self.operand(record)?.value);
        }
        operands.rotate_left(1);
        Ok(self.builder.emit(
            opcode,
            Flags::empty(),
            TypeId::TOKEN,
            &operands,
            Detail::None,
        ))
    }

    pub(super) fn catch_switch(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let mut operands = vec![self.operand_of_type(TypeId::TOKEN, record)?.value];
        let handlers = self.labels(record.next()?, record)?;
        let mut flags = Flags::UNWINDS_TO_CALLER;
        if record.has_more() {
            operands.push(self.label(record)?);
            flags = Flags::empty();
        }
        operands.extend(handlers);
        Ok(self.builder.emit(
            Opcode::CatchSwitch,
            flags,
            TypeId::TOKEN,
            &operands,
            Detail::None,
        ))
    }
}
