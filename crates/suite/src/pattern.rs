//! Python's regular expressions, which configs and flags are written in.

use fancy_regex::Regex;

/// Compiles a pattern in the syntax of Python's `re`.
pub fn compile_python_regex(pattern: &str) -> Result<Regex, String> {
    Regex::new(&translate(pattern))
        .map_err(|error| format!("bad regular expression '{pattern}': {error}"))
}

/// One unit of a pattern.
enum Piece<'a> {
    Literal(char),
    /// An operator, an escape such as `\b`, or a counted repetition.
    Syntax(&'a str),
    /// What stands between the brackets of a character class.
    Class(&'a str),
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let mut characters = rest.chars();
        let (piece, length) = match (characters.next()?, characters.next()) {
            ('\\', Some(letter)) if letter.is_ascii_alphanumeric() => {
                (Piece::Syntax(&rest[..2]), 2)
            }
            ('\\', Some(other)) => (Piece::Literal(other), 1 + other.len_utf8()),
            ('[', _) if let Some(end) = class_end(rest) => (Piece::Class(&rest[1..end]), end + 1),
            ('{', _) if let Some(end) = repetition_end(rest) => {
                (Piece::Syntax(&rest[..=end]), end + 1)
            }
            ('\\' | '[' | '(' | ')' | '|' | '*' | '+' | '?' | '.' | '^' | '$', _) => {
                (Piece::Syntax(&rest[..1]), 1)
            }
            (other, _) => (Piece::Literal(other), other.len_utf8()),
        };
        rest = &rest[length..];
        Some(piece)
    })
}

fn class_end(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let first = if text.starts_with("[^") { 2 } else { 1 };
    let mut index = first;
    while *bytes.get(index)? != b']' || index == first {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    Some(index)
}

/// Braces are plain text unless they hold a count, which is why `%{name}` needs no escapes.
fn repetition_end(text: &str) -> Option<usize> {
    let length =
        text[1..].find(|character: char| !character.is_ascii_digit() && character != ',')?;
    (length > 0 && text[1 + length..].starts_with('}')).then_some(length + 1)
}

fn translate(pattern: &str) -> String {
    let mut translated = String::new();
    for piece in pieces(pattern) {
        match piece {
            Piece::Literal(special) if r"\[]{}()|*+?.^$".contains(special) => {
                translated.extend(['\\', special])
            }
            Piece::Literal(character) => translated.push(character),
            Piece::Syntax(r"\Z") => translated.push_str(r"\z"),
            Piece::Syntax(text) => translated.push_str(text),
            Piece::Class(members) => translate_class(members, &mut translated),
        }
    }
    translated
}

fn translate_class(members: &str, translated: &mut String) {
    translated.push('[');
    let mut characters = members.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some(plain @ ('<' | '>')) => translated.push(plain),
                escaped => translated.extend(['\\'].into_iter().chain(escaped)),
            },
            '[' | ']' | '&' | '~' => translated.extend(['\\', character]),
            _ => translated.push(character),
        }
    }
    translated.push(']');
}

/// The only text that `pattern` matches, if it has no operators.
pub(crate) fn as_literal(pattern: &str) -> Option<String> {
    pieces(pattern)
        .map(|piece| match piece {
            Piece::Literal(character) => Some(character),
            _ => None,
        })
        .collect()
}

/// Text that every match contains; it may be empty. Most of a suite's patterns are never compiled,
/// because a line lacks this text.
pub(crate) fn required_text(pattern: &str) -> String {
    let has_flags = pattern
        .split("(?")
        .skip(1)
        .any(|group| !group.starts_with([':', '=', '!', '<', 'P']));
    if has_flags {
        return String::new();
    }
    let mut runs = vec![String::new()];
    let mut depth = 0;
    for piece in pieces(pattern) {
        let run = runs.last_mut().expect("there is always a run");
        match piece {
            Piece::Literal(character) if depth == 0 => {
                run.push(character);
                continue;
            }
            Piece::Syntax("|") if depth == 0 => return String::new(),
            Piece::Syntax("(") => depth += 1,
            Piece::Syntax(")") => depth -= 1,
            Piece::Syntax(operator) if operator.starts_with(['*', '?', '{']) => drop(run.pop()),
            // The digits after an escape such as `\x41` are not text to look for.
            Piece::Syntax(escape)
                if escape.starts_with('\\')
                    && !escape.ends_with(|letter| "AbBdDsSwWZ".contains(letter)) =>
            {
                return String::new();
            }
            _ => {}
        }
        runs.push(String::new());
    }
    runs.into_iter().max_by_key(String::len).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcuts_agree_with_the_regex() {
        let parts = [
            "a", "ab", "%{b}", "b?", "a*", "b{0,1}", "(a|c)", "|", r"\b", r"\x61", "[^a]",
            "(?<!c)", r"\.",
        ];
        let lines = [
            "", "a", "b", "ab", "cab", "a.b", "%{b}", "aab", "a%{b}a", "c c",
        ];
        for pattern in parts
            .iter()
            .flat_map(|first| parts.map(|second| format!("{first}{second}")))
        {
            let regex = compile_python_regex(&pattern).unwrap();
            for line in lines {
                let matches = regex.is_match(line).unwrap();
                assert!(
                    !matches || line.contains(&required_text(&pattern)),
                    "{pattern} on {line}"
                );
                assert!(
                    as_literal(&pattern).is_none_or(|text| line.contains(&text) == matches),
                    "{pattern} on {line}"
                );
            }
        }
    }
}
