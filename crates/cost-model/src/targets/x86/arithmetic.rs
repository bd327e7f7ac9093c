//! Unary and binary operators.

use costlit_cost_tables::{CostKind, Op};
use costlit_release::{Behaviour, Release};

use super::{X86, products};
use crate::classify::Power;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::query::Arithmetic;

/// Rows and rules give only the throughput of an operator.
const FLAT_OPERATOR_SIZES: Behaviour = Behaviour::until(Release::Llvm14);
const MULTIPLIES_BY_SHIFTING: Behaviour = Behaviour::since(Release::Llvm14);
/// An operator that goes lane by lane takes one vector apart, whatever its operands are.
const SCALARIZES_BY_TYPE: Behaviour = Behaviour::until(Release::Llvm14);

pub(super) fn price(x86: &X86, cx: &Context, query: &Arithmetic) -> Cost {
    if cx.has(FLAT_OPERATOR_SIZES) && !cx.is_throughput() {
        return generic::arithmetic::whatever_the_type(cx, query);
    }
    let legal = cx.legalize(query.ty);
    if query.op == Op::Mul
        && let Some(cost) = products::of_narrow_factors(x86, cx, query, &legal)
    {
        return cost;
    }
    if let Some(cost) = by_power_of_two(cx, query) {
        return cx.rule("by a power of two", cost);
    }
    let inst = query.inst.filter(|_| !cx.has(SCALARIZES_BY_TYPE));
    let query = &Arithmetic { inst, ..*query };
    let row = |class: &&str| cx.legal_row(query.op, class, &legal);
    match query.right.classes().iter().find_map(row) {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) => generic::arithmetic::expanded(cx, query),
        None => without_rows(cx, query, &legal),
    }
}

/// Shifts and masks stand in for multiplications and divisions.
fn by_power_of_two(cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let step = |op| cx.arithmetic(&Arithmetic::new(op, query.ty).with_right(query.right.plain()));
    let plain = |op| cx.operator(op, query.ty);
    let rounding_shift = || step(Op::AShr) * 2 + step(Op::LShr) + step(Op::Add);
    Some(match (query.op, query.right.power) {
        (Op::Mul, _) if !cx.has(MULTIPLIES_BY_SHIFTING) => return None,
        (Op::Mul, Power::OfTwo) => step(Op::Shl),
        (Op::Mul, Power::NegatedOfTwo) => step(Op::Shl) + plain(Op::Sub),
        (Op::UDiv, Power::OfTwo) => step(Op::LShr),
        (Op::URem, Power::OfTwo) => step(Op::And),
        (Op::SDiv, Power::OfTwo) => rounding_shift(),
        (Op::SRem, Power::OfTwo) => rounding_shift() + step(Op::Mul) + step(Op::Sub),
        _ => return None,
    })
}

fn without_rows(cx: &Context, query: &Arithmetic, legal: &Legal) -> Cost {
    use Op::*;
    let is_one_instruction = matches!(query.op, FAdd | FSub | FMul | FDiv | FNeg | And | Or | Xor);
    match query.op {
        _ if cx.kind.is(CostKind::CodeSize) && is_one_instruction => {
            cx.per_register(legal, Cost::ONE)
        }
        _ if !cx.is_throughput() => generic::arithmetic::whatever_the_type(cx, query),
        UDiv | SDiv | URem | SRem if legal.ty.is_vector() => vector_division(cx, query, legal),
        URem => generic::arithmetic::divide_multiply_subtract(cx, UDiv, query),
        SRem => generic::arithmetic::divide_multiply_subtract(cx, SDiv, query),
        _ => generic::arithmetic::without_rows(cx, query, legal),
    }
}

/// Every lane of the registers is charged, used or not, at many times the scalar's cost.
fn vector_division(cx: &Context, query: &Arithmetic, legal: &Legal) -> Cost {
    let scalar = Arithmetic::new(query.op, query.ty.element()).with_right(query.right.plain());
    let penalty = cx.quantity("vector-division-factor").unwrap_or(1) as u32;
    let each = cx.arithmetic(&scalar) * penalty * legal.ty.lanes();
    cx.rule(
        "no vector instruction divides integers",
        cx.per_register(legal, each),
    )
}
