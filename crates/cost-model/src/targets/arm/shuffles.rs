//! Shuffles.

use costlit_cost_tables::{CostKind, Op};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{Arm, is_mve_vector, mve_instructions, ticks};
use crate::classify::{Mask, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::shuffles;
use crate::legalize::Legal;
use crate::query::Shuffle;

/// A shuffle that reverses small blocks is one MVE instruction.
const SEES_BLOCK_REVERSALS: Behaviour = Behaviour::after(Release::Llvm12);
/// A shuffle that an interleaving load or store can do is priced as that access.
const SEES_INTERLEAVING_ACCESSES: Behaviour = Behaviour::since(Release::Llvm22);
/// A shuffle is charged its throughput in every kind.
const SHUFFLES_AT_THROUGHPUT: Behaviour = Behaviour::until(Release::Llvm20);

impl Arm {
    pub(super) fn price_shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        match cx.has(SHUFFLES_AT_THROUGHPUT) {
            true => self.by_shape(&cx.in_kind(CostKind::Throughput), query),
            false => self.by_shape(cx, query),
        }
    }

    fn by_shape(&self, cx: &Context, query: &Shuffle) -> Cost {
        let query = &shuffles::refined(cx, query);
        let legal = cx.legalize(query.from);
        let special = self.neon.then(|| with_neon(cx, query, &legal)).flatten();
        special
            .or_else(|| {
                (self.mve && is_mve_vector(legal.ty)).then(|| with_mve(cx, query, &legal))?
            })
            .unwrap_or_else(|| self.in_beats(cx, query.from, shuffles::by_lanes(cx, query)))
    }
}

fn with_neon(cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
    use ShuffleShape::*;
    matches!(query.shape, Broadcast | Reverse | Blend).then(|| {
        cx.legal_row(Op::Shuffle, query.shape.class(), legal)?
            .cost()
    })?
}

fn with_mve(cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
    if query.shape == ShuffleShape::Broadcast {
        return Some(mve_instructions(cx, legal));
    }
    let mask = Mask {
        lanes: query.mask,
        width: query.from.lanes(),
    };
    if mask.lanes.is_empty() || !cx.has(SEES_BLOCK_REVERSALS) {
        return None;
    }
    with_interleaving_access(cx, query, mask, legal).or_else(|| {
        let reverses =
            mask.len() <= legal.ty.lanes() && reverses_blocks(mask, legal.ty.lane_bits());
        reverses.then(|| cx.rule("one vrev", mve_instructions(cx, legal)))
    })
}

/// A shuffle that `vld2`, `vld4`, `vst2` or `vst4` does on the way from or to memory.
fn with_interleaving_access(
    cx: &Context,
    query: &Shuffle,
    mask: Mask,
    legal: &Legal,
) -> Option<Cost> {
    let shuffle = query.inst.filter(|_| cx.has(SEES_INTERLEAVING_ACCESSES))?;
    let most = cx
        .settings
        .flags
        .number("mve-max-interleave-factor")
        .map(i64::from)
        .or_else(|| cx.quantity("mve-interleave-factor"))?;
    let any_factor = |fits: fn(Mask, u32) -> bool| {
        [2, 4]
            .into_iter()
            .any(|factor| i64::from(factor) <= most && fits(mask, factor))
    };
    if let Some(load) = shuffle
        .operand(0)
        .being(Opcode::Load)
        .filter(|_| any_factor(takes_one_field))
    {
        let groups = (legal.parts / cx.quantity("mve-registers-for-each-load")? as u32).max(1);
        return Some(cx.through("done with", load, Cost::from(groups) * ticks(cx)));
    }
    let store = shuffle.sole_use()?.being(Opcode::Store)?;
    any_factor(interleaves).then(|| cx.through("done with", store, mve_instructions(cx, legal)))
}

/// Every `factor`th lane: `1,3,5,7`.
fn takes_one_field(mask: Mask, factor: u32) -> bool {
    (0..factor).any(|field| mask.moves().all(|(to, from)| from == to * factor + field))
}

/// `factor` runs of consecutive lanes, taken in turn: `0,4,1,5`.
fn interleaves(mask: Mask, factor: u32) -> bool {
    let run_length = mask.len() / factor;
    let is_run = |field| {
        let lanes = mask.moves().filter(move |(to, _)| to % factor == field);
        let mut starts = lanes.map(|(to, from)| from.checked_sub(to / factor));
        starts.next().is_none_or(|first| {
            first.is_some_and(|start| start + run_length <= 2 * mask.width)
                && starts.all(|start| start == first)
        })
    };
    mask.len().is_multiple_of(factor) && run_length.is_power_of_two() && (0..factor).all(is_run)
}

/// Reverses the lanes of each halfword, word or doubleword.
fn reverses_blocks(mask: Mask, lane_bits: u32) -> bool {
    let lane_counts = [16, 32, 64].into_iter().map(|bits| bits / lane_bits);
    lane_counts
        .filter(|&lanes| lanes > 1)
        .any(|lanes| mask.moves().all(|(to, from)| from == to ^ (lanes - 1)))
}
