//! The numbers that a bitstream is made of.

use super::{Result, damaged, fail};

const CHARACTERS: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// How one number is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Character,
}

impl Scalar {
    /// The number at the low end of 56 bits, and how many it takes, if it is not a long one.
    #[inline(always)]
    fn short(self, word: u64) -> Option<(u64, u32)> {
        match self {
            Self::Literal(value) => Some((value, 0)),
            Self::Fixed(width) => Some((word & ((1 << width) - 1), width)),
            Self::Character => Some((CHARACTERS[word as usize % 64].into(), 6)),
            // Code of its own for each common width.
            Self::Variable(3) => four_chunks(word, 3),
            Self::Variable(4) => four_chunks(word, 4),
            Self::Variable(6) => four_chunks(word, 6),
            Self::Variable(7) => four_chunks(word, 7),
            Self::Variable(8) => four_chunks(word, 8),
            Self::Variable(_) => None,
        }
    }
}

/// A variable number of up to four chunks, and its length.
#[inline(always)]
fn four_chunks(word: u64, width: u32) -> Option<(u64, u32)> {
    let (more, mut value) = (1 << (width - 1), 0);
    for at in 0..4 {
        let chunk = word >> (at * width);
        value |= (chunk & (more - 1)) << (at * (width - 1));
        if chunk & more == 0 {
            return Some((value, (at + 1) * width));
        }
    }
    None
}

/// At least 56 bits from this bit on, unless the end is near.
#[inline(always)]
fn word_at(bytes: &[u8], position: usize) -> Option<u64> {
    let word = bytes.get(position / 8..position / 8 + 8)?.try_into().ok()?;
    Some(u64::from_le_bytes(word) >> (position % 8))
}

/// A number of any length, and where it ends. After an error, which stays in `outcome`, all are 0.
#[cold]
fn long_field(
    bytes: &[u8],
    position: usize,
    scalar: Scalar,
    outcome: &mut Result<()>,
) -> (u64, usize) {
    let mut bits = Bits { bytes, position };
    if outcome.is_ok() {
        match bits.scalar(scalar) {
            Ok(value) => return (value, bits.position),
            Err(failure) => *outcome = Err(failure),
        }
    }
    (0, 8 * bytes.len())
}

/// Reads numbers from the lowest bit of each byte up.
pub(super) struct Bits<'s> {
    pub(super) bytes: &'s [u8],
    pub(super) position: usize,
}

impl<'s> Bits<'s> {
    pub(super) fn offset(&self) -> usize {
        (self.position / 8).min(self.bytes.len())
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.bytes.len() - self.offset()
    }

    pub(super) fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    /// Appends a field for each of `scalars`.
    #[inline(always)]
    pub(super) fn fields(
        &mut self,
        scalars: impl ExactSizeIterator<Item = Scalar>,
        fields: &mut Vec<u64>,
    ) -> Result<()> {
        let (bytes, mut position, mut outcome) = (self.bytes, self.position, Ok(()));
        fields.extend(scalars.map(|scalar| {
            let short = word_at(bytes, position).and_then(|word| scalar.short(word));
            let value;
            (value, position) = match short {
                Some((value, width)) => (value, position + width as usize),
                None => long_field(bytes, position, scalar, &mut outcome),
            };
            value
        }));
        self.position = position;
        outcome
    }

    /// The same for a few that are known in advance, and so get code of their own. `None`, and
    /// nothing passed, if one is long or the end is near.
    #[inline(always)]
    pub(super) fn short_fields<const N: usize>(
        &mut self,
        scalars: [Scalar; N],
    ) -> Option<[u64; N]> {
        let (mut position, mut fields) = (self.position, [0; N]);
        for index in 0..N {
            let (value, width) = scalars[index].short(word_at(self.bytes, position)?)?;
            (fields[index], position) = (value, position + width as usize);
        }
        self.position = position;
        Some(fields)
    }

    /// Replaces `text` with so many six-bit characters. `None` if the end is near.
    #[inline]
    pub(super) fn characters(&mut self, count: usize, text: &mut Vec<u8>) -> Option<()> {
        let end = self.position + 6 * count;
        text.clear();
        for position in (self.position..end).step_by(6 * 8) {
            let word = word_at(self.bytes, position)?;
            let character = |at: usize| CHARACTERS[(word >> (6 * at)) as usize % 64];
            text.extend_from_slice(&std::array::from_fn::<_, 8, _>(character));
        }
        text.truncate(count);
        self.position = end;
        Some(())
    }

