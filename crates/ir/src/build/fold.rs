//! The constant expressions that LLVM simplifies as it reads them.

use super::{Builder, Result};
use crate::dialect::{
    FOLDS_INSERTED_ZEROS, FOLDS_SCALABLE_SPLATS, INFERS_INBOUNDS, MISSING_IS_POISON,
};
use crate::{Const, ConstId, Constant, ConstantExpr, Flags, Int, Opcode, Type, TypeId};

impl Builder {
    /// `expression` is well typed, and its result has the type `ty`.
    pub(crate) fn fold(
        &mut self,
        ty: TypeId,
        mut expression: ConstantExpr,
        offset: usize,
    ) -> Result<ConstId> {
        if expression.opcode == Opcode::GetElementPtr {
            self.normalize_gep(ty, &mut expression);
        }
        let folded = match (expression.opcode, &*expression.operands) {
            (Opcode::GetElementPtr, _) => self.fold_gep(ty, &expression),
            (Opcode::ExtractElement, &[vector, index]) => self.fold_extract(ty, vector, index),
            (Opcode::InsertElement, &[vector, lane, index]) => {
                self.fold_insert(ty, vector, lane, index, offset)?
            }
            (Opcode::ShuffleVector, &[first, second, mask]) => {
                self.fold_shuffle(ty, first, second, mask, offset)?
            }
            (opcode, &[operand]) if opcode.is_cast() => {
                match self.fold_cast(opcode, operand, ty, offset)? {
                    None if opcode != Opcode::BitCast || self.same_lanes(operand, ty) => {
                        self.fold_lanes(ty, &expression, offset)?
                    }
                    folded => folded,
                }
            }
            (opcode, &[left, right]) if opcode.is_binary() => {
                match self.fold_binary(ty, opcode, left, right, offset) {
                    None => self.fold_lanes(ty, &expression, offset)?,
                    folded => folded,
                }
            }
            _ => None,
        };
        Ok(
            folded
                .unwrap_or_else(|| self.intern_constant(ty, Constant::Expr(Box::new(expression)))),
        )
    }

    pub(crate) fn fold_operation(
        &mut self,
        ty: TypeId,
        opcode: Opcode,
        operands: &[ConstId],
        offset: usize,
    ) -> Result<ConstId> {
        let operands = operands.into();
        self.fold(
            ty,
            ConstantExpr {
                opcode,
                flags: Flags::empty(),
                operands,
                predicate: None,
                source_type: None,
                in_range: None,
            },
            offset,
        )
    }

