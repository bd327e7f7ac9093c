//! Turns the command line into the options of the libraries.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_checker::{Code, Options, TestList, ToolSet};
use costlit_shell::quote;
use costlit_suite::DiscoveryOptions;

use super::check_lines::CheckLines;
use super::flags::{Flags, OutputFlags, Which};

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
                    let text =
                        String::from_utf8(bytes).with_context(|| format!("{file} is not UTF-8"))?;
                    words.extend(
                        text.trim_start_matches('\u{feff}')
                            .lines()
                            .filter(|line| !line.is_empty())
                            .map(OsString::from),
                    );
                }
                None => words.push(arg),
            }
        }
        let extra = shlex::split(&env::var("LIT_OPTS").unwrap_or_default())
            .context("LIT_OPTS has an unclosed quote")?;
        let mut flags = Self::parse_from(
            words
                .into_iter()
                .chain(extra.into_iter().map(OsString::from)),
        );
        if flags.paths.is_empty() {
            let path = env::var_os("COSTLIT_DEFAULT_PATH")
                .context("name a test or a folder of tests; see --help")?;
            flags.paths.push(path.into());
        }
        ensure!(
            !flags.execution.vg && flags.execution.vg_arg.is_empty(),
            "--vg, --vg-leak, --vg-arg and --per-test-coverage are not supported"
        );
        Ok(flags)
    }

    pub(crate) fn discovery_options(&self) -> Result<DiscoveryOptions> {
        let mut options = DiscoveryOptions::default();
        for parameter in &self.parameters {
            let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
            options.parameters.insert(name.into(), value.into());
        }
        options.search_path = self
            .tools
            .path
            .iter()
            .map(path::absolute)
            .collect::<Result<_, _>>()?;
        options.config_prefix = self.config_prefix.clone();
        options.python = self.python.clone();
        options.timeout = self.execution.timeout;
        options.diagnostic_level = self.output.diagnostic_level().into();
        Ok(options)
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
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let mut options = Options::default();
        options.workers = self.workers.unwrap_or_else(cores).min(MAX_WORKERS);
        options.timeout = execution.timeout;
        options.retries = execution.max_retries_per_test;
        options.max_failures = execution.max_failures;
        options.max_time = execution.max_time;
        options.skips_execution = execution.no_execute;
        options.denies_warnings = execution.deny_warnings;
        options.updates_tests = execution.update_tests;
        options.xfail = list(&selection.xfail);
        options.xfail_not = list(&selection.xfail_not);
        options.excludes_xfail = selection.exclude_xfail;
        options.unsupported = list(&selection.unsupported);
        options.unsupported_not = list(&selection.unsupported_not);
        options.logs_successes = output.logs(false) > Which::Failed
            || output.output.is_some()
            || output.resultdb_output.is_some();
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
        options.extension = Some(Arc::new(CheckLines::new(options.clone())));
        Ok(options)
    }

    /// A command with the flags that can change a test's verdict.
    fn reproducer(&self) -> String {
        let mut command = String::from("costlit lit -v");
        let mut add = |flag: &str, value: &dyn ToString| {
            command += &format!(" {flag} {}", quote(&value.to_string()))
        };
        self.parameters
            .iter()
            .for_each(|parameter| add("--param", parameter));
        self.tools
            .path
            .iter()
            .for_each(|folder| add("--path", &folder.display()));
        self.tools
            .llvm
            .iter()
            .for_each(|release| add("--llvm", release));
        self.tools
            .costs
            .iter()
            .for_each(|file| add("--costs", &file.display()));
        self.tools
            .opt
            .iter()
            .for_each(|file| add("--opt", &file.display()));
        self.tools
            .builtin
            .iter()
            .for_each(|tool| add("--builtin", tool));
        self.tools.real.iter().for_each(|tool| add("--real", tool));
        self.python
            .iter()
            .for_each(|program| add("--python", &program.display()));
        self.execution
            .timeout
            .iter()
            .for_each(|timeout| add("--timeout", &timeout.as_secs_f64()));
        if self.config_prefix != "lit" {
            add("--config-prefix", &self.config_prefix);
        }
        command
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

    /// Which tests get their log printed.
    pub(crate) fn logs(&self, logs_like_lit: bool) -> Which {
        match self.test_output {
            Some(which) => which,
            None if self.show_all => Which::All,
            None if self.verbose > 0 => Which::Failed,
            None if logs_like_lit || self.quiet || self.print_result_after == Some(Which::Off) => {
                Which::Off
            }
            None => Which::Failed,
        }
    }

    pub(crate) fn result_lines(&self) -> Which {
        self.print_result_after
            .unwrap_or(if self.quiet || self.succinct {
                Which::Failed
            } else {
                Which::All
            })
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
            _ => true,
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
