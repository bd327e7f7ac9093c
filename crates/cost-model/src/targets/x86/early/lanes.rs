//! Inserts and extracts.

use costlit_cost_tables::{Op, Ty};

use super::XMM_BITS;
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::lanes::scalar_registers;
use crate::query::{Lane, Shuffle};

pub(super) fn price(cx: &Context, query: &Lane) -> Cost {
    let extracts = query.op == Op::ExtractElement;
    let Some(index) = query.index else {
        let pointer = if extracts && query.ty.is_pointer() {
            cx.number("to-integer-register")
        } else {
            Cost::FREE
        };
        return scalar_registers(cx, query.ty) + pointer;
    };
    let register = cx.legalize(query.ty).ty;
    if !register.is_vector() {
        return cx.free("the lanes are in scalar registers already");
    }
    let xmm = register.with_lanes(register.lanes() / register.bits().div_ceil(XMM_BITS) as u32);
    let index = index % register.lanes();
    let reaching = match (index < xmm.lanes(), extracts) {
        (true, _) => Cost::FREE,
        (false, true) => cx.number("subvector-move"),
        (false, false) => cx.number("subvector-move") * 2,
    };
    reaching + within_xmm(cx, query, xmm, index % xmm.lanes())
}

fn within_xmm(cx: &Context, query: &Lane, xmm: Ty, index: u32) -> Cost {
    let Lane { op, ty, .. } = *query;
    let transfer = || {
        if ty.is_float() {
            Cost::FREE
        } else {
            cx.number("to-integer-register")
        }
    };
    if index == 0 && (ty.is_float() || op == Op::ExtractElement && ty.is_int()) {
        return cx.rule("lane zero needs no shuffle", transfer());
    }
    cx.register_row(op, "", xmm).unwrap_or_else(|| {
        if op == Op::ExtractElement {
            return cx.number("piece-move") + transfer();
        }
        let is_short = ty.lane_bits() == xmm.lane_bits() && ty.bits() < XMM_BITS;
        let merged = if is_short {
            ty
        } else {
            ty.with_lanes(xmm.lanes())
        };
        cx.shuffle(&Shuffle::new(ShuffleShape::TwoSources, merged)) + transfer()
    })
}
