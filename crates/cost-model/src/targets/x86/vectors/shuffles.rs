//! Shuffles.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{Vectors, XMM_BITS, shapes, shuffled_as};
use crate::classify::{Mask, Node, RegisterStep, ShuffleShape, register_steps};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::lanes::not_scalarizable;
use crate::generic::shuffles::{by_lanes, refined};
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::query::Shuffle;

const INSERTION_AT_START_IS_BLEND: Behaviour = Behaviour::since(Release::Llvm21);

const EXTRACTION_IS_A_PERMUTATION: Behaviour = Behaviour::since(Release::Llvm19);
/// A shuffle is priced by the lanes and the registers that it reads. Before, see [`super::shapes`].
pub(super) const FOLLOWS_MASKS: Behaviour = Behaviour::since(Release::Llvm20);
const BROADCASTS_FROM_MEMORY: Behaviour = Behaviour::after(Release::Llvm14);
/// AVX's broadcasts take a load too, and not only `movddup`.
const BROADCASTS_ANY_LOAD: Behaviour = Behaviour::since(Release::Llvm19);
const PRICES_INSERTIONS: Behaviour = Behaviour::since(Release::Llvm14);

impl Vectors {
    pub(in super::super) fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        let query = &refined(cx, query);
        let legal = cx.legalize(query.from);
        if query.from.is_scalable() {
            return not_scalarizable(cx);
        }
        if cx.has(FOLLOWS_MASKS)
            && query
                .inst
                .is_some_and(|inst| inst.operands().all(Node::is_constant))
        {
            return cx.free("a shuffle of constants is a constant");
        }
        if let Some(cost) = self.broadcast_load(cx, query, legal.ty) {
            return cost;
        }
        if matches!(query.shape, ShuffleShape::Insert { .. }) && !cx.has(PRICES_INSERTIONS) {
            return by_lanes(cx, query);
        }
        let shape = general_shape(cx, query.shape, &legal);
        let general = &Shuffle { shape, ..*query };
        self.subvector(cx, query, &legal)
            .or_else(|| self.permutation(cx, general, &legal))
            .unwrap_or_else(|| by_lanes(cx, &refined(cx, general)))
    }

    fn broadcast_load(&self, cx: &Context, query: &Shuffle, register: Ty) -> Option<Cost> {
        let shuffle = query
            .inst
            .filter(|_| query.shape == ShuffleShape::Broadcast && cx.has(BROADCASTS_FROM_MEMORY))?;
        let x86 = &self.x86;
        let load = if x86.sse3 && register == Ty::F64.fixed(2) {
            // `movddup` is assumed for a load on either side, whatever else uses it.
            shuffle
                .operands()
                .find(|operand| operand.is(Opcode::Load))?
        } else if cx.has(BROADCASTS_ANY_LOAD) && (x86.avx2 || x86.avx && register.lane_bits() >= 32)
        {
            shuffle
                .operand(0)
                .being(Opcode::Load)
                .filter(|load| load.sole_use().is_some())?
        } else {
            return None;
        };
        Some(cx.through("folded into", load, Cost::FREE))
    }

    /// A shuffle of whole vectors.
    fn permutation(&self, cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
        if !cx.has(FOLLOWS_MASKS) {
            return shapes::price(cx, query, legal);
        }
        let in_lane = stays_within_xmm(query);
        if legal.parts > 1 && query.shape != ShuffleShape::Broadcast {
            by_register(cx, query, legal)
        } else if in_lane && query.mask.iter().filter(|&&lane| lane >= 0).count() == 1 {
            Some(cx.number("one-lane-shuffle"))
        } else if !legal.ty.is_vector() {
            None
        } else if !self.x86.avx512f && suits_shufps(query, legal.ty) {
            Some(cx.number("shufps"))
        } else {
            // Every register of a broadcast is the same one.
            of_one_register(cx, query, legal.ty, in_lane)
        }
    }
}

