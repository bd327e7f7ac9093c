//! Gives the runner its knowledge of check lines: lint warnings, updates, and advice on failures.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod other_release;

use std::collections::BTreeSet;

use bstr::ByteSlice;
use costlit_checker::{Diagnostic, Extension, FailedLine, Subject, from_here};
use costlit_cost_test::generated_note;
use costlit_update::{Error, Outcome, Proposal, Updater};

use other_release::other_release;

pub struct CheckLines {
    pub updater: Updater,
    /// How the user asks for generated checks to be written again.
    pub how_to_update: &'static str,
    /// The same for hand-written ones.
    pub how_to_repair: &'static str,
}

impl CheckLines {
    fn how_to_accept(&self, subject: &Subject, failures: &[FailedLine]) -> Option<String> {
        let differences = || failures.iter().flat_map(|failure| failure.differences);
        let command = match generated_note(subject.text) {
            Some(_) if differences().next().is_some() => self.how_to_update,
            None if differences().any(|difference| difference.is_rewording) => self.how_to_repair,
            _ => return None,
        };
        Some(format!("if the new output is right, {command} accepts it"))
    }
}

impl Extension for CheckLines {
    fn advise(&self, subject: &Subject, failures: &[FailedLine]) -> Vec<String> {
        ignored_names(failures).unwrap_or_else(|| {
            let advice = other_release(subject).or_else(|| self.how_to_accept(subject, failures));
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
        let left = |line: &Error| Diagnostic::warning(Some(line.line), &line.message);
        match self.updater.update(subject.test) {
            Ok(Outcome::Stale(proposals)) => {
                let notes = |proposal: &Proposal| {
                    let updated = format!("updated {}", from_here(proposal.path()));
                    let remarks = (proposal.remarks.iter())
                        .map(|remark| Diagnostic::note(Some(remark.line), &remark.message));
                    [Diagnostic::note(None, updated)]
                        .into_iter()
                        .chain(remarks)
                        .chain(proposal.unclear.iter().map(left))
                        .collect::<Vec<_>>()
                };
                proposals.iter().flat_map(notes).collect()
            }
            Ok(Outcome::Unclear(lines)) => lines.iter().map(left).collect(),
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

/// LLVM only warns of an unknown CPU or feature, and a diff would hide that warning.
fn ignored_names(failures: &[FailedLine]) -> Option<Vec<String>> {
    let diffed = failures
        .iter()
        .filter(|failure| !failure.differences.is_empty());
    let warnings: BTreeSet<String> = diffed
        .flat_map(|failure| failure.commands.iter().filter(|command| command.is_piped))
        .flat_map(|command| {
            let lines = command.stdout.lines().chain(command.stderr.lines());
            let warnings = lines.filter(|line| {
                line.starts_with(b"'") && line.contains_str("' is not a recognized ")
            });
            warnings.map(|warning| format!("{} warned: {}", command.args[0], warning.as_bstr()))
        })
        .collect();
    (!warnings.is_empty()).then(|| warnings.into_iter().collect())
}
