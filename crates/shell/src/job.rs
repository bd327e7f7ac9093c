//! The processes of one test, and the switch that ends them.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::platform;

/// Why a job was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    Timeout,
    Interrupt,
}

/// Everything that one test starts. Another thread may stop it; dropping it ends what is left.
///
/// Each child leads its own process group and is not reaped until the job is dropped, so a signal
/// to its group can never reach a stranger who was given the same id.
#[derive(Debug, Default)]
pub struct Job {
    stop: OnceLock<Stop>,
    children: Mutex<Vec<Child>>,
}

impl Job {
    /// Asks every process to end, and lets no more start.
    pub fn stop(&self, reason: Stop) {
        if self.stop.set(reason).is_ok() {
            platform::terminate_trees(&self.ids());
        }
    }

    /// Ends every process at once.
    pub fn kill(&self) {
        self.children()
            .iter()
            .for_each(|child| platform::kill_tree(child.id()));
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.stop.get().copied()
    }

    /// Starts a process and returns its id.
    pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<u32> {
        let child = platform::spawn_group_leader(command)?;
        let id = child.id();
        self.children().push(child);
        if self.stopped().is_some() {
            platform::kill_tree(id);
        }
        Ok(id)
    }

    fn ids(&self) -> Vec<u32> {
        self.children().iter().map(Child::id).collect()
    }

    fn children(&self) -> MutexGuard<'_, Vec<Child>> {
        self.children.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        for child in self.children().iter_mut() {
            platform::kill_group(child.id());
            let _ = child.wait();
        }
    }
}
