//! Loads and stores: plain, masked, gathered and scattered.

use costlit_cost_tables::{CostKind, Op, Scalar, Ty};
use costlit_release::{Behaviour, Release};

use super::subtarget::{GRANULE_BITS, factor};
use super::{AArch64, registers};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::memory;
use crate::legalize::Legal;
use crate::query::Memory;

const REFUSES_PARTS_OF_PREDICATES: Behaviour = Behaviour::since(Release::Llvm19);
const SPLITS_RAGGED_ACCESSES: Behaviour = Behaviour::since(Release::Llvm18);
/// Only short vectors of bytes are charged for their wider lanes.
const WIDENS_ONLY_BYTES: Behaviour = Behaviour::until(Release::Llvm12);
const POINTERS_LOOK_PROMOTED: Behaviour = Behaviour::only(Release::Llvm14);
/// Before, SVE is known only to gather and scatter scalable vectors.
const SVE_MASKS_ACCESSES: Behaviour = Behaviour::since(Release::Llvm14);
/// A gather or a scatter that SVE has no instruction for is left to the generic rules.
const CHECKS_INDEXED_LANES: Behaviour = Behaviour::since(Release::Llvm18);

pub(super) fn plain(target: &AArch64, cx: &Context, query: &Memory) -> Cost {
    let ty = query.ty;
    if let Some(invalid) = registers::refuse_single_lane_access(cx, ty) {
        return invalid;
    }
    let is_part_of_predicate = ty.is_scalable() && ty.is_bool() && !ty.lanes().is_multiple_of(16);
    if is_part_of_predicate && cx.has(REFUSES_PARTS_OF_PREDICATES) {
        return cx.rule("only whole predicates can be accessed", Cost::INVALID);
    }
    let legal = cx.legalize(ty);
    let whole_registers = || cx.per_register(&legal, cx.number("memory-access"));
    if cx.has(WIDENS_ONLY_BYTES) && !cx.is_throughput()
        || legal.valid && cx.kind.is(CostKind::Latency)
    {
        cx.number("memory-access")
    } else if is_slow_store(target, query, &legal) && cx.is_throughput() {
        cx.per_register(&legal, cx.number("misaligned-store"))
    } else if target.is_neon_vector(ty) && cx.is_throughput() {
        in_pieces(cx, query, &legal).unwrap_or_else(whole_registers)
    } else {
        whole_registers()
    }
}

fn is_slow_store(target: &AArch64, query: &Memory, legal: &Legal) -> bool {
    target.slow_misaligned_store
        && query.op == Op::Store
        && legal.ty.is_fixed()
        && registers::is_granule(legal.ty)
        && query.align < 16
}

/// NEON neither extends as it loads, nor accesses a part of a register that is no power of two.
fn in_pieces(cx: &Context, query: &Memory, legal: &Legal) -> Option<Cost> {
    let ty = query.ty;
    if cx.has(WIDENS_ONLY_BYTES) {
        return short_bytes(cx, query);
    }
    if ty.is_pointer() && !cx.has(POINTERS_LOOK_PROMOTED) {
        return None;
    }
    if registers::changes_lane_width(legal) || ty.is_pointer() {
        return Some(if ty == Ty::I8.fixed(4) {
            cx.number("four-bytes-in-wider-lanes")
        } else {
            cx.number("access-and-move") * ty.lanes()
        });
    }
    let is_ragged =
        cx.has(SPLITS_RAGGED_ACCESSES) && query.align == 1 && ty.bits() < GRANULE_BITS.into();
    is_ragged.then(|| {
        let pieces = cx.number("memory-access") * ty.lanes().count_ones();
        cx.rule("in pieces that are powers of two", pieces)
    })
}

/// The cost grows with the square of the lanes, so that a loop needs much else to be worth it.
fn short_bytes(cx: &Context, query: &Memory) -> Option<Cost> {
    let (lanes, enough) = (query.ty.lanes(), if query.is_load() { 8 } else { 4 });
    (query.ty.element() == Ty::I8 && lanes < enough)
        .then(|| cx.number("short-bytes") * (lanes * lanes))
}

/// Scalar accesses and SVE's extend and truncate the usual integers.
pub(super) fn converts(target: &AArch64, wide: Ty, narrow: Ty) -> bool {
    let in_sve = wide.is_scalable() || target.is_in_sve(wide);
    (in_sve || !wide.is_vector()) && narrow.is_int() && matches!(narrow.lane_bits(), 8 | 16 | 32)
}

pub(super) fn masked(target: &AArch64, cx: &Context, query: &Memory) -> Cost {
    let in_sve = match query.op {
        _ if target.is_neon_vector(query.ty) => None,
        Op::MaskedLoad | Op::MaskedStore if cx.has(SVE_MASKS_ACCESSES) => {
            Some(contiguous(cx, query))
        }
        _ if query.ty.is_fixed() && !cx.has(SVE_MASKS_ACCESSES) => None,
        Op::Gather | Op::Scatter => indexed(target, cx, query),
        _ => None,
    };
    in_sve.unwrap_or_else(|| memory::scalarized(cx, query))
}

fn contiguous(cx: &Context, query: &Memory) -> Cost {
    if query.ty.is_bool() && cx.has(REFUSES_PARTS_OF_PREDICATES) {
        return cx.rule("predicates have no masked access", Cost::INVALID);
    }
    registers::refuse_single_lane_access(cx, query.ty)
        .unwrap_or_else(|| cx.per_register(&cx.legalize(query.ty), cx.number("masked-access")))
}

fn indexed(target: &AArch64, cx: &Context, query: &Memory) -> Option<Cost> {
    let ty = query.ty;
    let has_lane = match ty.scalar() {
        Scalar::Int(bits) => matches!(bits, 1 | 8 | 16 | 32 | 64),
        Scalar::BF16 => target.bf16,
        other => matches!(
            other,
            Scalar::Ptr(_) | Scalar::F16 | Scalar::F32 | Scalar::F64
        ),
    };
    let has_instruction = target.sve_usable && has_lane && (ty.is_scalable() || ty.lanes() > 1);
    if !has_instruction && cx.has(CHECKS_INDEXED_LANES) {
        return None;
    }
    let legal = cx.legalize(ty);
    if ty.is_bool() && cx.has(REFUSES_PARTS_OF_PREDICATES) || !legal.ty.is_vector() {
        return Some(cx.rule("no SVE register has such lanes", Cost::INVALID));
    }
    let overhead = match query.op {
        Op::Gather => (target.gather_overhead).unwrap_or_else(|| factor(cx, "gather-overhead")),
        _ => (target.scatter_overhead).unwrap_or_else(|| factor(cx, "scatter-overhead")),
    };
    let each = cx.memory(&query.plain(ty.element())) * overhead;
    let cost = cx.per_register(&legal, each * target.assumed_lanes(cx, legal.ty));
    Some(registers::refuse_single_lane_access(cx, ty).unwrap_or(cost))
}
