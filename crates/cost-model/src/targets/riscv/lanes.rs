//! Moving lanes between vectors and scalars.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::RiscV;
use super::groups::Group;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::lanes;
use crate::query::{Cast, Lane, Lanes, Memory};

/// A lane is placed among the registers even if its vector fits no group as written.
const FINDS_LANES_OF_ANY_TYPE: Behaviour = Behaviour::since(Release::Llvm20);
/// A vector is built in the cheapest way, and not always lane by lane.
const BUILDS_WHOLE_VECTORS: Behaviour = Behaviour::since(Release::Llvm20);

pub(super) fn one(target: &RiscV, cx: &Context, query: &Lane) -> Cost {
    let group = target.group(cx, query.ty);
    if !group.is_vector() {
        return in_scalar_registers(cx, query);
    }
    if !group.legal.valid {
        return cx.rule(group.legal, Cost::INVALID);
    }
    if !cx.has(FINDS_LANES_OF_ANY_TYPE) && !cx.holds(query.ty) {
        return lanes::scalar_registers(cx, query.ty);
    }
    if query.ty.is_bool() {
        return by_way_of_bytes(cx, query);
    }
    let index = query.index.map(|index| place_in_register(&group, index));
    if group.legal.parts > 1 && index.is_none_or(|index| index >= group.ty().lanes()) {
        return through_the_stack(cx, query);
    }
    let is_split = query.ty.is_int() && query.ty.lane_bits() > target.xlen;
    let moving = cx.number(match (is_split, query.op) {
        (false, _) => "lane-move",
        (true, Op::InsertElement) => "split-lane-insertion",
        (true, _) => "split-lane-extraction",
    });
    moving + sliding(target, cx, query, index)
}

/// A lane is first slid to the front of its group.
fn sliding(target: &RiscV, cx: &Context, query: &Lane, index: Option<u32>) -> Cost {
    let is_direct = |index| target.direct_lane_moves && query.ty.is_int() && index < 32;
    match index {
        Some(index) if index == 0 || is_direct(index) => Cost::FREE,
        None if query.op == Op::InsertElement => {
            cx.number("lane-slide") + cx.number("integer-operator")
        }
        _ => cx.number("lane-slide"),
    }
}

/// A lane's index in the group, or the very register, that is known to hold it.
fn place_in_register(group: &Group, index: u32) -> u32 {
    let (ty, target) = (group.ty(), group.target);
    let index = if ty.is_fixed() {
        index % ty.lanes()
    } else {
        index
    };
    match target.is_vlen_exact && group.cx.has(FINDS_LANES_OF_ANY_TYPE) {
        true => index % (target.vlen / ty.lane_bits()),
        false => index,
    }
}

fn access(cx: &Context, op: Op, ty: Ty) -> Cost {
    cx.memory(&Memory::aligned(op, ty))
}

fn in_scalar_registers(cx: &Context, query: &Lane) -> Cost {
    if query.index.is_some() {
        return cx.free("each lane has a register of its own");
    }
    let [load, store] = [Op::Load, Op::Store].map(|op| access(cx, op, query.ty.element()));
    let cost = match query.op {
        Op::InsertElement => (store + load) * query.ty.lanes() + store,
        _ => store * query.ty.lanes() + load,
    };
    cx.rule("through the stack", cost)
}

fn through_the_stack(cx: &Context, query: &Lane) -> Cost {
    let (ty, lane) = (query.ty, query.ty.element());
    let mut cost = access(cx, Op::Store, ty);
    cost += match query.op {
        Op::InsertElement => access(cx, Op::Store, lane) + access(cx, Op::Load, ty),
        _ => access(cx, Op::Load, lane),
    };
    if query.index.is_none() {
        cost += cx.number("address-arithmetic");
    }
    cx.rule("through the stack", cost)
}

fn by_way_of_bytes(cx: &Context, query: &Lane) -> Cost {
    let (mask, ty) = (query.ty, query.ty.with_int(8));
    let cost = cx.cast(&Cast::new(Op::ZExt, ty, mask)) + cx.lane(&Lane { ty, ..*query });
    match query.op {
        Op::InsertElement => cost + cx.cast(&Cast::new(Op::Trunc, mask, ty)),
        _ => cost,
    }
}

pub(super) fn inserting_each(cx: &Context, ty: Ty) -> Cost {
    let query = Lanes {
        op: Op::InsertElement,
        ty,
        only: None,
    };
    lanes::one_by_one_repeating(cx, &query, cx.legalize(ty).ty.lanes())
}

/// A single register can also be built by sliding each lane in from the end, where that is cheaper.
pub(super) fn many(target: &RiscV, cx: &Context, query: &Lanes) -> Cost {
    let (ty, group) = (query.ty, target.group(cx, query.ty));
    let one_by_one = || lanes::one_by_one_repeating(cx, query, group.ty().lanes());
    let builds = query.op == Op::InsertElement && cx.has(BUILDS_WHOLE_VECTORS);
    if !builds || ty.is_scalable() || !group.is_vector() {
        return one_by_one();
    }
    if ty.is_bool() {
        let bytes = ty.with_int(8);
        return cx.lanes(&Lanes {
            ty: bytes,
            ..*query
        }) + cx.cast(&Cast::new(Op::Trunc, ty, bytes));
    }
    if group.registers() > 1 {
        return one_by_one();
    }
    let (sliding, one_by_one) = (group.lanewise() * ty.lanes(), one_by_one());
    match sliding.value() < one_by_one.value() {
        true => cx.rule("by sliding each lane in", sliding),
        false => one_by_one,
    }
}
