//! Checks with no RUN line, and prefixes with no checks.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::BTreeMap;

use bstr::ByteSlice;
use costlit_check_engine::CheckFile;
use costlit_cost_test::{CheckCall, generated_note, is_word_byte};
use rustc_hash::FxHashSet;

use crate::comment::Comment;
use crate::enabled::{Doubts, Enabled};
use crate::file::TestFile;
use crate::repair::Repair;
use crate::spelling::is_slip_of_the_finger;
use crate::{Finding, prose, suffix};

/// A word in capitals is taken for a prefix once it starts this many comments that are not prose.
const ENOUGH_USES: usize = 3;

/// One finding for each prefix, at its first check.
pub(crate) fn never_enabled(comments: &[&Comment], file: &TestFile) -> Vec<Finding> {
    let enabled = &file.enabled;
    let mut by_prefix: BTreeMap<&str, Vec<&Comment>> = BTreeMap::new();
    for &comment in comments.iter().filter(|it| it.pattern().is_some()) {
        by_prefix
            .entry(suffix::strip(comment.word).unwrap_or(comment.word))
            .or_default()
            .push(comment);
    }
    by_prefix
        .retain(|prefix, uses| is_prefix(prefix, uses, file) && !enabled.is_on_purpose(prefix));
    if by_prefix.is_empty() || file.input().is_checked_itself() {
        return Vec::new();
    }
    let doubts = Doubts::of(file);
    // With no call in sight, whatever does the checking may have prefixes of its own.
    let is_checked_unseen =
        !file.has_run_lines() || doubts.has_hidden_call && enabled.calls.is_empty();
    let run_words: FxHashSet<&str> = (file.run_text().iter())
        .flat_map(|text| text.split(|letter| !u8::try_from(letter).is_ok_and(is_word_byte)))
        .collect();
    by_prefix.retain(|prefix, uses| {
        let is_marker = run_words.contains(prefix) && uses.iter().all(|it| it.word == *prefix);
        !(doubts.may_enable(prefix) || is_marker || prose::is_said_to_be_off(uses[0], file))
            && (!is_checked_unseen || corrected(prefix, enabled).is_some())
    });
    by_prefix
        .iter()
        .map(|(prefix, uses)| describe(prefix, uses, file))
        .collect()
}

fn is_prefix(prefix: &str, uses: &[&Comment], file: &TestFile) -> bool {
    if prefix.is_empty() || is_switched_off(prefix) {
        return false;
    } else if uses.iter().any(|comment| comment.word != prefix) {
        return true;
    } else if prose::is_in_natural_case(prefix)
        || !prefix.starts_with(char::is_uppercase)
        || prose::is_heading(prefix)
    {
        return false;
    }
    let is_check = |comment: &&&Comment| {
        let pattern = pattern_of(comment);
        !pattern.is_empty() && !prose::is_sentence(&pattern)
    };
    let checks: Vec<&Comment> = uses.iter().filter(is_check).copied().collect();
    let is_kin = |known: &String| {
        stem(known) == stem(prefix) || known.len() > 4 && strsim::osa_distance(known, prefix) == 1
    };
    let is_named_like_one = prefix.starts_with("CHECK") || file.enabled.prefixes.iter().any(is_kin);
    let is_comment = |comment: &&&Comment| {
        file.scan.is_led_like_directive(comment) && !file.input().is_data(comment)
    };
    let comments = || checks.iter().filter(is_comment);
    prefix == "CHECK"
        || prefix.starts_with("CHECK") && !checks.is_empty()
        || comments().any(|comment| is_named_like_one || is_lone_check(comment, file))
        || prefix.len() > 1 && !file.enabled.calls.is_empty() && comments().count() >= ENOUGH_USES
}

/// As in `FIXME-CHECK`, `XCHECK` and `HECK`.
fn is_switched_off(prefix: &str) -> bool {
    let is_mark = |part: &str| {
        let marks = [
            "FIXME", "TODO", "XXX", "DISABLE", "DISABLED", "SKIP", "COM", "RUN", "HECK",
        ];
        let before_check = part.strip_suffix("CHECK").map(str::to_ascii_uppercase);
        marks.contains(&part)
            || before_check.is_some_and(|it| {
                ["X", "XX", "NO", "DONT"].contains(&&*it) || marks.contains(&&*it)
            })
    };
    prefix.split(['-', '_']).any(is_mark)
}

fn pattern_of<'a>(comment: &Comment<'a>) -> Cow<'a, str> {
    let pattern = comment.pattern().unwrap_or_default();
    pattern.trim_ascii().to_str_lossy()
}

/// Whether one line is evidence enough: it has FileCheck's marks, or stands with checks like it.
fn is_lone_check(comment: &Comment, file: &TestFile) -> bool {
    let pattern = pattern_of(comment);
    let number = comment.line.number;
    let starts_alike = |neighbour: usize| {
        file.scan.prefix_on(neighbour)?;
        let other = pattern_of(&Comment::starting(file.line(neighbour)?)?);
        Some(other.split_whitespace().next() == pattern.split_whitespace().next())
    };
    prose::has_marks(&pattern)
        || file.scan.is_between_directives(number)
        || [number - 1, number + 1]
            .map(starts_alike)
            .contains(&Some(true))
        || file.scan.is_beside_directive(number) && prose::is_like_pattern(&pattern)
}

