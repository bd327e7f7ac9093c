//! The `vp` intrinsics, which cost what their plain twins do.

use costlit_cost_tables::{Family, Op, Ty};
use costlit_ir::{Predicate, Value};
use costlit_release::{Behaviour, Release};

use super::{calls, memory};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::{Cast, Compare, Intrinsic, Memory};

/// Before, a gather or a scatter is an unknown intrinsic on its data and its pointers.
pub(crate) const PRICES_VP_GATHERS: Behaviour = Behaviour::since(Release::Llvm21);
/// Before, a funnel shift is priced by its type alone, under any strategy.
pub(crate) const SEES_VP_SHIFT_AMOUNTS: Behaviour = Behaviour::since(Release::Llvm21);
/// A gather, a scatter or a strided access costs what the target's masked one does.
const VP_ACCESSES_ASK_THE_TARGET: Behaviour = Behaviour::until(Release::Llvm21);

/// `name` follows `llvm.vp.`.
pub(super) fn price(cx: &Context, name: &str, call: Node) -> Option<Cost> {
    let op = match name {
        "gather" => return indexed_access(cx, Op::Gather, call),
        "scatter" => return indexed_access(cx, Op::Scatter, call),
        "merge" => Op::Select,
        "roundtozero" => Op::RoundToZero,
        _ => Op::named(name).or_else(|| Op::named(&format!("vector.{name}")))?,
    };
    let first = call.operand(0).ty()?;
    Some(match op.family() {
        Family::Arithmetic => cx.operator(op, first),
        Family::Casts => cx.cast(&Cast::new(op, call.ty()?, first)),
        Family::Compares if op == Op::Select => cx.compare(&Compare::new(op, call.ty()?, None)),
        Family::Compares => cx.compare(&Compare::new(op, first, predicate(op, call))),
        Family::Memory if matches!(op, Op::Load | Op::Store) => {
            let query = memory::masked_access(op, call)?;
            cx.memory(&query.plain(query.ty))
        }
        Family::IntegerIntrinsics | Family::FloatIntrinsics => cx.intrinsic(&Intrinsic {
            op,
            flags: call.flags(),
            result: call.ty()?,
            ty: first,
            inst: Some(call).filter(|_| goes_by_arguments(cx, op, first)),
        }),
        _ => calls::by_operation(cx, op, call)?,
    })
}

/// Whether a twin is priced by the values of its arguments, as the plain call is.
fn goes_by_arguments(cx: &Context, op: Op, ty: Ty) -> bool {
    cx.sees_arguments()
        && match op {
            Op::Ctlz | Op::Cttz => ty.lanes() == 1,
            Op::FShl | Op::FShr => cx.has(SEES_VP_SHIFT_AMOUNTS),
            _ => false,
        }
}

/// `experimental.vp.strided.load` and `.store`. No target here has them.
pub(super) fn strided_access(cx: &Context, name: &str, call: Node) -> Option<Cost> {
    let op = match name {
        "experimental.vp.strided.load" => Op::Gather,
        "experimental.vp.strided.store" => Op::Scatter,
        _ => return None,
    };
    let query = Memory {
        variable_mask: true,
        ..memory::masked_access(op, call)?
    };
    Some(by_lanes_or_masked(cx, &query))
}

fn by_lanes_or_masked(cx: &Context, query: &Memory) -> Cost {
    match cx.has(VP_ACCESSES_ASK_THE_TARGET) {
        true => cx.memory(query),
        false => generic::memory::scalarized(cx, query),
    }
}

/// It is a constant mask that is charged for here, not a variable one.
fn indexed_access(cx: &Context, op: Op, call: Node) -> Option<Cost> {
    if !cx.has(PRICES_VP_GATHERS) {
        let count = if op == Op::Gather { 1 } else { 2 };
        let arguments = Vec::from_iter(call.operands().take(count).filter_map(Node::ty));
        return Some(generic::other_intrinsics::without_rule(
            cx,
            call.ty(),
            &arguments,
        ));
    }
    let query = memory::masked_access(op, call).filter(|_| cx.sees_arguments())?;
    let variable_mask = !query.variable_mask;
    Some(by_lanes_or_masked(
        cx,
        &Memory {
            variable_mask,
            ..query
        },
    ))
}

/// A compare names its predicate in metadata.
fn predicate(op: Op, call: Node) -> Option<Predicate> {
    let Value::Metadata(name) = call.operand(2).value else {
        return None;
    };
    Predicate::from_keyword(call.scope.module.metadata(name).as_str()?, op == Op::FCmp)
}
