//! Control flow, which is dear because a branch also saves and restores the mask of active threads.

use costlit_cost_tables::Op;
use costlit_release::{Behaviour, Release};

use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;

/// A `switch` costs by its destinations. Before, it is one instruction.
const COUNTS_DESTINATIONS: Behaviour = Behaviour::since(Release::Llvm14);
pub(super) const FREE_KERNEL_ARGUMENTS: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn price(cx: &Context, op: Op, inst: Option<Node>) -> Cost {
    let operands = inst.map(|inst| inst.operands().len() as u32);
    match (op, operands) {
        (Op::Br, Some(1)) => cx.number("jump"),
        (Op::Br, _) => cx.number("conditional-branch"),
        // The operands are the value and the default, and then two for each case.
        (Op::Switch, Some(operands)) if cx.has(COUNTS_DESTINATIONS) => {
            let each = cx.number("conditional-branch") + cx.number("compare");
            cx.rule(
                "a compare and a branch for each destination",
                each * (operands / 2),
            )
        }
        (Op::Ret, _) => cx.number("return"),
        _ => generic::control::price(cx, op),
    }
}

pub(super) fn reads_kernel_argument(intrinsic: &str) -> bool {
    intrinsic.strip_prefix("amdgcn.").is_some_and(|name| {
        name.starts_with("workitem.id.")
            || name.starts_with("workgroup.id.")
            || matches!(
                name,
                "lds.kernel.id" | "dispatch.ptr" | "dispatch.id" | "implicitarg.ptr" | "queue.ptr"
            )
    })
}
