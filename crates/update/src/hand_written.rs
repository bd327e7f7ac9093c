//! Checks that a person wrote: correcting and removing them.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use costlit_check_engine::syntax::Directive;
use costlit_cost_test::Edit;
use costlit_diff::Diff;

use crate::Tally;
use crate::style::Run;

/// Edits that change only stated costs, and a tally for each call. An expression stays as it is.
pub(crate) fn cost_corrections(text: &[u8], runs: &[Run]) -> (Vec<Edit>, Vec<Tally>) {
    let mut edits = BTreeMap::new();
    let mut tallies = vec![Tally::default(); runs.len()];
    for (Run { call, output, .. }, tally) in runs.iter().zip(&mut tallies) {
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
    match before.rfind_not_byteset(";#/ \t") {
        Some(last) => Edit::remove(start + last + 1..directive.pattern.end),
        None => {
            let end = text[directive.start..].find_byte(b'\n');
            Edit::remove(start..end.map_or(text.len(), |end| directive.start + end + 1))
        }
    }
}
