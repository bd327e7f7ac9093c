//! What is printed after the last test, in lit's format.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::env;
use std::time::Duration;

use costlit_checker::Code;
use costlit_suite::Test;

use super::Outcome;
use super::console::{STARS, say, style_of};
use super::flags::OutputFlags;

const HISTOGRAM_WIDTH: usize = 40;

pub(super) fn print(outcomes: &[Outcome], flags: &OutputFlags, elapsed: Duration) {
    let mut groups: BTreeMap<Code, Vec<&Test>> = BTreeMap::new();
    for outcome in outcomes {
        groups
            .entry(outcome.result.code)
            .or_default()
            .push(outcome.test);
    }
    let mut text = flags
        .time_tests
        .map(|count| times(outcomes, count))
        .unwrap_or_default();
    for (code, tests) in groups.iter().filter(|(code, _)| flags.lists(**code)) {
        text += &format!("{STARS}\n{} Tests ({}):\n", code.label(), tests.len());
        tests
            .iter()
            .for_each(|test| text += &format!("  {}\n", listed_name(test, flags)));
        text += "\n";
    }
    if flags.is_terse() {
        groups.retain(|code, _| code.is_failure());
    } else {
        text += &format!("\nTesting Time: {:.2}s\n", elapsed.as_secs_f64());
    }
    say(&(text + &counts(&groups, outcomes.len())));
}

fn listed_name(test: &Test, flags: &OutputFlags) -> String {
    if !flags.relative_paths {
        return test.name();
    }
    let relative = env::current_dir()
        .ok()
        .and_then(|here| test.path.strip_prefix(here).ok());
    relative.unwrap_or(&test.path).display().to_string()
}

fn counts(groups: &BTreeMap<Code, Vec<&Test>>, total: usize) -> String {
    let label_width = groups
        .keys()
        .map(|code| code.label().len())
        .max()
        .unwrap_or(0);
    let count_width = groups
        .values()
        .map(|tests| tests.len().to_string().len())
        .max()
        .unwrap_or(0);
    let mut text = format!("\nTotal Discovered Tests: {total}\n");
    for (&code, tests) in groups {
        let (label, count, style) = (code.label(), tests.len(), style_of(code));
        let percent = 100.0 * count as f64 / total as f64;
        text += &format!(
            "  {style}{label:label_width$}{style:#}: {count:count_width$} ({percent:.2}%)\n"
        );
    }
    text
}

fn times(outcomes: &[Outcome], shown: usize) -> String {
    let mut timed: Vec<_> = outcomes
        .iter()
        .filter(|outcome| outcome.result.code > Code::Skipped)
        .collect();
    timed.sort_by_key(|outcome| Reverse(outcome.result.elapsed));
    let rule = "-".repeat(74);
    let mut text = format!(
        "Slowest Tests ({} of {}):\n{rule}\n",
        shown.min(timed.len()),
        timed.len()
    );
    for outcome in timed.iter().take(shown) {
        text += &format!(
            "{:.2}s: {}\n",
            outcome.result.elapsed.as_secs_f64(),
            outcome.test.name()
        );
    }
    let seconds: Vec<f64> = timed
        .iter()
        .map(|outcome| outcome.result.elapsed.as_secs_f64())
        .collect();
    let heading = format!(
        "[    Range    ] :: [{:^HISTOGRAM_WIDTH$}] :: [Count]",
        "Percentage"
    );
    text + &format!(
        "\nTest Times ({}):\n{rule}\n{heading}\n{rule}\n{}{rule}\n",
        seconds.len(),
        histogram(&seconds)
    )
}

/// Bars of a round width, the slowest first.
fn histogram(seconds: &[f64]) -> String {
    let longest = seconds.iter().copied().fold(0.0, f64::max);
    let mut widths =
        (-2..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let width = widths
        .find(|width| longest / width < 20.0)
        .unwrap_or(longest);
    let bar_of = |time: f64| (time / width) as usize;
    let row = |bar: usize| {
        let (count, total) = (
            seconds.iter().filter(|&&time| bar_of(time) == bar).count(),
            seconds.len(),
        );
        let stars = "*".repeat(HISTOGRAM_WIDTH * count / total.max(1));
        let (from, to) = (bar as f64 * width, (bar + 1) as f64 * width);
        format!("[{from:.2}s,{to:.2}s) :: [{stars:HISTOGRAM_WIDTH$}] :: [{count}/{total}]\n")
    };
    (0..=bar_of(longest)).rev().map(row).collect()
}
