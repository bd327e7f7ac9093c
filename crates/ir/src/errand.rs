//! Work that a second thread may do.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

/// The thread that needs its results does the work itself if no other has begun it, so it never
/// waits for a busy pool.
pub(crate) struct Errand<'e, T> {
    run_unless_begun: &'e dyn Fn(),
    results: Receiver<T>,
}

impl<T> Errand<'_, T> {
    /// The next result, or `None` after the last.
    pub(crate) fn wait(&self) -> Option<T> {
        (self.run_unless_begun)();
        self.results.recv().ok()
    }
}

/// Offers `work` to the pool, if there is one, while `main` runs.
pub(crate) fn with_errand<T: Send, R>(
    pool: Option<&ThreadPool>,
    work: impl FnOnce(&Sender<T>) + Send,
    main: impl FnOnce(Errand<'_, T>) -> R,
) -> R {
    let (sender, results) = mpsc::channel();
    let unbegun = Mutex::new(Some((work, sender)));
    let run_unless_begun = &|| {
        let taken = unbegun
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        if let Some((work, sender)) = taken {
            work(&sender);
        }
    };
    let errand = Errand {
        run_unless_begun,
        results,
    };
    let Some(pool) = pool else {
        return main(errand);
    };
    pool.in_place_scope(|scope| {
        scope.spawn(|_| run_unless_begun());
        main(errand)
    })
}
