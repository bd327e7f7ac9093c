//! Shuffles, by their shape alone.

use costlit_cost_tables::{Op, Ty};

use super::XMM_BITS;
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::shuffles::by_lanes;
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::query::Shuffle;

pub(super) fn price(cx: &Context, query: &Shuffle) -> Cost {
    let legal = cx.legalize(query.from);
    let measured = match query.shape {
        ShuffleShape::Transpose => {
            return price(
                cx,
                &Shuffle {
                    shape: ShuffleShape::TwoSources,
                    ..*query
                },
            );
        }
        ShuffleShape::Extract { index, part } => extraction(cx, &legal, index, part),
        ShuffleShape::OneSource if legal.parts > 1 => one_source_across_registers(cx, &legal),
        shape => short_vector(cx, shape, query.from).or_else(|| by_register(cx, shape, legal)),
    };
    measured.unwrap_or_else(|| by_lanes(cx, query))
}

/// A vector that fills only part of a register may need fewer instructions than a full one.
fn short_vector(cx: &Context, shape: ShuffleShape, ty: Ty) -> Option<Cost> {
    let is_short = ty.bits() < XMM_BITS && ty.lanes().is_power_of_two();
    is_short
        .then(|| cx.exact_row(Op::Shuffle, shape.class(), ty, None))??
        .cost()
}

fn by_register(cx: &Context, shape: ShuffleShape, legal: Legal) -> Option<Cost> {
    let parts = match shape {
        ShuffleShape::Broadcast => 1,
        // Each register of the result merges every register of both sources.
        ShuffleShape::TwoSources => legal.parts.saturating_mul(2 * legal.parts - 1),
        _ => legal.parts,
    };
    cx.legal_row(Op::Shuffle, shape.class(), &Legal { parts, ..legal })
        .and_then(Row::cost)
}

fn one_source_across_registers(cx: &Context, legal: &Legal) -> Option<Cost> {
    let whole = legal.original;
    if !legal.ty.is_vector() || legal.ty.lane_bits() != whole.lane_bits() || whole.is_pointer() {
        return None;
    }
    let sources = whole.lanes().div_ceil(legal.ty.lanes());
    let merge = cx.shuffle(&Shuffle::new(ShuffleShape::TwoSources, legal.ty));
    Some(cx.per_register(legal, merge * (sources - 1)))
}

fn extraction(cx: &Context, whole: &Legal, index: u32, part: Ty) -> Option<Cost> {
    let register_lanes = Some(whole.ty).filter(|ty| ty.is_vector())?.lanes();
    if index.is_multiple_of(register_lanes) {
        return Some(cx.free("it starts where a register does"));
    }
    let held = Some(cx.legalize(part)).filter(|held| held.ty.is_vector())?;
    let held_lanes = held.ty.lanes();
    if index.is_multiple_of(held_lanes) && register_lanes.is_multiple_of(held_lanes) {
        return Some(cx.per_register(&held, cx.number("subvector-move")));
    }
    let is_aligned_piece = held_lanes > part.lanes()
        && index.is_multiple_of(part.lanes())
        && held_lanes.is_multiple_of(part.lanes())
        && held.ty.element() == whole.ty.element()
        && held.ty.lane_bits() == part.lane_bits()
        && !part.is_pointer();
    is_aligned_piece.then(|| {
        let start = index % register_lanes / held_lanes * held_lanes;
        let piece = if part.bits() >= 32 {
            "piece-move"
        } else {
            "small-piece-move"
        };
        cx.shuffle(&Shuffle::extract(held.ty, whole.ty, start)) + cx.number(piece)
    })
}
