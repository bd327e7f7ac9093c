//! Runs a pipeline. Neighbouring outside programs run together, joined by pipes; a command that
//! runs in process waits for all of its input and hands on a buffer.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use crate::builtins::Builtin;
use crate::call::Input;
use crate::stage::{Action, Stage};
use crate::streams::Streams;
use crate::{Call, Host, Job, LineError, Output, Pipeline, Record, Shell, Transcript, outside};

const ENV_WARNING: &str =
    "this pipeline fails, but lit passes any in which `env` has no command; use `printenv`";

/// Runs `pipeline`, adds its commands to `transcript` and returns its status.
pub(crate) fn run(
    shell: &mut Shell,
    pipeline: &Pipeline,
    host: &dyn Host,
    job: &Job,
    transcript: &mut Transcript,
) -> Result<i32, LineError> {
    let has_neighbours = pipeline.commands.len() > 1;
    let stages = pipeline
        .commands
        .iter()
        .map(|command| Stage::new(command, has_neighbours, shell, host));
    let mut stages = stages.collect::<Result<Vec<_>, _>>()?;
    let stands_alone = |stage: &&Stage| matches!(stage.action, Action::Builtin(Builtin::Alone(_)));
    if let Some(stage) = stages.iter().find(stands_alone).filter(|_| has_neighbours) {
        return Err(LineError::Usage(format!(
            "'{}' cannot be part of a pipeline",
            stage.name()
        )));
    }

    let records = &mut transcript.commands;
    let first = records.len();
    let is_outside = |stage: &Stage| matches!(stage.action, Action::Outside(_));
    let are_joined = |left: &Stage, right: &Stage| {
        is_outside(left) && is_outside(right) && !right.wants_input_kept(host)
    };
    for group in stages.chunk_by_mut(are_joined) {
        let done = records.len() - first;
        let input: &[u8] = match records[first..].last_mut() {
            Some(previous) => {
                previous.is_piped = true;
                &previous.stdout
            }
            None => &[],
        };
        let is_piped = done + group.len() < pipeline.commands.len();
        let started = Instant::now();
        let finished = match is_outside(&group[0]) {
            true => outside::run(group, input, is_piped, shell, host, job),
            false => match run_in_process(&group[0], input, shell, host, job) {
                Err(LineError::Redirect(..)) if let Some(bash) = &shell.bash => {
                    group[0].hand_to(bash, shell);
                    outside::run(group, input, is_piped, shell, host, job)
                }
                outcome => outcome.map(|record| vec![record]),
            },
        };
        if is_outside(&group[0]) {
            let program = group[0].name().to_owned();
            transcript.times.push((program, started.elapsed()));
        }
        records.extend(finished?);
        if job.stopped().is_some() {
            return Err(LineError::Stopped);
        }
    }
    let mut statuses = records[first..].iter().map(|record| record.status);
    let status = statuses.rfind(|&status| status != 0 || !shell.pipefail);
    let is_bare_env = |stage: &Stage| stage.name() == "env" && !is_outside(stage);
    match status.unwrap_or(0) {
        status if status == 0 || !shell.forgives_env || !stages.iter().any(is_bare_env) => {
            Ok(status)
        }
        _ => {
            transcript.warning = Some(ENV_WARNING);
            Ok(0)
        }
    }
}

fn run_in_process(
    stage: &Stage,
    input: &[u8],
    shell: &mut Shell,
    host: &dyn Host,
    job: &Job,
) -> Result<Record, LineError> {
    let streams = Streams::open(stage.redirects, shell, host)?;
    let run = || -> Result<Output, LineError> {
        if let Action::Builtin(Builtin::Alone(builtin)) = stage.action {
            return builtin(shell, stage.args());
        }
        let call = Call {
            args: stage.args(),
            directory: &shell.directory,
            environment: &stage.environment,
            input: streams
                .input
                .as_deref()
                .map_or(Input::Bytes(input), Input::File),
            job,
        };
        Ok(match stage.action {
            Action::Builtin(Builtin::Filter(builtin)) => builtin(&call),
            _ => host.run(stage.name(), &call),
        })
    };
    let output = panic::catch_unwind(AssertUnwindSafe(run))
        .map_err(|payload| LineError::Panic(stage.name().into(), panic_message(&*payload)))??;
    let mut record = stage.record(output.status, shell);
    record.stdin_file.clone_from(&streams.input);
    streams
        .deliver(output, &mut record)
        .map_err(|error| LineError::Usage(format!("'{}' cannot write: {error}", stage.name())))?;
    Ok(record)
}

fn panic_message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied())
        .unwrap_or("panic")
        .to_owned()
}
