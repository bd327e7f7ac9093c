//! Operations that have a rate of their own. Unlike the rest, they pay extra on very wide types.

use costlit_cost_tables::{Op, Ty};

use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;
use crate::query::Intrinsic;

/// A type wider than this is charged one more register for each such stretch of it.
const WIDE_BITS: u64 = 256;

pub(super) fn charged(cx: &Context, ty: Ty) -> Legal {
    let legal = cx.legalize(ty);
    let extra = if ty.bits() > WIDE_BITS {
        ty.bits().div_ceil(WIDE_BITS)
    } else {
        0
    };
    Legal {
        parts: legal
            .parts
            .saturating_add(u32::try_from(extra).unwrap_or(u32::MAX)),
        ..legal
    }
}

pub(super) fn rated(cx: &Context, op: Op, classes: &[&str], ty: Ty) -> Option<Cost> {
    cx.rows(op, classes, &charged(cx, ty))?.cost()
}

pub(super) fn intrinsic(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    use Op::*;
    if matches!(query.op, Ctlz | Cttz) && query.result.lanes() == 1 {
        return Some(zeros_in_one_lane(cx, query));
    }
    let has_rate = matches!(
        query.op,
        Canonicalize
            | Fma
            | FMulAdd
            | MinimumNum
            | MaximumNum
            | Round
            | Abs
            | SAddSat
            | UAddSat
            | SSubSat
            | USubSat
    );
    has_rate.then(|| rated(cx, query.op, &[""], query.result))?
}

/// A call is taken to be cheap at any width. Asked by type alone, as for the lanes of a vector,
/// only the narrow types are.
fn zeros_in_one_lane(cx: &Context, query: &Intrinsic) -> Cost {
    let legal = cx.legalize(query.result);
    match (query.inst, legal.ty) {
        (None, Ty::I32 | Ty::I64) => cx.per_register(&legal, cx.number("count-zeros-by-type")),
        _ => cx.number("count-zeros"),
    }
}
