//! Conversions.

use costlit_cost_tables::{CostKind, Op, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{X86, X86Rules};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::{self, casts};
use crate::legalize::{Action, Legal};
use crate::machine_types::is_machine_type;
use crate::query::Cast;

const CALLS_LIBRARY_FOR_HALVES: Behaviour = Behaviour::since(Release::Llvm20);
/// A known sequence has a size and a latency. Before, it counts as one instruction.
const SEQUENCES_HAVE_SIZES: Behaviour = Behaviour::since(Release::Llvm19);
/// Rows for registers serve any cast, and narrow integers are converted by way of 32 bits. Before,
/// only SSE has rows between unequal numbers of registers, which count those of the source.
const CASTS_BY_REGISTER: Behaviour = Behaviour::since(Release::Llvm14);
const TRUNCATES_WITHIN_REGISTERS: Behaviour = Behaviour::after(Release::Llvm14);

/// Address spaces from here up are segments, or have pointers of another width.
const FIRST_SPECIAL_ADDRESS_SPACE: u32 = 256;

pub(super) fn price(rules: &X86Rules, cx: &Context, query: &Cast) -> Cost {
    let Cast { op, to, from, .. } = *query;
    if is_machine_type(to)
        && is_machine_type(from)
        && let Some(cost) = casts::exception(cx, query)
    {
        return sequence(cx, cost);
    }
    let (to, from) = (cx.legalize(to), cx.legalize(from));
    if op == Op::Trunc && to.ty == from.ty && cx.has(TRUNCATES_WITHIN_REGISTERS) {
        return cx.free("both types are held in the same registers");
    }
    let unless_free = || match casts::why_free(cx, query, &to, &from) {
        // A sequence that has only a throughput still counts where the layout would call the cast free.
        Some(_) if !cx.has(SEQUENCES_HAVE_SIZES) && !cx.is_throughput() => {
            sequence(cx, price(rules, &cx.in_kind(CostKind::Throughput), query))
        }
        Some(reason) => cx.free(reason),
        None => by_registers(rules, cx, query, &to, &from),
    };
    known_sequence(&rules.x86, cx, query, &to, &from)
        .or_else(|| half_by_library_call(cx, query))
        .or_else(|| {
            (has_narrow_integer(query) && cx.has(CASTS_BY_REGISTER))
                .then(|| through_32_bits(cx, query))
        })
        .unwrap_or_else(unless_free)
}

/// The row for the registers on each side.
fn known_sequence(x86: &X86, cx: &Context, query: &Cast, to: &Legal, from: &Legal) -> Option<Cost> {
    let in_scalar_registers = !to.ty.is_vector() && !from.ty.is_vector();
    let is_resize = matches!(query.op, Op::Trunc | Op::ZExt | Op::SExt);
    // Floats that are held in integer registers are converted a lane at a time.
    let has_soft_lanes =
        query.to.is_vector() && to.ty.is_int() && from.ty.is_int() && to.parts != from.parts;
    if is_move(query.op) || (is_resize || has_soft_lanes) && in_scalar_registers {
        return None;
    }
    let by_register = cx.has(CASTS_BY_REGISTER);
    let class = if has_narrow_integer(query) && by_register {
        "narrow"
    } else if query.to.is_vector() && to.parts == from.parts {
        "paired"
    } else if by_register || !query.to.is_vector() || x86.sse2 && !x86.avx {
        ""
    } else {
        return None;
    };
    let parts = if by_register { to.parts } else { from.parts };
    let to = &Legal { parts, ..*to };
    Some(sequence(
        cx,
        cx.converting_row(query.op, class, to, Some(from))?.cost()?,
    ))
}

fn sequence(cx: &Context, cost: Cost) -> Cost {
    match cx.has(SEQUENCES_HAVE_SIZES) {
        true => cost,
        false => casts::at_most_one_instruction(cx, cost),
    }
}

/// Whether a cast is between floats and integers that are too narrow for any instruction.
fn has_narrow_integer(query: &Cast) -> bool {
    let integer = match query.op {
        Op::SIToFP | Op::UIToFP => query.from,
        Op::FPToSI | Op::FPToUI => query.to,
        _ => return false,
    };
    (2..32).contains(&integer.lane_bits())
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
    (is_call && cx.has(CALLS_LIBRARY_FOR_HALVES)).then(|| cx.number("half-conversion-call"))
}

fn through_32_bits(cx: &Context, query: &Cast) -> Cost {
    let Cast { op, to, from, .. } = *query;
    let step = |op, to, from| cx.cast(&Cast::new(op, to, from));
    let cost = if to.is_int() {
        let wide = to.with_int(32);
        step(Op::FPToSI, wide, from) + step(Op::Trunc, to, wide)
    } else {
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
    };
    cx.rule("by way of 32-bit integers", cost)
}

/// Only throughput is worked out. In the other kinds a cast is free or is one instruction.
fn by_registers(rules: &X86Rules, cx: &Context, query: &Cast, to: &Legal, from: &Legal) -> Cost {
    let vectors = [query.to, query.from].map(Ty::is_vector);
    let needs_memory = moves_through_memory(&rules.x86, query.op, to.ty);
    let in_integer_registers = [to.ty, from.ty]
        .iter()
        .all(|ty| ty.is_int() && !ty.is_vector());
    let is_direct = !needs_memory && (is_move(query.op) || in_integer_registers);
    let splits =
        [to.first, from.first].contains(&Action::Split) && query.from.lanes().is_multiple_of(2);
    let cost = match vectors {
        [false, false] if needs_memory => cx.number("expanded-cast"),
        _ if is_direct && to.parts == from.parts => cx.per_register(to, cx.number("cast")),
        [true, true] if query.to.is_bool() && query.to.is_fixed() && !splits => {
            mask_lane_by_lane(rules, cx, query)
        }
        _ => casts::expanded(cx, query, to, from),
    };
    casts::at_most_one_instruction(cx, cost)
}

/// Before SSE2 nothing moves a scalar between integer and float registers.
fn moves_through_memory(x86: &X86, op: Op, register: Ty) -> bool {
    let is_float_sized = register.bits() == 32 || register.bits() == 64 && x86.is_64_bit;
    is_move(op) && op != Op::AddrSpaceCast && !x86.sse2 && is_float_sized
}

/// Unlike other masks, this one is not taken apart by moving it to an integer.
fn mask_lane_by_lane(rules: &X86Rules, cx: &Context, query: &Cast) -> Cost {
    let Cast { to, from, .. } = *query;
    let each = cx.cast(&Cast {
        to: to.element(),
        from: from.element(),
        ..*query
    });
    let moves = rules.vectors.take_apart_by_lanes(cx, to) + cx.build(to);
    cx.rule("one lane at a time", each * to.lanes() + moves)
}

/// Some integers of less than a byte are extended by their loads too.
pub(super) fn converts_in_memory(x86: &X86, op: Op, wide: Ty, narrow: Ty) -> bool {
    let loads_bits = match op {
        Op::ZExt => narrow == Ty::I1,
        _ => op == Op::SExt && x86.loads_nibbles && [2, 4].map(Ty::int).contains(&narrow),
    };
    loads_bits || generic::memory::converts_scalar(op, wide, narrow)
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
