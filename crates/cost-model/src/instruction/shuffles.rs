//! Classifies a `shufflevector` by its mask.

use std::cmp::Ordering;

use costlit_cost_tables::Ty;
use costlit_release::{Behaviour, Release};

use crate::classify::{Mask, Node, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::shuffles::COARSE_SHUFFLES;
use crate::query::{Replication, Shuffle};

const POISON_SHUFFLES_ARE_FREE: Behaviour = Behaviour::since(Release::Llvm21);
/// Padding, insertions and replications are told from other shuffles.
const KNOWS_SUBVECTOR_SHUFFLES: Behaviour = Behaviour::since(Release::Llvm14);

/// A blend that replaces one run of lanes is an insertion.
const INSERTION_BEFORE_BLEND: Behaviour = Behaviour::since(Release::Llvm21);
/// An insertion that makes a longer vector knows its source's type, and not only its result's.
const KNOWS_BOTH_LENGTHS: Behaviour = Behaviour::since(Release::Llvm21);
/// Any shuffle that changes its length has a cost, and not only those of a known shape.
const PRICES_EVERY_LENGTH: Behaviour = Behaviour::since(Release::Llvm19);

pub(super) fn price(cx: &Context, inst: Node) -> Option<Cost> {
    let (mask, to, from) = (inst.mask()?, inst.ty()?, inst.operand(0).ty()?);
    let general = Shuffle {
        shape: ShuffleShape::TwoSources,
        to,
        from,
        mask: mask.lanes,
        inst: Some(inst),
    };
    let priced_as = |shape| cx.shuffle(&Shuffle { shape, ..general });
    let fixed = from.is_fixed();
    Some(
        if mask.is_all_poison() && cx.has(POISON_SHUFFLES_ARE_FREE) {
            cx.free("every lane is poison")
        } else if (fixed || cx.has(COARSE_SHUFFLES)) && mask.is_identity() {
            cx.free("every lane stays where it is")
        } else if let Some(index) = mask.extract_start().filter(|_| fixed) {
            priced_as(ShuffleShape::Extract { index, part: to })
        } else if cx.has(COARSE_SHUFFLES) {
            coarsely(cx, &general, mask)
        } else if mask.is_all_poison() && fixed {
            match to.lanes().cmp(&from.lanes()) {
                Ordering::Less => at_the_longer_length(cx, inst, mask, to, from),
                Ordering::Equal => priced_as(ShuffleShape::Blend),
                Ordering::Greater => cx.free("it only adds poison lanes"),
            }
        } else if to == from && fixed && mask.is_blend() && !cx.has(INSERTION_BEFORE_BLEND) {
            priced_as(ShuffleShape::Blend)
        } else if to == from {
            priced_as(ShuffleShape::of(mask, from))
        } else if fixed && mask.is_padding() {
            cx.free("it only adds poison lanes")
        } else if let Some(insertion) = ShuffleShape::insertion(mask, from).filter(|_| fixed) {
            let from = if cx.has(KNOWS_BOTH_LENGTHS) { from } else { to };
            cx.shuffle(&Shuffle {
                shape: insertion,
                from,
                ..general
            })
        } else if let Some(factor) = mask.replication_factor().filter(|_| fixed) {
            replication(cx, from, mask, factor)
        } else {
            at_the_longer_length(cx, inst, mask, to, from)
        },
    )
}

/// Pads the shorter of source and result, so that the shuffle keeps its length.
fn at_the_longer_length(cx: &Context, inst: Node, mask: Mask, to: Ty, from: Ty) -> Cost {
    if !cx.has(PRICES_EVERY_LENGTH) {
        return unpriced(cx);
    }
    let one_source = inst.operand(1).is_undefined();
    let shape = if one_source {
        ShuffleShape::OneSource
    } else {
        ShuffleShape::TwoSources
    };
    let mut lanes = mask.lanes.to_vec();
    if to.lanes() > from.lanes() {
        let second_source = lanes
            .iter_mut()
            .filter(|lane| **lane >= from.lanes() as i32);
        second_source.for_each(|lane| *lane += (to.lanes() - from.lanes()) as i32);
        return cx.shuffle(&Shuffle {
            mask: &lanes,
            inst: Some(inst),
            ..Shuffle::new(shape, to)
        });
    }
    lanes.resize(from.lanes() as usize, -1);
    let first_lanes: Vec<i32> = (0..to.lanes() as i32).collect();
    cx.shuffle(&Shuffle {
        mask: &lanes,
        inst: Some(inst),
        ..Shuffle::new(shape, from)
    }) + cx.shuffle(&Shuffle {
        mask: &first_lanes,
        inst: Some(inst),
        ..Shuffle::extract(to, from, 0)
    })
}

fn replication(cx: &Context, from: Ty, mask: Mask, factor: u32) -> Cost {
    let used: Vec<bool> = mask.lanes.iter().map(|&lane| lane >= 0).collect();
    cx.replication(&Replication {
        from,
        factor,
        used: &used,
    })
}

/// By the few shapes that the early releases know.
fn coarsely(cx: &Context, general: &Shuffle, mask: Mask) -> Cost {
    let from = general.from;
    let knows_subvectors = cx.has(KNOWS_SUBVECTOR_SHUFFLES) && from.is_fixed();
    let insertion = ShuffleShape::insertion(mask, from).filter(|_| knows_subvectors);
    let priced_as = |shape| cx.shuffle(&Shuffle { shape, ..*general });
    if mask.len() == mask.width {
        priced_as(
            coarse_shape(mask)
                .or(insertion)
                .unwrap_or(ShuffleShape::TwoSources),
        )
    } else if !knows_subvectors {
        unpriced(cx)
    } else if mask.is_padding() {
        cx.free("it only adds poison lanes")
    } else if let Some(shape) = insertion {
        let from = general.to;
        cx.shuffle(&Shuffle {
            shape,
            from,
            ..*general
        })
    } else if let Some(factor) = mask.replication_factor() {
        replication(cx, from, mask, factor)
    } else {
        unpriced(cx)
    }
}

fn coarse_shape(mask: Mask) -> Option<ShuffleShape> {
    let shapes = [
        (mask.is_reverse(), ShuffleShape::Reverse),
        (mask.is_blend(), ShuffleShape::Blend),
        (mask.is_transpose(), ShuffleShape::Transpose),
        (mask.is_broadcast(), ShuffleShape::Broadcast),
        (mask.reads_one_source(), ShuffleShape::OneSource),
    ];
    shapes.iter().find(|(fits, _)| *fits).map(|it| it.1)
}

fn unpriced(cx: &Context) -> Cost {
    super::unpriced(
        cx,
        "this release does not price a shuffle that changes its length",
    )
}
