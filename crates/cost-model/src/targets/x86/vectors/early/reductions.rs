//! Reductions, in which a short vector has a row of its own.

use costlit_cost_tables::{CostKind, Op, Scalar, Ty};
use costlit_release::{Behaviour, Release};

use super::super::Vectors;
use super::super::reductions::{as_words, folding, folds_in_place};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::reductions::{combine, expanded, extremum_of};
use crate::lookup::Row;
use crate::query::Reduction;

const MULTIPLIES_BYTES_AS_WORDS: Behaviour = Behaviour::since(Release::Llvm14);

pub(in super::super) fn price(vectors: &Vectors, cx: &Context, query: &Reduction) -> Cost {
    let Reduction { op, ty, .. } = *query;
    let legal = cx.legalize(ty);
    if op == Op::ReduceMul
        && legal.ty.scalar() == Scalar::Int(8)
        && cx.has(MULTIPLIES_BYTES_AS_WORDS)
    {
        return as_words(cx, query);
    }
    if let Some(cost) = cx.exact_row(op, "", ty, None).and_then(Row::cost) {
        return cost;
    }
    let is_split = legal.ty.is_vector() && legal.ty.lanes() < ty.lanes();
    let last = ty.with_lanes(if is_split { legal.ty } else { ty }.lanes());
    let joining = || match is_split {
        true => cx.rule(legal, step(vectors, cx, op, last) * (legal.parts - 1)),
        false => Cost::FREE,
    };
    let (classes, key): (&[&str], Ty) = match legal.ty.lane_bits() == ty.lane_bits() {
        _ if ty.is_bool() && matches!(op, Op::ReduceAnd | Op::ReduceOr) => (&["mask"], legal.ty),
        true if last.lanes().is_power_of_two() => (&[""], last),
        true => (&[""], legal.ty),
        false => (&["promoted", ""], legal.ty),
    };
    let row = || (classes.iter()).find_map(|class| cx.register_row(op, class, key));
    match legal.ty.is_vector().then(row).flatten() {
        Some(cost) => joining() + cost,
        None if folds_in_place(op, &legal) => {
            joining() + folding(cx, op, last, |ty| step(vectors, cx, op, ty))
        }
        None => expanded(cx, query),
    }
}

/// A minimum or a maximum that no instruction computes is a compare and a select.
fn step(vectors: &Vectors, cx: &Context, reduction: Op, ty: Ty) -> Cost {
    let Some(op) = extremum_of(reduction) else {
        return combine(cx, reduction, ty);
    };
    let (cx, legal) = (&cx.in_kind(CostKind::Throughput), cx.legalize(ty));
    let register = legal.ty;
    let each = match register {
        _ if !register.is_vector() || register.is_bool() || register.scalar() == Scalar::F16 => {
            return combine(cx, reduction, ty);
        }
        _ if register.is_float() || vectors.has_extremum_instruction(op, register) => {
            "integer-operator"
        }
        _ if register.bits() == 256 && register.lane_bits() < 64 => "extremum-in-halves",
        _ => return combine(cx, reduction, ty),
    };
    cx.per_register(&legal, cx.number(each))
}
