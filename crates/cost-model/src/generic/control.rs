//! Control flow.

use costlit_cost_tables::Op;

use crate::context::Context;
use crate::cost::Cost;

pub(crate) fn price(cx: &Context, op: Op) -> Cost {
    cx.number(if op == Op::Phi { "phi" } else { "branch" })
}
