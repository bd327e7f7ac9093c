//! Conversions.

use costlit_cost_tables::{CostKind, Op, Ty};

use super::{AArch64, extensions, registers, widening};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::casts;
use crate::legalize::{Action, Legal, is_machine_type};
use crate::query::{Cast, MemoryNeighbour};

pub(super) fn price(target: &AArch64, cx: &Context, query: &Cast) -> Cost {
    if let Some(cost) = widening::extension(target, cx, query) {
        return cost;
    }
    if are_machine_types(query)
        && let Some(cost) = in_two_steps(target, cx, query).filter(|_| !is_in_sve(target, query))
    {
        return cost;
    }
    let throughput = throughput(target, &cx.in_kind(CostKind::Throughput), query);
    if cx.is_throughput() || throughput.is_free() {
        throughput
    } else {
        cx.number("cast")
    }
}

fn are_machine_types(query: &Cast) -> bool {
    is_machine_type(query.to) && is_machine_type(query.from)
}

fn throughput(target: &AArch64, cx: &Context, query: &Cast) -> Cost {
    let masked_extends = target.scalable_vectors && cx.holds(query.to);
    let beside = match query.beside {
        MemoryNeighbour::Masked if masked_extends => MemoryNeighbour::Plain,
        other => other,
    };
    let (to, from) = (query.to.without_pointers(), query.from.without_pointers());
    as_scalable(target, cx, query)
        .or_else(|| cx.exact_row(query.op, "", to, Some(from))?.cost())
        .or_else(|| extensions::folded_into_users(cx, query))
        .unwrap_or_else(|| casts::by_registers(cx, &Cast { beside, ..*query }))
}

fn wider_side(query: &Cast) -> Ty {
    if query.from.bits() > query.to.bits() {
        query.from
    } else {
        query.to
    }
}

/// Whether a cast between fixed vectors is lowered with SVE.
fn is_in_sve(target: &AArch64, query: &Cast) -> bool {
    query.to.is_fixed() && query.from.is_fixed() && target.is_in_sve(wider_side(query))
}

/// A fixed vector in SVE registers converts as the scalable vector with as many lanes in each.
fn as_scalable(target: &AArch64, cx: &Context, query: &Cast) -> Option<Cost> {
    let Cast { to, from, .. } = *query;
    if !is_in_sve(target, query) || !are_machine_types(query) {
        return None;
    }
    let legal = cx.legalize(wider_side(query));
    let lanes = registers::packed(legal.ty).lanes().max(1);
    let each = cx.cast(&Cast {
        to: to.scalable(lanes),
        from: from.scalable(lanes),
        ..*query
    });
    Some(cx.per_register(&legal, each))
}

/// A masked load extends as far as one register goes, and unpacking does the rest.
fn in_two_steps(target: &AArch64, cx: &Context, query: &Cast) -> Option<Cost> {
    let extends_masked_load =
        matches!(query.op, Op::ZExt | Op::SExt) && query.beside == MemoryNeighbour::Masked;
    if !extends_masked_load || !target.scalable_vectors {
        return None;
    }
    let (to, from) = (cx.legalize(query.to), cx.legalize(query.from));
    if from.first != Action::Promote || to.first != Action::Split || !query.to.is_vector() {
        return None;
    }
    let loading = Cast {
        to: from.ty,
        ..*query
    };
    Some(cx.cast(&loading) + cx.cast(&Cast::new(query.op, query.to, from.ty)))
}

/// Writing a 32-bit register clears the rest, and a narrow integer is the low bits of a wide one.
pub(super) fn changes_no_bits(query: &Cast, to: &Legal, from: &Legal) -> bool {
    let (to, from) = (to.ty, from.ty);
    match query.op {
        Op::Trunc | Op::ZExt => {
            let pair = if query.op == Op::Trunc {
                (to, from)
            } else {
                (from, to)
            };
            pair == (Ty::I32, Ty::I64)
        }
        Op::AddrSpaceCast => query.to.lane_bits() == query.from.lane_bits(),
        _ => false,
    }
}
