//! Compares and selects.

use costlit_cost_tables::Op;
use costlit_ir::{Opcode, Predicate};
use costlit_release::{Behaviour, Release};

use super::groups::Group;
use super::{RiscV, memory};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::compares;
use crate::lookup::Row;
use crate::query::Compare;

/// A constant whose lanes differ is loaded for a compare or a select too.
const CHARGES_FOR_CONSTANTS: Behaviour = Behaviour::since(Release::Llvm20);
/// A compare or a select costs its instructions, and not one for each group.
const KNOWS_EACH_COMPARE: Behaviour = Behaviour::since(Release::Llvm19);
/// A compare that only conditional moves use is free.
const FUSES_COMPARES: Behaviour = Behaviour::since(Release::Llvm19);

pub(super) fn price(target: &RiscV, cx: &Context, query: &Compare) -> Cost {
    let group = target.group(cx, query.ty).weighed_in(KNOWS_EACH_COMPARE);
    if cx.is_throughput() {
        if cx.has(FUSES_COMPARES) && is_fused(target, query) {
            return cx.free("it is part of the conditional moves that use it");
        }
        if let Some(cost) = target
            .vectorizes(query.ty)
            .then(|| on_vectors(&group, query))
            .flatten()
        {
            return cost + constant_operands(cx, query);
        }
    }
    by_rows(&group, query)
}

pub(super) fn by_rows(group: &Group, query: &Compare) -> Cost {
    let cx = group.cx;
    if !group.legal.ty.is_vector() {
        return compares::price(cx, query);
    }
    let goes_by_lane = query.condition.is_vector();
    match goes_by_lane.then(|| group.row(query.op)).flatten() {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) => compares::expanded(cx, query),
        None => compares::without_rows(cx, query, &group.legal),
    }
}

fn is_fused(target: &RiscV, query: &Compare) -> bool {
    let is_conditional_move = |compare: Node, user: Node| {
        user.is(Opcode::Select)
            && user.operand(0) == compare
            && user.ty().is_some_and(|ty| ty.is_int() && !ty.is_vector())
            && user.operands().all(|operand| !operand.is_constant())
    };
    let only_feeds_moves = |compare: Node| {
        compare.users().len() > 0
            && compare
                .users()
                .all(|user| is_conditional_move(compare, user))
    };
    target.fuses_conditional_moves
        && query.op == Op::ICmp
        && query.ty.is_int()
        && !query.ty.is_vector()
        && query.inst.is_some_and(only_feeds_moves)
}

fn on_vectors(group: &Group, query: &Compare) -> Option<Cost> {
    match query.op {
        Op::Select => Some(group.each(select(group, query))),
        Op::ICmp => query.predicate.map(|_| group.throughout(1)),
        _ => on_floats(
            group,
            query
                .predicate
                .filter(|_| group.cx.has(KNOWS_EACH_COMPARE))?,
        ),
    }
}

/// A scalar condition is first spread over a vector, and compared into a mask.
fn select(group: &Group, query: &Compare) -> Cost {
    let is_mask = query.ty.is_bool();
    let choosing = match is_mask {
        true => group.single() * 3,
        false => group.lanewise(),
    };
    match (query.condition.is_vector(), is_mask) {
        (true, _) => choosing,
        (false, true) => choosing + group.retyped(group.ty().with_int(8)).lanewise() * 2,
        (false, false) => choosing + group.lanewise() * 2,
    }
}

/// Only the ordered predicates and `une` have an instruction. The others combine masks.
fn on_floats(group: &Group, predicate: Predicate) -> Option<Cost> {
    use Predicate::*;
    if matches!(predicate, True | False) {
        return Some(group.single());
    }
    let target = group.target;
    let has_compares = match group.legal.original.lane_bits() {
        16 => target.vector_half_arithmetic,
        32 => target.vector_floats,
        _ => target.vector_doubles,
    };
    has_compares.then(|| {
        group.each(match predicate {
            One | Ord | Ueq | Uno => group.lanewise() * 2 + group.single(),
            FUgt | FUge | FUlt | FUle => group.lanewise() + group.single(),
            _ => group.lanewise(),
        })
    })
}

fn constant_operands(cx: &Context, query: &Compare) -> Cost {
    [query.left, query.right]
        .into_iter()
        .filter(|operand| {
            cx.has(CHARGES_FOR_CONSTANTS) && operand.is_constant() && !operand.is_uniform()
        })
        .map(|_| memory::constant(cx, query.ty))
        .sum()
}
