//! What must be finished or undone when a signal ends a [supervised](crate::supervise) command.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::{fs, io, mem, thread};

use tempfile::TempDir;

use crate::{lock, signals};

type Action = Box<dyn FnOnce() + Send>;

static ACTIONS: Mutex<BTreeMap<usize, Action>> = Mutex::new(BTreeMap::new());
static ACTIONS_MADE: AtomicUsize = AtomicUsize::new(0);
static OPEN_SECTIONS: AtomicUsize = AtomicUsize::new(0);

/// See [`uninterrupted`].
#[derive(Debug)]
#[must_use]
pub struct Uninterrupted(());

/// Makes a signal wait for a short piece of work. Once a signal is ending the command, this never
/// returns, so the work is done whole or not begun. Such pieces must not nest.
pub fn uninterrupted() -> Uninterrupted {
    OPEN_SECTIONS.fetch_add(1, SeqCst);
    let section = Uninterrupted(());
    if signals::must_end() {
        drop(section);
        loop {
            thread::park();
        }
    }
    section
}

impl Drop for Uninterrupted {
    fn drop(&mut self) {
        OPEN_SECTIONS.fetch_sub(1, SeqCst);
    }
}

/// See [`on_signal`].
#[derive(Debug)]
#[must_use]
pub struct OnSignal(usize);

/// Runs `action` if a signal ends the command while the guard is alive.
pub fn on_signal(action: impl FnOnce() + Send + 'static) -> OnSignal {
    let number = ACTIONS_MADE.fetch_add(1, SeqCst);
    lock(&ACTIONS).insert(number, Box::new(action));
    OnSignal(number)
}

impl Drop for OnSignal {
    fn drop(&mut self) {
        lock(&ACTIONS).remove(&self.0);
    }
}

/// A folder that is removed when it is dropped, or when a signal ends the command.
#[derive(Debug)]
pub struct TempFolder {
    folder: TempDir,
    _removal: OnSignal,
}

impl TempFolder {
    pub fn new() -> io::Result<Self> {
        let _whole = uninterrupted();
        let folder = tempfile::Builder::new().prefix("costlit-").tempdir()?;
        let path = folder.path().to_owned();
        Ok(Self {
            folder,
            _removal: on_signal(move || drop(fs::remove_dir_all(path))),
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub(crate) fn has_open_sections() -> bool {
    OPEN_SECTIONS.load(SeqCst) > 0
}

/// Runs what [`on_signal`] was given, the latest first.
pub(crate) fn run_actions() {
    let actions = mem::take(&mut *lock(&ACTIONS));
    actions.into_values().rev().for_each(|action| action());
}
