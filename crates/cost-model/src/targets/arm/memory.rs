//! Plain and masked loads and stores.

use costlit_cost_tables::{Op, Scalar, Ty};
use costlit_ir::Opcode;

use super::types::is_named_type;
use super::{Arm, is_enabled, is_mve_vector, mve_instruction};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::Memory;

impl Arm {
    pub(super) fn price_access(&self, cx: &Context, query: &Memory) -> Cost {
        let ty = query.ty;
        if !cx.is_throughput() {
            cx.number("memory-access")
        } else if self.neon && ty.is_vector() && ty.scalar() == Scalar::F64 && query.align != 16 {
            cx.per_register(&cx.legalize(ty), cx.number("neon-unaligned-doubles"))
        } else if let Some(conversion) = self.half_conversion(query) {
            cx.through("done with", conversion, cx.number("mve-ticks"))
        } else {
            let legal = cx.legalize(ty);
            let accesses = match legal.is_scalarized() && is_named_type(cx, ty) {
                true => cx.per_register(&legal, cx.number("memory-access")),
                false => generic::memory::plain(cx, query),
            };
            self.in_beats(cx, ty, accesses)
        }
    }

    /// The extension after a load of four halves, or the truncation before a store of them.
    fn half_conversion<'a>(&self, query: &Memory<'a>) -> Option<Node<'a>> {
        let access = query
            .inst
            .filter(|_| self.mve_float && query.ty == Ty::F16.fixed(4))?;
        let (conversion, wide) = if query.is_load() {
            access.sole_use()?.being(Opcode::FpExt).map(|it| (it, it))?
        } else {
            access
                .operand(0)
                .being(Opcode::FpTrunc)
                .map(|it| (it, it.operand(0)))?
        };
        (wide.ty()?.scalar() == Scalar::F32).then_some(conversion)
    }

    pub(super) fn has_converting_access(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        if !wide.is_vector() {
            return !narrow.is_vector() && generic::memory::converts_scalar(op, wide, narrow);
        }
        let is_usual = narrow.is_int()
            && wide.shape() == narrow.shape()
            && narrow.bits() <= 64
            && matches!(narrow.lane_bits(), 8 | 16 | 32);
        is_usual
            && (self.mve && is_mve_vector(wide)
                || self.neon
                    && op != Op::Trunc
                    && wide.lanes() > 1
                    && matches!(wide.bits(), 64 | 128))
    }

    pub(super) fn price_masked_access(&self, cx: &Context, query: &Memory) -> Option<Cost> {
        let ty = query.ty;
        let is_predicated = self.mve
            && is_enabled(cx, "enable-arm-maskedldst")
            && matches!(ty.lane_bits(), 8 | 16 | 32)
            && (ty.is_int() || ty.is_float() && (ty.bits() == 128 || ty.is_scalable()))
            && (ty.lanes() != 2 || ty.is_scalable());
        if is_predicated {
            return Some(mve_instruction(cx));
        }
        ty.is_fixed().then(|| cx.number("masked-lane") * ty.lanes())
    }
}
