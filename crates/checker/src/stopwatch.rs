//! Adds up where the time of RUN lines goes.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use crate::context::lock;
use crate::tools::base_name;

/// Shared by the workers of a run.
#[derive(Debug, Default)]
pub struct Stopwatch(Mutex<Times>);

/// Sums over all workers.
#[derive(Clone, Debug, Default)]
pub struct Times {
    /// How long each outside program was waited for, by its name.
    pub programs: HashMap<String, Duration>,
    pub lines: Duration,
    /// From the first line of each attempt to its last. Lines side by side make it the shorter.
    pub attempts: Duration,
    /// How many programs the built-in loader has started, if it was asked for.
    pub forks: Option<usize>,
}

impl Stopwatch {
    pub fn read(&self) -> Times {
        lock(&self.0).clone()
    }

    pub(crate) fn add_line(&self, elapsed: Duration, programs: &[(String, Duration)]) {
        let mut times = lock(&self.0);
        times.lines += elapsed;
        for (program, time) in programs {
            *times.programs.entry(base_name(program).into()).or_default() += *time;
        }
    }

    pub(crate) fn set_forks(&self, count: usize) {
        lock(&self.0).forks = Some(count);
    }

    pub(crate) fn add_attempt(&self, elapsed: Duration) {
        lock(&self.0).attempts += elapsed;
    }
}
