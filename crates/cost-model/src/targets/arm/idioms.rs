//! Recognizes a compare and a select that spell a minimum, a maximum or an absolute value.

use costlit_cost_tables::Op;
use costlit_ir::{Const, Flags, Opcode, Predicate};
use costlit_release::{Behaviour, Release};

use crate::classify::Node;
use crate::context::Context;

/// The fast-math flags of the select count, and not only those of its compare.
const IDIOMS_READ_SELECT_FLAGS: Behaviour = Behaviour::after(Release::Llvm14);

/// The intrinsic that a select amounts to.
pub(super) fn intrinsic_of_select(cx: &Context, select: Node) -> Option<Op> {
    let (choice, test) = (Choice::of(select)?, select.operand(0));
    if test.is(Opcode::ICmp) {
        return choice.of_integers();
    }
    let reads_select = cx.has(IDIOMS_READ_SELECT_FLAGS);
    let flags = |flag| test.flags().contains(flag) || reads_select && select.flags().contains(flag);
    let ignores_zero_sign = if reads_select { select } else { test }
        .flags()
        .contains(Flags::NSZ);
    choice.of_floats(flags(Flags::NNAN), ignores_zero_sign)
}

#[derive(Clone, Copy)]
struct Order {
    less: bool,
    strict: bool,
    signed: bool,
}

impl Order {
    fn of(predicate: Predicate) -> Option<Self> {
        let &[family, direction @ (b'l' | b'g'), end] = predicate.keyword().as_bytes() else {
            return None;
        };
        Some(Self {
            less: direction == b'l',
            strict: end == b't',
            signed: family == b's',
        })
    }
}

/// `left ORDER right ? yes : no`.
#[derive(Clone, Copy)]
struct Choice<'a> {
    left: Node<'a>,
    right: Node<'a>,
    yes: Node<'a>,
    no: Node<'a>,
    order: Order,
}

impl<'a> Choice<'a> {
    fn of(select: Node<'a>) -> Option<Self> {
        let test = select.being(Opcode::Select)?.operand(0);
        let order = Order::of(test.predicate()?)?;
        Some(Self {
            left: test.operand(0),
            right: test.operand(1),
            yes: select.operand(1),
            no: select.operand(2),
            order,
        })
    }

    /// Whether the lesser operand is chosen, if the choice is between the compared operands.
    fn picks_lesser(self) -> Option<bool> {
        if (self.yes, self.no) == (self.left, self.right) {
            Some(self.order.less)
        } else {
            ((self.no, self.yes) == (self.left, self.right)).then_some(!self.order.less)
        }
    }

    /// Complementing both operands reverses their order.
    fn picks_lesser_complement(self) -> Option<bool> {
        let are_chosen =
            |first, second| is_complement(first, self.left) && is_complement(second, self.right);
        if are_chosen(self.yes, self.no) {
            Some(!self.order.less)
        } else {
            are_chosen(self.no, self.yes).then_some(self.order.less)
        }
    }

    /// `x > high ? high : max(x, low)` bounds the maximum from above, and its mirror from below.
    fn clamps_from_above(self) -> Option<bool> {
        let Order {
            less,
            strict,
            signed,
        } = self.order;
        let (value, inner_bound) =
            extreme_of(self.no, less, signed).filter(|_| strict && self.yes == self.right)?;
        let (outer, inner) = (
            self.right.uniform_integer()?,
            inner_bound.uniform_integer()?,
        );
        let order = if signed {
            outer.cmp(&inner)
        } else {
            (outer as u64).cmp(&(inner as u64))
        };
        (value == self.left && if less { order.is_lt() } else { order.is_gt() }).then_some(!less)
    }

    fn of_integers(self) -> Option<Op> {
        Some(
            match (
                self.picks_lesser()
                    .or_else(|| self.picks_lesser_complement())
                    .or_else(|| self.clamps_from_above()),
                self.order.signed,
            ) {
                (Some(true), true) => Op::SMin,
                (Some(false), true) => Op::SMax,
                (Some(true), false) => Op::UMin,
                (Some(false), false) => Op::UMax,
                (None, true) => return self.absolute_value().or_else(|| self.bound_by_sign()),
                (None, false) => return None,
            },
        )
    }

