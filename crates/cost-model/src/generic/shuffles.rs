//! Shuffles.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::lanes;
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::lookup::Row;
use crate::lowering::Remembered;
use crate::query::{Lane, Lanes, Replication, Shuffle};

/// Shuffles are told apart by a few whole-vector shapes, and no rule looks at the mask again.
pub(crate) const COARSE_SHUFFLES: Behaviour = Behaviour::until(Release::Llvm14);
/// A shuffle of two sources that reads only the first is one of one source.
const SEES_UNREAD_SOURCE: Behaviour = Behaviour::since(Release::Llvm21);

/// Any one lane in every lane is a broadcast, and not only the first.
const BROADCASTS_ANY_LANE: Behaviour = Behaviour::since(Release::Llvm20);

pub(crate) fn price(cx: &Context, query: &Shuffle) -> Cost {
    let query = &refined(cx, query);
    let whole_vectors = query.shape.part().is_none();
    let row = || cx.legal_row(Op::Shuffle, query.shape.class(), &cx.legalize(query.from));
    whole_vectors
        .then(row)
        .flatten()
        .and_then(Row::cost)
        .unwrap_or_else(|| by_lanes(cx, query))
}

/// The query with the most specific shape that its mask fits.
pub(crate) fn refined<'a>(cx: &Context, query: &Shuffle<'a>) -> Shuffle<'a> {
    if cx.has(COARSE_SHUFFLES) {
        return *query;
    }
    let shape = match query.shape {
        ShuffleShape::TwoSources if !cx.has(SEES_UNREAD_SOURCE) => {
            ShuffleShape::of_general_pair(query.mask, query.from)
        }
        ShuffleShape::OneSource if !cx.has(BROADCASTS_ANY_LANE) => {
            ShuffleShape::of_one_source(query.mask, query.from)
        }
        shape => shape.refined(query.mask, query.from),
    };
    Shuffle { shape, ..*query }
}

/// Extracts and inserts every lane that moves.
pub(crate) fn by_lanes(cx: &Context, query: &Shuffle) -> Cost {
    let whole = query.from;
    if query.shape.part().unwrap_or(whole).is_scalable() && cx.has(lanes::REFUSES_SCALABLE_LANES) {
        return lanes::not_scalarizable(cx);
    }
    let cost = match query.shape {
        ShuffleShape::Broadcast => {
            run(cx, Op::ExtractElement, whole, 0, 1)
                + run(cx, Op::InsertElement, whole, 0, whole.lanes())
        }
        ShuffleShape::Extract { index, part } => {
            run(cx, Op::ExtractElement, whole, index, part.lanes())
                + run(cx, Op::InsertElement, part, 0, part.lanes())
        }
        ShuffleShape::Insert { index, part } => {
            run(cx, Op::ExtractElement, part, 0, part.lanes())
                + run(cx, Op::InsertElement, query.to, index, part.lanes())
        }
        _ => {
            run(cx, Op::ExtractElement, whole, 0, whole.lanes())
                + run(cx, Op::InsertElement, whole, 0, whole.lanes())
        }
    };
    cx.rule("one lane at a time", cost)
}

/// Moves consecutive lanes, each on its own.
fn run(cx: &Context, op: Op, ty: Ty, first: u32, count: u32) -> Cost {
    let afresh = |cx: &Context| {
        (first..first.saturating_add(count))
            .map(|index| cx.lane(&Lane::new(op, ty, index)))
            .sum()
    };
    match first == 0 && count == ty.lanes() {
        true => cx.remembered(Remembered::LoneLanes(op, ty), afresh),
        false => afresh(cx),
    }
}

pub(crate) fn replication(cx: &Context, query: &Replication) -> Cost {
    let Replication { from, factor, used } = *query;
    let read: Vec<bool> = used
        .chunks(factor as usize)
        .map(|copies| copies.contains(&true))
        .collect();
    let to = from.with_lanes(from.lanes() * factor);
    cx.lanes(&Lanes {
        op: Op::ExtractElement,
        ty: from,
        only: Some(&read),
    }) + cx.lanes(&Lanes {
        op: Op::InsertElement,
        ty: to,
        only: Some(used),
    })
}
