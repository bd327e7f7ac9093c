//! Under GitHub Actions, puts failures and warnings on the lines that their logs name.

use std::collections::BTreeMap;

use costlit_suite::Test;

use super::Outcome;
use crate::annotation::{annotation, is_wanted};
use crate::test_files::{say, shown};

/// GitHub shows no more than this many errors for a step.
const MAX_PER_TEST: usize = 10;

pub(super) fn print(outcomes: &[Outcome]) {
    if !is_wanted() {
        return;
    }
    for Outcome { test, result } in outcomes {
        let annotate = |level: &str, messages: BTreeMap<usize, String>| {
            for (line, message) in messages.iter().take(MAX_PER_TEST) {
                say(&annotation(level, &test.path, *line, &test.name(), message));
            }
        };
        annotate(
            "warning",
            located_messages(&result.warnings.join("\n"), test),
        );
        if result.code.is_failure() {
            annotate("error", failures(&result.output, test, result.code.name()));
        }
    }
}

/// The check lines that failed, or else the RUN line.
fn failures(log: &str, test: &Test, verdict: &str) -> BTreeMap<usize, String> {
    let mut messages = located_messages(log, test);
    let is_general = |message: &String| message.starts_with("this RUN line failed");
    if !messages.values().all(is_general) {
        messages.retain(|_, message| !is_general(message));
    }
    if messages.is_empty() {
        let last_run = log
            .lines()
            .rev()
            .find_map(|line| line.strip_prefix("# RUN: at line ")?.parse().ok());
        messages.insert(last_run.unwrap_or(1), format!("{verdict}: {}", test.name()));
    }
    messages
}

/// For each line of the test, the first `path:line: message` in a log, with the lines indented under it.
fn located_messages(log: &str, test: &Test) -> BTreeMap<usize, String> {
    let paths = [test.path.display().to_string(), shown(&test.path)];
    let lines: Vec<&str> = log
        .lines()
        .map(|line| line.strip_prefix("# | ").unwrap_or(line))
        .collect();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut messages = BTreeMap::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some((number, message)) = paths
            .iter()
            .find_map(|path| located(line.trim_start(), path))
        {
            let details = lines[index + 1..]
                .iter()
                .take_while(|next| indent(next) > indent(line));
            let whole: Vec<&str> = [message]
                .into_iter()
                .chain(details.map(|detail| detail.trim_start()))
                .collect();
            messages.entry(number).or_insert_with(|| whole.join("\n"));
        }
    }
    messages
}

fn located<'a>(line: &'a str, path: &str) -> Option<(usize, &'a str)> {
    let (place, message) = line
        .strip_prefix(path)?
        .strip_prefix(':')?
        .split_once(": ")?;
    let is_aside = message.starts_with("note: ") || message.starts_with("remark: ");
    let message = message
        .trim_start_matches("error: ")
        .trim_start_matches("warning: ");
    Some((place.split(':').next()?.parse().ok()?, message)).filter(|_| !is_aside)
}
