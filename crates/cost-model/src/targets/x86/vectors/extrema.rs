//! Minima and maxima as LLVM 20 and before price them inside a reduction tree: by whether an instruction
//! exists, and not by its row.

use costlit_cost_tables::{Op, Scalar, Ty};
use costlit_release::{Behaviour, Release};

use super::{Vectors, XMM_BITS};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::intrinsics;
use crate::query::Intrinsic;

/// An integer minimum or maximum may be an instruction. Before, it is always a compare and a select.
const KNOWS_INTEGER_EXTREMA: Behaviour = Behaviour::since(Release::Llvm20);

impl Vectors {
    pub(super) fn untuned_extremum(&self, cx: &Context, op: Op, ty: Ty) -> Cost {
        let legal = cx.legalize(ty);
        let register = legal.ty;
        let is_lowered = match op {
            Op::MinNum | Op::MaxNum => false,
            Op::Minimum | Op::Maximum => {
                self.x86.sse2 && matches!(register.scalar(), Scalar::F32 | Scalar::F64)
                    || self.x86.avx512fp16 && register.scalar() == Scalar::F16
            }
            _ => register.is_vector() && !register.is_bool() && cx.has(KNOWS_INTEGER_EXTREMA),
        };
        if !is_lowered {
            intrinsics::expanded(cx, &Intrinsic::new(op, ty))
        } else if legal.parts == 1 && self.has_extremum_instruction(op, register) {
            cx.number("integer-operator")
        } else {
            cx.per_register(&legal, cx.number("extremum-sequence"))
        }
    }

    pub(super) fn has_extremum_instruction(&self, op: Op, register: Ty) -> bool {
        let x86 = &self.x86;
        let in_sse2 = match op {
            Op::SMin | Op::SMax => register.lane_bits() == 16,
            _ => register.lane_bits() == 8,
        };
        match (register.bits() / u64::from(XMM_BITS), register.lane_bits()) {
            _ if register.is_float() => false,
            (_, 64) => x86.avx512f,
            (1, _) => in_sse2 || x86.sse41,
            (2, _) => x86.avx2,
            (_, bits) => bits == 32 || x86.avx512bw,
        }
    }
}
