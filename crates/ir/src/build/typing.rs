//! Which types each operation takes and gives, for instructions and constant expressions alike.

use std::fmt;

use super::{Builder, Result, Typed, fail};
use crate::{Flags, Opcode, Predicate, Type, TypeId};

impl Builder {
    pub(crate) fn scalar(&self, ty: TypeId) -> &Type {
        self.module.ty(self.module.scalar_type(ty))
    }

    pub(crate) fn shape(&self, ty: TypeId) -> Option<(u32, bool)> {
        self.module.ty(ty).shape()
    }

    /// Fails with "`rule`, not 'ty'" unless `holds`.
    #[inline]
    pub(crate) fn require(&self, holds: bool, offset: usize, rule: &str, ty: TypeId) -> Result<()> {
        if holds {
            Ok(())
        } else {
            fail(
                offset,
                format!("{rule}, not '{}'", self.module.type_name(ty)),
            )
        }
    }

    #[inline]
    pub(crate) fn require_type(
        &self,
        found: TypeId,
        expected: TypeId,
        offset: usize,
    ) -> Result<()> {
        if found == expected {
            return Ok(());
        }
        self.require(
            false,
            offset,
            &format!("expected the type '{}'", self.module.type_name(expected)),
            found,
        )
    }

    pub(crate) fn check_arithmetic(&self, opcode: Opcode, ty: TypeId, offset: usize) -> Result<()> {
        if opcode.is_float_arithmetic() {
            self.require(
                self.scalar(ty).is_float(),
                offset,
                "this operation takes floats",
                ty,
            )
        } else {
            self.require(
                self.scalar(ty).is_int(),
                offset,
                "this operation takes integers",
                ty,
            )
        }
    }

    pub(crate) fn compare_type(
        &mut self,
        predicate: Predicate,
        ty: TypeId,
        offset: usize,
    ) -> Result<TypeId> {
        let scalar = self.scalar(ty);
        if predicate.is_float() {
            self.require(scalar.is_float(), offset, "fcmp takes floats", ty)?;
        } else {
            self.require(
                scalar.is_int() || scalar.is_pointer(),
                offset,
                "icmp takes integers or pointers",
                ty,
            )?;
        }
        Ok(self.shaped_type(TypeId::I1, self.shape(ty)))
    }

    pub(crate) fn check_cast(
        &self,
        opcode: Opcode,
        from: TypeId,
        to: TypeId,
        offset: usize,
    ) -> Result<()> {
        use Type::{Float, Int, Ptr};
        let same_shape = self.shape(from) == self.shape(to);
        let valid = match (opcode, self.scalar(from), self.scalar(to)) {
            (
                Opcode::BitCast,
                Ptr {
                    address_space: from_space,
                    ..
                },
                Ptr {
                    address_space: to_space,
                    ..
                },
            ) => {
                let lanes = |ty| self.shape(ty).unwrap_or((1, false));
                from_space == to_space && lanes(from) == lanes(to)
            }
            (Opcode::BitCast, ..) => self
                .primitive_bits(from)
                .is_some_and(|bits| Some(bits) == self.primitive_bits(to)),
            _ if !same_shape => false,
            (Opcode::Trunc, Int(from), Int(to)) => from > to,
            (Opcode::ZExt | Opcode::SExt, Int(from), Int(to)) => from < to,
            (Opcode::FpTrunc, Float(from), Float(to)) => from.bits() > to.bits(),
            (Opcode::FpExt, Float(from), Float(to)) => from.bits() < to.bits(),
            (
                Opcode::AddrSpaceCast,
                Ptr {
                    address_space: from,
                    ..
                },
                Ptr {
                    address_space: to, ..
                },
            ) => from != to,
            (Opcode::FpToUi | Opcode::FpToSi, Float(_), Int(_))
            | (Opcode::UiToFp | Opcode::SiToFp, Int(_), Float(_))
            | (Opcode::PtrToInt | Opcode::PtrToAddr, Ptr { .. }, Int(_))
            | (Opcode::IntToPtr, Int(_), Ptr { .. }) => true,
            _ => false,
        };
        if valid {
            return Ok(());
        }
        let (from, to) = (self.module.type_name(from), self.module.type_name(to));
        fail(
            offset,
            format!("{} cannot turn '{from}' into '{to}'", opcode.name()),
        )
    }

    /// The size that needs no data layout, and whether it scales.
    pub(crate) fn primitive_bits(&self, ty: TypeId) -> Option<(u64, bool)> {
        let (lanes, scalable) = self.shape(ty).unwrap_or((1, false));
        let bits = match self.scalar(ty) {
            Type::Int(bits) => *bits,
            Type::Float(kind) => kind.bits(),
            Type::X86Mmx => 64,
            Type::X86Amx => 8192,
            _ => return None,
        };
        Some((u64::from(bits) * u64::from(lanes), scalable))
    }

