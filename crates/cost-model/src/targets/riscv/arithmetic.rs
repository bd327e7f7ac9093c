//! Unary and binary operators.

use costlit_cost_tables::{Op, Scalar, Ty};
use costlit_release::{Behaviour, Release};

use super::groups::Group;
use super::{RiscV, memory};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::arithmetic;
use crate::lookup::Row;
use crate::query::{Arithmetic, Cast};

/// Arithmetic on 16-bit floats that has no instruction is charged for its conversions.
const WIDENS_HALVES: Behaviour = Behaviour::since(Release::Llvm20);
/// Divisions grow with their group, floats cost more than integers, and logic on masks costs less.
const KNOWS_EACH_OPERATOR: Behaviour = Behaviour::since(Release::Llvm19);

pub(super) fn price(target: &RiscV, cx: &Context, query: &Arithmetic) -> Cost {
    let group = target.group(cx, query.ty);
    if !group.legal.ty.is_vector() {
        return arithmetic::price(cx, query);
    }
    if !cx.is_throughput() || !group.legal.valid {
        return arithmetic::expanded(cx, query);
    }
    let operator = match query.op {
        op if op == Op::FRem || query.is_division() && !cx.has(KNOWS_EACH_OPERATOR) => {
            (group.row(op).and_then(Row::cost)).unwrap_or_else(|| arithmetic::expanded(cx, query))
        }
        _ if !cx.has(KNOWS_EACH_OPERATOR) => group.throughout(1),
        op if is_widened(&group, op) => as_floats(&group, query),
        op => in_place(&group, op),
    };
    operator + constant_operands(cx, query)
}

fn in_place(group: &Group, op: Op) -> Cost {
    let ty = group.ty();
    group.each(match op {
        Op::And | Op::Or | Op::Xor if ty.is_bool() => group.single(),
        _ if ty.is_float() => group.each_pass(group.cx.number("float-operator")),
        _ => group.lanewise(),
    })
}

fn is_widened(group: &Group, op: Op) -> bool {
    let has_bfloat_instruction = group.ty().scalar() == Scalar::BF16
        && group.target.vector_bfloat_arithmetic
        && op != Op::FDiv;
    group.cx.has(WIDENS_HALVES)
        && group.target.computes_as_float(group.ty())
        && op != Op::FNeg
        && !has_bfloat_instruction
        && !group.is_too_long_to_widen()
}

/// Only the operands of an instruction are charged for widening, and not those of a step.
fn as_floats(group: &Group, query: &Arithmetic) -> Cost {
    let Group { cx, target, .. } = *group;
    let (narrow, wide) = (group.ty(), group.ty().with_element(Ty::F32));
    let operands = query.inst.map_or(0, |inst| inst.operands().len() as u32);
    let cost = cx.cast(&Cast::new(Op::FPExt, wide, narrow)) * operands
        + in_place(&target.group(cx, wide), query.op)
        + cx.cast(&Cast::new(Op::FPTrunc, narrow, wide));
    cx.rule("computed as floats", group.each(cost))
}

/// One value for all lanes comes from a scalar register, on a side where the instruction takes one.
fn constant_operands(cx: &Context, query: &Arithmetic) -> Cost {
    use Op::*;
    let [left, right] = match query.op {
        FNeg | FRem => [false, false],
        Shl | LShr | AShr | UDiv | SDiv | URem | SRem => [false, true],
        _ => [true, true],
    };
    [(query.left, left), (query.right, right)]
        .into_iter()
        .filter(|&(operand, takes_scalar)| {
            operand.is_constant() && !(operand.is_uniform() && takes_scalar)
        })
        .map(|_| memory::constant(cx, query.ty))
        .sum()
}
