//! Runs a test's RUN lines once, and turns what FileCheck was given into verified text.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc;

use bstr::ByteSlice;
use costlit_checker::{Options, RecordError, Recorder};
use costlit_cost_test::CheckCall;
use costlit_suite::{Script, Test, read_test};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::choose::{Method, method};
use crate::config_updaters::ConfigUpdaters;
use crate::generate::{Draft, Generator};
use crate::hand_written::repair;
use crate::rerun::settled;
use crate::tally::by_target;
use crate::verify::Evidence;
use crate::{Error, HandWritten, Proposal, Skip, references};

/// How far the workers may get ahead of the one who takes their results.
const WAITING_PROPOSALS: usize = 32;

pub struct Updater {
    recorder: Recorder,
    pub hand_written: HandWritten,
    named: HashSet<PathBuf>,
    /// The release of a real `opt`, which must not answer for tests of another.
    pub real_release: Option<u32>,
    /// A config's `test_updaters` get the test itself, and not a copy. They write it at once.
    pub lets_configs_write: bool,
}

pub enum Outcome {
    Skipped(Skip),
    UpToDate,
    /// Hand-written lines fail, and it is not clear how to repair any of them.
    Unclear(Vec<Error>),
    /// One for each file: the test's own, and its reference files.
    Stale(Vec<Proposal>),
}

impl Outcome {
    /// Writes all that is proposed.
    pub fn written(self) -> Result<Self, Error> {
        if let Self::Stale(proposals) = &self {
            for proposal in proposals {
                let path = proposal.path().display();
                let failed = |error| Error::at(1, format!("cannot replace {path}: {error}"));
                proposal.write(&proposal.new).map_err(failed)?;
            }
        }
        Ok(self)
    }
}

impl Updater {
    /// Programs and releases are chosen as in a run with these options.
    pub fn new(options: Options) -> Self {
        Self {
            recorder: Recorder::new(options),
            hand_written: HandWritten::Keep,
            named: HashSet::new(),
            real_release: None,
            lets_configs_write: true,
        }
    }

    /// A test that the user named is written even if it has no checks yet.
    pub fn name(&mut self, paths: &[PathBuf]) {
        self.named
            .extend(paths.iter().filter_map(|path| path.canonicalize().ok()));
    }

    /// Writes all that [`Self::propose`] proposes.
    pub fn update(&self, test: &Test) -> Result<Outcome, Error> {
        self.propose(test)?.written()
    }

    /// Gives `receive` each test's index and [`Self::propose`]'s result, as soon as that is known.
    /// It runs on this thread, so it can wait for a disk or a person while the workers go on.
    pub fn propose_all(
        &self,
        tests: &[Test],
        workers: &ThreadPool,
        mut receive: impl FnMut(usize, Result<Outcome, Error>),
    ) {
        let (sender, receiver) = mpsc::sync_channel(WAITING_PROPOSALS);
        workers.in_place_scope(|scope| {
            scope.spawn(|_| {
                let numbered = tests.par_iter().with_max_len(1).enumerate();
                numbered.for_each_with(sender, |sender, (index, test)| {
                    // The receiver is gone only while a panic unwinds.
                    let _ = sender.send((index, self.propose(test)));
                });
            });
            receiver
                .into_iter()
                .for_each(|(index, outcome)| receive(index, outcome));
        });
    }

    /// What an update would do to the test. Its file is not written.
    pub fn propose(&self, test: &Test) -> Result<Outcome, Error> {
        let text = read_test(&test.path)
            .map_err(|error| Error::at(1, format!("cannot read the test: {error}")))?;
        if !text.contains_str("RUN:") {
            return Ok(Outcome::Skipped(Skip::NoFileCheck));
        }
        let script = Script::parse(&text)?;
        let checks = self.propose_for(test, text.clone(), &script);
        let is_expected = is_expected_to_fail(test, &script);
        let outcome = match is_expected || is_unsupported(test, &script) {
            true => checks,
            false => self.beyond_checks(checks, test, &text, &script),
        };
        match outcome {
            // It is worth a try: a real program often has the targets that a config does not list.
            Err(_) if is_unsupported(test, &script) => Ok(Outcome::Skipped(Skip::Unsupported)),
            Err(_) if is_expected => Ok(Outcome::Skipped(Skip::ExpectedToFail)),
            outcome => outcome,
        }
    }

