//! Conversions.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::lanes;
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::{Action, Legal};
use crate::lookup::Row;
use crate::machine_types::is_machine_type;
use crate::query::{Cast, MemoryNeighbour};

/// A load extends its value even into a type that takes several registers.
const LOADS_EXTEND_PAST_REGISTERS: Behaviour = Behaviour::until(Release::Llvm12);

pub(crate) fn price(cx: &Context, query: &Cast) -> Cost {
    exception(cx, query).unwrap_or_else(|| by_registers(cx, query))
}

/// The exact row for this pair of types.
pub(crate) fn exception(cx: &Context, query: &Cast) -> Option<Cost> {
    let row = |class: &&str| cx.exact_row(query.op, class, query.to, Some(query.from));
    query.beside.classes().iter().find_map(row)?.cost()
}

/// Prices a cast by what it does to the registers on each side.
pub(crate) fn by_registers(cx: &Context, query: &Cast) -> Cost {
    let (to, from) = (cx.legalize(query.to), cx.legalize(query.from));
    if let Some(reason) = why_free(cx, query, &to, &from) {
        return cx.free(reason);
    }
    let are_scalars = !query.to.is_vector() && !query.from.is_vector();
    let paired = to.parts == from.parts || are_scalars;
    match paired
        .then(|| cx.converting_row(query.op, "", &to, Some(&from)))
        .flatten()
    {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) if are_scalars => cx.number("expanded-cast"),
        None if to.parts == from.parts && to.valid => cx.per_register(&from, cx.number("cast")),
        _ => expanded(cx, query, &to, &from),
    }
}

/// The same, on a target whose rows know only the result's register, in the class `into`.
pub(crate) fn by_result_register(cx: &Context, query: &Cast) -> Cost {
    let (to, from) = (cx.legalize(query.to), cx.legalize(query.from));
    if let Some(reason) = why_free(cx, query, &to, &from) {
        return cx.free(reason);
    }
    if let Some(cost) = extending_load(cx, query) {
        return cost;
    }
    let are_scalars = !query.to.is_vector() && !query.from.is_vector();
    let paired = to.parts == from.parts && to.valid;
    let are_alike =
        query.to.is_vector() && query.from.is_vector() && to.ty.bits() == from.ty.bits();
    let one_register = Legal { parts: 1, ..to };
    let row = || result_row(cx, query.op, &one_register);
    match (paired || are_scalars).then(row).flatten() {
        Some(Row::Expand) if are_scalars => cx.number("expanded-cast"),
        Some(Row::Priced(cost)) if are_scalars => cost,
        Some(Row::Priced(cost)) if are_alike => cx.per_register(&to, cost),
        None if paired => cx.per_register(&from, cx.number("cast")),
        _ => expanded(cx, query, &to, &from),
    }
}

/// A conversion between pointers and integers has the rows of a bitcast.
pub(crate) fn result_row(cx: &Context, op: Op, to: &Legal) -> Option<Row> {
    let op = match op {
        Op::PtrToInt | Op::PtrToAddr | Op::IntToPtr => Op::BitCast,
        op => op,
    };
    cx.legal_row(op, "into", to)
}

/// An extension that its load does, on a target where the result need not fit a register.
pub(crate) fn extending_load(cx: &Context, query: &Cast) -> Option<Cost> {
    let Cast { op, to, from, .. } = *query;
    let is_folded = matches!(op, Op::ZExt | Op::SExt)
        && query.beside == MemoryNeighbour::Plain
        && cx.rules().converts_in_memory(op, to, from)
        && cx.legalize(to).parts == cx.legalize(from).parts;
    is_folded.then(|| cx.free("the load that feeds it does the extension"))
}

/// Outside throughput, a conversion is free or costs one instruction.
pub(crate) fn at_most_one_instruction(cx: &Context, cost: Cost) -> Cost {
    if cost.is_free() || cx.is_throughput() {
        cost
    } else {
        cx.number("cast")
    }
}

