//! What the rules are known to get wrong, and so refuse.

use costlit_cost_tables::{Family, Op, Scalar};

use super::Arm;
use crate::query::Topic;

pub(super) fn find(arm: &Arm, topic: Topic) -> Option<&'static str> {
    let ty = topic.ty;
    let has = |scalar| topic.involves(|ty| ty.scalar() == scalar);
    let is_few_halves = ty.is_fixed() && ty.is_float() && ty.lane_bits() == 16 && ty.lanes() <= 4;
    Some(match (topic.op, topic.op.family()) {
        (_, Family::Reductions) if ty.is_scalable() && arm.computes_as_wide_as(ty) => {
            "a scalable vector"
        }
        (_, Family::Shuffles | Family::Arithmetic) if arm.neon && arm.mve && is_few_halves => {
            "NEON and MVE together"
        }
        (Op::BitCast, _) if arm.mve && is_few_halves && ty.lanes() == 1 => {
            "a vector of one 16-bit float under MVE"
        }
        (Op::FPExt | Op::FPTrunc, _)
            if arm.neon && ty.is_vector() && has(Scalar::PpcF128) && has(Scalar::F32) =>
        {
            "lanes of ppc_fp128"
        }
        _ => return None,
    })
}
