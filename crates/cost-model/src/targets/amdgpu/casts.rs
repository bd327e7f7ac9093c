//! Conversions.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;
use costlit_release::Release;

use super::addresses::{CONSTANT, FIRST_BUFFER, FLAT, GLOBAL, PRIVATE, is_buffer};
use super::unnamed_types::is_unnamed;
use super::{AmdGpu, REGISTER_BITS};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::casts;
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::machine_types::{NAMES_NIBBLES, is_machine_type_in};
use crate::query::Cast;

pub(super) fn price(cx: &Context, query: &Cast) -> Cost {
    casts::exception(cx, query).unwrap_or_else(|| {
        if let Some(cost) = casts::extending_load(cx, query) {
            return cost;
        }
        if widens_halfwords(cx, query) {
            return cx.free("16-bit instructions clear the high half");
        }
        let (to, from) = (cx.legalize(query.to), cx.legalize(query.from));
        if makes_buffer_pointer(cx, query, &to, &from) {
            return cx.number("expanded-cast");
        }
        lane_conversion(cx, query, &to, &from).unwrap_or_else(|| casts::by_registers(cx, query))
    })
}

/// An instruction gets this favour for any number of lanes, and a step of an expansion does not.
fn widens_halfwords(cx: &Context, query: &Cast) -> bool {
    let Cast { op, to, from, .. } = *query;
    let is_uneven = !from.lanes().is_power_of_two();
    op == Op::ZExt
        && query.inst.is_some()
        && is_uneven
        && cx.holds(Ty::I16)
        && from.lane_bits() == 16
        && to.lane_bits() == 32
}

/// A buffer pointer is held as a vector of words, and no instruction converts to that.
fn makes_buffer_pointer(cx: &Context, query: &Cast, to: &Legal, from: &Legal) -> bool {
    !query.to.is_vector() && to.ty.is_vector() && casts::why_free(cx, query, to, from).is_none()
}

/// No instruction converts the numbers in a vector, unless a row says so.
fn lane_conversion(cx: &Context, query: &Cast, to: &Legal, from: &Legal) -> Option<Cost> {
    let keeps_bits = matches!(
        query.op,
        Op::BitCast | Op::IntToPtr | Op::PtrToInt | Op::PtrToAddr
    );
    if keeps_bits || !query.to.is_vector() || casts::why_free(cx, query, to, from).is_some() {
        return None;
    }
    let paired = to.parts == from.parts;
    match paired
        .then(|| cx.converting_row(query.op, "vector", to, Some(from)))
        .flatten()
    {
        Some(Row::Priced(cost)) => Some(cost),
        None if paired && to.is_scalarized() => None,
        _ => Some(casts::expanded(cx, query, to, from)),
    }
}

/// Loads extend and stores truncate between all machine types but a few.
pub(super) fn converts_in_memory(release: Release, op: Op, wide: Ty, narrow: Ty) -> bool {
    let is_short_of_words = matches!(narrow.lanes(), 2..=4) && narrow.element() == Ty::I16;
    let is_missing = match op {
        _ if matches!(narrow.lane_bits(), 2 | 4) => {
            narrow.is_vector() || op != Op::SExt || !release.has(NAMES_NIBBLES)
        }
        Op::Trunc => false,
        _ if narrow.is_vector() => is_short_of_words,
        _ => matches!(narrow, Ty::I1 | Ty::I32) || wide == Ty::I64,
    };
    let is_known = |ty| is_machine_type_in(release, ty) && !is_unnamed(release, ty);
    is_known(wide) && is_known(narrow) && !is_missing
}

/// Dropping whole registers, or adding one that holds zero.
pub(super) fn changes_no_bits(op: Op, to: Ty, from: Ty) -> bool {
    match op {
        Op::Trunc => to.bits() < from.bits() && to.bits().is_multiple_of(REGISTER_BITS.into()),
        Op::ZExt => matches!(
            (from, to),
            (Ty::I16, Ty::I32 | Ty::I64) | (Ty::I32, Ty::I64)
        ),
        _ => false,
    }
}

/// A cast is free between spaces that share their addresses, or if it only drops the high half.
pub(super) fn between_address_spaces(cx: &Context, gpu: &AmdGpu, inst: Node) -> Option<Cost> {
    let cast = inst.being(Opcode::AddrSpaceCast)?;
    let (from, to) = (cast.operand(0).address_space(), cast.address_space());
    let is_global = |space| {
        matches!(space, FLAT | GLOBAL | CONSTANT) || space >= FIRST_BUFFER && !is_buffer(cx, space)
    };
    let drops_half = from == FLAT && !(to == PRIVATE && gpu.has_global_scratch);
    (drops_half || is_global(from) && is_global(to)).then(|| cx.free("no bits change"))
}
