//! Which tests run, and in what order. Tests are named by their indices, which follow their names.

use std::cmp::Reverse;

use anyhow::{Result, anyhow, bail, ensure};
use costlit_suite::{Test, compile_python_regex};

use super::console::complain;
use super::flags::{Flags, Order, SelectionFlags};
use super::history::History;

/// A test gets a head start if it is more than this part of one worker's share.
const HEAVY_PART: u64 = 40;

/// The tests to run, in the order that they are reported.
pub(super) fn select(tests: &[Test], flags: &Flags, history: &History) -> Result<Vec<usize>> {
    let selection = &flags.selection;
    let mut selected = filter(tests, selection, history)?;
    if selected.is_empty() {
        let message = format!(
            "filter did not match any tests (of {} discovered).",
            tests.len()
        );
        if !flags.execution.allow_empty_runs {
            bail!("{message}  Use '--allow-empty-runs' to suppress this error.");
        }
        complain(format_args!("warning: {message}"));
        return Ok(selected);
    }
    // Shards are cut before ordering, so that they are disjoint whatever each machine remembers.
    if let (Some(count), Some(shard)) = (selection.num_shards, selection.run_shard) {
        ensure!(
            shard <= count,
            "--run-shard must be between 1 and --num-shards (inclusive)"
        );
        selected = selected
            .into_iter()
            .skip(shard - 1)
            .step_by(count)
            .collect();
        if selected.is_empty() {
            complain(format_args!(
                "warning: shard does not contain any tests.  Consider decreasing the number of shards."
            ));
        }
    }
    match selection.chosen_order() {
        Some(Order::Random) => fastrand::shuffle(&mut selected),
        Some(Order::Smart) => selected.sort_by_key(|&index| Reverse(history.of(&tests[index]))),
        Some(Order::Lexical) | None => {}
    }
    selected.truncate(selection.max_tests.unwrap_or(usize::MAX));
    Ok(selected)
}

fn filter(tests: &[Test], flags: &SelectionFlags, history: &History) -> Result<Vec<usize>> {
    let compile = |pattern: &Option<String>| {
        let pattern = pattern.as_ref().filter(|pattern| !pattern.is_empty());
        pattern
            .map(|pattern| {
                compile_python_regex(&format!("(?i){pattern}")).map_err(|error| anyhow!(error))
            })
            .transpose()
    };
    let (wanted, unwanted) = (compile(&flags.filter)?, compile(&flags.filter_out)?);
    let is_selected = |test: &Test| {
        wanted
            .as_ref()
            .is_none_or(|regex| regex.is_match(&test.name()).unwrap_or(false))
            && unwanted
                .as_ref()
                .is_none_or(|regex| !regex.is_match(&test.name()).unwrap_or(false))
            && (!flags.filter_failed || history.of(test).is_some_and(|last| last.has_failed))
    };
    Ok((0..tests.len())
        .filter(|&index| is_selected(&tests[index]))
        .collect())
}

/// The order in which tests start. Unless the order shows in the results, the few longest go first,
/// so that no worker is left with one at the end.
pub(super) fn schedule(
    tests: &[Test],
    selected: &[usize],
    flags: &Flags,
    history: &History,
    workers: usize,
) -> Vec<usize> {
    let may_stop_early =
        flags.execution.max_failures.is_some() || flags.execution.max_time.is_some();
    if workers == 1 || may_stop_early || flags.selection.chosen_order().is_some() {
        return selected.to_vec();
    }
    // A byte of a cost test takes about 10 ns.
    let nanoseconds = |test: &Test| match history.of(test) {
        Some(last) if test.suite.policy.keeps_files => last.elapsed.as_nanos() as u64,
        _ => test
            .path
            .metadata()
            .map_or(0, |file| file.len().saturating_mul(10)),
    };
    let mut weighed: Vec<_> = selected
        .iter()
        .map(|&index| (index, nanoseconds(&tests[index])))
        .collect();
    let total = weighed
        .iter()
        .fold(0, |total: u64, (_, weight)| total.saturating_add(*weight));
    let heavy = total / workers as u64 / HEAVY_PART;
    weighed.sort_by_key(|&(_, weight)| Reverse(weight.max(heavy)));
    weighed.into_iter().map(|(index, _)| index).collect()
}

impl SelectionFlags {
    pub(super) fn chosen_order(&self) -> Option<Order> {
        self.order
            .or(self.shuffle.then_some(Order::Random))
            .or(self.incremental.then_some(Order::Smart))
    }
}
