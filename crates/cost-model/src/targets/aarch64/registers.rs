//! How types fit AArch64's registers.

use costlit_cost_tables::{Shape, Ty};

use costlit_release::{Behaviour, Release};

use super::subtarget::GRANULE_BITS;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::{self, Action, Legal};

/// Every operation refuses a scalable vector of one lane. Before, only memory accesses did.
const REFUSES_SINGLE_LANES: Behaviour = Behaviour::since(Release::Llvm19);
const REFUSES_SINGLE_LANE_ACCESSES: Behaviour = Behaviour::since(Release::Llvm14);

/// A single lane of most types stays in a vector register.
pub(super) fn first_choice(ty: Ty) -> Action {
    let stays = [Ty::I8, Ty::I16, Ty::I32, Ty::F32].contains(&ty.element());
    if stays && ty.shape() == Shape::Fixed(1) {
        Action::Widen
    } else {
        legalize::usual_preference(ty)
    }
}

/// Even under ILP32 a pointer fills a register. Only Microsoft's `__ptr32` does not.
pub(super) fn pointer_bits(address_space: u32) -> u32 {
    if matches!(address_space, 270 | 271) {
        32
    } else {
        64
    }
}

/// Fits a type to registers in order to look up its rows. SVE treats fixed vectors alike however
/// wide its registers are, so the rows for 256 bits serve for all that are wider.
pub(super) fn for_rows(cx: &Context, ty: Ty) -> Legal {
    let mut legal = cx.legalize(ty);
    if is_wider_than_neon(legal.ty) {
        legal.ty = legal.ty.fixed(2 * GRANULE_BITS / legal.ty.lane_bits());
    }
    legal
}

pub(super) fn is_wider_than_neon(ty: Ty) -> bool {
    ty.is_fixed() && ty.bits() > GRANULE_BITS.into()
}

pub(super) fn is_granule(ty: Ty) -> bool {
    ty.bits() == GRANULE_BITS.into()
}

/// The scalable vector of `element` that fills an SVE register.
pub(super) fn packed(element: Ty) -> Ty {
    element.scalable(GRANULE_BITS / element.lane_bits())
}

/// Whether the lanes are wider or narrower in their registers than as written.
pub(super) fn changes_lane_width(legal: &Legal) -> bool {
    legal.ty.lane_bits() != legal.original.lane_bits()
}

/// `Invalid` for a scalable vector of one lane, on which most operations cannot be lowered.
pub(super) fn refuse_single_lane(cx: &Context, ty: Ty) -> Option<Cost> {
    refuse_single_lane_access(cx, ty).filter(|_| cx.has(REFUSES_SINGLE_LANES))
}

pub(super) fn refuse_single_lane_access(cx: &Context, ty: Ty) -> Option<Cost> {
    (ty.shape() == Shape::Scalable(1) && cx.has(REFUSES_SINGLE_LANE_ACCESSES))
        .then(|| cx.rule("a scalable vector of one lane has no code", Cost::INVALID))
}
