//! Building a vector with `pinsr` or `insertps`.

use costlit_cost_tables::Scalar;

use super::super::building::{moved, runs};
use super::super::xmm_of;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::lanes::one_by_one_repeating;
use crate::legalize::Legal;
use crate::query::Lanes;

/// Each 128 bits that get a lane are moved into place, and first out of it if they keep another.
pub(in super::super) fn by_insertion(cx: &Context, query: &Lanes, legal: &Legal) -> Cost {
    let (register, xmm) = (legal.ty.lanes(), xmm_of(legal.ty).lanes());
    if xmm == register {
        return one_by_one_repeating(cx, query, register);
    }
    let is_free = |lane: &u32| legal.ty.scalar() == Scalar::F32 && lane.is_multiple_of(xmm);
    let insertions = query.indices().filter(|lane| !is_free(lane)).count() as u32;
    let moves_of = |piece: std::ops::Range<u32>| {
        let count = moved(query, &piece);
        let is_upper = !piece.start.is_multiple_of(register);
        u32::from(count > 0) + u32::from(count > 0 && count < piece.len() && is_upper)
    };
    let moves = runs(0..query.ty.lanes(), xmm).map(moves_of).sum();
    cx.number("lane-move") * insertions + cx.number("upper-xmm-move") * moves
}
