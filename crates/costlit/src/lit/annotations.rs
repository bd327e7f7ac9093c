//! Under GitHub Actions, puts failures and warnings on the lines of their tests.

use std::path::Path;

use costlit_checker::{Diagnostic, Severity, is_github_actions};
use costlit_suite::Test;

use super::Outcome;
use crate::annotation::{Annotation, annotate};

pub(super) fn print(outcomes: &[Outcome]) {
    if is_github_actions() {
        annotate(outcomes.iter().map(warnings));
        annotate(
            outcomes
                .iter()
                .filter(|outcome| outcome.result.code.is_failure())
                .map(failures),
        );
    }
}

fn warnings(Outcome { test, result }: &Outcome) -> Vec<Annotation> {
    let warnings = result
        .warnings
        .iter()
        .filter(|warning| warning.severity != Severity::Note);
    one_for_each_line(test, warnings.cloned().collect(), Annotation::warning)
}

fn failures(Outcome { test, result }: &Outcome) -> Vec<Annotation> {
    let mut causes = result.log.causes(test);
    if causes.is_empty() {
        causes.push(Diagnostic::error(
            None,
            format!("{}: {}", result.code.name(), test.name()),
        ));
    }
    one_for_each_line(test, causes, Annotation::error)
}

fn one_for_each_line(
    test: &Test,
    mut diagnostics: Vec<Diagnostic>,
    annotation: fn(&Path, usize, &str, &str) -> Annotation,
) -> Vec<Annotation> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.line);
    diagnostics.dedup_by_key(|diagnostic| diagnostic.line);
    let placed =
        |it: &Diagnostic| annotation(&test.path, it.line.unwrap_or(1), &test.name(), &it.message);
    diagnostics.iter().map(placed).collect()
}
