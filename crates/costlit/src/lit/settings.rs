//! Turns the command line into the options of the libraries.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use clap::{CommandFactory, FromArgMatches};
use costlit_check_lines::CheckLines;
use costlit_checker::{Code, Options, TestList, ToolSet};
use costlit_shell::quote;
use costlit_suite::{DiscoveryOptions, Valgrind};
use costlit_update::Updater;

use super::flags::{Flags, Order, OutputFlags, Which};
use crate::suite_flags::paths_or_default;

/// More threads than this only cost memory.
const MAX_WORKERS: usize = 1024;

impl Flags {
    /// Parses the arguments, with each `@FILE` replaced by its lines, and then `LIT_OPTS`.
    pub(crate) fn gather(args: Vec<OsString>) -> Result<Self> {
        let mut words = vec![OsString::from("costlit lit")];
        for arg in args {
            match arg.to_str().and_then(|text| text.strip_prefix('@')) {
                Some(file) => {
                    let bytes = costlit_shell::read_file(file.as_ref())
                        .with_context(|| format!("cannot read {file}"))?;
                    let text = costlit_text::decode(&bytes)
                        .with_context(|| format!("cannot read {file}"))?;
                    words.extend(
                        text.lines()
                            .filter(|line| !line.is_empty())
                            .map(OsString::from),
                    );
                }
                None => words.push(arg),
            }
        }
        let extra = shlex::split(&env::var("LIT_OPTS").unwrap_or_default())
            .context("LIT_OPTS has an unclosed quote")?;
        words.extend(extra.into_iter().map(OsString::from));
        let matches = Self::command().get_matches_from(words);
        let mut flags = Self::from_arg_matches(&matches)?;
        flags.output.resolve_verbosity(&matches);
        flags.paths = paths_or_default(&flags.paths)?;
        Ok(flags)
    }

    pub(crate) fn discovery_options(&self) -> Result<DiscoveryOptions> {
        let execution = &self.execution;
        let mut options = self.suites.options()?;
        let folders = self.tools.path.iter().map(path::absolute);
        options.search_path = folders.collect::<Result<_, _>>()?;
        options.workers = self.worker_count();
        options.shards_google_tests = !execution.no_gtest_sharding;
        options.profiles_each_line = execution.per_test_coverage;
        options.timeout = execution.timeout;
        options.diagnostic_level = self.output.diagnostic_level().into();
        options.order = match self.selection.chosen_order() {
            Some(Order::Lexical) => "lexical",
            Some(Order::Random) => "random",
            Some(Order::Smart) | None => "smart",
        };
        options.retries = execution.max_retries_per_test;
        options.skips_execution = execution.no_execute;
        options.updates_tests = execution.update_tests;
        options.valgrind = Valgrind {
            is_used: execution.vg,
            checks_leaks: execution.vg_leak,
            arguments: execution.vg_arg.clone(),
        };
        Ok(options)
    }

