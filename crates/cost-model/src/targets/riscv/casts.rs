//! Conversions. A vector instruction keeps the width of its lanes, doubles it or halves it.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::RiscV;
use super::groups::Group;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::casts;
use crate::legalize::{Action, Legal};
use crate::machine_types::is_machine_type_in;
use crate::query::{Cast, MemoryNeighbour};

/// The rules of vectors go by the registers, and not only for types that fit them as written.
const LEGALIZES_FIRST: Behaviour = Behaviour::since(Release::Llvm20);
/// Widening and narrowing cost more on a longer group.
const WEIGHS_RESIZING: Behaviour = Behaviour::since(Release::Llvm19);
/// So do conversions between floats and integers.
const WEIGHS_CONVERSIONS: Behaviour = Behaviour::since(Release::Llvm20);
/// A vector that is one lane for each unit of `vscale` needs a register, like any other.
const CHECKS_FOR_REGISTERS: Behaviour = Behaviour::since(Release::Llvm21);
/// On RV32, no register holds more 64-bit lanes than any machine type has.
const LOSES_LONGEST_ON_RV32: Behaviour = Behaviour::until(Release::Llvm20);
/// One instruction converts scalable integers of any width to floats.
const CONVERTS_ANY_WIDTH: Behaviour = Behaviour::until(Release::Llvm14);
/// So it does from scalable floats, to integers or to other floats.
const RESIZES_ANY_FLOATS: Behaviour = Behaviour::until(Release::Llvm12);
/// Where `half` is only stored, no conversion of a float to an integer is taken to be plain.
const PROMOTES_HALF_CONVERSIONS: Behaviour = Behaviour::since(Release::Llvm20);

pub(super) fn price(target: &RiscV, cx: &Context, query: &Cast) -> Cost {
    let [to, from] =
        [query.to, query.from].map(|ty| target.group(cx, ty).weighed_in(WEIGHS_RESIZING));

    let has_lanes = |ty: Ty| {
        let fits = match cx.has(LEGALIZES_FIRST) {
            true => ty.is_pointer() || ty.lane_bits() <= target.elen,
            false => cx.holds(ty),
        };
        ty.is_vector() && fits
    };
    let in_vector_unit = target.has_vectors && has_lanes(query.to) && has_lanes(query.from);
    in_vector_unit
        .then(|| with_mask(query, &to, &from).or_else(|| in_one_group(query, &to, &from)))
        .flatten()
        .unwrap_or_else(|| without_instruction(query, &to, &from))
}

/// A scalar load extends any usual integer, even to a type that is promoted further.
pub(super) fn is_done_by_its_load(target: &RiscV, query: &Cast, to: &Legal, from: &Legal) -> bool {
    let extends = match (query.op, query.from) {
        (Op::ZExt | Op::SExt, Ty::I1) => query.to.bits() < 32,
        (Op::ZExt, from) => from.is_vector() || from.bits() >= 8,
        (op, _) => op == Op::SExt,
    };
    extends
        && query.beside == MemoryNeighbour::Plain
        && to.parts == from.parts
        && [query.to, query.from]
            .into_iter()
            .all(|ty| is_machine_type_in(target.release, ty))
        && !(to.valid && to.ty.is_vector())
}

/// A mask is extended by choosing between two constants, and made by testing the lowest bit.
fn with_mask(query: &Cast, to: &Group, from: &Group) -> Option<Cost> {
    let joining = |group: &Group| group.each_further(group.cx.number("vector-split"));
    match query.op {
        Op::ZExt | Op::SExt if query.from.is_bool() => {
            Some(to.lanewise() + to.throughout(1) + joining(to))
        }
        Op::Trunc if query.to.is_bool() => Some(from.throughout(2) + joining(from)),
        _ => None,
    }
}

fn in_one_group(query: &Cast, to: &Group, from: &Group) -> Option<Cost> {
    let is_whole = |side: &Group| {
        side.is_vector()
            && side.legal.parts == 1
            && (side.legal.valid || !side.cx.has(CHECKS_FOR_REGISTERS))
    };
    if !is_whole(to) || !is_whole(from) {
        return None;
    }
    let (to_bits, from_bits) = (to.ty().lane_bits(), from.ty().lane_bits());
    match query.op {
        Op::ZExt | Op::SExt => (to_bits > from_bits).then(|| to.lanewise()),
        Op::Trunc | Op::FPTrunc | Op::FPExt => Some(step_by_step(to, from_bits)),
        Op::FPToSI | Op::FPToUI | Op::SIToFP | Op::UIToFP if !to.cx.has(WEIGHS_CONVERSIONS) => {
            Some(to.cx.number("vector-instruction") * conversion_steps(query))
        }
        Op::FPToSI | Op::FPToUI => Some(to_integers(query, to)),
        Op::SIToFP | Op::UIToFP => Some(to_floats(query, to)),
        _ => None,
    }
}

/// One instruction for each doubling or halving, on the group that it writes.
fn step_by_step(to: &Group, from_bits: u32) -> Cost {
    let (first, last) = (from_bits.ilog2(), to.ty().lane_bits().ilog2());
    let widths = (first.min(last)..=first.max(last)).filter(|&width| width != first);
    widths
        .map(|width| to.retyped(to.ty().with_int(1 << width)).lanewise())
        .sum()
}

