//! Operators: fusion of a multiply into an add, and the kinds of division.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::{Flags, Opcode};

use super::{AmdGpu, rates};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::generic::arithmetic::MULTIPLIES_QUOTIENT_BACK;
use crate::lowering::Features;
use crate::query::Arithmetic;

/// When a multiply and an add become one instruction without the `contract` flag.
pub(super) struct Fusion {
    always: bool,
    /// The unfused multiply-add instructions flush denormals, so they serve only where that is allowed.
    f32: bool,
    f16: bool,
}

impl Fusion {
    pub(super) fn new(features: &Features) -> Self {
        Self {
            always: features.has("contract"),
            f32: features.has("mad-mac-f32-insts") && features.has("flush-f32"),
            f16: features.has("16-bit-insts") && features.has("flush-f16"),
        }
    }

    fn absorbing<'a>(&self, cx: &Context, multiply: Node<'a>, ty: Ty) -> Option<Node<'a>> {
        let add = multiply
            .sole_use()
            .filter(|user| user.is(Opcode::FAdd) || user.is(Opcode::FSub))?;
        let by_mode = match cx.legalize(ty).ty.element() {
            Ty::F32 => self.f32,
            Ty::F16 => self.f16,
            _ => false,
        };
        let by_flags = (multiply.flags() & add.flags()).contains(Flags::CONTRACT);
        (self.always || by_mode || by_flags).then_some(add)
    }
}

pub(super) fn price(cx: &Context, gpu: &AmdGpu, query: &Arithmetic) -> Cost {
    let Arithmetic { op, ty, inst, .. } = *query;
    let multiply = inst.filter(|_| op == Op::FMul);
    if let Some(add) = multiply.and_then(|inst| gpu.fusion.absorbing(cx, inst, ty)) {
        return cx.through("fused into", add, Cost::FREE);
    }
    let is_held_in_integers = ty.is_float() && !cx.legalize(ty).ty.is_float();
    let special = match op {
        _ if is_held_in_integers && op != Op::FNeg => None,
        Op::FDiv | Op::FRem => rates::rated(cx, op, division_classes(gpu, inst), ty),
        Op::UDiv | Op::SDiv => None,
        Op::URem => remainder(cx, Op::UDiv, query),
        Op::SRem => remainder(cx, Op::SDiv, query),
        _ => rates::rated(cx, op, &[""], ty),
    };
    special.unwrap_or_else(|| generic::arithmetic::price(cx, query))
}

fn remainder(cx: &Context, divide: Op, query: &Arithmetic) -> Option<Cost> {
    (cx.has(MULTIPLIES_QUOTIENT_BACK)
        && cx.is_throughput()
        && matches!(cx.legalize(query.ty).ty, Ty::I32 | Ty::I64)
        && query.ty.element() != Ty::I64)
        .then(|| generic::arithmetic::divide_multiply_subtract(cx, divide, query))
}

/// The cheaper ways that a division may take, most specific first.
fn division_classes(gpu: &AmdGpu, division: Option<Node>) -> &'static [&'static str] {
    let numerator = division
        .and_then(|it| it.operand(0).constant())
        .and_then(|it| it.scalar_or_splat()?.as_f64());
    match (
        numerator == Some(1.0),
        gpu.approximates || division.is_some_and(|it| it.flags().contains(Flags::AFN)),
    ) {
        (true, true) => &["reciprocal", "approximate", ""],
        (true, false) => &["reciprocal", ""],
        (false, true) => &["approximate", ""],
        (false, false) => &[""],
    }
}
