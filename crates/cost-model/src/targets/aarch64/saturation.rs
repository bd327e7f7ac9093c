//! Saturating sums, and saturating conversions from floats.

use costlit_cost_tables::{Op, Scalar, Ty};

use super::subtarget::GRANULE_BITS;
use super::{AArch64, registers};
use crate::context::Context;
use crate::cost::Cost;
use crate::query::Intrinsic;

/// Lanes that were promoted are shifted to the top of their register and back.
pub(super) fn sum(target: &AArch64, cx: &Context, ty: Ty) -> Option<Cost> {
    let legal = cx.legalize(ty);
    let in_neon =
        legal.ty.is_fixed() && legal.ty.lanes() > 1 && !registers::is_wider_than_neon(legal.ty);
    let in_sve =
        target.sve_usable && ty.bits() >= GRANULE_BITS.into() && ty.bits().is_power_of_two();
    let each = if registers::changes_lane_width(&legal) {
        "promoted-saturation"
    } else {
        "saturating-instruction"
    };
    (in_neon || in_sve).then(|| cx.per_register(&legal, cx.number(each)))
}

/// `None` for a conversion that the rows or the generic expansion answer for.
pub(super) fn conversion(target: &AArch64, cx: &Context, query: &Intrinsic) -> Option<Cost> {
    let Intrinsic { op, result, ty, .. } = *query;
    let legal = cx.legalize(ty);
    let source = legal.ty;
    if source.scalar == Scalar::F16 && !target.full_fp16 {
        let from_float = Intrinsic {
            ty: ty.with_element(Ty::F32),
            inst: None,
            ..*query
        };
        return Some(cx.per_register(&legal, cx.number("cast")) + cx.intrinsic(&from_float));
    }
    if !matches!(source.scalar, Scalar::F16 | Scalar::F32 | Scalar::F64) {
        return None;
    }
    let converting = || cx.number("saturating-instruction");
    if has_instruction(source, result) {
        return Some(cx.per_register(&legal, converting()));
    }
    (source.lane_bits() >= result.lane_bits()).then(|| {
        let bounds = match op {
            Op::FPToSISat => [Op::SMin, Op::SMax],
            _ => [Op::UMin, Op::UMax],
        };
        let clamp = |bound| cx.intrinsic(&Intrinsic::new(bound, source.as_int()));
        let each = converting() + bounds.into_iter().map(clamp).sum::<Cost>();
        cx.per_register(&legal, cx.rule("converted and then clamped", each))
    })
}

fn has_instruction(source: Ty, result: Ty) -> bool {
    if !source.is_vector() {
        let same_width = source.lane_bits() == result.lane_bits() && source != Ty::F16;
        return result == Ty::I32 || result == Ty::I64 || same_width;
    }
    source.is_fixed()
        && source.lanes() > 1
        && !registers::is_wider_than_neon(source)
        && source.lane_bits() == result.lane_bits()
}
