//! The types that LLVM's code generator has names for, and the releases that added some.

use costlit_cost_tables::{Scalar, Shape, Ty};
use costlit_release::{Behaviour, Release};

/// Three 64-bit lanes, and six or seven 32-bit ones.
const NAMES_ODD_WIDE_VECTORS: Behaviour = Behaviour::since(Release::Llvm14);
pub(crate) const NAMES_ONE_HALF: Behaviour = Behaviour::since(Release::Llvm14);
/// Integers of two and four bits, and long vectors of them.
pub(crate) const NAMES_NIBBLES: Behaviour = Behaviour::after(Release::Llvm14);
/// Nine to twelve 32-bit lanes.
const NAMES_ODD_LONG_VECTORS: Behaviour = Behaviour::after(Release::Llvm14);
/// Three booleans or bytes.
pub(crate) const NAMES_THREE_BYTES: Behaviour = Behaviour::since(Release::Llvm19);
pub(crate) const NAMES_ONE_BFLOAT: Behaviour = Behaviour::since(Release::Llvm20);
/// Five to seven lanes of up to 16 bits.
pub(crate) const NAMES_ODD_SHORT_VECTORS: Behaviour = Behaviour::since(Release::Llvm22);

/// Whether some machine could have such a register. Targets have preferences for no other types.
pub(crate) fn is_machine_type(ty: Ty) -> bool {
    let ty = ty.without_pointers();
    let bits = ty.lane_bits();
    let common_lane = matches!(bits, 1 | 8 | 16 | 32 | 64);
    match ty.shape() {
        Shape::Scalar => ty.is_float() || bits.is_power_of_two() && bits <= 512,
        Shape::Scalable(lanes) => common_lane && lanes.is_power_of_two() && lanes <= 64,
        Shape::Fixed(1) if bits == 128 => ty.is_int(),
        Shape::Fixed(64 | 128) if bits == 4 => true,
        Shape::Fixed(128 | 256) if bits == 2 => true,
        Shape::Fixed(3) => common_lane,
        Shape::Fixed(5..=7) if bits <= 16 => common_lane && ty.scalar() != Scalar::BF16,
        Shape::Fixed(5..=12) if bits == 32 => true,
        Shape::Fixed(lanes) => common_lane && lanes.is_power_of_two(),
    }
}

/// The same, without the types that came after this release.
pub(crate) fn is_machine_type_in(release: Release, ty: Ty) -> bool {
    let is_known = match (ty.lanes(), ty.lane_bits()) {
        (_, 2 | 4) => release.has(NAMES_NIBBLES),
        (3, ..=8) => release.has(NAMES_THREE_BYTES),
        (5..=7, ..=16) => release.has(NAMES_ODD_SHORT_VECTORS),
        (3, 64) | (6 | 7, 32) => release.has(NAMES_ODD_WIDE_VECTORS),
        (9..=12, 32) => release.has(NAMES_ODD_LONG_VECTORS),
        _ if ty == Ty::F16.fixed(1) => release.has(NAMES_ONE_HALF),
        _ => ty != Ty::BF16.fixed(1) || release.has(NAMES_ONE_BFLOAT),
    };
    is_known && is_machine_type(ty)
}
