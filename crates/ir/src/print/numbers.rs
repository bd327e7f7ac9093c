//! The text of integer and float constants.

use crate::{FloatKind, Int, float};

/// The signed value.
pub(crate) fn push_decimal(out: &mut Vec<u8>, int: &Int) {
    match int.as_i64() {
        Some(small) => out.extend_from_slice(itoa::Buffer::new().format(small).as_bytes()),
        None => out.extend(int.to_big().to_string().bytes()),
    }
}

pub(super) fn float_text(kind: FloatKind, bits: u128) -> String {
    let (low, high) = (bits as u64, (bits >> 64) as u64);
    match kind {
        FloatKind::Half => format!("0xH{low:04X}"),
        FloatKind::BFloat => format!("0xR{low:04X}"),
        FloatKind::X86Fp80 => format!("0xK{high:04X}{low:016X}"),
        FloatKind::Fp128 => format!("0xL{low:016X}{high:016X}"),
        FloatKind::PpcFp128 => format!("0xM{low:016X}{high:016X}"),
        FloatKind::Float | FloatKind::Double => {
            let double = float::to_double(kind, bits).unwrap_or(low);
            short_decimal(f64::from_bits(double)).unwrap_or_else(|| format!("0x{double:X}"))
        }
    }
}

/// Six significant digits and a zero, if they read back as the same value.
fn short_decimal(value: f64) -> Option<String> {
    if value == 0.0 {
        return Some(format!("{value:.6}e+00"));
    }
    let rounded = Some(format!("{value:.5e}")).filter(|rounded| rounded.parse() == Ok(value))?;
    let exact = format!("{value:.24e}");
    let (exact_digits, exact_exponent) = exact.split_once('e')?;
    let (digits, exponent) = if digits_kept(value.abs(), exact_exponent.parse().ok()?) <= 6 {
        (&exact_digits[..exact_digits.find('.')? + 6], exact_exponent)
    } else {
        rounded.split_once('e')?
    };
    let text = format!("{digits}0e{:+03}", exponent.parse::<i32>().ok()?);
    (text.parse() == Ok(value)).then_some(text)
}

/// LLVM cuts the exact decimal expansion down to about 20 bits before it rounds. Where that leaves
/// only six digits, a value just under its short form, as 1e-6 is, loses the round-up it needs.
fn digits_kept(value: f64, exponent: i32) -> i32 {
    const KEPT_BITS: i32 = 20;
    /// A fraction just under the digits in one bit.
    const DIGITS_PER_BIT: (i32, i32) = (59, 196);
    let (biased, fraction) = (
        (value.to_bits() >> 52) as i32,
        value.to_bits() & ((1 << 52) - 1),
    );
    let significand = fraction | u64::from(biased != 0) << 52;
    let decimal_places = (1075 - biased.max(1) - significand.trailing_zeros() as i32).max(0);
    // The expansion without its point is a whole number, of this many digits and bits.
    let digits = exponent + 1 + decimal_places;
    let bits =
        (value.log2() + f64::from(decimal_places) * std::f64::consts::LOG2_10).floor() as i32 + 1;
    digits - (bits - KEPT_BITS).max(0) * DIGITS_PER_BIT.0 / DIGITS_PER_BIT.1
}
