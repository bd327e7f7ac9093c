//! Updates one test: runs its cost RUN lines, and replaces its file.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bstr::ByteSlice;
use costlit_checker::Producer;
use costlit_cost_test::CheckCall;
use costlit_subtarget::Triple;
use costlit_suite::{RunLine, Script, ScriptError, Test, read_test};
use costlit_update::{Draft, HandWritten, Remark, Skip, Tally};
use similar::{Algorithm, TextDiff};

use crate::test_files::{replace, shown};

pub(crate) struct Updater {
    producer: Producer,
    pub(super) hand_written: HandWritten,
    pub(super) is_dry_run: bool,
    /// The release of a real `opt`, which must not answer for tests of another.
    pub(super) real_release: Option<u32>,
}

pub(crate) enum Outcome {
    Skipped(Skip),
    /// The test's config asks for this release.
    OtherRelease(u32),
    Unsupported,
    UpToDate,
    Changed(Change),
}

pub(crate) struct Change {
    pub(crate) remarks: Vec<Remark>,
    pub(super) by_target: BTreeMap<String, Tally>,
    /// In a dry run, the unified diff and the first line that differs.
    pub(super) diff: Option<(String, usize)>,
}

/// An outcome whose new text, if it has one, is not in the file yet.
pub(super) struct Pending<'a> {
    outcome: Outcome,
    texts: Option<(Cow<'a, [u8]>, Vec<u8>)>,
}

impl From<Outcome> for Pending<'_> {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            texts: None,
        }
    }
}

impl Pending<'_> {
    pub(super) fn save(self, test: &Test) -> Result<Outcome, Failure> {
        if let Some((old, new)) = self.texts {
            replace(&test.path, &old, &new).map_err(|error| Failure {
                line: 1,
                message: format!("cannot replace the file: {error}"),
            })?;
        }
        Ok(self.outcome)
    }
}

pub(crate) struct Failure {
    pub(crate) line: usize,
    pub(crate) message: String,
}

impl Updater {
    pub(crate) fn new(producer: Producer) -> Self {
        Self {
            producer,
            hand_written: HandWritten::Keep,
            is_dry_run: false,
            real_release: None,
        }
    }

    pub(super) fn read_and_prepare(
        &self,
        test: &Test,
        index: usize,
    ) -> Result<Pending<'static>, Failure> {
        let text = read_test(&test.path).map_err(|error| Failure {
            line: 1,
            message: format!("cannot read the test: {error}"),
        })?;
        if !text.contains_str("cost-model") && test.config.substitutions.is_empty() {
            return Ok(Outcome::Skipped(Skip::NotACostTest).into());
        }
        let locate = |error: ScriptError| Failure {
            line: error.line.unwrap_or(1),
            message: error.message,
        };
        let script = Script::parse(&text).map_err(locate)?;
        let lines = script
            .expand_lazily(test, &|| self.producer.temp_base(index))
            .map_err(locate)?;
        match self.prepare(test, text.into(), &lines) {
            // It is worth a try: a real opt often has the targets that a config does not list.
            Err(_) if is_unsupported(test, &script) => Ok(Outcome::Unsupported.into()),
            pending => pending,
        }
    }

    pub(crate) fn update(
        &self,
        test: &Test,
        text: &[u8],
        lines: &[RunLine],
    ) -> Result<Outcome, Failure> {
        self.prepare(test, text.into(), lines)?.save(test)
    }

    fn prepare<'a>(
        &self,
        test: &Test,
        old_text: Cow<'a, [u8]>,
        lines: &[RunLine],
    ) -> Result<Pending<'a>, Failure> {
        let text = &*old_text;
        let draft = match Draft::new(test, text, lines, self.hand_written) {
            Ok(draft) => draft,
            Err(skip) => return Ok(Outcome::Skipped(skip).into()),
        };
        if let Some((wanted, real)) = test.config.release.zip(self.real_release)
            && wanted != real
        {
            return Ok(Outcome::OtherRelease(wanted).into());
        }
        let calls = draft.cost_calls();
        let update =
            (draft.finish(&self.outputs(test, text, calls)?)).map_err(|error| Failure {
                line: error.line,
                message: error.message,
            })?;
        let Some(new_text) = update.text else {
            return Ok(Outcome::UpToDate.into());
        };
        let mut by_target: BTreeMap<String, Tally> = BTreeMap::new();
        for (call, &tally) in calls
            .iter()
            .zip(&update.tallies)
            .filter(|(_, tally)| **tally != Tally::default())
        {
            *by_target.entry(target_of(call, text)).or_default() += tally;
        }
        let diff = self
            .is_dry_run
            .then(|| diff(&shown(&test.path), text, &new_text));
        Ok(Pending {
            outcome: Outcome::Changed(Change {
                remarks: update.remarks,
                by_target,
                diff,
            }),
            texts: (!self.is_dry_run).then_some((old_text, new_text)),
        })
    }

    fn outputs(
        &self,
        test: &Test,
        text: &[u8],
        calls: &[CheckCall],
    ) -> Result<Vec<Vec<u8>>, Failure> {
        let lists: Vec<_> = calls
            .iter()
            .filter_map(|call| call.cost_producer.as_ref())
            .collect();
        let outputs = self
            .producer
            .outputs(test, text, &lists)
            .into_iter()
            .zip(calls);
        outputs
            .map(|(output, call)| {
                output.map_err(|message| Failure {
                    line: call.line,
                    message,
                })
            })
            .collect()
    }
}

fn is_unsupported(test: &Test, script: &Script) -> bool {
    let features = &test.config.features;
    test.config.is_unsupported
        || script
            .requires
            .iter()
            .any(|condition| !condition.holds(features))
        || script
            .unsupported
            .iter()
            .any(|condition| condition.holds(features))
}

fn target_of(call: &CheckCall, text: &[u8]) -> String {
    let in_file = || {
        text.split_once_str("\ntarget triple")?
            .1
            .split_str("\"")
            .nth(1)?
            .to_str()
            .ok()
    };
    let Some(triple) = call.producer_flag("mtriple").or_else(in_file) else {
        return "no target".into();
    };
    match Triple::parse(triple)
        .ok()
        .and_then(|triple| triple.target())
    {
        Some(target) => target.to_string(),
        None => triple.split('-').next().unwrap_or(triple).to_owned(),
    }
}

fn diff(name: &str, old: &[u8], new: &[u8]) -> (String, usize) {
    let (old, new) = (String::from_utf8_lossy(old), String::from_utf8_lossy(new));
    let same_lines = old
        .lines()
        .zip(new.lines())
        .take_while(|(old, new)| old == new)
        .count();
    let diff = TextDiff::configure()
        .algorithm(Algorithm::Patience)
        .diff_lines(&*old, &*new);
    (
        diff.unified_diff().header(name, name).to_string(),
        old.lines().count().min(same_lines + 1),
    )
}
