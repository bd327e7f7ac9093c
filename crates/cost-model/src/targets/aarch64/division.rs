//! Integer division and remainder.

use costlit_cost_tables::{Op, Ty};

use super::{AArch64, arithmetic, lanes, registers};
use crate::classify::Power;
use crate::context::Context;
use crate::cost::Cost;

use crate::generic::arithmetic::divide_multiply_subtract;
use crate::query::Arithmetic;

/// `None` where the rows answer.
pub(super) fn price(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let by_constant = match query.op {
        _ if !query.right.is_constant() => None,
        Op::UDiv | Op::URem => Some(unsigned_by_constant(cx, query)),
        _ if query.right.is_uniform_constant() => signed_by_uniform_constant(target, cx, query),
        _ => signed_by_mixed_constants(target, cx, query),
    };
    by_constant.or_else(|| by_variable(target, cx, query))
}

fn by_variable(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let ty = query.ty;
    if !ty.is_vector() {
        return (ty.lane_bits() > 64).then(|| cx.number("runtime-routine"));
    }
    if matches!(query.op, Op::SRem | Op::URem) {
        let divide = if query.op == Op::SRem {
            Op::SDiv
        } else {
            Op::UDiv
        };
        return registers::is_wider_than_neon(cx.legalize(ty).ty)
            .then(|| divide_multiply_subtract(cx, divide, query));
    }
    if target.sve {
        return cx.exact_row(query.op, "", ty, None)?.cost();
    }
    if ty.is_fixed() && query.left.is_uniform_constant() {
        let scalar = arithmetic::by_rows(cx, &Arithmetic::new(query.op, ty.element()));
        let each = scalar + cx.number("division-lane-moves");
        return Some(cx.rule("one lane at a time", each * ty.lanes()));
    }
    let dividing = arithmetic::by_rows(cx, &Arithmetic::new(query.op, ty));
    let cost = (dividing + lanes::lane_move(target, cx) * 2) * 2;
    Some(cx.rule("only SVE divides vectors", cost))
}

/// A shift or a mask for a power of two, and else the high half of a product.
fn unsigned_by_constant(cx: &Context, query: &Arithmetic) -> Cost {
    let on = |op| cx.arithmetic(&Arithmetic::new(op, query.ty).with_right(query.right.plain()));
    let is_remainder = query.op == Op::URem;
    if query.right.power == Power::OfTwo {
        return on(if is_remainder { Op::And } else { Op::LShr });
    }
    let legal = cx.legalize(query.ty);
    let has_high_product =
        query.ty == Ty::I64 || legal.ty.is_scalable() && legal.ty.is_int() && !legal.ty.is_bool();
    let mut cost =
        on(Op::Mul) * if has_high_product { 1 } else { 2 } + on(Op::Add) * 2 + on(Op::AShr);
    if legal.ty.is_fixed() && registers::is_granule(legal.ty) {
        cost += cx.rule("joining the two halves", on(Op::Add));
    }
    if is_remainder {
        cost += on(Op::Mul) + on(Op::Add);
    }
    cx.rule("by a product with the reciprocal", cost)
}

/// Shifts for a power of two, and else the high half of a product. Either is rounded towards zero.
fn signed_by_uniform_constant(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let ty = query.ty;
    let is_power = query.right.power != Power::None;
    let sequence = |ty, products, sums, shifts| {
        let steps = [(Op::Mul, products), (Op::Add, sums), (Op::AShr, shifts)];
        let taken = steps.into_iter().filter(|&(_, count)| count > 0);
        let costs = taken.map(|(op, count)| {
            cx.arithmetic(&Arithmetic::new(op, ty).with_right(query.right.plain())) * count
        });
        let name = if is_power {
            "by shifts"
        } else {
            "by a product with the reciprocal"
        };
        cx.rule(name, costs.sum())
    };
    let scalar = |ty| {
        if is_power {
            sequence(ty, 0, 3, 1)
        } else {
            sequence(ty, 1, 2, 1)
        }
    };
    if !ty.is_vector() {
        return (ty.lane_bits() <= 64).then(|| scalar(ty));
    }
    let legal = cx.legalize(ty);
    if !is_power && legal.ty == Ty::I64.fixed(2) {
        return Some(cx.rule("one lane at a time", scalar(Ty::I64) * ty.lanes()));
    }
    let (is_quotient, in_sve) = (query.op == Op::SDiv, target.sve && ty.is_scalable());
    // Predicates, and the one lane that NEON cannot multiply, are charged as full registers.
    let register = match legal.ty {
        odd if odd.is_bool() => Ty::I8.scalable(16),
        odd if odd == Ty::I64.fixed(1) => Ty::I64,
        usual => usual,
    };
    let each = match (is_power, in_sve) {
        (false, true) => sequence(register, 1, 2, 2),
        (false, false) => sequence(register, 2, 2, 2),
        (true, true) => sequence(register, 0, 1, 1),
        (true, false) if is_quotient && register.element() == Ty::I64 => {
            sequence(register, 0, 1, 2)
        }
        (true, false) => sequence(register, 0, 2, 2),
    };
    let mut cost = cx.per_register(&legal, each);
    if is_quotient && query.right.power == Power::NegatedOfTwo {
        cost += cx.rule("negating", cx.operator(Op::Add, ty));
    }
    Some(cost)
}

fn signed_by_mixed_constants(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let ty = query.ty;
    (ty.is_fixed() && ty.lane_bits() <= 64).then(|| {
        let each = cx.operator(query.op, ty.element());
        cx.rule(
            "one lane at a time",
            each * ty.lanes() + lanes::lane_move(target, cx) * 3,
        )
    })
}
