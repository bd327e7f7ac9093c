//! What a test did, as a value. [`Log::render`] makes text of it.

use std::path::Path;
use std::time::Duration;

use costlit_diff::{Difference, Mismatch};
use costlit_shell::{LineError, Record, for_posix_shell};
use costlit_suite::{RunLine, Test};

use crate::attempt::Step;
use crate::render::from_here;
use crate::{Diagnostic, FailedLine, Subject, explain};

/// The most that a log keeps of one stream: its start and its end.
const MAX_KEPT_BYTES: usize = 256 << 10;

#[derive(Clone, Debug)]
pub enum Log {
    /// Why the test did not run, or the log of a format that makes its own.
    Text(String),
    /// What is wrong with the test's file.
    Malformed(Diagnostic),
    DeniedWarnings(Vec<Diagnostic>),
    Script(ScriptLog),
}

/// One attempt at a test's RUN lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScriptLog {
    pub steps: Vec<StepLog>,
    pub reached_timeout: Option<Duration>,
    /// Advice that holds for all the failed lines.
    pub notes: Vec<String>,
    /// The command that runs a failed test again, up to the test's path.
    pub reproducer: Option<String>,
}

/// What one RUN line did, or the external shell with all of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StepLog {
    pub run: Option<RunLine>,
    /// The line as it reads best.
    pub command: String,
    pub status: i32,
    pub commands: Vec<Record>,
    /// What cut the line short.
    pub error: Option<String>,
    /// It was ended from outside, so that `error` is no fault of its own.
    pub was_stopped: bool,
    /// What the failing commands said of lines of the test.
    pub diagnostics: Vec<Diagnostic>,
    /// Which of the commands is a FileCheck that failed, and why it did.
    pub mismatch: Option<(usize, Mismatch)>,
}

