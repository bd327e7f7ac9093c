//! `call`, `invoke` and `callbr`.

use super::attributes::List;
use super::globals::calling_convention;
use super::instruction::flags;
use super::values::Slot;
use super::{Reader, Record, Result};
use crate::build::call::{Argument, CallSite};
use crate::build::instruction::Outcome;
use crate::dialect::{LABEL_ARGUMENTS, TYPED_POINTERS};
use crate::model::call::Bundle;
use crate::{AttributeValue, Flags, Opcode, Type, TypeId, upgrade};

/// The bits around the calling convention of a `call` or `callbr`.
const TAIL: u64 = 1;
const MUSTTAIL: u64 = 1 << 14;
const NOTAIL: u64 = 1 << 16;
const HAS_FAST_MATH: u64 = 1 << 17;
const CONVENTION_BITS: u64 = 0x3ff;
/// Comes before an operand of a bundle that is metadata.
const METADATA_FOLLOWS: u64 = 1 << 31;

pub(super) struct Assembly {
    keywords: [bool; 4],
    code: Vec<u8>,
    constraints: Vec<u8>,
}

impl<'s> Reader<'s> {
    pub(super) fn assembly(&self, record: &mut Record<'_>) -> Result<Assembly> {
        self.function_type(record)?;
        let bits = record.next()?;
        Ok(Assembly {
            keywords: std::array::from_fn(|bit| bits >> bit & 1 == 1),
            code: record.counted_text()?,
            constraints: record.counted_text()?,
        })
    }

    pub(super) fn bundle(&mut self, record: &mut Record<'_>) -> Result<()> {
        let tag = *record.entry(&self.bundle_tags, "tag of a bundle")?;
        let mut operand_count = 0;
        while let Some(first) = record.peek() {
            let operand = if first == METADATA_FOLLOWS {
                record.next()?;
                self.operand_of_type(TypeId::METADATA, record)?
            } else {
                self.operand(record)?
            };
            self.body.bundle_operands.push(operand.value);
            operand_count += 1;
        }
        self.body.bundles.push(Bundle { tag, operand_count });
        Ok(())
    }

    pub(super) fn call(&mut self, record: &mut Record<'s>) -> Result<Outcome> {
        let (list, bits) = (
            self.attributes.list(record.next()?, record)?,
            record.next()?,
        );
        let mut site = self.call_site(Opcode::Call, bits >> 1, record)?;
        if bits & HAS_FAST_MATH != 0 {
            site.flags = flags(Opcode::Call, record.next()?);
        }
        site.flags |= match bits {
            _ if bits & NOTAIL != 0 => Flags::NOTAIL,
            _ if bits & MUSTTAIL != 0 => Flags::MUSTTAIL,
            _ if bits & TAIL != 0 => Flags::TAIL,
            _ => Flags::empty(),
        };
        self.finish_call(site, list, record)
    }

    pub(super) fn invoke(&mut self, record: &mut Record<'s>) -> Result<Outcome> {
        let list = self.attributes.list(record.next()?, record)?;
        let mut site = self.call_site(Opcode::Invoke, record.next()?, record)?;
        site.other_operands.extend(self.labels(2, record)?);
        self.finish_call(site, list, record)
    }

    pub(super) fn branching_call(&mut self, record: &mut Record<'s>) -> Result<Outcome> {
        let list = self.attributes.list(record.next()?, record)?;
        let mut site = self.call_site(Opcode::CallBr, record.next()? >> 1, record)?;
        site.other_operands.push(self.label(record)?);
        site.other_operands
            .extend(self.labels(record.next()?, record)?);
        self.finish_call(site, list, record)
    }

    fn call_site(
        &mut self,
        opcode: Opcode,
        convention: u64,
        record: &Record<'_>,
    ) -> Result<CallSite> {
        Ok(CallSite {
            opcode,
            calling_convention: calling_convention(convention & CONVENTION_BITS, record)?,
            bundles: std::mem::take(&mut self.body.bundles),
            other_operands: std::mem::take(&mut self.body.bundle_operands),
            ..CallSite::plain(TypeId::VOID, record.offset)
        })
    }

