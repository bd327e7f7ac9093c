//! X86 as LLVM 12 saw it: `add`, `fadd`, shuffles, extracts and reduction trees.
//!
//! Its shuffles and lanes follow other rules than those of later releases, and not just other
//! numbers, so only the features and the legalization are shared with them.

mod lanes;
mod shuffles;

use costlit_cost_tables::Ty;
use costlit_subtarget::Subtarget;

use crate::context::Context;
use crate::cost::Cost;
use crate::generic::reductions;
use crate::legalize::{self, Action};
use crate::lookup::Row;
use crate::lowering::Features;
use crate::query::{Lane, Reduction, Shuffle};
use crate::rules::Rules;

const XMM_BITS: u64 = 128;

pub(super) fn derive(subtarget: &Subtarget, features: &mut Features) {
    let is_silvermont = matches!(&*subtarget.tune_cpu.name, "slm" | "silvermont");
    features.derive("silvermont", is_silvermont);
}

pub(super) struct EarlyX86 {
    /// Mask registers exist, but hold only sixteen lanes.
    short_masks: bool,
}

impl EarlyX86 {
    pub(super) fn new(features: &Features) -> Self {
        Self {
            short_masks: features.has("avx512f") && !features.has("avx512bw"),
        }
    }
}

impl Rules for EarlyX86 {
    fn preference(&self, ty: Ty) -> Action {
        match ty.lanes() {
            32 | 64 if ty.is_bool() && self.short_masks => Action::Split,
            2.. if !ty.is_bool() => Action::Widen,
            _ => legalize::usual_preference(ty),
        }
    }

    fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        lanes::price(cx, query)
    }

    fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        shuffles::price(cx, query)
    }

    fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        let Reduction { op, ty, .. } = *query;
        if let Some(Row::Priced(exception)) = cx.exact_row(op, "", ty, None) {
            return exception;
        }
        let legal = cx.legalize(ty);
        let promoted = legal.ty.lane_bits() != ty.lane_bits();
        // A short vector has fewer levels than the register that holds it.
        let last = if promoted {
            legal.ty
        } else {
            ty.with_lanes(ty.lanes().min(legal.ty.lanes()))
        };
        let class = if promoted { "promoted" } else { "" };
        match legal
            .ty
            .is_vector()
            .then(|| cx.register_row(op, class, last))
            .flatten()
        {
            Some(row) => cx.rule(
                legal,
                reductions::combine(cx, op, legal.ty) * (legal.parts - 1) + row,
            ),
            None => reductions::tree(cx, query),
        }
    }
}
