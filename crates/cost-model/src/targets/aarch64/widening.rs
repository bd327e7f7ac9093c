//! NEON's operators that extend their own operands, and the extensions that they make free.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;

use super::{AArch64, registers};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Arithmetic, Cast};

/// An addition, a subtraction or a product of two extended operands.
pub(super) fn operator(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let long = long_result(target, query.inst?)?;
    let cost = if long == query.ty {
        cx.per_register(&cx.legalize(long), cx.number("integer-operator"))
    } else {
        cx.operator(query.op, long) + cx.cast(&Cast::new(Op::ZExt, query.ty, long))
    };
    Some(cx.rule("it extends its own operands", cost))
}

/// What is left of a cast whose only user does some or all of its work.
pub(super) fn extension(target: &AArch64, cx: &Context, query: &Cast) -> Option<Cost> {
    let inst = query.inst?;
    let user = inst.sole_user()?;
    if let Some(long) = long_result(target, user) {
        let narrow = query.from.with_int(long.lane_bits() / 2);
        let rest = if narrow.lane_bits() == query.from.lane_bits() {
            Cost::FREE
        } else {
            cx.cast(&Cast::new(query.op, narrow, query.from))
        };
        return Some(cx.through("folded into", user, rest));
    }
    let free = extends_right_operand(target, cx, user, query)
        && (user.is(Opcode::Sub) || user.operand(1).opcode() == inst.opcode())
        || is_rounding_average(target, cx, user, query);
    free.then(|| cx.through("folded into", user, Cost::FREE))
}

/// The width of the lanes that a value was extended from, and whether by their sign.
fn extended_from(value: Node) -> Option<(u32, bool)> {
    let signed = value.is(Opcode::SExt);
    if !signed && !value.is(Opcode::ZExt) {
        return None;
    }
    Some((value.operand(0).ty()?.lane_bits(), signed))
}

fn widens_to(target: &AArch64, ty: Ty) -> bool {
    target.is_neon_vector(ty) && matches!(ty.lane_bits(), 16 | 32 | 64)
}

/// The type that an operator's long form gives, which may be narrower than its result.
fn long_result(target: &AArch64, operator: Node) -> Option<Ty> {
    let opcode = (operator.opcode())
        .filter(|opcode| matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Mul))?;
    let ty = operator.ty().filter(|&ty| widens_to(target, ty))?;
    let (left, right) = (operator.operand(0), operator.operand(1));
    let narrow_bits = match (extended_from(left), extended_from(right)) {
        (Some((left, left_signed)), Some((right, signed))) if left_signed == signed => {
            left.max(right)
        }
        // An unsigned lane needs a spare bit to pass for a signed one.
        (Some((signed, true)), Some((unsigned, false)))
        | (Some((unsigned, false)), Some((signed, true))) => {
            signed.max(2 * unsigned).max(ty.lane_bits() / 2)
        }
        (Some((bits, false)), None) if opcode == Opcode::Mul => with_known_zeros(ty, bits, right)?,
        (None, Some((bits, false))) if opcode == Opcode::Mul => with_known_zeros(ty, bits, left)?,
        _ => return None,
    };
    let long = ty.with_int(narrow_bits.checked_mul(2)?);
    (long.lane_bits() <= ty.lane_bits() && long.bits() > 64).then_some(long)
}

/// A factor whose upper half is known to be zero is as good as an extended one.
fn with_known_zeros(ty: Ty, extended_bits: u32, other: Node) -> Option<u32> {
    (other.unsigned_bits() <= ty.lane_bits() / 2).then_some(extended_bits)
}

/// Whether an operator's wide form, which extends only its right operand, fits a cast's types.
fn extends_right_operand(target: &AArch64, cx: &Context, user: Node, cast: &Cast) -> bool {
    let is_sum = user.is(Opcode::Add) || user.is(Opcode::Sub);
    if !is_sum || !widens_to(target, cast.to) || extended_from(user.operand(1)).is_none() {
        return false;
    }
    let (to, from) = (cx.legalize(cast.to), cx.legalize(cast.from));
    let kept = |legal| !registers::changes_lane_width(legal) && legal.ty.is_vector();
    kept(&to)
        && kept(&from)
        && to.parts * to.ty.lanes() == from.parts * from.ty.lanes()
        && cast.to.lane_bits() == 2 * cast.from.lane_bits()
}

/// `trunc((ext a + ext b + 1) >> 1)` is one instruction on the narrow lanes.
fn is_rounding_average(target: &AArch64, cx: &Context, user: Node, cast: &Cast) -> bool {
    let has_instruction = cx.holds(cast.from) && (cast.from.is_fixed() || target.sve2);
    let averaged = || {
        let inner = user.being(Opcode::Add)?;
        let outer = inner.sole_use()?;
        let sum = outer.being(Opcode::Add).unwrap_or(inner);
        let shift = sum.sole_use()?.being(Opcode::LShr)?;
        let narrow = shift.sole_use()?.being(Opcode::Trunc)?.ty()?;
        let [first, second] = terms_besides_one(sum)?;
        let alike = first.opcode() == second.opcode() && extended_from(first).is_some();
        Some(alike && narrow.lane_bits() == cast.from.lane_bits())
    };
    has_instruction && cast.from.is_vector() && averaged() == Some(true)
}

/// `a` and `b` of `a + (b + 1)`, in any order of each addition.
fn terms_besides_one(sum: Node) -> Option<[Node; 2]> {
    in_both_orders(sum)?.into_iter().find_map(|(first, rest)| {
        let mut orders = in_both_orders(rest)?.into_iter();
        let (second, _) = orders.find(|(_, one)| one.uniform_integer() == Some(1))?;
        Some([first, second])
    })
}

fn in_both_orders(sum: Node) -> Option<[(Node, Node); 2]> {
    let sum = sum.being(Opcode::Add)?;
    let (left, right) = (sum.operand(0), sum.operand(1));
    Some([(left, right), (right, left)])
}
