//! Extracting and inserting runs of lanes.

use costlit_release::{Behaviour, Release};

use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::shuffles;
use crate::legalize::Legal;
use crate::query::Shuffle;

const INSERTS_WHOLE_REGISTERS: Behaviour = Behaviour::since(Release::Llvm18);
const EXTRACTS_HALVES: Behaviour = Behaviour::since(Release::Llvm20);

/// The lower half of a register is free, and its upper half takes one move.
pub(super) fn aligned_extraction(cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
    let ShuffleShape::Extract { index, part } = query.shape else {
        return None;
    };
    let (register, half) = (legal.ty, legal.ty.lanes() / 2);
    match index {
        _ if !cx.has(EXTRACTS_HALVES) => None,
        _ if !register.is_fixed() || register.bits() < 128 || part.lanes() != half => None,
        0 => Some(cx.free("the part is the start of the same register")),
        _ => (index == half).then(|| cx.number("one-shuffle")),
    }
}

/// What is left when no instruction fits: whole registers if they line up, and else lanes.
pub(super) fn by_lanes(cx: &Context, query: &Shuffle, legal: &Legal) -> Cost {
    let aligned = match query.shape {
        ShuffleShape::Insert { index, part } if cx.has(INSERTS_WHOLE_REGISTERS) => {
            aligned_insertion(cx, legal, &cx.legalize(part), index)
        }
        _ => None,
    };
    aligned.unwrap_or_else(|| shuffles::by_lanes(cx, query))
}

fn aligned_insertion(cx: &Context, whole: &Legal, part: &Legal, index: u32) -> Option<Cost> {
    let lines_up = whole.ty.is_fixed()
        && whole.ty.bits() <= 128
        && part.ty.is_vector()
        && index.is_multiple_of(part.ty.lanes())
        && whole.ty.lanes().is_multiple_of(part.ty.lanes());
    lines_up.then(|| cx.per_register(part, cx.number("one-shuffle")))
}
