//! Conversions.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;

use super::X86;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::casts;
use crate::legalize::{Legal, is_machine_type};
use crate::lookup::Row;
use crate::query::Cast;

/// Address spaces from here up are segments, or have pointers of another width.
const FIRST_SPECIAL_ADDRESS_SPACE: u32 = 256;

pub(super) fn price(x86: &X86, cx: &Context, query: &Cast) -> Cost {
    let Cast { op, to, from, .. } = *query;
    if is_machine_type(to)
        && is_machine_type(from)
        && let Some(cost) = cx.exact_row(op, "", to, Some(from)).and_then(Row::cost)
    {
        return cost;
    }
    let (to, from) = (cx.legalize(to), cx.legalize(from));
    if op == Op::Trunc && to.ty == from.ty {
        return cx.free("both types are held in the same registers");
    }
    let unless_free = || match casts::why_free(cx, query, &to, &from) {
        Some(reason) => cx.free(reason),
        None => by_registers(x86, cx, query, &to, &from),
    };
    known_sequence(cx, query, &to, &from)
        .or_else(|| half_by_library_call(cx, query))
        .or_else(|| through_32_bits(cx, query))
        .unwrap_or_else(unless_free)
}

/// Vectors that take as many registers on each side have rows of their own, in the class `paired`.
fn known_sequence(cx: &Context, query: &Cast, to: &Legal, from: &Legal) -> Option<Cost> {
    let in_scalar_registers = !to.ty.is_vector() && !from.ty.is_vector();
    let is_resize = matches!(query.op, Op::Trunc | Op::ZExt | Op::SExt);
    if is_move(query.op) || is_resize && in_scalar_registers {
        return None;
    }
    let is_paired = query.to.is_vector() && to.parts == from.parts;
    let class = if is_paired { "paired" } else { "" };
    cx.converting_row(query.op, class, to, Some(from))?.cost()
}

/// Whether a cast at most moves bits to another register.
fn is_move(op: Op) -> bool {
    matches!(
        op,
        Op::BitCast | Op::PtrToInt | Op::PtrToAddr | Op::IntToPtr | Op::AddrSpaceCast
    )
}

fn half_by_library_call(cx: &Context, query: &Cast) -> Option<Cost> {
    let is_call = matches!(
        (query.op, query.to, query.from),
        (Op::FPTrunc, Ty::F16, _) | (Op::FPExt, _, Ty::F16)
    );
    is_call.then(|| cx.number("half-conversion-call"))
}

/// Only integers of 32 bits or more convert to and from floats.
fn through_32_bits(cx: &Context, query: &Cast) -> Option<Cost> {
    let Cast { op, to, from, .. } = *query;
    let is_narrow = |ty: Ty| (2..32).contains(&ty.lane_bits());
    let step = |op, to, from| cx.cast(&Cast::new(op, to, from));
    let cost = match op {
        Op::SIToFP | Op::UIToFP if is_narrow(from) => {
            let wide = from.with_int(32);
            let load = query
                .inst
                .and_then(|inst| inst.operand(0).being(Opcode::Load));
            let extension = match load.filter(|_| !from.is_vector()) {
                Some(load) => cx.through("extended by", load, Cost::FREE),
                None if op == Op::SIToFP => step(Op::SExt, wide, from),
                None => step(Op::ZExt, wide, from),
            };
            extension + step(Op::SIToFP, to, wide)
        }
        Op::FPToSI | Op::FPToUI if is_narrow(to) => {
            let wide = to.with_int(32);
            step(Op::FPToSI, wide, from) + step(Op::Trunc, to, wide)
        }
        _ => return None,
    };
    Some(cx.rule("by way of 32-bit integers", cost))
}

/// Only throughput is worked out. In the other kinds a cast is free or is one instruction.
fn by_registers(x86: &X86, cx: &Context, query: &Cast, to: &Legal, from: &Legal) -> Cost {
    let are_scalars = !query.to.is_vector() && !query.from.is_vector();
    let is_move = is_move(query.op);
    let needs_memory = is_move
        && query.op != Op::AddrSpaceCast
        && !x86.sse2
        && matches!(to.ty.bits(), 32 | 64)
        && (x86.is_64_bit || to.ty != Ty::F64);
    let is_direct =
        (is_move || to.ty.is_int() && from.ty.is_int() && !to.ty.is_vector()) && !needs_memory;
    let cost = if are_scalars && needs_memory {
        cx.number("expanded-cast")
    } else if is_direct && to.parts == from.parts {
        cx.per_register(to, cx.number("cast"))
    } else {
        casts::expanded(cx, query, to, from)
    };
    if cx.is_throughput() || cost.is_free() {
        cost
    } else {
        cx.number("cast")
    }
}

/// Writing a 32-bit register clears its upper half, and a register's low part has its own name.
pub(super) fn changes_no_bits(x86: &X86, query: &Cast, to: &Legal, from: &Legal) -> bool {
    match query.op {
        Op::Trunc => !to.ty.is_vector() && !from.ty.is_vector() && to.ty.bits() < from.ty.bits(),
        Op::ZExt => x86.is_64_bit && (to.ty, from.ty) == (Ty::I64, Ty::I32),
        Op::AddrSpaceCast => query.inst.is_some_and(|inst| {
            [inst, inst.operand(0)]
                .iter()
                .all(|it| it.address_space() < FIRST_SPECIAL_ADDRESS_SPACE)
        }),
        _ => false,
    }
}
