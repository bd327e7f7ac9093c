//! MVE's gathers and scatters.

use costlit_ir::Opcode;

use super::{Arm, is_enabled, ticks};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::Memory;

impl Arm {
    pub(super) fn price_gather(&self, cx: &Context, query: &Memory) -> Option<Cost> {
        let ty = query.ty;
        if !self.mve || !ty.is_fixed() || !is_enabled(cx, "enable-arm-maskedgatscat") {
            return None;
        }
        let accesses = cx.per_register(&cx.legalize(ty), cx.number("memory-access")) * ty.lanes();
        if is_one_instruction(query) {
            return Some(accesses * ticks(cx));
        }
        let mut cost = accesses + cx.build(ty) + cx.take_apart(ty);
        if query.variable_mask {
            cost += cx.number("mve-mask-lane-test") * ty.lanes();
        }
        Some(cx.rule("one lane at a time", cost))
    }
}

fn is_one_instruction(query: &Memory) -> bool {
    let (ty, bits) = (query.ty, query.ty.lane_bits());
    if ty.is_pointer() || bits < 8 || query.align < u64::from(bits / 8) {
        return false;
    }
    let lane_bits = converted_bits(query).unwrap_or(bits);
    let has_offsets =
        |call: Node| has_narrow_offsets(call.operand(usize::from(!query.is_load())), lane_bits);
    u64::from(lane_bits) * u64::from(ty.lanes()) == 128
        && (lane_bits == 32 || lane_bits < 32 && query.inst.is_some_and(has_offsets))
}

/// The lane width that a gather extends to, or that a scatter truncates from.
fn converted_bits(query: &Memory) -> Option<u32> {
    let call = query.inst?;
    let wide = match query.is_load() {
        true => call
            .sole_use()
            .filter(|user| user.is(Opcode::ZExt) || user.is(Opcode::SExt))?,
        false => call.operand(0).being(Opcode::Trunc)?.operand(0),
    };
    let wide = wide.ty()?;
    let converts = matches!(
        (query.ty.lane_bits(), wide.lane_bits()),
        (8 | 16, 32) | (8, 16)
    );
    (converts && wide.bits() == 128).then(|| wide.lane_bits())
}

/// Lanes narrower than a pointer hold unsigned offsets from one base, in bytes or in lanes.
fn has_narrow_offsets(pointers: Node, lane_bits: u32) -> bool {
    let pointers = pointers
        .being(Opcode::BitCast)
        .map_or(pointers, |cast| cast.operand(0));
    let Some(gep) = pointers
        .being(Opcode::GetElementPtr)
        .filter(|gep| gep.operands().len() == 2)
    else {
        return false;
    };
    let (scope, index) = (gep.scope, gep.operand(1));
    let element = gep.inst().and_then(|inst| inst.source_type());
    let scale = element.map_or(0, |ty| scope.layout.alloc_size(scope.module, ty));
    (scale == 1 || scale == u64::from(lane_bits / 8))
        && index.is(Opcode::ZExt)
        && index
            .operand(0)
            .ty()
            .is_some_and(|ty| ty.lane_bits() <= lane_bits)
}