    fn worker_count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        self.workers.unwrap_or_else(cores).min(MAX_WORKERS)
    }

    pub(crate) fn run_options(&self) -> Result<Options> {
        let Self {
            tools,
            execution,
            selection,
            output,
            ..
        } = self;
        let list = |names: &Option<String>| {
            TestList(
                names
                    .iter()
                    .flat_map(|names| names.split(';'))
                    .map(String::from)
                    .collect(),
            )
        };
        let mut options = Options::default();
        options.workers = self.worker_count();
        options.timeout = execution.timeout;
        options.retries = execution.max_retries_per_test.unwrap_or(0);
        options.shuffles_cases = selection.chosen_order() == Some(Order::Random);
        options.max_failures = execution.max_failures;
        options.max_time = execution.max_time;
        options.skips_execution = execution.no_execute;
        options.denies_warnings = execution.deny_warnings;
        options.skips_warnings =
            output.diagnostic_level() == "error" && !costlit_checker::is_github_actions();
        options.updates_tests = execution.update_tests;
        options.xfail = list(&selection.xfail);
        options.xfail_not = list(&selection.xfail_not);
        options.excludes_xfail = selection.exclude_xfail;
        options.unsupported = list(&selection.unsupported);
        options.unsupported_not = list(&selection.unsupported_not);
        options.logs_successes = output.logs(false) > Which::Failed
            || output.output.is_some()
            || output.resultdb_output.is_some();
        options.shows_filecheck_output = output.filecheck_output;
        options.release = tools.llvm;
        options.costs = tools
            .costs
            .as_deref()
            .map(|path| existing_file("--costs", path))
            .transpose()?;
        options.opt = tools.opt.as_deref().map(program).transpose()?;
        options.builtin = ToolSet(tools.builtin.clone());
        options.real = ToolSet(tools.real.clone());
        options.reproducer = Some(self.reproducer());
        options.extension = Some(Arc::new(CheckLines {
            updater: Updater::new(options.clone()),
            how_to_update: "--update-tests or `costlit update`",
            how_to_repair: "`costlit update --hand-written`",
        }));
        Ok(options)
    }

    /// A command with the flags that can change a test's verdict.
    fn reproducer(&self) -> String {
        let (tools, execution) = (&self.tools, &self.execution);
        let mut words = self.suites.words();
        let mut add = |flag: &str, value: String| words.extend([flag.into(), value]);
        let paths = [("--costs", &tools.costs), ("--opt", &tools.opt)];
        let paths = (paths.into_iter()).filter_map(|(flag, path)| Some((flag, path.as_ref()?)));
        for (flag, path) in (tools.path.iter().map(|path| ("--path", path))).chain(paths) {
            add(flag, path.display().to_string());
        }
        (tools.llvm.iter()).for_each(|release| add("--llvm", release.to_string()));
        (tools.builtin.iter()).for_each(|tool| add("--builtin", tool.clone()));
        (tools.real.iter()).for_each(|tool| add("--real", tool.clone()));
        (execution.timeout.iter()).for_each(|it| add("--timeout", it.as_secs_f64().to_string()));
        let quoted: String = words
            .iter()
            .map(|word| format!(" {}", quote(word)))
            .collect();
        format!("costlit lit -v{quoted}")
    }
}

fn existing_file(flag: &str, path: &Path) -> Result<PathBuf> {
    ensure!(path.is_file(), "{flag}: {} is not a file", path.display());
    Ok(path::absolute(path)?)
}

/// A bare name is left for the tests' `PATH`.
pub(crate) fn program(path: &Path) -> Result<PathBuf> {
    if path.components().count() == 1 && !path.is_file() {
        Ok(path.to_owned())
    } else {
        existing_file("--opt", path)
    }
}

impl OutputFlags {
    pub(crate) fn diagnostic_level(&self) -> &str {
        let default = if self.debug {
            "debug"
        } else if self.quiet {
            "error"
        } else {
            "note"
        };
        self.diagnostic_level.as_deref().unwrap_or(default)
    }

    pub(crate) fn is_terse(&self) -> bool {
        self.terse_summary || self.quiet && !self.no_terse_summary
    }

    /// Whether the summary names the tests that have this verdict.
    pub(crate) fn lists(&self, code: Code) -> bool {
        match code {
            Code::Excluded => self.show_excluded,
            Code::Skipped => self.show_skipped,
            Code::Unsupported => self.show_unsupported,
            Code::Pass => self.show_pass,
            Code::FlakyPass => self.show_flakypass,
            Code::Fixed => self.show_fixed,
            Code::ExpectedFail => self.show_xfail,
            code => code.is_failure(),
        }
    }
}

impl Which {
    pub(crate) fn includes(self, code: Code) -> bool {
        self >= match code {
            _ if code.is_failure() => Self::Failed,
            Code::FlakyPass => Self::FailedOrFlaky,
            _ => Self::All,
        }
    }
}
