//! Loads and stores.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::lanes;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::is_machine_type;
use crate::lookup::Row;
use crate::query::Memory;

/// The steps of a masked access that goes lane by lane have their generic costs on every target.
const UNTUNED_MASKED_LANES: Behaviour = Behaviour::until(Release::Llvm18);
/// A masked load or store that the target has no rule for counts as one instruction.
const FLAT_MASKED_ACCESSES: Behaviour = Behaviour::until(Release::Llvm12);

pub(crate) fn plain(cx: &Context, query: &Memory) -> Cost {
    let legal = cx.legalize(query.ty);
    let whole_registers = cx.per_register(&legal, cx.number("memory-access"));
    let stored_bits = query.ty.bits().next_multiple_of(8);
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

/// `v3i1`, `v3i8` and `v1bf16` are machine types.
const MORE_SHORT_VECTORS: Behaviour = Behaviour::since(Release::Llvm19);

/// LLVM's default, which a target keeps for the types that it says nothing of: any machine type
/// converts to any other, but for scalars of less than a byte.
pub(crate) fn converts_unless_told(release: Release, op: Op, wide: Ty, narrow: Ty) -> bool {
    let is_tiny = narrow == Ty::I1 || !narrow.is_vector() && narrow.bits() < 8 && op != Op::SExt;
    let is_recent = |ty: Ty| ty.lanes() == 3 && ty.lane_bits() <= 8 || ty == Ty::BF16.fixed(1);
    let is_known = |ty| is_machine_type(ty) && (release.has(MORE_SHORT_VECTORS) || !is_recent(ty));
    is_known(wide) && is_known(narrow) && !is_tiny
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
    if ty.is_scalable() {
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
