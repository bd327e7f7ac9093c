//! The options that decide a verdict.

use costlit_text::{ByteRange, length_within};
use rustc_hash::FxHashSet;

use crate::scan::Role;

const DEFAULT_CHECK_PREFIXES: [&str; 1] = ["CHECK"];
const DEFAULT_COMMENT_PREFIXES: [&str; 2] = ["COM", "RUN"];

/// How to read a check file and match it. Each field is the FileCheck flag of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// If there are none, the prefix is `CHECK`.
    pub check_prefixes: Vec<String>,
    /// If there are none, they are `COM` and `RUN`.
    pub comment_prefixes: Vec<String>,
    /// The values of `-D`, such as `NAME=text` and `#%x,NAME=255`.
    pub defines: Vec<Vec<u8>>,
    pub implicit_check_not: Vec<Vec<u8>>,
    pub allow_deprecated_dag_overlap: bool,
    pub allow_empty: bool,
    pub allow_unused_prefixes: bool,
    pub enable_var_scope: bool,
    pub ignore_case: bool,
    pub match_full_lines: bool,
    pub strict_whitespace: bool,
}

impl Options {
    /// The check prefixes in force: those given, or else the default.
    pub fn active_check_prefixes(&self) -> Vec<&str> {
        given_or(&self.check_prefixes, &DEFAULT_CHECK_PREFIXES).collect()
    }

    /// The valid prefixes in force, those of checks first.
    pub(crate) fn in_force(&self) -> impl Iterator<Item = (&str, Role)> {
        let checks = given_or(&self.check_prefixes, &DEFAULT_CHECK_PREFIXES);
        let comments = given_or(&self.comment_prefixes, &DEFAULT_COMMENT_PREFIXES);
        (checks.map(|prefix| (prefix, Role::Check)))
            .chain(comments.map(|prefix| (prefix, Role::Comment)))
            .filter(|(prefix, _)| is_valid_prefix(prefix))
    }

    /// Whether the spaces around a pattern are part of it.
    pub(crate) fn keeps_padding(&self) -> bool {
        self.strict_whitespace && self.match_full_lines
    }

    pub(crate) fn validate_prefixes(&self) -> Result<(), String> {
        let mut seen: FxHashSet<&str> = FxHashSet::default();
        seen.reserve(self.check_prefixes.len() + DEFAULT_COMMENT_PREFIXES.len() + 1);
        if self.check_prefixes.is_empty() {
            seen.extend(DEFAULT_CHECK_PREFIXES);
        }
        if self.comment_prefixes.is_empty() {
            seen.extend(DEFAULT_COMMENT_PREFIXES);
        }
        for (role, prefixes) in [
            ("check", &self.check_prefixes),
            ("comment", &self.comment_prefixes),
        ] {
            for prefix in prefixes {
                let rule = if prefix.is_empty() {
                    "not be the empty string".to_owned()
                } else if !is_valid_prefix(prefix) {
                    format!(
                        "start with a letter and contain only alphanumeric characters, \
                         hyphens, and underscores: '{prefix}'"
                    )
                } else if !seen.insert(prefix) {
                    format!("be unique among check and comment prefixes: '{prefix}'")
                } else {
                    continue;
                };
                return Err(format!("supplied {role} prefix must {rule}"));
            }
        }
        Ok(())
    }
}

fn given_or<'a>(given: &'a [String], defaults: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let defaults = if given.is_empty() { defaults } else { &[] };
    (given.iter().map(String::as_str)).chain(defaults.iter().copied())
}

/// Despite what its message says, FileCheck lets any word byte come first.
pub(crate) fn is_valid_prefix(prefix: &str) -> bool {
    !prefix.is_empty() && prefix.bytes().all(is_word_byte)
}

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

/// How many bytes at the start of `text` can be part of a word.
pub(crate) fn word_length(text: &[u8]) -> usize {
    let [digits, capitals, letters] = [b"09", b"AZ", b"az"].map(|it| ByteRange(it[0], it[1]));
    let [dash, underscore] = b"-_".map(ByteRange::only);
    length_within([digits, capitals, letters, dash, underscore], text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_ends_at_its_first_other_byte() {
        for byte in 0..=u8::MAX {
            let mut text = [b'a'; 40];
            text[3] = byte;
            assert_eq!(word_length(&text), if is_word_byte(byte) { 40 } else { 3 });
        }
    }
}