/// An integer is extended by any factor at once, but narrowed by halves.
fn conversion_steps(query: &Cast) -> u32 {
    let doublings = (query.to.lane_bits().ilog2()).abs_diff(query.from.lane_bits().ilog2());
    match query.to.is_float() {
        _ if query.to.is_bool() || query.from.is_bool() => 3,
        true => doublings.clamp(1, 2),
        false => doublings.max(1),
    }
}

fn to_integers(query: &Cast, to: &Group) -> Cost {
    let Group { target, cx, .. } = *to;
    let (to_bits, from_bits) = (query.to.lane_bits(), query.from.lane_bits());
    if lacks_conversions(target, query.from) || to_bits / 2 > from_bits {
        let floats = query.from.with_element(Ty::F32);
        return target.group(cx, floats).throughout(1)
            + cx.cast(&Cast::new(query.op, query.to, floats));
    }
    if to_bits >= from_bits {
        return to.lanewise();
    }
    let halved = query.to.with_int(from_bits / 2);
    let narrowing = to.retyped(to.ty().with_int(from_bits / 2)).lanewise();
    match from_bits / 2 > to_bits {
        true => narrowing + cx.cast(&Cast::new(Op::Trunc, query.to, halved)),
        false => narrowing,
    }
}

fn to_floats(query: &Cast, to: &Group) -> Cost {
    let Group { target, cx, .. } = *to;
    let (to_bits, from_bits) = (query.to.lane_bits(), query.from.lane_bits());
    if lacks_conversions(target, query.to) || from_bits / 2 > to_bits {
        let floats = query.to.with_element(Ty::F32);
        return cx.cast(&Cast::new(query.op, floats, query.from))
            + target.group(cx, floats).each(to.lanewise());
    }
    if to_bits / 2 <= from_bits {
        return to.lanewise();
    }
    let extension = if query.op == Op::SIToFP {
        Op::SExt
    } else {
        Op::ZExt
    };
    cx.cast(&Cast::new(
        extension,
        query.from.with_int(to_bits / 2),
        query.from,
    )) + to.lanewise()
}

/// Whether floats of this type convert to and from integers by way of `float`.
fn lacks_conversions(target: &RiscV, ty: Ty) -> bool {
    ty.lane_bits() == 16 && !target.vector_half_arithmetic
}

/// The generic rules, given what the subtarget can do between registers of one size.
pub(super) fn without_instruction(query: &Cast, to: &Group, from: &Group) -> Cost {
    let (cx, is_plain) = (to.cx, is_plain_instruction(query.op, to));
    let (to, from) = (&compared_as(to), &compared_as(from));
    if let Some(reason) = casts::why_free(cx, query, to, from) {
        return cx.free(reason);
    }
    if !query.to.is_vector() && !query.from.is_vector() && !cx.holds(to.ty) {
        return cx.number("expanded-cast");
    }
    let stays_in_place = query.to.is_vector()
        && query.from.is_vector()
        && to.ty.bits() == from.ty.bits()
        && converts_in_place(query.op, to.ty);
    match to.parts == from.parts && (is_plain || stays_in_place) {
        true => cx.per_register(from, cx.number("cast")),
        false => casts::expanded(cx, query, to, from),
    }
}

/// Types that no register holds take as many registers as each other, and not as any other type.
fn compared_as(group: &Group) -> Legal {
    let is_lost = group.cx.has(LOSES_LONGEST_ON_RV32)
        && group.target.xlen == 32
        && group.legal.original == Ty::I64.scalable(64);
    match group.legal.valid {
        true if is_lost => Legal {
            first: Action::Scalarize,
            ..group.legal
        },
        true => group.legal,
        false => Legal {
            parts: 0,
            ty: if group.is_vector() {
                group.ty()
            } else {
                Ty::I64
            },
            ..group.legal
        },
    }
}

/// Whether a conversion into such a register is taken to be one instruction, whatever its source.
fn is_plain_instruction(op: Op, to: &Group) -> bool {
    use Op::*;
    let ty = to.ty();
    match op {
        PtrToInt | PtrToAddr | IntToPtr | BitCast if ty.is_vector() => ty.is_scalable(),
        SIToFP | UIToFP if ty.is_scalable() => to.cx.has(CONVERTS_ANY_WIDTH),
        FPToSI | FPToUI | FPTrunc | FPExt if ty.is_scalable() => to.cx.has(RESIZES_ANY_FLOATS),
        _ if ty.is_vector() || !to.cx.holds(ty) => false,
        BitCast | PtrToInt | PtrToAddr | IntToPtr => !to.target.fixed_vectors,
        FPToSI | FPToUI | SIToFP | UIToFP if !ty.is_float() => {
            !(to.target.only_stores_halves && to.cx.has(PROMOTES_HALF_CONVERSIONS))
        }
        _ => true,
    }
}

fn converts_in_place(op: Op, to: Ty) -> bool {
    match op {
        Op::ZExt | Op::SExt => false,
        Op::SIToFP | Op::UIToFP => !to.is_fixed(),
        _ => true,
    }
}
