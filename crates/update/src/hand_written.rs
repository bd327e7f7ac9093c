//! Checks that a person wrote: correcting and removing them.

use bstr::ByteSlice;
use costlit_check_engine::syntax::Directive;
use costlit_cost_test::Edit;

use crate::generate::Draft;
use crate::verify::Evidence;
use crate::{Error, Tally};

/// Changes the words that differ. Lines that are in doubt stay, and the draft lists them.
pub(crate) fn repair(text: &[u8], evidence: &Evidence) -> Result<Draft, Error> {
    let runs = &evidence.runs;
    let calls: Vec<_> = runs
        .iter()
        .map(|run| (&run.call.options, &run.output[..]))
        .collect();
    let repair = costlit_diff::repair(text, &calls);
    let mut tallies = vec![Tally::default(); runs.len()];
    for it in repair
        .replacements
        .iter()
        .filter(|it| runs[it.call].call.checks_costs())
    {
        if text[..it.range.start].trim_ascii_end().ends_with(b" of") {
            tallies[it.call].record(&text[it.range.clone()], &it.text);
        }
    }
    let text = repair.apply(text);
    if repair.unclear.is_empty() {
        evidence.verify(&text)?;
    }
    let unclear = repair.unclear.into_iter();
    let unclear = unclear.map(|(line, reason)| Error::at(line, format!("left as it is: {reason}")));
    Ok(Draft {
        text,
        tallies,
        unclear: unclear.collect(),
        ..Draft::default()
    })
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
