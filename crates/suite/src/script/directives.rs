//! Finds the directives in a test file and joins their continuations.

use costlit_text::{ByteRange, places_of};

use super::{Condition, RunLine, Script, ScriptError, Step};
use crate::Test;

/// One stands before any other that it ends with.
const KEYWORDS: [&str; 8] = [
    "RUN:",
    "REDEFINE:",
    "DEFINE:",
    "REQUIRES:",
    "UNSUPPORTED:",
    "XFAIL:",
    "ALLOW_RETRIES:",
    "END.",
];

/// A keyword and the rest of its line.
struct Directive {
    keyword: &'static str,
    line: usize,
    last_line: usize,
    text: String,
}

impl Script {
    /// Reads the directives of a test. A keyword counts wherever it stands in a line.
    pub fn parse(text: &[u8]) -> Result<Self, ScriptError> {
        let script = Self::parse_any(text)?;
        if script.run_lines().next().is_none() {
            return Err(ScriptError {
                line: None,
                message: "Test has no 'RUN:' line".into(),
            });
        }
        Ok(script)
    }

    /// Like [`Script::parse`], for a test that needs no RUN line if its config has a preamble.
    pub fn of(test: &Test, text: &[u8]) -> Result<Self, ScriptError> {
        match test.config.preamble.is_empty() {
            true => Self::parse(text),
            false => Self::parse_any(text),
        }
    }

    /// Like [`Script::parse`], for a file that need not have a RUN line.
    pub fn parse_any(text: &[u8]) -> Result<Self, ScriptError> {
        let mut script = Self::default();
        for directive in join_continuations(scan(text)?)? {
            let (keyword, line) = (directive.keyword, directive.line);
            script.add(directive).map_err(|message| {
                ScriptError::at(line, format!("{message}, in the {keyword} directive"))
            })?;
        }
        Ok(script)
    }

    fn add(
        &mut self,
        Directive {
            keyword,
            line,
            last_line,
            text,
        }: Directive,
    ) -> Result<(), String> {
        let conditions = || {
            let items = text
                .split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty());
            let condition = |item| match (keyword, item) {
                ("XFAIL:", "*") => Ok(Condition::always(line)),
                _ => Condition::parse(item, line),
            };
            items.map(condition).collect::<Result<Vec<_>, _>>()
        };
        match keyword {
            "RUN:" => {
                let run = RunLine {
                    line,
                    last_line,
                    text: text.trim().to_owned(),
                };
                let indent = &text[..text.len() - text.trim_start().len()];
                self.steps.push(Step::Run(run, indent.to_owned()));
            }
            "REQUIRES:" => self.requires.extend(conditions()?),
            "UNSUPPORTED:" => self.unsupported.extend(conditions()?),
            "XFAIL:" => self.xfail.extend(conditions()?),
            "ALLOW_RETRIES:" if self.retries.is_some() => {
                return Err("Test has more than one ALLOW_RETRIES lines".into());
            }
            "ALLOW_RETRIES:" => {
                let count = text.trim();
                self.retries = Some(
                    count
                        .parse()
                        .map_err(|_| format!("'{count}' is not a number"))?,
                );
            }
            _ => self
                .steps
                .push(definition(&text, line, keyword == "DEFINE:")?),
        }
        Ok(())
    }
}

fn scan(mut rest: &[u8]) -> Result<Vec<Directive>, ScriptError> {
    let mut directives = Vec::new();
    let mut line = 1;
    while let Some((keyword, end)) = first_keyword(rest) {
        line += memchr::memchr_iter(b'\n', &rest[..end]).count();
        let after = &rest[end..];
        let value;
        (value, rest) = after.split_at(memchr::memchr(b'\n', after).unwrap_or(after.len()));
        match (keyword, str::from_utf8(value.trim_ascii_end())) {
            ("END.", Ok("")) => break,
            ("END.", _) => {}
            (_, Err(_)) => {
                return Err(ScriptError::at(
                    line,
                    format!("the {keyword} directive is not UTF-8"),
                ));
            }
            (_, Ok(value)) => {
                directives.push(Directive {
                    keyword,
                    line,
                    last_line: line,
                    text: insert_line_numbers(value, line),
                });
            }
        }
    }
    Ok(directives)
}

/// With the offset of its end.
fn first_keyword(text: &[u8]) -> Option<(&'static str, usize)> {
    /// The last three bytes of every keyword. It leaves out `NEXT:`, which most lines have.
    const ENDING: [ByteRange; 3] = [
        ByteRange(b'E', b'U'),
        ByteRange(b'D', b'S'),
        ByteRange(b'.', b':'),
    ];
    let mut ends = places_of(ENDING, text).map(|place| place + ENDING.len());
    ends.find_map(|end| {
        let ends_here = |keyword: &&str| text[..end].ends_with(keyword.as_bytes());
        Some((KEYWORDS.into_iter().find(ends_here)?, end))
    })
}

