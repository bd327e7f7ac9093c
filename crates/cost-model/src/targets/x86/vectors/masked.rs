//! Loads and stores under a mask.

use costlit_cost_tables::{Op, Scalar, Ty};
use costlit_release::{Behaviour, Release};

use super::{Vectors, early};
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::{Compare, Memory, Shuffle};

/// A mask is padded to the lanes of one register, even where it has more already.
const PADS_MASK_TO_ONE_REGISTER: Behaviour = Behaviour::until(Release::Llvm20);

/// A gather or a scatter has X86's own rules only in throughput.
const GATHERS_ONLY_IN_THROUGHPUT: Behaviour = Behaviour::until(Release::Llvm18);

impl Vectors {
    pub(in super::super) fn masked_memory(&self, cx: &Context, query: &Memory) -> Cost {
        let is_too_odd =
            || cx.has(early::SCALARIZES_ODD_ACCESSES) && !query.ty.lanes().is_power_of_two();
        match query.op {
            _ if query.ty.is_scalable() => generic::lanes::not_scalarizable(cx),
            Op::MaskedLoad | Op::MaskedStore if self.can_mask(cx, query.ty) && !is_too_odd() => {
                by_register(cx, query)
            }
            Op::MaskedLoad | Op::MaskedStore => by_branching(cx, query),
            Op::Gather | Op::Scatter if cx.has(GATHERS_ONLY_IN_THROUGHPUT) => {
                self.early_indexed(cx, query)
            }
            Op::Gather | Op::Scatter if self.can_index(query) => self.indexed(cx, query),
            _ => generic::memory::scalarized(cx, query),
        }
    }

    fn can_mask(&self, cx: &Context, ty: Ty) -> bool {
        if ty.lanes() == 1 {
            return self.masks_scalars && matches!(ty.scalar(), Scalar::Int(16 | 32 | 64));
        }
        match ty.scalar() {
            Scalar::Int(32 | 64) | Scalar::Ptr(_) | Scalar::F32 | Scalar::F64 => self.x86.avx,
            Scalar::Int(8 | 16) => self.x86.avx512bw,
            Scalar::F16 => self.x86.avx512bw && cx.holds(Ty::F16),
            Scalar::BF16 => self.masks_bfloat && cx.holds(Ty::BF16.fixed(8)),
            _ => false,
        }
    }
}

fn by_register(cx: &Context, query: &Memory) -> Cost {
    let legal = cx.legalize(query.ty);
    if !legal.ty.is_vector() {
        return cx.per_register(&legal, cx.number("memory-access"));
    }
    let each = cx.number(if query.is_load() {
        "masked-load"
    } else {
        "masked-store"
    });
    let accesses = cx.per_register(&legal, each);
    if legal.parts.saturating_mul(legal.ty.lanes()) <= query.ty.lanes() {
        return accesses;
    }
    let (mask, padded) = (query.ty.with_int(8), legal.ty.with_int(8));
    let outgrows = || cx.legalize(mask).ty.lanes() > cx.legalize(padded).ty.lanes();
    let padding = match cx.has(PADS_MASK_TO_ONE_REGISTER) && outgrows() {
        true => Shuffle::new(ShuffleShape::TwoSources, padded),
        false => Shuffle::insert(mask, padded, 0),
    };
    accesses + cx.rule("the mask is padded with zeros", cx.shuffle(&padding))
}

/// Tests each lane of the mask as a byte, and accesses each lane on its own.
fn by_branching(cx: &Context, query: &Memory) -> Cost {
    let ty = query.ty;
    let each = cx.compare(&Compare::new(Op::ICmp, Ty::I8, None))
        + cx.control(Op::Br, None)
        + generic::memory::plain(cx, &query.plain(ty.element()));
    let data = if query.is_load() {
        cx.build(ty)
    } else {
        cx.take_apart(ty)
    };
    cx.rule(
        "one lane at a time",
        cx.take_apart(ty.with_int(8)) + each * ty.lanes() + data,
    )
}
