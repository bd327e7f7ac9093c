//! Work that a second thread may do.

use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

/// The thread that needs the result does the work itself if no other has begun it, so it never
/// waits for a busy pool.
pub(crate) struct Errand<'s>(Mutex<Option<Box<dyn FnOnce() + Send + 's>>>);

impl<'s> Errand<'s> {
    pub(crate) fn new(work: impl FnOnce() + Send + 's) -> Self {
        Self(Mutex::new(Some(Box::new(work))))
    }

    /// Offers the errand to the pool while `main` runs.
    pub(crate) fn beside<T>(&self, pool: &ThreadPool, main: impl FnOnce() -> T) -> T {
        pool.in_place_scope(|scope| {
            scope.spawn(|_| self.run_unless_begun());
            main()
        })
    }

    pub(crate) fn run_unless_begun(&self) {
        let work = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(work) = work {
            work();
        }
    }
}
