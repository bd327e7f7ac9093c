//! Shuffles.

mod by_register;
mod patterns;
mod subvectors;

use costlit_cost_tables::{CostKind, FourLaneShuffles, Op, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{AArch64, registers};
use crate::classify::{Mask, Node, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::shuffles;
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::query::{Cast, Compare, Shuffle};

/// The lanes of a mask, and a load that feeds it, bear on the cost.
const SEES_MASKS: Behaviour = Behaviour::since(Release::Llvm18);
/// An extraction is priced as a shuffle of one source, which is free if no lane moves.
const EXTRACTS_BY_SHUFFLING: Behaviour = Behaviour::since(Release::Llvm19);
const SHUFFLES_SCALABLE_VECTORS: Behaviour = Behaviour::since(Release::Llvm14);
const SHUFFLES_QUADWORDS: Behaviour = Behaviour::since(Release::Llvm21);
/// A mask that moves no lane is taken to repeat the first quadword, and so is not free.
const QUADWORDS_COME_FIRST: Behaviour = Behaviour::only(Release::Llvm21);
/// The steps of a scalable splice are charged their throughput in every kind.
const SPLICES_AT_THROUGHPUT: Behaviour = Behaviour::until(Release::Llvm20);

pub(super) fn price(target: &AArch64, cx: &Context, query: &Shuffle) -> Cost {
    if let Some(cost) = by_register::price(cx, query) {
        return cost;
    }
    let query = &shuffles::refined(cx, query);
    let whole = match query.shape {
        ShuffleShape::Insert { .. } => query.to,
        _ => query.from,
    };
    let legal = cx.legalize(whole);
    let by_quadwords = || within_quadwords(target, cx, query, &legal);
    subvectors::aligned_extraction(cx, query, &legal)
        .or_else(|| replicating_load(target, cx, query, &legal))
        .or_else(|| cx.has(QUADWORDS_COME_FIRST).then(by_quadwords)?)
        .or_else(|| by_mask(cx, query, &legal))
        .or_else(by_quadwords)
        .or_else(|| by_shape(cx, query, &legal))
        .unwrap_or_else(|| subvectors::by_lanes(cx, query, &legal))
}

/// One SVE instruction repeats the first 128 bits. SVE2.1 can also repeat one lane of every 128.
fn within_quadwords(
    target: &AArch64,
    cx: &Context,
    query: &Shuffle,
    legal: &Legal,
) -> Option<Cost> {
    let ty = query.from;
    let applies = cx.has(SHUFFLES_QUADWORDS)
        && target.scalable_vectors
        && query.shape == ShuffleShape::OneSource
        && ty.is_fixed()
        && !ty.is_pointer()
        && !query.mask.is_empty()
        && ty.bits().is_multiple_of(128);
    let segments = u32::try_from(ty.bits() / 128).ok().filter(|_| applies)?;
    let mask = mask_of(query, ty);
    let length = mask
        .len()
        .checked_div(segments)
        .filter(|&length| length > 0)?;
    let is_single = patterns::repeats_first_segment(mask, length)
        || target.quadword_shuffles && patterns::repeats_lane_of_each_segment(mask, length);
    is_single.then(|| cx.per_register(legal, cx.number("one-shuffle")))
}

/// `ld1r` loads a value into every lane, and takes no more room than a load.
fn replicating_load(
    target: &AArch64,
    cx: &Context,
    query: &Shuffle,
    legal: &Legal,
) -> Option<Cost> {
    let lane_bits = query.from.lane_bits();
    let applies = cx.has(SEES_MASKS)
        && cx.kind.is(CostKind::CodeSize)
        && query.shape == ShuffleShape::Broadcast
        && target.neon
        && legal.ty.is_fixed()
        && !query.from.is_pointer()
        && matches!(lane_bits, 8 | 16 | 32 | 64)
        && legal.ty.lanes() * lane_bits >= 64;
    let load = loaded_source(query).filter(|_| applies)?;
    Some(cx.through("folded into", load, Cost::FREE))
}

fn loaded_source<'a>(query: &Shuffle<'a>) -> Option<Node<'a>> {
    query.inst?.operand(0).being(Opcode::Load)
}

fn mask_of<'a>(query: &Shuffle<'a>, source: Ty) -> Mask<'a> {
    Mask {
        lanes: query.mask,
        width: source.lanes(),
    }
}

/// Masks whose lanes, and not just their shape, decide the cost.
fn by_mask(cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
    let ty = legal.original;
    if ty.is_scalable() || query.mask.is_empty() || !cx.has(SEES_MASKS) {
        return None;
    }
    let has_table = ty.lanes() == 4 && matches!(ty.lane_bits(), 16 | 32) && !ty.is_pointer();
    if let Some(cost) = FourLaneShuffles::aarch64()
        .cost(query.mask)
        .filter(|_| has_table)
    {
        return Some(cx.rule("the table of four-lane shuffles", cost.into()));
    }
    let is_general = matches!(
        query.shape,
        ShuffleShape::OneSource | ShuffleShape::TwoSources | ShuffleShape::Extract { .. }
    );
    let mask = mask_of(query, ty);
    if !legal.ty.is_fixed() || !cx.has(EXTRACTS_BY_SHUFFLING) {
        return None;
    }
    if is_general && mask.moves().all(|(to, from)| to == from) {
        return Some(cx.free("every lane stays where it is"));
    }
    let is_general = is_general || matches!(query.shape, ShuffleShape::Insert { .. });
    let pattern = patterns::single_instruction(cx, query.mask, legal.ty)
        .filter(|_| is_general && legal.ty.lanes() == mask.len())?;
    Some(cx.rule(pattern, cx.number("one-shuffle")))
}

fn by_shape(cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
    let shape = match query.shape {
        ShuffleShape::Insert { .. } | ShuffleShape::TwoSources => return None,
        ShuffleShape::Extract { .. }
            if legal.ty.is_scalable() || !cx.has(EXTRACTS_BY_SHUFFLING) =>
        {
            return None;
        }
        ShuffleShape::Extract { .. } => ShuffleShape::OneSource,
        ShuffleShape::Splice { index } if query.from.is_scalable() => {
            return Some(match cx.has(SPLICES_AT_THROUGHPUT) {
                true => scalable_splice(&cx.in_kind(CostKind::Throughput), legal, index),
                false => scalable_splice(cx, legal, index),
            });
        }
        shape => shape,
    };
    let has_rows = legal.ty.is_vector()
        && !registers::is_wider_than_neon(legal.ty)
        && (legal.ty.is_fixed() || cx.has(SHUFFLES_SCALABLE_VECTORS));
    has_rows
        .then(|| cx.legal_row(Op::Shuffle, shape.class(), legal))?
        .and_then(Row::cost)
}

/// Predicates are spliced as integers, and an index from the end needs a predicate of its own.
fn scalable_splice(cx: &Context, legal: &Legal, index: i64) -> Cost {
    let mut register = legal.ty;
    let mut each = cx.number("one-shuffle");
    if register.is_bool() && legal.valid {
        register = register.with_int(128 / register.lanes());
        each += cx.cast(&Cast::new(Op::ZExt, register, legal.ty))
            + cx.cast(&Cast::new(Op::Trunc, legal.ty, register));
    }
    if index < 0 {
        each += cx.compare(&Compare::new(Op::ICmp, register, None))
            + cx.compare(&Compare::new(Op::Select, register, None));
    }
    cx.per_register(legal, each)
}
