//! The operations that are both instructions and constant expressions.

use smallvec::SmallVec;

use super::{Builder, Result, Typed, fail};
use crate::model::ids::Span;
use crate::model::instruction::Detail;
use crate::{ConstId, Constant, ConstantExpr, Flags, InstId, Opcode, Predicate, TypeId, Value};

/// Everything but the operands.
#[derive(Clone, Copy)]
pub(crate) struct Operation {
    pub(crate) opcode: Opcode,
    pub(crate) flags: Flags,
    pub(crate) predicate: Option<Predicate>,
    /// What a cast gives, or what a `getelementptr` indexes.
    pub(crate) ty: Option<TypeId>,
    /// See [`ConstantExpr`].
    pub(crate) in_range: Option<(i64, i64)>,
}

impl Operation {
    pub(crate) fn new(opcode: Opcode) -> Self {
        Operation {
            opcode,
            flags: Flags::empty(),
            predicate: None,
            ty: None,
            in_range: None,
        }
    }

    fn source_type(self) -> Option<TypeId> {
        self.ty.filter(|_| self.opcode == Opcode::GetElementPtr)
    }
}

impl Builder {
    /// A shuffle's mask is its third operand.
    pub(crate) fn emit_operation(
        &mut self,
        operation: Operation,
        operands: &[Typed],
        offset: usize,
    ) -> Result<InstId> {
        let ty = self.operation_type(operation, operands, offset)?;
        if let (Opcode::ShuffleVector, &[first, second, mask]) = (operation.opcode, operands) {
            let Value::Const(mask) = mask.value else {
                return fail(offset, "the mask of a shuffle must be a constant");
            };
            let lanes = self.mask_lanes(mask, first.ty, offset)?;
            return Ok(self.emit_shuffle(first, second.value, &lanes));
        }
        if let (Some(source), [_, _, ..]) = (operation.source_type(), operands) {
            self.require_sized(source, offset)?;
        }
        let detail = match (operation.predicate, operation.source_type()) {
            (Some(predicate), _) => Detail::Compare(predicate),
            (_, Some(source)) => Detail::Gep { source },
            _ => Detail::None,
        };
        let values: SmallVec<[Value; 4]> = operands.iter().map(|operand| operand.value).collect();
        Ok(self.emit(operation.opcode, operation.flags, ty, &values, detail))
    }

    /// The expression, or what it folds to.
    pub(crate) fn constant_operation(
        &mut self,
        operation: Operation,
        operands: Vec<ConstId>,
        offset: usize,
    ) -> Result<ConstId> {
        let typed = Vec::from_iter(operands.iter().map(|&operand| self.operand_of(operand)));
        let ty = self.operation_type(operation, &typed, offset)?;
        let expression = ConstantExpr {
            opcode: operation.opcode,
            flags: operation.flags,
            operands: operands.into(),
            predicate: operation.predicate,
            source_type: operation.source_type(),
            in_range: operation.in_range,
        };
        self.fold(ty, expression, offset)
    }

    /// An operand as a part of another constant, if it can be one.
    pub(crate) fn constant_of(&mut self, operand: Typed) -> Option<ConstId> {
        match operand.value {
            Value::Const(id) => Some(id),
            Value::Global(id) => Some(self.intern_constant(operand.ty, Constant::Global(id))),
            _ => None,
        }
    }

    /// An `extractvalue`, or with `inserted` an `insertvalue`.
    pub(crate) fn emit_member_access(
        &mut self,
        aggregate: Typed,
        inserted: Option<Typed>,
        indices: &[u32],
        offset: usize,
    ) -> Result<InstId> {
        let member = indices.iter().try_fold(aggregate.ty, |outer, &index| {
            self.member_at(outer, index, offset)
        })?;
        let start = self.module.indices.len();
        self.module.indices.extend_from_slice(indices);
        let (flags, detail) = (
            Flags::empty(),
            Detail::Indices(Span::new(start, self.module.indices.len())),
        );
        let Some(inserted) = inserted else {
            return Ok(self.emit(
                Opcode::ExtractValue,
                flags,
                member,
                &[aggregate.value],
                detail,
            ));
        };
        self.require_type(inserted.ty, member, offset)?;
        Ok(self.emit(
            Opcode::InsertValue,
            flags,
            aggregate.ty,
            &[aggregate.value, inserted.value],
            detail,
        ))
    }

    fn operation_type(
        &mut self,
        operation: Operation,
        operands: &[Typed],
        offset: usize,
    ) -> Result<TypeId> {
        let Operation {
            opcode,
            predicate,
            ty,
            ..
        } = operation;
        match (operands, ty, predicate) {
            ([_, ..], Some(source), _) if opcode == Opcode::GetElementPtr => {
                self.gep_type(source, operands, offset)
            }
            ([operand], Some(to), _) => {
                self.check_cast(opcode, operand.ty, to, offset).map(|()| to)
            }
            ([operand], ..) if opcode == Opcode::FNeg => self
                .check_arithmetic(opcode, operand.ty, offset)
                .map(|()| operand.ty),
            ([first, second], _, Some(predicate)) => {
                self.require_type(second.ty, first.ty, offset)?;
                self.compare_type(predicate, first.ty, offset)
            }
            ([first, second], ..) if opcode.is_binary() => {
                self.require_type(second.ty, first.ty, offset)?;
                self.check_arithmetic(opcode, first.ty, offset)
                    .map(|()| first.ty)
            }
            _ => {
                let types: SmallVec<[TypeId; 3]> =
                    operands.iter().map(|operand| operand.ty).collect();
                self.result_type(opcode, &types, offset)
            }
        }
    }
}
