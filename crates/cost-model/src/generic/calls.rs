//! Calls of ordinary functions, and intrinsics that are no calls at all.

use costlit_ir::{Call, Function};
use costlit_release::{Behaviour, Release};

use crate::context::Context;
use crate::cost::Cost;

/// C library functions that are taken to become one instruction, in all three precisions.
const INLINE_MATH: [(Behaviour, &[&str]); 3] = [
    (
        Behaviour::ALWAYS,
        &[
            "copysign", "fabs", "fmin", "fmax", "sqrt", "sin", "cos", "exp2", "pow",
        ],
    ),
    (Behaviour::since(Release::Llvm19), &["tan"]),
    (
        Behaviour::since(Release::Llvm20),
        &[
            "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp10",
        ],
    ),
];
const INLINE_OTHERS: [&str; 9] = [
    "floor", "floorf", "ceil", "round", "ffs", "ffsl", "abs", "labs", "llabs",
];

pub(crate) fn ordinary(cx: &Context, call: Call) -> Cost {
    let arguments = match call.called_function() {
        Some(callee) if is_inline_library_function(cx, callee) => {
            return cx.number("inline-library-call");
        }
        // The variable arguments of a known function are not counted.
        Some(callee) => callee.arguments().len(),
        None => call.arguments().len(),
    };
    cx.number("call") + cx.number("call-argument") * arguments as u32
}

pub(crate) fn is_inline_library_function(cx: &Context, callee: Function) -> bool {
    let name = callee.name();
    let is_math = |base: &&str| matches!(name.strip_prefix(base), Some("" | "f" | "l"));
    let is_inline =
        |(releases, names): (Behaviour, &[&str])| cx.has(releases) && names.iter().any(is_math);
    !callee.global().linkage.is_local()
        && (INLINE_MATH.into_iter().any(is_inline) || INLINE_OTHERS.contains(&&*name))
}

/// Intrinsics that only inform the optimizer, or that it always replaces.
pub(crate) fn emits_no_code(name: &str) -> bool {
    name.starts_with("dbg.")
        || matches!(
            name,
            "allow.runtime.check"
                | "allow.ubsan.check"
                | "annotation"
                | "arithmetic.fence"
                | "assume"
                | "coro.align"
                | "coro.alloc"
                | "coro.begin"
                | "coro.begin.custom.abi"
                | "coro.end"
                | "coro.frame"
                | "coro.free"
                | "coro.size"
                | "coro.subfn.addr"
                | "coro.suspend"
                | "experimental.gc.relocate"
                | "experimental.gc.result"
                | "experimental.noalias.scope.decl"
                | "experimental.widenable.condition"
                | "invariant.end"
                | "invariant.start"
                | "is.constant"
                | "launder.invariant.group"
                | "lifetime.end"
                | "lifetime.start"
                | "objectsize"
                | "pseudoprobe"
                | "ptr.annotation"
                | "sideeffect"
                | "ssa.copy"
                | "strip.invariant.group"
                | "threadlocal.address"
                | "var.annotation"
        )
}
