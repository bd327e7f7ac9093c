//! Unary and binary operators.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;

use super::{AArch64, division, lanes, registers, widening};
use crate::classify::{Node, Operand};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::lookup::Row;
use crate::query::{Arithmetic, Cast};

pub(super) fn price(target: &AArch64, cx: &Context, query: &Arithmetic) -> Cost {
    if let Some(invalid) = registers::refuse_single_lane(cx, query.ty) {
        return invalid;
    }
    if !cx.is_throughput() {
        return generic::arithmetic::whatever_the_type(cx, query);
    }
    let special = match query.op {
        Op::FNeg => fused_negation(target, cx, query),
        _ if query.ty.is_float() => float_operator(target, cx, query),
        Op::Add | Op::Sub => widening::operator(target, cx, query),
        Op::Mul => widening::operator(target, cx, query).or_else(|| by_lanes(target, cx, query)),
        _ if query.is_division() => division::price(target, cx, query),
        _ => None,
    };
    special.unwrap_or_else(|| by_rows(cx, query))
}

pub(super) fn by_rows(cx: &Context, query: &Arithmetic) -> Cost {
    let legal = registers::for_rows(cx, query.ty);
    let query = &Arithmetic {
        inst: None,
        ..*query
    };
    match cx.legal_row(query.op, "", &legal) {
        _ if !legal.valid => cx.per_register(&legal, Cost::INVALID),
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) => generic::arithmetic::expanded(cx, query),
        None => generic::arithmetic::without_rows(cx, query, &legal),
    }
}

/// NEON cannot multiply 64-bit lanes.
fn by_lanes(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    if target.sve || cx.legalize(query.ty).ty != Ty::I64.fixed(2) {
        return None;
    }
    let each = cx.operator(Op::Mul, query.ty.element()) + lanes::lane_move(target, cx) * 3;
    Some(cx.rule("one lane at a time", each * query.ty.lanes()))
}

/// One instruction multiplies and negates, in either order.
fn fused_negation(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let negation = query.inst.filter(|_| target.has_float(query.ty))?;
    let is_product = |node: &Node| node.is(Opcode::FMul);
    let product = (Some(negation.operand(0)).filter(is_product))
        .or(negation.sole_use().filter(is_product))?;
    Some(cx.through("folded into", product, Cost::FREE))
}

fn float_operator(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let Arithmetic { op, ty, .. } = *query;
    let never_in_bfloat = matches!(op, Op::FDiv | Op::FRem) && ty.element() == Ty::BF16;
    if target.computes_as_float(ty) || never_in_bfloat {
        let floats = ty.with_element(Ty::F32);
        let cost = extending_to_float(cx, ty, [query.left, query.right])
            + cx.arithmetic(&Arithmetic {
                ty: floats,
                inst: None,
                ..*query
            })
            + cx.cast(&Cast::new(Op::FPTrunc, ty, floats));
        return Some(cx.rule("computed as float", cost));
    }
    (op == Op::FRem && !ty.is_vector()).then(|| cx.number("runtime-routine"))
}

/// Widens two operands to `float`. A constant is wide already, but one extension is always paid.
pub(super) fn extending_to_float(cx: &Context, ty: Ty, operands: [Operand; 2]) -> Cost {
    let has_constant = operands.iter().any(|operand| operand.is_constant());
    cx.cast(&Cast::new(Op::FPExt, ty.with_element(Ty::F32), ty)) * if has_constant { 1 } else { 2 }
}
