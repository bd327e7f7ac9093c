//! Loads and stores.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::lanes;
use crate::context::Context;
use crate::cost::Cost;
use crate::lookup::Row;
use crate::machine_types::is_machine_type_in;
use crate::query::Memory;

/// The steps of a masked access that goes lane by lane have their generic costs on every target.
const UNTUNED_MASKED_LANES: Behaviour = Behaviour::until(Release::Llvm18);
/// A masked load or store that the target has no rule for counts as one instruction.
const FLAT_MASKED_ACCESSES: Behaviour = Behaviour::until(Release::Llvm12);
/// A vector fills its register or not by the bytes that it takes in memory. Before, its bits
/// count, of which a pointer has none.
const MEASURES_STORED_BYTES: Behaviour = Behaviour::after(Release::Llvm14);

pub(crate) fn plain(cx: &Context, query: &Memory) -> Cost {
    let legal = cx.legalize(query.ty);
    let whole_registers = cx.per_register(&legal, cx.number("memory-access"));
    let stored_bits = match cx.has(MEASURES_STORED_BYTES) {
        true => query.ty.bits().next_multiple_of(8),
        false if query.ty.is_pointer() => 0,
        false => query.ty.bits(),
    };
    let fills_less = query.ty.is_vector()
        && stored_bits < legal.ty.bits()
        && (legal.ty.is_scalable() || !query.ty.is_scalable());
    let conversion = if query.is_load() { Op::ZExt } else { Op::Trunc };
    if !cx.is_throughput()
        || !fills_less
        || cx
            .rules()
            .converts_in_memory(conversion, legal.ty, query.ty.without_pointers())
    {
        return whole_registers;
    }
    whole_registers
        + cx.rule(
            "the value fills only part of a register",
            moving_lanes(cx, query),
        )
}

/// Every target widens and narrows the usual integers on their way to and from memory.
pub(crate) fn converts_scalar(_op: Op, wide: Ty, narrow: Ty) -> bool {
    !wide.is_vector() && narrow.is_int() && matches!(narrow.lane_bits(), 8 | 16 | 32)
}

/// LLVM's default, which a target keeps for the types that it says nothing of: any machine type
/// converts to any other, but for scalars of less than a byte.
pub(crate) fn converts_unless_told(release: Release, op: Op, wide: Ty, narrow: Ty) -> bool {
    let is_tiny = narrow == Ty::I1 || !narrow.is_vector() && narrow.bits() < 8 && op != Op::SExt;
    is_machine_type_in(release, wide) && is_machine_type_in(release, narrow) && !is_tiny
}

pub(crate) fn masked(cx: &Context, query: &Memory) -> Cost {
    let row = cx.legal_row(query.op, "", &cx.legalize(query.ty));
    row.and_then(Row::cost)
        .unwrap_or_else(|| scalarized(cx, query))
}

/// Tests each lane of the mask, and accesses each lane on its own.
pub(crate) fn scalarized(cx: &Context, query: &Memory) -> Cost {
    let ty = query.ty;
    if cx.has(FLAT_MASKED_ACCESSES) && matches!(query.op, Op::MaskedLoad | Op::MaskedStore) {
        return cx.number("memory-access");
    }
    if ty.is_scalable() && cx.has(lanes::REFUSES_ALL_SCALABLE_LANES) {
        return lanes::not_scalarizable(cx);
    }
    if cx.has(UNTUNED_MASKED_LANES) {
        return cx.rule("one lane at a time", untuned_lanes(cx, query));
    }
    by_tuned_lanes(cx, query)
}

/// The same, at the target's own costs in every release.
pub(crate) fn by_tuned_lanes(cx: &Context, query: &Memory) -> Cost {
    let ty = query.ty;
    let mut cost = cx.memory(&query.plain(ty.element())) * ty.lanes() + moving_lanes(cx, query);
    if !matches!(query.op, Op::MaskedLoad | Op::MaskedStore) {
        cost += cx.take_apart(ty.with_element(cx.pointer(0)));
    }
    if query.variable_mask {
        let each_test = cx.control(Op::Br, None) + cx.control(Op::Phi, None);
        cost += cx.take_apart(ty.with_int(1)) + each_test * ty.lanes();
    }
    cx.rule("one lane at a time", cost)
}

fn untuned_lanes(cx: &Context, query: &Memory) -> Cost {
    let ty = query.ty;
    let mut each = plain(cx, &query.plain(ty.element()));
    if !matches!(query.op, Op::MaskedLoad | Op::MaskedStore) {
        each += lanes::scalar_registers(cx, cx.pointer(0));
    }
    if query.variable_mask {
        each += lanes::scalar_registers(cx, Ty::I1) + cx.number("untuned-branch-and-phi");
    }
    each * ty.lanes() + moving_lanes(cx, query)
}

pub(crate) fn moving_lanes(cx: &Context, query: &Memory) -> Cost {
    if query.is_load() {
        cx.build(query.ty)
    } else {
        cx.take_apart(query.ty)
    }
}
