//! Updating the tests that LLVM's six scripts generate, with the real programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use similar::{ChangeTag, TextDiff};

use crate::measure::{self, quiet};
use crate::setup::Setup;
use crate::{files, report, suites};

/// Updating them, beside running them.
pub(crate) fn speed(setup: &Setup, scratch: &Path) -> Result<()> {
    let tests = copy_suite(setup, scratch)?;
    report::heading(format!(
        "Updating {} generated tests of every kind",
        tests.len()
    ));
    let llvm = setup.llvm()?;
    let mut lit = suites::runner(setup, setup.costlit("lit")?, scratch);
    lit.env("PATH", Setup::search_path([llvm.clone()])?);
    let mut update = updater(setup, &llvm, scratch)?;
    let [running, current, stale] = measure::in_turns(setup.rounds, || {
        let running = measure::successful(&mut lit)?;
        let current = measure::successful(&mut update)?;
        for test in &tests {
            let path = scratch.join(test);
            fs::write(&path, fs::read(&path)?.replace("-NEXT: ", "-NEXT: stale "))?;
        }
        Ok([running, current, measure::successful(&mut update)?])
    })?;
    report::measurement("running them", running);
    for (name, updating) in [
        ("updating, none stale", current),
        ("updating, every -NEXT stale", stale),
    ] {
        report::measurement(name, updating);
        report::ratio("over running", updating.time.div_duration_f64(running.time));
    }
    Ok(())
}

/// How much an update from an older release changes, beside writing the checks afresh.
pub(crate) fn releases(setup: &Setup, scratch: &Path) -> Result<()> {
    let [older, updated, afresh] = ["older", "updated", "afresh"].map(|name| scratch.join(name));
    let mut tests = copy_suite(setup, &older)?;
    // The tests that the older programs cannot read stay as they are, and are left out.
    measure::once(updater(setup, &setup.older_llvm()?, &older)?.arg("--force"))?;
    let suite = setup.suite("generated")?;
    for test in std::mem::take(&mut tests) {
        match fs::read(suite.join(&test))? == fs::read(older.join(&test))? {
            true => fs::remove_file(older.join(test))?,
            false => tests.push(test),
        }
    }
    report::heading(format!(
        "Updating the {} tests that an older release writes differently",
        tests.len()
    ));

    for (name, folder, flags) in [
        ("updated", &updated, &[][..]),
        ("written afresh", &afresh, &["--force"]),
    ] {
        files::copy_tree(&older, folder)?;
        measure::successful(updater(setup, &setup.llvm()?, folder)?.args(flags))?;
        let mut changed = 0;
        for test in &tests {
            changed += changed_lines(&older.join(test), &folder.join(test))?;
        }
        println!("  {name:<44} {changed:>10} lines removed or added");
    }
    let mut lit = setup.real_lit(None)?;
    let passed = measure::once(quiet(lit.arg(format!("-j{}", setup.threads)).arg(updated)))?;
    ensure!(
        passed.status == Some(0),
        "the updated tests must pass under the real lit"
    );
    Ok(())
}

/// Returns the tests, relative to the copy.
fn copy_suite(setup: &Setup, copy: &Path) -> Result<Vec<PathBuf>> {
    files::copy_tree(&setup.suite("generated")?, copy)?;
    let mut tests = files::under(copy)?;
    tests.retain(|file| !file.ends_with("lit.cfg.py"));
    Ok(tests)
}

fn updater(setup: &Setup, programs: &Path, suite: &Path) -> Result<Command> {
    let mut command = setup.costlit("update")?;
    quiet(command.arg(format!("-j{}", setup.threads)).arg(suite));
    command.env("PATH", Setup::search_path([programs.to_owned()])?);
    Ok(command)
}

fn changed_lines(old: &Path, new: &Path) -> Result<usize> {
    let (old, new) = (fs::read_to_string(old)?, fs::read_to_string(new)?);
    let diff = TextDiff::from_lines(&old, &new);
    Ok(diff
        .iter_all_changes()
        .filter(|change| change.tag() != ChangeTag::Equal)
        .count())
}
