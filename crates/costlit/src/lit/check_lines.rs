//! Gives the runner its knowledge of check lines: cost diffs, lint warnings and updates.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use costlit_checker::{Diagnostic, Extension, FailedLine, Options, Subject};
use costlit_cost_test::cost_note;
use costlit_update::{Outcome, Proposal, Updater};

use super::advice;
use crate::test_files::shown;

pub(super) struct CheckLines {
    updater: Updater,
}

impl CheckLines {
    pub(super) fn new(options: Options) -> Self {
        Self {
            updater: Updater::new(options),
        }
    }
}

impl Extension for CheckLines {
    fn advise(&self, subject: &Subject, failures: &[FailedLine]) -> Vec<String> {
        let is_stale = cost_note(subject.text).is_some()
            && failures.iter().any(|failure| failure.has_differences);
        let how_to_accept =
            || "if the new costs are right, --update-tests or `costlit update` writes them".into();
        ignored_names(failures).unwrap_or_else(|| {
            let advice = advice::other_release(subject).or_else(|| is_stale.then(how_to_accept));
            advice.into_iter().collect()
        })
    }

    fn warnings(&self, subject: &Subject) -> Vec<Diagnostic> {
        // A misspelled feature may be the very reason why a test is unsupported and has no lines.
        let findings = match subject.lines {
            [] => costlit_lint::lint_text(subject.test, subject.text).unwrap_or_default(),
            lines => costlit_lint::lint(subject.test, subject.text, subject.script, lines),
        };
        findings
            .iter()
            .map(|finding| {
                let message = format!("{}\nhelp: {}", finding.message, finding.suggestion);
                Diagnostic::warning(Some(finding.line), message)
            })
            .collect()
    }

    fn update(&self, subject: &Subject) -> Vec<Diagnostic> {
        match self.updater.update(subject.test) {
            Ok(Outcome::Stale(proposals)) => {
                let notes = |proposal: &Proposal| {
                    let updated = format!("updated {}", shown(proposal.path()));
                    let remarks = (proposal.remarks.iter())
                        .map(|remark| Diagnostic::note(Some(remark.line), &remark.message));
                    [Diagnostic::note(None, updated)]
                        .into_iter()
                        .chain(remarks)
                        .collect::<Vec<_>>()
                };
                proposals.iter().flat_map(notes).collect()
            }
            Ok(_) => Vec::new(),
            Err(failure) if failure.is_from_config => {
                vec![Diagnostic::error(Some(failure.line), failure.message)]
            }
            Err(failure) => {
                let message = format!("not updated: {}", failure.message);
                vec![Diagnostic::warning(Some(failure.line), message)]
            }
        }
    }
}

/// opt only warns of an unknown CPU or feature, and a diff of costs would hide that warning.
fn ignored_names(failures: &[FailedLine]) -> Option<Vec<String>> {
    let diffed = failures.iter().filter(|failure| failure.has_differences);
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
        .map(|warning| format!("opt warned: {}", warning.as_bstr()));
    (!warnings.is_empty()).then(|| notes.collect())
}