/// Casts that the data layout alone shows to be free, on any target or none.
pub(crate) fn is_free_by_layout(cx: &Context, query: &Cast) -> bool {
    let Cast { to, from, .. } = *query;
    let is_native = |bits: u64| cx.scope.is_native_integer(bits);
    let in_memory = |pointer: Option<Node>| {
        let address_space = pointer.map_or(0, Node::address_space);
        cx.scope.layout.pointer_bits(address_space)
    };
    match query.op {
        Op::IntToPtr => {
            is_native(from.lane_bits().into()) && from.lane_bits() <= in_memory(query.inst)
        }
        Op::PtrToInt | Op::PtrToAddr => {
            let pointer = query.inst.map(|cast| cast.operand(0));
            is_native(to.lane_bits().into()) && to.lane_bits() >= in_memory(pointer)
        }
        Op::BitCast if to.is_vector() && to.is_pointer() => {
            // Vectors of typed pointers differ by what they point to.
            (query.inst).is_none_or(|cast| cast.type_id() == cast.operand(0).type_id())
        }
        Op::BitCast => to == from,
        Op::Trunc => !to.is_scalable() && is_native(to.bits()),
        _ => false,
    }
}

pub(crate) fn why_free(
    cx: &Context,
    query: &Cast,
    to: &Legal,
    from: &Legal,
) -> Option<&'static str> {
    let same_registers = to.parts == from.parts
        && to.ty.bits() == from.ty.bits()
        && to.ty.is_scalable() == from.ty.is_scalable()
        && is_scalar_integer(query.to) == is_scalar_integer(query.from);
    let extends_load = matches!(query.op, Op::ZExt | Op::SExt)
        && query.beside == MemoryNeighbour::Plain
        && (to.parts == from.parts && cx.holds(query.to)
            || cx.has(LOADS_EXTEND_PAST_REGISTERS) && to.parts > 1 && is_machine_type(query.to))
        && cx
            .rules()
            .converts_in_memory(query.op, query.to, query.from);
    if is_free_by_layout(cx, query) || cx.rules().is_free_cast(query, to, from) {
        Some("no bits change")
    } else if same_registers && matches!(query.op, Op::Trunc | Op::BitCast) {
        Some("both types are held in the same registers")
    } else {
        extends_load.then_some("the load that feeds it does the extension")
    }
}

fn is_scalar_integer(ty: Ty) -> bool {
    !ty.is_vector() && !ty.is_float()
}

/// The cost where no one instruction converts between the registers.
pub(crate) fn expanded(cx: &Context, query: &Cast, to: &Legal, from: &Legal) -> Cost {
    match (query.to.is_vector(), query.from.is_vector()) {
        (false, false) => cx.number("cast"),
        (true, true) => in_place(cx, query, to, from)
            .or_else(|| in_halves(cx, query, to, from))
            .unwrap_or_else(|| scalarized(cx, query)),
        _ => cx.rule(
            "through the stack",
            cx.take_apart(query.from) + cx.build(query.to),
        ),
    }
}

/// An extension within the same registers is a mask, or a pair of shifts.
fn in_place(cx: &Context, query: &Cast, to: &Legal, from: &Legal) -> Option<Cost> {
    let steps = match query.op {
        Op::ZExt => 1,
        Op::SExt => 2,
        _ => return None,
    };
    (to.parts == from.parts && to.ty.bits() == from.ty.bits())
        .then(|| cx.per_register(from, cx.number("cast") * steps))
}

fn in_halves(cx: &Context, query: &Cast, to: &Legal, from: &Legal) -> Option<Cost> {
    let splits = [to, from].map(|legal| legal.first == Action::Split);
    let is_even = |ty: Ty| ty.lanes().is_multiple_of(2);
    if splits == [false, false] || !is_even(query.to) || !is_even(query.from) {
        return None;
    }
    let half = |ty: Ty| ty.with_lanes(ty.lanes() / 2);
    let halves = cx.cast(&Cast {
        to: half(query.to),
        from: half(query.from),
        ..*query
    }) * 2;
    let splitting = if splits == [true, true] {
        Cost::FREE
    } else {
        cx.number("vector-split")
    };
    Some(cx.rule("in two halves", halves + splitting))
}

fn scalarized(cx: &Context, query: &Cast) -> Cost {
    let to = query.to;
    if to.is_scalable() && cx.has(lanes::REFUSES_SCALABLE_LANES) {
        return lanes::not_scalarizable(cx);
    }
    let each = cx.cast(&Cast {
        to: to.element(),
        from: query.from.element(),
        ..*query
    });
    cx.rule(
        "one lane at a time",
        each * to.lanes() + cx.rules().rebuild(cx, to),
    )
}
