//! What the rules are known to get wrong, and so refuse.

use costlit_cost_tables::{Family, Op, Scalar, Ty};

use super::X86;
use crate::query::Topic;

pub(super) fn find(x86: &X86, topic: Topic) -> Option<&'static str> {
    let has = |scalar| topic.involves(|ty| ty.scalar() == scalar);
    Some(match topic.op {
        _ if x86.soft_float && reads_tables_of_the_fpu(x86, topic) => "soft-float",
        Op::MaskedLoad | Op::MaskedStore | Op::FPToSISat | Op::FPToUISat
            if topic.ty.is_scalable() =>
        {
            "a scalable vector"
        }
        Op::Ctlz | Op::Cttz if topic.ty == Ty::I1.fixed(1) => "zeros in a vector of one bit",
        op if op.family() != Family::Casts => return None,
        _ if has(Scalar::PpcF128) && has(Scalar::F16) && x86.f16c => "between half and ppc_fp128",
        _ => return None,
    })
}

/// Under `soft-float` LLVM still prices some operations for the units that it has turned off.
fn reads_tables_of_the_fpu(x86: &X86, topic: Topic) -> bool {
    match topic.op.family() {
        Family::Casts | Family::FloatIntrinsics => {
            topic.involves(|ty| ty.is_float() || x86.sse2 && ty.is_vector())
        }
        Family::Shuffles | Family::Reductions => x86.sse2,
        _ => false,
    }
}