    /// Adds the test's reference files. What is then still left alone or cannot be updated goes to
    /// the updaters of its config.
    fn beyond_checks(
        &self,
        checks: Result<Outcome, Error>,
        test: &Test,
        text: &[u8],
        script: &Script,
    ) -> Result<Outcome, Error> {
        let recorder = &self.recorder;
        let refreshed = |checks| references::refreshed(checks, test, text, script, recorder);
        let outcome = match checks {
            Ok(checks) => refreshed(checks),
            // A stale `diff` may be the very line that kept the checks from being reached.
            Err(mut error) => {
                let plain = error.clone();
                error.message +=
                    "\nhelp: reference files were stale; update again once they are written";
                match refreshed(Outcome::Unclear(vec![error])) {
                    stale @ Ok(Outcome::Stale(_)) => stale,
                    _ => Err(plain),
                }
            }
        };
        if !test.config.has_test_updaters
            || matches!(outcome, Ok(Outcome::Stale(_) | Outcome::UpToDate))
        {
            return outcome;
        }
        let updaters = ConfigUpdaters {
            test,
            recorder,
            may_write: self.lets_configs_write,
        };
        updaters.call(text, script)?.map_or(outcome, Ok)
    }

    fn propose_for(&self, test: &Test, text: Vec<u8>, script: &Script) -> Result<Outcome, Error> {
        let recording = self.recorder.start(test, &text);
        let lines = script.expand_lazily(test, &|| recording.temp_base())?;
        let calls = CheckCall::find_all(&test.path, &lines);
        let is_named = || {
            test.path
                .canonicalize()
                .is_ok_and(|path| self.named.contains(&path))
        };
        let method = match method(test, &text, &calls, self.hand_written, &is_named) {
            Ok(method) => method,
            Err(skip) => return Ok(Outcome::Skipped(skip)),
        };
        // Its checks say what should be printed one day.
        if matches!(method, Method::Repair) && is_expected_to_fail(test, script) {
            return Ok(Outcome::Skipped(Skip::ExpectedToFail));
        }
        if let Some((wanted, real)) = test.config.release.zip(self.real_release)
            && wanted != real
        {
            return Ok(Outcome::Skipped(Skip::OtherRelease(wanted)));
        }
        let style = match method {
            Method::Generate(style) => Some(style),
            Method::Repair => None,
        };
        let is_generated =
            |call: &CheckCall| !call.is_negated && style.is_some_and(|style| style.serves(call));
        let repairs =
            self.hand_written == HandWritten::Repair && !is_expected_to_fail(test, script);
        let is_wanted = |call: &CheckCall| is_generated(call) || repairs && !call.is_negated;
        let inputs = match recording.inputs(&lines, &calls, &is_wanted) {
            Ok(inputs) => inputs,
            Err(RecordError::NotFound(program)) => {
                return Ok(Outcome::Skipped(Skip::MissingProgram(program)));
            }
            Err(RecordError::Failed { line, message }) => return Err(Error::at(line, message)),
        };
        drop(recording);

        let (mut generated, mut by_hand) = (Evidence::new(test), Evidence::new(test));
        let mut other_calls = Vec::new();
        for (position, (call, input)) in calls.into_iter().zip(inputs).enumerate() {
            match input.filter(|_| is_wanted(&call)) {
                Some(input) if is_generated(&call) => generated.add(position, call, input),
                Some(input) => {
                    other_calls.push(call.clone());
                    by_hand.add(position, call, input);
                }
                None => other_calls.push(call),
            }
        }
        let (draft, evidence) = match style {
            Some(style) if !generated.runs.is_empty() => {
                let generator = Generator {
                    style,
                    path: &test.path,
                    text: &text,
                    other_calls: &other_calls,
                    hand_written: self.hand_written,
                };
                let draft = settled(&generator, &self.recorder, &mut generated)?;
                (with_repairs(draft, &by_hand, &generated)?, generated)
            }
            _ if !by_hand.runs.is_empty() => (repair(&text, &by_hand)?, by_hand),
            _ => return Ok(Outcome::Skipped(Skip::NoFileCheck)),
        };
        if draft.text == text {
            return Ok(match draft.unclear.is_empty() {
                true => Outcome::UpToDate,
                false => Outcome::Unclear(draft.unclear),
            });
        }
        Ok(Outcome::Stale(vec![Proposal {
            path: test.path.clone(),
            tallies: by_target(&evidence.runs, &draft.tallies, &text),
            old: text,
            new: draft.text,
            remarks: draft.remarks,
            unclear: draft.unclear,
            sites: draft.sites,
            evidence: Some(evidence),
        }]))
    }
}

/// Repairs the checks of a generated test's other RUN lines, unless that harms the generated ones.
fn with_repairs(
    mut draft: Draft,
    by_hand: &Evidence,
    generated: &Evidence,
) -> Result<Draft, Error> {
    if !by_hand.runs.is_empty() {
        let repaired = repair(&draft.text, by_hand)?;
        generated.verify(&repaired.text)?;
        draft.text = repaired.text;
        draft.unclear.extend(repaired.unclear);
    }
    Ok(draft)
}

fn is_expected_to_fail(test: &Test, script: &Script) -> bool {
    script
        .xfail
        .iter()
        .any(|it| it.holds(&test.config.features))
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
