//! Sees that nothing outlives a command, however it ends.
//!
//! The command runs on a thread of its own. On Linux the main thread adopts every descendant whose
//! parent has gone, so its children are exactly those that nobody else waits for.

use std::io::{self, Read, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};
use std::{iter, panic, thread};

use crate::processes::{self, Process};
use crate::{cleanup, job, platform, signals};

/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;
/// How often orphans are looked after.
const TICK: Duration = Duration::from_millis(50);
/// How long processes get to end by themselves.
const GRACE: Duration = Duration::from_millis(300);
/// How long a command that catches interrupts gets to answer one, and a file to be replaced.
const PATIENCE: Duration = Duration::from_secs(10);

/// Runs `command`, then ends every process that it has left. A signal that the command does not
/// [catch](platform::catch_interrupts) ends those processes, runs the [`cleanup`], and ends this
/// process. Call it from the main thread.
pub fn supervise<Value: Send>(command: impl FnOnce() -> Value + Send) -> io::Result<Value> {
    let supervisor = Supervisor::new();
    let (mut bell, mut ringer) = signals::listen()?;
    let is_done = AtomicBool::new(false);
    let outcome = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, || {
            let outcome = panic::catch_unwind(panic::AssertUnwindSafe(command));
            is_done.store(true, SeqCst);
            // The next tick would do as well.
            let _ = ringer.write(&[0]);
            outcome
        })?;
        let mut interrupted = None;
        while !is_done.load(SeqCst) {
            if platform::wait_for_pipes(iter::once(&bell), None, TICK)[0] {
                let _ = bell.read(&mut [0]);
            }
            if signals::is_interrupted()
                && interrupted.get_or_insert_with(Instant::now).elapsed() > PATIENCE
            {
                signals::stop_catching_interrupts();
            }
            supervisor.obey_signal();
            if platform::reap_orphans() {
                job::kill_leftovers();
            }
        }
        io::Result::Ok(worker.join().flatten())
    })?;
    supervisor.obey_signal();
    supervisor.end_descendants();
    Ok(outcome.unwrap_or_else(|payload| panic::resume_unwind(payload)))
}

struct Supervisor {
    /// Children from before this program started, such as the `tee` of `costlit > >(tee log)`.
    inherited: Vec<Process>,
}

impl Supervisor {
    fn new() -> Self {
        platform::adopt_orphans();
        Self {
            inherited: match platform::has_children() {
                true => processes::families(&Process::is_our_child),
                false => Vec::new(),
            },
        }
    }

    fn obey_signal(&self) {
        if signals::must_end() {
            wait_while(cleanup::has_open_sections, PATIENCE);
            self.end_descendants();
            cleanup::run_actions();
            signals::end_by_signal();
        }
    }

    fn end_descendants(&self) {
        if !platform::has_children() {
            return;
        }
        let is_ours = |process: &Process| {
            process.is_our_child() && !self.inherited.iter().any(|it| it.is_same(process))
        };
        let members = processes::families(&is_ours);
        members.iter().for_each(Process::terminate);
        let is_left = |process: &Process| {
            is_ours(process) || members.iter().any(|member| member.is_same(process))
        };
        let are_any_left = || !members.is_empty() && !processes::families(&is_left).is_empty();
        if wait_while(are_any_left, GRACE) {
            processes::kill_families(&is_left);
            wait_while(are_any_left, GRACE);
        }
        platform::reap_orphans();
    }
}

/// Says whether `condition` still holds after `limit`.
fn wait_while(condition: impl Fn() -> bool, limit: Duration) -> bool {
    let started = Instant::now();
    while condition() {
        if started.elapsed() > limit {
            return true;
        }
        thread::sleep(Duration::from_millis(2));
    }
    false
}
