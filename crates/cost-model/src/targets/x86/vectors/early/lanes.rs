//! Inserts and extracts.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::super::lanes::through_the_stack;
use super::super::{XMM_BITS, xmm_of};
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::lanes::scalar_registers;
use crate::query::{Lane, Shuffle};

const VARIABLE_INDEX_SPILLS: Behaviour = Behaviour::since(Release::Llvm14);

pub(in super::super) fn price(cx: &Context, query: &Lane) -> Cost {
    let extracts = query.op == Op::ExtractElement;
    let Some(index) = query.index else {
        if cx.has(VARIABLE_INDEX_SPILLS) {
            return through_the_stack(cx, query.op, query.ty);
        }
        let pointer = if extracts && query.ty.is_pointer() {
            cx.number("integer-move")
        } else {
            Cost::FREE
        };
        return scalar_registers(cx, query.ty) + pointer;
    };
    let register = cx.legalize(query.ty).ty;
    if !register.is_fixed() {
        return cx.free("the lanes are in scalar registers already");
    }
    let xmm = xmm_of(register);
    let index = index % register.lanes();
    let reaching = match (index < xmm.lanes(), extracts) {
        (true, _) => Cost::FREE,
        (false, true) => cx.number("upper-xmm-move"),
        (false, false) => cx.number("upper-xmm-move") * 2,
    };
    reaching + within_xmm(cx, query, xmm, index % xmm.lanes())
}

fn within_xmm(cx: &Context, query: &Lane, xmm: Ty, index: u32) -> Cost {
    let Lane { op, ty, .. } = *query;
    let transfer = || {
        if ty.is_float() {
            Cost::FREE
        } else {
            cx.number("integer-move")
        }
    };
    if index == 0 && (ty.is_float() || op == Op::ExtractElement && ty.is_int()) {
        return cx.rule("lane zero needs no shuffle", transfer());
    }
    cx.register_row(op, "", xmm).unwrap_or_else(|| {
        if op == Op::ExtractElement {
            return cx.number("shuffle-to-first-lane") + transfer();
        }
        let is_short = ty.lane_bits() == xmm.lane_bits() && ty.bits() < XMM_BITS.into();
        let merged = if is_short {
            ty
        } else {
            ty.with_lanes(xmm.lanes())
        };
        cx.shuffle(&Shuffle::new(ShuffleShape::TwoSources, merged)) + transfer()
    })
}
