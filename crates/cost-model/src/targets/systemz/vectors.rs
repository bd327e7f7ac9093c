//! Lanes, shuffles and reductions.

use costlit_cost_tables::{Op, Scalar, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{SystemZ, VECTOR_BITS, each_register, registers};
use crate::classify::{Node, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::{Lane, Lanes, Reduction, Shuffle};

/// A loaded scalar goes straight to its lane, and 64-bit lanes are counted in whole pairs.
const KNOWS_LANE_LOADS: Behaviour = Behaviour::since(Release::Llvm20);
const PRICES_SUMS: Behaviour = Behaviour::since(Release::Llvm19);
/// Before, only sums have a rule, and it does not ask for the vector facility.
const PRICES_OTHER_REDUCTIONS: Behaviour = Behaviour::since(Release::Llvm20);

pub(super) fn lane(cx: &Context, query: &Lane) -> Cost {
    let ty = query.ty;
    if query.op == Op::ExtractElement {
        let testing = u32::from(ty.is_bool());
        let leaves_vector_unit = u32::from(query.index == Some(0) && ty.is_int());
        return cx.rule("a move to a scalar register", Cost::ONE) + testing + leaves_vector_unit;
    }
    let is_only_loaded =
        |it: &Node| cx.has(KNOWS_LANE_LOADS) && it.is(Opcode::Load) && it.sole_use().is_some();
    match query.inst.map(|it| it.operand(1)).filter(is_only_loaded) {
        Some(load) => cx.through("folded into", load, Cost::FREE),
        None if ty.element() != Ty::I64 => generic::lanes::scalar_registers(cx, ty),
        None if query.index.is_some_and(|index| index % 2 == 0) => {
            cx.rule("a move for two lanes", Cost::ONE)
        }
        None => cx.free("it moves with the lane before"),
    }
}

/// One instruction makes a register from two 64-bit integers.
pub(super) fn lanes(cx: &Context, query: &Lanes) -> Cost {
    let builds_pairs = query.op == Op::InsertElement && query.ty.element() == Ty::I64;
    if !builds_pairs || query.ty.is_scalable() || !cx.has(KNOWS_LANE_LOADS) {
        return generic::lanes::one_by_one(cx, query);
    }
    let mut pairs: Vec<u32> = query.indices().map(|lane| lane / 2).collect();
    pairs.dedup();
    pairs.retain(|&pair| pair < query.ty.lanes() / 2);
    cx.rule("a move for each pair of lanes", (pairs.len() as u32).into())
}

pub(super) fn shuffle(cx: &Context, query: &Shuffle) -> Cost {
    let ty = query.from;
    match generic::shuffles::refined(cx, query).shape {
        ShuffleShape::Broadcast => cx.rule(
            "the first register is loaded replicated",
            (registers(ty) - 1).into(),
        ),
        _ if ty.scalar() == Scalar::F128 => cx.free("each lane is a register of its own"),
        ShuffleShape::Extract { index: 0, .. } => cx.free("the lanes are in place"),
        _ => each_register(cx, ty),
    }
}

impl SystemZ {
    /// Combines the registers into one, and then that one's lanes.
    pub(super) fn price_reduction(&self, cx: &Context, query: &Reduction) -> Option<Cost> {
        let Reduction { op, ty, .. } = *query;
        let has_rule = match cx.has(PRICES_OTHER_REDUCTIONS) {
            true => self.vectors && !query.ordered,
            false => op == Op::ReduceAdd && cx.has(PRICES_SUMS),
        };
        if !has_rule || ty.is_scalable() {
            return None;
        }
        let lanes = ty.lanes().min(VECTOR_BITS / ty.lane_bits());
        let steps = |count: u32| cx.number("reduction-step") * count;
        let halvings = || steps(lanes.next_power_of_two().ilog2());
        let last = match op {
            Op::ReduceAdd | Op::ReduceMul if lanes == 0 => return None,
            Op::ReduceAdd if ty.lane_bits() < 32 => cx.number("narrow-sum-across"),
            Op::ReduceAdd => cx.number("sum-across"),
            Op::ReduceMul => halvings(),
            Op::ReduceFAdd | Op::ReduceFMul => halvings() + cx.number("float-instruction"),
            Op::ReduceAnd | Op::ReduceOr | Op::ReduceXor => return None,
            // For lanes that are wider than a register, LLVM's count of steps wraps around.
            _ if self.vectors_1 => steps(lanes.checked_sub(1).unwrap_or(u32::MAX / 2)),
            _ => return None,
        };
        Some(cx.rule("combining registers", (registers(ty) - 1).into()) + last)
    }
}
