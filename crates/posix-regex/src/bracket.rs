//! Parses bracket expressions, such as `[a-z[:digit:]]`.

use memchr::memmem;

use crate::SyntaxError;
use crate::byte_set::ByteSet;
use crate::syntax::{eat, next};

/// Lines of a byte in hexadecimal and then its names.
const CHARACTER_NAMES: &str = include_str!("character_names.txt");

/// Reads the list that follows `[` or `[^`, and its closing bracket.
pub(crate) fn parse(rest: &mut &[u8]) -> Result<ByteSet, SyntaxError> {
    let mut set = ByteSet::default();
    if let [literal @ (b']' | b'-'), after @ ..] = *rest {
        set.insert(*literal);
        *rest = after;
    }
    loop {
        if eat(rest, b"]") {
            return Ok(set);
        } else if eat(rest, b"-]") {
            set.insert(b'-');
            return Ok(set);
        } else if eat(rest, b"-") {
            return Err(SyntaxError::Range);
        } else if eat(rest, b"[:") {
            let is_member = class(rest)?;
            (0..128).filter(is_member).for_each(|byte| set.insert(byte));
        } else if eat(rest, b"[=") {
            if matches!(rest, [b'-' | b']', ..]) {
                return Err(SyntaxError::CollatingElement);
            }
            set.insert(named_byte(rest, b"=]")?);
        } else {
            range(rest, &mut set)?;
        }
    }
}

fn range(rest: &mut &[u8], set: &mut ByteSet) -> Result<(), SyntaxError> {
    let first = endpoint(rest)?;
    let is_range = matches!(rest, [b'-', after, ..] if *after != b']') && eat(rest, b"-");
    let last = if is_range { endpoint(rest)? } else { first };
    // FileCheck on x86 orders the bytes past ASCII before all others.
    let bytes = first.cast_signed()..=last.cast_signed();
    if bytes.is_empty() {
        return Err(SyntaxError::Range);
    }
    bytes.for_each(|byte| set.insert(byte.cast_unsigned()));
    Ok(())
}

fn endpoint(rest: &mut &[u8]) -> Result<u8, SyntaxError> {
    if eat(rest, b"[.") {
        named_byte(rest, b".]")
    } else {
        next(rest).ok_or(SyntaxError::Brackets)
    }
}

fn named_byte(rest: &mut &[u8], closer: &[u8]) -> Result<u8, SyntaxError> {
    let length = memmem::find(rest, closer).ok_or(SyntaxError::Brackets)?;
    let name = &rest[..length];
    *rest = &rest[length + closer.len()..];
    if let [byte] = name {
        return Ok(*byte);
    }
    CHARACTER_NAMES
        .lines()
        .filter_map(|line| line.split_once(' '))
        .find(|(_, names)| names.split(' ').any(|known| known.as_bytes() == name))
        .and_then(|(code, _)| u8::from_str_radix(code, 16).ok())
        .ok_or(SyntaxError::CollatingElement)
}

fn class(rest: &mut &[u8]) -> Result<fn(&u8) -> bool, SyntaxError> {
    if rest.is_empty() {
        return Err(SyntaxError::Brackets);
    }
    let length = rest
        .iter()
        .take_while(|byte| byte.is_ascii_alphabetic())
        .count();
    let (name, after) = rest.split_at(length);
    *rest = after;
    let is_member: fn(&u8) -> bool = match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => |byte| byte.is_ascii_control() && *byte != 0,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return Err(SyntaxError::Class),
    };
    if rest.is_empty() {
        Err(SyntaxError::Brackets)
    } else if eat(rest, b":]") {
        Ok(is_member)
    } else {
        Err(SyntaxError::Class)
    }
}
