//! Checks with no RUN line, and prefixes with no checks.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use costlit_check_engine::syntax::directives;
use costlit_cost_test::{CheckCall, Edit, generated_note};

use crate::enabled::Enabled;
use crate::scan::{Comment, Scan};
use crate::spelling::is_anagram;
use crate::{Finding, prose, suffix};

/// A word in capitals is taken for a prefix once it starts this many comments that are not prose.
const ENOUGH_USES: usize = 3;

/// One finding for each prefix, at its first check.
pub(crate) fn never_enabled(comments: &[&Comment], enabled: &Enabled) -> Vec<Finding> {
    let mut by_prefix: BTreeMap<&str, Vec<&Comment>> = BTreeMap::new();
    for &comment in comments
        .iter()
        .filter(|comment| comment.pattern().is_some())
    {
        by_prefix
            .entry(suffix::strip(comment.word).unwrap_or(comment.word))
            .or_default()
            .push(comment);
    }
    by_prefix
        .retain(|prefix, uses| is_prefix(prefix, uses, enabled) && !enabled.is_on_purpose(prefix));
    if by_prefix.is_empty() {
        return Vec::new();
    }
    let doubts = enabled.doubts();
    // With no call in sight, whatever does the checking may have prefixes of its own.
    by_prefix.retain(|prefix, _| {
        !(doubts.may_enable(prefix) || doubts.has_hidden_call && enabled.calls.is_empty())
    });
    by_prefix
        .iter()
        .map(|(prefix, uses)| describe(prefix, uses, enabled))
        .collect()
}

fn is_prefix(prefix: &str, uses: &[&Comment], enabled: &Enabled) -> bool {
    let is_switched_off =
        |part: &str| matches!(part, "FIXME" | "TODO" | "XXX" | "DISABLED" | "COM" | "RUN");
    if prefix.is_empty() || prefix.split(['-', '_']).any(is_switched_off) {
        return false;
    } else if uses.iter().any(|comment| comment.word != prefix) {
        return true;
    } else if prose::is_heading(prefix)
        || prefix.contains(char::is_lowercase)
        || !prefix.starts_with(char::is_uppercase)
    {
        return false;
    }
    let patterns = uses.iter().map(|comment| {
        comment
            .pattern()
            .unwrap_or_default()
            .trim_ascii()
            .to_str_lossy()
    });
    let patterns: Vec<_> = patterns
        .filter(|pattern| !pattern.is_empty() && !prose::is_sentence(pattern))
        .collect();
    let is_kin = |known: &String| {
        stem(known) == stem(prefix) || known.len() > 4 && strsim::osa_distance(known, prefix) == 1
    };
    let is_marked = |pattern: &str| {
        ["{{", "[[", "Cost Model:"]
            .iter()
            .any(|mark| pattern.contains(mark))
    };
    prefix == "CHECK"
        || !patterns.is_empty()
            && (prefix.starts_with("CHECK")
                || enabled.prefixes.iter().any(is_kin)
                || patterns.iter().any(|pattern| is_marked(pattern))
                || prefix.len() > 1 && !enabled.calls.is_empty() && patterns.len() >= ENOUGH_USES)
}

/// The letters that a prefix starts with, which `GFX9` and `GFX10-SIZE` share.
fn stem(prefix: &str) -> &str {
    prefix
        .split(|letter: char| !letter.is_ascii_alphabetic())
        .next()
        .unwrap_or(prefix)
}

fn describe(prefix: &str, uses: &[&Comment], enabled: &Enabled) -> Finding {
    let checks = match uses.len() {
        1 => "this check never runs".to_owned(),
        count => format!("its {count} checks never run"),
    };
    let is_near = |known: &&String| {
        let (known, prefix) = (letters(known), letters(prefix));
        strsim::osa_distance(&known, &prefix) <= usize::from(known.len() > 4)
            && digits(&known) == digits(&prefix)
    };
    let near: Vec<&String> = enabled.prefixes.iter().filter(is_near).collect();
    let suggestion = match near[..] {
        _ if enabled.calls.is_empty() => "pipe a RUN line into `FileCheck %s`".to_owned(),
        _ if enabled.directive(prefix).is_some() => "a directive takes one suffix only".to_owned(),
        [known, ..] => format!("did you mean `{known}`?"),
        [] => format!("add `{prefix}` to a RUN line's --check-prefixes, or delete its checks"),
    };
    let finding = Finding::new(
        uses[0].line.number,
        format!("no RUN line enables `{prefix}`, so {checks}"),
        suggestion,
    );
    match near[..] {
        [known] if is_anagram(&letters(known), &letters(prefix)) => {
            let rename = |comment: &&Comment| {
                Edit::replace(
                    comment.line.range_of(&comment.text[..prefix.len()]),
                    known.as_str(),
                )
            };
            finding.repaired_by(uses.iter().map(rename))
        }
        _ => finding,
    }
}

/// In capitals, without separators.
fn letters(word: &str) -> String {
    word.replace(['-', '_'], "").to_uppercase()
}

fn digits(word: &str) -> String {
    word.chars().filter(char::is_ascii_digit).collect()
}

/// One finding for each prefix, at the first RUN line that needs it to have checks.
pub(crate) fn without_checks(text: &[u8], enabled: &Enabled, scan: &Scan) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut is_settled = scan.has_checks.clone();
    for call in enabled.calls.iter().filter(|call| !call.is_negated) {
        let prefixes = call.options.active_check_prefixes();
        let is_idle = |prefix: &&str| {
            enabled
                .index_of(prefix)
                .is_some_and(|index| !scan.has_checks[index])
        };
        let mut idle: Vec<&str> = prefixes.iter().copied().filter(is_idle).collect();
        if idle.is_empty() || may_be_idle(call, text, enabled, idle.len() == prefixes.len()) {
            continue;
        }
        // The scan sees only directives that start a comment.
        let found = directives(text, &call.options);
        idle.retain(|prefix| found.iter().all(|directive| directive.prefix != *prefix));
        for prefix in idle {
            if enabled
                .index_of(prefix)
                .is_some_and(|index| !std::mem::replace(&mut is_settled[index], true))
            {
                let message = format!("the prefix `{prefix}` has no checks");
                findings.push(Finding::new(
                    call.line,
                    message,
                    "write some, or take it off the RUN line",
                ));
            }
        }
    }
    findings
}

/// Whether the test itself says that a prefix of this call need not have checks.
fn may_be_idle(call: &CheckCall, text: &[u8], enabled: &Enabled, are_all_idle: bool) -> bool {
    let options = &call.options;
    if !options.implicit_check_not.is_empty() && options.check_prefixes.is_empty() {
        return true;
    }
    let is_said =
        enabled.written(call).contains("allow-unused-prefixes") || generated_note(text).is_some();
    options.allow_unused_prefixes && is_said && !are_all_idle
}
