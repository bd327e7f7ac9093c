//! `%if CONDITION %{ ... %} %else %{ ... %}`.

use std::collections::BTreeSet;

use super::Condition;

/// How deep `%if` may nest.
const MAX_DEPTH: usize = 100;

/// Replaces each `%if` in `line` by the branch that `features` select.
pub(super) fn resolve(line: &str, features: &BTreeSet<String>) -> Result<String, String> {
    Resolver {
        rest: line,
        features,
    }
    .text(0)
}

struct Resolver<'a> {
    rest: &'a str,
    features: &'a BTreeSet<String>,
}

impl Resolver<'_> {
    /// Reads to the end of the line or, inside a branch, through its `%}`.
    fn text(&mut self, depth: usize) -> Result<String, String> {
        if depth > MAX_DEPTH {
            return Err(format!("%if nests deeper than the limit of {MAX_DEPTH}"));
        }
        let mut text = String::new();
        while let Some((before, after)) = self.rest.split_once('%') {
            text.push_str(before);
            self.rest = after;
            if let Some(rest) = after.strip_prefix("if ") {
                self.rest = rest;
                text.push_str(&self.choice(depth + 1)?);
            } else if let Some(rest) = after.strip_prefix('}').filter(|_| depth > 0) {
                self.rest = rest;
                return Ok(text);
            } else {
                text.push('%');
            }
        }
        match depth {
            0 => Ok(text + self.rest),
            _ => Err("'%}' is missing for %if substitution".into()),
        }
    }

    fn choice(&mut self, depth: usize) -> Result<String, String> {
        let (condition, rest) = self
            .rest
            .split_once("%{")
            .ok_or("'%{' is missing for %if substitution")?;
        let holds = Condition::parse(condition.trim(), 0)?.holds(self.features);
        self.rest = rest;
        let when_true = self.text(depth)?;
        let mut when_false = String::new();
        if let Some(rest) = self.rest.trim_start().strip_prefix("%else") {
            self.rest = rest
                .trim_start()
                .strip_prefix("%{")
                .ok_or("'%{' is missing for %else substitution")?;
            when_false = self.text(depth)?;
        }
        Ok(if holds { when_true } else { when_false })
    }
}
