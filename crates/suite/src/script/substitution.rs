//! One rule of substitution.

use std::sync::{Arc, OnceLock};

use fancy_regex::{Expander, Regex};

use crate::pattern::{as_literal, compile_python_regex, required_text};

/// The length of the longest RUN line after substitution.
pub(super) const MAX_LINE_BYTES: usize = 4 << 20;

/// A pattern in RUN lines and the text that replaces it.
#[derive(Clone, Debug)]
pub struct Substitution {
    pattern: String,
    replacement: String,
    /// Text that every match contains. Without `regex`, it is the whole match.
    needle: String,
    regex: Option<Arc<OnceLock<Result<Regex, String>>>>,
    /// Whether `\1` in the replacement means the pattern's first group.
    uses_groups: bool,
}

impl Substitution {
    /// Replaces exactly `name`.
    pub(crate) fn literal(name: impl Into<String>, replacement: impl Into<String>) -> Self {
        let pattern = name.into();
        Self {
            needle: pattern.clone(),
            pattern,
            replacement: replacement.into(),
            regex: None,
            uses_groups: false,
        }
    }

    /// Replaces the matches of a Python regular expression.
    pub(crate) fn python(pattern: String, replacement: String, uses_groups: bool) -> Self {
        let (needle, regex) = match as_literal(&pattern).filter(|_| !uses_groups) {
            Some(text) => (text, None),
            None => (required_text(&pattern), Some(Arc::default())),
        };
        Self {
            pattern,
            replacement,
            needle,
            regex,
            uses_groups,
        }
    }

    pub fn pattern(&self) -> &str {
        &self.pattern
    }

    /// The one text that the pattern matches, if it is no real regex.
    pub fn plain_text(&self) -> Option<&str> {
        self.regex.is_none().then_some(&self.needle)
    }

    pub fn replacement(&self) -> &str {
        &self.replacement
    }

    /// The changed line, or `None` if the pattern is not in it.
    pub(super) fn apply(&self, line: &str) -> Result<Option<String>, String> {
        if !line.contains(&self.needle) {
            return Ok(None);
        }
        let Some(regex) = &self.regex else {
            check_length(
                line.matches(&self.needle)
                    .count()
                    .saturating_mul(self.replacement.len()),
            )?;
            return Ok(Some(line.replace(&self.needle, &self.replacement)));
        };
        let regex = regex
            .get_or_init(|| compile_python_regex(&self.pattern))
            .as_ref()?;
        let mut changed = String::new();
        let mut copied = 0;
        for groups in regex.captures_iter(line) {
            let groups =
                groups.map_err(|error| format!("cannot match '{}': {error}", self.pattern))?;
            let whole = groups.get(0).expect("a match has a group 0");
            changed.push_str(&line[copied..whole.start()]);
            if self.uses_groups {
                Expander::python().append_expansion(&mut changed, &self.replacement, &groups);
            } else {
                changed.push_str(&self.replacement);
            }
            copied = whole.end();
            check_length(changed.len())?;
        }
        Ok(Some(changed + &line[copied..]))
    }
}

pub(super) fn check_length(length: usize) -> Result<(), String> {
    match length <= MAX_LINE_BYTES {
        true => Ok(()),
        false => Err(format!(
            "substitution makes the line longer than the limit of {} MiB",
            MAX_LINE_BYTES >> 20
        )),
    }
}
