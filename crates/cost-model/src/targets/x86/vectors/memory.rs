//! Plain loads and stores.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{Vectors, XMM_BITS, early};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::legalize::Legal;
use crate::query::{Lanes, Memory, Shuffle};

const LOADS_UNIFORM_CONSTANTS_ONCE: Behaviour = Behaviour::since(Release::Llvm20);
const LOADS_STORED_CONSTANTS: Behaviour = Behaviour::after(Release::Llvm14);

/// `movd` moves so many bytes to or from the first lane. Fewer need `pinsr` or `pextr`.
const MOVD_BYTES: u32 = 4;
const YMM_BYTES: u32 = 32;

impl Vectors {
    pub(in super::super) fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        if !cx.is_throughput() {
            return cx.number("memory-access");
        }
        if cx.has(early::SCALARIZES_ODD_ACCESSES) {
            return early::memory::price(cx, query);
        }
        let legal = cx.legalize(query.ty);
        let access = if !query.ty.is_fixed() || !legal.ty.is_vector() {
            cx.per_register(&legal, cx.number("memory-access"))
        } else if XMM_BITS.is_multiple_of(query.ty.lane_bits()) {
            cx.rule(legal, in_pieces(cx, query, legal.ty))
        } else {
            return generic::memory::plain(cx, query);
        };
        let is_loaded = query.stored.is_constant() && cx.has(LOADS_STORED_CONSTANTS);
        if is_loaded && (legal.ty.is_vector() || legal.ty.is_float()) {
            return access
                + cx.rule(
                    "the constant is loaded first",
                    constant_load(cx, query, &legal),
                );
        }
        access
    }
}

/// A store whose address has a variable index, in the kinds that count micro-operations.
pub(in super::super) fn indexed_store(cx: &Context, inst: Node) -> Option<Cost> {
    let store = inst.being(Opcode::Store).filter(|_| !cx.is_throughput())?;
    let gep = store.operand(1).being(Opcode::GetElementPtr)?;
    let is_indexed = gep.operands().skip(1).any(|index| !index.is_constant());
    is_indexed.then(|| cx.through("indexed by", gep, cx.number("indexed-store")))
}

/// The first piece of a uniform constant serves for the others.
fn constant_load(cx: &Context, store: &Memory, legal: &Legal) -> Cost {
    let load = Memory::aligned(Op::Load, store.ty);
    let repeats = store.stored.is_uniform() && store.ty.is_fixed() && legal.ty.is_vector();
    match pieces(&load, legal.ty).next() {
        Some((_, bytes)) if repeats && cx.has(LOADS_UNIFORM_CONSTANTS_ONCE) => access(cx, bytes),
        _ => cx.memory(&load),
    }
}

fn in_pieces(cx: &Context, query: &Memory, register: Ty) -> Cost {
    pieces(query, register)
        .map(|(start, bytes)| access(cx, bytes) + placing(cx, query, register, start, bytes))
        .sum()
}

/// The first lane and the bytes of each access: whole registers, then ever smaller powers of two.
fn pieces(query: &Memory, register: Ty) -> impl Iterator<Item = (u32, u32)> {
    let ty = query.ty;
    // An aligned load cannot fault, so it may read more than is wanted.
    let safe_bytes = if query.is_load() { query.align } else { 1 };
    let lanes_in = move |bytes: u32| (bytes * 8 / ty.lane_bits()).max(1);
    let (mut bytes, mut done) = (register.bits().div_ceil(8) as u32, 0);
    std::iter::from_fn(move || {
        let (start, left) = (done, ty.lanes().checked_sub(done).filter(|&left| left > 0)?);
        while lanes_in(bytes) > left && u64::from(bytes) > safe_bytes.max(1) {
            bytes /= 2;
        }
        done = done.saturating_add(lanes_in(bytes));
        Some((start, bytes))
    })
}

pub(super) fn access(cx: &Context, bytes: u32) -> Cost {
    cx.number(match bytes {
        ..MOVD_BYTES => "short-vector-access",
        YMM_BYTES => "ymm-access",
        _ => "memory-access",
    })
}

/// Moves a piece that starts at lane `start` to or from its place in a register.
fn placing(cx: &Context, query: &Memory, register: Ty, start: u32, bytes: u32) -> Cost {
    if start.is_multiple_of(register.lanes()) {
        return Cost::FREE;
    }
    let ty = query.ty;
    let (xmm_lanes, lanes) = (XMM_BITS / ty.lane_bits(), bytes * 8 / ty.lane_bits());
    let mut cost = Cost::FREE;
    if start.is_multiple_of(xmm_lanes) {
        let part = ty.with_lanes(lanes.max(xmm_lanes));
        cost += cx.shuffle(&if query.is_load() {
            Shuffle::insert(part, ty, start)
        } else {
            Shuffle::extract(part, ty, start)
        });
    }
    if bytes <= MOVD_BYTES {
        let piece = if lanes == 1 {
            ty.element()
        } else {
            Ty::int(bytes * 8)
        };
        let mut only = [false; XMM_BITS as usize / 8];
        only[(start % xmm_lanes / lanes) as usize] = true;
        cost += cx.lanes(&Lanes {
            op: if query.is_load() {
                Op::InsertElement
            } else {
                Op::ExtractElement
            },
            ty: piece.fixed(xmm_lanes / lanes),
            only: Some(&only),
        });
    }
    cost
}
