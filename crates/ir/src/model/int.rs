//! Integer constants of any width.

use num_bigint::BigInt;
use smallvec::{SmallVec, smallvec};

/// An integer of a fixed width. Like LLVM's, it is neither signed nor unsigned.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    width: u32,
    /// The signed value, least significant word first, without redundant sign words.
    words: SmallVec<[u64; 2]>,
}

impl Int {
    /// Truncates or sign-extends `value` to `width` bits.
    pub fn new(width: u32, value: i128) -> Self {
        Int::from_words(width, smallvec![value as u64, (value >> 64) as u64])
    }

    /// Truncates or sign-extends a signed value, which has at least one word.
    pub(crate) fn from_words(width: u32, mut words: SmallVec<[u64; 2]>) -> Self {
        let needed = width.div_ceil(64).max(1) as usize;
        if words.len() >= needed {
            words.truncate(needed);
            let spare = (needed as u32 * 64 - width) % 64;
            words[needed - 1] = ((words[needed - 1] << spare) as i64 >> spare) as u64;
        }
        while matches!(words[..], [.., below, top] if top == sign_word(below)) {
            words.pop();
        }
        Int { width, words }
    }

    pub(crate) fn from_big(width: u32, value: &BigInt) -> Self {
        let mut bytes = value.to_signed_bytes_le();
        let sign = bytes.last().map_or(0, |&top| (top as i8 >> 7) as u8);
        bytes.resize(bytes.len().next_multiple_of(8), sign);
        let words = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes);
        Int::from_words(width, words.collect())
    }

    /// The signed value.
    pub(crate) fn to_big(&self) -> BigInt {
        let bytes = self.words.iter().flat_map(|word| word.to_le_bytes());
        BigInt::from_signed_bytes_le(&Vec::from_iter(bytes))
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    /// The signed value, if it fits. An `i1 true` is -1.
    pub fn as_i128(&self) -> Option<i128> {
        (self.words.len() <= 2).then(|| self.low_bits() as i128)
    }

    /// The signed value, if it fits.
    pub fn as_i64(&self) -> Option<i64> {
        (self.words.len() == 1).then(|| self.words[0] as i64)
    }

    /// The unsigned value, if it fits.
    pub fn as_u128(&self) -> Option<u128> {
        let bits = self.active_bits();
        (bits <= 128).then(|| self.low_bits() & u128::MAX.checked_shr(128 - bits).unwrap_or(0))
    }

    /// The unsigned value, if it fits.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_u128()?.try_into().ok()
    }

    pub fn is_zero(&self) -> bool {
        self.words[..] == [0]
    }

    pub(crate) fn is_one(&self) -> bool {
        self.active_bits() == 1
    }

    pub fn is_all_ones(&self) -> bool {
        self.words[..] == [u64::MAX]
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.word(self.words.len()) != 0
    }

    /// Whether exactly one bit is set, which may be the sign bit.
    pub fn is_power_of_two(&self) -> bool {
        self.trailing_zeros() + 1 == self.active_bits()
    }

    /// Whether this is ones followed by zeros, such as -1, -8 or the smallest signed value.
    pub fn is_negated_power_of_two(&self) -> bool {
        self.is_negative() && self.trailing_zeros() + 1 == self.significant_bits()
    }

    pub fn trailing_zeros(&self) -> u32 {
        match self.words.iter().position(|&word| word != 0) {
            Some(index) => index as u32 * 64 + self.words[index].trailing_zeros(),
            None => self.width,
        }
    }

    /// The fewest bits that hold the unsigned value.
    pub fn active_bits(&self) -> u32 {
        if self.is_negative() {
            self.width
        } else {
            self.significant_bits() - 1
        }
    }

    /// The fewest bits that hold the signed value.
    pub(crate) fn significant_bits(&self) -> u32 {
        let top = self.words[self.words.len() - 1];
        self.words.len() as u32 * 64 + 1 - (top ^ sign_word(top)).leading_zeros()
    }

    /// Truncated or sign-extended.
    pub(crate) fn resized(&self, width: u32) -> Int {
        Int::from_words(width, self.words.clone())
    }

    pub(crate) fn zero_extended(&self, width: u32) -> Int {
        if !self.is_negative() {
            return self.resized(width);
        }
        let whole_words = self.width as usize / 64;
        let mut words: SmallVec<[u64; 2]> =
            (0..=whole_words).map(|index| self.word(index)).collect();
        words[whole_words] &= (1 << (self.width % 64)) - 1;
        Int::from_words(width, words)
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    fn word(&self, index: usize) -> u64 {
        (self.words.get(index).copied())
            .unwrap_or_else(|| sign_word(self.words[self.words.len() - 1]))
    }

    fn low_bits(&self) -> u128 {
        u128::from(self.word(1)) << 64 | u128::from(self.word(0))
    }
}

fn sign_word(word: u64) -> u64 {
    (word as i64 >> 63) as u64
}
