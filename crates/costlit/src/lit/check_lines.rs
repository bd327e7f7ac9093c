//! Gives the runner its knowledge of check lines: cost diffs, lint warnings and updates.

use costlit_checker::{Extension, FailedLine, Options, Producer, Subject};
use costlit_cost_diff::Diff;
use costlit_cost_test::CheckCall;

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
        let [earlier @ .., producer, checker] = failure.commands else {
            return None;
        };
        if checker.status != MISMATCH
            || earlier
                .iter()
                .chain([producer])
                .any(|command| command.status != 0)
        {
            return None;
        }
        let calls = CheckCall::find_all(&subject.test.path, std::slice::from_ref(failure.run));
        let call = calls.iter().find(|call| call.cost_producer.is_some())?;
        let output = Some(&producer.stdout).filter(|output| !output.is_empty())?;
        Some(Diff::between(subject.text, &call.options, output)?.render(&shown(&subject.test.path)))
    }

    fn advise(&self, subject: &Subject) -> Option<String> {
        advice::other_release(subject)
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
