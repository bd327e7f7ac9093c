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
    let long = Widening::of(query.inst?, query.ty).long_result(target)?;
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
    let widening = Widening {
        part_of_source: Some(query.from).filter(|&from| Some(from) != inst.operand(0).ty()),
        ..Widening::of(user, query.to)
    };
    if let Some(long) = widening.long_result(target) {
        let doubled = query.from.with_int(2 * query.from.lane_bits());
        let rest = if doubled.lane_bits() == long.lane_bits() {
            Cost::FREE
        } else {
            cx.cast(&Cast::new(query.op, doubled, query.from))
        };
        return Some(cx.through("folded into", user, rest));
    }
    let free = widening.has_wide_form(target, cx)
        && (user.is(Opcode::Sub) || user.operand(1).opcode() == inst.opcode())
        || is_rounding_average(target, cx, user, query);
    free.then(|| cx.through("folded into", user, Cost::FREE))
}

/// An operator that may extend its operands.
#[derive(Clone, Copy)]
struct Widening<'a> {
    operator: Node<'a>,
    ty: Ty,
    /// While half of a cast is priced, its source stands for that of every extension.
    part_of_source: Option<Ty>,
}

impl<'a> Widening<'a> {
    fn of(operator: Node<'a>, ty: Ty) -> Self {
        Self {
            operator,
            ty,
            part_of_source: None,
        }
    }

    fn suits_neon(self, target: &AArch64) -> bool {
        target.is_neon_vector(self.ty) && matches!(self.ty.lane_bits(), 16 | 32 | 64)
    }

    /// The type that an operand was extended from, and whether by its sign.
    fn extended(self, index: usize) -> Option<(Ty, bool)> {
        let operand = Some(self.operator.operand(index)).filter(|&it| is_extension(it))?;
        let source = self.part_of_source.or_else(|| operand.operand(0).ty())?;
        Some((source, operand.is(Opcode::SExt)))
    }

    /// What the long form gives, which extends both operands. It may be narrower than the result.
    fn long_result(self, target: &AArch64) -> Option<Ty> {
        let opcode = self.operator.opcode().filter(|_| self.suits_neon(target))?;
        if !matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Mul) {
            return None;
        }
        let half = self.ty.lane_bits() / 2;
        // A factor whose upper half is known to be zero is as good as an extended one.
        let is_narrow_factor =
            |index| opcode == Opcode::Mul && self.operator.operand(index).unsigned_bits() <= half;
        let narrow_bits = match (self.extended(0), self.extended(1)) {
            (Some((left, left_signed)), Some((right, signed))) => {
                let bits = left.lane_bits().max(right.lane_bits());
                // An unsigned lane needs a spare bit to pass for a signed one.
                if left_signed == signed {
                    bits
                } else {
                    (bits < half).then_some(half)?
                }
            }
            (Some((source, false)), None) if is_narrow_factor(1) => source.lane_bits(),
            (None, Some((source, false))) if is_narrow_factor(0) => source.lane_bits(),
            _ => return None,
        };
        let long = self.ty.with_int(2 * narrow_bits);
        (narrow_bits <= half && long.bits() > 64).then_some(long)
    }

    /// Whether the wide form fits, which doubles the lanes of one operand.
    fn has_wide_form(self, target: &AArch64, cx: &Context) -> bool {
        let extended = match self.operator.opcode() {
            Some(Opcode::Add) => self.extended(1).or_else(|| self.extended(0)),
            Some(Opcode::Sub) => self.extended(1),
            _ => None,
        };
        let Some((source, _)) = extended.filter(|_| self.suits_neon(target)) else {
            return false;
        };
        let (to, from) = (cx.legalize(self.ty), cx.legalize(source));
        let kept = |legal| !registers::changes_lane_width(legal) && legal.ty.is_vector();
        kept(&to)
            && kept(&from)
            && to.parts * to.ty.lanes() == from.parts * from.ty.lanes()
            && self.ty.lane_bits() == 2 * source.lane_bits()
    }
}

fn is_extension(value: Node) -> bool {
    value.is(Opcode::ZExt) || value.is(Opcode::SExt)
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
        let alike = first.opcode() == second.opcode() && is_extension(first);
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
