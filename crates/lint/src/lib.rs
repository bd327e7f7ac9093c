//! Finds checks that check nothing. It knows all of a file's RUN lines, which FileCheck never does.
//!
//! It does no I/O. A clean file costs one pass over the first word of each line.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod coverage;
mod enabled;
mod features;
mod prefixes;
mod prose;
mod scan;
mod spelling;
mod suffix;

use std::collections::BTreeMap;

use costlit_cost_test::Edit;
use costlit_suite::{RunLine, Script, Test};

use enabled::Enabled;

/// The same slip made more often than this is reported once.
const MAX_REPEATS: usize = 5;

/// Something in a test that does not do what it seems to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
    pub suggestion: String,
    /// Empty unless there is exactly one way to repair it.
    repair: Vec<Edit>,
}

impl Finding {
    fn new(line: usize, message: impl Into<String>, suggestion: impl Into<String>) -> Self {
        Self {
            line,
            message: message.into(),
            suggestion: suggestion.into(),
            repair: Vec::new(),
        }
    }

    fn repaired_by(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self {
            repair: edits.into_iter().collect(),
            ..self
        }
    }

    /// Whether [`fix`] repairs it.
    pub fn is_fixable(&self) -> bool {
        !self.repair.is_empty()
    }
}

/// The findings in a test's `text`, by line. `lines` are its RUN lines after substitution.
pub fn lint(test: &Test, text: &[u8], script: &Script, lines: &[RunLine]) -> Vec<Finding> {
    let enabled = Enabled::new(test, script, lines);
    let scan = scan::scan(text, &enabled);
    let mut misspelled = Vec::new();
    let mut strangers = Vec::new();
    for comment in scan
        .others
        .iter()
        .filter(|comment| !comment.is_input(&enabled))
    {
        match spelling::check(comment, &enabled, &scan) {
            Some(finding) => misspelled.push(finding),
            None => strangers.push(comment),
        }
    }
    let mut findings = without_repeats(misspelled);
    findings.extend(prefixes::never_enabled(&strangers, &enabled));
    findings.extend(prefixes::without_checks(text, &enabled, &scan));
    findings.extend(coverage::holes(text, &enabled, &scan));
    findings.extend(features::near_misses(text, script, &test.config.features));
    findings.sort_by_key(|finding| finding.line);
    findings
}

/// `text` with the unambiguous repairs of its `findings`.
pub fn fix(text: &[u8], findings: &[Finding]) -> Vec<u8> {
    let edits = findings
        .iter()
        .flat_map(|finding| finding.repair.iter().cloned());
    Edit::apply_all(edits.collect(), text)
}

fn without_repeats(findings: Vec<Finding>) -> Vec<Finding> {
    let mut groups: BTreeMap<String, Vec<Finding>> = BTreeMap::new();
    for finding in findings {
        groups
            .entry(finding.message.clone())
            .or_default()
            .push(finding);
    }
    for group in groups
        .values_mut()
        .filter(|group| group.len() > MAX_REPEATS)
    {
        let repeats = group.split_off(1);
        group[0].message += &format!(", here and on {} more lines", repeats.len());
        group[0]
            .repair
            .extend(repeats.into_iter().flat_map(|repeat| repeat.repair));
    }
    groups.into_values().flatten().collect()
}