    /// The value that is chosen for a negative `left`, and the other. Zero may go either way.
    fn absolute_value(self) -> Option<Op> {
        let (when_negative, otherwise) = match (
            self.order.less,
            self.order.strict,
            self.right.uniform_integer()?,
        ) {
            (true, true, 0 | 1) => (self.yes, self.no),
            (false, true, -1 | 0) | (false, false, 0 | 1) => (self.no, self.yes),
            _ => return None,
        };
        let is_tested = otherwise == self.left
            || otherwise.is(Opcode::SExt) && otherwise.operand(0) == self.left;
        (is_tested && are_negations(when_negative, otherwise)).then_some(Op::Abs)
    }

    /// A test of the sign is an unsigned compare with the middle of the range.
    fn bound_by_sign(self) -> Option<Op> {
        let keeps_when_true = self.yes == self.left;
        let bound = if keeps_when_true {
            self.no
        } else {
            Some(self.yes).filter(|_| self.no == self.left)?
        };
        let least = i64::MIN.checked_shr(64u32.checked_sub(bound.ty()?.lane_bits())?)?;
        let keeps_negative = match (
            self.order.less,
            self.right.uniform_integer()?,
            bound.uniform_integer()?,
        ) {
            _ if !self.order.strict => return None,
            (true, 0, bound) if bound == !least => keeps_when_true,
            (false, -1, bound) if bound == least => !keeps_when_true,
            _ => return None,
        };
        Some(if keeps_negative { Op::UMax } else { Op::UMin })
    }

    fn of_floats(self, no_nans: bool, ignores_zero_sign: bool) -> Option<Op> {
        let either = |test: fn(f64) -> bool| {
            is_constant_where(self.left, test) || is_constant_where(self.right, test)
        };
        let knows_nans = no_nans || either(|value| !value.is_nan());
        let knows_zeros = self.order.strict || ignores_zero_sign || either(|value| value != 0.0);
        let lesser = self.picks_lesser().filter(|_| knows_nans && knows_zeros)?;
        Some(if lesser { Op::MinNum } else { Op::MaxNum })
    }
}

/// The operands of an integer minimum or maximum, spelt as a call or as a select.
fn extreme_of(node: Node, lesser: bool, signed: bool) -> Option<(Node, Node)> {
    if let Some(name) = node.intrinsic() {
        let wanted = [["umax", "umin"], ["smax", "smin"]][usize::from(signed)][usize::from(lesser)];
        return (name == wanted).then(|| (node.operand(0), node.operand(1)));
    }
    let choice = Choice::of(node)?;
    (choice.picks_lesser() == Some(lesser) && choice.order.signed == signed)
        .then_some((choice.left, choice.right))
}

fn is_complement(node: Node, of: Node) -> bool {
    let inverts = |xor: Node, value| {
        xor.is(Opcode::Xor) && xor.operand(0) == value && xor.operand(1).is_all_ones()
    };
    let constants = node.uniform_integer().zip(of.uniform_integer());
    inverts(node, of) || inverts(of, node) || constants.is_some_and(|(one, other)| one == !other)
}

fn are_negations(one: Node, other: Node) -> bool {
    let negates = |sub: Node, value| {
        sub.is(Opcode::Sub) && sub.operand(0).is_zero() && sub.operand(1) == value
    };
    let are_opposite_differences = one.is(Opcode::Sub)
        && other.is(Opcode::Sub)
        && (one.operand(0), one.operand(1)) == (other.operand(1), other.operand(0));
    negates(one, other) || negates(other, one) || are_opposite_differences
}

fn is_constant_where(node: Node, test: fn(f64) -> bool) -> bool {
    let passes = |lane: Const| lane.as_f64().is_some_and(test);
    node.constant()
        .is_some_and(|constant| match constant.scalar_or_splat() {
            Some(lane) => passes(lane),
            None => constant.lanes().next().is_some() && constant.lanes().all(passes),
        })
}
