//! The `vp` intrinsics, which cost what their plain twins do.

use costlit_cost_tables::{Family, Op};

use super::{calls, memory};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Cast, Compare, Intrinsic};

/// `name` follows `llvm.vp.`.
pub(super) fn price(cx: &Context, name: &str, call: Node) -> Option<Cost> {
    let op = match name {
        "merge" => Op::Select,
        "roundtozero" => Op::RoundToZero,
        _ => Op::named(name).or_else(|| Op::named(&format!("vector.{name}")))?,
    };
    let first = call.operand(0).ty()?;
    Some(match op.family() {
        Family::Arithmetic => cx.operator(op, first),
        Family::Casts => cx.cast(&Cast::new(op, call.ty()?, first)),
        Family::Compares if op == Op::Select => cx.compare(&Compare::new(op, call.ty()?, None)),
        Family::Compares => cx.compare(&Compare::new(op, first, None)),
        Family::Memory if matches!(op, Op::Load | Op::Store) => {
            let query = memory::masked_access(op, call)?;
            cx.memory(&query.plain(query.ty))
        }
        Family::IntegerIntrinsics | Family::FloatIntrinsics => cx.intrinsic(&Intrinsic {
            op,
            flags: call.flags(),
            result: call.ty()?,
            ty: first,
            inst: None,
        }),
        _ => calls::by_operation(cx, op, call)?,
    })
}
