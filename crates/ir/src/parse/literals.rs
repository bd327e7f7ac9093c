//! The digits of integer and float constants.

use num_bigint::BigInt;

use super::lexer::decimal;
use crate::{FloatKind, Int, float};

/// Decimal digits with an optional sign, truncated to `width` bits.
pub(super) fn integer(text: &[u8], width: u32) -> Int {
    let negative = text[0] == b'-';
    let digits = if text[0].is_ascii_digit() {
        text
    } else {
        &text[1..]
    };
    if let Some(small) = decimal(digits) {
        return Int::new(
            width,
            if negative {
                -i128::from(small)
            } else {
                small.into()
            },
        );
    }
    Int::from_big(width, &BigInt::parse_bytes(text, 10).unwrap_or_default())
}

/// `u0x...` or `s0x...`. The signed form takes its highest set bit for the sign.
pub(super) fn hexadecimal_integer(text: &[u8], width: u32) -> Option<Int> {
    let [sign @ (b'u' | b's'), b'0', b'x', digits @ ..] = text else {
        return None;
    };
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_hexdigit) {
        return None;
    }
    let mut value = Int::from_big(u32::MAX / 2, &BigInt::parse_bytes(digits, 16)?);
    if *sign == b's' && !value.is_zero() {
        value = value.resized(value.active_bits());
    }
    Some(value.resized(width))
}

/// The bits of a float literal, if the type holds it exactly.
pub(super) fn float(text: &[u8], kind: FloatKind) -> Option<u128> {
    let text = str::from_utf8(text).ok()?;
    let from_double = |double| float::from_double(kind, double).filter(|_| kind.bits() <= 64);
    let Some(hexadecimal) = text.strip_prefix("0x") else {
        return from_double(text.parse::<f64>().ok()?.to_bits());
    };
    let word = |digits: &str| {
        if digits.is_empty() {
            Some(0)
        } else {
            u64::from_str_radix(digits, 16).ok().map(u128::from)
        }
    };
    let halves = |digits: &str, split: usize| {
        let (first, second) = digits.split_at(split.min(digits.len()));
        Some((word(first)?, word(second)?))
    };
    match (kind, hexadecimal.split_at_checked(1)?) {
        (FloatKind::Half, ("H", digits)) | (FloatKind::BFloat, ("R", digits)) => {
            u16::from_str_radix(digits, 16).ok().map(u128::from)
        }
        (FloatKind::X86Fp80, ("K", digits)) => {
            halves(digits, 4).map(|(high, low)| high << 64 | low)
        }
        (FloatKind::Fp128, ("L", digits)) | (FloatKind::PpcFp128, ("M", digits)) => {
            halves(digits, if digits.len() < 16 { 0 } else { 16 })
                .map(|(low, high)| high << 64 | low)
        }
        _ => from_double(u64::from_str_radix(hexadecimal, 16).ok()?),
    }
}
