//! Compares and selects.

use costlit_cost_tables::Op;
use costlit_release::{Behaviour, Release};

use super::lanes;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::query::Compare;

/// Outside throughput, a compare or select costs the same on any type unless its target says otherwise.
pub(crate) const FLAT_COMPARE_SIZES: Behaviour = Behaviour::until(Release::Llvm21);

pub(crate) fn price(cx: &Context, query: &Compare) -> Cost {
    let legal = cx.legalize(query.ty);
    match cx.rows(query.op, &[class(query)], &legal) {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) => expanded(cx, query),
        None => without_rows(cx, query, &legal),
    }
}

/// A select between whole vectors is another instruction than one that goes lane by lane.
pub(crate) fn class(query: &Compare) -> &'static str {
    let whole = query.op == Op::Select && query.ty.is_vector() && !query.condition.is_vector();
    if whole { "whole" } else { "" }
}

pub(crate) fn without_rows(cx: &Context, query: &Compare, legal: &Legal) -> Cost {
    let goes_by_lane = !legal.valid && !cx.has(lanes::REFUSES_ALL_SCALABLE_LANES);
    if goes_by_lane || legal.is_scalarized() || ignores_type(cx) {
        return expanded(cx, query);
    }
    cx.per_register(legal, cx.number("compare"))
}

pub(crate) fn ignores_type(cx: &Context) -> bool {
    cx.has(FLAT_COMPARE_SIZES) && !cx.is_throughput()
}

/// The cost where the subtarget has no instruction for the type.
pub(crate) fn expanded(cx: &Context, query: &Compare) -> Cost {
    if !query.ty.is_vector() || ignores_type(cx) {
        return cx.number("compare");
    }
    scalarized(cx, query)
}

pub(crate) fn scalarized(cx: &Context, query: &Compare) -> Cost {
    let Compare { ty, condition, .. } = *query;
    if ty.is_scalable() && cx.has(lanes::REFUSES_ALL_SCALABLE_LANES) {
        return lanes::not_scalarizable(cx);
    }
    let each = cx.compare(&Compare {
        ty: ty.element(),
        condition: condition.element(),
        ..*query
    });
    cx.rule("one lane at a time", each * ty.lanes() + cx.build(ty))
}
