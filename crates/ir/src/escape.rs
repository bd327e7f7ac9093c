//! Quoting of names and strings.

use std::borrow::Cow;

/// Resolves `\\` and `\XX`. Any other backslash stands for itself.
pub(crate) fn unescape(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return Cow::Borrowed(text);
    }
    let digit = |byte: &u8| char::from(*byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text;
    loop {
        let (byte, after) = match rest {
            [b'\\', b'\\', after @ ..] => (b'\\', after),
            [b'\\', high, low, after @ ..]
                if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() =>
            {
                (digit(high) << 4 | digit(low), after)
            }
            [byte, after @ ..] => (*byte, after),
            [] => return Cow::Owned(bytes),
        };
        bytes.push(byte);
        rest = after;
    }
}

pub(crate) fn push_quoted(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    for &byte in text {
        match byte {
            b'\\' => out.extend_from_slice(b"\\\\"),
            b' '..=b'~' if byte != b'"' => out.push(byte),
            _ => push_hex_escape(out, byte),
        }
    }
    out.push(b'"');
}

/// A name as it follows `%` or `@`, in quotes only if it needs them.
pub(crate) fn push_name(out: &mut Vec<u8>, name: &[u8]) {
    const IS_PLAIN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
            byte += 1;
        }
        table
    };
    let plain = |&byte: &u8| IS_PLAIN[usize::from(byte)];
    if name.first().is_some_and(u8::is_ascii_digit) || !name.iter().all(plain) {
        push_quoted(out, name);
    } else {
        out.extend_from_slice(name);
    }
}

pub(crate) fn printed_name(name: &[u8]) -> String {
    let mut printed = Vec::new();
    push_name(&mut printed, name);
    String::from_utf8_lossy(&printed).into_owned()
}

/// A name as it follows `!`, where there are no quotes.
pub(crate) fn push_metadata_name(out: &mut Vec<u8>, name: &[u8]) {
    for (index, &byte) in name.iter().enumerate() {
        if byte.is_ascii_alphabetic()
            || b"-$._".contains(&byte)
            || byte.is_ascii_digit() && index > 0
        {
            out.push(byte);
        } else {
            push_hex_escape(out, byte);
        }
    }
}

fn push_hex_escape(out: &mut Vec<u8>, byte: u8) {
    let digit = |value: u8| b"0123456789ABCDEF"[usize::from(value)];
    out.extend_from_slice(&[b'\\', digit(byte >> 4), digit(byte & 15)]);
}
