//! Loads and stores: plain, masked, indexed, strided, expanding and compressing.

use costlit_cost_tables::{CostKind, Op, Ty};
use costlit_release::{Behaviour, Release};

use super::RiscV;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::memory;
use crate::query::{Address, Memory};

/// A vector that fills only part of its group is accessed with a shorter length, and not by lanes.
const ACCESSES_ANY_LENGTH: Behaviour = Behaviour::since(Release::Llvm20);
/// Each lane of a gather or a scatter is one access, even if it would fill two scalar registers.
const INDEXES_ANY_LANE_ALIKE: Behaviour = Behaviour::since(Release::Llvm22);
/// Masked accesses have `half` lanes only where their arithmetic has.
const MASKS_ONLY_COMPUTED_HALVES: Behaviour = Behaviour::between(Release::Llvm18, Release::Llvm19);
/// They have `bfloat` lanes wherever registers do.
const MASKS_BFLOATS: Behaviour = Behaviour::since(Release::Llvm20);
/// A scalable vector of addresses needs lanes as wide, since it cannot be split into narrower ones.
const NEEDS_ADDRESS_LANES: Behaviour = Behaviour::since(Release::Llvm20);

pub(super) fn plain(target: &RiscV, cx: &Context, query: &Memory) -> Cost {
    let group = target.group(cx, query.ty);
    let access = match group.is_vector() {
        true if cx.has(ACCESSES_ANY_LENGTH) => group.throughout(1),
        true if !cx.kind.is(CostKind::CodeSize) => group.each_pass(memory::plain(cx, query)),
        _ => memory::plain(cx, query),
    };
    match query.stored {
        stored if !stored.is_constant() || !query.ty.is_vector() => access,
        stored if stored.is_uniform() => access + cx.number("constant-splat"),
        _ => access + constant(cx, query.ty),
    }
}

/// Loading a vector from the constant pool.
pub(super) fn constant(cx: &Context, ty: Ty) -> Cost {
    let cost = cx.number("constant-address") + cx.memory(&Memory::aligned(Op::Load, ty));
    cx.rule("a constant from memory", cost)
}

/// A register, and for a scalar also a short offset.
pub(super) fn is_addressing_mode(target: &RiscV, cx: &Context, address: &Address) -> bool {
    let is_vector = target.has_vectors && address.access.is_some_and(Ty::is_vector);
    let reach = cx.quantity("offset-bits").map_or(0, |bits| 1 << (bits - 1));
    let has_offset = address.offset == 0 || !is_vector && (-reach..reach).contains(&address.offset);
    address.global.is_none() && address.scale == 0 && has_offset
}

/// Whether vector accesses have lanes of this type, however they are aligned.
fn has_lanes(target: &RiscV, cx: &Context, ty: Ty) -> bool {
    let lane = ty.element().without_pointers();
    cx.holds(lane.scalable(2))
        && match lane {
            Ty::I1 => false,
            Ty::F16 => target.vector_half_arithmetic || !cx.has(MASKS_ONLY_COMPUTED_HALVES),
            Ty::BF16 => cx.has(MASKS_BFLOATS),
            _ => true,
        }
}

pub(super) fn has_aligned_lanes(target: &RiscV, cx: &Context, query: &Memory) -> bool {
    let is_aligned = query.align >= u64::from(query.ty.lane_bits() / 8);
    has_lanes(target, cx, query.ty) && (is_aligned || target.unaligned_vectors)
}

pub(super) fn masked(target: &RiscV, cx: &Context, query: &Memory) -> Cost {
    in_vector_unit(target, cx, query).unwrap_or_else(|| memory::scalarized(cx, query))
}

/// Only the throughput of these accesses is known.
pub(super) fn in_vector_unit(target: &RiscV, cx: &Context, query: &Memory) -> Option<Cost> {
    let ty = query.ty;
    let group = target.group(cx, ty);
    let contiguous = || cx.memory(&query.plain(ty));
    let counting = || match query.variable_mask {
        true => group.single(),
        false => Cost::FREE,
    };
    let lacks_address_lanes = target.xlen > target.elen && cx.has(NEEDS_ADDRESS_LANES);
    Some(match query.op {
        _ if !cx.is_throughput() || !target.vectorizes(ty) => return None,
        Op::MaskedLoad | Op::MaskedStore if has_lanes(target, cx, ty) => contiguous(),
        _ if !has_aligned_lanes(target, cx, query) => return None,
        Op::Gather | Op::Scatter if ty.is_scalable() && lacks_address_lanes => return None,
        Op::Gather | Op::Scatter if cx.has(INDEXES_ANY_LANE_ALIKE) => {
            cx.number("memory-access") * target.assumed_lanes(ty)
        }
        Op::Gather | Op::Scatter => strided(target, cx, query),
        _ if ty.is_scalable() => return None,
        Op::ExpandLoad if ty.lane_bits() == 8 && ty.lanes() > 256 => return None,
        Op::ExpandLoad => {
            contiguous() + group.each(counting() + group.lanewise() * 3 + group.gather())
        }
        _ => contiguous() + group.each(counting() + group.lanewise() * 2),
    })
}

pub(super) fn strided(target: &RiscV, cx: &Context, query: &Memory) -> Cost {
    if cx.kind.is(CostKind::CodeSize) {
        return cx.number("vector-instruction");
    }
    let each = cx.memory(&query.plain(query.ty.element()));
    cx.rule(
        "an access for each lane",
        each * target.assumed_lanes(query.ty),
    )
}
