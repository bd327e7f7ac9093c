//! Scalar extensions that a load or their users do.

use costlit_cost_tables::Op;
use costlit_ir::Opcode;

use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Cast, MemoryNeighbour};

/// An address can shift an extended index left by up to four bits.
const INDEX_SHIFTS: std::ops::RangeInclusive<u32> = 1..=4;

pub(super) fn folded(cx: &Context, query: &Cast) -> Option<Cost> {
    if !matches!(query.op, Op::ZExt | Op::SExt) || query.to.is_vector() {
        return None;
    }
    into_load(cx, query).or_else(|| into_users(cx, query.inst?))
}

fn into_load(cx: &Context, query: &Cast) -> Option<Cost> {
    let loads_extended = match query.from.lane_bits() {
        1 => query.op == Op::ZExt,
        bits => matches!(bits, 8 | 16 | 32),
    };
    let fits = matches!(query.to.lane_bits(), 8 | 16 | 32 | 64)
        && cx.legalize(query.to).parts == cx.legalize(query.from).parts;
    (query.beside == MemoryNeighbour::Plain && loads_extended && fits)
        .then(|| cx.free("the load that feeds it does the extension"))
}

/// Free if every user extends for itself, and so also if there is none.
fn into_users(cx: &Context, extension: Node) -> Option<Cost> {
    if extension.ty()?.is_vector() || !extension.users().all(|user| extends(user, extension)) {
        return None;
    }
    Some(match extension.users().next() {
        Some(user) => cx.through("folded into", user, Cost::FREE),
        None => cx.free("nothing uses it"),
    })
}

fn extends(user: Node, extension: Node) -> bool {
    match user.opcode() {
        Some(Opcode::Shl) => user.operand(1).integer().is_some(),
        Some(Opcode::Trunc) => user.type_id() == extension.operand(0).type_id(),
        Some(Opcode::GetElementPtr) => scales_by_shift(user, extension) == Some(true),
        _ => false,
    }
}

/// Whether, wherever a GEP uses `index`, the lowest set bit of the stride is in a shift's reach.
fn scales_by_shift(gep: Node, index: Node) -> Option<bool> {
    let (module, layout) = (gep.scope.module, gep.scope.layout);
    let mut indexed = gep.inst()?.source_type()?;
    for (position, operand) in gep.operands().skip(1).enumerate() {
        if position > 0 {
            let member = operand.uniform_integer().unwrap_or(0);
            indexed = module.ty(indexed).member(member as u64)?;
        }
        let shift = layout.store_size(module, indexed).trailing_zeros();
        let is_scalable = gep.scope.is_scalable(indexed);
        if operand == index && (is_scalable || !INDEX_SHIFTS.contains(&shift)) {
            return Some(false);
        }
    }
    Some(true)
}