/// The shape whose rows serve for a shape that has none.
fn general_shape(cx: &Context, shape: ShuffleShape, legal: &Legal) -> ShuffleShape {
    match shape {
        _ if !legal.ty.is_vector() => shape,
        ShuffleShape::Extract { .. } if cx.has(EXTRACTION_IS_A_PERMUTATION) => {
            ShuffleShape::OneSource
        }
        ShuffleShape::Insert { index: 0, .. }
            if legal.parts == 1 && cx.has(INSERTION_AT_START_IS_BLEND) =>
        {
            ShuffleShape::Blend
        }
        ShuffleShape::Insert { .. } | ShuffleShape::Transpose => ShuffleShape::TwoSources,
        _ => shape,
    }
}

/// Whether each lane comes from the same 128 bits of its source as it goes to.
fn stays_within_xmm(query: &Shuffle) -> bool {
    let ty = query.from;
    let mask = Mask {
        lanes: query.mask,
        width: ty.lanes(),
    };
    let lanes = XMM_BITS / ty.lane_bits();
    mask.len() == ty.lanes()
        && !ty.is_pointer()
        && ty.lane_bits() >= 8
        && XMM_BITS.is_multiple_of(ty.lane_bits())
        && ty.bits().is_multiple_of(XMM_BITS.into())
        && mask
            .moves()
            .all(|(to, from)| from % mask.width / lanes == to / lanes)
}

pub(super) fn of_one_register(
    cx: &Context,
    query: &Shuffle,
    register: Ty,
    in_lane: bool,
) -> Option<Cost> {
    let class = query.shape.class();
    let register = shuffled_as(register);
    let short = || {
        let row = cx.exact_row(Op::Shuffle, class, query.from, None);
        row.and_then(Row::cost)
    };
    let in_lane_class = match query.shape {
        _ if !in_lane || register.bits() <= XMM_BITS.into() => None,
        ShuffleShape::OneSource => Some("one-source-in-lane"),
        ShuffleShape::TwoSources => Some("two-sources-in-lane"),
        _ => None,
    };
    let mut classes = in_lane_class.into_iter().chain([class]);
    (query.from.bits() < XMM_BITS.into())
        .then(short)
        .flatten()
        .or_else(|| classes.find_map(|class| cx.register_row(Op::Shuffle, class, register)))
}

/// Whether four floats come from two sources, but each half of them from only one.
fn suits_shufps(query: &Shuffle, register: Ty) -> bool {
    use ShuffleShape::{Blend, Splice, TwoSources};
    let reads_one_source = |lanes| !Mask { lanes, width: 4 }.reads_both();
    register == Ty::F32.fixed(4)
        && matches!(query.shape, Blend | Splice { .. } | TwoSources)
        && query.mask.len() == 4
        && query.mask.chunks(2).all(reads_one_source)
}

/// The part of a long vector that each register holds. LLVM follows a mask from register to
/// register for neither pointers nor promoted lanes.
pub(super) fn piece(legal: &Legal) -> Option<Ty> {
    let whole = legal.original;
    let is_split = legal.ty.is_vector()
        && !whole.is_pointer()
        && legal.ty.lane_bits() == whole.lane_bits()
        && legal.ty.lanes() < whole.lanes();
    is_split.then(|| whole.with_lanes(legal.ty.lanes()))
}

/// Makes each register of the result from the source registers that it reads.
pub(super) fn by_register(cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
    let register = piece(legal)?;
    let shuffle = |shape, mask: &[i32]| {
        cx.shuffle(&Shuffle {
            mask,
            ..Shuffle::new(shape, register)
        })
    };
    if query.mask.is_empty() {
        // Each register of the result may read every register of the source.
        let merges = query.from.lanes().div_ceil(register.lanes()) - 1;
        return Some(cx.per_register(legal, shuffle(ShuffleShape::TwoSources, &[]) * merges));
    }
    let mut cost = Cost::FREE;
    register_steps(query.mask, register.lanes(), |step| {
        cost += match step {
            RegisterStep::Permute(mask) => shuffle(ShuffleShape::OneSource, mask),
            RegisterStep::Merge(mask) => shuffle(ShuffleShape::TwoSources, mask),
        }
    });
    Some(cx.rule(legal, cost))
}
