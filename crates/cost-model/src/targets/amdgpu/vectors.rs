//! Lanes, shuffles, byte vectors in memory, and reductions.
//!
//! Lanes of 32 bits or more are registers of their own, so moving them is free. Narrower lanes
//! share a register, and cost something wherever they change their place in it.

use costlit_cost_tables::{Op, Ty};
use smallvec::SmallVec;

use super::{AmdGpu, REGISTER_BITS, addresses, rates};
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::lookup::Row;
use crate::query::{Lane, Memory, Reduction, Shuffle};

pub(super) fn lane(cx: &Context, gpu: &AmdGpu, query: &Lane) -> Cost {
    match (query.ty.lane_bits(), query.index) {
        (16, Some(0)) if gpu.has_16_bit => {
            cx.free("16-bit instructions read the low half directly")
        }
        (..REGISTER_BITS, _) => generic::lanes::scalar_registers(cx, query.ty),
        (_, Some(_)) => cx.free("the lane is a register of its own"),
        (_, None) => cx.number("indexed-register"),
    }
}

pub(super) fn shuffle(cx: &Context, gpu: &AmdGpu, query: &Shuffle) -> Cost {
    let query = &generic::shuffles::refined(cx, query);
    let from = query.from;
    if !gpu.permutes_bytes || !from.is_fixed() || !matches!(from.lane_bits(), 8 | 16) {
        return generic::shuffles::by_lanes(cx, query);
    }
    let one_source = matches!(
        query.shape,
        ShuffleShape::Broadcast | ShuffleShape::Reverse | ShuffleShape::OneSource
    );
    if gpu.packs && one_source && from.lanes() == 2 && from.lane_bits() == 16 {
        return cx.free("a packed instruction picks either half of its operand");
    }
    match permutes(query, REGISTER_BITS / from.lane_bits()) {
        Some(count) => cx.number("byte-permute") * count,
        None => generic::shuffles::by_lanes(cx, query),
    }
}

/// How many byte permutes a shuffle takes, with `packed` lanes in each register.
fn permutes(query: &Shuffle, packed: u32) -> Option<u32> {
    let unless_aligned = |index: u32, count| {
        if index.is_multiple_of(packed) {
            0
        } else {
            count
        }
    };
    Some(match query.shape {
        ShuffleShape::Broadcast => 1,
        ShuffleShape::Reverse => query.to.lanes().div_ceil(packed),
        ShuffleShape::Extract { index, .. } => {
            unless_aligned(index, query.to.lanes().div_ceil(packed))
        }
        ShuffleShape::Insert { index, part } if index + part.lanes() >= query.to.lanes() => {
            unless_aligned(index, (index % packed + part.lanes()).div_ceil(packed))
        }
        ShuffleShape::Insert { index, part } => {
            unless_aligned(index, part.lanes().div_ceil(packed))
                + unless_aligned(index + part.lanes(), 1)
        }
        ShuffleShape::Splice { index } => splice_permutes(index, query.to.lanes(), packed),
        _ if query.mask.is_empty() => return None,
        _ => query
            .mask
            .chunks(packed as usize)
            .map(|lanes| register_permutes(lanes, query.from, packed))
            .sum(),
    })
}

/// A part of a splice moves unless it starts a register both in its source and in the result.
/// LLVM lets the negative index of a splice to the right run through this sum, and wrap.
fn splice_permutes(index: i64, lanes: u32, packed: u32) -> u32 {
    let step = i64::from(packed);
    let from_first = i64::from(lanes).saturating_sub(index);
    match (index % step == 0, from_first % step == 0) {
        (true, true) => 0,
        (true, false) => (1 + index / step) as u32,
        (false, true) => (from_first / step) as u32,
        (false, false) => lanes.div_ceil(packed),
    }
}

/// The permutes that fill one register with these lanes of the sources.
fn register_permutes(lanes: &[i32], from: Ty, packed: u32) -> u32 {
    let mut registers = SmallVec::<[(u32, u32); 4]>::new();
    let mut moved = false;
    for (place, lane) in (0..)
        .zip(lanes)
        .filter_map(|(place, &lane)| Some((place, u32::try_from(lane).ok()?)))
    {
        let (source, lane) = (lane / from.lanes(), lane % from.lanes());
        moved |= lane % packed != place;
        if !registers.contains(&(source, lane / packed)) {
            registers.push((source, lane / packed));
        }
    }
    (registers.len() as u32).saturating_sub(1).max(moved.into())
}

/// A vector of bytes moves in the widest accesses of its address space.
pub(super) fn byte_access(cx: &Context, query: &Memory) -> Option<Cost> {
    if !query.ty.is_vector() || query.ty.element() != Ty::I8 {
        return None;
    }
    let widest = match query.address_space {
        addresses::GLOBAL | addresses::CONSTANT | addresses::CONSTANT_32_BIT => {
            "widest-global-access"
        }
        space if addresses::BUFFERS.contains(&space) => "widest-global-access",
        addresses::PRIVATE => "widest-private-access",
        _ => "widest-access",
    };
    let accesses = (query.ty.bits() - 1).div_ceil(u64::try_from(cx.quantity(widest)?).ok()?);
    Some(cx.number("memory-access") * u32::try_from(accesses).ok()?)
}

pub(super) fn reduction(cx: &Context, gpu: &AmdGpu, query: &Reduction) -> Cost {
    let Reduction {
        op, ty, ordered, ..
    } = *query;
    let is_packed = gpu.packs && ty.lane_bits() == 16 && !ordered;
    let is_sum = matches!(
        op,
        Op::ReduceAdd
            | Op::ReduceMul
            | Op::ReduceAnd
            | Op::ReduceOr
            | Op::ReduceXor
            | Op::ReduceFAdd
            | Op::ReduceFMul
    );
    if is_packed {
        let rate = cx.number(if is_sum {
            "packed-reduction"
        } else {
            "packed-extreme-reduction"
        });
        return cx.per_register(&rates::charged(cx, ty), rate);
    }
    let exception = cx.exact_row(op, if ordered { "ordered" } else { "" }, ty, None);
    exception
        .and_then(Row::cost)
        .unwrap_or_else(|| generic::reductions::expanded(cx, query))
}