impl Default for Log {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl From<String> for Log {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Log {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Diagnostic> for Log {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Malformed(diagnostic)
    }
}

impl Log {
    /// The lines of the test that made it fail: check lines if any are known, or else RUN lines.
    pub fn causes(&self, test: &Test) -> Vec<Diagnostic> {
        match self {
            Self::Text(_) => Vec::new(),
            Self::Malformed(diagnostic) => vec![diagnostic.clone()],
            Self::DeniedWarnings(warnings) => warnings.clone(),
            Self::Script(script) => script
                .failures()
                .flat_map(|step| step.causes(test))
                .collect(),
        }
    }
}

impl ScriptLog {
    pub(crate) fn new(
        subject: &Subject,
        steps: Vec<Step>,
        reached_timeout: Option<Duration>,
    ) -> Self {
        let has_failed = steps.iter().any(Step::has_failed);
        let extension = subject.options.extension.as_ref().filter(|_| has_failed);
        let to_explain = steps.iter().map(|step| {
            let is_explicable = step.has_failed()
                && step.transcript.error.is_none()
                && !subject.options.skips_explanations;
            if is_explicable {
                &step.transcript.commands[..]
            } else {
                &[]
            }
        });
        let mismatches = explain::mismatches(subject, &to_explain.collect::<Vec<_>>());
        let written: Vec<&RunLine> = subject.script.run_lines().collect();
        let failures = steps
            .iter()
            .zip(&mismatches)
            .filter_map(|(step, mismatch)| {
                Some(FailedLine {
                    run: step.run.filter(|_| step.has_failed())?,
                    commands: &step.transcript.commands,
                    differences: match mismatch {
                        Some((_, Mismatch::Checks { differences, .. })) => differences,
                        _ => &[],
                    },
                })
            });
        let failures: Vec<FailedLine> = failures.collect();
        let notes = extension.map(|extension| extension.advise(subject, &failures));
        Self {
            notes: notes.unwrap_or_default(),
            steps: steps
                .into_iter()
                .zip(mismatches)
                .map(|(step, mismatch)| StepLog::new(subject, &written, step, mismatch))
                .collect(),
            reached_timeout,
            reproducer: subject.options.reproducer.clone().filter(|_| has_failed),
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &StepLog> {
        self.steps.iter().filter(|step| step.status != 0)
    }
}

impl StepLog {
    fn new(
        subject: &Subject,
        written: &[&RunLine],
        step: Step,
        mismatch: Option<(usize, Mismatch)>,
    ) -> Self {
        let Step { run, transcript } = step;
        let mut commands = transcript.commands;
        commands.iter_mut().for_each(keep_only_what_is_shown);
        let failed = commands.iter().filter(|command| command.status != 0);
        Self {
            run: run.cloned(),
            command: run.map(|run| as_written(written, run)).unwrap_or_default(),
            status: transcript.status,
            diagnostics: failed
                .flat_map(|command| errors_in(command, &subject.test.path))
                .collect(),
            commands,
            error: transcript
                .error
                .as_ref()
                .map(|error| format!("{error}{}", hint(error))),
            was_stopped: matches!(transcript.error, Some(LineError::Stopped)),
            mismatch,
        }
    }

    fn causes(&self, test: &Test) -> Vec<Diagnostic> {
        let run_line = self.run.as_ref().map(|run| run.line.max(1));
        match &self.mismatch {
            Some((_, Mismatch::Checks { file, differences })) => {
                let on_its_line = |difference: &Difference| {
                    let line = difference.line.filter(|_| *file == test.path);
                    Diagnostic::error(line.or(run_line), difference.message())
                };
                differences.iter().map(on_its_line).collect()
            }
            _ if self.diagnostics.is_empty() && run_line.is_some() => {
                vec![Diagnostic::error(
                    run_line,
                    format!("this RUN line failed\n{}", self.command),
                )]
            }
            _ => self.diagnostics.clone(),
        }
    }
}

/// Frees the output that no log would show.
pub(crate) fn keep_only_what_is_shown(record: &mut Record) {
    if record.is_piped && record.status == 0 {
        record.stdout = Vec::new();
    }
    for stream in [&mut record.stdout, &mut record.stderr] {
        if let Some(omitted @ 1024..) = stream.len().checked_sub(MAX_KEPT_BYTES) {
            let (start, rest) = stream.split_at(MAX_KEPT_BYTES / 2);
            let gap = format!("\n[... {omitted} bytes are not shown ...]\n");
            *stream = [start, gap.as_bytes(), &rest[omitted..]].concat();
        }
    }
}

/// A line reads best as its author wrote it, unless a config or a definition hides the command.
fn as_written(all: &[&RunLine], run: &RunLine) -> String {
    match all.binary_search_by_key(&run.line, |written| written.line) {
        Ok(index) if !all[index].text.replace("%s", "").contains('%') => all[index].text.clone(),
        _ => for_posix_shell(&run.text),
    }
}

fn hint(error: &LineError) -> &'static str {
    match error {
        LineError::NotFound(name) if name == "opt" => {
            "\nnote: the built-in opt only prints costs, and in a suite with a Python config only \
             with --builtin opt; --opt PATH names a real one"
        }
        _ => "",
    }
}

/// The `path:line:column: error: message` lines that a command printed about the file at `path`.
fn errors_in(command: &Record, path: &Path) -> Vec<Diagnostic> {
    let spellings = [path.display().to_string(), from_here(path)];
    let located = |line: &str| {
        let rest = spellings
            .iter()
            .find_map(|path| line.strip_prefix(path)?.strip_prefix(':'))?;
        let (place, message) = rest.split_once(": error: ")?;
        Some(Diagnostic::error(
            Some(place.split(':').next()?.parse().ok()?),
            message,
        ))
    };
    let printed = [&command.stdout, &command.stderr].map(|stream| String::from_utf8_lossy(stream));
    printed
        .iter()
        .flat_map(|text| text.lines())
        .filter_map(located)
        .collect()
}
