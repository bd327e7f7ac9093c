//! Under GitHub Actions, puts failures and warnings on the lines of their tests.

use costlit_checker::{Diagnostic, Severity};

use super::Outcome;
use crate::annotation::{annotation, is_wanted};
use crate::test_files::say;

/// GitHub shows no more than this many errors for a step.
const MAX_PER_TEST: usize = 10;

pub(super) fn print(outcomes: &[Outcome]) {
    if !is_wanted() {
        return;
    }
    for Outcome { test, result } in outcomes {
        let annotate = |level: &str, mut all: Vec<Diagnostic>| {
            all.sort_by_key(|diagnostic| diagnostic.line);
            all.dedup_by_key(|diagnostic| diagnostic.line);
            for Diagnostic { line, message, .. } in all.iter().take(MAX_PER_TEST) {
                say(&annotation(
                    level,
                    &test.path,
                    line.unwrap_or(1),
                    &test.name(),
                    message,
                ));
            }
        };
        let mut warnings = result.warnings.clone();
        warnings.retain(|warning| warning.severity != Severity::Note);
        annotate("warning", warnings);
        if result.code.is_failure() {
            let mut causes = result.log.causes();
            if causes.is_empty() {
                let verdict = format!("{}: {}", result.code.name(), test.name());
                causes.push(Diagnostic::error(None, verdict));
            }
            annotate("error", causes);
        }
    }
}
