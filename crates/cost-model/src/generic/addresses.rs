//! Addressing modes.

use crate::query::Address;

/// A register, or the sum of two.
pub(crate) fn is_register_sum(address: &Address) -> bool {
    address.global.is_none() && address.offset == 0 && matches!(address.scale, 0 | 1)
}
