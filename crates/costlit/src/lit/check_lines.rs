//! Gives the runner its knowledge of check lines: cost diffs, lint warnings and updates.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use costlit_checker::{Extension, FailedLine, Options, Producer, Subject};
use costlit_cost_diff::Diff;
use costlit_cost_test::{CheckCall, cost_note};

use super::advice;
use crate::lint;
use crate::test_files::shown;
use crate::update::{Outcome, Updater};

/// FileCheck's status for checks that are well formed and do not match.
const MISMATCH: i32 = 1;

pub(super) struct CheckLines {
    updater: Updater,
}

impl CheckLines {
    pub(super) fn new(options: Options) -> Self {
        Self {
            updater: Updater::new(Producer::new(options)),
        }
    }
}

impl Extension for CheckLines {
    fn explain(&self, subject: &Subject, failure: &FailedLine) -> Option<String> {
        let output = mismatched_output(failure)?;
        let calls = CheckCall::find_all(&subject.test.path, std::slice::from_ref(failure.run));
        let call = calls.iter().find(|call| call.cost_producer.is_some())?;
        Some(Diff::between(subject.text, &call.options, output)?.render(&shown(&subject.test.path)))
    }

    fn advise(&self, subject: &Subject, failures: &[FailedLine]) -> Option<String> {
        let is_stale = cost_note(subject.text).is_some()
            && failures
                .iter()
                .any(|failure| mismatched_output(failure).is_some());
        let how_to_accept = || {
            "note: if the new costs are right, --update-tests or `costlit update` writes them\n"
                .into()
        };
        ignored_names(failures)
            .or_else(|| advice::other_release(subject))
            .or_else(|| is_stale.then(how_to_accept))
    }

    fn warnings(&self, subject: &Subject) -> Vec<String> {
        // A misspelled feature may be the very reason why a test is unsupported and has no lines.
        let findings = match subject.lines {
            [] => lint::findings(subject.test, subject.text).unwrap_or_default(),
            lines => costlit_lint::lint(subject.test, subject.text, subject.script, lines),
        };
        findings
            .iter()
            .map(|finding| lint::warning(subject.test, finding))
            .collect()
    }

    fn update(&self, subject: &Subject) -> Option<String> {
        let path = shown(&subject.test.path);
        match self
            .updater
            .update(subject.test, subject.text, subject.lines)
        {
            Ok(Outcome::Changed(change)) => {
                let remarks = change
                    .remarks
                    .iter()
                    .map(|remark| format!("\n{path}:{}: note: {}", remark.line, remark.message));
                Some(format!("updated {path}{}", remarks.collect::<String>()))
            }
            Ok(_) => None,
            Err(failure) => Some(format!(
                "{path}:{}: warning: not updated: {}",
                failure.line, failure.message
            )),
        }
    }
}

/// opt only warns of an unknown CPU or feature, and a diff of costs would hide that warning.
fn ignored_names(failures: &[FailedLine]) -> Option<String> {
    let diffed = failures
        .iter()
        .filter(|failure| mismatched_output(failure).is_some());
    let warnings: BTreeSet<&[u8]> = diffed
        .flat_map(|failure| {
            failure
                .commands
                .split_last()
                .map_or(&[][..], |(_, earlier)| earlier)
        })
        .flat_map(|command| command.stdout.lines().chain(command.stderr.lines()))
        .filter(|line| line.starts_with(b"'") && line.contains_str("' is not a recognized "))
        .collect();
    let notes = warnings
        .iter()
        .map(|warning| format!("note: opt warned: {}\n", warning.as_bstr()));
    (!warnings.is_empty()).then(|| notes.collect())
}

/// What the line's last command was given, if all went well until that did not match.
fn mismatched_output<'a>(failure: &FailedLine<'a>) -> Option<&'a [u8]> {
    let (checker, earlier) = failure.commands.split_last()?;
    let is_mismatch =
        checker.status == MISMATCH && earlier.iter().all(|command| command.status == 0);
    Some(&earlier.last()?.stdout[..]).filter(|output| is_mismatch && !output.is_empty())
}
