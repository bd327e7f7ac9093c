//! Shuffles of fixed vectors that have no simple shape.

use costlit_release::{Behaviour, Release};

use super::super::groups::Group;
use super::super::memory;
use super::{by_register, patterns};
use crate::classify::ShuffleShape;
use crate::cost::Cost;
use crate::query::Shuffle;

const KNOWS_DOUBLING: Behaviour = Behaviour::since(Release::Llvm20);
const KNOWS_SLIDES: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn price(group: &Group, query: &Shuffle) -> Option<Cost> {
    let sources = match query.shape {
        ShuffleShape::OneSource => 1,
        ShuffleShape::TwoSources | ShuffleShape::Transpose => 2,
        _ => return None,
    };
    let of_one_source = || interleaving(group, query).or_else(|| doubling(group, query));
    ((sources == 1).then(of_one_source).flatten())
        .or_else(|| slides(group, query))
        .or_else(|| gathers(group, query, sources))
        .or_else(|| by_register::of_several_groups(group, query))
}

/// Two widening instructions put a pair of lanes into each wider lane.
fn interleaving(group: &Group, query: &Shuffle) -> Option<Cost> {
    let can_widen = group.ty().lane_bits() < group.target.elen;
    (can_widen && patterns::interleaves(query.mask))
        .then(|| group.each(group.each_pass(group.cx.number("vector-instruction") * 2)))
}

/// The first lanes over and over: they are copied, and slid up behind themselves, until they fill the vector.
fn doubling(group: &Group, query: &Shuffle) -> Option<Cost> {
    let Group { target, cx, .. } = *group;
    let period =
        patterns::period(query.mask).filter(|_| cx.has(KNOWS_DOUBLING) && !group.ty().is_bool())?;
    let doublings = (query.mask.len() as u32 / period).ilog2();
    let double = |step: u32| {
        let half = query.from.fixed(period << step);
        let whole = half.fixed(half.lanes() * 2);
        let copy = target.group(cx, whole);
        copy.each(copy.each_pass(cx.number("vector-instruction")))
            + cx.shuffle(&Shuffle::insert(half, whole, half.lanes()))
    };
    Some((0..doublings).map(double).sum())
}

/// One slide, or two that a mask chooses between.
fn slides(group: &Group, query: &Shuffle) -> Option<Cost> {
    if !group.cx.has(KNOWS_SLIDES) || group.legal.parts > 1 || query.mask.len() <= 2 {
        return None;
    }
    let distances = patterns::slide_distances(query.mask, query.from.lanes())?;
    let moving = distances.iter().filter(|&&distance| distance != 0);
    let sliding: Cost = moving.map(|_| group.lanewise()).sum();
    Some(match distances.len() {
        1 => sliding,
        _ => sliding + memory::constant(group.cx, query.from.with_int(1)),
    })
}

/// A gather from each source, by indices from the constant pool.
fn gathers(group: &Group, query: &Shuffle, sources: u32) -> Option<Cost> {
    let (cx, ty) = (group.cx, group.ty());
    let outruns_its_indices = ty.lane_bits() == 8 && ty.lanes() > 256;
    if group.legal.parts > 1 || outruns_its_indices {
        return None;
    }
    let indices = match ty.lane_bits() > group.target.xlen {
        true => ty.with_int(16),
        false => ty.as_int(),
    };
    let gathering = (memory::constant(cx, indices) + group.gather()) * sources;
    Some(match sources {
        1 => gathering,
        _ => gathering + memory::constant(cx, query.from.with_int(1)),
    })
}
