//! Text that must stay text when it is pasted into a command, such as a path with a space in it.
//!
//! A substitution cannot know whether it lands inside quotes, so it cannot quote. Instead, each
//! character that a shell would act on travels as a private-use character until the line is split.

use std::borrow::Cow;
use std::ops::Range;

const PROTECTED_BASE: u32 = 0x10_FF00;

fn is_plain(character: char) -> bool {
    !character.is_ascii()
        || character.is_ascii_alphanumeric()
        || matches!(
            character,
            '/' | '.' | '_' | '-' | '+' | '=' | ':' | ',' | '@'
        )
}

/// The character that `character` stands for, if it is a protected one.
pub(crate) fn protected(character: char) -> Option<char> {
    let offset = u32::from(character).checked_sub(PROTECTED_BASE)?;
    char::from_u32(offset).filter(char::is_ascii)
}

/// Hides the characters of `text` that the shell or a later substitution would act on.
pub fn protect(text: &str) -> String {
    // With no early end, it looks at many bytes at a time.
    if (text.bytes()).fold(true, |all, byte| all & is_plain(byte.into())) {
        return text.to_owned();
    }
    let hide = |character| match is_plain(character) {
        true => character,
        false => char::from_u32(PROTECTED_BASE + u32::from(character)).unwrap_or(character),
    };
    text.chars().map(hide).collect()
}

/// Undoes [`protect`].
pub fn reveal(text: &str) -> String {
    text.chars()
        .map(|character| protected(character).unwrap_or(character))
        .collect()
}

/// Spells a line for a POSIX shell, escaping protected characters as their surroundings demand.
pub fn for_posix_shell(line: &str) -> String {
    let mut spelled = String::with_capacity(line.len());
    let mut open_quote = None;
    let mut escaped = false;
    for character in line.chars() {
        match (protected(character), open_quote) {
            (Some('%'), _) => spelled.push('%'),
            (Some('\''), Some('\'')) => spelled.push_str(r"'\''"),
            (Some('\n'), None) => spelled.push_str("'\n'"),
            (Some(hidden), None) | (Some(hidden @ ('"' | '$' | '`' | '\\')), Some('"')) => {
                spelled.extend(['\\', hidden]);
            }
            (Some(hidden), _) => spelled.push(hidden),
            (None, _) => spelled.push(character),
        }
        if !escaped && open_quote == Some(character) {
            open_quote = None;
        } else if !escaped && open_quote.is_none() && matches!(character, '\'' | '"') {
            open_quote = Some(character);
        }
        escaped = !escaped && character == '\\' && open_quote != Some('\'');
    }
    spelled
}

/// Quotes one word for a POSIX shell, if it needs that.
pub fn quote(word: &str) -> Cow<'_, str> {
    if !word.is_empty()
        && word
            .chars()
            .all(|character| is_plain(character) || character == '%')
    {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r#"'"'"'"#)).into()
}

/// Spells a RUN line for bash, which reads each `%{readfile:NAME}` by a command substitution.
/// A file that cannot be read fails the line.
pub fn for_bash(line: &str) -> String {
    let (mut guards, mut spelled) = (String::new(), String::new());
    let mut rest = line;
    while let Some((place, name)) = find_readfile(rest, 0) {
        let name = reveal(name);
        guards += &format!("cat {} > /dev/null && ", quote(&name));
        spelled += &format!("{}$(cat {})", &rest[..place.start], quote(&name));
        rest = &rest[place.end..];
    }
    for_posix_shell(&(guards + &spelled + rest))
}

/// The place and the name of the first `%{readfile:NAME}` from `start` on.
pub(crate) fn find_readfile(text: &str, start: usize) -> Option<(Range<usize>, &str)> {
    let rest = &text[start..];
    memchr::memchr(b'%', rest.as_bytes())?;
    let (before, inside) = rest.split_once("%{readfile:")?;
    let (name, after) = inside.split_once('}')?;
    Some((start + before.len()..text.len() - after.len(), name))
}
