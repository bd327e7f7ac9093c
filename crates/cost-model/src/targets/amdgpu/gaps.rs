//! What the rules are known to get wrong, and so refuse.

use costlit_cost_tables::{Family, Op, Scalar};

use super::AmdGpu;
use crate::query::Topic;

pub(super) fn find(gpu: &AmdGpu, topic: Topic) -> Option<&'static str> {
    let ty = topic.from.unwrap_or(topic.ty);
    if topic.op.family() != Family::FloatIntrinsics || !ty.is_vector() {
        return None;
    }
    let rounds = matches!(topic.op, Op::LRint | Op::LLRint);
    if rounds && ty.lanes() == 1 && ty.lane_bits() == 16 && !gpu.has_16_bit {
        return Some("a vector of one 16-bit float");
    }
    (ty.scalar() == Scalar::PpcF128).then_some("lanes of ppc_fp128")
}
