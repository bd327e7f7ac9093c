//! `echo`, `cat` and `count`.

use super::split_flags;
use crate::{Call, MAX_BYTES, Output};

/// Whether every `echo` prints the same for these arguments.
pub(crate) fn is_plain_echo(args: &[String]) -> bool {
    let first = args.iter().find(|arg| *arg != "-n");
    first.is_none_or(|word| !word.starts_with('-'))
}

pub(super) fn echo(call: &Call) -> Output {
    let flag_count = call
        .args
        .iter()
        .take_while(|arg| *arg == "-n" || *arg == "-e")
        .count();
    let (flags, words) = call.args.split_at(flag_count);
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let joined = words.join(" ");
    let mut text = if has("-e") {
        unescape(&joined)
    } else {
        joined.into_bytes()
    };
    if !has("-n") {
        text.push(b'\n');
    }
    Output::success(text)
}

fn unescape(mut text: &str) -> Vec<u8> {
    let mut plain = Vec::new();
    while let Some((before, after)) = text.split_once('\\') {
        let (character, length) = escape_at(after).unwrap_or(('\\', 0));
        plain.extend(before.bytes());
        match u8::try_from(character) {
            Ok(byte) if !after.starts_with(['u', 'U']) => plain.push(byte),
            _ => plain.extend(character.to_string().bytes()),
        }
        text = &after[length..];
    }
    plain.extend(text.bytes());
    plain
}

/// The character that the text after a backslash stands for, and how many bytes spell it.
fn escape_at(text: &str) -> Option<(char, usize)> {
    let number =
        |digits: Option<&str>, radix| char::from_u32(u32::from_str_radix(digits?, radix).ok()?);
    let hexadecimal = |count: usize| Some((number(text.get(1..=count), 16)?, count + 1));
    let simple = match text.chars().next()? {
        'x' => return hexadecimal(2),
        'u' => return hexadecimal(4),
        'U' => return hexadecimal(8),
        '0'..='7' => {
            let count = text
                .chars()
                .take(3)
                .take_while(|digit| digit.is_digit(8))
                .count();
            return Some((number(text.get(..count), 8)?, count));
        }
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        same @ ('\\' | '\'' | '"') => same,
        _ => return None,
    };
    Some((simple, 1))
}

pub(super) fn cat(call: &Call) -> Output {
    let (flags, mut names) = match split_flags("cat", call.args, "v") {
        Ok(split) => split,
        Err(message) => return Output::failure(1, message),
    };
    if names.is_empty() {
        names.push("-");
    }
    let mut stdout = Vec::new();
    for name in names {
        match call.read_file(name) {
            Ok(bytes) if stdout.len() + bytes.len() > MAX_BYTES => {
                return Output::failure(
                    1,
                    format!("cat: more than the limit of {} MiB", MAX_BYTES >> 20),
                );
            }
            Ok(bytes) if flags.is_empty() => stdout.extend_from_slice(&bytes),
            Ok(bytes) => bytes
                .iter()
                .for_each(|&byte| push_visibly(byte, &mut stdout)),
            Err(error) => {
                return Output {
                    stdout,
                    ..Output::failure(1, format!("cat: {name}: {error}"))
                };
            }
        }
    }
    Output::success(stdout)
}

fn push_visibly(byte: u8, text: &mut Vec<u8>) {
    if !byte.is_ascii() {
        text.extend(b"M-");
    }
    let low = byte & 0x7f;
    if low.is_ascii_control() && !matches!(byte, b'\t' | b'\n') {
        text.extend([b'^', low ^ 0x40]);
    } else {
        text.push(low);
    }
}

/// LLVM's `count`: succeeds if standard input has exactly the given number of line ends.
pub fn count(call: &Call) -> Output {
    let [expected] = call.args else {
        return Output::failure(2, "usage: count <expected line count>");
    };
    let expected = match expected.trim_start().parse::<usize>() {
        Ok(number) => number,
        Err(_) if matches!(expected.as_str(), "" | "-0") => 0,
        Err(_) => return Output::failure(2, format!("count: invalid count argument '{expected}'")),
    };
    match call
        .read_stdin()
        .map(|bytes| memchr::memchr_iter(b'\n', &bytes).count())
    {
        Ok(lines) if lines == expected => Output::default(),
        Ok(lines) => Output::failure(1, format!("Expected {expected} lines, got {lines}.")),
        Err(error) => Output::failure(3, format!("count: error reading stdin: {error}")),
    }
}
