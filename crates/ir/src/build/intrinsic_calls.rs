//! What LLVM's verifier asks of a call to an intrinsic, beyond the signature in its table.

use super::call::CallSite;
use super::{Builder, Result, fail};
use crate::dialect::{
    CHECKS_SUBVECTORS, MASKED_ALIGN_ATTRIBUTE, ROUNDS_VECTORS_TO_LONGS, TYPED_POINTERS,
};
use crate::intrinsic_table::Row;
use crate::{Constant, Opcode, Type, TypeId};

impl Builder {
    /// The types of `site` fit the signature in `row`.
    pub(crate) fn check_intrinsic_call(&self, row: &Row, site: &CallSite) -> Result<()> {
        let is_number = |position: usize| {
            let constant = self
                .module
                .as_constant(site.arguments[position].operand.value);
            constant.is_some_and(|constant| {
                matches!(constant.kind(), Constant::Int(_) | Constant::Float(_))
            })
        };
        if let Some(position) = row
            .immediates
            .iter()
            .find(|&&position| !is_number(position))
        {
            return fail(
                site.offset,
                format!(
                    "argument {} of 'llvm.{}' must be a constant number",
                    position + 1,
                    row.name
                ),
            );
        }
        let name = row.name.strip_prefix("experimental.").unwrap_or(row.name);
        match (self.wrong_pointee(name, site)).or_else(|| self.broken_rule(name, site)) {
            Some(rule) => fail(site.offset, format!("'llvm.{}' {rule}", row.name)),
            None => Ok(()),
        }
    }

    /// The tables cannot say what a typed pointer must point to.
    fn wrong_pointee(&self, name: &str, site: &CallSite) -> Option<&'static str> {
        if !self.has(TYPED_POINTERS) {
            return None;
        }
        let ty = |position: usize| site.arguments[position].operand.ty;
        let (vector, pointer) = match name {
            "masked.load"
            | "masked.expandload"
            | "masked.gather"
            | "vp.gather"
            | "matrix.column.major.load" => (site.result, ty(0)),
            "masked.store"
            | "masked.compressstore"
            | "masked.scatter"
            | "vp.scatter"
            | "matrix.column.major.store" => (ty(0), ty(1)),
            _ => return None,
        };
        let lane = self.module.scalar_type(vector);
        let (wanted, shape, rule) = match name {
            "masked.load" | "masked.store" => (vector, None, "needs a pointer to its vector"),
            _ if name.ends_with(".gather") || name.ends_with(".scatter") => {
                (lane, self.shape(vector), "needs a pointer to each lane")
            }
            _ => (lane, None, "needs a pointer to one lane"),
        };
        let is_right = self.shape(pointer) == shape
            && matches!(*self.scalar(pointer), Type::Ptr { pointee, .. } if pointee == Some(wanted));
        (!is_right).then_some(rule)
    }

    fn broken_rule(&self, name: &str, site: &CallSite) -> Option<&'static str> {
        let ty = |position: usize| site.arguments[position].operand.ty;
        let number = |position: usize| {
            self.module
                .as_int(site.arguments[position].operand.value)?
                .as_u64()
        };
        let width = |ty: TypeId| match *self.scalar(ty) {
            Type::Int(width) => u64::from(width),
            _ => 0,
        };
        let is_matrix = |ty, rows, columns| {
            let cells = number(rows)
                .zip(number(columns))
                .map(|(rows, columns)| rows * columns);
            self.shape(ty).map(|(lanes, _)| u64::from(lanes)) == cells
        };
        let result = site.result;
        let (holds, rule) = match name {
            "bswap" => (width(result) % 16 == 0, "needs an even number of bytes"),
            "scmp" | "ucmp" => (width(result) >= 2, "needs a result of at least 2 bits"),
            "lround" | "llround" if !self.has(ROUNDS_VECTORS_TO_LONGS) => (
                self.shape(result).is_none(),
                "takes no vector before LLVM 20",
            ),
            "stepvector" => (width(result) >= 8, "needs lanes of at least 8 bits"),
            "get.active.lane.mask" => (width(result) == 1, "gives a vector of i1"),
            "smul.fix" | "smul.fix.sat" | "sdiv.fix" | "sdiv.fix.sat" => {
                (number(2)? < width(result), "needs a scale below the width")
            }
            "umul.fix" | "umul.fix.sat" | "udiv.fix" | "udiv.fix.sat" => (
                number(2)? <= width(result),
                "needs a scale of at most the width",
            ),
            "is.fpclass" | "vp.is.fpclass" => {
                (number(1)? < 1 << 10, "has only ten classes to test for")
            }
            "masked.load" | "masked.store" | "masked.gather" | "masked.scatter"
                if !self.has(MASKED_ALIGN_ATTRIBUTE) =>
            {
                let align = number(if result == TypeId::VOID { 2 } else { 1 })?;
                let may_be_zero = matches!(name, "masked.gather" | "masked.scatter");
                (
                    align.is_power_of_two() || align == 0 && may_be_zero,
                    "needs an alignment that is a power of two",
                )
            }
            "vector.extract" | "vector.insert" if !self.has(CHECKS_SUBVECTORS) => return None,
            "vector.extract" => (self.holds_subvector(ty(0), result, number(1)?), SUBVECTOR),
            "vector.insert" => (self.holds_subvector(result, ty(1), number(2)?), SUBVECTOR),
            "vector.partial.reduce.add" | "vector.partial.reduce.fadd" => {
                let ((from, _), (to, _)) = (self.shape(ty(1))?, self.shape(result)?);
                (from % to == 0, "needs a multiple of its result's lanes")
            }
            "matrix.transpose" => (is_matrix(result, 1, 2), MATRIX),
            "matrix.multiply" => (is_matrix(result, 2, 4), MATRIX),
            "matrix.column.major.load" => (is_matrix(result, 3, 4), MATRIX),
            "matrix.column.major.store" => (is_matrix(ty(0), 4, 5), MATRIX),
            "vp.trunc" | "vp.zext" | "vp.sext" | "vp.fptrunc" | "vp.fpext" => {
                let cast = Opcode::from_name(&name["vp.".len()..])?;
                (
                    self.check_cast(cast, ty(0), result, 0).is_ok(),
                    "takes the types that the instruction of that name takes",
                )
            }
            "vp.icmp" => (!self.scalar(ty(0)).is_float(), "takes integers or pointers"),
            "vp.fcmp" => (self.scalar(ty(0)).is_float(), "takes floats"),
            _ => return None,
        };
        (!holds).then_some(rule)
    }

    fn holds_subvector(&self, whole: TypeId, part: TypeId, start: u64) -> bool {
        let (lanes, scalable) = self.shape(whole).unwrap_or_default();
        let (length, part_scales) = self.shape(part).unwrap_or_default();
        self.scalar(whole) == self.scalar(part)
            && start.is_multiple_of(length.into())
            && (scalable != part_scales || start.saturating_add(length.into()) <= lanes.into())
    }
}

const SUBVECTOR: &str =
    "needs a subvector with the same lanes, inside the vector, at a multiple of its own length";
const MATRIX: &str = "needs one lane for each row and column";
