//! The processes of one test, and the switch that ends them.
//!
//! They stay in this process's group, as under lit: in groups of their own, the terminal would
//! suspend them, and `setsid` would return before its program does. So they are found by their
//! parents instead, and those whose parents have gone by a mark in their environment.

use std::collections::BTreeSet;
use std::io;
use std::process;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use crate::platform::{self, ForkServers, Start};
use crate::processes::{self, Process};
use crate::{cleanup, lock, signals};

/// The variable that names the job which started a process.
pub(crate) const MARK: &str = "COSTLIT_JOB";

/// How long a silent process is waited for before asking whether its job was stopped.
pub(crate) const PATIENCE: Duration = Duration::from_millis(100);

static MARKS_MADE: AtomicU64 = AtomicU64::new(0);
static LIVE_MARKS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
static HAS_JOB_ENDED: AtomicBool = AtomicBool::new(false);

/// Why a job was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    Timeout,
    Interrupt,
}

/// Everything that one test starts. Another thread may stop it.
#[derive(Debug, Default)]
pub struct Job {
    stop: OnceLock<Stop>,
    mark: OnceLock<String>,
    /// None is reaped until the job is dropped, so no stranger can be given its id.
    children: Mutex<Vec<u32>>,
    adopted: Mutex<Vec<u32>>,
    /// Those that were asked to end. They may have lost their parents since.
    asked: Mutex<Vec<Process>>,
}

/// See [`Job::adopt`].
#[must_use]
pub struct Adoption<'a>(&'a Job, u32);

impl Job {
    /// Asks every process to end, and lets no more start.
    pub fn stop(&self, reason: Stop) {
        let mut asked = lock(&self.asked);
        if self.stop.set(reason).is_ok() {
            *asked = processes::families(&self.roots(&[]));
            asked.iter().for_each(Process::terminate);
        }
    }

    /// Ends every process at once.
    pub fn kill(&self) {
        processes::kill_families(&self.roots(&lock(&self.asked)));
    }

    pub fn stopped(&self) -> Option<Stop> {
        let interrupt = || signals::is_interrupted().then_some(Stop::Interrupt);
        self.stop.get().copied().or_else(interrupt)
    }

    /// Counts a process that the caller has not reaped as the job's, while the guard is alive.
    pub fn adopt(&self, id: u32) -> Adoption<'_> {
        lock(&self.adopted).push(id);
        Adoption(self, id)
    }

    /// The value of [`MARK`] for the job's programs.
    pub(crate) fn mark(&self) -> &str {
        self.mark.get_or_init(|| {
            let mark = format!("{}{}", mark_prefix(), MARKS_MADE.fetch_add(1, SeqCst));
            lock(&LIVE_MARKS).insert(mark.clone());
            mark
        })
    }

    /// Starts a process and returns its id.
    pub(crate) fn spawn(&self, start: &Start, servers: Option<&ForkServers>) -> io::Result<u32> {
        let _whole = cleanup::uninterrupted();
        let forked = servers.and_then(|servers| servers.fork(start, self));
        let id = forked.map_or_else(|| start.spawn(), Ok)?;
        lock(&self.children).push(id);
        if self.stopped().is_some() {
            processes::kill_tree(id);
        }
        Ok(id)
    }

    fn roots(&self, known: &[Process]) -> impl Fn(&Process) -> bool {
        let mut ids = lock(&self.adopted).clone();
        ids.extend(lock(&self.children).iter());
        let is_marked = |process: &Process| {
            self.mark
                .get()
                .is_some_and(|mark| process.variable(MARK).as_ref() == Some(mark))
        };
        move |process| {
            ids.contains(&process.id)
                || known.iter().any(|it| it.is_same(process))
                || process.is_our_child() && is_marked(process)
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if self.stopped().is_some() {
            self.kill();
        }
        for &id in lock(&self.children).iter() {
            platform::kill_and_reap(id);
        }
        if let Some(mark) = self.mark.get() {
            lock(&LIVE_MARKS).remove(mark);
            HAS_JOB_ENDED.store(true, SeqCst);
        }
    }
}

impl Drop for Adoption<'_> {
    fn drop(&mut self) {
        lock(&self.0.adopted).retain(|&id| id != self.1);
    }
}

fn mark_prefix() -> String {
    format!("{}.", process::id())
}

/// Kills what ended jobs have left in the background. A daemon with a group of its own may serve
/// other tests too, and lives until the run ends.
pub(crate) fn kill_leftovers() {
    if !HAS_JOB_ENDED.swap(false, SeqCst) {
        return;
    }
    let (group, prefix) = (processes::own_group(), mark_prefix());
    let has_ended = |mark: String| mark.starts_with(&prefix) && !lock(&LIVE_MARKS).contains(&mark);
    processes::kill_families(&|process| {
        process.is_our_child()
            && process.group == group
            && process.variable(MARK).is_some_and(has_ended)
    });
}
