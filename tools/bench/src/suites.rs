//! Whole suites under both runners.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

use crate::measure::{self, Measurement, quiet};
use crate::setup::Setup;
use crate::{files, report};

const PYTHON_CONFIG: &str = r#"import lit.formats

config.name = "bench"
config.suffixes = [".ll", ".test"]
config.test_format = lit.formats.ShTest(execute_external=False)
"#;

const PROGRAM_TESTS: usize = 2000;
const SMALL_PROGRAM: &str = "basename";

/// The verdict of each test that does not simply pass, by its path in the suite.
pub(crate) type Verdicts = BTreeMap<String, String>;

/// costlit runs the tests with no Python config, and so with its own opt. `llvm` holds the real one.
pub(crate) fn costs(setup: &Setup, scratch: &Path, name: &str, llvm: &Path) -> Result<()> {
    let (bare, configured) = (scratch.join("bare"), scratch.join("configured"));
    let suite = setup.suite(name)?;
    files::copy_tree(&suite, &bare)?;
    files::copy_tree(&suite, &configured)?;
    fs::write(configured.join("lit.cfg.py"), PYTHON_CONFIG)?;
    // That folder's own FileCheck and not, if it has them, are not the ones to time.
    let programs = scratch.join("programs");
    fs::create_dir(&programs)?;
    symlink(llvm.join("opt"), programs.join("opt"))?;
    let mut lit = Judged::new(setup, setup.real_lit(Some(&programs))?, &configured);
    let mut costlit = Judged::new(setup, setup.costlit("lit")?, &bare);
    let [peer, ours] = measure::in_turns(setup.long_rounds(), || {
        Ok([
            lit.run()?,
            measure::repeated(setup.rounds, || costlit.run())?,
        ])
    })?;
    report::heading(format!("{} cost-model tests of {name}", lit.tests));
    report::comparison("lit, opt and FileCheck", peer, ours);
    ensure_same(&lit, &costlit)
}

pub(crate) fn programs(setup: &Setup, scratch: &Path) -> Result<()> {
    let suite = scratch.join("suite");
    for index in 0..PROGRAM_TESTS {
        let test = format!(
            "RUN: {SMALL_PROGRAM} folder/name{index} | FileCheck %s\nCHECK: {{{{^}}}}name{index}\n"
        );
        files::write_parts(&suite.join(format!("{index}.test")), [test])?;
    }
    fs::write(suite.join("lit.cfg.py"), PYTHON_CONFIG)?;
    report::heading(format!(
        "{PROGRAM_TESTS} tests that each start one small program"
    ));
    let mut lit = Judged::new(setup, setup.real_lit(None)?, &suite);
    let mut costlit = Judged::new(setup, setup.costlit_with_lits_python()?, &suite);
    let [peer, ours, alone] = measure::in_turns(setup.long_rounds(), || {
        let peer = lit.run()?;
        // These two are close and brief, so they take several turns after each of lit's.
        let [ours, alone] = measure::in_turns(setup.rounds, || {
            Ok([costlit.run()?, start_programs_alone(setup.threads)?])
        })?;
        Ok([peer, ours, alone])
    })?;
    report::comparison("lit and FileCheck", peer, ours);
    report::time("starting the programs alone", alone.time);
    report::ratio("costlit over that", ours.time.div_duration_f64(alone.time));
    ensure_same(&lit, &costlit)
}

fn start_programs_alone(threads: usize) -> Result<Measurement> {
    let program = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join(SMALL_PROGRAM))
        .find(|path| path.exists())
        .with_context(|| format!("{SMALL_PROGRAM} is not on the PATH"))?;
    let start_share = |first: usize| {
        (first..PROGRAM_TESTS).step_by(threads).all(|index| {
            // lit passes on little of the environment, and a locale takes time to load.
            let mut command = Command::new(&program);
            command.env_clear().arg(format!("folder/name{index}"));
            command.output().is_ok_and(|output| output.status.success())
        })
    };
    let started = Instant::now();
    let all_ran = thread::scope(|scope| {
        let shares: Vec<_> = (0..threads)
            .map(|first| scope.spawn(move || start_share(first)))
            .collect();
        shares
            .into_iter()
            .all(|share| share.join().unwrap_or(false))
    });
    ensure!(all_ran, "{SMALL_PROGRAM} failed");
    Ok(Measurement::since(started))
}