/// The letters that a prefix starts with, which `GFX9` and `GFX10-SIZE` share.
fn stem(prefix: &str) -> &str {
    prefix
        .split(|letter: char| !letter.is_ascii_alphabetic())
        .next()
        .unwrap_or(prefix)
}

fn describe(prefix: &str, uses: &[&Comment], file: &TestFile) -> Finding {
    let enabled = &file.enabled;
    let checks = match uses.len() {
        1 => "this check never runs".to_owned(),
        count => format!("its {count} checks never run"),
    };
    let is_near = |known: &&String| {
        let (known, prefix) = (letters(known), letters(prefix));
        strsim::osa_distance(&known, &prefix) <= usize::from(known.len() > 4)
            && digits(&known) == digits(&prefix)
    };
    let certain = corrected(prefix, enabled);
    let is_count = |known: &str| enabled.index_of(known).is_some();
    let suggestion = match certain.or(enabled.prefixes.iter().find(is_near)) {
        Some(known) => format!("did you mean `{known}`?"),
        _ if enabled.calls.is_empty() => "pipe a RUN line into `FileCheck %s`".to_owned(),
        _ if enabled.directive(prefix).is_some() => "a directive takes one suffix only".to_owned(),
        _ if prefix.strip_suffix("-COUNT").is_some_and(is_count) => {
            format!("give the number, as in `{prefix}-2:`")
        }
        None => format!("add `{prefix}` to a RUN line's --check-prefixes, or delete its checks"),
    };
    let rename = |comment: &&Comment| Repair::waking(comment, prefix.len(), certain?, file);
    let repairs: Option<Vec<Repair>> = uses.iter().map(rename).collect();
    Finding::new(
        uses[0].line.number,
        format!("no RUN line enables `{prefix}`, so {checks}"),
        suggestion,
    )
    .repaired_by(repairs.unwrap_or_default())
}

/// The enabled prefix that this is a slip for. Only the word CHECK and the separators can be
/// told to be wrong: `CHECK-EL` and `CHECK-LE` may both be meant.
fn corrected<'e>(prefix: &str, enabled: &'e Enabled) -> Option<&'e String> {
    let is_check = |part: &str| {
        let lacks_letter = part.len() == 4 && part.starts_with('C');
        strsim::osa_distance(part, "CHECK") == 1
            && (lacks_letter || is_slip_of_the_finger(part, "CHECK"))
    };
    let parts = prefix.split(['-', '_']);
    let parts: Vec<&str> = parts
        .map(|it| if is_check(it) { "CHECK" } else { it })
        .collect();
    let is_meant = |known: &&String| known.split(['-', '_']).eq(parts.iter().copied());
    let mut meant = enabled.prefixes.iter().filter(is_meant);
    meant.next().filter(|_| meant.next().is_none())
}

/// In capitals, without separators.
fn letters(word: &str) -> String {
    word.replace(['-', '_'], "").to_uppercase()
}

fn digits(word: &str) -> String {
    word.chars().filter(char::is_ascii_digit).collect()
}

/// One finding for each prefix, at the first RUN line that needs it to have checks.
pub(crate) fn without_checks(file: &TestFile) -> Vec<Finding> {
    let (enabled, scan) = (&file.enabled, &file.scan);
    let mut findings = Vec::new();
    let mut is_settled = scan.has_checks.clone();
    let checks =
        LazyCell::new(|| CheckFile::new(file.text, enabled.calls.iter().map(|call| &call.options)));
    let allowing = LazyCell::new(|| {
        let lines = file
            .script
            .run_lines()
            .filter(|run| run.text.contains("allow-unused-prefixes"));
        lines.map(|run| run.line).collect::<FxHashSet<usize>>()
    });
    for call in enabled.calls.iter().filter(|call| !call.is_negated) {
        let prefixes = call.options.active_check_prefixes();
        let is_idle = |prefix: &&str| {
            enabled
                .index_of(prefix)
                .is_some_and(|index| !scan.has_checks[index])
        };
        let mut idle: Vec<&str> = prefixes.iter().copied().filter(is_idle).collect();
        let are_all_idle = idle.len() == prefixes.len();
        idle.retain(|prefix| enabled.index_of(prefix).is_some_and(|it| !is_settled[it]));
        if idle.is_empty() || may_be_idle(call, file, &allowing, are_all_idle) {
            continue;
        }
        // The scan sees only directives that start a comment.
        let found: FxHashSet<&str> = checks
            .directives(&call.options)
            .iter()
            .map(|directive| directive.prefix)
            .collect();
        idle.retain(|prefix| !found.contains(prefix));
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

/// Whether the test itself says that a prefix of this call need not have checks. `allowing`
/// has the RUN lines that say so as they are written.
fn may_be_idle(
    call: &CheckCall,
    file: &TestFile,
    allowing: &FxHashSet<usize>,
    are_all_idle: bool,
) -> bool {
    let options = &call.options;
    if !options.implicit_check_not.is_empty() && options.check_prefixes.is_empty() {
        return true;
    }
    let is_said = allowing.contains(&call.line) || generated_note(file.text).is_some();
    options.allow_unused_prefixes && is_said && !are_all_idle
}