fn is_step(keyword: &str) -> bool {
    matches!(keyword, "RUN:" | "DEFINE:" | "REDEFINE:")
}

/// Joins each directive that ends in a backslash with the next one of its keyword.
fn join_continuations(directives: Vec<Directive>) -> Result<Vec<Directive>, ScriptError> {
    let unterminated = |open: &Directive| {
        ScriptError::at(
            open.line,
            format!(
                "Test has unterminated '{}' directive (with '\\')",
                open.keyword
            ),
        )
    };
    let mut joined: Vec<Directive> = Vec::new();
    // Indices into `joined`. Steps continue only each other, so one of them at most is open.
    let mut open: Vec<usize> = Vec::new();
    for next in directives {
        let meets = |first: &Directive| {
            first.keyword == next.keyword || is_step(first.keyword) && is_step(next.keyword)
        };
        let is_continued = next.text.ends_with('\\');
        let index = match open
            .iter()
            .position(|&index| meets(&joined[index]))
            .map(|slot| open.remove(slot))
        {
            Some(index) if joined[index].keyword != next.keyword => {
                return Err(unterminated(&joined[index]));
            }
            Some(index) => {
                joined[index].append(&next)?;
                index
            }
            None => {
                joined.push(next);
                joined.len() - 1
            }
        };
        if is_continued {
            open.push(index);
        }
    }
    match open.first() {
        Some(&index) => Err(unterminated(&joined[index])),
        None => Ok(joined),
    }
}

impl Directive {
    fn append(&mut self, next: &Self) -> Result<(), ScriptError> {
        self.text.pop();
        self.last_line = next.line;
        if !self.keyword.ends_with("DEFINE:") {
            self.text.push_str(&next.text);
        } else if next.text.is_empty() {
            return Err(ScriptError::at(
                next.line,
                "Substitution's continuation is empty",
            ));
        } else {
            self.text.truncate(self.text.trim_end().len());
            self.text.extend([" ", next.text.trim_start()]);
        }
        Ok(())
    }
}

fn definition(text: &str, line: usize, is_new: bool) -> Result<Step, String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("Substitution's definition does not contain '='")?;
    let name = name.trim();
    let is_valid = name
        .strip_prefix("%{")
        .and_then(|rest| rest.strip_suffix('}'))
        .is_some_and(|inner| {
            inner.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
                && inner
                    .chars()
                    .all(|character| character.is_ascii_alphanumeric() || "-_:".contains(character))
        });
    if !is_valid {
        return Err(format!(
            "Substitution name '{name}' is malformed: write %{{name}}, with a letter or '_' first \
             and then only letters, digits, '-', '_' and ':'"
        ));
    }
    Ok(Step::Define {
        line,
        name: name.to_owned(),
        value: value.trim().to_owned(),
        is_new,
    })
}

/// Replaces `%(line)`, `%(line+N)` and `%(line-N)`.
fn insert_line_numbers(mut text: &str, line: usize) -> String {
    const OPENING: &str = "%(line";
    let mut expanded = String::with_capacity(text.len());
    while let Some((before, inside)) = text.split_once(OPENING) {
        expanded.push_str(before);
        let (replacement, rest) = match line_offset(inside) {
            Some((offset, rest)) => ((line as i64).saturating_add(offset).to_string(), rest),
            None => (OPENING.to_owned(), inside),
        };
        expanded.push_str(&replacement);
        text = rest;
    }
    expanded + text
}

/// Reads `)` or `+ N)`, and returns the offset and what follows.
fn line_offset(text: &str) -> Option<(i64, &str)> {
    let end =
        text.find(|character: char| !character.is_ascii_digit() && !" +-".contains(character))?;
    let rest = text[end..].strip_prefix(')')?;
    match text[..end].replace(' ', "") {
        _ if end == 0 => Some((0, rest)),
        offset if offset.starts_with(['+', '-']) => Some((offset.parse().ok()?, rest)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_keyword_is_found_at_any_offset() {
        let near_misses = "A-NEXT: A-LABEL: UN: END SSE2 ".repeat(5);
        for keyword in KEYWORDS {
            for length in 0..near_misses.len() {
                let before = &near_misses[..length];
                assert_eq!(first_keyword(before.as_bytes()), None);
                for after in ["", &near_misses] {
                    let text = format!("{before} {keyword}{after}");
                    let end = text.len() - after.len();
                    assert_eq!(first_keyword(text.as_bytes()), Some((keyword, end)));
                }
            }
        }
    }
}
