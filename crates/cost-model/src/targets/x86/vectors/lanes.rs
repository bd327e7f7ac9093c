//! Inserting or extracting one lane.

use costlit_cost_tables::{CostKind, Op, Scalar, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{Vectors, XMM_BITS, early, xmm_of};
use crate::classify::{Node, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Lane, Memory, Shuffle};

const INSERTS_BY_MOVSS: Behaviour = Behaviour::since(Release::Llvm20);

/// What a lane is inserted into.
#[derive(Clone, Copy)]
pub(super) enum Destination<'a> {
    /// A vector whose other lanes must be kept.
    Filled,
    /// `undef` or `poison`, with the scalar if it is known.
    Empty(Option<Node<'a>>),
}

impl Vectors {
    pub(in super::super) fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        if cx.has(early::LANES_BY_ROW) {
            return early::lanes::price(&cx.in_kind(CostKind::Throughput), query);
        }
        let Lane { op, ty, .. } = *query;
        let Some(index) = query.index else {
            return through_the_stack(cx, op, ty);
        };
        if op == Op::ExtractElement {
            return self.extract(cx, ty, index);
        }
        let destination = match query.inst {
            Some(insert) if insert.operand(0).is_undefined() => {
                Destination::Empty(Some(insert.operand(1)))
            }
            None if ty.is_float() => Destination::Empty(None),
            _ => Destination::Filled,
        };
        self.insert(cx, ty, index, destination)
    }

    fn extract(&self, cx: &Context, ty: Ty, index: u32) -> Cost {
        if ty.is_bool() && ty.lanes() > 1 {
            return cx.number("mask-to-integer");
        }
        within_xmm(cx, Op::ExtractElement, ty, index, |xmm, index| {
            if index == 0 && ty.is_float() {
                return cx.free("a float is held in the first lane");
            }
            if index == 0 && ty.is_int() {
                return cx.number("integer-move");
            }
            if self.x86.silvermont && xmm.is_int() && xmm.lane_bits() >= 8 {
                let is_wide = xmm.lane_bits() == 64;
                return cx.number(if is_wide {
                    "slow-extract-64"
                } else {
                    "slow-extract"
                });
            }
            if self.moves_integer_lanes(xmm) {
                return cx.number("lane-move");
            }
            cx.number("shuffle-to-first-lane") + crossing_register_files(cx, ty)
        })
    }

    pub(super) fn insert(&self, cx: &Context, ty: Ty, index: u32, into: Destination) -> Cost {
        within_xmm(cx, Op::InsertElement, ty, index, |xmm, index| {
            let is_movss = index == 0 && xmm.scalar() == Scalar::F32 && cx.has(INSERTS_BY_MOVSS);
            let is_direct = self.inserts_directly(xmm) || is_movss;
            match into {
                Destination::Empty(scalar) if index == 0 => {
                    into_empty_register(cx, ty, scalar, is_direct)
                }
                _ if is_direct => cx.number("lane-move"),
                _ => {
                    let is_short = ty.scalar() == xmm.scalar() && ty.bits() < XMM_BITS.into();
                    let merged = if is_short { ty } else { xmm };
                    cx.shuffle(&Shuffle::new(ShuffleShape::TwoSources, merged))
                        + crossing_register_files(cx, ty)
                }
            }
        })
    }

    /// `pinsr` and `pextr`.
    fn moves_integer_lanes(&self, register: Ty) -> bool {
        register.is_int() && (self.x86.sse41 || register.lane_bits() == 16)
    }

    /// `pinsr` or `insertps`.
    pub(super) fn inserts_directly(&self, register: Ty) -> bool {
        self.moves_integer_lanes(register) || self.x86.sse41 && register.scalar() == Scalar::F32
    }
}

/// Finds the 128 bits that hold a lane, and prices the move by their type and the index in them.
fn within_xmm(cx: &Context, op: Op, ty: Ty, index: u32, price: impl Fn(Ty, u32) -> Cost) -> Cost {
    let register = cx.legalize(ty).ty;
    if !register.is_fixed() {
        return cx.free("each lane has a scalar register of its own");
    }
    let (xmm, index) = (xmm_of(register), index % register.lanes());
    let moving = price(xmm, index % xmm.lanes());
    match op {
        _ if index < xmm.lanes() => moving,
        Op::InsertElement => moving + cx.number("upper-xmm-move") * 2,
        _ => moving + cx.number("upper-xmm-move"),
    }
}

fn into_empty_register(cx: &Context, ty: Ty, scalar: Option<Node>, is_direct: bool) -> Cost {
    if ty.is_float() {
        return cx.free("a float is held in the first lane");
    }
    if let Some(load) = scalar.and_then(|scalar| scalar.being(Opcode::Load)) {
        return cx.through("folded into", load, Cost::FREE);
    }
    let is_constant = ty.is_int() && scalar.is_some_and(Node::is_constant);
    if is_constant && !is_direct {
        cx.number("load-immediate") + cx.number("integer-move")
    } else {
        cx.number("integer-move")
    }
}

fn crossing_register_files(cx: &Context, ty: Ty) -> Cost {
    if ty.is_float() {
        Cost::FREE
    } else {
        cx.number("integer-move")
    }
}

pub(super) fn through_the_stack(cx: &Context, op: Op, ty: Ty) -> Cost {
    let access = |op, ty| cx.memory(&Memory::aligned(op, ty));
    let after_the_spill = match op {
        Op::InsertElement => access(Op::Store, ty.element()) + access(Op::Load, ty),
        _ => access(Op::Load, ty.element()),
    };
    cx.rule(
        "a variable index goes through the stack",
        access(Op::Store, ty) + after_the_spill,
    )
}
