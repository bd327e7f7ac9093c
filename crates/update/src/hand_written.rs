//! Checks that a person wrote: telling them apart, correcting their costs, and removing them.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use costlit_check_engine::syntax::Directive;
use costlit_cost_test::{Block, Check, CheckCall, Edit, Function};
use costlit_diff::Diff;

use crate::Tally;

/// Whether, in a generated test, this call checks this function by hand-written lines alone.
pub(crate) fn is_checked_by_hand(function: &Function, call: &CheckCall) -> bool {
    let is_positive = |check: &Check| {
        let word = check.word.to_str_lossy();
        let stripped = ["-LABEL", "-NEXT", "-DAG"]
            .iter()
            .find_map(|suffix| word.strip_suffix(suffix));
        let counted = word.split_once("-COUNT-").map(|(prefix, _)| prefix);
        call.enables(stripped.or(counted).unwrap_or(&word))
    };
    let is_generated = |block: &Block| !block.checks.is_empty() && call.enables(block.prefix);
    function.other_checks.iter().any(is_positive) && !function.blocks.iter().any(is_generated)
}

/// Edits that change only stated costs, and a tally for each call. An expression stays as it is.
pub(crate) fn cost_corrections(
    text: &[u8],
    calls: &[CheckCall],
    outputs: &[Vec<u8>],
) -> (Vec<Edit>, Vec<Tally>) {
    let mut edits = BTreeMap::new();
    let mut tallies = vec![Tally::default(); calls.len()];
    for ((call, output), tally) in calls.iter().zip(outputs).zip(&mut tallies) {
        let diff = Diff::between(text, &call.options, output);
        for (range, cost) in diff.iter().flat_map(Diff::changed_costs) {
            let stated = &text[range.clone()];
            if !stated.starts_with(b"[[") && !edits.contains_key(&range.start) {
                tally.record(stated, cost);
                edits.insert(range.start, Edit::replace(range, cost));
            }
        }
    }
    (edits.into_values().collect(), tallies)
}

/// Removes a directive's line, or only its comment if code or prose stands before it.
pub(crate) fn removal(text: &[u8], directive: &Directive) -> Edit {
    let start = text[..directive.start]
        .rfind_byte(b'\n')
        .map_or(0, |newline| newline + 1);
    let before = &text[start..directive.start];
    match before.rfind_not_byteset("; \t") {
        Some(last) => Edit::remove(start + last + 1..directive.pattern.end),
        None => {
            let end = text[directive.start..].find_byte(b'\n');
            Edit::remove(start..end.map_or(text.len(), |end| directive.start + end + 1))
        }
    }
}
