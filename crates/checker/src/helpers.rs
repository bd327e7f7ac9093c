//! Shares the RUN lines of one test with workers that have no test of their own.

use std::cell::Cell;
use std::ops::Range;
use std::sync::{Mutex, RwLock};

use crate::context::lock;

thread_local! {
    /// Whether this thread is in [`with_helpers`], where its own test's clock is running.
    static HAS_OWN_WORK: Cell<bool> = const { Cell::new(false) };
}

/// What `work` gives for each index, in order. The indices are started in order too.
///
/// A parallel iterator would not do: while a thread waits for its helpers it takes up the lines of
/// other tests, and one that hangs there would time this test out.
pub(crate) fn with_helpers<Value: Send>(
    indices: Range<usize>,
    work: impl Fn(usize) -> Option<Value> + Sync,
) -> Vec<Value> {
    let helpers = indices.len().min(rayon::current_num_threads());
    let (waiting, done) = (Mutex::new(indices), Mutex::new(Vec::new()));
    let next = || lock(&waiting).next();
    let take_part = || {
        while let Some(index) = next() {
            let value = work(index);
            lock(&done).extend(value.map(|value| (index, value)));
        }
    };
    let helping = RwLock::new(());
    HAS_OWN_WORK.set(true);
    rayon::in_place_scope(|scope| {
        for _ in 1..helpers {
            scope.spawn(|_| {
                if !HAS_OWN_WORK.get() {
                    let _helping = helping.read();
                    take_part();
                }
            });
        }
        take_part();
        // At the end of the scope this thread would use up the other tests' calls for help.
        drop(helping.write());
    });
    HAS_OWN_WORK.set(false);
    let mut done = std::mem::take(&mut *lock(&done));
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, value)| value).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_thread_that_waits_for_its_helper_takes_up_no_other_work() {
        let pool = crate::thread_pool(3).unwrap();
        let (start, helper_is_busy) = (Barrier::new(3), Barrier::new(3));
        let has_returned = Mutex::new(false);
        let first_test = || {
            let indices = with_helpers(0..2, |index| {
                helper_is_busy.wait();
                if rayon::current_thread_index() != Some(0) {
                    thread::sleep(Duration::from_millis(100));
                }
                Some(index)
            });
            *lock(&has_returned) = true;
            assert_eq!(indices, [0, 1]);
        };
        let second_test = || {
            helper_is_busy.wait();
            let held_up = with_helpers(0..20, |index| {
                let holds_up = rayon::current_thread_index() == Some(0) && !*lock(&has_returned);
                thread::sleep(Duration::from_millis(10));
                holds_up.then_some(index)
            });
            assert!(held_up.is_empty(), "{held_up:?}");
        };
        pool.broadcast(|thread| {
            start.wait();
            match thread.index() {
                0 => first_test(),
                1 => second_test(),
                _ => {}
            }
        });
    }
}
