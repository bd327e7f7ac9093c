//! Classifies a call by its callee.

use costlit_cost_tables::{Family, Op};
use costlit_ir::Flags;

use super::{later_rules, memory, vector_predication};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::calls;
use crate::generic::other_intrinsics::without_rule;
use crate::generic::reductions::KNOWS_SPECIAL_REDUCTIONS;
use crate::query::{Intrinsic, Reduction};

pub(super) fn price(cx: &Context, call: Node) -> Option<Cost> {
    let Some(name) = call.intrinsic() else {
        let plain = call.inst()?.as_call()?;
        let is_reserved = plain
            .called_function()
            .is_some_and(|callee| callee.name().starts_with("llvm."));
        return Some(match is_reserved {
            true => without_scalable_rule(cx, "", call)
                .unwrap_or_else(|| cx.rules().unlisted_intrinsic(cx, call)),
            false => calls::ordinary(cx, plain),
        });
    };
    if calls::emits_no_code(name) {
        return Some(cx.free("it emits no code"));
    }
    if let Some(cost) = without_scalable_rule(cx, name, call) {
        return Some(cost);
    }
    if !later_rules::has_rule(cx, name) {
        return Some(cx.rules().unlisted_intrinsic(cx, call));
    }
    if name == "experimental.vp.reverse" && !later_rules::has_rule(cx, "vector.reverse") {
        return Some(without_rule(cx, call.ty(), &[call.ty()?]));
    }
    let known = match name.strip_prefix("vp.") {
        Some(plain) => vector_predication::price(cx, plain, call),
        None => match lanewise_operation(name) {
            Some(op) => by_operation(cx, op, call),
            None => vector_predication::strided_access(cx, name, call),
        },
    };
    Some(known.unwrap_or_else(|| cx.rules().other_intrinsic(cx, name, call)))
}

/// `name` is empty for an intrinsic that the release does not list.
fn without_scalable_rule(cx: &Context, name: &str, call: Node) -> Option<Cost> {
    (call.ty()?.is_scalable() && !later_rules::has_scalable_rule(cx, name))
        .then(|| cx.number("unknown-intrinsic"))
}

/// The operation that an intrinsic's name stands for.
fn lanewise_operation(name: &str) -> Option<Op> {
    if name == "trunc" {
        Some(Op::RoundToZero)
    } else {
        Op::named(name)
    }
}

pub(super) fn by_operation(cx: &Context, op: Op, call: Node) -> Option<Cost> {
    let inst = Some(call).filter(|_| cx.sees_arguments());
    match op.family() {
        Family::IntegerIntrinsics | Family::FloatIntrinsics => {
            let result = call.ty().or_else(|| call.field_ty(0))?;
            Some(cx.intrinsic(&Intrinsic {
                op,
                result,
                flags: call.flags(),
                ty: call.operand(0).ty()?,
                inst,
            }))
        }
        Family::Reductions => {
            let ty = call
                .operands()
                .filter_map(Node::ty)
                .find(|ty| ty.is_vector())?;
            let ordered = matches!(op, Op::ReduceFAdd | Op::ReduceFMul)
                && cx.has(KNOWS_SPECIAL_REDUCTIONS)
                && !call.flags().contains(Flags::REASSOC);
            Some(cx.reduction(&Reduction {
                op,
                ty,
                ordered,
                inst: Some(call),
            }))
        }
        Family::Memory if inst.is_none() && !matches!(op, Op::MaskedLoad | Op::MaskedStore) => None,
        Family::Memory => Some(cx.memory(&memory::masked_access(op, call)?)),
        _ => None,
    }
}
