//! Intrinsics that work lane by lane.

use costlit_cost_tables::Op;

use super::{Arm, ticks};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::Intrinsic;

impl Arm {
    pub(super) fn price_intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        self.one_mve_instruction(cx, query).unwrap_or_else(|| generic::intrinsics::price(cx, query))
    }

    fn one_mve_instruction(&self, cx: &Context, query: &Intrinsic) -> Option<Cost> {
        let exists = match query.op {
            Op::Abs | Op::SMin | Op::SMax | Op::UMin | Op::UMax => self.mve,
            Op::MinNum | Op::MaxNum => self.mve_float,
            _ => false,
        };
        let legal = exists.then(|| cx.legalize(query.ty))?;
        let fits = legal.ty.bits() == 128 && legal.ty.lanes() > 2;
        fits.then(|| cx.per_register(&legal, Cost::ONE) * ticks(cx))
    }
}
