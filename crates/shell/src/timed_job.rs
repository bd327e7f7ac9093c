//! A job with a time limit, for commands that no runner watches over.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::{Job, Stop};

#[derive(Debug)]
pub struct TimedJob {
    job: Arc<Job>,
    /// Dropping it ends the watch.
    _running: Sender<()>,
}

impl TimedJob {
    /// A limit of zero is none.
    pub fn new(limit: Option<Duration>) -> Self {
        let job = Arc::new(Job::default());
        let (running, ended) = mpsc::channel();
        if let Some(limit) = limit.filter(|limit| !limit.is_zero()) {
            let watched = Arc::downgrade(&job);
            thread::spawn(move || {
                if ended.recv_timeout(limit) == Err(RecvTimeoutError::Timeout)
                    && let Some(job) = watched.upgrade()
                {
                    job.stop(Stop::Timeout);
                    job.kill();
                }
            });
        }
        Self {
            job,
            _running: running,
        }
    }
}

impl Deref for TimedJob {
    type Target = Job;

    fn deref(&self) -> &Job {
        &self.job
    }
}
