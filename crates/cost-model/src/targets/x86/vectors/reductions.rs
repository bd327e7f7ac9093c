//! Reductions of a vector to one value.

use costlit_cost_tables::{CostKind, Op, Scalar, Ty};
use costlit_release::{Behaviour, Release};

use super::{Vectors, XMM_BITS, early};
use crate::classify::{Operand, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::reductions::{expanded, extremum_of, step, tree_of_steps};
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::query::{Arithmetic, Cast, Lane, Reduction, Shuffle};

/// The minima and maxima in a reduction tree are priced without their rows.
const UNTUNED_EXTREMUM_TREES: Behaviour = Behaviour::until(Release::Llvm20);

impl Vectors {
    pub(in super::super) fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        let Reduction { op, ty, .. } = *query;
        if query.ordered || ty.is_scalable() {
            return expanded(cx, query);
        }
        if cx.has(early::REDUCTIONS_BY_ROW) {
            return early::reductions::price(self, cx, query);
        }
        let legal = cx.legalize(ty);
        if op == Op::ReduceMul && legal.ty.scalar() == Scalar::Int(8) {
            return as_words(cx, query);
        }
        if let Some(cost) = cx.exact_row(op, "", ty, None).and_then(Row::cost) {
            return cost;
        }
        let is_split = legal.parts > 1 && legal.ty.is_vector() && legal.ty.lanes() < ty.lanes();
        let last = if is_split {
            ty.with_lanes(legal.ty.lanes())
        } else {
            ty
        };
        let joining = || match is_split {
            true => cx.rule(legal, step(cx, query, last) * (legal.parts - 1)),
            false => Cost::FREE,
        };
        let is_mask_test = ty.is_bool() && matches!(op, Op::ReduceAnd | Op::ReduceOr);
        let class = if is_mask_test { "mask" } else { "" };
        match cx.register_row(op, class, legal.ty) {
            Some(cost) => joining() + cost,
            None if folds_in_place(op, &legal) => {
                joining() + folding(cx, op, last, |ty| step(cx, query, ty))
            }
            None => match extremum_of(op).filter(|_| cx.has(UNTUNED_EXTREMUM_TREES)) {
                Some(op) => tree_of_steps(cx, ty, 1, |cx, ty| self.untuned_extremum(cx, op, ty)),
                None => expanded(cx, query),
            },
        }
    }
}

/// There is no multiplication of bytes.
pub(super) fn as_words(cx: &Context, query: &Reduction) -> Cost {
    let ty = query.ty.with_int(16);
    cx.cast(&Cast::new(Op::ZExt, ty, query.ty)) + cx.reduction(&Reduction { ty, ..*query })
}

fn is_extremum(op: Op) -> bool {
    extremum_of(op).is_some()
}

pub(super) fn folds_in_place(op: Op, legal: &Legal) -> bool {
    let ty = legal.original;
    let is_bit_logic = ty.is_bool() && !is_extremum(op);
    ty.lanes().is_power_of_two() && ty.lane_bits() == legal.ty.lane_bits() && !is_bit_logic
}

/// Folds the upper half of what is left onto the lower, until one lane is left.
pub(super) fn folding(cx: &Context, op: Op, mut ty: Ty, step: impl Fn(Ty) -> Cost) -> Cost {
    let mut cost = Cost::FREE;
    let mut left = ty;
    while left.lanes() > 1 {
        let half = left.with_lanes(left.lanes() / 2);
        if left.bits() > XMM_BITS.into() {
            cost += cx.shuffle(&Shuffle::extract(half, ty, half.lanes()));
            ty = half;
        } else {
            cost += moving_down(cx, op, left);
        }
        cost += step(ty);
        left = half;
    }
    cx.rule(
        "folded in halves",
        cost + cx.lane(&Lane::new(Op::ExtractElement, ty, 0)),
    )
}

/// Moves the upper half of a vector of at most 128 bits to the lower.
fn moving_down(cx: &Context, op: Op, ty: Ty) -> Cost {
    let bits = ty.bits() as u32;
    if bits < 64 {
        let shift = Arithmetic::new(Op::LShr, Ty::int(bits).fixed(XMM_BITS / bits));
        let shift = shift.with_right(Operand::UNIFORM_CONSTANT);
        if is_extremum(op) {
            return cx.in_kind(CostKind::Throughput).arithmetic(&shift);
        }
        return cx.arithmetic(&shift);
    }
    let xmm = Ty::int(bits / 2).fixed(XMM_BITS * 2 / bits);
    cx.shuffle(&Shuffle::new(ShuffleShape::OneSource, xmm))
}
