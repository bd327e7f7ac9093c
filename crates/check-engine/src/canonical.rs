//! Puts line ends and horizontal whitespace into the one form that matching sees.

use std::borrow::Cow;

use costlit_text::each_repetition;
use memchr::{memchr, memchr2};

/// Turns CRLF into LF and, unless `strict_whitespace`, each run of spaces and tabs into a space.
pub fn canonicalize(text: &[u8], strict_whitespace: bool) -> Cow<'_, [u8]> {
    if strict_whitespace {
        without_crlf(text)
    } else if memchr2(b'\t', b'\r', text).is_none() {
        collapse_spaces(text)
    } else {
        collapse_blanks(&without_crlf(text)).into()
    }
}

fn without_crlf(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr(b'\r', text).is_none() {
        return text.into();
    }
    bstr::ByteSlice::replace(text, "\r\n", "\n").into()
}

fn collapse_spaces(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut collapsed, mut copied) = (Vec::new(), 0);
    each_repetition(b' ', text, |dropped| {
        if copied == 0 {
            collapsed.reserve_exact(text.len());
        }
        collapsed.extend_from_slice(&text[copied..dropped.start]);
        copied = dropped.end;
    });
    if copied == 0 {
        return text.into();
    }
    collapsed.extend_from_slice(&text[copied..]);
    collapsed.into()
}

/// Has no branch, as assembly has a tab every few bytes.
fn collapse_blanks(text: &[u8]) -> Vec<u8> {
    let mut collapsed = vec![0; text.len()];
    let mut length = 0;
    let mut follows_blank = false;
    for &byte in text {
        let byte = if byte == b'\t' { b' ' } else { byte };
        collapsed[length] = byte;
        length += usize::from(!(follows_blank & (byte == b' ')));
        follows_blank = byte == b' ';
    }
    collapsed.truncate(length);
    collapsed
}

pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_of_collapsing_agree() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let density = random.u8(..);
            let text: Vec<u8> = (0..random.usize(..200))
                .map(|_| if random.u8(..) < density { b' ' } else { b'x' })
                .collect();
            assert_eq!(collapse_spaces(&text), collapse_blanks(&text));
        }
    }
}
