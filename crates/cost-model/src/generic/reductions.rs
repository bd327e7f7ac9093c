//! Reductions of a vector to one value.

use costlit_cost_tables::{CostKind, Op, Ty};
use costlit_ir::Flags;
use costlit_release::{Behaviour, Release};

use super::lanes;
use crate::classify::{Node, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::lookup::Row;
use crate::query::{Cast, Compare, Intrinsic, Lane, Reduction, Shuffle};

/// The operators of a reduction within one register are charged their throughput in every kind.
const FOLDS_AT_THROUGHPUT: Behaviour = Behaviour::until(Release::Llvm12);
/// A minimum or a maximum within a reduction is a compare and a select, and not an intrinsic.
const REDUCES_BY_SELECTING: Behaviour = Behaviour::until(Release::Llvm14);
/// Floats may have to be added in order, and booleans are tested as one integer.
pub(crate) const KNOWS_SPECIAL_REDUCTIONS: Behaviour = Behaviour::since(Release::Llvm14);

pub(crate) fn price(cx: &Context, query: &Reduction) -> Cost {
    let class = if query.ordered { "ordered" } else { "" };
    let exception = cx
        .exact_row(query.op, class, query.ty, None)
        .and_then(Row::cost);
    exception
        .or_else(|| by_register(cx, query))
        .unwrap_or_else(|| expanded(cx, query))
}

/// Combines the registers into one, and reduces that as its row says.
pub(crate) fn by_register(cx: &Context, query: &Reduction) -> Option<Cost> {
    let legal = cx.legalize(query.ty);
    if query.ordered || !legal.valid || !legal.ty.is_vector() {
        return None;
    }
    let last = cx.register_row(query.op, "", legal.ty)?;
    let combining = match legal.parts {
        1 => Cost::FREE,
        parts => step(cx, query, legal.ty) * (parts - 1),
    };
    Some(cx.rule(legal, combining + last))
}

/// The cost where the subtarget has no reduction of its own.
pub(crate) fn expanded(cx: &Context, query: &Reduction) -> Cost {
    let Reduction { op, ty, .. } = *query;
    let tests_bits = matches!(op, Op::ReduceAnd | Op::ReduceOr) && ty.is_bool() && ty.lanes() > 1;
    let refusal = match tests_bits {
        true => lanes::REFUSES_ALL_SCALABLE_LANES,
        false => lanes::REFUSES_SCALABLE_LANES,
    };
    if ty.is_scalable() && cx.has(refusal) {
        lanes::not_scalarizable(cx)
    } else if !cx.has(KNOWS_SPECIAL_REDUCTIONS) {
        tree(cx, query)
    } else if query.ordered {
        cx.rule(
            "lane after lane",
            cx.take_apart(ty) + step(cx, query, ty.element()) * ty.lanes(),
        )
    } else if tests_bits {
        as_bit_mask(cx, ty)
    } else {
        tree(cx, query)
    }
}

fn as_bit_mask(cx: &Context, ty: Ty) -> Cost {
    let bits = Ty::int(ty.lanes());
    let cost = cx.cast(&Cast::new(Op::BitCast, bits, ty))
        + cx.compare(&Compare::new(Op::ICmp, bits, None));
    cx.rule("compared as one integer", cost)
}

/// Halves the vector until it fits a register, then folds that register onto itself.
pub(crate) fn tree(cx: &Context, query: &Reduction) -> Cost {
    tree_with_shuffles(cx, query, 1)
}

/// A tree that combines even lanes with odd ones, and so shuffles twice on all levels but the last.
pub(crate) fn pairwise_tree(cx: &Context, query: &Reduction) -> Cost {
    tree_with_shuffles(cx, query, 2)
}

fn tree_with_shuffles(cx: &Context, query: &Reduction, per_level: u32) -> Cost {
    match extremum_of(query.op) {
        Some(_) => tree_of_steps(cx, query.ty, per_level, |_, ty| step(cx, query, ty)),
        None => tree_of_steps(cx, query.ty, per_level, |cx, ty| step(cx, query, ty)),
    }
}

/// A tree with so many shuffles on each level, whose steps are priced by `step`.
pub(crate) fn tree_of_steps(
    cx: &Context,
    mut ty: Ty,
    per_level: u32,
    step: impl Fn(&Context, Ty) -> Cost,
) -> Cost {
    let register_lanes = cx.legalize(ty).ty.lanes();
    let mut levels = ty.lanes().ilog2();
    let mut cost = Cost::FREE;
    while ty.lanes() > register_lanes {
        let half = ty.with_lanes(ty.lanes() / 2);
        cost += cx.shuffle(&Shuffle::extract(half, ty, half.lanes())) * per_level + step(cx, half);
        ty = half;
        levels -= 1;
    }
    let shuffles = (levels * per_level).saturating_sub(per_level - 1);
    let fold = match cx.has(FOLDS_AT_THROUGHPUT) {
        true => step(&cx.in_kind(CostKind::Throughput), ty),
        false => step(cx, ty),
    };
    cost += cx.shuffle(&Shuffle::new(ShuffleShape::OneSource, ty)) * shuffles + fold * levels;
    cx.rule(
        "as a tree",
        cost + cx.lane(&Lane::new(Op::ExtractElement, ty, 0)),
    )
}

/// One step of a reduction, on values of type `ty`.
pub(crate) fn step(cx: &Context, query: &Reduction, ty: Ty) -> Cost {
    combine_with_flags(
        cx,
        query.op,
        ty,
        query.inst.map_or(Flags::empty(), Node::flags),
    )
}

/// A step that disregards the reduction's fast-math flags.
pub(crate) fn combine(cx: &Context, reduction: Op, ty: Ty) -> Cost {
    combine_with_flags(cx, reduction, ty, Flags::empty())
}

fn combine_with_flags(cx: &Context, reduction: Op, ty: Ty, flags: Flags) -> Cost {
    let operator = |op| cx.operator(op, ty);
    let intrinsic = |op| {
        cx.intrinsic(&Intrinsic {
            flags,
            ..Intrinsic::new(op, ty)
        })
    };
    match reduction {
        Op::ReduceAdd => operator(Op::Add),
        Op::ReduceMul => operator(Op::Mul),
        Op::ReduceAnd => operator(Op::And),
        Op::ReduceOr => operator(Op::Or),
        Op::ReduceXor => operator(Op::Xor),
        Op::ReduceFAdd => operator(Op::FAdd),
        Op::ReduceFMul => operator(Op::FMul),
        _ if cx.has(REDUCES_BY_SELECTING) => {
            let compare = if ty.is_float() { Op::FCmp } else { Op::ICmp };
            let step = |op| cx.compare(&Compare::new(op, ty, None));
            step(compare) + step(Op::Select)
        }
        _ => extremum_of(reduction).map_or(Cost::NOT_MODELLED, intrinsic),
    }
}

/// The minimum or maximum that a reduction is made of.
pub(crate) fn extremum_of(reduction: Op) -> Option<Op> {
    Some(match reduction {
        Op::ReduceSMax => Op::SMax,
        Op::ReduceSMin => Op::SMin,
        Op::ReduceUMax => Op::UMax,
        Op::ReduceUMin => Op::UMin,
        Op::ReduceFMax => Op::MaxNum,
        Op::ReduceFMin => Op::MinNum,
        Op::ReduceFMaximum => Op::Maximum,
        Op::ReduceFMinimum => Op::Minimum,
        _ => return None,
    })
}
