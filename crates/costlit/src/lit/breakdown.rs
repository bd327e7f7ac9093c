//! The part of `--time-tests` that says where the time went.

use std::cmp::Reverse;
use std::time::Duration;

use costlit_checker::Times;
use costlit_suite::{Discovery, Format};

use super::Outcome;

/// How many configs and programs are named.
const MOST_NAMED: usize = 5;

pub(super) fn text(discovery: &Discovery, outcomes: &[Outcome], times: Times) -> String {
    let spent_on = |is_meant: fn(&Format) -> bool| -> Duration {
        let meant = outcomes
            .iter()
            .filter(|it| is_meant(&it.test.config.format));
        meant.map(|outcome| outcome.result.elapsed).sum()
    };
    let configs = discovery.config_times.iter();
    let configs: Vec<_> = configs
        .map(|(path, time)| (path.display().to_string(), *time))
        .collect();
    let mut tools = Vec::from_iter(times.programs);
    let around_lines = spent_on(|it| matches!(it, Format::ShTest)).saturating_sub(times.attempts);
    let own = around_lines + times.lines.saturating_sub(total(&tools));
    tools.extend([
        (
            "GoogleTest programs".into(),
            spent_on(|it| matches!(it, Format::GoogleTest(_))),
        ),
        (
            "Python formats".into(),
            spent_on(|it| matches!(it, Format::Python)),
        ),
    ]);
    [
        format!(
            "Where the Time Went (summed over workers):\n{}\n",
            "-".repeat(74)
        ),
        row(total(&configs), "Configs"),
        row(
            discovery.elapsed.saturating_sub(total(&configs)),
            "Discovery",
        ),
        row(total(&tools), "Tools"),
        row(own, "costlit itself, with its built-in tools"),
        slowest("Configs", configs),
        slowest("Tools", tools),
        (times.forks).map_or_else(String::new, |count| {
            format!("\nPrograms that the built-in loader forked: {count}\n")
        }),
        "\n".into(),
    ]
    .concat()
}

fn total(parts: &[(String, Duration)]) -> Duration {
    parts.iter().map(|(_, time)| *time).sum()
}

fn row(time: Duration, name: &str) -> String {
    format!("{:8.2}s  {name}\n", time.as_secs_f64())
}

fn slowest(kind: &str, mut parts: Vec<(String, Duration)>) -> String {
    parts.retain(|(_, time)| !time.is_zero());
    parts.sort_by_key(|(_, time)| Reverse(*time));
    let rows = parts.iter().take(MOST_NAMED);
    match rows
        .map(|(name, time)| row(*time, name))
        .collect::<String>()
    {
        rows if rows.is_empty() => rows,
        rows => format!("\nSlowest {kind}:\n{rows}"),
    }
}
