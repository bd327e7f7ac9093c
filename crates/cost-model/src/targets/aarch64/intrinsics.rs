//! Intrinsics that work lane by lane.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::{AArch64, registers, saturation, vector_library};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::other_intrinsics::BUILDS_STRUCT_RESULTS;
use crate::generic::{expansions, intrinsics};
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::machine_types::is_machine_type;
use crate::query::Intrinsic;

/// A fused multiply-add costs what its product does.
const FUSED_AS_PRODUCT: Behaviour = Behaviour::since(Release::Llvm22);
/// A scalar funnel shift by a constant is an `extr`.
const EXTRACTS_FUNNEL_SHIFTS: Behaviour = Behaviour::since(Release::Llvm18);
const CLEARS_PROMOTED_LANES: Behaviour = Behaviour::since(Release::Llvm14);
const QUIETS_EXTREMES: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn price(target: &AArch64, cx: &Context, query: &Intrinsic) -> Cost {
    use Op::*;
    // A `sincos` whose results are not looked at is one call, and never `Invalid`.
    if query.op == SinCos && !cx.has(BUILDS_STRUCT_RESULTS) && !cx.legalize(query.ty).valid {
        return intrinsics::expanded(cx, query);
    }
    if let Some(invalid) = registers::refuse_single_lane(cx, query.result)
        .filter(|_| !matches!(query.op, SMulOverflow | UMulOverflow))
        .filter(|_| query.op != SinCos || cx.has(BUILDS_STRUCT_RESULTS))
    {
        return invalid;
    }
    let special = match query.op {
        Ctlz | Cttz => count_in_scalar(cx, query),
        FShl | FShr if cx.has(EXTRACTS_FUNNEL_SHIFTS) => scalar_funnel_shift(cx, query),
        SAddSat | UAddSat | SSubSat | USubSat => saturation::sum(target, cx, query.ty),
        FPToSISat | FPToUISat => Some(saturation::conversion(target, cx, query)),
        MinimumNum | MaximumNum if cx.has(QUIETS_EXTREMES) => quieted_extreme(target, cx, query.ty),
        Fma | FMulAdd if cx.has(FUSED_AS_PRODUCT) && target.has_float(query.ty.element()) => {
            Some(cx.rule("as dear as a product", cx.operator(FMul, query.ty)))
        }
        SinCos | SinCosPi | Modf => vector_library::call(target, cx, query),
        _ => expansions::by_arguments(cx, query),
    };
    special
        .or_else(|| by_rows(cx, query)?.cost())
        .unwrap_or_else(|| intrinsics::expanded(cx, query))
}

fn by_rows(cx: &Context, query: &Intrinsic) -> Option<Row> {
    let Intrinsic { op, result, ty, .. } = *query;
    let legal = registers::for_rows(cx, result);
    if !legal.valid && !is_machine_type(result) && !matches!(op, Op::FShl | Op::FShr) {
        return Some(Row::Priced(cx.per_register(&legal, Cost::INVALID)));
    }
    if result != ty {
        let class = if legal.is_scalarized() {
            "in-scalars"
        } else {
            ""
        };
        return cx.legal_row(op, class, &legal);
    }
    match op {
        Op::FShl | Op::FShr => cx.rows(op, &[funnel_class(query, &legal)], &legal),
        Op::CtPop if is_promoted_in_neon(&legal) && cx.has(CLEARS_PROMOTED_LANES) => {
            let counting = cx.legal_row(op, "", &legal)?.cost()?;
            Some(Row::Priced(counting + cx.number("clearing-promoted-lanes")))
        }
        Op::BSwap if is_promoted_in_neon(&legal) => cx.legal_row(op, "promoted", &legal),
        _ if legal.is_scalarized() => cx.legal_row(op, "in-scalars", &legal),
        _ => cx.rows(op, &[""], &legal),
    }
}

fn is_promoted_in_neon(legal: &Legal) -> bool {
    legal.ty.is_fixed()
        && !registers::is_wider_than_neon(legal.ty)
        && registers::changes_lane_width(legal)
}

fn funnel_class(query: &Intrinsic, legal: &Legal) -> &'static str {
    match intrinsics::classes(query) {
        _ if legal.is_scalarized() => "in-scalars",
        classes => classes[0],
    }
}

/// Counting zeros is one instruction whatever the width, when a call is there to be seen.
fn count_in_scalar(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    if query.inst.is_some() && query.ty.lanes() == 1 && !query.ty.is_scalable() {
        return Some(cx.number("count-zeros"));
    }
    let legal = Some(cx.legalize(query.ty)).filter(|_| !query.ty.is_vector())?;
    Some(match legal.parts {
        1 => cx.number("count-zeros"),
        _ => cx.per_register(&legal, cx.number("count-zeros-in-part")),
    })
}

/// `minimumnum` is `minnum` once neither operand can be a signalling NaN.
fn quieted_extreme(target: &AArch64, cx: &Context, ty: Ty) -> Option<Cost> {
    let legal = cx.legalize(ty);
    let in_neon = target.neon_usable
        && legal.ty.is_fixed()
        && legal.ty.lanes() > 1
        && !registers::is_wider_than_neon(legal.ty);
    ((in_neon || !legal.ty.is_vector()) && target.has_float(legal.ty.element())).then(|| {
        let quieting = cx.intrinsic(&Intrinsic::new(Op::Canonicalize, ty));
        cx.per_register(&legal, cx.number("float-extreme")) + quieting * 2
    })
}

/// One `extr` for each register, and a mask where the width is not a register's.
fn scalar_funnel_shift(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    let ty = query.ty;
    let legal = Some(cx.legalize(ty)).filter(|_| !ty.is_vector())?;
    let Some(amount) = query.inst.map(|call| call.operand(2)) else {
        return Some(cx.per_register(&legal, cx.number("funnel-shift-unseen")));
    };
    let shifting = || cx.per_register(&legal, cx.number("funnel-shift"));
    match ty.lane_bits() {
        _ if !amount.class().is_constant() => None,
        32 | 64 => Some(shifting()),
        bits if bits.is_multiple_of(64) => Some(intrinsics::expanded(cx, query)),
        _ => Some(shifting() + cx.number("funnel-shift")),
    }
}

/// Each register after the first is the one before plus a constant.
pub(super) fn step_vector(cx: &Context, ty: Ty) -> Cost {
    let legal = cx.legalize(ty);
    let cost = match legal.parts {
        _ if !legal.valid => Cost::INVALID,
        1 => cx.number("step-vector"),
        parts => cx.number("step-vector") + cx.operator(Op::Add, legal.ty) * (parts - 1),
    };
    registers::refuse_single_lane(cx, ty).unwrap_or_else(|| cx.rule(legal, cost))
}