    /// The result of an operation whose operands are each written with their type.
    pub(crate) fn result_type(
        &mut self,
        opcode: Opcode,
        types: &[TypeId],
        offset: usize,
    ) -> Result<TypeId> {
        match (opcode, types) {
            (Opcode::Select, &[condition, first, second]) => {
                let fits = self
                    .shape(condition)
                    .is_none_or(|shape| Some(shape) == self.shape(first));
                let boolean = self.module.scalar_type(condition) == TypeId::I1;
                self.require(
                    boolean && fits,
                    offset,
                    "the condition must be i1, or one i1 for each lane",
                    condition,
                )?;
                self.require_type(second, first, offset).map(|()| first)
            }
            (Opcode::ExtractElement, &[vector, index]) => self.lane_type(vector, index, offset),
            (Opcode::InsertElement, &[vector, lane, index]) => self
                .require_type(lane, self.lane_type(vector, index, offset)?, offset)
                .map(|()| vector),
            (Opcode::ShuffleVector, &[first, second, mask]) => {
                let element = self.lane_type(first, TypeId::I32, offset)?;
                self.require_type(second, first, offset)?;
                let scalable = |ty| self.shape(ty).map(|(_, scalable)| scalable);
                let valid = self.module.scalar_type(mask) == TypeId::I32
                    && scalable(mask) == scalable(first);
                self.require(
                    valid,
                    offset,
                    "the mask must be a vector of i32, scalable only if the operands are",
                    mask,
                )?;
                Ok(self.shaped_type(element, self.shape(mask)))
            }
            _ => fail(
                offset,
                format!("{} does not take {} operands", opcode.name(), types.len()),
            ),
        }
    }

    fn lane_type(&self, vector: TypeId, index: TypeId, offset: usize) -> Result<TypeId> {
        self.require(
            self.module.ty(vector).is_vector(),
            offset,
            "expected a vector",
            vector,
        )?;
        self.require(
            self.module.ty(index).is_int(),
            offset,
            "the index must be an integer",
            index,
        )?;
        Ok(self.module.scalar_type(vector))
    }

    /// Checks that `pointer` is a pointer, and in a dialect with typed pointers that it points to `ty`.
    pub(crate) fn check_pointer(&self, pointer: TypeId, ty: TypeId, offset: usize) -> Result<()> {
        match *self.module.ty(pointer) {
            Type::Ptr {
                pointee: Some(pointee),
                ..
            } if pointee != ty => self.require(
                false,
                offset,
                &format!("expected a pointer to '{}'", self.module.type_name(ty)),
                pointer,
            ),
            ref other => self.require(other.is_pointer(), offset, "expected a pointer", pointer),
        }
    }

    /// `operands` are the base and the indices.
    pub(crate) fn gep_type(
        &mut self,
        source: TypeId,
        operands: &[Typed],
        offset: usize,
    ) -> Result<TypeId> {
        let is_scalable = |&field: &TypeId| matches!(self.shape(field), Some((_, true)));
        let has_offsets = !matches!(self.module.ty(source), Type::Struct { fields, .. } if fields.iter().any(is_scalable));
        self.require(
            has_offsets,
            offset,
            "getelementptr needs fields at fixed offsets",
            source,
        )?;
        let base = operands[0].ty;
        self.check_pointer(self.module.scalar_type(base), source, offset)?;
        let (mut shape, mut indexed) = (self.shape(base), source);
        for (position, index) in operands[1..].iter().enumerate() {
            self.require(
                self.scalar(index.ty).is_int(),
                offset,
                "an index must be an integer",
                index.ty,
            )?;
            let index_shape = self.shape(index.ty);
            shape = shape.or(index_shape);
            self.require(
                index_shape.is_none() || index_shape == shape,
                offset,
                "every vector must have the same lane count",
                index.ty,
            )?;
            if position > 0 {
                indexed = self.indexed_type(indexed, *index, offset)?;
            }
        }
        let pointer = self.pointer_type(indexed, self.module.address_space(base).unwrap_or(0));
        Ok(self.shaped_type(pointer, shape))
    }

    fn indexed_type(&self, outer: TypeId, index: Typed, offset: usize) -> Result<TypeId> {
        let field = self
            .module
            .as_uniform_int(index.value)
            .filter(|int| int.width() == 32)
            .and_then(|int| int.as_u64());
        match self.module.ty(outer).member(field.unwrap_or(u64::MAX)) {
            Some(member) => Ok(member),
            None => fail(
                offset,
                format!(
                    "an index selects no member of '{}'; a field needs a constant i32",
                    self.module.type_name(outer)
                ),
            ),
        }
    }

    /// The member that `extractvalue` and `insertvalue` reach with one index.
    pub(crate) fn member_at(&self, outer: TypeId, index: u32, offset: usize) -> Result<TypeId> {
        let member = match self.module.ty(outer) {
            Type::Vector { .. } => None,
            Type::Array { length, .. } if u64::from(index) >= *length => None,
            ty => ty.member(index.into()),
        };
        member.map_or_else(
            || {
                fail(
                    offset,
                    format!("'{}' has no member {index}", self.module.type_name(outer)),
                )
            },
            Ok,
        )
    }

    pub(crate) fn type_conflict<T>(
        &self,
        offset: usize,
        name: fmt::Arguments<'_>,
        known: TypeId,
        wanted: TypeId,
    ) -> Result<T> {
        let (known, wanted) = (self.module.type_name(known), self.module.type_name(wanted));
        fail(
            offset,
            format!("'{name}' has the type '{known}', not '{wanted}'"),
        )
    }

    pub(crate) fn check_fast_math(&self, flags: Flags, ty: TypeId, offset: usize) -> Result<()> {
        if !flags.intersects(Flags::FAST) {
            return Ok(());
        }
        let mut inner = ty;
        if let Type::Struct { fields, .. } = self.module.ty(ty)
            && self.has(crate::dialect::FAST_MATH_STRUCTS)
        {
            inner = fields.first().copied().unwrap_or(ty);
        }
        while let Type::Array { element, .. } = self.module.ty(inner) {
            inner = *element;
        }
        self.require(
            self.scalar(inner).is_float(),
            offset,
            "fast-math flags need a float result",
            ty,
        )
    }

    /// Of an `alloca`.
    pub(crate) fn check_count(&self, ty: TypeId, offset: usize) -> Result<()> {
        self.require(
            self.module.ty(ty).is_int(),
            offset,
            "the count must be an integer",
            ty,
        )
    }
}
