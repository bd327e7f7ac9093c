//! LLVM 12 has rates only for machine types. Any other type costs by whether its register has the
//! instruction, which rows of the class `unnamed` say.

use costlit_cost_tables::{CostKind, Scalar, Shape, Ty};
use costlit_release::{Behaviour, Release};

use super::rates;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::lookup::Row;
use crate::query::{Arithmetic, Intrinsic};

const RATES_ONLY_MACHINE_TYPES: Behaviour = Behaviour::until(Release::Llvm12);

pub(super) fn arithmetic(cx: &Context, query: &Arithmetic) -> Option<Cost> {
    if !is_unnamed(cx.settings.release, query.ty) {
        return None;
    }
    let throughput = &cx.in_kind(CostKind::Throughput);
    let (steps, legal) = match cx.kind.is(CostKind::CodeSize) {
        true => (cx, rates::charged(cx, query.ty)),
        false => (throughput, cx.legalize(query.ty)),
    };
    let row = throughput.legal_row(query.op, "unnamed", &legal);
    Some(
        row.and_then(Row::cost)
            .unwrap_or_else(|| match query.ty.is_vector() {
                true => generic::arithmetic::scalarized(steps, query),
                false if query.ty.is_float() => throughput.number("float-operator"),
                false => throughput.number("integer-operator"),
            }),
    )
}

pub(super) fn intrinsic(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    is_unnamed(cx.settings.release, query.result).then(|| {
        (cx.legal_row(query.op, "unnamed", &cx.legalize(query.result)))
            .and_then(Row::cost)
            .unwrap_or_else(|| generic::intrinsics::expanded(cx, query))
    })
}

/// False for every type in later releases.
pub(super) fn is_unnamed(release: Release, ty: Ty) -> bool {
    release.has(RATES_ONLY_MACHINE_TYPES) && !is_named(ty)
}

/// The machine types of LLVM 12.
fn is_named(ty: Ty) -> bool {
    let ty = ty.without_pointers();
    let Shape::Fixed(lanes) = ty.shape() else {
        return ty.is_float() || matches!(ty.lane_bits(), 1 | 8 | 16 | 32 | 64 | 128);
    };
    let (powers, others): (_, &[u32]) = match ty.scalar() {
        Scalar::Int(1) => (1..=1024, &[]),
        Scalar::Int(8 | 64) | Scalar::F64 => (1..=256, &[]),
        Scalar::Int(16) => (1..=128, &[3]),
        Scalar::F16 | Scalar::BF16 => (2..=128, &[3]),
        Scalar::Int(32) | Scalar::F32 => (1..=2048, &[3, 5]),
        Scalar::Int(128) => (1..=1, &[]),
        _ => return false,
    };
    lanes.is_power_of_two() && powers.contains(&lanes) || others.contains(&lanes)
}
