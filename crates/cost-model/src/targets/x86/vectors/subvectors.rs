//! Subvectors that are cheaper to move than their mask is to shuffle by.

use costlit_cost_tables::Ty;

use super::shuffles::FOLLOWS_MASKS;
use super::{Vectors, shuffled_as};
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;
use crate::query::Shuffle;

impl Vectors {
    pub(super) fn subvector(&self, cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
        match query.shape {
            _ if !legal.ty.is_vector() => None,
            ShuffleShape::Extract { index, part } => self.extraction(cx, query.from, part, index),
            ShuffleShape::Insert { index, part } => self.insertion(cx, query, part, index),
            _ => None,
        }
    }

    fn extraction(&self, cx: &Context, whole: Ty, part: Ty, index: u32) -> Option<Cost> {
        let (register, legal_part) = (shuffled_as(cx.legalize(whole).ty), cx.legalize(part));
        if index.is_multiple_of(register.lanes()) {
            return Some(cx.free("it starts a register"));
        }
        let holder = Some(legal_part.ty).filter(|ty| ty.is_vector())?;
        if index.is_multiple_of(holder.lanes()) {
            return Some(cx.per_register(&legal_part, cx.number("subvector-move")));
        }
        let is_aligned_in_holder = index.is_multiple_of(part.lanes())
            && holder.lanes().is_multiple_of(part.lanes())
            && holder.scalar() == register.scalar()
            && holder.lane_bits() == part.lane_bits();
        is_aligned_in_holder.then(|| {
            let start = index % register.lanes() / holder.lanes() * holder.lanes();
            let moving_down = if part.bits() < 32 {
                "short-subvector-move"
            } else {
                "subvector-move"
            };
            cx.shuffle(&Shuffle::extract(holder, register, start)) + cx.number(moving_down)
        })
    }

    fn insertion(&self, cx: &Context, query: &Shuffle, part: Ty, index: u32) -> Option<Cost> {
        let (register, legal_part) = (cx.legalize(query.to).ty, cx.legalize(part));
        let holder = legal_part.ty;
        let is_aligned = holder.is_vector() && index.is_multiple_of(holder.lanes());
        let fills_registers = holder == register && part.lanes().is_multiple_of(register.lanes());
        if is_aligned && fills_registers && cx.has(FOLLOWS_MASKS) {
            Some(cx.free("it replaces whole registers"))
        } else if is_aligned {
            Some(cx.per_register(&legal_part, cx.number("subvector-move")))
        } else {
            let is_one_float = holder == Ty::F32
                && query.from.lanes() <= 4
                && cx.legalize(query.from).ty == Ty::F32.fixed(4);
            let is_direct = is_one_float && cx.has(FOLLOWS_MASKS) && (index == 0 || self.x86.sse41);
            is_direct.then(|| cx.number("lane-move"))
        }
    }
}
