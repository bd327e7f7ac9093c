//! Conversions.

use costlit_cost_tables::Op;
use costlit_ir::Opcode;

use super::WebAssembly;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::casts;
use crate::query::Cast;

pub(super) fn price(cx: &Context, wasm: &WebAssembly, query: &Cast) -> Cost {
    let with_simd = || into_product(cx, query).or_else(|| casts::exception(cx, query));
    (wasm.simd.then(with_simd).flatten()).unwrap_or_else(|| casts::by_result_register(cx, query))
}

/// `extmul` extends its factors by one step.
fn into_product(cx: &Context, query: &Cast) -> Option<Cost> {
    let extension = query
        .inst
        .filter(|_| matches!(query.op, Op::ZExt | Op::SExt))?;
    let product = extension.sole_user()?.being(Opcode::Mul)?;
    let row = cx.exact_row(query.op, "factor", query.to, Some(query.from))?;
    Some(cx.through("extended by", product, row.cost()?))
}
