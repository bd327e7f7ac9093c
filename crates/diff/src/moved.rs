//! Tells a line that has moved from one that has changed or gone.

use std::ops::Range;

use costlit_check_engine::syntax::Kind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Comparison;
use crate::search::Outcome;

/// A line is looked for among the matches of this many checks on either side.
const NEIGHBOURS: usize = 16;
/// A label is looked for everywhere, but only this many are.
const MOST_LABELS: usize = 64;

/// For each step whose check matches out of order, the line of the output where it does.
pub(crate) fn moved_lines(comparison: &Comparison) -> FxHashMap<usize, usize> {
    let (plan, reading) = (comparison.plan, &comparison.reading);
    let steps = 0..reading.len() - 1;
    let is_matched = |&step: &usize| matches!(reading.node(step).outcome, Outcome::Matched);
    let mut claimed: FxHashSet<usize> = steps
        .clone()
        .filter(is_matched)
        .filter_map(|step| comparison.line_of(step))
        .collect();
    let mut moved = FxHashMap::default();
    let mut labels = 0;
    for step in steps.filter(|&step| may_have_moved(comparison, step)) {
        let range = match plan.kind_at(step) {
            Some(Kind::Label) if labels < MOST_LABELS => {
                labels += 1;
                0..comparison.output.text.len()
            }
            _ => neighbourhood(comparison, step),
        };
        if let Some(line) = unclaimed_match(comparison, step, range, &claimed) {
            claimed.insert(line);
            moved.insert(step, line);
        }
    }
    // Where a NEXT stands, some line was printed. Unless that is another check's, this one changed.
    let targets: FxHashSet<usize> = moved.values().copied().collect();
    moved.retain(|&step, _| {
        plan.kind_at(step) != Some(Kind::Next)
            || comparison
                .line_of(step)
                .is_none_or(|line| targets.contains(&line))
    });
    moved
}

fn may_have_moved(comparison: &Comparison, step: usize) -> bool {
    let has_text = !matches!(
        comparison.plan.kind_at(step),
        Some(Kind::Empty | Kind::Same)
    );
    has_text
        && match &comparison.reading.node(step).outcome {
            Outcome::Changed(fit) => !fit.changes_only_numbers,
            Outcome::Replaced | Outcome::Missing => true,
            _ => false,
        }
}

/// It stays between the labels around the step.
fn neighbourhood(comparison: &Comparison, step: usize) -> Range<usize> {
    let (plan, reading) = (comparison.plan, &comparison.reading);
    let is_label = |&other: &usize| plan.kind_at(other) == Some(Kind::Label);
    let (earlier, later) = (
        step.saturating_sub(NEIGHBOURS)..step,
        step + 1..reading.len().min(step + NEIGHBOURS),
    );
    let first = earlier
        .rev()
        .find(is_label)
        .or(step.checked_sub(NEIGHBOURS));
    let last = later.clone().find(is_label).unwrap_or(later.end - 1);
    first.map_or(0, |first| reading.node(first).state.position)..reading.node(last).state.position
}

fn unclaimed_match(
    comparison: &Comparison,
    step: usize,
    mut range: Range<usize>,
    claimed: &FxHashSet<usize>,
) -> Option<usize> {
    let output = comparison.output;
    let mut pattern = comparison
        .pattern(step)
        .filter(|pattern| !pattern.is_vague())?;
    loop {
        let line = output.line_at(pattern.find(&output.text, range.clone())?.range.start);
        if !claimed.contains(&line) && Some(line) != comparison.line_of(step) {
            return Some(line);
        }
        range.start = output.span(line).end + 1;
    }
}
