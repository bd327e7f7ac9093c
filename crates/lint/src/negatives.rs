//! `-NOT` patterns that cannot match what they forbid, and so always pass.

use bstr::ByteSlice;

use crate::Finding;
use crate::comment::Comment;
use crate::file::TestFile;

/// The escapes of other regex dialects, and how POSIX spells them.
const FOREIGN_ESCAPES: [(u8, &str); 7] = [
    (b'd', "[0-9]"),
    (b'D', "[^0-9]"),
    (b's', "[[:space:]]"),
    (b'S', "[^[:space:]]"),
    (b'w', "[[:alnum:]_]"),
    (b'W', "[^[:alnum:]_]"),
    (b'b', "[^[:alnum:]_]"),
];
/// Regexes that no output holds as text.
const BARE_REGEXES: [&str; 7] = ["{.*}", "{.+}", " .* ", "(.*)", "[0-9]+", "[0-9]*", "[a-z]+"];

/// Why a pattern cannot match, and what to write instead.
type Flaw = (String, String);

pub(crate) fn unmatchable(file: &TestFile) -> Vec<Finding> {
    let is_in_earnest = |comment: &&Comment| {
        let prefix = comment.word.trim_end_matches("-NOT");
        file.enabled.is_in_earnest(prefix)
    };
    let directives = file.scan.negatives.iter().filter(is_in_earnest);
    let directives = directives.filter_map(|it| Some((it.line.number, directive_flaw(it)?)));
    let flags = file.enabled.calls.iter().flat_map(|call| {
        let patterns = call.options.implicit_check_not.iter();
        patterns.filter_map(|pattern| Some((call.line, flaw(pattern)?)))
    });
    let finding = |(line, (reason, suggestion)): (usize, Flaw)| {
        Finding::new(line, format!("this NOT cannot match: {reason}"), suggestion)
    };
    directives.chain(flags).map(finding).collect()
}

fn directive_flaw(comment: &Comment) -> Option<Flaw> {
    let written = comment.pattern()?;
    let pattern = written.trim_ascii();
    let word = comment.word;
    let closer = [("/*", "*/"), ("<!--", "-->"), ("(*", "*)")]
        .into_iter()
        .find(|(leader, closer)| comment.leader == *leader && pattern.ends_with_str(closer));
    if let Some((_, closer)) = closer {
        let reason = format!("its pattern includes the closing `{closer}`");
        Some((reason, "close the comment on the next line".into()))
    } else if written.starts_with(b": ") {
        let reason = "its pattern starts with a second colon".into();
        Some((reason, format!("write `{word}:`")))
    } else if pattern.starts_with(b"{LITERAL}") {
        let reason = "`{LITERAL}` is part of its pattern".into();
        Some((reason, format!("write `{word}{{LITERAL}}:`")))
    } else {
        flaw(pattern).filter(|_| comment.rest().starts_with(b":"))
    }
}

fn flaw(pattern: &[u8]) -> Option<Flaw> {
    let mut rest = pattern;
    while !rest.is_empty() {
        let opens = |pair: &[u8]| pair == b"{{" || pair == b"[[";
        let (text, block) = rest.split_at(rest.windows(2).position(opens).unwrap_or(rest.len()));
        if let Some(regex) = BARE_REGEXES.iter().find(|it| text.contains_str(it)) {
            let regex = regex.trim();
            let inside = regex.trim_matches(['{', '}']);
            let reason = format!("`{regex}` is plain text outside double braces");
            return Some((reason, format!("write `{{{{{inside}}}}}`")));
        }
        let is_regex = block.starts_with(b"{{");
        let (inside, after) =
            (block.get(2..)?).split_once_str(if is_regex { "}}" } else { "]]" })?;
        let is_at_an_end = rest.len() == pattern.len() && text.is_empty() || after.is_empty();
        let flaw = match is_regex {
            // `{{\s*}}` also matches nothing, which is enough there.
            true if is_at_an_end && matches!(inside, [b'\\', _, b'*' | b'?']) => None,
            true => anchor_flaw(text, inside, after).or_else(|| regex_flaw(inside)),
            false => variable_flaw(inside),
        };
        if flaw.is_some() {
            return flaw;
        }
        rest = after;
    }
    None
}

fn anchor_flaw(before: &[u8], regex: &[u8], after: &[u8]) -> Option<Flaw> {
    let has_text = |text: &[u8]| !text.is_empty() && !text.starts_with(b"{{");
    let anchor = match regex {
        _ if regex.contains(&b'|') => return None,
        [b'^', ..] if has_text(before) => '^',
        [.., b'\\', b'$'] => return None,
        [.., b'$'] if has_text(after) => '$',
        _ => return None,
    };
    let reason = format!("`{anchor}` stands for an end of the line, and has text beyond it");
    Some((reason, format!("write `\\{anchor}` for the character")))
}

fn variable_flaw(inside: &[u8]) -> Option<Flaw> {
    let (name, regex) = inside.split_once_str(":")?;
    if name.starts_with(b"#") || !regex.starts_with(b":") {
        return regex_flaw(regex);
    }
    let (name, inside) = (name.as_bstr(), inside.as_bstr());
    let reason = format!("`[[{inside}]]` defines a variable `{name}`, and matches no brackets");
    Some((reason, "put `{LITERAL}` before the colon".into()))
}

fn regex_flaw(regex: &[u8]) -> Option<Flaw> {
    let mut rest = regex;
    loop {
        rest = match rest {
            [] => return None,
            [b'\\', letter, after @ ..] => {
                match FOREIGN_ESCAPES.iter().find(|it| it.0 == *letter) {
                    Some(&(letter, posix)) => {
                        let letter = char::from(letter);
                        let reason = format!("`\\{letter}` matches only the letter {letter}");
                        return Some((reason, format!("write `{posix}`")));
                    }
                    None => after,
                }
            }
            [b'[', b':', after @ ..] if let Some(name) = class_name(after) => {
                let reason = format!("`[:{name}:]` matches only the letters of its name");
                return Some((reason, format!("write `[[:{name}:]]`")));
            }
            [b'[', after @ ..] => after_bracket(after)?,
            [_, after @ ..] => after,
        };
    }
}

/// A `]` that comes first or ends a class does not close a bracket expression.
fn after_bracket(inside: &[u8]) -> Option<&[u8]> {
    let inside = inside.strip_prefix(b"^").unwrap_or(inside);
    let closes =
        |&end: &usize| end > 0 && !(inside[end - 1] == b':' && inside[..end].contains(&b'['));
    let end = memchr::memchr_iter(b']', inside).find(closes)?;
    Some(&inside[end + 1..])
}

fn class_name(text: &[u8]) -> Option<&str> {
    let name = text.split_once_str(":]")?.0.to_str().ok()?;
    (name.len() > 3 && name.chars().all(char::is_lowercase)).then_some(name)
}
