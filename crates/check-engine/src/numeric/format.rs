//! How a number is written in the input.

use num_bigint::{BigInt, Sign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Format {
    pub(crate) conversion: Conversion,
    /// The fewest digits.
    pub(crate) precision: usize,
    /// The digits follow `0x`.
    pub(crate) has_prefix: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Conversion {
    #[default]
    Unsigned,
    Signed,
    LowerHex,
    UpperHex,
}

impl Conversion {
    pub(crate) fn letter(self) -> char {
        match self {
            Self::Unsigned => 'u',
            Self::Signed => 'd',
            Self::LowerHex => 'x',
            Self::UpperHex => 'X',
        }
    }

    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        let all = [Self::Unsigned, Self::Signed, Self::LowerHex, Self::UpperHex];
        all.into_iter()
            .find(|conversion| conversion.letter() == char::from(letter))
    }

    pub(crate) fn radix(self) -> u32 {
        match self {
            Self::Unsigned | Self::Signed => 10,
            Self::LowerHex | Self::UpperHex => 16,
        }
    }
}

impl Format {
    fn prefix(self) -> &'static str {
        if self.has_prefix { "0x" } else { "" }
    }

    /// The regex for any number in this format.
    pub(crate) fn regex(self) -> String {
        let prefix = self.prefix();
        let (sign, letters) = match self.conversion {
            Conversion::Unsigned => ("", ""),
            Conversion::Signed => ("-?", ""),
            Conversion::LowerHex => ("", "a-f"),
            Conversion::UpperHex => ("", "A-F"),
        };
        match self.precision {
            0 => format!("{sign}{prefix}[0-9{letters}]+"),
            digits => {
                format!("{sign}{prefix}([1-9{letters}][0-9{letters}]*)?[0-9{letters}]{{{digits}}}")
            }
        }
    }

    /// The text of `value`, unless it is negative and the format has no sign.
    pub(crate) fn write(self, value: &BigInt) -> Option<String> {
        let sign = match (value.sign(), self.conversion) {
            (Sign::Minus, Conversion::Signed) => "-",
            (Sign::Minus, _) => return None,
            _ => "",
        };
        let mut digits = value.magnitude().to_str_radix(self.conversion.radix());
        if self.conversion == Conversion::UpperHex {
            digits.make_ascii_uppercase();
        }
        let padding = "0".repeat(self.precision.saturating_sub(digits.len()));
        Some([sign, self.prefix(), &padding, &digits].concat())
    }

    /// The value of a text that matched. As in FileCheck, one that starts with `0X` is zero.
    pub(crate) fn read(self, text: &[u8]) -> BigInt {
        let digits = text.strip_prefix(self.prefix().as_bytes());
        digits
            .and_then(|digits| BigInt::parse_bytes(digits, self.conversion.radix()))
            .unwrap_or_default()
    }
}
