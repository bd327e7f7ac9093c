//! Files as editors save them. All text is UTF-8, with or without a byte order mark.
//! [`length_before`] and [`places_of`] find the marks in its lines.
//!
//! ```
//! use costlit_text::{Utf16, decode};
//!
//! assert_eq!(decode(b"\xef\xbb\xbfcaf\xe9").unwrap(), "caf\u{fffd}");
//! assert_eq!(decode(b"\xff\xfea\0"), Err(Utf16));
//! assert_eq!(decode(b"\0a\0b"), Err(Utf16));
//! ```
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod search;

use std::borrow::Cow;
use std::{error, fmt};

pub use search::{ByteRange, each_repetition, length_before, length_within, places_of};

/// The refusal of a file in UTF-16, as PowerShell and Notepad write them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utf16;

impl fmt::Display for Utf16 {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("this file is UTF-16; save it as UTF-8")
    }
}

impl error::Error for Utf16 {}

/// A file's text. A byte that is not UTF-8 becomes the replacement character.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Utf16> {
    refuse_utf16(bytes).map(|()| String::from_utf8_lossy(without_bom(bytes)))
}

pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// For readers of bytes, in which such a file would match nothing and say nothing.
pub fn refuse_utf16(bytes: &[u8]) -> Result<(), Utf16> {
    let is_letter = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Err(Utf16),
        [first, 0, second, 0, ..] | [0, first, 0, second, ..]
            if is_letter(first) && is_letter(second) =>
        {
            Err(Utf16)
        }
        _ => Ok(()),
    }
}

/// Appends the first `length` bytes of `text`. A copy of a fixed length needs no call, so a short
/// prefix is copied with what follows it.
#[inline]
pub fn push_prefix(out: &mut Vec<u8>, text: &[u8], length: usize) {
    const SHORT: usize = 32;
    let end = out.len() + length;
    match text.first_chunk::<SHORT>() {
        Some(longer) if length <= SHORT => out.extend_from_slice(longer),
        _ => out.extend_from_slice(&text[..length]),
    }
    out.truncate(end);
}
