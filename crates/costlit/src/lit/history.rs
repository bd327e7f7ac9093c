//! The last run's times and failures, in the format of lit's `.lit_test_times.txt`.
//!
//! A suite with a Python config shares that file with lit. Any other suite keeps only its failures,
//! in the user's cache folder, since nothing is written into its tree.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use costlit_checker::Code;
use costlit_suite::{Part, Suite, Test};

use super::Outcome;
use super::reports::replace_file;

/// Ordered so that the greater entry is the one to run sooner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) has_failed: bool,
    pub(super) elapsed: Duration,
}

/// The entries of each file, by [`key`].
pub(super) struct History {
    files: HashMap<Option<PathBuf>, BTreeMap<String, Entry>>,
}

impl History {
    pub(super) fn load(tests: &[Test]) -> Self {
        let mut files = HashMap::new();
        for Test { suite, .. } in tests {
            files.entry(home(suite)).or_insert_with(|| {
                let text = file_of(suite).and_then(|path| fs::read_to_string(path).ok());
                text.unwrap_or_default()
                    .lines()
                    .filter_map(parse_line)
                    .collect()
            });
        }
        Self { files }
    }

    pub(super) fn of(&self, test: &Test) -> Option<Entry> {
        self.files.get(&home(&test.suite))?.get(&key(test)).copied()
    }

    /// A tree that cannot be written only means that nothing is remembered.
    pub(super) fn save(mut self, outcomes: &[Outcome]) {
        let mut changed = HashMap::new();
        for Outcome { test, result } in outcomes
            .iter()
            .filter(|outcome| outcome.result.code > Code::Skipped)
        {
            let entries = self.files.entry(home(&test.suite)).or_default();
            let entry = Entry {
                has_failed: result.code.is_failure(),
                elapsed: result.elapsed,
            };
            if entry.has_failed || test.suite.policy.keeps_files {
                entries.insert(key(test), entry);
            } else if entries.remove(&key(test)).is_none() {
                continue;
            }
            changed.insert(home(&test.suite), &test.suite);
        }
        for (exec_root, suite) in changed {
            let still_matters = |name: &str| {
                let path = name.rsplit_once('\t').map_or(name, |(path, _)| path);
                exec_root.is_some() || fs::exists(path).unwrap_or(false)
            };
            let entries = self.files[&exec_root]
                .iter()
                .filter(|(name, _)| still_matters(name));
            let text: String = entries
                .map(|(name, entry)| format_line(name, entry))
                .collect();
            let _ = file_of(suite).map(|path| replace_file(&path, text.as_bytes()));
        }
    }
}

/// A native suite's root depends on the path that was named, so its tests go by their full paths.
/// A tab and a number follow for a shard.
fn key(test: &Test) -> String {
    match (test.suite.policy.keeps_files, &test.part) {
        (true, _) => test.path_in_suite.clone(),
        (false, Part::Cases(Some(shard))) => format!("{}\t{}", test.path.display(), shard.index),
        (false, _) => test.path.to_string_lossy().into_owned(),
    }
}

/// The folder that holds the suite's own file, if it has one.
fn home(suite: &Suite) -> Option<PathBuf> {
    suite.policy.keeps_files.then(|| suite.exec_root.clone())
}

fn file_of(suite: &Suite) -> Option<PathBuf> {
    if let Some(root) = home(suite) {
        return Some(root.join(".lit_test_times.txt"));
    }
    // One file for each working directory keeps runs in different projects from losing entries.
    let mut hasher = DefaultHasher::new();
    env::current_dir().ok()?.hash(&mut hasher);
    let cache = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(cache.join(format!("costlit/failures-{:016x}.txt", hasher.finish())))
}

fn parse_line(line: &str) -> Option<(String, Entry)> {
    let (seconds, name) = line.split_once(' ')?;
    let seconds: f64 = seconds.parse().ok()?;
    let elapsed = Duration::try_from_secs_f64(seconds.abs()).ok()?;
    Some((
        name.to_owned(),
        Entry {
            has_failed: seconds.is_sign_negative(),
            elapsed,
        },
    ))
}

fn format_line(name: &str, entry: &Entry) -> String {
    let sign = if entry.has_failed { "-" } else { "" };
    format!("{sign}{:.6e} {name}\n", entry.elapsed.as_secs_f64())
}
