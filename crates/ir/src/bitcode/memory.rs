//! The instructions that address memory.

use super::{Reader, Record, Result, Typed};
use crate::model::instruction::{Detail, MemoryAccess};
use crate::{AtomicOperation, AtomicOrdering, Flags, InstId, Opcode, TypeId};

const OPERATIONS: [AtomicOperation; 21] = {
    use AtomicOperation::*;
    [
        Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin, UIncWrap,
        UDecWrap, USubCond, USubSat, FMaximum, FMinimum,
    ]
};

impl Record<'_> {
    /// An alignment is written as one more than its power of two, or as 0 if there is none.
    pub(super) fn log_alignment(&self, field: u64) -> Result<Option<u8>> {
        match field {
            0..=33 => Ok((field as u8).checked_sub(1)),
            _ => self.damaged("an alignment is more than 4294967296"),
        }
    }

    pub(super) fn flag_as(&mut self, flag: Flags) -> Result<Flags> {
        Ok(if self.flag()? { flag } else { Flags::empty() })
    }

    fn alignment(&mut self) -> Result<Option<u8>> {
        let [field] = self.padded();
        self.log_alignment(field)
    }

    fn ordering(&mut self) -> Result<Option<AtomicOrdering>> {
        let index = self.next()?.wrapping_sub(1);
        self.entry_at(index, AtomicOrdering::ALL, "atomic ordering")
            .map(|&ordering| Some(ordering))
    }
}

impl Reader<'_> {
    pub(super) fn alloca(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        const INALLOCA: u64 = 1 << 5;
        const SWIFTERROR: u64 = 1 << 7;
        let (allocated, count_type) = (self.value_type(record)?, self.value_type(record)?);
        self.builder.require_sized(allocated, record.offset)?;
        let count = self.value_numbered(record.next()?, count_type, record.offset)?;
        self.builder.check_count(count_type, record.offset)?;
        let bits = record.next()?;
        let mut flags = Flags::empty();
        flags.set(Flags::INALLOCA, bits & INALLOCA != 0);
        flags.set(Flags::SWIFTERROR, bits & SWIFTERROR != 0);
        // The flags split the alignment in two.
        let align = record.log_alignment(bits & 31 | (bits >> 8 & 7) << 5)?;
        let usual_space = self.builder.layout.alloca_address_space().into();
        let ty = self.pointer_to(allocated, record.optional().unwrap_or(usual_space), record)?;
        let detail = Detail::Alloca { allocated, align };
        Ok(self
            .builder
            .emit(Opcode::Alloca, flags, ty, &[count.value], detail))
    }

    pub(super) fn load_or_store(
        &mut self,
        opcode: Opcode,
        atomic: Flags,
        record: &mut Record<'_>,
    ) -> Result<InstId> {
        let pointer = self.operand(record)?;
        let (accessed, stored) = match opcode {
            Opcode::Load => (self.value_type(record)?, None),
            _ => self
                .operand(record)
                .map(|stored| (stored.ty, Some(stored.value)))?,
        };
        self.check_access(pointer, accessed, record)?;
        let (align, flags) = (
            record.alignment()?,
            atomic | record.flag_as(Flags::VOLATILE)?,
        );
        let access = if atomic.is_empty() {
            MemoryAccess::default()
        } else {
            self.atomic_access(record)?
        };
        let detail = Detail::Memory(MemoryAccess { align, ..access });
        Ok(match stored {
            Some(stored) => self.builder.emit(
                opcode,
                flags,
                TypeId::VOID,
                &[stored, pointer.value],
                detail,
            ),
            None => self
                .builder
                .emit(opcode, flags, accessed, &[pointer.value], detail),
        })
    }

    pub(super) fn fence(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let detail = Detail::Memory(self.atomic_access(record)?);
        Ok(self
            .builder
            .emit(Opcode::Fence, Flags::empty(), TypeId::VOID, &[], detail))
    }

    pub(super) fn compare_exchange(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let (pointer, old) = (self.operand(record)?, self.operand(record)?);
        let new = self.operand_of_type(old.ty, record)?;
        self.check_access(pointer, old.ty, record)?;
        let mut flags = record.flag_as(Flags::VOLATILE)?;
        let mut access = self.atomic_access(record)?;
        access.failure_ordering = record.ordering()?;
        flags |= record.flag_as(Flags::WEAK)?;
        access.align = record.alignment()?;
        let ty = self.builder.literal_struct(&[old.ty, TypeId::I1], false);
        let operands = [pointer.value, old.value, new.value];
        Ok(self.builder.emit(
            Opcode::CmpXchg,
            flags,
            ty,
            &operands,
            Detail::Memory(access),
        ))
    }

    pub(super) fn read_modify_write(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let (pointer, operand) = (self.operand(record)?, self.operand(record)?);
        self.check_access(pointer, operand.ty, record)?;
        let operation = Some(record.choice(&OPERATIONS, "atomic operation")?);
        let flags = record.flag_as(Flags::VOLATILE)?;
        let access = self.atomic_access(record)?;
        let detail = Detail::Memory(MemoryAccess {
            operation,
            align: record.alignment()?,
            ..access
        });
        Ok(self.builder.emit(
            Opcode::AtomicRmw,
            flags,
            operand.ty,
            &[pointer.value, operand.value],
            detail,
        ))
    }

    fn check_access(&self, pointer: Typed, accessed: TypeId, record: &Record<'_>) -> Result<()> {
        self.builder.require_sized(accessed, record.offset)?;
        self.builder
            .check_pointer(pointer.ty, accessed, record.offset)
    }

    /// An ordering and a scope.
    fn atomic_access(&self, record: &mut Record<'_>) -> Result<MemoryAccess> {
        Ok(MemoryAccess {
            ordering: record.ordering()?,
            scope: *record.entry(&self.sync_scopes, "scope")?,
            ..MemoryAccess::default()
        })
    }
}
