//! Finds GoogleTest programs, counts their cases and cuts them into shards.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use costlit_shell::{Call, Host, Output, Program, Shell, TimedJob, parse, protect};
use rayon::prelude::*;
use serde::Deserialize;

use crate::discovery::Folder;
use crate::{DiscoveryOptions, Format, Part, Test};

/// The most cases in a shard.
const LARGEST_SHARD: usize = 512;
/// How long a program gets to list its cases, if its tests have no timeout.
const LISTING_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Clone, Debug, Deserialize)]
pub struct GoogleTest {
    /// Where programs lie, from each folder of the suite.
    pub(crate) folders: Vec<PathBuf>,
    /// A program's name has one of the suffixes and, if any are listed, one of the prefixes.
    pub(crate) suffixes: Vec<String>,
    pub(crate) prefixes: Vec<String>,
    /// The command that starts each program.
    pub(crate) wrapper: Vec<String>,
    /// The interpreter of programs that end in `.py`.
    pub(crate) python: String,
}

/// The cases whose places in the program's list leave `index` when divided by `count`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl GoogleTest {
    /// The words that start `program`.
    pub fn command(&self, program: &Path) -> Vec<String> {
        let mut words = self.wrapper.clone();
        words.extend(is_script(program).then(|| self.python.clone()));
        words.push(program.to_string_lossy().into_owned());
        words
    }

    /// One test for each program. [`cut_into_shards`] makes the real ones.
    pub(super) fn programs_in(&self, folder: &Folder) -> Vec<Test> {
        let programs = self.folders.iter().flat_map(|below| {
            let entries = fs::read_dir(folder.source.join(below));
            let names = entries.into_iter().flatten().flatten();
            names.filter_map(|entry| self.program_at(folder, below, entry.file_name().as_ref()))
        });
        programs.collect()
    }

    /// The program `name`, spelled as a search of its folder would spell it.
    pub(super) fn program(&self, folder: &Folder, name: &Path) -> Option<Test> {
        let here = self.folders.iter().find(|below| **below == *".");
        self.program_at(folder, here.map_or(Path::new(""), |here| here), name)
    }

    fn program_at(&self, folder: &Folder, below: &Path, name: &Path) -> Option<Test> {
        let text = name.to_str().filter(|text| !text.starts_with('.'))?;
        let has_prefix = self.prefixes.iter().any(|prefix| text.starts_with(prefix));
        let is_named_so = self.suffixes.iter().any(|suffix| text.ends_with(suffix))
            && (has_prefix || self.prefixes.is_empty());
        let test = match below.is_absolute() {
            true => Test {
                path: below.join(name),
                ..folder.test(name)
            },
            false => folder.test(&below.join(name)),
        };
        let file = is_named_so.then(|| test.path.metadata().ok())??;
        let can_start =
            file.permissions().mode() & 0o111 != 0 || is_script(name) || !self.wrapper.is_empty();
        let is_wanted = folder.suite.policy.searches_like_lit
            || can_start && !folder.config.is_excluded(name.as_os_str());
        (file.is_file() && is_wanted).then_some(test)
    }
}

fn is_script(program: &Path) -> bool {
    program.extension().is_some_and(|ending| ending == "py")
}

/// Replaces each GoogleTest program among `tests` by its shards.
pub(crate) fn cut_into_shards(tests: Vec<Test>, options: &DiscoveryOptions) -> Vec<Test> {
    let is_program = |test: &Test| {
        matches!(
            (&test.config.format, &test.part),
            (Format::GoogleTest(_), Part::File)
        )
    };
    let (programs, mut tests): (Vec<_>, Vec<_>) = tests.into_iter().partition(is_program);
    let parts = |program| parts_of(program, options);
    let threads = options.workers.min(programs.len());
    let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    match pool {
        Some(Ok(pool)) => pool.install(|| tests.par_extend(programs.par_iter().flat_map(parts))),
        _ => tests.extend(programs.iter().flat_map(parts)),
    }
    tests
}