/// Adds the flags that both runners get.
pub(crate) fn runner(setup: &Setup, mut command: Command, suite: &Path) -> Command {
    quiet(&mut command)
        .args(["-q", "--skip-test-time-recording"])
        .arg(format!("-j{}", setup.threads))
        .arg(suite);
    command
}

/// A runner on a suite, and what the summary of its last run said.
pub(crate) struct Judged {
    command: Command,
    summary: PathBuf,
    tests: usize,
    verdicts: Verdicts,
}

impl Judged {
    pub(crate) fn new(setup: &Setup, command: Command, suite: &Path) -> Self {
        let mut command = runner(setup, command, suite);
        command.args(["--show-unsupported", "--show-xfail"]);
        Self {
            command,
            summary: suite.with_file_name("summary.txt"),
            tests: 0,
            verdicts: Verdicts::new(),
        }
    }

    pub(crate) fn run(&mut self) -> Result<Measurement> {
        let measured = measure::once(self.command.stdout(File::create(&self.summary)?))?;
        (self.tests, self.verdicts) = verdicts(&fs::read_to_string(&self.summary)?)
            .with_context(|| format!("{:?} printed no summary", self.command))?;
        Ok(measured)
    }
}

pub(crate) fn ensure_same(lit: &Judged, costlit: &Judged) -> Result<()> {
    ensure!(
        lit.tests == costlit.tests,
        "the runners find different tests"
    );
    let differences = differences(&lit.verdicts, &costlit.verdicts);
    ensure!(
        differences.is_empty(),
        "the verdicts differ:\n{}",
        differences.join("\n")
    );
    Ok(())
}

/// With the number of tests.
fn verdicts(summary: &str) -> Option<(usize, Verdicts)> {
    let (groups, totals) = summary.split_once("Total Discovered Tests: ")?;
    let (mut verdicts, mut group) = (Verdicts::new(), None);
    for line in groups.lines() {
        match (line.split_once(" :: "), group) {
            (Some((_suite, path)), Some(group)) => {
                drop(verdicts.insert(path.into(), String::from(group)))
            }
            _ => group = line.split_once(" Tests (").map(|(name, _)| name),
        }
    }
    Some((totals.lines().next()?.parse().ok()?, verdicts))
}

fn differences(wanted: &Verdicts, got: &Verdicts) -> Vec<String> {
    let names: BTreeSet<&String> = wanted.keys().chain(got.keys()).collect();
    let difference = |name: &String| {
        let [wanted, got] = [wanted, got].map(|all| all.get(name).map_or("Passed", String::as_str));
        (wanted != got).then(|| format!("  {name}: lit {wanted}, costlit {got}"))
    };
    names.into_iter().filter_map(difference).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changed_and_missing_verdicts_are_differences_but_the_suites_name_is_not() {
        let wanted = "FAIL: one :: c (1 of 3)\nFailed Tests (2):\n  one :: a\n  one :: c\n\nTotal Discovered Tests: 3\n";
        let got = "Unsupported Tests (1):\n  two :: b\n\nFailed Tests (1):\n  two :: a\n\nTotal Discovered Tests: 3\n";
        let [(count, wanted), (_, got)] = [wanted, got].map(|it| verdicts(it).unwrap());
        assert_eq!(count, 3);
        assert_eq!(
            differences(&wanted, &got),
            [
                "  b: lit Passed, costlit Unsupported",
                "  c: lit Failed, costlit Passed"
            ]
        );
    }
}
