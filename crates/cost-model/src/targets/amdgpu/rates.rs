//! Operations that have a rate of their own. Unlike the rest, they pay extra on very wide types.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::unnamed_types;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;
use crate::query::Intrinsic;

/// A type wider than this is charged one more register for each such stretch of it.
const WIDE_BITS: u64 = 256;

/// The stretches of a wide type are charged in place of its registers, and not on top of them.
const CHARGES_STRETCHES_ALONE: Behaviour = Behaviour::until(Release::Llvm12);
const RATES_SIMPLE_INTRINSICS: Behaviour = Behaviour::since(Release::Llvm20);
const RATES_COPYSIGN: Behaviour = Behaviour::only(Release::Llvm20);
const RATES_NUMBER_EXTREMES: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn charged(cx: &Context, ty: Ty) -> Legal {
    let legal = cx.legalize(ty);
    if ty.bits() <= WIDE_BITS {
        return legal;
    }
    let stretches = u32::try_from(ty.bits().div_ceil(WIDE_BITS)).unwrap_or(u32::MAX);
    let parts = match cx.has(CHARGES_STRETCHES_ALONE) {
        true => stretches,
        false => legal.parts.saturating_add(stretches),
    };
    Legal { parts, ..legal }
}

pub(super) fn rated(cx: &Context, op: Op, classes: &[&str], ty: Ty) -> Option<Cost> {
    cx.rows(op, classes, &charged(cx, ty))?.cost()
}

pub(super) fn intrinsic(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    if matches!(query.op, Op::Ctlz | Op::Cttz) && query.result.lanes() == 1 {
        return zeros_in_one_lane(cx, query);
    }
    if !has_rate(cx, query.op) {
        return None;
    }
    unnamed_types::intrinsic(cx, query).or_else(|| rated(cx, query.op, &[""], query.result))
}

fn has_rate(cx: &Context, intrinsic: Op) -> bool {
    use Op::*;
    match intrinsic {
        Fma | Round | SAddSat | UAddSat | SSubSat | USubSat => true,
        Abs | Canonicalize | FMulAdd => cx.has(RATES_SIMPLE_INTRINSICS),
        CopySign => cx.has(RATES_COPYSIGN),
        MinimumNum | MaximumNum => cx.has(RATES_NUMBER_EXTREMES),
        _ => false,
    }
}

/// A call is taken to be cheap at any width. Asked by type alone, as for the lanes of a vector,
/// only the narrow types are.
fn zeros_in_one_lane(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    match (query.inst, cx.legalize(query.result).ty) {
        (None, Ty::I32) => Some(cx.number("count-zeros-by-type")),
        (None, Ty::I64) => None,
        _ => Some(cx.number("count-zeros")),
    }
}
