//! Exact conversions between `double` and the other float formats.

use crate::FloatKind;

/// A binary format by the widths of its fields.
#[derive(Clone, Copy)]
struct Format {
    exponent: u32,
    fraction: u32,
}

const DOUBLE: Format = Format {
    exponent: 11,
    fraction: 52,
};
const QUAD: Format = Format {
    exponent: 15,
    fraction: 112,
};
/// `x86_fp80` once its explicit integer bit is taken out.
const EXTENDED: Format = Format {
    exponent: 15,
    fraction: 63,
};

fn format(kind: FloatKind) -> Option<Format> {
    match kind {
        FloatKind::Half => Some(Format {
            exponent: 5,
            fraction: 10,
        }),
        FloatKind::BFloat => Some(Format {
            exponent: 8,
            fraction: 7,
        }),
        FloatKind::Float => Some(Format {
            exponent: 8,
            fraction: 23,
        }),
        FloatKind::Double => Some(DOUBLE),
        FloatKind::Fp128 => Some(QUAD),
        FloatKind::X86Fp80 | FloatKind::PpcFp128 => None,
    }
}

/// The bits of a `double` in another format, if nothing is lost.
pub(crate) fn from_double(kind: FloatKind, double: u64) -> Option<u128> {
    convert(double.into(), DOUBLE, format(kind)?)
}

/// The bits of the `double` with the same value, if there is one.
pub(crate) fn to_double(kind: FloatKind, bits: u128) -> Option<u64> {
    let double = match kind {
        FloatKind::X86Fp80 => convert(bits >> 64 << 63 | bits & low_bits(63), EXTENDED, DOUBLE),
        FloatKind::PpcFp128 => (bits >> 64 & low_bits(63) == 0).then_some(bits),
        _ => convert(bits, format(kind)?, DOUBLE),
    };
    double.map(|double| double as u64)
}

fn convert(bits: u128, from: Format, to: Format) -> Option<u128> {
    let sign = (bits >> (from.exponent + from.fraction) & 1) << (to.exponent + to.fraction);
    let exponent = bits >> from.fraction & low_bits(from.exponent);
    let fraction = bits & low_bits(from.fraction);
    if exponent == low_bits(from.exponent) {
        let payload = shift_exactly(fraction, to.fraction as i32 - from.fraction as i32)?;
        return Some(sign | low_bits(to.exponent) << to.fraction | payload);
    }
    let significand = fraction | u128::from(exponent != 0) << from.fraction;
    let Some(top_bit) = significand.checked_ilog2() else {
        return Some(sign);
    };
    let bias = |format: Format| low_bits(format.exponent - 1) as i32;
    // The value is `significand` times two to the power of `scale`.
    let scale = exponent.max(1) as i32 - bias(from) - from.fraction as i32;
    let new_exponent = (scale + top_bit as i32 + bias(to)).max(0);
    let new_scale = new_exponent.max(1) - bias(to) - to.fraction as i32;
    let new_fraction = shift_exactly(significand, scale - new_scale)? & low_bits(to.fraction);
    let new_exponent = new_exponent as u128;
    (new_exponent < low_bits(to.exponent))
        .then_some(sign | new_exponent << to.fraction | new_fraction)
}

fn shift_exactly(value: u128, left: i32) -> Option<u128> {
    if left >= 0 {
        return value.checked_shl(left as u32);
    }
    let right = left.unsigned_abs();
    value
        .checked_shr(right)
        .filter(|_| value.trailing_zeros() >= right)
}

fn low_bits(count: u32) -> u128 {
    (1 << count) - 1
}
