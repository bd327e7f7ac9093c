//! Saturating sums, and saturating conversions from floats.

use costlit_cost_tables::{Op, Scalar, Ty};
use costlit_ir::Predicate;
use costlit_release::{Behaviour, Release};

use super::subtarget::GRANULE_BITS;
use super::{AArch64, registers};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::intrinsics::expanded;
use crate::legalize::Legal;
use crate::query::{Cast, Compare, Intrinsic};

const SATURATES_IN_NEON: Behaviour = Behaviour::since(Release::Llvm14);
const SATURATES_IN_SVE: Behaviour = Behaviour::since(Release::Llvm22);
/// A conversion that lengthens its lanes or starts from `half` is priced apart from the generic one.
const CONVERTS_ACROSS_WIDTHS: Behaviour = Behaviour::since(Release::Llvm20);

/// Lanes that were promoted are shifted to the top of their register and back.
pub(super) fn sum(target: &AArch64, cx: &Context, ty: Ty) -> Option<Cost> {
    let legal = cx.legalize(ty);
    let in_neon =
        legal.ty.is_fixed() && legal.ty.lanes() > 1 && !registers::is_wider_than_neon(legal.ty);
    let in_sve =
        target.sve_usable && ty.bits() >= GRANULE_BITS.into() && ty.bits().is_power_of_two();
    let each = if registers::changes_lane_width(&legal) {
        "promoted-saturation"
    } else {
        "saturating-instruction"
    };
    (in_neon && cx.has(SATURATES_IN_NEON) || in_sve && cx.has(SATURATES_IN_SVE))
        .then(|| cx.per_register(&legal, cx.number(each)))
}

pub(super) fn conversion(target: &AArch64, cx: &Context, query: &Intrinsic) -> Cost {
    if cx.has(CONVERTS_ACROSS_WIDTHS) {
        return any_conversion(target, cx, query);
    }
    let legal = cx.legalize(query.ty);
    let (source, result) = (legal.ty, query.result);
    let each = if !target.has_float(source.element()) {
        return expanded(cx, query);
    } else if has_instruction(source, result) && (source, result) != (Ty::F16, Ty::I64) {
        cx.number("saturating-instruction")
    } else if source.lane_bits() >= result.lane_bits() {
        clamped_after(cx, query.op, source)
    } else {
        return expanded(cx, query);
    };
    cx.per_register(&legal, each)
}

fn any_conversion(target: &AArch64, cx: &Context, query: &Intrinsic) -> Cost {
    let Intrinsic { result, ty, .. } = *query;
    let legal = cx.legalize(ty);
    let source = legal.ty;
    if source.scalar() == Scalar::F16 && !target.full_fp16 {
        let from_float = Intrinsic {
            ty: ty.with_element(Ty::F32),
            inst: None,
            ..*query
        };
        return cx.per_register(&legal, cx.number("cast")) + cx.intrinsic(&from_float);
    }
    let is_native = matches!(source.scalar(), Scalar::F16 | Scalar::F32 | Scalar::F64);
    if let Some(cost) = is_native.then(|| lengthening(cx, &legal, result)).flatten() {
        return cost;
    }
    let each = if is_native && has_instruction(source, result) {
        cx.number("saturating-instruction")
    } else if is_native && source.lane_bits() >= result.lane_bits() {
        clamped_after(cx, query.op, source)
    } else {
        clamped_before(cx, query, source)
    };
    cx.per_register(&legal, each)
}

/// A fixed vector whose lanes become wider integers of a register's width.
fn lengthening(cx: &Context, legal: &Legal, result: Ty) -> Option<Cost> {
    let ty = Some(legal.original).filter(|ty| ty.is_fixed())?;
    let each = match (ty.scalar(), result.lane_bits()) {
        (Scalar::F16, 64) => return Some(cx.number("saturating-half-lane") * ty.lanes()),
        (Scalar::F32, 64) if registers::is_wider_than_neon(legal.ty) => return None,
        (Scalar::F16, 32) | (Scalar::F32, 64) => cx.number("saturating-lengthening"),
        _ => return None,
    };
    Some(cx.per_register(legal, each * if ty.bits() > 64 { 2 } else { 1 }))
}

fn clamped_after(cx: &Context, op: Op, source: Ty) -> Cost {
    let bounds = match op {
        Op::FPToSISat => [Op::SMin, Op::SMax],
        _ => [Op::UMin, Op::UMax],
    };
    let clamping = bounds.map(|bound| cx.intrinsic(&Intrinsic::new(bound, source.as_int())));
    let cost = cx.number("saturating-instruction") + clamping.into_iter().sum::<Cost>();
    cx.rule("converted and then clamped", cost)
}

/// A signed result also needs NaN turned into zero.
fn clamped_before(cx: &Context, query: &Intrinsic, register: Ty) -> Cost {
    let source = if register.is_float() {
        register
    } else {
        register.with_element(query.ty)
    };
    let result = source.with_element(query.result);
    let clamp = |bound| cx.intrinsic(&Intrinsic::new(bound, source));
    let mut cost = clamp(Op::MinNum) + clamp(Op::MaxNum);
    if query.op == Op::FPToSISat {
        let is_nan = Some(Predicate::Uno);
        cost += cx.cast(&Cast::new(Op::FPToSI, result, source))
            + cx.compare(&Compare::new(Op::FCmp, source, is_nan))
            + cx.compare(&Compare::new(Op::Select, result, is_nan));
    } else {
        cost += cx.cast(&Cast::new(Op::FPToUI, result, source));
    }
    cx.rule("clamped and then converted", cost)
}

fn has_instruction(source: Ty, result: Ty) -> bool {
    if !source.is_vector() {
        let same_width = source.lane_bits() == result.lane_bits() && source != Ty::F16;
        return result == Ty::I32 || result == Ty::I64 || same_width;
    }
    source.is_fixed()
        && source.lanes() > 1
        && !registers::is_wider_than_neon(source)
        && source.lane_bits() == result.lane_bits()
}
