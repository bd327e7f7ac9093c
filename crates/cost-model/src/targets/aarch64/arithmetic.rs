//! Unary and binary operators.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;

use costlit_release::{Behaviour, Release};

use super::{AArch64, division, early, lanes, registers, widening};
use crate::classify::{Node, Operand};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::lookup::Row;
use crate::query::{Arithmetic, Cast};

/// Without instructions of their own, 16-bit floats are charged for the way to `float` and back.
const CHARGES_FLOAT_PROMOTION: Behaviour = Behaviour::since(Release::Llvm22);
const FUSES_NEGATION: Behaviour = Behaviour::since(Release::Llvm20);
/// A scalar `frem` is a call.
const REMAINDER_IS_A_CALL: Behaviour = Behaviour::since(Release::Llvm19);
/// The lanes that pad a vector of `i64` out to whole registers are multiplied too.
const MULTIPLIES_PADDING: Behaviour = Behaviour::until(Release::Llvm19);
/// A sum or a negation of 16-bit floats that lack their feature costs two for each register.
const DOUBLES_PROMOTED_SUMS: Behaviour = Behaviour::between(Release::Llvm18, Release::Llvm21);
const MULTIPLIES_NEON_IN_SVE: Behaviour = Behaviour::since(Release::Llvm18);

pub(super) fn price(target: &AArch64, cx: &Context, query: &Arithmetic) -> Cost {
    if let Some(invalid) = registers::refuse_single_lane(cx, query.ty) {
        return invalid;
    }
    if !cx.is_throughput() {
        return generic::arithmetic::whatever_the_type(cx, query);
    }
    let special = match query.op {
        Op::FNeg | Op::FAdd | Op::FSub if is_promoted_sum(target, cx, query.ty) => {
            Some(cx.per_register(&cx.legalize(query.ty), cx.number("float-operator")))
        }
        Op::FNeg => fused_negation(target, cx, query),
        _ if query.ty.is_float() => float_operator(target, cx, query),
        Op::Add | Op::Sub => widening::operator(target, cx, query),
        _ if query.is_division() && cx.has(early::DIVISION) => {
            early::division::price(target, cx, query)
        }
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

fn is_promoted_sum(target: &AArch64, cx: &Context, ty: Ty) -> bool {
    let lacks_feature =
        ty.element() == Ty::F16 && !target.full_fp16 || ty.element() == Ty::BF16 && !target.bf16;
    lacks_feature && cx.has(DOUBLES_PROMOTED_SUMS)
}

/// NEON cannot multiply 64-bit lanes.
fn by_lanes(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let legal = cx.legalize(query.ty);
    if target.sve && cx.has(MULTIPLIES_NEON_IN_SVE) || legal.ty != Ty::I64.fixed(2) {
        return None;
    }
    if cx.has(MULTIPLIES_PADDING) {
        return Some(cx.per_register(&legal, cx.number("product-by-lanes")));
    }
    let each = cx.operator(Op::Mul, query.ty.element()) + lanes::lane_move(target, cx) * 3;
    Some(cx.rule("one lane at a time", each * query.ty.lanes()))
}

/// One instruction multiplies and negates, in either order.
fn fused_negation(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let negation = query
        .inst
        .filter(|_| cx.has(FUSES_NEGATION) && target.has_float(query.ty))?;
    let is_product = |node: &Node| node.is(Opcode::FMul);
    let product = (Some(negation.operand(0)).filter(is_product))
        .or(negation.sole_use().filter(is_product))?;
    Some(cx.through("folded into", product, Cost::FREE))
}

fn float_operator(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let Arithmetic { op, ty, .. } = *query;
    let never_in_bfloat = matches!(op, Op::FDiv | Op::FRem) && ty.element() == Ty::BF16;
    if cx.has(CHARGES_FLOAT_PROMOTION) && (target.computes_as_float(ty) || never_in_bfloat) {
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
    (op == Op::FRem && !ty.is_vector() && cx.has(REMAINDER_IS_A_CALL))
        .then(|| cx.number("runtime-routine"))
}

/// Widens two operands to `float`. A constant is wide already, but one extension is always paid.
pub(super) fn extending_to_float(cx: &Context, ty: Ty, operands: [Operand; 2]) -> Cost {
    let has_constant = operands.iter().any(|operand| operand.is_constant());
    cx.cast(&Cast::new(Op::FPExt, ty.with_element(Ty::F32), ty)) * if has_constant { 1 } else { 2 }
}
