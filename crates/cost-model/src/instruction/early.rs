//! How the early releases price an instruction before they ask its target.

use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::calls::is_inline_library_function;

const SWITCH_HAS_THROUGHPUT: Behaviour = Behaviour::since(Release::Llvm14);

pub(super) fn has_no_throughput(cx: &Context, inst: Node) -> bool {
    use Opcode::*;
    match inst.opcode() {
        Some(Switch) => !cx.has(SWITCH_HAS_THROUGHPUT),
        opcode => matches!(opcode, Some(Alloca | Freeze | Invoke | CallBr)),
    }
}

/// The target says only whether an instruction is free. Otherwise its kind and its type decide.
pub(super) fn latency(cx: &Context, inst: Node) -> Cost {
    let by_target = super::by_target(cx, inst);
    if by_target.is_free() || by_target.price().is_none() {
        return by_target;
    }
    let is_call = inst.is(Opcode::Call);
    let result = inst.ty().or_else(|| inst.field_ty(0).filter(|_| is_call));
    cx.number(if inst.is(Opcode::Load) {
        "load-latency"
    } else if is_call && stays_a_call(cx, inst) {
        "call-latency"
    } else if result.is_some_and(|ty| ty.is_float()) {
        "float-operator"
    } else {
        "integer-operator"
    })
}

fn stays_a_call(cx: &Context, call: Node) -> bool {
    match (call.inst()).and_then(|inst| inst.as_call()?.called_function()) {
        Some(callee) if callee.name().starts_with("llvm.") => cx.rules().becomes_call(cx, call),
        Some(callee) => !is_inline_library_function(cx, callee),
        None => true,
    }
}
