//! Reductions of a vector to one value.

use costlit_cost_tables::{CostKind, Op, Ty};
use costlit_ir::{Flags, Predicate};
use costlit_release::{Behaviour, Release};

use super::RiscV;
use super::groups::{Group, levels};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::reductions;
use crate::query::{Cast, Compare, Reduction};

/// A reduction costs its instructions. Before, it is estimated from its length.
const KNOWS_EACH_REDUCTION: Behaviour = Behaviour::since(Release::Llvm19);
/// Some reductions need no start value, and some masks no inversion.
const KNOWS_SHORTER_REDUCTIONS: Behaviour = Behaviour::since(Release::Llvm20);
/// A sum of 16-bit floats has no instruction unless their arithmetic has.
const SUMS_HALVES_AS_FLOATS: Behaviour = Behaviour::since(Release::Llvm20);

pub(super) fn price(target: &RiscV, cx: &Context, query: &Reduction) -> Cost {
    let group = target.group(cx, query.ty);
    let has_instruction = match query.op {
        Op::ReduceMul | Op::ReduceFMul => false,
        Op::ReduceFAdd => !(cx.has(SUMS_HALVES_AS_FLOATS) && target.computes_as_float(group.ty())),
        _ => true,
    };
    if !has_instruction || !target.vectorizes(query.ty) {
        return reductions::expanded(cx, query);
    }
    // The result is moved out of the first lane, and a sum's start is moved into it.
    let unordered = || group.each_further(group.lanewise()) + group.reduction() + group.single();
    match query.op {
        _ if !cx.has(KNOWS_EACH_REDUCTION) => estimated(&group, query),
        _ if query.ty.is_bool() => of_mask(&group, query.op),
        _ if query.ordered && !group.legal.valid => group.single() * 2,
        _ if query.ordered => group.each(group.ordered_reduction()) + group.single() * 2,
        Op::ReduceAdd | Op::ReduceXor | Op::ReduceFAdd => unordered() + group.single(),
        Op::ReduceFMaximum | Op::ReduceFMinimum => propagating_nans(&group, query),
        _ if !cx.has(KNOWS_SHORTER_REDUCTIONS) => unordered() + group.single(),
        _ => unordered(),
    }
}

/// Combines the masks, counts the bits that are set, and tests the count.
fn of_mask(group: &Group, op: Op) -> Cost {
    let (cx, count) = (group.cx, Ty::int(group.target.xlen));
    let is_zero = || cx.compare(&Compare::new(Op::ICmp, Ty::I1, Some(Predicate::Eq)));
    let is_shorter = cx.has(KNOWS_SHORTER_REDUCTIONS)
        && (group.legal.parts > 1 || group.legal.original == Ty::I1.fixed(1));
    let counting = group.each_further(group.single()) + group.single();
    match op {
        Op::ReduceAdd | Op::ReduceXor => counting + cx.operator(Op::And, count),
        // The mask is inverted first, unless the last combination does that too.
        Op::ReduceAnd | Op::ReduceSMax | Op::ReduceUMin if !is_shorter => {
            group.single() + counting + is_zero()
        }
        _ => counting + is_zero(),
    }
}

/// Looks for a NaN first, and branches to return one. Further groups are not charged for.
fn propagating_nans(group: &Group, query: &Reduction) -> Cost {
    let cx = group.cx;
    let reducing = group.reduction() + group.single();
    if query
        .inst
        .is_some_and(|call| call.flags().contains(Flags::NNAN))
    {
        return reducing;
    }
    let lane = query.ty.element();
    let making_nan =
        cx.number("integer-operator") + cx.cast(&Cast::new(Op::UIToFP, lane, lane.as_int()));
    group.lanewise() + group.single() + cx.control(Op::Br, None) + making_nan + reducing
}

/// A step for each further group and for each move, and one for each lane or each level of a tree.
fn estimated(group: &Group, query: &Reduction) -> Cost {
    let (cx, lanes) = (group.cx, group.target.assumed_lanes(query.ty));
    let steps = match query.op {
        Op::ReduceAdd | Op::ReduceOr | Op::ReduceXor if query.ty.is_bool() => 0,
        _ if query.ty.is_bool() => 1,
        _ if cx.kind.is(CostKind::CodeSize) => 0,
        _ if query.ordered => lanes,
        _ => levels(lanes),
    };
    let step = || cx.number("vector-instruction");
    group.each_further(step()) + step() * (steps + 2)
}
