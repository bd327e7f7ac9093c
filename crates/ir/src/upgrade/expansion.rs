//! Building blocks for upgrades: instructions that are checked, and folded where LLVM folds them.

use crate::build::call::{Argument, CallSite};
use crate::build::{Builder, Result, Typed, fail};
use crate::model::instruction::Detail;
use crate::{Constant, Flags, Opcode, Type, TypeId, Value};

/// Builds the instructions that replace one call.
pub(super) struct Expansion<'b> {
    pub(super) builder: &'b mut Builder,
    pub(super) result: TypeId,
    pub(super) offset: usize,
}

impl Expansion<'_> {
    pub(super) fn not_modelled<T>(&self) -> Result<T> {
        fail(
            self.offset,
            "the upgrade of this old intrinsic is not modelled for these arguments",
        )
    }

    pub(super) fn check(&self, holds: bool) -> Result<()> {
        if holds { Ok(()) } else { self.not_modelled() }
    }

    pub(super) fn lanes(&self, ty: TypeId) -> Result<u32> {
        self.builder
            .shape(ty)
            .map_or_else(|| self.not_modelled(), |(lanes, _)| Ok(lanes))
    }

    pub(super) fn immediate(&self, operand: Typed) -> Result<i64> {
        self.builder
            .module
            .as_int(operand.value)
            .and_then(|int| int.as_u64())
            .map_or_else(|| self.not_modelled(), |bits| Ok(bits as i64))
    }

    pub(super) fn call(&mut self, name: &str, operands: &[Typed]) -> Result<Typed> {
        let mut site = CallSite::plain(self.result, self.offset);
        site.arguments
            .extend(operands.iter().map(|&operand| Argument::from(operand)));
        self.builder
            .emit_intrinsic(name, site)
            .map(|id| self.builder.result_of(id))
    }

    pub(super) fn binary(&mut self, opcode: Opcode, first: Typed, second: Typed) -> Result<Typed> {
        self.check(first.ty == second.ty)?;
        self.builder
            .check_arithmetic(opcode, first.ty, self.offset)?;
        self.build(opcode, first.ty, &[first, second])
    }

    pub(super) fn cast(&mut self, opcode: Opcode, operand: Typed, ty: TypeId) -> Result<Typed> {
        if operand.ty == ty {
            return Ok(operand);
        }
        self.builder
            .check_cast(opcode, operand.ty, ty, self.offset)?;
        self.build(opcode, ty, &[operand])
    }

    pub(super) fn shuffle(
        &mut self,
        first: Typed,
        second: Option<Typed>,
        mask: impl Iterator<Item = u32>,
    ) -> Result<Typed> {
        let second = second.unwrap_or_else(|| self.uniform(first.ty, Constant::Poison));
        let (mask, width): (Vec<u32>, u32) = (mask.collect(), self.lanes(first.ty)?);
        self.check(first.ty == second.ty && mask.iter().all(|&lane| lane < 2 * width))?;
        self.builder.spend_lanes(mask.len() as u32, self.offset)?;
        if !(first.value.is_constant() && second.value.is_constant()) {
            let id = self.builder.emit_shuffle(
                first,
                second.value,
                &Vec::from_iter(mask.iter().map(|&lane| lane as i32)),
            );
            return Ok(self.builder.result_of(id));
        }
        let shape = Some((mask.len() as u32, false));
        let (mask_type, ty) = (
            self.builder.shaped_type(TypeId::I32, shape),
            self.builder
                .shaped_type(self.builder.module.scalar_type(first.ty), shape),
        );
        let lanes = mask
            .iter()
            .map(|&lane| self.builder.int(crate::Int::new(32, lane.into())))
            .collect();
        let mask = self.builder.aggregate(mask_type, lanes);
        self.build(
            Opcode::ShuffleVector,
            ty,
            &[first, second, self.builder.operand_of(mask)],
        )
    }

    /// An instruction, or the constant that it folds to if all its operands are constants.
    pub(super) fn build(
        &mut self,
        opcode: Opcode,
        ty: TypeId,
        operands: &[Typed],
    ) -> Result<Typed> {
        let values: Vec<Value> = operands.iter().map(|operand| operand.value).collect();
        let constants: Option<Vec<_>> = values
            .iter()
            .map(|&value| {
                self.builder
                    .module
                    .as_constant(value)
                    .map(|constant| constant.id())
            })
            .collect();
        let Some(constants) = constants else {
            let id = self
                .builder
                .emit(opcode, Flags::empty(), ty, &values, Detail::None);
            return Ok(self.builder.result_of(id));
        };
        let folded = self
            .builder
            .fold_operation(ty, opcode, &constants, self.offset)?;
        let constant = self.builder.module.constant(folded);
        let is_left = constant
            .lanes()
            .chain([constant])
            .any(|part| matches!(part.kind(), Constant::Expr(_)));
        self.check(!is_left || opcode == Opcode::BitCast)
            .map(|()| self.builder.operand_of(folded))
    }

    pub(super) fn uniform(&mut self, ty: TypeId, kind: Constant) -> Typed {
        let id = self.builder.intern_constant(ty, kind);
        self.builder.operand_of(id)
    }

    /// `value` in every lane of the result's type.
    pub(super) fn lane_constant(&mut self, value: i64) -> Result<Typed> {
        let &Type::Int(width) = self.builder.scalar(self.result) else {
            return self.not_modelled();
        };
        let lane = self.builder.int(crate::Int::new(width, value.into()));
        let id = self.builder.splat(self.result, lane);
        Ok(self.builder.operand_of(id))
    }
}
