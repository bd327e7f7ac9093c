//! The addressing modes of loads and stores.

use super::subtarget::factor;
use crate::context::Context;
use crate::query::Address;

/// A register plus an immediate, or plus a register that may be scaled by the size accessed.
pub(super) fn is_addressing_mode(cx: &Context, address: &Address) -> bool {
    let Address { offset, scale, .. } = *address;
    if address.global.is_some() || offset != 0 && scale != 0 {
        return false;
    }
    if address.is_scalable {
        let lane_bytes = address
            .access
            .map(|vector| i64::from(vector.lane_bits() / 8));
        return offset == 0 && (scale == 0 || Some(scale) == lane_bytes);
    }
    let bits = address.access_bits;
    let bytes = if bits.is_power_of_two() {
        (bits / 8) as i64
    } else {
        0
    };
    match scale {
        0 => is_unscaled_offset(cx, offset) || is_scaled_offset(cx, offset, bytes),
        _ => scale == 1 || scale == bytes,
    }
}

fn is_unscaled_offset(cx: &Context, offset: i64) -> bool {
    let reach = 1 << (factor(cx, "unscaled-offset-bits") - 1);
    (-reach..reach).contains(&offset)
}

fn is_scaled_offset(cx: &Context, offset: i64, bytes: i64) -> bool {
    let reach = 1 << factor(cx, "scaled-offset-bits");
    bytes > 0 && offset % bytes == 0 && (0..reach).contains(&(offset / bytes))
}