    fn view(&self, id: ConstId) -> Const<'_> {
        self.module.constant(id)
    }

    fn same_lanes(&self, operand: ConstId, ty: TypeId) -> bool {
        self.shape(self.view(operand).ty()) == self.shape(ty)
    }

    /// What an index out of range gives.
    fn poison(&mut self, ty: TypeId) -> ConstId {
        self.intern_constant(ty, Constant::Poison)
    }

    /// Applies an operation on vectors to each lane.
    fn fold_lanes(
        &mut self,
        ty: TypeId,
        expression: &ConstantExpr,
        offset: usize,
    ) -> Result<Option<ConstId>> {
        let Type::Vector {
            element,
            lanes,
            scalable,
        } = *self.module.ty(ty)
        else {
            return Ok(None);
        };
        let uniform = expression
            .operands
            .iter()
            .all(|&operand| self.view(operand).splat().is_some());
        if scalable && !uniform {
            return Ok(None);
        }
        let mut results = Vec::new();
        for index in 0..if uniform { 1 } else { lanes } {
            let lane = |&operand| self.view(operand).lane(index).map(Const::id);
            let Some(operands) = expression
                .operands
                .iter()
                .map(lane)
                .collect::<Option<Vec<_>>>()
            else {
                return Ok(None);
            };
            self.spend_lanes(1, offset)?;
            results.push(self.fold_operation(element, expression.opcode, &operands, offset)?);
        }
        Ok(Some(if uniform {
            self.splat(ty, results[0])
        } else {
            self.aggregate(ty, results)
        }))
    }

    fn fold_cast(
        &mut self,
        opcode: Opcode,
        operand: ConstId,
        to: TypeId,
        offset: usize,
    ) -> Result<Option<ConstId>> {
        use Opcode::{AddrSpaceCast, BitCast, SExt, SiToFp, Trunc, UiToFp, ZExt};
        let view = self.view(operand);
        let kind = match (opcode, view.kind(), self.module.ty(to)) {
            (BitCast, ..) if view.ty() == to => return Ok(Some(operand)),
            (ZExt | SExt | UiToFp | SiToFp, Constant::Undef, _) => return Ok(Some(self.zero(to))),
            (_, kind @ (Constant::Undef | Constant::Poison), _) => kind.clone(),
            (_, _, Type::X86Mmx | Type::X86Amx) => return Ok(None),
            _ if view.is_zero() && opcode != AddrSpaceCast => return Ok(Some(self.zero(to))),
            (_, Constant::Expr(inner), _)
                if let Some(merged) = self.merged_cast(inner, opcode, to) =>
            {
                return self
                    .fold_operation(to, merged, &[inner.operands[0]], offset)
                    .map(Some);
            }
            (Trunc | SExt, Constant::Int(int), &Type::Int(width)) => {
                Constant::Int(int.resized(width))
            }
            (ZExt, Constant::Int(int), &Type::Int(width)) => {
                Constant::Int(int.zero_extended(width))
            }
            (BitCast, Constant::Int(int), Type::Float(_)) => {
                Constant::Float(int.as_u128().unwrap_or(0))
            }
            (BitCast, &Constant::Float(bits), &Type::Int(width)) => {
                Constant::Int(Int::new(width, bits as i128))
            }
            (BitCast, ..) => {
                return match self.first_member_address(operand, to) {
                    Some(address) => self.fold(to, address, offset).map(Some),
                    None => self.fold_reshaping(operand, to, offset),
                };
            }
            _ => return Ok(None),
        };
        Ok(Some(self.intern_constant(to, kind)))
    }

    /// A cast of a typed pointer to one to its first member, as a `getelementptr`.
    fn first_member_address(&mut self, pointer: ConstId, to: TypeId) -> Option<ConstantExpr> {
        let pointee = |ty| match *self.module.ty(ty) {
            Type::Ptr { pointee, .. } => pointee,
            _ => None,
        };
        let (whole, wanted) = (pointee(self.view(pointer).ty())?, pointee(to)?);
        let mut members = std::iter::successors(Some(whole), |&ty| self.module.ty(ty).member(0));
        let depth = members.position(|member| member == wanted)?;
        let zeros = std::iter::repeat_n(self.zero(TypeId::I32), depth + 1);
        Some(ConstantExpr {
            opcode: Opcode::GetElementPtr,
            flags: Flags::INBOUNDS | Flags::NUSW,
            operands: std::iter::once(pointer).chain(zeros).collect(),
            predicate: None,
            source_type: Some(whole),
            in_range: None,
        })
    }

    /// The one cast that does the work of `inner` and then `outer`.
    fn merged_cast(&self, inner: &ConstantExpr, outer: Opcode, to: TypeId) -> Option<Opcode> {
        use Opcode::{AddrSpaceCast, BitCast, IntToPtr, PtrToInt, Trunc};
        let from = self.view(*inner.operands.first()?).ty();
        let merged = match (inner.opcode, outer) {
            (BitCast, BitCast) => BitCast,
            (Trunc, Trunc) => Trunc,
            (PtrToInt, Trunc) | (BitCast, PtrToInt) => PtrToInt,
            (IntToPtr, BitCast) => IntToPtr,
            (AddrSpaceCast, AddrSpaceCast)
                if self.module.address_space(from) == self.module.address_space(to) =>
            {
                BitCast
            }
            (AddrSpaceCast, AddrSpaceCast) => AddrSpaceCast,
            _ => return None,
        };
        self.check_cast(merged, from, to, 0)
            .is_ok()
            .then_some(merged)
    }

    /// A bitcast between a vector and a scalar, or between lane counts.
    fn fold_reshaping(
        &mut self,
        operand: ConstId,
        to: TypeId,
        offset: usize,
    ) -> Result<Option<ConstId>> {
        let view = self.view(operand);
        let all_ones = view
            .scalar_or_splat()
            .and_then(Const::as_int)
            .is_some_and(Int::is_all_ones);
        let bits = match *self.scalar(to) {
            Type::Int(width) if all_ones => Constant::Int(Int::new(width, -1)),
            Type::Float(kind) if all_ones => Constant::Float(u128::MAX >> (128 - kind.bits())),
            _ if self.shape(to).is_some()
                && matches!(view.kind(), Constant::Int(_) | Constant::Float(_)) =>
            {
                let one_lane = self.shaped_type(view.ty(), Some((1, false)));
                let vector = self.splat(one_lane, operand);
                return self
                    .fold_operation(to, Opcode::BitCast, &[vector], offset)
                    .map(Some);
            }
            _ => return Ok(None),
        };
        let lane = self.intern_constant(self.module.scalar_type(to), bits);
        Ok(Some(if self.shape(to).is_some() {
            self.splat(to, lane)
        } else {
            lane
        }))
    }

    fn fold_binary(
        &mut self,
        ty: TypeId,
        opcode: Opcode,
        left: ConstId,
        right: ConstId,
        offset: usize,
    ) -> Option<ConstId> {
        use Opcode::{Add, And, Mul, Or, Sub, Xor};
        let (first, second) = (self.view(left), self.view(right));
        let undefined = |view: Const<'_>| view.is_undef_or_poison() && self.shape(ty).is_none();
        match opcode {
            _ if first.is_poison() || second.is_poison() => Some(self.poison(ty)),
            Add | Sub | Xor | Or if second.is_zero() => Some(left),
            Add | Xor | Or if first.is_zero() => Some(right),
            Xor if undefined(first) && undefined(second) => Some(self.zero(ty)),
            Add | Sub | Xor if undefined(first) || undefined(second) => {
                Some(self.intern_constant(ty, Constant::Undef))
            }
            Add | Xor if first.as_int().is_some() && second.as_int().is_none() => {
                self.fold_operation(ty, opcode, &[right, left], offset).ok()
            }
            _ => {
                let (first, second) = (first.as_int()?, second.as_int()?);
                let (width, first, second) = (first.width(), first.as_i128()?, second.as_i128()?);
                let (result, overflowed) = match opcode {
                    Add => first.overflowing_add(second),
                    Sub => first.overflowing_sub(second),
                    Mul => first.overflowing_mul(second),
                    And => (first & second, false),
                    Or => (first | second, false),
                    Xor => (first ^ second, false),
                    _ => return None,
                };
                (width <= 128 || !overflowed).then(|| self.int(Int::new(width, result)))
            }
        }
    }

    /// In a vector of addresses, each field index is a scalar and each other index a vector. The old
    /// dialects also mark an address that is plainly inside a global as `inbounds`.
    fn normalize_gep(&mut self, ty: TypeId, gep: &mut ConstantExpr) {
        let (shape, mut outer) = (self.shape(ty), None);
        let mut inside = self.has(INFERS_INBOUNDS)
            && matches!(self.view(gep.operands[0]).kind(), Constant::Global(_));
        for index in &mut gep.operands[1..] {
            let view = self.view(*index);
            let uniform = view.scalar_or_splat();
            let number = uniform
                .and_then(Const::as_int)
                .and_then(Int::as_i64)
                .and_then(|number| u64::try_from(number).ok());
            let container = outer.map(|outer| self.module.ty(outer));
            inside &= match container {
                None => number == Some(0),
                Some(Type::Array { length, .. }) => number.is_some_and(|number| number < *length),
                Some(_) => number.is_some(),
            };
            outer = container.map_or(gep.source_type, |container| {
                container.member(number.unwrap_or(0))
            });
            if let (Some(Type::Struct { .. }), Some(field)) = (container, uniform) {
                *index = field.id();
            } else if shape.is_some() && self.shape(view.ty()).is_none() {
                let vector = self.shaped_type(view.ty(), shape);
                *index = self.splat(vector, *index);
            }
        }
        if inside {
            gep.flags |= Flags::INBOUNDS | Flags::NUSW;
        }
    }

    fn fold_gep(&mut self, ty: TypeId, expression: &ConstantExpr) -> Option<ConstId> {
        let (&base, indices) = expression.operands.split_first()?;
        let view = self.view(base);
        if view.is_undef_or_poison() {
            return Some(self.intern_constant(ty, view.kind().clone()));
        }
        let stays =
            |&index: &ConstId| self.view(index).is_zero() || self.view(index).is_undef_or_poison();
        if !indices.iter().all(stays) || expression.in_range.is_some() {
            return None;
        }
        match view.ty() {
            same if same == ty => Some(base),
            lane if lane == self.module.scalar_type(ty) => Some(self.splat(ty, base)),
            _ => view.is_zero().then(|| self.zero(ty)),
        }
    }

    fn fold_extract(&mut self, ty: TypeId, vector: ConstId, index: ConstId) -> Option<ConstId> {
        let (vector, index) = (self.view(vector), self.view(index));
        let (lanes, scalable) = self.shape(vector.ty())?;
        if vector.is_poison() || index.is_undef_or_poison() {
            return Some(self.poison(ty));
        }
        match index.as_int().map(Int::as_u64) {
            _ if vector.is_undef_or_poison() => vector.splat().map(Const::id),
            Some(Some(index)) if index < lanes.into() => vector.lane(index as u32).map(Const::id),
            Some(_) if !scalable => Some(self.poison(ty)),
            _ => None,
        }
    }

    fn fold_insert(
        &mut self,
        ty: TypeId,
        vector: ConstId,
        lane: ConstId,
        index: ConstId,
        offset: usize,
    ) -> Result<Option<ConstId>> {
        if self.view(index).is_undef_or_poison() {
            return Ok(Some(self.poison(ty)));
        }
        let are_zeros = self.view(vector).is_zero() && self.view(lane).is_zero();
        if are_zeros && self.has(FOLDS_INSERTED_ZEROS) {
            return Ok(Some(vector));
        }
        let (Some((count, false)), Some(index)) = (self.shape(ty), self.view(index).as_int())
        else {
            return Ok(None);
        };
        let Some(index) = index.as_u64().filter(|&index| index < count.into()) else {
            return Ok(Some(self.poison(ty)));
        };
        self.spend_lanes(count, offset)?;
        let mut lanes: Vec<ConstId> = self.view(vector).lanes().map(Const::id).collect();
        let Some(slot) = lanes.get_mut(index as usize) else {
            return Ok(None);
        };
        *slot = lane;
        Ok(Some(self.aggregate(ty, lanes)))
    }

    fn fold_shuffle(
        &mut self,
        ty: TypeId,
        first: ConstId,
        second: ConstId,
        mask: ConstId,
        offset: usize,
    ) -> Result<Option<ConstId>> {
        let source = self.view(first).ty();
        let (width, scalable) = self.shape(source).unwrap_or_default();
        let mask = self.mask_lanes(mask, source, offset)?;
        let missing = if self.has(MISSING_IS_POISON) {
            Constant::Poison
        } else {
            Constant::Undef
        };
        if mask.iter().all(|&lane| lane < 0) {
            return Ok(Some(self.intern_constant(ty, missing)));
        }
        if scalable {
            let lane = (self.first_lane(first)).filter(|_| self.has(FOLDS_SCALABLE_SPLATS));
            return Ok(lane.map(|lane| self.splat(ty, lane)));
        }
        let undefined = self.intern_constant(self.module.scalar_type(ty), Constant::Undef);
        let pick = |&lane: &i32| match u32::try_from(lane) {
            Ok(lane) => self
                .view(if lane < width { first } else { second })
                .lane(lane % width)
                .map(Const::id),
            Err(_) => Some(undefined),
        };
        let lanes: Option<Vec<ConstId>> = mask.iter().map(pick).collect();
        Ok(lanes.map(|lanes| self.aggregate(ty, lanes)))
    }

    /// Also sees through the `insertelement` with which a scalable splat is written.
    fn first_lane(&self, vector: ConstId) -> Option<ConstId> {
        match self.view(vector).kind() {
            Constant::Expr(insert) if insert.opcode == Opcode::InsertElement => self
                .view(insert.operands[2])
                .is_zero()
                .then(|| insert.operands[1]),
            _ => self.view(vector).splat().map(Const::id),
        }
    }
}
