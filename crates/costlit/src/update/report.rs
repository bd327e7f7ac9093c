//! What `costlit update` prints.

use std::collections::BTreeMap;

use costlit_suite::Test;
use costlit_update::{Error, Outcome, Proposal, Skip, Tally};

use super::unified::unified;
use crate::annotation::{Annotation, annotate};
use crate::test_files::{complain, counted, say, shown};

const TITLE: &str = "costlit update";

/// What one test has for standard output, and for standard error.
#[derive(Default)]
struct Entry {
    said: String,
    complaints: String,
    annotations: Vec<Annotation>,
}

#[derive(Default)]
pub(crate) struct Report {
    is_dry_run: bool,
    /// By the index of their tests, as they arrive in any order.
    entries: BTreeMap<usize, Entry>,
    changed: usize,
    up_to_date: usize,
    failed: usize,
    /// How many tests were left alone, by reason.
    skipped: BTreeMap<String, usize>,
    by_target: BTreeMap<String, Tally>,
}

impl Report {
    pub(crate) fn new(is_dry_run: bool) -> Self {
        Self {
            is_dry_run,
            ..Self::default()
        }
    }

    pub(crate) fn add(&mut self, index: usize, test: &Test, outcome: Result<Outcome, Error>) {
        let located = |line, kind, message: &str| {
            format!("{}:{line}: {kind}: {message}\n", shown(&test.path))
        };
        let mut entry = Entry::default();
        let mut errors = Vec::new();
        match outcome {
            Ok(Outcome::UpToDate) => self.up_to_date += 1,
            Ok(Outcome::Unclear(lines)) => errors = lines,
            Ok(Outcome::Skipped(skip)) => {
                *self.skipped.entry(reason(&skip)).or_default() += 1;
                if let Skip::BadNote(Error { line, message, .. }) = skip {
                    entry.complaints = located(line, "warning", &format!("left alone: {message}"));
                }
            }
            Ok(Outcome::Stale(proposals)) => {
                self.changed += 1;
                for proposal in proposals {
                    self.describe(&proposal, &mut entry);
                    errors.extend(proposal.unclear);
                    entry.complaints.extend(
                        proposal
                            .remarks
                            .iter()
                            .map(|it| located(it.line, "note", &it.message)),
                    );
                    for (target, tally) in proposal.tallies {
                        *self.by_target.entry(target).or_default() += tally;
                    }
                }
            }
            Err(error) => errors.push(error),
        }
        self.failed += usize::from(!errors.is_empty());
        for Error { line, message, .. } in errors {
            entry.complaints += &located(line, "error", &message);
            entry
                .annotations
                .push(Annotation::error(&test.path, line, TITLE, &message));
        }
        self.entries.insert(index, entry);
    }

    fn describe(&self, proposal: &Proposal, entry: &mut Entry) {
        let path = proposal.path();
        if !self.is_dry_run {
            entry.said += &format!("updated {}\n", shown(path));
            return;
        }
        let (diff, line) = unified(&shown(path), &proposal.old, &proposal.new);
        let message = "The checks are stale from here on. Run `costlit update`.";
        entry.said += &diff;
        entry
            .annotations
            .push(Annotation::error(path, line, TITLE, message));
    }

    /// Prints it all with a summary, and tells whether all is well.
    pub(super) fn finish(self) -> bool {
        let state = if self.is_dry_run { "stale" } else { "updated" };
        let changes = format!(
            "{} {state}, {} up to date",
            counted(self.changed, "test"),
            self.up_to_date
        );
        self.finish_with(&changes)
    }

    /// The summary opens with `start`.
    pub(crate) fn finish_with(self, start: &str) -> bool {
        for entry in self.entries.values() {
            say(&entry.said);
            complain(&entry.complaints);
        }
        annotate(self.entries.into_values().map(|entry| entry.annotations));
        let mut text = start.to_owned();
        if self.failed > 0 {
            text += &format!(", {} failed", self.failed);
        }
        text.push('\n');
        for (reason, &count) in &self.skipped {
            text += &format!("  left alone: {} {reason}\n", counted(count, "test"));
        }
        for (target, tally) in &self.by_target {
            text += &format!(
                "  {target}: {} rose, {} fell",
                counted(tally.rose, "cost"),
                tally.fell
            );
            if tally.other > 0 {
                text += &format!(", {} changed to or from Invalid", tally.other);
            }
            text.push('\n');
        }
        say(&text);
        self.failed == 0 && !(self.is_dry_run && self.changed > 0)
    }
}

/// What follows `3 tests` in the summary.
fn reason(skip: &Skip) -> String {
    match skip {
        Skip::NoFileCheck => "with no RUN line that gives FileCheck the test's own checks".into(),
        Skip::NoChecks => "with no checks; name a test to give it some".into(),
        Skip::HandWritten => "with hand-written checks; see --hand-written and --force".into(),
        Skip::OptedOut => "marked `Do not autogenerate`".into(),
        Skip::UnknownScript(script) => format!("generated by {script}; see --hand-written"),
        Skip::BadNote(_) => "with UTC_ARGS that cannot be honoured".into(),
        Skip::MissingProgram(program) => format!("whose program '{program}' cannot be found"),
        Skip::OtherRelease(release) => format!("for LLVM {release}, which that opt is not"),
        Skip::Unsupported => "that cannot run here".into(),
        Skip::ExpectedToFail => "marked XFAIL".into(),
    }
}
