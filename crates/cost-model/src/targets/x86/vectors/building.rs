//! Building a vector from scalars, and taking it apart.

use std::ops::Range;

use costlit_cost_tables::{Op, Ty};

use super::lanes::Destination;
use super::{Vectors, early, xmm_of};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::generic::lanes::sum_repeating;
use crate::legalize::Legal;
use crate::lowering::Remembered;
use crate::query::{Lane, Lanes, Shuffle};

impl Vectors {
    pub(in super::super) fn lanes(&self, cx: &Context, query: &Lanes) -> Cost {
        let legal = cx.legalize(query.ty);
        if query.ty.is_scalable() && cx.has(generic::lanes::REFUSES_SCALABLE_LANES) {
            generic::lanes::not_scalarizable(cx)
        } else if query.op == Op::ExtractElement && cx.has(early::LANES_BY_ROW) {
            generic::lanes::one_by_one_repeating(cx, query, legal.ty.lanes())
        } else if query.op == Op::ExtractElement {
            self.take_apart(cx, query, &legal)
        } else if !legal.ty.is_vector() {
            cx.free("each lane has a scalar register of its own")
        } else if !self.inserts_directly(legal.ty) {
            build_by_unpacking(cx, query, &legal)
        } else if cx.has(early::LANES_BY_ROW) {
            early::building::by_insertion(cx, query, &legal)
        } else {
            self.build_by_insertion(cx, query, &legal)
        }
    }

    fn take_apart(&self, cx: &Context, query: &Lanes, legal: &Legal) -> Cost {
        if let Some(lanes) = cx.quantity("mask-lanes").filter(|_| query.ty.is_bool()) {
            return cx.number("mask-to-integer") * query.ty.lanes().div_ceil(lanes.max(1) as u32);
        }
        self.extract_each(cx, query, legal)
    }

    /// Takes a vector apart with no shortcut for booleans, as when it is also built again.
    pub(in super::super) fn take_apart_by_lanes(&self, cx: &Context, ty: Ty) -> Cost {
        let query = Lanes {
            op: Op::ExtractElement,
            ty,
            only: None,
        };
        cx.remembered(Remembered::EachLane(ty), |cx| {
            self.extract_each(cx, &query, &cx.legalize(ty))
        })
    }

    fn extract_each(&self, cx: &Context, query: &Lanes, legal: &Legal) -> Cost {
        if !legal.ty.is_vector() || xmm_of(legal.ty) == legal.ty || cx.has(early::LANES_BY_ROW) {
            return generic::lanes::one_by_one_repeating(cx, query, legal.ty.lanes());
        }
        let xmm = query.ty.with_lanes(xmm_of(legal.ty).lanes());
        let extract = |index| cx.lane(&Lane::new(Op::ExtractElement, xmm, index % xmm.lanes()));
        let pieces = runs(0..query.ty.lanes(), xmm.lanes()).filter(|run| moved(query, run) > 0);
        let move_down = |run: Range<u32>| cx.shuffle(&Shuffle::extract(xmm, query.ty, run.start));
        pieces.map(move_down).sum::<Cost>() + sum_repeating(cx, query, xmm.lanes(), extract)
    }

    /// Fills each 128 bits on their own, and then joins them into registers.
    fn build_by_insertion(&self, cx: &Context, query: &Lanes, legal: &Legal) -> Cost {
        let ty = query.ty;
        let period = xmm_of(legal.ty).lanes();
        let insert = |ty, index| self.insert(cx, ty, index, Destination::Empty(None));
        if xmm_of(legal.ty) == legal.ty {
            return sum_repeating(cx, query, period, |index| insert(ty, index));
        }
        let xmm = ty.with_lanes(period);
        let mut cost = sum_repeating(cx, query, period, |index| insert(xmm, index % period));
        for register in runs(0..ty.lanes(), legal.ty.lanes()) {
            let is_touched = |run: &Range<u32>| moved(query, run) > 0;
            let pieces = runs(register.clone(), period);
            let replaces_register = pieces.clone().all(|run| is_touched(&run));
            for run in pieces.filter(is_touched) {
                if moved(query, &run) < run.len() {
                    cost += cx.shuffle(&Shuffle::extract(xmm, ty, run.start));
                }
                if !(replaces_register && run.start == register.start) {
                    cost += cx.shuffle(&Shuffle::insert(xmm, ty, run.start));
                }
            }
        }
        cost
    }
}

/// Puts each scalar in a register of its own, and merges the registers in pairs.
fn build_by_unpacking(cx: &Context, query: &Lanes, legal: &Legal) -> Cost {
    let integers = if query.ty.is_int() {
        query.indices().count() as u32
    } else {
        0
    };
    let merges = legal.ty.lanes().min(query.ty.lanes().next_power_of_two()) - 1;
    cx.number("integer-move") * integers + cx.per_register(legal, cx.number("unpack") * merges)
}

/// Runs of `length` lanes that cover `lanes`. The last may reach beyond them.
pub(super) fn runs(lanes: Range<u32>, length: u32) -> impl Iterator<Item = Range<u32>> + Clone {
    lanes
        .step_by(length as usize)
        .map(move |start| start..start.saturating_add(length))
}

/// How many lanes of a run move.
pub(super) fn moved(query: &Lanes, run: &Range<u32>) -> usize {
    let lanes = run.start.min(query.ty.lanes()) as usize..run.end.min(query.ty.lanes()) as usize;
    match query.only {
        Some(only) => only[lanes].iter().filter(|&&moves| moves).count(),
        None => lanes.len(),
    }
}
