//! Reductions of a vector to one value.

use costlit_cost_tables::{Op, Scalar};
use costlit_release::{Behaviour, Release};

use super::{AArch64, registers};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::reductions::{combine, expanded, extremum_of};
use crate::legalize::Legal;
use crate::machine_types::is_machine_type;
use crate::query::{Intrinsic, Reduction};

const SUMS_FLOATS_IN_PAIRS: Behaviour = Behaviour::since(Release::Llvm20);
/// NEON has reductions besides the sum of integers.
const REDUCES_FIXED_VECTORS: Behaviour = Behaviour::since(Release::Llvm14);
/// The product of a scalable vector has one high cost. Later it is `Invalid`.
const MULTIPLIES_SCALABLE_LANES: Behaviour = Behaviour::until(Release::Llvm12);

pub(super) fn price(target: &AArch64, cx: &Context, query: &Reduction) -> Cost {
    use Op::*;
    if let Some(invalid) = registers::refuse_single_lane(cx, query.ty) {
        return invalid;
    }
    let legal = cx.legalize(query.ty);
    let own = match query.op {
        _ if query.ordered => in_order(target, cx, query),
        ReduceMul | ReduceFMul => (query.ty.is_scalable() && cx.has(MULTIPLIES_SCALABLE_LANES))
            .then(|| cx.number("scalable-product")),
        ReduceAdd if query.ty.is_fixed() => sum(cx, &legal),
        _ if query.ty.is_fixed() && !cx.has(REDUCES_FIXED_VECTORS) => None,
        ReduceFAdd if query.ty.is_fixed() => pairwise_sum(target, cx, &legal),
        ReduceAnd | ReduceOr | ReduceXor if query.ty.is_fixed() => bitwise(cx, query, &legal),
        _ if legal.ty.scalar() == Scalar::F16 && !target.full_fp16 => None,
        op => Some(after_combining(
            cx,
            op,
            &legal,
            cx.number("reduction-across-lanes"),
        )),
    };
    own.unwrap_or_else(|| expanded(cx, query))
}

/// Combines the registers into one, which `last` reduces.
fn after_combining(cx: &Context, op: Op, legal: &Legal, last: Cost) -> Cost {
    let cost = match legal.parts {
        // Its terms show in how the `Invalid` is printed.
        _ if !legal.valid && legal.ty.is_float() && !is_machine_type(legal.ty) => {
            Cost::INVALID + cx.number("library-call")
        }
        _ if !legal.valid => Cost::INVALID,
        1 => last,
        parts => {
            let step = match extremum_of(op).filter(|_| legal.original.is_fixed()) {
                Some(extremum) => cx.intrinsic(&Intrinsic::new(extremum, legal.ty)),
                None => combine(cx, op, legal.ty),
            };
            step * (parts - 1) + last
        }
    };
    cx.rule(legal, cost)
}

fn in_order(target: &AArch64, cx: &Context, query: &Reduction) -> Option<Cost> {
    let ty = query.ty;
    if ty.is_fixed() {
        let waiting = cx.rule("each lane waits for the one before", ty.lanes().into());
        return Some(expanded(cx, query) + waiting);
    }
    (query.op == Op::ReduceFAdd).then(|| {
        let each = cx.operator(Op::FAdd, ty.element());
        cx.rule("lane after lane", each * target.assumed_lanes(cx, ty))
    })
}

fn sum(cx: &Context, legal: &Legal) -> Option<Cost> {
    let last = (legal.ty.is_vector()).then(|| cx.register_row(Op::ReduceAdd, "", legal.ty))??;
    Some(cx.rule(
        legal,
        last + cx.number("reduction-step") * (legal.parts - 1),
    ))
}

/// Each `faddp` halves the lanes of the last register.
fn pairwise_sum(target: &AArch64, cx: &Context, legal: &Legal) -> Option<Cost> {
    let applies = cx.has(SUMS_FLOATS_IN_PAIRS)
        && legal.ty.is_vector()
        && legal.original.lanes() > 1
        && target.has_float(legal.ty.element());
    let steps = legal.parts - 1 + legal.ty.lanes().ilog2();
    applies.then(|| cx.rule(legal, cx.number("reduction-step") * steps))
}

fn bitwise(cx: &Context, query: &Reduction, legal: &Legal) -> Option<Cost> {
    let ty = query.ty;
    let fills_registers = ty.lanes().is_power_of_two() && ty.lanes() >= legal.ty.lanes();
    if !legal.ty.is_vector() || !fills_registers {
        return None;
    }
    let class = if ty.is_bool() { "boolean" } else { "" };
    let last = cx.register_row(query.op, class, legal.ty)?;
    Some(after_combining(cx, query.op, legal, last))
}
