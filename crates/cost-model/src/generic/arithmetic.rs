//! Unary and binary operators.

use costlit_cost_tables::Op;
use costlit_release::{Behaviour, Release};

use super::lanes;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::query::Arithmetic;

/// A remainder is worked out from the quotient. Before, it is one operator for each lane.
pub(crate) const MULTIPLIES_QUOTIENT_BACK: Behaviour = Behaviour::after(Release::Llvm12);

pub(crate) fn price(cx: &Context, query: &Arithmetic) -> Cost {
    let legal = cx.legalize(query.ty);
    match cx.rows(query.op, query.right.classes(), &legal) {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) => expanded(cx, query),
        None => without_rows(cx, query, &legal),
    }
}

/// Divisions are taken to have no instruction, and everything else to have one.
pub(crate) fn without_rows(cx: &Context, query: &Arithmetic, legal: &Legal) -> Cost {
    let softened = query.ty.is_float() && !(legal.ty.is_float() && cx.holds(legal.ty));
    if query.is_division() || softened || !cx.is_throughput() {
        return expanded(cx, query);
    }
    cx.per_register(legal, one_operator(cx, query))
}

/// The cost where the subtarget has no instruction for the type.
pub(crate) fn expanded(cx: &Context, query: &Arithmetic) -> Cost {
    if !cx.is_throughput() {
        return whatever_the_type(cx, query);
    }
    match remainder_by_division(cx, query) {
        Some(cost) => cost,
        None if query.ty.is_vector() => scalarized(cx, query),
        None => one_operator(cx, query),
    }
}

/// What size and latency are when a target has no better figure.
pub(crate) fn whatever_the_type(cx: &Context, query: &Arithmetic) -> Cost {
    if query.is_division() {
        cx.number("division")
    } else {
        one_operator(cx, query)
    }
}

fn one_operator(cx: &Context, query: &Arithmetic) -> Cost {
    cx.number(if query.ty.is_float() {
        "float-operator"
    } else {
        "integer-operator"
    })
}

/// `x % y` is `x - x / y * y` where the subtarget can divide.
fn remainder_by_division(cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let op = match query.op {
        _ if !cx.has(MULTIPLIES_QUOTIENT_BACK) => return None,
        Op::SRem => Op::SDiv,
        Op::URem => Op::UDiv,
        _ => return None,
    };
    let _ = cx.legal_row(op, "", &cx.legalize(query.ty))?.cost()?;
    Some(divide_multiply_subtract(cx, op, query))
}

pub(crate) fn divide_multiply_subtract(cx: &Context, divide: Op, query: &Arithmetic) -> Cost {
    cx.arithmetic(&Arithmetic {
        op: divide,
        inst: None,
        ..*query
    }) + cx.operator(Op::Mul, query.ty)
        + cx.operator(Op::Sub, query.ty)
}

pub(crate) fn scalarized(cx: &Context, query: &Arithmetic) -> Cost {
    if query.ty.is_scalable() && cx.has(lanes::REFUSES_SCALABLE_LANES) {
        return lanes::not_scalarizable(cx);
    }
    let operands = match query.inst {
        Some(inst) => lanes::take_apart_operands(cx, inst.operands()),
        None => cx.take_apart(query.ty),
    };
    let each = cx.arithmetic(&Arithmetic {
        ty: query.ty.element(),
        ..*query
    });
    cx.rule(
        "one lane at a time",
        each * query.ty.lanes() + operands + cx.build(query.ty),
    )
}
