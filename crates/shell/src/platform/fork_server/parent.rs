//! The thread that starts the servers, and so becomes the parent of all their forks.
//!
//! A worker would not do. When a thread ends its children pass to the main one, which reaps them
//! as orphans.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;

type Task = Box<dyn FnOnce() + Send>;

/// The thread ends when this is dropped.
pub(super) struct Parent(Sender<Task>);

impl Parent {
    pub(super) fn new() -> io::Result<Self> {
        let (sender, tasks) = mpsc::channel::<Task>();
        thread::Builder::new().spawn(|| tasks.into_iter().for_each(|task| task()))?;
        Ok(Self(sender))
    }

    pub(super) fn run<Value: Send + 'static>(
        &self,
        task: impl FnOnce() -> Value + Send + 'static,
    ) -> Option<Value> {
        let (sender, value) = mpsc::channel();
        self.0
            .send(Box::new(move || drop(sender.send(task()))))
            .ok()?;
        value.recv().ok()
    }
}
