//! Runs outside programs, and serves all their pipes from the calling thread.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::stage::{Action, Stage};
use crate::streams::{Sink, Streams};
use crate::{Host, Job, LineError, MAX_BYTES, Record, Shell, platform};

/// How long silent pipes are waited for before asking whether the job was stopped.
const PATIENCE: Duration = Duration::from_millis(100);

/// Runs neighbouring programs of a pipeline. The first reads `input`.
pub(crate) fn run(
    stages: &[Stage],
    input: &[u8],
    shell: &Shell,
    host: &dyn Host,
    job: &Job,
) -> Result<Vec<Record>, LineError> {
    let mut group = Group {
        ids: Vec::new(),
        captures: Vec::new(),
        feed: None,
        upstream: None,
    };
    let served = group
        .start_all(stages, input, shell, host, job)
        .and_then(|()| group.serve(input, stages, job));
    if served.is_err() {
        group.ids.iter().copied().for_each(platform::kill_tree);
    }
    let mut records = Vec::new();
    for (stage, &id) in stages.iter().zip(&group.ids) {
        let status = platform::wait_without_reaping(id)
            .map_err(|error| LineError::Start(stage.name().into(), error))?;
        records.push(stage.record(status));
    }
    served?;
    for capture in group.captures {
        let record = &mut records[capture.stage];
        *(if capture.is_errors {
            &mut record.stderr
        } else {
            &mut record.stdout
        }) = capture.bytes;
    }
    Ok(records)
}

struct Group {
    ids: Vec<u32>,
    captures: Vec<Capture>,
    /// The pipe into the first program.
    feed: Option<PipeWriter>,
    /// The pipe that the next program to start will read.
    upstream: Option<PipeReader>,
}

struct Capture {
    stage: usize,
    is_errors: bool,
    /// `None` once it has ended.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Group {
    fn start_all(
        &mut self,
        stages: &[Stage],
        input: &[u8],
        shell: &Shell,
        host: &dyn Host,
        job: &Job,
    ) -> Result<(), LineError> {
        for (index, stage) in stages.iter().enumerate() {
            let Action::Outside(path) = &stage.action else {
                unreachable!("grouped by action")
            };
            let streams = Streams::open(stage.redirects, shell, host)?;
            let mut start = || {
                if index == 0 && !input.is_empty() {
                    let (reader, writer) = io::pipe()?;
                    platform::set_nonblocking(&writer);
                    (self.upstream, self.feed) = (Some(reader), Some(writer));
                }
                let mut command = command_for(stage, path, shell, host)?;
                self.connect(&mut command, &streams, index + 1 == stages.len())?;
                job.spawn(&mut command)
            };
            let id = start().map_err(|error| LineError::Start(stage.name().into(), error))?;
            self.ids.push(id);
        }
        Ok(())
    }

    fn connect(
        &mut self,
        command: &mut Command,
        streams: &Streams,
        is_last: bool,
    ) -> io::Result<()> {
        command.stdin(match (&streams.input, self.upstream.take()) {
            (Some(path), _) => File::open(path)?.into(),
            (None, Some(pipe)) => pipe.into(),
            (None, None) => Stdio::null(),
        });
        match (&streams.stdout, &streams.stderr) {
            (sink @ Sink::Onward, Sink::Onward) | (sink @ Sink::Errors, Sink::Errors) => {
                let pipe = self.pipe_to(sink, is_last)?;
                command.stdout(pipe.try_clone()?).stderr(pipe);
            }
            (stdout, stderr) => {
                command
                    .stdout(self.stdio(stdout, is_last)?)
                    .stderr(self.stdio(stderr, is_last)?);
            }
        }
        Ok(())
    }

    fn stdio(&mut self, sink: &Sink, is_last: bool) -> io::Result<Stdio> {
        Ok(match sink {
            Sink::Nowhere => Stdio::null(),
            Sink::File(file) => file.try_clone()?.into(),
            Sink::Onward | Sink::Errors => self.pipe_to(sink, is_last)?.into(),
        })
    }

    fn pipe_to(&mut self, sink: &Sink, is_last: bool) -> io::Result<PipeWriter> {
        let (reader, writer) = io::pipe()?;
        let is_errors = matches!(sink, Sink::Errors);
        if is_errors || is_last {
            let stage = self.ids.len();
            self.captures.push(Capture {
                stage,
                is_errors,
                pipe: Some(reader),
                bytes: Vec::new(),
            });
        } else {
            self.upstream = Some(reader);
        }
        Ok(writer)
    }

    /// Feeds and drains the pipes until all are closed or the job is stopped.
    fn serve(&mut self, mut input: &[u8], stages: &[Stage], job: &Job) -> Result<(), LineError> {
        let mut chunk = [0; 32 << 10];
        while job.stopped().is_none() {
            self.feed_some(&mut input);
            let mut open: Vec<_> = self
                .captures
                .iter_mut()
                .filter(|capture| capture.pipe.is_some())
                .collect();
            if open.is_empty() && self.feed.is_none() {
                break;
            }
            let pipes = open.iter().filter_map(|capture| capture.pipe.as_ref());
            let ready = platform::wait_for_pipes(pipes, self.feed.as_ref(), PATIENCE);
            for (capture, _) in open.iter_mut().zip(ready).filter(|(_, is_ready)| *is_ready) {
                match capture.pipe.as_ref().map(|mut pipe| pipe.read(&mut chunk)) {
                    Some(Ok(count @ 1..)) if capture.bytes.len() + count > MAX_BYTES => {
                        return Err(LineError::TooMuchOutput(
                            stages[capture.stage].name().into(),
                        ));
                    }
                    Some(Ok(count @ 1..)) => capture.bytes.extend_from_slice(&chunk[..count]),
                    Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => capture.pipe = None,
                }
            }
        }
        Ok(())
    }

    fn feed_some(&mut self, input: &mut &[u8]) {
        let Some(pipe) = &mut self.feed else { return };
        match pipe.write(input) {
            Ok(count) if count < input.len() => *input = &input[count..],
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            // All is written, or the program has stopped reading.
            _ => self.feed = None,
        }
    }
}

fn command_for(stage: &Stage, path: &Path, shell: &Shell, host: &dyn Host) -> io::Result<Command> {
    let mut environment = stage.environment.clone();
    host.prepare_outside(&mut environment)?;
    let mut command = Command::new(path);
    // A program that stands in for the name, as `--opt` arranges, is told its own.
    if path.ends_with(stage.name()) {
        platform::name_program(&mut command, stage.name());
    }
    command
        .args(stage.args())
        .current_dir(&shell.directory)
        .env_clear()
        .envs(environment.iter());
    shell.limits.apply_to(&mut command);
    Ok(command)
}
