//! `--watch`: after each save, runs the tests that it affects.
//!
//! It polls, which sees every way of saving a file on every file system.

mod inputs;

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, mem, thread};

use anyhow::Result;
use costlit_shell::platform::{catch_interrupts, is_interrupted, stop_catching_interrupts};
use costlit_suite::Discovery;

use self::inputs::{Inputs, folders_of};
use super::{Flags, find_tests};
use crate::test_files::{complain, say};

const LEAST_PAUSE: Duration = Duration::from_millis(50);
/// A pause lasts this many times as long as a look at the files, so a huge suite leaves the CPU idle too.
const PAUSE_FACTOR: u32 = 5;
/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// When a file was written, its length, its inode and its mode, if it exists.
type Stamp = Option<(SystemTime, u64, u64, u32)>;

#[derive(Default)]
struct Watched {
    /// The files that each test depends on, its own among them.
    inputs: BTreeMap<PathBuf, Inputs>,
    /// Those files, and the folders in which a new test may appear.
    stamps: BTreeMap<PathBuf, Stamp>,
    /// The files that changed while the last run that names them went on.
    changed_in_run: BTreeSet<PathBuf>,
}

pub(super) fn run(flags: &Flags) -> Result<ExitCode> {
    flags.run_options()?;
    let mut discovery = Ok(find_tests(flags)?);
    let mut watched = Watched::default();
    let mut changed = BTreeSet::new();
    loop {
        catch_interrupts();
        let outcome = discovery.and_then(|mut discovery| {
            watched.keep_affected(&mut discovery, &changed, flags);
            changed.clear();
            if !discovery.tests.is_empty() {
                super::run(flags, &discovery)?;
                watched.pass_over_outputs(&discovery);
                say("\nWatching for changes. Ctrl-C ends.\n");
            }
            Ok(())
        });
        if let Err(error) = outcome {
            complain(&format!("error: {error:#}\n"));
        }
        match watched.wait() {
            Some(paths) => changed.extend(paths),
            None => return Ok(ExitCode::from(INTERRUPTED)),
        }
        stop_catching_interrupts();
        discovery = find_tests(flags);
    }
}

impl Watched {
    /// Leaves the tests that are new or have a changed input, and notes what they now depend on.
    fn keep_affected(
        &mut self,
        discovery: &mut Discovery,
        changed: &BTreeSet<PathBuf>,
        flags: &Flags,
    ) {
        let is_affected = |inputs: &Inputs| inputs.iter().any(|input| changed.contains(input));
        discovery
            .tests
            .retain(|test| self.inputs.get(&test.path).is_none_or(is_affected));
        for test in &discovery.tests {
            let inputs = Inputs::of(test, flags);
            for path in inputs.iter().map(PathBuf::as_path).chain(folders_of(test)) {
                self.stamps
                    .entry(path.to_owned())
                    .or_insert_with(|| stamp(path));
            }
            self.inputs.insert(test.path.clone(), inputs);
        }
        self.watch_folders(&flags.paths);
    }

    /// A file that changed during a run may have been saved, and gets another. If it changes during
    /// that one too, the tests write it.
    fn pass_over_outputs(&mut self, ran: &Discovery) {
        let inputs = ran
            .tests
            .iter()
            .filter_map(|test| self.inputs.get(&test.path));
        let named: BTreeSet<&PathBuf> = inputs.flat_map(|inputs| &inputs.named).collect();
        for path in named {
            let now = stamp(path);
            if self.stamps.get(path) == Some(&now) {
                self.changed_in_run.remove(path);
            } else if !self.changed_in_run.insert(path.clone()) {
                self.stamps.insert(path.clone(), now);
            }
        }
    }

    /// A test may yet be saved in a folder that has none so far.
    fn watch_folders(&mut self, roots: &[PathBuf]) {
        for root in roots.iter().filter_map(|root| path::absolute(root).ok()) {
            let entries = walkdir::WalkDir::new(root).into_iter();
            let is_folder = |entry: &walkdir::DirEntry| {
                let is_hidden =
                    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
                entry.file_type().is_dir() && !is_hidden && entry.file_name() != "Output"
            };
            for folder in entries.filter_entry(is_folder).flatten() {
                self.stamps
                    .entry(folder.path().to_owned())
                    .or_insert_with(|| stamp(folder.path()));
            }
        }
    }

    /// The paths that changed, once they have come to rest. None after Ctrl-C.
    fn wait(&mut self) -> Option<BTreeSet<PathBuf>> {
        let mut changed = BTreeSet::new();
        while !is_interrupted() {
            let started = Instant::now();
            let mut is_at_rest = true;
            for (path, known) in &mut self.stamps {
                let now = stamp(path);
                if mem::replace(known, now) != now {
                    // A busy folder, such as one that holds a log, must not hold the run up.
                    is_at_rest &= path.is_dir();
                    changed.insert(path.clone());
                }
            }
            if is_at_rest && !changed.is_empty() {
                return Some(changed);
            }
            thread::sleep(LEAST_PAUSE.max(PAUSE_FACTOR * started.elapsed()));
        }
        None
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len(), file.ino(), file.mode()))
}
