//! The types that a release has names for. Addressing modes and many rows apply to no others.

use costlit_cost_tables::{Scalar, Shape, Ty};

use crate::context::Context;
use crate::machine_types::{NAMES_ONE_BFLOAT, NAMES_ONE_HALF};

/// Whether this release's code generator has a name for the type.
pub(super) fn is_named_type(cx: &Context, ty: Ty) -> bool {
    let (bits, lanes) = (ty.lane_bits(), ty.lanes());
    let at_most = |number: u32, name| Some(i64::from(number)) <= cx.quantity(name);
    if ty.shape() == Shape::Scalar {
        return ty.is_float()
            || matches!(bits, 1 | 8 | 16 | 32 | 64 | 128)
            || bits.is_power_of_two() && at_most(bits, "named-unusual-integer-bits");
    }
    let every_count = match (ty.scalar(), bits) {
        (Scalar::Int(128), _) => return ty.shape() == Shape::Fixed(1),
        (Scalar::F16, _) if ty.shape() == Shape::Fixed(1) => return cx.has(NAMES_ONE_HALF),
        (Scalar::BF16, _) if ty.shape() == Shape::Fixed(1) => return cx.has(NAMES_ONE_BFLOAT),
        (Scalar::BF16, _) => "named-bfloat-lanes",
        (_, 2 | 4) => {
            return ty.is_fixed()
                && matches!(ty.bits(), 256 | 512)
                && at_most(bits, "named-unusual-integer-bits");
        }
        (_, 1 | 8) => "named-byte-lanes",
        (_, 16) => "named-halfword-lanes",
        (_, 32) => "named-word-lanes",
        (_, 64) => "named-doubleword-lanes",
        _ => return false,
    };
    let is_triple = lanes.is_multiple_of(3) && (lanes / 3).is_power_of_two();
    lanes.is_power_of_two() && at_most(lanes, "named-power-of-two-lanes")
        || ty.element() == Ty::I32 && is_triple && at_most(lanes, "named-word-triples")
        || ty.is_fixed() && at_most(lanes, every_count)
}
