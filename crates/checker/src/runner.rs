//! Hands tests to worker threads, and keeps the clock from the calling thread.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Barrier, Mutex, Weak};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use costlit_shell::{Job, Stop, platform};
use costlit_suite::Test;

use crate::context::{Context, lock};
use crate::judge::Judge;
use crate::{Code, Options, TestResult, formats, render};

/// How often the clock is read. Results are taken in batches too, which spares the workers a
/// context switch for each test.
const TICK: Duration = Duration::from_millis(20);
/// How long a stopped test's processes get to end by themselves.
const GRACE: Duration = Duration::from_millis(300);
/// How long a stopped test's thread is waited for. A tool that hangs in process cannot be killed.
const ABANDON_AFTER: Duration = Duration::from_millis(1500);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// `index` is the test's place in the list given to [`run`]. A test that is skipped has no event.
    Finished {
        index: usize,
        result: Box<TestResult>,
    },
    /// No more tests will start, and those that are running are being ended.
    Stopping(StopReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    Interrupt,
    MaxFailures,
    MaxTime,
}

/// Runs `tests`, starting them in order. `on_event` is called on this thread.
pub fn run(tests: Vec<Test>, options: Options, on_event: &mut dyn FnMut(Event)) -> io::Result<()> {
    let workers = options.workers.max(1);
    let (messages, inbox) = mpsc::channel();
    let shared = Arc::new(Shared {
        queue: Mutex::new(Queue {
            waiting: 0..tests.len(),
            failures: 0,
        }),
        tests,
        context: Context::new(options),
        messages,
        supervisor: thread::current(),
    });
    let pool = thread_pool(workers)?;
    // A thread helps with other tests' RUN lines only once it has no tests left. Without the
    // barrier it could take up its own loop in the middle of one, and hold that test up.
    let (for_workers, barrier) = (shared.clone(), Barrier::new(workers));
    pool.spawn_broadcast(move |_| {
        barrier.wait();
        for_workers.work();
    });

    let mut supervisor = Supervisor {
        shared: &shared,
        on_event,
        running: HashMap::new(),
        is_done: vec![false; shared.tests.len()],
        done: 0,
        failures: 0,
        started: Instant::now(),
        is_stopping: false,
    };
    while supervisor.done < lock(&shared.queue).waiting.end {
        thread::park_timeout(TICK);
        inbox
            .try_iter()
            .for_each(|message| supervisor.receive(message));
        supervisor.check_clock()?;
    }
    shared.context.clean_up();
    Ok(())
}

/// Threads that are fit to run tests on. With 0, there is one for each core.
pub fn thread_pool(threads: usize) -> io::Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    builder.num_threads(threads).build().map_err(|error| {
        io::Error::other(format!(
            "cannot start the threads: {error}; try a smaller -j"
        ))
    })
}

struct Shared {
    tests: Vec<Test>,
    queue: Mutex<Queue>,
    context: Context,
    messages: Sender<Message>,
    supervisor: Thread,
}

struct Queue {
    waiting: Range<usize>,
    failures: usize,
}

impl Queue {
    fn close(&mut self) {
        self.waiting.end = self.waiting.start;
    }
}

enum Message {
    Attempting(usize, Attempt),
    Finished(usize, Box<TestResult>),
}

struct Attempt {
    job: Weak<Job>,
    started: Instant,
    timeout: Option<Duration>,
    stopped: Option<Instant>,
}

impl Shared {
    fn work(&self) {
        let next = || lock(&self.queue).waiting.next();
        while let Some(index) = next() {
            let result = self.judge(index);
            let is_failure = result.code.is_failure();
            self.send(Message::Finished(index, Box::new(result)));
            let mut queue = lock(&self.queue);
            queue.failures += usize::from(is_failure);
            if Some(queue.failures) == self.context.options.max_failures {
                queue.close();
            }
        }
        self.supervisor.unpark();
    }