    /// Reads the function's type, the callee and the arguments.
    fn finish_call(
        &mut self,
        mut site: CallSite,
        list: List,
        record: &mut Record<'s>,
    ) -> Result<Outcome> {
        let type_number = record.peek().unwrap_or_default();
        let function_type;
        (function_type, site.result) = self.function_type(record)?;
        let number = self.operand_number(record)?;
        let callee = match self.values.slots.get(number as usize) {
            Some(special @ (Slot::Intrinsic { .. } | Slot::Assembly(_))) => special.clone(),
            _ => Slot::Value(self.operand_numbered(number, record)?),
        };
        site.attributes = self.attributes.of_function(list);
        site.result_attributes = self.attributes.of_result(list);
        self.arguments(function_type, list, &mut site, record)?;
        let callee = match callee {
            Slot::Value(callee) => callee,
            Slot::Assembly(assembly) => return self.call_assembly(&assembly, function_type, site),
            Slot::Intrinsic { name, .. }
                if let Some(intrinsic) =
                    self.intrinsic(number, name, function_type, record.offset)? =>
            {
                self.keep_pointee(name, type_number, &mut site);
                return self.builder.call_intrinsic(intrinsic, name, site);
            }
            _ => self.plain_value(number, record.offset)?,
        };
        self.builder
            .check_pointer(callee.ty, function_type, record.offset)?;
        let id = self.builder.emit_call(site, function_type, callee.value);
        Ok(self.builder.plain_outcome(id))
    }

    fn arguments(
        &mut self,
        function_type: TypeId,
        list: List,
        site: &mut CallSite,
        record: &mut Record<'_>,
    ) -> Result<()> {
        while let Type::Function {
            parameters,
            variadic,
            ..
        } = self.builder.module.ty(function_type)
        {
            let position = site.arguments.len();
            let operand = match parameters.get(position) {
                Some(&ty) => self.operand_of_type(ty, record)?,
                None if *variadic && record.has_more() => self.operand(record)?,
                None => break,
            };
            let attributes = self.attributes.of_parameter(list, position);
            site.arguments.push(Argument {
                operand,
                attributes,
            });
        }
        Ok(())
    }

    /// A few intrinsics need the type that a typed pointer pointed to, as an `elementtype`.
    fn keep_pointee(&mut self, name: &[u8], function_type: u64, site: &mut CallSite) {
        if !self.builder.has(TYPED_POINTERS)
            && let Some(position) = upgrade::attributes::parameter_with_element_type(name)
            && let Some(pointee) = self.types.parameter_pointee(function_type, position)
        {
            let attributes = &mut site.arguments[position].attributes;
            *attributes = self.builder.with_attribute(
                *attributes,
                "elementtype",
                AttributeValue::Type(pointee),
            );
        }
    }

    fn call_assembly(
        &mut self,
        assembly: &Assembly,
        mut function_type: TypeId,
        mut site: CallSite,
    ) -> Result<Outcome> {
        self.stream
            .spend(assembly.code.len() + assembly.constraints.len())?;
        let mut constraints = assembly.constraints.clone();
        if site.opcode == Opcode::CallBr
            && !self.builder.has(LABEL_ARGUMENTS)
            && !constraints.contains(&b'!')
        {
            constraints = upgrade::assembly::drop_label_arguments(&mut site, &constraints);
            function_type = self.builder.implied_type(&site);
        }
        let text = self
            .builder
            .pool_assembly(assembly.keywords, &assembly.code, &constraints);
        let callee = self.builder.inline_assembly(function_type, text);
        let id = self.builder.emit_call(site, function_type, callee);
        Ok(self.builder.plain_outcome(id))
    }
}
