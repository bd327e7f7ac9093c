//! Recognizes the faults of the real FileCheck that docs/filecheck.md lists.

use bstr::ByteSlice;
use costlit_filecheck_differential::Case;

/// Whether a listed fault explains a difference. The case must be shrunk, so that whatever it
/// has is needed for the difference.
pub(crate) fn is_listed(case: &Case) -> bool {
    let matches_full_lines = case.flags.iter().any(|flag| flag == "--match-full-lines");
    case.check.lines().any(|line| {
        misplaces_anchor(line, matches_full_lines)
            || refers_to_dropped_group(line)
            || may_start_late(line)
            || repeats_anchor(line)
    })
}

fn misplaces_anchor(line: &[u8], matches_full_lines: bool) -> bool {
    let word_anchors = count(line, &["[[:<:]]", "[[:>:]]"]);
    let anchors = word_anchors + count(line, &["^", "$"]) - count(line, &["[^"]);
    let anchors_can_meet =
        anchors > 1 || matches_full_lines || count(line, &[")*", ")+", "){"]) > 0;
    (anchors > 0 && has_backreference(line)) || (word_anchors > 0 && anchors_can_meet)
}

fn repeats_anchor(line: &[u8]) -> bool {
    count(line, &["(^){", "($){"]) > 0
}

fn refers_to_dropped_group(line: &[u8]) -> bool {
    line.contains_str("){0}") && line.contains_str("\\1")
}

/// Whether a branch that can be empty comes before another.
fn may_start_late(line: &[u8]) -> bool {
    count(line, &["?|", "*|", "?)|", "*)|", "()|", "{0,3}|", "{0,}|"]) > 0
}

fn count(line: &[u8], texts: &[&str]) -> usize {
    texts.iter().map(|text| line.find_iter(text).count()).sum()
}

fn has_backreference(line: &[u8]) -> bool {
    let uses_own_variable = line.windows(5).any(|window| match *window {
        [b'[', b'[', name, b']', b']'] => line.contains_str([b'[', b'[', name, b':']),
        _ => false,
    });
    uses_own_variable || line.contains_str("\\1")
}
