//! Shuffles until LLVM 19, when a shape costs the same for each register whatever its mask.

use super::shuffles::{by_register, of_one_register, piece};
use crate::classify::{Mask, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::shuffles::COARSE_SHUFFLES;
use crate::legalize::Legal;
use crate::query::Shuffle;

pub(super) fn price(cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
    let registers = match query.shape {
        _ if !legal.ty.is_vector() => return None,
        ShuffleShape::OneSource if legal.parts > 1 => return one_source(cx, query, legal),
        ShuffleShape::Broadcast => 1,
        // Each register of the result merges every register of both sources.
        ShuffleShape::TwoSources => legal
            .parts
            .saturating_mul(legal.parts.saturating_mul(2) - 1),
        _ => legal.parts,
    };
    Some(cx.rule(
        legal,
        of_one_register(cx, query, legal.ty, false)? * registers,
    ))
}

/// The one shape whose mask is followed. Lanes past the first source are overlooked, and a
/// register that changes its place is copied.
fn one_source(cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
    if cx.has(COARSE_SHUFFLES) {
        return by_register(
            cx,
            &Shuffle {
                mask: &[],
                ..*query
            },
            legal,
        );
    }
    let width = piece(legal)?.lanes();
    let end = query.from.lanes().next_multiple_of(width) as i32;
    let within = |&lane: &i32| if lane < end { lane } else { -1 };
    let mask = &Vec::from_iter(query.mask.iter().map(within));
    let is_copy = |&(lanes, place): &(&[i32], u32)| {
        let mut moves = Mask { lanes, width }.moves();
        moves.clone().next().is_some_and(|(_, first)| {
            let source = first / width;
            source != place && moves.all(|(to, from)| from == source * width + to)
        })
    };
    let copies = mask.chunks(width as usize).zip(0..).filter(is_copy).count();
    let shuffles = by_register(cx, &Shuffle { mask, ..*query }, legal)?;
    Some(shuffles + cx.number("subvector-move") * copies as u32)
}
