//! Shuffles of lanes that share a register. Wider lanes move one by one, for free.

use costlit_cost_tables::Ty;
use costlit_release::{Behaviour, Release};
use smallvec::SmallVec;

use super::{AmdGpu, REGISTER_BITS};
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::Shuffle;

const PERMUTES_HALFWORDS: Behaviour = Behaviour::since(Release::Llvm19);
const PERMUTES_BYTES: Behaviour = Behaviour::since(Release::Llvm21);
/// Permutes are counted by where each lane comes from. Before, by how many lanes are wanted.
const TRACES_LANES: Behaviour = Behaviour::since(Release::Llvm22);

pub(super) fn price(cx: &Context, gpu: &AmdGpu, query: &Shuffle) -> Cost {
    let query = &generic::shuffles::refined(cx, query);
    let from = query.from;
    let one_source = matches!(
        query.shape,
        ShuffleShape::Broadcast | ShuffleShape::Reverse | ShuffleShape::OneSource
    );
    if gpu.packs && one_source && from.is_fixed() && from.lanes() == 2 && from.lane_bits() == 16 {
        return cx.free("a packed instruction picks either half of its operand");
    }
    let can_permute = match from.lane_bits() {
        8 => cx.has(PERMUTES_BYTES),
        16 => cx.has(PERMUTES_HALFWORDS),
        _ => false,
    };
    let count = || match (cx.has(TRACES_LANES), REGISTER_BITS / from.lane_bits()) {
        (true, packed) => permutes(query, packed),
        (false, packed) => permutes_and_selectors(query, packed),
    };
    match (gpu.permutes_bytes && can_permute && from.is_fixed())
        .then(count)
        .flatten()
    {
        Some(count) => cx.number("byte-permute") * count,
        None => generic::shuffles::by_lanes(cx, query),
    }
}

/// A permute for each register of wanted lanes, and the constants that steer those permutes.
fn permutes_and_selectors(query: &Shuffle, packed: u32) -> Option<u32> {
    let wanted = query.mask.iter().filter(|&&lane| lane >= 0).count() as u32;
    let registers = wanted.div_ceil(packed);
    Some(match query.shape {
        _ if wanted == 0 => 0,
        ShuffleShape::Transpose => return None,
        ShuffleShape::Broadcast | ShuffleShape::Blend => registers + 1,
        ShuffleShape::Extract { index, .. } | ShuffleShape::Insert { index, .. } => {
            registers * (index % 2)
        }
        _ => registers * 2,
    })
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
