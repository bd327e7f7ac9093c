//! Finding marks in text, many bytes at a time. Being inlined, these are quicker than `memchr` on
//! the short stretches between the marks of a line.

use std::iter;
use std::ops::Range;

use wide::{i8x16, u8x16};

const CHUNK: usize = 16;
const BLOCK: usize = u64::BITS as usize;

/// The bytes from one to another. It wraps around if the last is below the first.
#[derive(Clone, Copy, Debug)]
pub struct ByteRange(pub u8, pub u8);

impl ByteRange {
    pub const fn only(byte: u8) -> Self {
        Self(byte, byte)
    }

    #[inline]
    fn contains(self, byte: u8) -> bool {
        byte.wrapping_sub(self.0) <= self.1.wrapping_sub(self.0)
    }

    /// Processors compare only signed bytes, so the range is moved to start at the least of those.
    #[inline(always)]
    fn lacks(self, chunk: [u8; CHUNK]) -> i8x16 {
        let shift = i8::MIN.wrapping_sub_unsigned(self.0);
        let moved = u8x16::from_array(chunk).cast_signed() + i8x16::splat(shift);
        moved.simd_gt(i8x16::splat(shift.wrapping_add_unsigned(self.1)))
    }
}

/// How many bytes come before the first of the `stops`.
#[inline]
pub fn length_before<const N: usize>(stops: [u8; N], text: &[u8]) -> usize {
    let are_stops = |chunk| {
        let matches = stops.map(|stop| u8x16::from_array(chunk).simd_eq(u8x16::splat(stop)));
        (matches.into_iter().fold(u8x16::ZERO, |all, one| all | one)).to_bitmask()
    };
    length_until(text, are_stops, |byte| stops.contains(&byte))
}

/// How many bytes at the start each lie in one of the `ranges`.
#[inline(always)]
pub fn length_within<const N: usize>(ranges: [ByteRange; N], text: &[u8]) -> usize {
    let are_outside = |chunk| {
        let mut outside = !i8x16::ZERO;
        for range in &ranges {
            outside &= range.lacks(chunk);
        }
        outside.to_bitmask()
    };
    let is_outside = |byte| !ranges.iter().any(|range| range.contains(byte));
    length_until(text, are_outside, is_outside)
}

#[inline(always)]
fn length_until(
    text: &[u8],
    are_ends: impl Fn([u8; CHUNK]) -> u32,
    is_end: impl Fn(u8) -> bool,
) -> usize {
    let mut rest = text;
    while let Some((&chunk, after)) = rest.split_first_chunk() {
        if let ends @ 1.. = are_ends(chunk) {
            return text.len() - rest.len() + ends.trailing_zeros() as usize;
        }
        rest = after;
    }
    text.len() - rest.len() + rest.iter().take_while(|&&byte| !is_end(byte)).count()
}

/// Each offset from which on the bytes lie in the ranges of `pattern`, one after the other.
#[inline(always)]
pub fn places_of<const N: usize>(
    pattern: [ByteRange; N],
    text: &[u8],
) -> impl Iterator<Item = usize> {
    let (mut next_block, mut places) = (0, 0_u64);
    iter::from_fn(move || {
        while places == 0 {
            let rest = text.get(next_block..)?;
            places = match rest.get(..BLOCK + N - 1) {
                Some(block) => places_in_block(pattern, block),
                None => places_one_by_one(&pattern, rest),
            };
            next_block += BLOCK;
        }
        let place = next_block - BLOCK + places.trailing_zeros() as usize;
        places &= places - 1;
        Some(place)
    })
}

#[inline(always)]
fn places_in_block<const N: usize>(pattern: [ByteRange; N], block: &[u8]) -> u64 {
    let mut misfits = 0;
    for start in [0, CHUNK, 2 * CHUNK, 3 * CHUNK] {
        let mut lacking = i8x16::ZERO;
        for (offset, range) in pattern.iter().enumerate() {
            let chunk = block[start + offset..].first_chunk();
            lacking |= range.lacks(*chunk.expect("the block has room for the pattern"));
        }
        misfits |= u64::from(lacking.to_bitmask()) << start;
    }
    !misfits
}

/// Calls `found` with stretches that cover every `byte` that follows another, in order.
#[inline(always)]
pub fn each_repetition(byte: u8, text: &[u8], mut found: impl FnMut(Range<usize>)) {
    let (blocks, rest) = text.as_chunks();
    let mut last = [!byte; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    let mut follows = 0;
    for index in 0..blocks.len() + 1 {
        let places = places_of_byte(byte, blocks.get(index).unwrap_or(&last));
        let mut repeated = places & (places << 1 | follows);
        follows = places >> (BLOCK - 1);
        while repeated != 0 {
            let first = repeated.trailing_zeros();
            // The carry clears the lowest run of ones, and sets the bit after it.
            let carried = repeated.wrapping_add(1 << first);
            let [start, end] =
                [first, carried.trailing_zeros()].map(|it| index * BLOCK + it as usize);
            found(start..end);
            repeated &= carried;
        }
    }
}

#[inline(always)]
fn places_of_byte(byte: u8, block: &[u8; BLOCK]) -> u64 {
    let mut places = 0;
    for start in [0, CHUNK, 2 * CHUNK, 3 * CHUNK] {
        let chunk = block[start..]
            .first_chunk()
            .expect("a block has four chunks");
        let equal = u8x16::from_array(*chunk).simd_eq(u8x16::splat(byte));
        places |= u64::from(equal.to_bitmask()) << start;
    }
    places
}

fn places_one_by_one(pattern: &[ByteRange], text: &[u8]) -> u64 {
    let fits = |bytes: &[u8]| iter::zip(pattern, bytes).all(|(range, &byte)| range.contains(byte));
    let windows = text.windows(pattern.len()).enumerate();
    windows.fold(0, |all, (place, bytes)| {
        all | u64::from(fits(bytes)) << place
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_is_found_at_any_place() {
        for length in 0..50 {
            let mut text = vec![b'x'; length];
            assert_eq!(length_before(*b"{\n", &text), length);
            for place in (0..length).rev() {
                text[place] = b"{\n"[place % 2];
                assert_eq!(length_before(*b"{\n", &text), place);
            }
        }
    }

    #[test]
    fn ranges_are_found_where_a_plain_loop_finds_them() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..2000 {
            let text = Vec::from_iter((0..random.usize(..200)).map(|_| random.u8(..)));
            let ranges = [(); 3].map(|()| ByteRange(random.u8(..), random.u8(..)));
            let holds = |&ByteRange(first, last): &ByteRange, &byte: &u8| match first <= last {
                true => first <= byte && byte <= last,
                false => first <= byte || byte <= last,
            };
            let is_within = |byte: &&u8| ranges.iter().any(|range| holds(range, byte));
            let length = text.iter().take_while(is_within).count();
            assert_eq!(length_within(ranges, &text), length);

            let fits = |bytes| iter::zip(&ranges, bytes).all(|(range, byte)| holds(range, byte));
            let places = text.windows(3).enumerate().filter(|&(_, it)| fits(it));
            assert!(places_of(ranges, &text).eq(places.map(|(place, _)| place)));
        }
    }
}
