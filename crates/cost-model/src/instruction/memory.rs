//! Classifies loads, stores and the intrinsics that access memory.

use costlit_cost_tables::{CostKind, Op};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use crate::classify::{Node, Operand};
use crate::context::Context;
use crate::cost::Cost;
use crate::query::Memory;

/// Before, latency is settled without these rules.
const LOADS_HAVE_OWN_LATENCY: Behaviour = Behaviour::after(Release::Llvm14);
/// A load that is only truncated is as small as a load of the narrow type.
const NARROWS_TRUNCATED_LOADS: Behaviour = Behaviour::since(Release::Llvm14);

pub(super) fn price(cx: &Context, inst: Node) -> Cost {
    let is_load = inst.is(Opcode::Load);
    if is_load && cx.has(LOADS_HAVE_OWN_LATENCY) && cx.kind.is(CostKind::Latency) {
        return cx.number("load-latency");
    }
    let Some(mut query) = access(inst) else {
        let accessed = inst.inst().and_then(|inst| inst.accessed_type());
        let is_aggregate = accessed.is_some_and(|ty| cx.scope.is_opaque_to_codegen(ty));
        return cx.number(if is_aggregate {
            "aggregate-access"
        } else {
            "memory-access"
        });
    };
    let may_narrow = is_load && cx.has(NARROWS_TRUNCATED_LOADS);
    if may_narrow && cx.kind.is(CostKind::CodeSize) && !query.ty.is_vector() {
        let narrow = inst
            .sole_use()
            .and_then(|user| user.being(Opcode::Trunc)?.ty());
        query.ty = narrow.unwrap_or(query.ty);
    }
    cx.memory(&query)
}

/// A plain load or store of a scalar or a vector.
fn access(node: Node) -> Option<Memory> {
    let inst = node.inst()?;
    let (op, stored) = match inst.opcode() {
        Opcode::Load => (Op::Load, Operand::VARIABLE),
        Opcode::Store => (Op::Store, node.operand(0).class()),
        _ => return None,
    };
    Some(Memory {
        op,
        ty: node.scope.ty(inst.accessed_type()?)?,
        align: inst.align(node.scope.layout)?,
        address_space: node.scope.node(inst.pointer_operand()?).address_space(),
        stored,
        variable_mask: false,
        inst: Some(node),
    })
}

/// A call of one of the `masked` intrinsics, or of its `vp` twin.
pub(crate) fn masked_access(op: Op, call: Node) -> Option<Memory> {
    let is_load = matches!(op, Op::Load | Op::MaskedLoad | Op::Gather | Op::ExpandLoad);
    let (data, pointer) = if is_load {
        (call, 0)
    } else {
        (call.operand(0), 1)
    };
    let always_variable = matches!(op, Op::MaskedLoad | Op::MaskedStore);
    let plain = call.inst()?.as_call()?;
    // Before LLVM 22 the alignment is an argument, between the pointer and the mask.
    let has_align_argument =
        plain.arguments().len() == 4 && call.intrinsic()?.starts_with("masked.");
    let (align, mask) = match has_align_argument {
        true => (
            call.operand(pointer + 1).index().map(u64::from),
            pointer + 2,
        ),
        false => (
            plain.argument_align(pointer, call.scope.layout),
            pointer + 1,
        ),
    };
    Some(Memory {
        op,
        ty: data.ty()?,
        align: align.unwrap_or(1).max(1),
        address_space: call.operand(pointer).address_space(),
        stored: Operand::VARIABLE,
        variable_mask: always_variable || !call.operand(mask).is_constant(),
        inst: Some(call),
    })
}
