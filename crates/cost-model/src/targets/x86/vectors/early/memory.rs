//! Loads and stores, of whole registers or of single lanes.

use costlit_cost_tables::{Op, Ty};

use super::super::memory::access;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::{Compare, Lane, Memory};

pub(in super::super) fn price(cx: &Context, query: &Memory) -> Cost {
    let (ty, legal) = (query.ty, cx.legalize(query.ty));
    if ty.lanes() == 3 && !ty.is_pointer() && matches!(ty.lane_bits(), 32 | 64) {
        cx.number("three-lane-access")
    } else if ty.lanes().is_power_of_two() {
        cx.per_register(&legal, access(cx, legal.ty.bits().div_ceil(8) as u32))
    } else {
        let each = generic::memory::plain(cx, &query.plain(ty.element()));
        let moves = generic::memory::moving_lanes(cx, query);
        cx.rule("one lane at a time", each * ty.lanes() + moves)
    }
}

pub(in super::super) fn indexed_by_lanes(cx: &Context, query: &Memory) -> Cost {
    let ty = query.ty;
    let op = match query.is_load() {
        true => Op::InsertElement,
        false => Op::ExtractElement,
    };
    let moves = (0..ty.lanes()).map(|index| cx.lane(&Lane::new(op, ty, index)));
    let mut cost = cx.memory(&query.plain(ty.element())) * ty.lanes() + moves.sum::<Cost>();
    if query.variable_mask {
        let test = cx.compare(&Compare::new(Op::ICmp, Ty::I1, None)) + cx.control(Op::Br, None);
        cost += cx.take_apart(ty.with_int(1)) + test * ty.lanes();
    }
    cx.rule("one lane at a time", cost)
}