fn parts_of(program: &Test, options: &DiscoveryOptions) -> Vec<Test> {
    let part = |ending: String, part| Test {
        path_in_suite: format!("{}{ending}", program.path_in_suite),
        part,
        ..program.clone()
    };
    // It may not even start on this machine.
    if program.config.is_unsupported {
        return vec![part(String::new(), Part::Cases(None))];
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    match count_cases(program, options) {
        Err(why) => vec![part(
            "/failed_to_discover_tests_from_gtest".into(),
            Part::Unlisted(why),
        )],
        Ok(0) => Vec::new(),
        Ok(_) if !options.shards_google_tests => vec![part(String::new(), Part::Cases(None))],
        Ok(cases) => {
            let count = shard_count(cases, cores);
            let shard = |index| Part::Cases(Some(Shard { index, count }));
            (0..count)
                .map(|index| part(format!("/{index}/{count}"), shard(index)))
                .collect()
        }
    }
}

/// Shards are as large as still gives each core one. Their number is part of their names in lit.
fn shard_count(cases: usize, cores: usize) -> usize {
    let sizes = (0..=LARGEST_SHARD.ilog2()).rev().map(|power| 1 << power);
    let mut counts = sizes.map(|size| cases.div_ceil(size));
    counts.find(|&count| count >= cores).unwrap_or(cases)
}

fn count_cases(program: &Test, options: &DiscoveryOptions) -> Result<usize, String> {
    let Format::GoogleTest(google_test) = &program.config.format else {
        return Ok(0);
    };
    let mut words = google_test.command(&program.path);
    words.extend(["--gtest_list_tests", "--gtest_filter=-*DISABLED_*"].map(String::from));
    let line = Vec::from_iter(words.iter().map(|word| protect(word))).join(" ");
    let list = parse(&line).map_err(|error| error.to_string())?;
    let timeout = options.timeout.or(program.config.timeout);
    let timeout = timeout.filter(|timeout| !timeout.is_zero());
    let timeout = timeout.unwrap_or(LISTING_TIMEOUT);
    let environment = program.config.environment.clone();
    let mut shell = Shell::new(program.google_test_folder(), environment, true);
    let transcript = shell.run(&list, &OutsideOnly, &TimedJob::new(Some(timeout)));
    let printed = transcript.commands.into_iter().next().unwrap_or_default();
    let how = match (transcript.error, transcript.status) {
        (None, 0) => {
            let lines = printed.stdout.split(|&byte| byte == b'\n');
            return Ok(lines.filter(|line| line.starts_with(b"  ")).count());
        }
        (Some(error), _) => error.to_string(),
        (None, status) => format!("exit status {status}"),
    };
    Err(format!(
        "cannot list the cases of {}: {how}\n{}",
        program.path.display(),
        String::from_utf8_lossy(&[printed.stdout, printed.stderr].concat())
    ))
}

struct OutsideOnly;

impl Host for OutsideOnly {
    fn program(&self, name: &str, _args: &[String]) -> Program {
        Program::Outside(name.into())
    }

    fn run(&self, name: &str, _call: &Call) -> Output {
        Output::failure(127, format!("{name} is not built in"))
    }
}

impl Test {
    /// Where a GoogleTest program runs. lit leaves it in the caller's folder.
    pub fn google_test_folder(&self) -> PathBuf {
        let callers = self.suite.policy.searches_like_lit.then(env::current_dir);
        callers
            .and_then(Result::ok)
            .unwrap_or_else(|| self.exec_folder())
    }
}

#[cfg(test)]
mod tests {
    use super::shard_count;

    /// As lit 23 cuts programs of these sizes.
    #[test]
    fn shards_are_counted_as_in_lit() {
        let sizes = [1, 2, 5, 100, 511, 513, 1025, 3000];
        for (cores, counts) in [
            (1, [1, 1, 1, 1, 1, 2, 3, 6]),
            (3, [1, 2, 3, 4, 4, 3, 3, 6]),
            (8, [1, 2, 5, 13, 8, 9, 9, 12]),
            (64, [1, 2, 5, 100, 64, 65, 65, 94]),
        ] {
            assert_eq!(sizes.map(|cases| shard_count(cases, cores)), counts);
        }
    }
}
