//! Moving lanes between vector registers and scalars.

use costlit_cost_tables::{CostKind, Op};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::AArch64;
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::machine_types::is_machine_type;
use crate::query::{Lane, Lanes};

/// As a step of an expansion, moving lane zero is free even for an integer.
const IMAGINED_FIRST_LANE_IS_FREE: Behaviour = Behaviour::until(Release::Llvm20);
const MULTIPLIES_BY_LANE: Behaviour = Behaviour::since(Release::Llvm20);
/// Moving lane zero is always free, and the others cost the same whatever they hold.
const FIRST_LANE_IS_FREE: Behaviour = Behaviour::until(Release::Llvm14);
/// In size a move is one instruction whatever the CPU, and a load into a lane is none.
const MOVES_HAVE_FIXED_SIZE: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn one(target: &AArch64, cx: &Context, query: &Lane) -> Cost {
    let Some(index) = query.index else {
        return lane_move(target, cx);
    };
    let register = cx.legalize(query.ty).ty;
    if !register.is_vector() || !is_machine_type(register) {
        return cx.free("the lanes are held as scalars");
    }
    let wraps = register.is_fixed() || !cx.has(generic::lanes::REFUSES_SCALABLE_LANES);
    let is_first = index == 0 || wraps && index % register.lanes() == 0;
    if cx.has(FIRST_LANE_IS_FREE) {
        return match is_first {
            true => cx.free("lane zero is taken to need no move"),
            false => lane_move(target, cx),
        };
    }
    let is_imagined = query.inst.is_none() && cx.has(IMAGINED_FIRST_LANE_IS_FREE);
    if is_first && (!query.ty.is_int() || is_imagined) {
        return cx.free("a scalar shares its register with lane zero");
    }
    if let Some(load) = inserted_load(query) {
        let moving = if cx.has(MOVES_HAVE_FIXED_SIZE) && cx.kind.is(CostKind::CodeSize) {
            Cost::FREE
        } else {
            lane_move(target, cx)
        };
        let cost = moving + cx.number("loaded-lane");
        return cx.through("loaded into its lane by", load, cost);
    }
    if query.ty.is_bool() {
        return lane_move(target, cx) + cx.number("boolean-lane");
    }
    match product_by_lane(target, cx, query) {
        Some(product) => cx.through("read in its lane by", product, Cost::FREE),
        None => lane_move(target, cx),
    }
}

/// Lanes that are not floats all cost the same, wherever they are held.
pub(super) fn many(target: &AArch64, cx: &Context, query: &Lanes) -> Cost {
    if query.ty.is_scalable() || query.ty.is_float() || cx.has(FIRST_LANE_IS_FREE) {
        return generic::lanes::one_by_one(cx, query);
    }
    lane_move(target, cx) * query.indices().count() as u32
}

pub(super) fn lane_move(target: &AArch64, cx: &Context) -> Cost {
    let is_fixed = cx.has(MOVES_HAVE_FIXED_SIZE) && cx.kind.is(CostKind::CodeSize);
    match target.lane_move.filter(|_| !is_fixed) {
        Some(cost) => cx.rule("-aarch64-insert-extract-base-cost", cost.into()),
        None => cx.number("lane-move"),
    }
}

fn inserted_load<'a>(query: &Lane<'a>) -> Option<Node<'a>> {
    let insert = query.inst.filter(|_| query.op == Op::InsertElement)?;
    insert.operand(1).being(Opcode::Load)
}

/// A user of an extracted lane, if every user is a scalar `fmul` that can name the lane itself.
fn product_by_lane<'a>(target: &AArch64, cx: &Context, query: &Lane<'a>) -> Option<Node<'a>> {
    let extract = query
        .inst
        .filter(|_| query.op == Op::ExtractElement && cx.has(MULTIPLIES_BY_LANE))?;
    if !target.neon_usable || !query.ty.is_fixed() || !target.has_float(query.ty.element()) {
        return None;
    }
    let names_the_lane = |user: Node| {
        user.is(Opcode::FMul) && user.operands().any(|other| is_plain_scalar(cx, other))
    };
    extract
        .users()
        .next()
        .filter(|_| extract.users().all(names_the_lane))
}

/// Whether a value is in a scalar register with no move: only one factor may be a lane.
fn is_plain_scalar(cx: &Context, value: Node) -> bool {
    let Some(extract) = value.being(Opcode::ExtractElement) else {
        return true;
    };
    let starts_register = |(index, ty): (u32, _)| {
        let register = cx.legalize(ty).ty;
        let bits = u64::from(index) * u64::from(register.lane_bits());
        index == 0 || bits % 128 == 0
    };
    (extract.operand(1).index())
        .zip(extract.operand(0).ty())
        .is_some_and(starts_register)
}