    /// One number in chunks of six bits.
    #[inline(always)]
    pub(super) fn six_bit_field(&mut self) -> Result<u64> {
        match self.short_fields([Scalar::Variable(6)]) {
            Some([value]) => Ok(value),
            None => self.scalar(Scalar::Variable(6)),
        }
    }

    #[cold]
    fn scalar(&mut self, scalar: Scalar) -> Result<u64> {
        match scalar {
            Scalar::Literal(value) => Ok(value),
            Scalar::Fixed(width) => self.fixed(width),
            Scalar::Variable(width) => self.variable(width),
            Scalar::Character => Ok(CHARACTERS[self.fixed(6)? as usize].into()),
        }
    }

    /// `width` is at most 32.
    #[inline(always)]
    pub(super) fn fixed(&mut self, width: u32) -> Result<u64> {
        let word = match word_at(self.bytes, self.position) {
            Some(word) => word,
            None => self.last_word(width)?,
        };
        self.position += width as usize;
        Ok(word & ((1 << width) - 1))
    }

    /// The bits that are left, which must be at least `width`.
    #[cold]
    fn last_word(&self, width: u32) -> Result<u64> {
        if self.position + width as usize > 8 * self.bytes.len() {
            return self.cut_short();
        }
        let rest = self.bytes[self.offset()..].iter().rev();
        Ok(rest.fold(0, |word, &byte| word << 8 | u64::from(byte)) >> (self.position % 8))
    }

    /// In chunks whose top bit says that another follows.
    #[inline]
    pub(super) fn variable(&mut self, width: u32) -> Result<u64> {
        let (more, mut value, mut shift) = (1 << (width - 1), 0, 0);
        while shift < u64::BITS {
            let chunk = self.fixed(width)?;
            value |= (chunk & !more) << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += width - 1;
        }
        damaged(self.offset(), "a number has more than 64 bits")
    }

    pub(super) fn blob(&mut self) -> Result<&'s [u8]> {
        let length = self.variable(6)?;
        self.align();
        if length > self.bytes_left() as u64 {
            return self.cut_short();
        }
        let blob = &self.bytes[self.offset()..][..length as usize];
        self.position += 8 * blob.len();
        self.align();
        Ok(blob)
    }

    #[cold]
    pub(super) fn cut_short<T>(&self) -> Result<T> {
        fail(self.bytes.len(), "the file is cut short")
    }
}

/// The first `count` numbers in `bytes`, packed as the lengths of metadata strings are.
pub(super) fn packed_lengths(bytes: &[u8], count: u64) -> impl Iterator<Item = Option<u64>> {
    let mut bits = Bits { bytes, position: 0 };
    (0..count).map(move |_| bits.six_bit_field().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_fields_read_as_each_does_alone() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..2_000 {
            let bytes = Vec::from_iter((0..random.usize(..40)).map(|_| random.u8(..)));
            let scalars = Vec::from_iter((0..random.usize(..12)).map(|_| match random.u8(..4) {
                0 => Scalar::Fixed(random.u32(1..=32)),
                1 => Scalar::Character,
                2 => Scalar::Variable(random.u32(3..=8)),
                _ => Scalar::Variable(random.u32(2..=32)),
            }));
            let [mut alone, mut together] = [0, 0].map(|position| Bits {
                bytes: &bytes,
                position,
            });
            let wanted: Result<Vec<_>> = scalars.iter().map(|&it| alone.scalar(it)).collect();
            let mut fields = Vec::new();
            let got = together.fields(scalars.into_iter(), &mut fields);
            assert_eq!(
                got.ok().map(|()| (fields, together.position)),
                wanted.ok().map(|it| (it, alone.position))
            );
        }
    }

    #[test]
    fn six_bit_and_short_fields_read_as_each_does_alone() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..2_000 {
            let (position, ones) = (random.usize(..8), random.u8(..) & random.u8(..));
            let bytes = Vec::from_iter((0..random.usize(..30)).map(|_| random.u8(..) | ones));
            let bytes = &bytes;
            let [mut alone, mut singly, mut short] =
                [position; 3].map(|position| Bits { bytes, position });
            let wanted: Result<Vec<_>> = (0..3).map(|_| alone.variable(6)).collect();
            let wanted = wanted.ok().map(|it| (it, alone.position));
            let got: Result<Vec<_>> = (0..3).map(|_| singly.six_bit_field()).collect();
            assert_eq!(got.ok().map(|it| (it, singly.position)), wanted);
            match short.short_fields([Scalar::Variable(6); 3]) {
                Some(got) => assert_eq!(Some((got.to_vec(), short.position)), wanted),
                None => assert_eq!(short.position, position),
            }
        }
    }
}