    fn judge(&self, index: usize) -> TestResult {
        let started = Instant::now();
        let begin = |timeout| {
            let job = Arc::new(Job::default());
            let attempt = Attempt {
                job: Arc::downgrade(&job),
                started: Instant::now(),
                timeout,
                stopped: None,
            };
            self.send(Message::Attempting(index, attempt));
            job
        };
        let judge = Judge {
            context: &self.context,
            test: &self.tests[index],
            index,
            begin: &begin,
            temp_base: OnceCell::new(),
        };
        let result = panic::catch_unwind(AssertUnwindSafe(|| formats::run(&judge)))
            .unwrap_or_else(|_| TestResult::new(Code::Unresolved, "costlit crashed on this test"));
        TestResult {
            started,
            elapsed: started.elapsed(),
            ..result
        }
    }

    fn send(&self, message: Message) {
        // Nobody listens to a worker that was abandoned.
        let _ = self.messages.send(message);
    }
}

struct Supervisor<'a> {
    shared: &'a Arc<Shared>,
    on_event: &'a mut dyn FnMut(Event),
    running: HashMap<usize, Attempt>,
    is_done: Vec<bool>,
    done: usize,
    failures: usize,
    started: Instant,
    is_stopping: bool,
}

impl Supervisor<'_> {
    fn receive(&mut self, message: Message) {
        match message {
            Message::Attempting(index, _) | Message::Finished(index, _) if self.is_done[index] => {}
            Message::Attempting(index, attempt) => drop(self.running.insert(index, attempt)),
            Message::Finished(index, result) => self.finish(index, result),
        }
    }

    fn finish(&mut self, index: usize, result: Box<TestResult>) {
        self.running.remove(&index);
        self.is_done[index] = true;
        self.done += 1;
        let limit = self.shared.context.options.max_failures;
        if self.is_stopping && result.code == Code::Skipped || Some(self.failures) == limit {
            return;
        }
        self.failures += usize::from(result.code.is_failure());
        (self.on_event)(Event::Finished { index, result });
        if Some(self.failures) == limit {
            self.stop(StopReason::MaxFailures);
        }
    }

    fn stop(&mut self, reason: StopReason) {
        if !self.is_stopping {
            self.is_stopping = true;
            lock(&self.shared.queue).close();
            (self.on_event)(Event::Stopping(reason));
        }
    }

    fn check_clock(&mut self) -> io::Result<()> {
        if platform::is_interrupted() {
            self.stop(StopReason::Interrupt);
        } else if self
            .shared
            .context
            .options
            .max_time
            .is_some_and(|limit| self.started.elapsed() > limit)
        {
            self.stop(StopReason::MaxTime);
        }
        let is_stopping = self.is_stopping;
        let hung = self
            .running
            .iter_mut()
            .filter_map(|(&index, attempt)| Some((index, attempt.enforce(is_stopping)?)));
        for (index, result) in hung.collect::<Vec<_>>() {
            self.finish(index, Box::new(result));
            let shared = self.shared.clone();
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn(move || shared.work())?;
        }
        Ok(())
    }
}

impl Attempt {
    /// Asks, then forces, the attempt to end when its time is up. Gives a verdict if even that fails.
    fn enforce(&mut self, is_stopping: bool) -> Option<TestResult> {
        let reached = self
            .timeout
            .filter(|&timeout| self.started.elapsed() > timeout);
        if reached.is_none() && !is_stopping {
            return None;
        }
        let job = self.job.upgrade()?;
        job.stop(if reached.is_some() {
            Stop::Timeout
        } else {
            Stop::Interrupt
        });
        let waited = self.stopped.get_or_insert_with(Instant::now).elapsed();
        if waited > GRACE {
            job.kill();
        }
        let result = match reached {
            _ if waited < ABANDON_AFTER => return None,
            Some(timeout) => TestResult::new(
                Code::Timeout,
                render::timeout_note(timeout) + "A built-in command did not stop.\n",
            ),
            None => TestResult::new(Code::Skipped, ""),
        };
        Some(TestResult {
            started: self.started,
            elapsed: self.started.elapsed(),
            ..result
        })
    }
}
