//! Compares and selects, which cost the same in every kind.

use costlit_cost_tables::{CostKind, Op, Scalar, Ty};
use costlit_ir::{Opcode, Predicate};

use costlit_release::{Behaviour, Release};

use super::subtarget::factor;
use super::{AArch64, arithmetic, registers};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::compares;
use crate::lookup::Row;
use crate::query::{Cast, Compare};

/// A float compare is priced by the instructions that its predicate takes.
const COUNTS_FLOAT_COMPARES: Behaviour = Behaviour::since(Release::Llvm22);
/// Fixed vectors of 16-bit floats with no compare of their own are compared as `float`.
const COMPARES_VECTORS_AS_FLOAT: Behaviour = Behaviour::since(Release::Llvm21);
/// A select of floats, or under a float compare, is as cheap as one of integers.
const SELECTS_BY_FLOAT_MASKS: Behaviour = Behaviour::since(Release::Llvm14);
/// SVE selects between two whole fixed vectors, and not only lane by lane.
const SELECTS_WHOLE_VECTORS: Behaviour = Behaviour::since(Release::Llvm14);
const AND_SETS_FLAGS: Behaviour = Behaviour::since(Release::Llvm18);
const AND_SETS_SIGN_FLAG: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn price(target: &AArch64, cx: &Context, query: &Compare) -> Cost {
    let special = match query.op {
        Op::FCmp if cx.has(COUNTS_FLOAT_COMPARES) => Some(floats(target, cx, query)),
        Op::FCmp => promoted_vectors(target, cx, query),
        Op::ICmp => tested_mask(cx, query),
        _ => fixed_select(cx, query),
    };
    special.unwrap_or_else(|| by_registers(target, cx, query))
}

/// NEON has no select of its own: without a mask at full width it goes lane by lane.
fn by_registers(target: &AArch64, cx: &Context, query: &Compare) -> Cost {
    if compares::ignores_type(cx) {
        return cx.number("compare");
    }
    if query.op != Op::Select {
        match cx.legal_row(query.op, "", &registers::for_rows(cx, query.ty)) {
            Some(Row::Priced(cost)) => return cost,
            Some(Row::Expand) => return compares::expanded(cx, query),
            None => {}
        }
    }
    let legal = cx.legalize(query.ty);
    let selects_in_sve = target.is_in_sve(legal.ty)
        && legal.ty.element() != Ty::BF16
        && (query.condition.is_vector() || cx.has(SELECTS_WHOLE_VECTORS));
    let lacks_select = query.op == Op::Select && legal.ty.is_fixed() && !selects_in_sve;
    let is_forbidden = legal.ty.is_fixed() && !target.neon_usable && !target.fixed_in_sve;
    if legal.is_scalarized() || !legal.valid || lacks_select || is_forbidden {
        return compares::scalarized(cx, query);
    }
    cx.per_register(&legal, cx.number("compare"))
}

/// A select is one bitwise instruction when one compare has made its mask at full width.
fn fixed_select(cx: &Context, query: &Compare) -> Option<Cost> {
    if !query.ty.is_fixed() {
        return None;
    }
    let of_condition = || query.inst?.operand(0).predicate();
    let bitwise = (query.predicate.or_else(of_condition))
        .filter(|&predicate| is_one_compare(cx, predicate))
        .filter(|_| !query.ty.is_float() || cx.has(SELECTS_BY_FLOAT_MASKS))
        .and_then(|_| cx.legal_row(Op::Select, "compared", &registers::for_rows(cx, query.ty)));
    let by_lane = || {
        (query.condition.is_vector())
            .then(|| cx.exact_row(Op::Select, "", query.ty.without_pointers(), None))?
    };
    bitwise.and_then(Row::cost).or_else(|| by_lane()?.cost())
}

fn is_one_compare(cx: &Context, predicate: Predicate) -> bool {
    use Predicate::*;
    match predicate {
        Eq | Ne | Sgt | Sge | Slt | Sle | Ugt | Uge | Ult | Ule => true,
        Oeq | Ogt | Oge | Olt | Ole | Une => cx.has(SELECTS_BY_FLOAT_MASKS),
        _ => false,
    }
}

/// An `and` sets the flags that a signed or equality test against zero would.
fn tested_mask(cx: &Context, query: &Compare) -> Option<Cost> {
    use Predicate::*;
    let fits = query.ty == Ty::I32 || query.ty == Ty::I64;
    let compare: Node = query.inst.filter(|_| fits && cx.is_throughput())?;
    let mask = compare.operand(0).being(Opcode::And)?;
    let against_zero = match (query.predicate?, compare.operand(1).integer()?) {
        (Eq | Ne, 0) => cx.has(AND_SETS_FLAGS),
        (Slt | Sge, 0 | 1) | (Sgt | Sle, 0 | -1) => cx.has(AND_SETS_SIGN_FLAG),
        _ => false,
    };
    against_zero.then(|| cx.through("the flags are set by", mask, Cost::FREE))
}

fn promoted_vectors(target: &AArch64, cx: &Context, query: &Compare) -> Option<Cost> {
    let applies = cx.has(COMPARES_VECTORS_AS_FLOAT)
        && query.ty.is_fixed()
        && target.computes_as_float(query.ty);
    applies.then(|| {
        as_float(
            cx,
            &Compare {
                condition: query.condition,
                ..Compare::new(Op::FCmp, query.ty, query.predicate)
            },
        )
    })
}

fn floats(target: &AArch64, cx: &Context, query: &Compare) -> Cost {
    let ty = query.ty;
    if target.computes_as_float(ty) || ty.scalar() == Scalar::BF16 {
        return as_float(cx, query);
    }
    let legal = cx.legalize(ty);
    if !matches!(legal.ty.scalar(), Scalar::F16 | Scalar::F32 | Scalar::F64) {
        return cx.per_register(&legal, cx.number("runtime-routine"));
    }
    let mut each = cx.number("float-compare") * instruction_count(cx, query);
    if ty.is_scalable() {
        each = each * factor(cx, "scalable-float-compare");
    }
    if cx.kind.is(CostKind::Latency) {
        each
    } else {
        cx.per_register(&legal, each)
    }
}

/// Some predicates take a compare in each direction, and an instruction to join them.
fn instruction_count(cx: &Context, query: &Compare) -> u32 {
    match query.predicate {
        Some(Predicate::One | Predicate::Ueq) if !query.ty.is_vector() => {
            factor(cx, "float-compare-both-ways")
        }
        Some(Predicate::One | Predicate::Ueq) => factor(cx, "float-compare-both-ways-vector"),
        Some(Predicate::Ord | Predicate::Uno) if query.ty.is_fixed() => {
            factor(cx, "float-compare-both-ways-vector")
        }
        _ => 1,
    }
}

fn as_float(cx: &Context, query: &Compare) -> Cost {
    let ty = query.ty;
    let mut cost = arithmetic::extending_to_float(cx, ty, [query.left, query.right])
        + cx.compare(&Compare {
            ty: ty.with_element(Ty::F32),
            inst: None,
            ..*query
        });
    if ty.is_vector() {
        cost += cx.cast(&Cast::new(Op::Trunc, ty.as_int(), ty.with_int(32)));
    }
    cx.rule("compared as float", cost)
}
