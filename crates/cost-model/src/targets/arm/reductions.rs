//! Reductions of a vector to one value.

use costlit_cost_tables::{Op, Scalar, Ty};
use costlit_release::{Behaviour, Release};

use super::types::is_named_type;
use super::{Arm, ticks};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::reductions::{combine, expanded};
use crate::query::Reduction;

/// Reductions other than integer sums have rules of their own.
const PRICES_EVERY_REDUCTION: Behaviour = Behaviour::after(Release::Llvm14);

impl Arm {
    pub(super) fn price_reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        use Op::*;
        let Reduction { op, ty, .. } = *query;
        let special = match op {
            _ if ty.is_scalable() => None,
            ReduceAdd if self.mve && is_named_type(cx, ty) => across_lanes(cx, op, ty),
            _ if !cx.has(PRICES_EVERY_REDUCTION) => None,
            ReduceFMin | ReduceFMax if self.computes(ty) => Some(self.of_floats(cx, query)),
            ReduceFAdd | ReduceFMul if self.computes_as_wide_as(ty) => {
                Some(self.of_floats(cx, query))
            }
            ReduceAnd | ReduceOr | ReduceXor if matches!(ty.lane_bits(), 8 | 16 | 32 | 64) => {
                Some(self.of_bits(cx, op, ty))
            }

            ReduceSMin | ReduceSMax | ReduceUMin | ReduceUMax => across_lanes(cx, op, ty),
            _ => None,
        };
        special.unwrap_or_else(|| expanded(cx, query))
    }

    /// Only the width counts here, so `bfloat` passes for `half`.
    pub(super) fn computes_as_wide_as(&self, ty: Ty) -> bool {
        self.computes(if ty.scalar() == Scalar::BF16 {
            Ty::F16
        } else {
            ty
        })
    }

    fn of_floats(&self, cx: &Context, query: &Reduction) -> Cost {
        let Reduction {
            op, ty, ordered, ..
        } = *query;
        let is_extreme = matches!(op, Op::ReduceFMin | Op::ReduceFMax);
        let (mut cost, rest) = match ordered {
            true => (Cost::FREE, ty),
            false => self.halved(cx, op, ty, self.mve_float),
        };
        let mut lanes = rest.lanes();
        if self.mve_float && !ordered && rest == Ty::F16.fixed(8) {
            cost += cx.rule("a vrev and one more step", cx.number("mve-ticks") * 2);
            lanes /= 2;
        } else if ty.scalar() == Scalar::F16 {
            let moved = if is_extreme { ty } else { rest };
            cost += cx.number("lane-to-scalar") * (moved.lanes() / 2);
        }
        cost + combine(cx, op, ty.element()) * (lanes - u32::from(is_extreme))
    }

    fn of_bits(&self, cx: &Context, op: Op, ty: Ty) -> Cost {
        let (mut cost, rest) = self.halved(cx, op, ty, self.mve);
        let mut lanes = rest.lanes();
        if self.mve && rest.lane_bits() <= 16 && rest.bits() == 64 {
            cost += cx.rule("a vrev", cx.number("mve-ticks")) + combine(cx, op, rest);
            lanes /= 2;
        }
        cost + cx.number("lane-to-scalar") * lanes + combine(cx, op, ty.element()) * (lanes - 1)
    }

    /// Combines halves down to one MVE register or one NEON doubleword, and gives what is left.
    fn halved(&self, cx: &Context, op: Op, mut ty: Ty, with_mve: bool) -> (Cost, Ty) {
        let last_bits = match (with_mve, self.neon) {
            (true, _) => 128,
            (false, true) => 64,
            (false, false) => u64::MAX,
        };
        let mut cost = Cost::FREE;
        while ty.lanes().is_power_of_two() && ty.bits() > last_bits {
            ty = ty.with_lanes(ty.lanes() / 2);
            cost += combine(cx, op, ty);
        }
        (cost, ty)
    }
}

/// One instruction reduces each register.
fn across_lanes(cx: &Context, op: Op, ty: Ty) -> Option<Cost> {
    let legal = Some(cx.legalize(ty)).filter(|legal| legal.ty.is_vector())?;
    Some(cx.legal_row(op, "", &legal)?.cost()? * ticks(cx))
}
