//! Intrinsics that work lane by lane.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use crate::context::Context;
use crate::cost::Cost;
use crate::generic::intrinsics;
use crate::query::Intrinsic;

/// A funnel shift of 32 bits is an `shf`, and one of 64 bits is two.
const FUNNELS_WORDS: Behaviour = Behaviour::since(Release::Llvm20);
const FUNNELS_DOUBLE_WORDS: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn price(cx: &Context, query: &Intrinsic) -> Cost {
    let special = match query.op {
        Op::Ctlz => intrinsics::cheap_zero_count(cx, query),
        Op::FShl | Op::FShr if query.inst.is_none() => funnel_shift(cx, query.ty),
        _ => None,
    };
    special.unwrap_or_else(|| intrinsics::by_result_register(cx, query))
}

/// Only a question by type finds the instruction. A call is always expanded.
fn funnel_shift(cx: &Context, ty: Ty) -> Option<Cost> {
    cx.quantity("funnel-shift")?;
    let legal = cx.legalize(ty);
    let steps = match legal.ty {
        Ty::I32 if cx.has(FUNNELS_WORDS) => legal.parts.min(2),
        Ty::I64 if cx.has(FUNNELS_DOUBLE_WORDS) => 2,
        _ => return None,
    };
    Some(cx.per_register(&legal, cx.number("funnel-shift") * steps))
}
