//! The pieces of a check line's pattern, for tools that write or compare patterns.

use bstr::ByteSlice;

/// A part of a pattern. Numeric blocks and `[[@LINE]]` count as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a [u8]),
    /// What stands between `{{` and `}}`.
    Regex(&'a [u8]),
    /// `[[name:regex]]`, or `[[name]]` if there is no regex.
    Capture {
        name: &'a [u8],
        regex: Option<&'a [u8]>,
    },
}

impl Piece<'_> {
    pub fn write(&self, out: &mut Vec<u8>) {
        let parts: &[&[u8]] = match *self {
            Self::Text(text) => &[text],
            Self::Regex(regex) => &[b"{{", regex, b"}}"],
            Self::Capture { name, regex: None } => &[b"[[", name, b"]]"],
            Self::Capture {
                name,
                regex: Some(regex),
            } => &[b"[[", name, b":", regex, b"]]"],
        };
        parts.iter().for_each(|part| out.extend_from_slice(part));
    }
}

/// Takes a pattern apart. Writing the pieces gives it back.
///
/// ```
/// use costlit_cost_test::pattern::{Piece, pieces};
///
/// let found: Vec<Piece> = pieces(b"[[[N:[0-9]]] x i8]").collect();
/// let capture = Piece::Capture { name: b"N", regex: Some(b"[0-9]") };
/// assert_eq!(found, [Piece::Text(b"["), capture, Piece::Text(b" x i8]")]);
/// ```
pub fn pieces(mut pattern: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    let mut pending = None;
    std::iter::from_fn(move || {
        if pending.is_some() || pattern.is_empty() {
            return pending.take();
        }
        let (text, block, rest) = first_block(pattern).unwrap_or((pattern, None, &[]));
        pattern = rest;
        if text.is_empty() {
            return block;
        }
        pending = block;
        Some(Piece::Text(text))
    })
}

/// The first regex or capture, with what stands before and after it. One that is never closed
/// makes text of all the rest.
fn first_block(pattern: &[u8]) -> Option<(&[u8], Option<Piece<'_>>, &[u8])> {
    for start in memchr::memchr2_iter(b'{', b'[', pattern) {
        let (before, block) = pattern.split_at(start);
        if let Some(inside) = block.strip_prefix(b"{{") {
            let (regex, rest) = inside.split_once_str("}}")?;
            return Some((before, Some(Piece::Regex(regex)), rest));
        }
        let Some(inside) = block.strip_prefix(b"[[") else {
            continue;
        };
        let is_name_byte = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte);
        let (name, rest) = inside.split_at(inside.iter().take_while(is_name_byte).count());
        let (regex, rest) = match rest {
            _ if name.is_empty() => continue,
            [b']', b']', rest @ ..] => (None, rest),
            [b':', rest @ ..] => {
                let end = definition_end(rest)?;
                (Some(&rest[..end]), &rest[end + 2..])
            }
            _ => continue,
        };
        return Some((before, Some(Piece::Capture { name, regex }), rest));
    }
    None
}

/// The first `]]` that no bracket of the regex needs.
fn definition_end(regex: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        match regex.get(at..)? {
            [b']', b']', ..] if depth == 0 => return Some(at),
            [b'\\', ..] => at += 1,
            [b'[', ..] => depth += 1,
            [b']', ..] => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
}

/// A pattern that matches `text`: what FileCheck would take for a regex or variable is escaped.
///
/// ```
/// assert_eq!(costlit_cost_test::pattern::escape(b"a [[b]]"), br"a {{\[\[}}b]]");
/// ```
pub fn escape(text: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(text.len());
    let mut rest = text;
    let opens = |rest: &[u8]| {
        memchr::memchr2_iter(b'{', b'[', rest).find(|&at| rest.get(at + 1) == Some(&rest[at]))
    };
    while let Some(start) = opens(rest) {
        let byte = rest[start];
        let count = rest[start..]
            .iter()
            .take_while(|&&other| other == byte)
            .count();
        // A brace in front would open the regex too early, so it goes inside.
        let inside = start - usize::from(rest[..start].ends_with(b"{"));
        out.extend_from_slice(&rest[..inside]);
        let escaped = rest[inside..start + count]
            .iter()
            .flat_map(|&byte| [b'\\', byte]);
        Piece::Regex(&escaped.collect::<Vec<_>>()).write(&mut out);
        rest = &rest[start + count..];
    }
    out.extend_from_slice(rest);
    out
}

/// The words of `line`, with one space between them.
pub fn squeeze(line: &[u8]) -> Vec<u8> {
    let mut out = line.trim_ascii().to_vec();
    let mut previous = 0;
    out.retain_mut(|byte| {
        if *byte == b'\t' {
            *byte = b' ';
        }
        std::mem::replace(&mut previous, *byte) != b' ' || *byte != b' '
    });
    out
}

#[cfg(test)]
mod tests {
    use costlit_check_engine::{Options, check};

    use super::*;

    fn random_text(random: &mut fastrand::Rng) -> Vec<u8> {
        let parts = [
            "[", "]", "[[", "]]", "{", "{{", "}}", "A", ":", "\\", "#", "x y",
        ];
        let chosen = (0..random.usize(1..10)).map(|_| parts[random.usize(..parts.len())]);
        chosen.collect::<String>().into()
    }

    #[test]
    fn any_pattern_is_the_sum_of_its_pieces() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let (pattern, mut written) = (random_text(&mut random), Vec::new());
            pieces(&pattern).for_each(|piece| piece.write(&mut written));
            assert_eq!(written.as_bstr(), pattern.as_bstr());
        }
    }

    #[test]
    fn any_text_matches_its_escaped_self() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let text = random_text(&mut random);
            let checks = [b"CHECK: ", &escape(&text)[..]].concat();
            assert!(
                check(&checks, &text, &Options::default()).passed(),
                "{}",
                checks.as_bstr()
            );
        }
    }
}
