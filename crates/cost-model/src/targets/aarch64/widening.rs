//! NEON's operators that extend their own operands, and the extensions that they make free.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;

use costlit_release::{Behaviour, Release};

use super::{AArch64, registers};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Arithmetic, Cast};

/// An operator on lanes that were more than doubled is done in a narrower type, and then extended.
const NARROWS_LONG_OPERATORS: Behaviour = Behaviour::since(Release::Llvm22);
/// Only a sum or a difference widens, in NEON or not, if its right operand is an extension with one use.
const WIDENS_ONLY_SUMS: Behaviour = Behaviour::until(Release::Llvm14);

/// An addition, a subtraction or a product of two extended operands.
pub(super) fn operator(target: &AArch64, cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let widening = Widening::of(query.inst?, query.ty);
    let long = match cx.has(NARROWS_LONG_OPERATORS) {
        true => widening.long_result(target)?,
        false => widening.doubles_lanes(target, cx).then_some(query.ty)?,
    };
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
    let is_whole = Some(query.from) == inst.operand(0).ty();
    let widening = Widening {
        part_of_source: Some(query.from).filter(|_| !is_whole || !cx.has(NARROWS_LONG_OPERATORS)),
        ..Widening::of(user, query.to)
    };
    if let Some(long) = widening
        .long_result(target)
        .filter(|_| cx.has(NARROWS_LONG_OPERATORS))
    {
        let doubled = query.from.with_int(2 * query.from.lane_bits());
        let rest = if doubled.lane_bits() == long.lane_bits() {
            Cost::FREE
        } else {
            cx.cast(&Cast::new(query.op, doubled, query.from))
        };
        return Some(cx.through("folded into", user, rest));
    }
    if cx.has(WIDENS_ONLY_SUMS) {
        return is_twin_of_right_operand(target, cx, inst, Widening::of(user, query.to))
            .then(|| cx.through("folded into", user, Cost::FREE));
    }
    let free = widening.doubles_lanes(target, cx)
        && (!user.is(Opcode::Add) || user.operand(1).opcode() == inst.opcode())
        || is_rounding_average(target, cx, user, query);
    free.then(|| cx.through("folded into", user, Cost::FREE))
}

/// Whether an extension is the right operand of a widening sum, or one just like it.
fn is_twin_of_right_operand(
    target: &AArch64,
    cx: &Context,
    extension: Node,
    sum: Widening,
) -> bool {
    let right = || sum.operator.operand(1);
    sum.doubles_lanes(target, cx)
        && extension.sole_use().is_some()
        && right().sole_use().is_some()
        && right().opcode() == extension.opcode()
        && right().operand(0).ty() == extension.operand(0).ty()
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

    /// What the factors of a product were extended from, or could have been.
    fn narrow_factors(self) -> Option<Ty> {
        let half = self.ty.lane_bits() / 2;
        let other = match (self.extended(0), self.extended(1)) {
            (Some((source, left)), Some((_, right))) if left == right => return Some(source),
            (Some((_, false)), _) => 1,
            (_, Some((_, false))) => 0,
            _ => return None,
        };
        let source = self.part_of_source.unwrap_or(self.ty.with_int(half));
        (self.operator.operand(other).unsigned_bits() <= half).then_some(source)
    }

    /// Whether a form fits that doubles the lanes of an operand.
    fn doubles_lanes(self, target: &AArch64, cx: &Context) -> bool {
        let narrows = cx.has(NARROWS_LONG_OPERATORS);
        let is_suited = self.suits_neon(target)
            || cx.has(WIDENS_ONLY_SUMS) && self.ty.is_vector() && self.ty.lane_bits() >= 16;
        let source = |index| Some(self.extended(index)?.0);
        let source = match self.operator.opcode().filter(|_| is_suited) {
            Some(Opcode::Add) if narrows => source(1).or_else(|| source(0)),
            Some(Opcode::Add | Opcode::Sub) => source(1),
            Some(Opcode::Mul) if !narrows && !cx.has(WIDENS_ONLY_SUMS) => self.narrow_factors(),
            _ => None,
        };
        let Some(source) = source else {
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
