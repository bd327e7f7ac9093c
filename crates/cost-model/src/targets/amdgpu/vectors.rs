//! Lanes, byte vectors in memory, and reductions.
//!
//! Lanes of 32 bits or more are registers of their own, so moving them is free. Narrower lanes
//! share a register, and cost something wherever they change their place in it.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::{AmdGpu, REGISTER_BITS, addresses, rates};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::lookup::Row;
use crate::query::{Lane, Memory, Reduction};

const PACKS_BYTE_ACCESSES: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn lane(cx: &Context, gpu: &AmdGpu, query: &Lane) -> Cost {
    match (query.ty.lane_bits(), query.index) {
        (16, Some(0)) if gpu.has_16_bit => {
            cx.free("16-bit instructions read the low half directly")
        }
        (..REGISTER_BITS, _) => generic::lanes::scalar_registers(cx, query.ty),
        (_, Some(_)) => cx.free("the lane is a register of its own"),
        (_, None) => cx.number("indexed-register"),
    }
}

/// A vector of bytes moves in the widest accesses of its address space.
pub(super) fn byte_access(cx: &Context, query: &Memory) -> Option<Cost> {
    if !cx.has(PACKS_BYTE_ACCESSES) || !query.ty.is_vector() || query.ty.element() != Ty::I8 {
        return None;
    }
    let widest = match query.address_space {
        addresses::GLOBAL | addresses::CONSTANT | addresses::CONSTANT_32_BIT => {
            "widest-global-access"
        }
        space if addresses::is_buffer(cx, space) => "widest-global-access",
        addresses::PRIVATE => "widest-private-access",
        _ => "widest-access",
    };
    let accesses = (query.ty.bits() - 1).div_ceil(u64::try_from(cx.quantity(widest)?).ok()?);
    Some(cx.number("memory-access") * u32::try_from(accesses).ok()?)
}

pub(super) fn reduction(cx: &Context, gpu: &AmdGpu, query: &Reduction) -> Cost {
    let Reduction {
        op, ty, ordered, ..
    } = *query;
    let is_packed = gpu.packs && ty.lane_bits() == 16 && !ordered;
    let is_sum = matches!(
        op,
        Op::ReduceAdd
            | Op::ReduceMul
            | Op::ReduceAnd
            | Op::ReduceOr
            | Op::ReduceXor
            | Op::ReduceFAdd
            | Op::ReduceFMul
    );
    if is_packed {
        let rate = cx.number(if is_sum {
            "packed-reduction"
        } else {
            "packed-extreme-reduction"
        });
        return cx.per_register(&rates::charged(cx, ty), rate);
    }
    let exception = cx.exact_row(op, if ordered { "ordered" } else { "" }, ty, None);
    exception
        .and_then(Row::cost)
        .unwrap_or_else(|| generic::reductions::expanded(cx, query))
}
