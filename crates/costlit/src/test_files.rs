//! How `update` and `lint` find the files of tests.

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use costlit_checker::without_workflow_commands;
use costlit_suite::{Discovery, DiscoveryOptions};

use crate::suite_flags::{SuiteFlags, find_tests, paths_or_default};

#[derive(Args)]
pub(crate) struct TestFiles {
    /// Test files, or folders to search for them
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many threads work at once [default: the number of cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
    #[command(flatten)]
    suites: SuiteFlags,
}

impl TestFiles {
    /// Prints what went wrong on the way. The caller decides what errors mean for the status.
    pub(crate) fn discover(&self) -> Result<Discovery> {
        self.discover_with(self.suites.options()?)
    }

    /// Configs add their `test_updaters` only if they hear that tests are to be updated.
    pub(crate) fn discover_for_update(&self) -> Result<Discovery> {
        let mut options = self.suites.options()?;
        options.updates_tests = true;
        self.discover_with(options)
    }

    fn discover_with(&self, mut options: DiscoveryOptions) -> Result<Discovery> {
        options.wants_files = true;
        find_tests(&paths_or_default(&self.paths)?, &options)
    }

    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub(crate) fn threads(&self) -> Result<rayon::ThreadPool> {
        let threads = self.workers.map_or(0, usize::from);
        Ok(costlit_checker::thread_pool(threads)?)
    }
}

/// A path from the working directory, if it lies below it.
pub(crate) fn shown(path: &Path) -> String {
    let relative = env::current_dir()
        .ok()
        .and_then(|here| path.strip_prefix(here).ok());
    relative.unwrap_or(path).display().to_string()
}

/// `1 file` or `2 files`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A reader that has gone away has seen enough.
pub(crate) fn say(text: &str) {
    let _ = anstream::stdout().write_all(without_workflow_commands(text).as_bytes());
}

pub(crate) fn complain(text: &str) {
    let _ = anstream::stderr().write_all(without_workflow_commands(text).as_bytes());
}
