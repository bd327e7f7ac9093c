//! Finding the next mark in a line.

use wide::u8x16;

/// How many bytes come before the first of the `stops`. Being inlined, this is quicker than
/// `memchr` on the short stretches between the marks of a line.
#[inline]
pub fn length_before<const N: usize>(stops: [u8; N], text: &[u8]) -> usize {
    let (chunks, rest) = text.as_chunks::<16>();
    for (index, &chunk) in chunks.iter().enumerate() {
        let matches = stops.map(|stop| u8x16::from_array(chunk).simd_eq(u8x16::splat(stop)));
        let found = matches.into_iter().fold(u8x16::ZERO, |all, one| all | one);
        if let found @ 1.. = found.to_bitmask() {
            return index * 16 + found.trailing_zeros() as usize;
        }
    }
    chunks.len() * 16 + rest.iter().take_while(|byte| !stops.contains(byte)).count()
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
}
