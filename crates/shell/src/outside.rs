//! Runs outside programs, and serves all their pipes from the calling thread.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;

use crate::job::PATIENCE;
use crate::platform::{NULL_DEVICE, Start};
use crate::stage::{Action, Stage};
use crate::streams::{Sink, Streams};
use crate::{Environment, Host, Job, LineError, MAX_BYTES, Record, Shell, job, platform, signals};

/// How long a program may run before its pipes are first looked at. One that ends sooner then
/// wakes this thread once, and not also for each write and each pipe that it closes.
const SHORT_RUN: Duration = Duration::from_millis(2);

/// How long after a program this process may come to handle a signal that was sent to both.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);

/// Runs neighbouring programs of a pipeline. The first reads `input`. With `is_piped`, what the
/// last one prints is for another command.
pub(crate) fn run(
    stages: &mut [Stage],
    input: &[u8],
    is_piped: bool,
    shell: &Shell,
    host: &dyn Host,
    job: &Job,
) -> Result<Vec<Record>, LineError> {
    let mut group = Group {
        shell,
        host,
        job,
        is_piped,
        ids: Vec::new(),
        input_files: Vec::new(),
        captures: Vec::new(),
        feed: None,
        upstream: None,
    };
    let served = group
        .start_all(stages, input)
        .and_then(|()| group.serve(input, stages));
    if served.is_err() {
        group.ids.iter().copied().for_each(platform::kill_tree);
    }
    let mut records = Vec::new();
    for ((stage, &id), stdin_file) in stages.iter().zip(&group.ids).zip(group.input_files) {
        let status = platform::wait_without_reaping(id)
            .map_err(|error| LineError::Start(stage.name().into(), error))?;
        if signals::ended_with_one(status) && job.stopped().is_none() {
            thread::sleep(SIGNAL_DELAY);
        }
        records.push(Record {
            stdin_file,
            ..stage.record(status, shell)
        });
    }
    served?;
    for mut capture in group.captures {
        let record = &mut records[capture.stage];
        let stream = match capture.is_errors {
            true => &mut record.stderr,
            false => &mut record.stdout,
        };
        capture.bytes.append(stream);
        *stream = capture.bytes;
    }
    Ok(records)
}

struct Group<'a> {
    shell: &'a Shell,
    host: &'a dyn Host,
    job: &'a Job,
    is_piped: bool,
    ids: Vec<u32>,
    input_files: Vec<Option<PathBuf>>,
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

impl Capture {
    /// `None` once the pipe has ended.
    fn read_some(&mut self) -> Option<io::Result<usize>> {
        const LEAST_ROOM: usize = 4 << 10;
        let pipe = self.pipe.as_ref()?;
        self.bytes.reserve(LEAST_ROOM);
        Some(rustix::io::read(pipe, spare_capacity(&mut self.bytes)).map_err(Into::into))
    }
}

impl Group<'_> {
    fn start_all(&mut self, stages: &mut [Stage], input: &[u8]) -> Result<(), LineError> {
        if !input.is_empty() {
            let (reader, writer) =
                io::pipe().map_err(|error| LineError::Start(stages[0].name().into(), error))?;
            platform::set_nonblocking(&writer);
            (self.upstream, self.feed) = (Some(reader), Some(writer));
        }
        let count = stages.len();
        for (index, stage) in stages.iter_mut().enumerate() {
            let (upstream, is_last) = (self.upstream.take(), index + 1 == count);
            let started = self.start(stage, upstream.as_ref(), is_last);
            match &self.shell.bash {
                Some(bash) if started.is_err() => {
                    self.captures.retain(|capture| capture.stage != index);
                    stage.hand_to(bash, self.shell);
                    self.start(stage, upstream.as_ref(), is_last)?;
                }
                _ => started?,
            }
        }
        Ok(())
    }

    fn start(
        &mut self,
        stage: &Stage,
        upstream: Option<&PipeReader>,
        is_last: bool,
    ) -> Result<(), LineError> {
        let streams = Streams::open(stage.redirects, self.shell, self.host)?;
        let mut spawn = || {
            let Action::Outside(launch) = &stage.action else {
                unreachable!("grouped by action")
            };
            let environment = self.environment_for(stage)?;
            let stdin = match (&streams.input, upstream) {
                (None, Some(pipe)) => pipe.try_clone()?.into(),
                (file, _) => File::open(file.as_deref().unwrap_or(NULL_DEVICE.as_ref()))?.into(),
            };
            let [stdout, stderr] = self.outputs(&streams, is_last)?;
            let start = Start {
                path: &launch.path,
                words: &launch.words,
                directory: &self.shell.directory,
                environment: &environment,
                limits: &self.shell.limits,
                streams: [stdin, stdout, stderr],
            };
            self.job.spawn(&start, self.host.fork_servers(&launch.path))
        };
        let id = spawn().map_err(|error| LineError::Start(stage.name().into(), error))?;
        self.ids.push(id);
        self.input_files.push(streams.input);
        Ok(())
    }

    fn environment_for(&self, stage: &Stage) -> io::Result<Environment> {
        let mut environment = stage.environment.clone();
        self.host.prepare_outside(&mut environment)?;
        if !environment.is_changed(job::MARK) {
            environment.set(job::MARK, self.job.mark());
        }
        Ok(environment)
    }

    /// Standard output and standard error.
    fn outputs(&mut self, streams: &Streams, is_last: bool) -> io::Result<[OwnedFd; 2]> {
        let stdout = self.output(&streams.stdout, is_last)?;
        let stderr = match (&streams.stdout, &streams.stderr) {
            (Sink::Onward, Sink::Onward) | (Sink::Errors, Sink::Errors) => stdout.try_clone()?,
            (_, sink) => self.output(sink, is_last)?,
        };
        Ok([stdout, stderr])
    }

    fn output(&mut self, sink: &Sink, is_last: bool) -> io::Result<OwnedFd> {
        Ok(match sink {
            Sink::Nowhere => File::options().write(true).open(NULL_DEVICE)?.into(),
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
    fn serve(&mut self, mut input: &[u8], stages: &[Stage]) -> Result<(), LineError> {
        if let (Some(&last), None) = (self.ids.last(), &self.feed) {
            platform::wait_briefly(last, SHORT_RUN);
        }
        let mut looked = Instant::now();
        while self.job.stopped().is_none() {
            let is_due = looked.elapsed() >= PATIENCE;
            let is_last_round = is_due && self.only_daemons_are_left();
            if is_due {
                looked = Instant::now();
            }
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
                match capture.read_some() {
                    Some(Ok(1..)) if capture.bytes.len() > MAX_BYTES => {
                        return Err(LineError::TooMuchOutput(
                            stages[capture.stage].name().into(),
                        ));
                    }
                    Some(Ok(1..)) => {}
                    Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => capture.pipe = None,
                }
            }
            if is_last_round {
                for mut pipe in open.iter_mut().filter_map(|capture| capture.pipe.take()) {
                    thread::spawn(move || io::copy(&mut pipe, &mut io::sink()));
                }
                break;
            }
        }
        Ok(())
    }

    /// bash goes on once the programs have ended, even if what they started still holds the log.
    fn only_daemons_are_left(&self) -> bool {
        let is_awaited = |it: &Capture| self.is_piped && !it.is_errors && it.pipe.is_some();
        self.shell.bash.is_some()
            && !self.captures.iter().any(is_awaited)
            && self.ids.iter().all(|&id| platform::has_ended(id))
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
