//! Integer division and remainder.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::super::{AArch64, arithmetic, registers};
use crate::classify::Power;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::arithmetic::divide_multiply_subtract;
use crate::query::Arithmetic;

/// A quotient of more than 64 bits is a call.
const WIDE_DIVISION_IS_A_CALL: Behaviour = Behaviour::since(Release::Llvm20);
/// SVE and constant operands each make the division of a vector cheaper.
const DISCOUNTS_VECTORS: Behaviour = Behaviour::since(Release::Llvm18);
/// Fixed vectors in SVE have a high product, a select and lane moves.
const LOWERS_WIDE_LANES: Behaviour = Behaviour::since(Release::Llvm14);

/// `None` where the rows answer.
pub(in super::super) fn price(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let Arithmetic { op, ty, right, .. } = *query;
    match op {
        Op::SRem | Op::URem => {
            let divide = if op == Op::SRem { Op::SDiv } else { Op::UDiv };
            (cx.has(LOWERS_WIDE_LANES) && registers::is_wider_than_neon(cx.legalize(ty).ty))
                .then(|| divide_multiply_subtract(cx, divide, query))
        }
        Op::SDiv if right.is_uniform_constant() && right.power == Power::OfTwo => {
            Some(by_shifts(target, cx, ty))
        }
        _ if right.is_uniform_constant() && has_high_product(target, cx, ty) => {
            let steps = [Op::Mul, Op::Add, Op::AShr].map(|op| cx.operator(op, ty) * 2);
            let cost = steps.into_iter().sum::<Cost>() + cx.number("integer-operator");
            Some(cx.rule("by a product with the reciprocal", cost))
        }
        _ if ty.is_vector() => of_vectors(target, cx, query),
        _ => (ty.lane_bits() > 64 && cx.has(WIDE_DIVISION_IS_A_CALL))
            .then(|| cx.number("runtime-routine")),
    }
}

fn has_high_product(target: &AArch64, cx: &Context, ty: Ty) -> bool {
    let in_sve = ty.is_scalable() && !ty.is_bool() || ty.is_fixed() && target.fixed_in_sve;
    let in_neon =
        target.neon_usable && ty.is_fixed() && registers::is_granule(ty) && ty.lane_bits() < 64;
    cx.holds(ty) && (ty == Ty::I64 || in_neon || in_sve && cx.has(LOWERS_WIDE_LANES))
}

/// A negative dividend is first moved towards zero.
fn by_shifts(target: &AArch64, cx: &Context, ty: Ty) -> Cost {
    let steps = [Op::Add, Op::Sub, Op::AShr].map(|op| cx.operator(op, ty));
    cx.rule(
        "by shifts",
        steps.into_iter().sum::<Cost>() + choosing(target, cx, ty),
    )
}

/// A select that is priced as an operator.
fn choosing(target: &AArch64, cx: &Context, ty: Ty) -> Cost {
    let legal = cx.legalize(ty);
    if !legal.ty.is_fixed() || target.is_in_sve(legal.ty) && cx.has(LOWERS_WIDE_LANES) {
        return cx.per_register(&legal, cx.number("custom-operator"));
    }
    choosing(target, cx, ty.element()) * ty.lanes() + cx.take_apart(ty) + cx.build(ty)
}

/// An insertion or an extraction that is priced as an operator.
fn moving_a_lane(target: &AArch64, cx: &Context, ty: Ty) -> Cost {
    let legal = cx.legalize(ty);
    let has_moves = match target.is_in_sve(legal.ty) {
        true => cx.has(LOWERS_WIDE_LANES),
        false => target.neon_usable,
    };
    if !legal.ty.is_fixed() {
        cx.per_register(&legal, cx.number("integer-operator"))
    } else if has_moves {
        cx.per_register(&legal, cx.number("custom-operator"))
    } else {
        moving_a_lane(target, cx, ty.element()) * ty.lanes() + cx.take_apart(ty) + cx.build(ty)
    }
}

fn of_vectors(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let Arithmetic {
        op,
        ty,
        left,
        right,
        ..
    } = *query;
    if cx.has(DISCOUNTS_VECTORS) {
        if target.sve {
            return cx.exact_row(op, "", ty, None)?.cost();
        }
        if ty.is_fixed() && (left.is_uniform_constant() || right.is_uniform_constant()) {
            let scalar = arithmetic::by_rows(cx, &Arithmetic::new(op, ty.element()));
            let each = scalar + cx.number("division-lane-moves");
            return Some(cx.rule("one lane at a time", each * ty.lanes()));
        }
    }
    let dividing = arithmetic::by_rows(cx, query);
    let moves = moving_a_lane(target, cx, ty) * 2;
    Some(cx.rule("only SVE divides vectors", (dividing + moves) * 2))
}
