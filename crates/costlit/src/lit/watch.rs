//! `--watch`: after each save, runs the tests that it affects.
//!
//! It polls, which sees every way of saving a file on every file system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use anyhow::Result;
use costlit_shell::platform::{catch_interrupts, is_interrupted};
use costlit_shell::{Redirect, parse};
use costlit_suite::{Discovery, Script, Test, read_test};

use super::{Flags, find_tests};
use crate::test_files::{complain, say};

const LEAST_PAUSE: Duration = Duration::from_millis(50);
/// A pause lasts this many times as long as a look at the files, so a huge suite leaves the CPU idle too.
const PAUSE_FACTOR: u32 = 5;
/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// When a file was written and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
struct Watched {
    /// The files that each test depends on, its own among them.
    inputs: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// Those files, and the folders in which a new test may appear.
    stamps: BTreeMap<PathBuf, Stamp>,
}

pub(super) fn run(flags: &Flags) -> Result<ExitCode> {
    flags.run_options()?;
    let mut discovery = Ok(find_tests(flags)?);
    let mut watched = Watched::default();
    let mut changed = BTreeSet::new();
    catch_interrupts();
    loop {
        let outcome = discovery.and_then(|mut discovery| {
            watched.keep_affected(&mut discovery, &changed, flags);
            changed.clear();
            if !discovery.tests.is_empty() {
                super::run(flags, &discovery)?;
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
        let is_affected =
            |inputs: &Vec<PathBuf>| inputs.iter().any(|input| changed.contains(input));
        discovery
            .tests
            .retain(|test| self.inputs.get(&test.path).is_none_or(is_affected));
        for test in &discovery.tests {
            let inputs = inputs_of(test, flags);
            for path in inputs.iter().map(PathBuf::as_path).chain(folders_of(test)) {
                self.stamps
                    .entry(path.to_owned())
                    .or_insert_with(|| stamp(path));
            }
            self.inputs.insert(test.path.clone(), inputs);
        }
        self.watch_folders(&flags.paths);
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
                if std::mem::replace(known, now) != now {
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
    Some((file.modified().ok()?, file.len()))
}

/// The test's own file, the configs that it may have, and the files that its RUN lines name.
fn inputs_of(test: &Test, flags: &Flags) -> Vec<PathBuf> {
    let prefix = &flags.suites.config_prefix;
    let configs = [
        "lit.toml".into(),
        format!("{prefix}.cfg.py"),
        format!("{prefix}.cfg"),
        format!("{prefix}.local.cfg"),
    ];
    let mut inputs = BTreeSet::from([test.path.clone()]);
    inputs.extend(folders_of(test).flat_map(|folder| configs.iter().map(|name| folder.join(name))));
    for word in words_of(test).unwrap_or_default() {
        let value = word.rsplit_once('=').map_or(&*word, |(_, value)| value);
        if Path::new(value).is_absolute() && Path::new(value).is_file() {
            inputs.insert(value.into());
        }
        if Path::new(&word).ends_with("opt") {
            let files = flags
                .tools
                .costs
                .as_ref()
                .or(test.config.costs.as_ref())
                .into_iter()
                .chain(&flags.tools.opt);
            inputs.extend(files.filter_map(|file| path::absolute(file).ok()));
        }
    }
    inputs.into_iter().collect()
}

/// From the test's folder up to its suite's.
fn folders_of(test: &Test) -> impl Iterator<Item = &Path> {
    test.path
        .ancestors()
        .skip(1)
        .take_while(|folder| folder.starts_with(&test.suite.source_root))
}

fn words_of(test: &Test) -> Option<Vec<String>> {
    let script = Script::parse(&read_test(&test.path).ok()?).ok()?;
    let mut words = Vec::new();
    for run in script.expand(test, Path::new("unused")).ok()? {
        for command in parse(&run.text).unwrap_or_default().commands() {
            let read = command
                .redirects
                .iter()
                .filter_map(|redirect| match redirect {
                    Redirect::Read(file) => Some(file),
                    _ => None,
                });
            words.extend(
                command
                    .words
                    .iter()
                    .chain(read)
                    .map(|word| word.text.clone()),
            );
        }
    }
    Some(words)
}
