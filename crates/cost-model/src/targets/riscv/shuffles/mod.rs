//! Shuffles.

mod by_register;
mod patterns;
mod permutations;

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::RiscV;
use super::groups::Group;
use super::subtarget::BLOCK_BITS;
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::shuffles;
use crate::query::{Cast, Shuffle};

/// A long shuffle is made of shorter ones, and not lane by lane.
const SPLITS_SHUFFLES: Behaviour = Behaviour::since(Release::Llvm21);
/// A part that starts a register is taken for free.
const KNOWS_PARTS_IN_PLACE: Behaviour = Behaviour::since(Release::Llvm19);
/// The indices of a reversal cost more on a longer group.
const WEIGHS_COUNTING_DOWN: Behaviour = Behaviour::since(Release::Llvm19);
/// The scalar step of spreading a boolean is charged as a vector instruction.
const WEIGHS_MASKING_A_BIT: Behaviour = Behaviour::only(Release::Llvm18);

pub(super) fn price(target: &RiscV, cx: &Context, query: &Shuffle) -> Cost {
    let query = &shuffles::refined(cx, query);
    let group = target.group(cx, query.from);
    let by_mask = || {
        by_register::of_known_length(&group, query).or_else(|| permutations::price(&group, query))
    };
    (group.ty().is_fixed().then(by_mask).flatten())
        .or_else(|| by_shape(&group, query))
        .unwrap_or_else(|| shuffles::by_lanes(cx, query))
}

fn by_shape(group: &Group, query: &Shuffle) -> Option<Cost> {
    let Group { target, cx, .. } = *group;
    Some(match query.shape {
        ShuffleShape::Extract { index, part } if starts_a_register(group, index, part) => {
            cx.free("the part is in place")
        }
        ShuffleShape::Extract { .. } => group.throughout(1),
        ShuffleShape::Insert { .. } => target.group(cx, query.to).throughout(1),
        ShuffleShape::Splice { .. } => group.throughout(2),
        ShuffleShape::Blend => {
            group.each(cx.number("integer-operator") + group.single() + group.lanewise())
        }
        ShuffleShape::Broadcast => group.each(broadcast(group, query)),
        ShuffleShape::Reverse => reverse(group),
        _ => return None,
    })
}

fn starts_a_register(group: &Group, index: u32, part: Ty) -> bool {
    let (part, vlen) = (group.cx.legalize(part).ty, u64::from(group.target.vlen));
    let is_one_register = || {
        part.bits() <= vlen && (u64::from(part.lane_bits()) * u64::from(index)).is_multiple_of(vlen)
    };
    group.cx.has(KNOWS_PARTS_IN_PLACE)
        && (index == 0 || group.target.is_vlen_exact && part.is_fixed() && is_one_register())
}

/// A boolean is spread as a byte, after it has been taken out of its mask if it is in one.
fn broadcast(group: &Group, query: &Shuffle) -> Cost {
    if !group.ty().is_bool() {
        return group.lanewise();
    }
    let mut masking = group.cx.number("integer-operator");
    if group.cx.has(WEIGHS_MASKING_A_BIT) {
        masking = group.each_pass(masking);
    }
    let spreading = masking + group.lanewise() * 2;
    match query
        .inst
        .is_some_and(|inst| inst.operand(0).is(Opcode::InsertElement))
    {
        true => spreading,
        false => spreading + group.lanewise() * 2 + group.single(),
    }
}

/// Counts the lanes downwards, and gathers each register by that count.
fn reverse(group: &Group) -> Cost {
    let (cx, ty) = (group.cx, group.ty());
    if !group.is_vector() || !group.legal.valid {
        return cx.rule(group.legal, Cost::INVALID);
    }
    let original = group.legal.original;
    if !cx.has(SPLITS_SHUFFLES) {
        return reverse_whole_groups(group);
    }
    if original.is_bool() {
        let bytes = original.with_int(8);
        return cx.cast(&Cast::new(Op::ZExt, bytes, original))
            + cx.shuffle(&Shuffle::new(ShuffleShape::Reverse, bytes))
            + cx.cast(&Cast::new(Op::Trunc, original, bytes));
    }
    let registers = group.registers();
    if registers == 1 {
        return reverse_whole_groups(group);
    }
    let register = group.retyped(ty.scalable(BLOCK_BITS / ty.lane_bits()));
    let mut each = register.gather() * registers;
    if ty.is_fixed() {
        // The lanes may not fill the group.
        each += group.lanewise();
    }
    cx.number("last-lane-number") + register.lanewise() * 2 + group.each(each)
}

fn reverse_whole_groups(group: &Group) -> Cost {
    let (cx, ty) = (group.cx, group.ty());
    let last_lane = match ty.lanes() {
        _ if ty.is_scalable() => cx.number("last-lane-number"),
        // It fits an immediate.
        ..=16 => Cost::FREE,
        _ => cx.number("integer-operator"),
    };
    let mut cost =
        last_lane + group.weighed_in(WEIGHS_COUNTING_DOWN).lanewise() * 2 + group.gather();
    if ty.is_bool() {
        // To bytes, and back again.
        cost += cx.number("vector-instruction") * 3;
    }
    group.each(cost)
}
