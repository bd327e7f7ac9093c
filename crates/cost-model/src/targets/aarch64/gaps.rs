//! What the rules are known to get wrong, and so refuse.

use costlit_cost_tables::{Family, Op, Scalar, Ty};

use super::subtarget::AArch64;
use crate::context::Context;
use crate::query::Topic;

pub(super) fn find(target: &AArch64, cx: &Context, topic: Topic) -> Option<&'static str> {
    let computes = matches!(
        topic.op.family(),
        Family::Arithmetic | Family::FloatIntrinsics
    );
    Some(match (topic.op, topic.ty.scalar()) {
        (_, Scalar::F128 | Scalar::PpcF128) if computes && !cx.holds(Ty::F64) => {
            "128-bit floats without an FPU"
        }
        (Op::Fma | Op::FMulAdd, Scalar::PpcF128) => "a fused product of ppc_fp128",
        (Op::SDiv | Op::UDiv | Op::SRem | Op::URem, _)
            if target.sve && !target.neon && topic.ty.is_fixed() =>
        {
            "a fixed vector under +sve,-neon"
        }
        _ => return None,
    })
}
