//! Finds checks that check nothing. It knows all of a file's RUN lines, which FileCheck never does.
//!
//! It runs nothing. A clean file costs one pass over the first word of each comment.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod comment;
mod coverage;
mod enabled;
mod expectations;
mod features;
mod file;
mod input;
mod keywords;
mod negatives;
mod pipelines;
mod prefixes;
mod prose;
mod repair;
mod scan;
mod spelling;
mod substitutions;
mod suffix;

use std::collections::BTreeMap;

use costlit_cost_test::Edit;
use costlit_suite::{RunLine, Script, ScriptError, Test};

use file::TestFile;
use repair::Repair;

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
    repairs: Vec<Repair>,
}

impl Finding {
    fn new(line: usize, message: impl Into<String>, suggestion: impl Into<String>) -> Self {
        Self {
            line,
            message: message.into(),
            suggestion: suggestion.into(),
            repairs: Vec::new(),
        }
    }

    fn repaired_by(self, repairs: impl IntoIterator<Item = Repair>) -> Self {
        Self {
            repairs: repairs.into_iter().collect(),
            ..self
        }
    }

    /// Whether [`fix`] repairs it.
    pub fn is_fixable(&self) -> bool {
        !self.repairs.is_empty()
    }
}

/// The findings in a test's `text`, by line.
pub fn lint_text(test: &Test, text: &[u8]) -> Result<Vec<Finding>, ScriptError> {
    let script = Script::parse_any(text)?;
    let lines = script.expand(test, "unused".as_ref())?;
    Ok(lint(test, text, &script, &lines))
}

/// Like [`lint_text`], for a caller who has the script and its `lines` after substitution.
pub fn lint(test: &Test, text: &[u8], script: &Script, lines: &[RunLine]) -> Vec<Finding> {
    if test.config.is_unsupported {
        return Vec::new();
    }
    let file = TestFile::new(test, text, script, lines);
    let mut findings = Vec::new();
    let mut strangers = Vec::new();
    for comment in &file.scan.others {
        match keywords::slip(comment, &file).or_else(|| spelling::slip(comment, &file)) {
            Some(finding) => findings.push(finding),
            None => strangers.push(comment),
        }
    }
    findings.extend(prefixes::never_enabled(&strangers, &file));
    findings.extend(prefixes::without_checks(&file));
    findings.extend(expectations::unverified(&strangers, &file));
    findings.extend(negatives::unmatchable(&file));
    findings.extend(coverage::holes(&file));
    findings.extend(pipelines::powerless_calls(&file));
    findings.extend(substitutions::misread(&file));
    findings.extend(features::near_misses(&file));
    findings.sort_by_key(|finding| finding.line);
    repair::keep_the_safe(&mut findings, &file);
    without_repeats(findings)
}

/// `text` with the unambiguous repairs of its `findings`.
pub fn fix(text: &[u8], findings: &[Finding]) -> Vec<u8> {
    let repairs = findings.iter().flat_map(|finding| &finding.repairs);
    Edit::apply_all(repairs.map(Repair::edit).collect(), text)
}

fn without_repeats(findings: Vec<Finding>) -> Vec<Finding> {
    let mut groups: BTreeMap<(String, bool), Vec<Finding>> = BTreeMap::new();
    for finding in findings {
        let key = (finding.message.clone(), finding.is_fixable());
        groups.entry(key).or_default().push(finding);
    }
    for group in groups
        .values_mut()
        .filter(|group| group.len() > MAX_REPEATS)
    {
        let repeats = group.split_off(1);
        group[0].message += &format!(", here and on {} more lines", repeats.len());
        group[0]
            .repairs
            .extend(repeats.into_iter().flat_map(|repeat| repeat.repairs));
    }
    let mut findings: Vec<Finding> = groups.into_values().flatten().collect();
    findings.sort_by_key(|finding| finding.line);
    findings
}
