//! The instructions that address memory.

use smallvec::{SmallVec, smallvec};

use super::{Parser, Result, Typed};
use crate::build::operation::Operation;
use crate::dialect::{ALIGNED_ATOMICS, ATOMIC_VECTOR_ACCESSES, ATOMIC_VECTOR_UPDATES};
use crate::model::instruction::{Detail, MemoryAccess};
use crate::{AtomicOperation, AtomicOrdering, Flags, InstId, Opcode, TypeId, Value};

impl Parser<'_> {
    pub(super) fn alloca(&mut self) -> Result<InstId> {
        let flags =
            self.flag("inalloca", Flags::INALLOCA) | self.flag("swifterror", Flags::SWIFTERROR);
        let offset = self.offset();
        let allocated = self.value_type()?;
        self.builder.require_sized(allocated, offset)?;
        let (mut count, mut align, mut address_space) = (self.builder.int_operand(32, 1), None, 0);
        while self.eat_operand_comma() {
            match self.word() {
                b"align" => align = Some(self.log_alignment()?),
                b"addrspace" => address_space = self.address_space(0)?,
                _ => count = self.typed_value()?,
            }
        }
        self.builder.check_count(count.ty, offset)?;
        let ty = self.builder.pointer_type(allocated, address_space);
        Ok(self.builder.emit(
            Opcode::Alloca,
            flags,
            ty,
            &[count.value],
            Detail::Alloca { allocated, align },
        ))
    }

    pub(super) fn gep(&mut self, flags: Flags) -> Result<InstId> {
        let offset = self.offset();
        let source = self.any_type()?;
        let mut operands: SmallVec<[Typed; 4]> = smallvec![self.next_operand()?];
        while self.eat_operand_comma() {
            operands.push(self.typed_value()?);
        }
        let gep = Operation {
            flags,
            ty: Some(source),
            ..Operation::new(Opcode::GetElementPtr)
        };
        self.builder.emit_operation(gep, &operands, offset)
    }

    /// `load`, `store`, `fence`, `cmpxchg` or `atomicrmw`
    pub(super) fn memory_access(&mut self, opcode: Opcode) -> Result<InstId> {
        let mut access = MemoryAccess::default();
        let mut flags = match opcode {
            Opcode::Load | Opcode::Store => self.flag("atomic", Flags::ATOMIC),
            Opcode::CmpXchg => self.flag("weak", Flags::WEAK),
            _ => Flags::empty(),
        };
        flags |= self.flag("volatile", Flags::VOLATILE);
        if opcode == Opcode::AtomicRmw {
            access.operation =
                Some(self.expect_keyword(AtomicOperation::from_name, "an atomic operation")?);
        }
        let offset = self.offset();
        let (ty, accessed, operands) = self.memory_operands(opcode)?;
        if flags.contains(Flags::ATOMIC) || !matches!(opcode, Opcode::Load | Opcode::Store) {
            let vectors = match opcode {
                Opcode::AtomicRmw => ATOMIC_VECTOR_UPDATES,
                _ => ATOMIC_VECTOR_ACCESSES,
            };
            let is_allowed = self.builder.has(vectors) || self.builder.shape(accessed).is_none();
            let why = "in this release of LLVM, this atomic operation takes no vector";
            self.builder.require(is_allowed, offset, why, accessed)?;
            self.atomic_properties(opcode, &mut access)?;
        }
        let is_aligned =
            matches!(opcode, Opcode::Load | Opcode::Store) || self.builder.has(ALIGNED_ATOMICS);
        if is_aligned && self.eat_operand_comma() {
            access.align = Some(self.log_alignment()?);
        } else if flags.contains(Flags::ATOMIC) {
            return self.expected("an alignment, which an atomic load or store must have");
        }
        Ok(self
            .builder
            .emit(opcode, flags, ty, &operands, Detail::Memory(access)))
    }

    /// After the type of the result and the type that is accessed.
    fn memory_operands(
        &mut self,
        opcode: Opcode,
    ) -> Result<(TypeId, TypeId, SmallVec<[Value; 4]>)> {
        let offset = self.offset();
        let (result, accessed, pointer, operands) = match opcode {
            Opcode::Fence => return Ok((TypeId::VOID, TypeId::VOID, SmallVec::new())),
            Opcode::Load => {
                let (ty, pointer) = (self.value_type()?, self.next_operand()?);
                (ty, ty, pointer, smallvec![pointer.value])
            }
            Opcode::Store => {
                let (stored, pointer) = (self.typed_value()?, self.next_operand()?);
                (
                    TypeId::VOID,
                    stored.ty,
                    pointer,
                    smallvec![stored.value, pointer.value],
                )
            }
            Opcode::AtomicRmw => {
                let (pointer, operand) = (self.typed_value()?, self.next_operand()?);
                (
                    operand.ty,
                    operand.ty,
                    pointer,
                    smallvec![pointer.value, operand.value],
                )
            }
            _ => {
                let (pointer, old, new) = (
                    self.typed_value()?,
                    self.next_operand()?,
                    self.next_operand()?,
                );
                self.builder.require_type(new.ty, old.ty, offset)?;
                (
                    self.builder.literal_struct(&[old.ty, TypeId::I1], false),
                    old.ty,
                    pointer,
                    smallvec![pointer.value, old.value, new.value],
                )
            }
        };
        self.builder.require_sized(accessed, offset)?;
        self.builder.check_pointer(pointer.ty, accessed, offset)?;
        Ok((result, accessed, operands))
    }

    fn atomic_properties(&mut self, opcode: Opcode, access: &mut MemoryAccess) -> Result<()> {
        if self.eat_word("syncscope") {
            let scope = self.parenthesized(Self::string)?;
            if !scope.is_empty() {
                access.scope = self.builder.pool_quoted(&scope);
            }
        }
        let mut ordering =
            || self.expect_keyword(AtomicOrdering::from_name, "an ordering, such as 'seq_cst'");
        access.ordering = Some(ordering()?);
        if opcode == Opcode::CmpXchg {
            access.failure_ordering = Some(ordering()?);
        }
        Ok(())
    }

    pub(super) fn flag(&mut self, word: &str, flag: Flags) -> Flags {
        if self.eat_word(word) {
            flag
        } else {
            Flags::empty()
        }
    }

    /// `align N`, as a power of two.
    fn log_alignment(&mut self) -> Result<u8> {
        self.expect_word("align")?;
        Ok(self.alignment()?.ilog2() as u8)
    }
}
