//! Intrinsics that work lane by lane.

use costlit_cost_tables::{Op, Ty};

use crate::context::Context;
use crate::cost::Cost;
use crate::generic::intrinsics;
use crate::instruction::vector_predication::SEES_VP_SHIFT_AMOUNTS;
use crate::query::Intrinsic;

pub(super) fn price(cx: &Context, query: &Intrinsic) -> Cost {
    let own = match query.op {
        Op::FShl | Op::FShr => funnel_shift(cx, query),
        Op::MinimumNum | Op::MaximumNum => quieted_extremum(cx, query),
        _ => intrinsics::cheap_count(cx, query),
    };
    own.unwrap_or_else(|| intrinsics::by_result_register(cx, query))
}

/// The general registers have a short sequence, which counts only when arguments are not looked at.
fn funnel_shift(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    let is_by_type = !cx.sees_arguments() || query.inst.is_none() && !cx.has(SEES_VP_SHIFT_AMOUNTS);
    let legal = cx.legalize(query.ty);
    (is_by_type && matches!(legal.ty, Ty::I32 | Ty::I64))
        .then(|| cx.per_register(&legal, cx.number("funnel-shift")))
}

/// The instruction minds a signalling NaN, so both operands are made quiet first.
fn quieted_extremum(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    let instruction = intrinsics::rows(cx, query)?.cost()?;
    Some(instruction + cx.intrinsic(&Intrinsic::new(Op::Canonicalize, query.ty)) * 2)
}
