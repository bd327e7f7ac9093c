//! Unary and binary operators.

use costlit_cost_tables::{CostKind, Op, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{Arm, InstructionSet};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::lookup::Row;
use crate::query::Arithmetic;

/// A product of halfwords that is extended again is left to the long multiply that uses it.
const FOLDS_INTO_LONG_MULTIPLY: Behaviour = Behaviour::since(Release::Llvm21);

impl Arm {
    pub(super) fn price_arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        if self.is_thumb() && cx.kind.is(CostKind::CodeSize) && query.ty == Ty::I1 {
            match query.op {
                Op::And | Op::Xor => return cx.number("thumb-boolean-and"),
                Op::Or => return cx.number("thumb-boolean-or"),
                _ => {}
            }
        }
        if self.neon {
            return with_neon(cx, query);
        }
        if let Some(user) = self.user_that_shifts(query) {
            return cx.through("folded into", user, Cost::FREE);
        }
        if cx.has(FOLDS_INTO_LONG_MULTIPLY) && self.is_part_of_long_multiply(query) {
            return cx.free("a long multiply takes the halfwords and extends their product");
        }
        self.without_neon(cx, query)
    }

    /// Every cost kind counts instructions alike.
    fn without_neon(&self, cx: &Context, query: &Arithmetic) -> Cost {
        let legal = cx.legalize(query.ty);
        let instructions = match cx.legal_row(query.op, "", &legal) {
            Some(Row::Priced(cost)) => cost,
            Some(Row::Expand) if query.ty.is_fixed() => {
                return generic::arithmetic::scalarized(cx, query);
            }
            Some(Row::Expand) => cx.number("integer-operator"),
            None if !legal.valid => cx.number("integer-operator"),
            None => cx.per_register(&legal, cx.number("integer-operator")),
        };
        self.in_beats(cx, query.ty, instructions)
    }

    /// The sole user of a shift by a constant, if it can shift its own operand.
    fn user_that_shifts<'a>(&self, query: &Arithmetic<'a>) -> Option<Node<'a>> {
        use Opcode::*;
        let is_foldable = self.set != InstructionSet::Thumb1
            && matches!(query.op, Op::Shl | Op::LShr | Op::AShr)
            && query.right.is_uniform_constant();
        let is_scalar = |shift: &Node| shift.ty().is_some_and(|ty| !ty.is_vector());
        let user = query
            .inst
            .filter(|shift| is_foldable && is_scalar(shift))?
            .sole_use()?;
        matches!(user.opcode()?, Add | Sub | And | Or | Xor | ICmp).then_some(user)
    }

    fn is_part_of_long_multiply(&self, query: &Arithmetic) -> bool {
        let is_candidate = self.dsp && query.op == Op::Mul && query.ty == Ty::I32;
        let Some(multiply) = query.inst.filter(|_| is_candidate) else {
            return false;
        };
        let extensions = [Opcode::SExt, Opcode::ZExt];
        let widens_halfwords = |extension| {
            (multiply.operands()).all(|it| it.is(extension) && it.operand(0).ty() == Some(Ty::I16))
        };
        extensions.into_iter().any(widens_halfwords)
            && multiply
                .users()
                .all(|user| extensions.iter().any(|&it| user.is(it)))
    }
}

fn with_neon(cx: &Context, query: &Arithmetic) -> Cost {
    // A scalarized operator is charged for taking one operand apart, whatever its operands are.
    let query = &Arithmetic {
        inst: None,
        ..*query
    };
    let legal = cx.legalize(query.ty);
    let cost = match cx.legal_row(query.op, "neon", &legal) {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) => generic::arithmetic::expanded(cx, query),
        None => generic::arithmetic::without_rows(cx, query, &legal),
    };
    if legal.ty == Ty::I64.fixed(2) && query.right.is_uniform_constant() && !query.is_division() {
        cost + cx.number("neon-doubleword-constant")
    } else {
        cost
    }
}
