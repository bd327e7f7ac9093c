//! Regexes as Python reads them, since that is what `UTC_ARGS` were written for.

use std::borrow::Cow;

use fancy_regex::{NoExpand, Regex};

#[derive(Clone, Debug)]
pub(crate) struct PythonRegex {
    source: String,
    regex: Regex,
}

impl PythonRegex {
    pub(crate) fn new(pattern: &str) -> Result<Self, String> {
        Regex::new(&translate(pattern))
            .map(|regex| Self {
                source: pattern.into(),
                regex,
            })
            .map_err(|error| error.to_string())
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn matches_start(&self, text: &[u8]) -> bool {
        matches!(self.regex.find(&String::from_utf8_lossy(text)), Ok(Some(found)) if found.start() == 0)
    }

    pub(crate) fn replace_all(&self, text: &[u8], replacement: &str) -> Vec<u8> {
        let lossy = String::from_utf8_lossy(text);
        match self.regex.try_replacen(&lossy, 0, NoExpand(replacement)) {
            Ok(Cow::Owned(replaced)) => replaced.into_bytes(),
            _ => text.to_vec(),
        }
    }

    pub(crate) fn is_match(&self, line: &[u8]) -> bool {
        self.regex
            .is_match(&String::from_utf8_lossy(line))
            .unwrap_or(false)
    }
}

/// Spells as plain characters those that have a meaning only in Rust's dialect.
fn translate(pattern: &str) -> String {
    let plain = |letter: char| format!(r"\x{{{:x}}}", u32::from(letter));
    let mut out = String::new();
    // Inside brackets, where the first member stands.
    let mut class: Option<usize> = None;
    let mut letters = pattern.char_indices();
    while let Some((at, letter)) = letters.next() {
        let rest = &pattern[at + letter.len_utf8()..];
        match (letter, class) {
            ('\\', _) => match letters.next() {
                Some((_, 'Z')) => out += r"\z",
                Some((_, escaped)) if !escaped.is_ascii_alphanumeric() => out += &plain(escaped),
                escaped => out.extend(['\\'].into_iter().chain(escaped.map(|(_, it)| it))),
            },
            ('[', None) => {
                class = Some(at + 1 + usize::from(rest.starts_with('^')));
                out.push(letter);
            }
            (']', Some(first)) if at > first => {
                class = None;
                out.push(letter);
            }
            ('[' | ']' | '&' | '~', Some(_)) => out += &plain(letter),
            ('{', None) if !opens_repetition(rest) => out += &plain(letter),
            ('{', None) if rest.starts_with(',') => out += "{0",
            _ => out.push(letter),
        }
    }
    out
}

fn opens_repetition(rest: &str) -> bool {
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ',');
    after.len() < rest.len() && after.starts_with('}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_do_in_python() {
        for (pattern, hit, miss) in [
            (r"mul \<8", "mul <8 x i8>", "mul 8"),
            (r"(?<!%b) = ", "%c = add", "%b = add"),
            (r"ret\Z", " ret", "ret void"),
            (r"{ i32, [[a]", "{ i32, [", "{ i32, b"),
            (r"^a{,2}$", "aa", "aaa"),
            (r"[]&&x]", "]", "y"),
            (r"(?P<r>\d) (?P=r)", "1 1", "1 2"),
        ] {
            let regex = PythonRegex::new(pattern).unwrap();
            assert!(
                regex.is_match(hit.as_bytes()) && !regex.is_match(miss.as_bytes()),
                "{pattern}"
            );
        }
    }
}
