//! `cargo xtask`: builds the program that a task needs and runs it.
//!
//! This crate has no dependencies, so that a task pays only for its own build.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const USAGE: &str = "\
usage: cargo xtask TASK [ARGS...]

  lit [FLAGS] [PATH...]            run tests (default: lit-tests/)
  update-checks [FLAGS] [PATH...]  rewrite check lines (default: lit-tests/)
  probe ...                        measure or verify the cost tables with a real opt
  probe cpus ...                   measure or verify the lists of CPUs and features
  probe intrinsics ...             measure or verify the table of intrinsics
  differential ...                 compare the cost model with a real opt
  differential filecheck ...       compare FileCheck with the real one
  bench ...                        time costlit beside the real tools
  run-times ...                    set the verdicts of budgets beside measured run times
  fuzz ...                         fuzz the parsers
  fmt [--check]                    format all code, the targets' modules too
  ci                               run everything that CI does

`lit` and `update-checks` build in the draft profile, which is not optimized, and the others in the
quick one. XTASK_PROFILE names another for all.";

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    let word = |index: usize| args.get(index).and_then(|arg| arg.to_str());
    let mut command = match (word(0), word(1)) {
        (Some("lit"), _) => on_tests("lit", &args[1..]),
        (Some("update-checks"), _) => on_tests("update", &args[1..]),
        (Some("probe"), _) => with_live_tables("costlit-probe", "quick", &args[1..]),
        (Some("differential"), Some("filecheck")) => {
            package("costlit-filecheck-differential", &args[2..])
        }
        (Some("differential"), _) => with_live_tables("costlit-differential", "quick", &args[1..]),
        (Some("bench"), _) => package("costlit-bench", &args[1..]),
        (Some("run-times"), _) => package("costlit-run-times", &args[1..]),
        (Some("fuzz"), _) => package("costlit-fuzz", &args[1..]),
        (Some("fmt"), _) => format(&args[1..]),
        (Some("ci"), None) => {
            let mut bash = Command::new("bash");
            bash.arg(root().join(".ci/run"));
            bash
        }
        (Some("help" | "--help" | "-h"), _) => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match command.status() {
        Ok(status) => status
            .code()
            .and_then(|code| u8::try_from(code).ok())
            .map_or(ExitCode::FAILURE, ExitCode::from),
        Err(error) => {
            eprintln!("error: cannot run {:?}: {error}", command.get_program());
            ExitCode::from(2)
        }
    }
}

fn root() -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask).to_owned()
}

/// rustfmt does not follow the modules that the list of targets declares, so they are named to it.
fn format(args: &[OsString]) -> Command {
    let folders = [
        "crates/subtarget/src/targets",
        "crates/cost-model/src/targets",
        "tools/probe/src/plans",
    ];
    let entries = folders.iter().flat_map(|folder| {
        root()
            .join(folder)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
    });
    let modules = entries.map(|entry| match entry.path() {
        folder if folder.is_dir() => folder.join("mod.rs"),
        file => file,
    });
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo
        .args(["fmt", "--all"])
        .args(args)
        .arg("--")
        .args(modules);
    cargo
}

fn package(name: &str, args: &[OsString]) -> Command {
    cargo_run(name, "quick", &[], args)
}

/// For a program that uses the cost tables, which then needs no rebuild when they are edited.
fn with_live_tables(name: &str, profile: &str, args: &[OsString]) -> Command {
    cargo_run(
        name,
        profile,
        &["--features=costlit-cost-tables/live"],
        args,
    )
}

fn cargo_run(name: &str, profile: &str, flags: &[&str], args: &[OsString]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo
        .args(["run", "--quiet", "--package", name, "--profile"])
        .arg(env::var_os("XTASK_PROFILE").unwrap_or_else(|| profile.into()))
        .args(flags)
        .arg("--")
        .args(args);
    cargo
}

/// Runs a costlit command that falls back on `lit-tests/` when it is given no path.
fn on_tests(subcommand: &str, args: &[OsString]) -> Command {
    let mut cargo = with_live_tables("costlit", "draft", &[subcommand.into()]);
    cargo
        .args(args)
        .env("COSTLIT_DEFAULT_PATH", root().join("lit-tests"));
    cargo
}
