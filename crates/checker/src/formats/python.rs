//! Has a Python worker run a test, under the runner's clock.

use std::cell::OnceCell;
use std::path::Path;
use std::time::Duration;

use costlit_shell::{Job, Record, Stop};
use costlit_suite::{Message, OsText, Test, Worker};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::judge::Judge;
use crate::{Code, Diagnostic, Metric, TestResult, render};

/// How long after its timeout a worker is killed. lit's runner keeps the time too, and has a log
/// to hand in if it gets there first.
const OVERTIME: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
struct Answer {
    /// The name, the label, and whether it is a failure.
    code: (String, String, bool),
    output: String,
    elapsed: Option<f64>,
    attempts: u32,
    allowed_attempts: Option<u32>,
    metrics: Vec<Metric>,
    micro_results: Vec<(String, Answer)>,
    #[serde(default)]
    missing_features: Vec<String>,
    cases: Option<Vec<(String, Answer)>>,
}

pub(super) fn run(judge: &Judge) -> Result<TestResult, String> {
    let _turn = judge.context.take_turn(judge.test);
    let timeout = judge.timeout();
    let mut worker = Worker::call(judge.test, "execute", request(judge)?)?;
    let mut warning = None;
    loop {
        let job = (judge.begin)(timeout.map(|timeout| timeout.saturating_add(OVERTIME)));
        match next_message::<Answer>(&mut worker, &job)? {
            Some(Message::Done(answer)) => {
                worker.release();
                return Ok(TestResult {
                    warnings: Vec::from_iter(warning),
                    ..answer.into()
                });
            }
            Some(Message::Raised(traceback)) => {
                return Err(format!("Exception during script execution:\n{traceback}"));
            }
            Some(Message::Attempt) => warning = unheeded_flags(judge),
            Some(Message::Run(plain)) => worker.send(&run_natively(judge, &plain)),
            None if job.stopped() == Some(Stop::Timeout) => {
                let note = timeout.map(render::timeout_note).unwrap_or_default();
                let log = note + "The Python worker was killed.";
                return Ok(TestResult::new(Code::Timeout, log));
            }
            None => return Ok(TestResult::new(Code::Skipped, "")),
        }
    }
}

/// Nothing if the job is stopped first. The worker and its programs are then killed.
fn next_message<Answer: DeserializeOwned>(
    worker: &mut Worker,
    job: &Job,
) -> Result<Option<Message<Answer>>, String> {
    let _adoption = worker.id().map(|id| job.adopt(id));
    loop {
        match worker.receive() {
            _ if job.stopped().is_some() => {
                job.kill();
                return Ok(None);
            }
            Ok(None) => {}
            outcome => return outcome,
        }
    }
}

fn request(judge: &Judge) -> Result<Value, String> {
    let (test, options) = (judge.test, &judge.context.options);
    let environment = judge.outside_environment()?;
    let changes = environment
        .iter()
        .filter(|(name, _)| environment.is_changed(&name.to_string_lossy()))
        .map(|(name, value)| [name, value].map(OsText::of));
    Ok(json!({
        "environment": Vec::from_iter(changes),
        "timeout": judge.timeout().unwrap_or_default().as_secs_f64(),
        "marks": {
            "xfail": options.xfail.contains(test),
            "xfail_not": options.xfail_not.contains(test),
            "exclude_xfail": options.excludes_xfail,
            "unsupported_not": options.unsupported_not.contains(test),
        },
    }))
}

fn unheeded_flags(judge: &Judge) -> Option<Diagnostic> {
    let options = &judge.context.options;
    let message = "lit's own runner ran this test, so --builtin and --opt had no effect";
    (!options.builtin.0.is_empty() || options.opt.is_some())
        .then(|| Diagnostic::warning(None, message))
}

/// Where the lit package is missing, a subclass of ShTest hands its RUN lines back.
fn run_natively(judge: &Judge, test: &Test) -> Value {
    let plain = Judge {
        test,
        temp_base: OnceCell::new(),
        ..*judge
    };
    let result = plain.verdict();
    json!({
        "code": result.code.name(),
        "output": result.log.render(test),
        "attempts": [result.attempts, result.allowed_attempts],
    })
}

impl From<Answer> for TestResult {
    fn from(answer: Answer) -> Self {
        let results = |answers: Vec<(String, Answer)>| {
            let result = |(name, answer): (String, Answer)| (name, answer.into());
            answers.into_iter().map(result).collect()
        };
        let (name, label, is_failure) = &answer.code;
        Self {
            elapsed: Duration::try_from_secs_f64(answer.elapsed.unwrap_or(0.0)).unwrap_or_default(),
            attempts: answer.attempts,
            allowed_attempts: answer.allowed_attempts.unwrap_or(answer.attempts),
            missing_features: answer.missing_features,
            metrics: answer.metrics,
            micro_results: results(answer.micro_results),
            cases: answer.cases.map(results),
            ..Self::new(Code::named(name, label, *is_failure), answer.output)
        }
    }
}

/// Shows the command that failed a test to the `test_updaters` that its config has added, and
/// returns what they said. `commands` are the test's RUN lines. With a `source_root`, they look
/// for the test there.
pub fn call_test_updaters(
    test: &Test,
    source_root: Option<&Path>,
    failed: &Record,
    commands: &[String],
    job: &Job,
) -> Result<Vec<String>, String> {
    let failed = json!({
        "args": *failed.args,
        "exitCode": failed.status,
        "stdout": String::from_utf8_lossy(&failed.stdout),
        "stderr": String::from_utf8_lossy(&failed.stderr),
    });
    let arguments = json!({
        "failed": failed,
        "commands": commands,
        "source_root": source_root.map(Path::to_string_lossy),
    });
    let mut worker = Worker::call(test, "update", arguments)?;
    loop {
        match next_message(&mut worker, job)? {
            Some(Message::Done(said)) => {
                worker.release();
                return Ok(said);
            }
            Some(Message::Raised(traceback)) => {
                return Err(format!("a test updater failed:\n{traceback}"));
            }
            Some(Message::Attempt) => {}
            Some(Message::Run(_)) => return Err("a test updater tried to run a test".into()),
            None => return Err("a test updater was stopped".into()),
        }
    }
}
