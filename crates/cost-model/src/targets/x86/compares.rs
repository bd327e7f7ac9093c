//! Compares and selects.

use costlit_cost_tables::{CostKind, Op, Ty};
use costlit_ir::Predicate;
use costlit_release::{Behaviour, Release};

use super::X86;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::compares;
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::query::Compare;

/// A constant operand is taken to be adjusted to the predicate at no cost.
const ADJUSTS_CONSTANTS: Behaviour = Behaviour::since(Release::Llvm19);
/// Rows and predicates count only towards throughput.
const FLAT_SIZES: Behaviour = Behaviour::until(Release::Llvm14);
/// The predicate counts even where the compare is a step of an expansion.
const SEES_EVERY_PREDICATE: Behaviour = Behaviour::since(Release::Llvm14);
const POINTERS_HAVE_ROWS: Behaviour = Behaviour::until(Release::Llvm14);
const SPLITS_PREDICATES: Behaviour = Behaviour::after(Release::Llvm14);

pub(super) fn price(x86: &X86, cx: &Context, query: &Compare) -> Cost {
    if cx.has(FLAT_SIZES) && !cx.is_throughput() {
        return cx.number("compare");
    }
    let legal = cx.legalize(query.ty);
    if query.ty.is_pointer() && !cx.has(POINTERS_HAVE_ROWS) {
        return without_rows(cx, query, &legal);
    }
    let is_unencodable = matches!(query.predicate, Some(Predicate::One | Predicate::Ueq));
    if query.op == Op::FCmp
        && is_unencodable
        && legal.ty.is_vector()
        && !x86.avx
        && cx.has(SPLITS_PREDICATES)
    {
        return as_two_compares(cx, query);
    }
    let class = if legal.ty.is_bool() {
        compares::class(query)
    } else {
        ""
    };
    let cost = match cx.legal_row(query.op, class, &legal) {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) if query.ty.is_vector() => compares::expanded(cx, query),
        _ => without_rows(cx, query, &legal),
    };
    match predicate_fixup(x86, cx, query, legal.ty) {
        Some(fixup) => cost + cx.per_register(&legal, cx.number(fixup)),
        None => cost,
    }
}

fn without_rows(cx: &Context, query: &Compare, legal: &Legal) -> Cost {
    if query.op == Op::Select && query.ty.is_float() && cx.kind.is(CostKind::Latency) {
        return cx.number("float-operator");
    }
    compares::without_rows(cx, query, legal)
}

fn as_two_compares(cx: &Context, query: &Compare) -> Cost {
    let compare = |predicate| cx.compare(&Compare::new(Op::FCmp, query.ty, Some(predicate)));
    let cost =
        compare(Predicate::Uno) + compare(Predicate::Oeq) + cx.operator(Op::Or, query.condition);
    cx.rule("no instruction has this predicate", cost)
}

/// The number for what builds an integer predicate from "equal" and "signed greater".
fn predicate_fixup(x86: &X86, cx: &Context, query: &Compare, register: Ty) -> Option<&'static str> {
    use Predicate::*;
    if query.op == Op::Select || !register.is_vector() || has_every_predicate(x86, register) {
        return None;
    }
    if query.inst.is_none() && !cx.has(SEES_EVERY_PREDICATE) {
        return None;
    }
    let with_constant =
        cx.has(ADJUSTS_CONSTANTS) && query.inst.is_some_and(|inst| inst.operand(1).is_constant());
    let has_unsigned_minimum = register.lane_bits() < 32 || register.lane_bits() == 32 && x86.sse41;
    Some(match (query.predicate, with_constant) {
        // With no predicate to go by, the dearest is assumed.
        (None, _) => "compare-unsigned-negated",
        _ if query.op == Op::FCmp => return None,
        (Some(Ne | Sge | Sle), false) => "compare-negated",
        (Some(Ugt | Ult), false) => "compare-unsigned",
        (Some(Ugt | Ult), true) => "compare-unsigned-constant",
        (Some(Uge | Ule), _) if has_unsigned_minimum => "compare-by-minimum",
        (Some(Uge | Ule), false) => "compare-unsigned-negated",
        (Some(Uge | Ule), true) => "compare-unsigned-negated-constant",
        _ => return None,
    })
}

fn has_every_predicate(x86: &X86, register: Ty) -> bool {
    x86.avx512bw
        || x86.avx512f && (register.lane_bits() >= 32 || register.is_bool())
        || x86.xop && (!x86.avx2 || register.bits() == 128)
}
