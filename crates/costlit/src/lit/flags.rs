//! lit's flags, and costlit's own.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use clap::{ArgAction, Args, Parser, ValueEnum};

use crate::suite_flags::SuiteFlags;

const EXAMPLES: &str = "\
Examples:
  costlit lit test/                                  Run a suite
  costlit lit -v --filter 'X86/.*cast' test/         Run some of it and show the failures
  costlit lit --num-shards 4 --run-shard 1 test/     Run a quarter of it
  costlit lit --build build llvm/test/MC/X86         Run tests by their source paths
  costlit lit --opt ~/llvm/bin/opt test/costs/       Ask a real opt

Flags in LIT_OPTS are read after the command line. The exit status is 0 if all is well, 1 if a test
failed, and 2 for a wrong call or config.";

/// Run tests
#[derive(Clone, Parser)]
#[command(name = "costlit lit", version, after_help = EXAMPLES, infer_long_args = true, args_override_self = true)]
pub(crate) struct Flags {
    /// Test files, or folders to search for them
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// How many tests run at once [default: the number of cores]
    #[arg(short = 'j', long, visible_alias = "threads", value_name = "N", env = "LIT_MAX_WORKERS", value_parser = positive())]
    pub(crate) workers: Option<usize>,
    #[command(flatten)]
    pub(crate) suites: SuiteFlags,
    #[command(flatten, next_help_heading = "Tools")]
    pub(crate) tools: ToolFlags,
    #[command(flatten, next_help_heading = "Output")]
    pub(crate) output: OutputFlags,
    #[command(flatten, next_help_heading = "Execution")]
    pub(crate) execution: ExecutionFlags,
    #[command(flatten, next_help_heading = "Selection")]
    pub(crate) selection: SelectionFlags,
}

#[derive(Clone, Args)]
pub(crate) struct ToolFlags {
    /// The LLVM release that the built-in opt answers as
    #[arg(long, value_name = "N", value_parser = release)]
    pub(crate) llvm: Option<u32>,
    /// Cost rows that win over the built-in ones
    #[arg(long, value_name = "FILE")]
    pub(crate) costs: Option<PathBuf>,
    /// Run this program for a bare `opt`
    #[arg(long, value_name = "PATH")]
    pub(crate) opt: Option<PathBuf>,
    /// Use these built-in tools even in a Python suite, or where a path names them. `loader` starts LLVM's programs sooner
    #[arg(long, value_name = "TOOLS", value_delimiter = ',', value_parser = tool_names())]
    pub(crate) builtin: Vec<String>,
    /// Look for these tools on PATH. `loader` turns the built-in loader off
    #[arg(long, value_name = "TOOLS", value_delimiter = ',', value_parser = tool_names())]
    pub(crate) real: Vec<String>,
    /// Put a folder in front of the tests' PATH
    #[arg(long, value_name = "DIR")]
    pub(crate) path: Vec<PathBuf>,
}

#[derive(Clone, Args)]
pub(crate) struct OutputFlags {
    /// Print only failures and a short summary
    #[arg(short, long)]
    pub(crate) quiet: bool,
    /// Print result lines only for failures
    #[arg(short, long)]
    pub(crate) succinct: bool,
    /// Print the logs of failures [default without a Python config]
    #[arg(short, long, alias = "echo-all-commands", action = ArgAction::Count)]
    pub(crate) verbose: u8,
    /// Print the logs of all tests
    #[arg(short = 'a', long)]
    pub(crate) show_all: bool,
    /// Which tests get their log printed
    #[arg(long, value_name = "WHICH")]
    pub(crate) test_output: Option<Which>,
    /// Which tests get a result line
    #[arg(long, value_name = "WHICH")]
    pub(crate) print_result_after: Option<Which>,
    /// The least message to print
    #[arg(long, value_name = "LEVEL", value_parser = ["error", "warning", "note"])]
    pub(crate) diagnostic_level: Option<String>,
    /// Count only failures in the summary, and leave out the time
    #[arg(long, overrides_with = "no_terse_summary")]
    pub(crate) terse_summary: bool,
    /// Print the whole summary
    #[arg(long)]
    pub(crate) no_terse_summary: bool,
    /// List tests in the summary by their paths from the working directory
    #[arg(short, long)]
    pub(crate) relative_paths: bool,
    /// Show what a failed FileCheck printed, in place of the diff
    #[arg(long)]
    pub(crate) filecheck_output: bool,
    /// Show a progress bar on a terminal [default]
    #[arg(long, overrides_with = "no_progress_bar")]
    pub(crate) progress_bar: bool,
    /// Show no progress bar
    #[arg(long)]
    pub(crate) no_progress_bar: bool,
    /// Redraw the progress bar at most this often
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) min_output_interval: Option<Duration>,
    /// List the excluded tests
    #[arg(long)]
    pub(crate) show_excluded: bool,
    /// List the skipped tests
    #[arg(long)]
    pub(crate) show_skipped: bool,
    /// List the unsupported tests
    #[arg(long)]
    pub(crate) show_unsupported: bool,
    /// List the tests that passed
    #[arg(long)]
    pub(crate) show_pass: bool,
    /// List the tests that passed on a retry
    #[arg(long)]
    pub(crate) show_flakypass: bool,
    /// List the tests that passed after an update
    #[arg(long)]
    pub(crate) show_fixed: bool,
    /// List the tests that failed as expected
    #[arg(long)]
    pub(crate) show_xfail: bool,
    /// List the N slowest tests, or `all`, and draw a histogram
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "20", value_parser = count_or_all)]
    pub(crate) time_tests: Option<usize>,
    /// Write the results as JSON
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub(crate) xunit_xml_output: Option<PathBuf>,
    /// Write the results for LUCI's ResultDB
    #[arg(long, value_name = "FILE")]
    pub(crate) resultdb_output: Option<PathBuf>,
    /// Write the tests' times as a Chrome trace
    #[arg(long, value_name = "FILE")]
    pub(crate) time_trace_output: Option<PathBuf>,
    /// Put a random word into the name of each of those files, so that none is overwritten
    #[arg(long)]
    pub(crate) use_unique_output_file_name: bool,
    /// Put only failures in those files
    #[arg(long)]
    pub(crate) report_failures_only: bool,
    /// List the suites and exit
    #[arg(long)]
    pub(crate) show_suites: bool,
    /// List the tests and exit
    #[arg(long)]
    pub(crate) show_tests: bool,
    /// List the features that tests name and exit
    #[arg(long)]
    pub(crate) show_used_features: bool,
    /// Let Python configs print their debug messages
    #[arg(long)]
    pub(crate) debug: bool,
}

#[derive(Clone, Args)]
pub(crate) struct ExecutionFlags {
    /// End a test after this long; 0 for never
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
    /// End the run after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) max_time: Option<Duration>,
    /// End the run after this many failures
    #[arg(long, value_name = "N", value_parser = positive())]
    pub(crate) max_failures: Option<usize>,
    /// Retry a failing test this often, unless it or its config says otherwise
    #[arg(long, value_name = "N")]
    pub(crate) max_retries_per_test: Option<u32>,
    /// Run nothing, and take each test to have succeeded
    #[arg(long)]
    pub(crate) no_execute: bool,
    /// Exit with 0 even if tests fail
    #[arg(long)]
    pub(crate) ignore_fail: bool,
    /// Exit with 0 even if the filters leave no test
    #[arg(long)]
    pub(crate) allow_empty_runs: bool,
    /// Rewrite the check lines of cost tests that fail
    #[arg(long)]
    pub(crate) update_tests: bool,
    /// Keep running: after each save, run the tests that it affects
    #[arg(long)]
    pub(crate) watch: bool,
    /// Fail a test that has a warning
    #[arg(long)]
    pub(crate) deny_warnings: bool,
    /// Do not remember times and failures for the next run
    #[arg(long)]
    pub(crate) skip_test_time_recording: bool,
    /// Cut GoogleTest programs into shards [default]
    #[arg(long, overrides_with = "no_gtest_sharding")]
    gtest_sharding: bool,
    /// Run each GoogleTest program as one test
    #[arg(long)]
    pub(crate) no_gtest_sharding: bool,
    /// Give each RUN line an LLVM_PROFILE_FILE of its own
    #[arg(long)]
    pub(crate) per_test_coverage: bool,
    /// Run GoogleTest programs and the external shell under valgrind
    #[arg(long)]
    pub(crate) vg: bool,
    /// Have valgrind look for leaks
    #[arg(long)]
    pub(crate) vg_leak: bool,
    /// Pass an argument to valgrind
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    pub(crate) vg_arg: Vec<String>,
}

#[derive(Clone, Args)]
pub(crate) struct SelectionFlags {
    /// Run only tests whose names match
    #[arg(long, value_name = "REGEX", env = "LIT_FILTER")]
    pub(crate) filter: Option<String>,
    /// Do not run tests whose names match
    #[arg(long, value_name = "REGEX", env = "LIT_FILTER_OUT")]
    pub(crate) filter_out: Option<String>,
    /// Run only tests that failed last time
    #[arg(long)]
    pub(crate) filter_failed: bool,
    /// Run only the first N tests
    #[arg(long, value_name = "N", value_parser = positive())]
    pub(crate) max_tests: Option<usize>,
    /// The order of tests [default: lexical, with a head start for the longest]
    #[arg(long)]
    pub(crate) order: Option<Order>,
    /// The same as --order random
    #[arg(long)]
    pub(crate) shuffle: bool,
    /// The same as --order smart
    #[arg(short, long)]
    pub(crate) incremental: bool,
    /// Expect these tests to fail (separated by ';')
    #[arg(long, value_name = "LIST", env = "LIT_XFAIL")]
    pub(crate) xfail: Option<String>,
    /// Do not expect these tests to fail
    #[arg(long, value_name = "LIST", env = "LIT_XFAIL_NOT")]
    pub(crate) xfail_not: Option<String>,
    /// Do not run tests that are expected to fail
    #[arg(long)]
    pub(crate) exclude_xfail: bool,
    /// Mark these tests as unsupported
    #[arg(long, value_name = "LIST", env = "LIT_UNSUPPORTED")]
    pub(crate) unsupported: Option<String>,
    /// Ignore the UNSUPPORTED: lines of these tests
    #[arg(long, value_name = "LIST", env = "LIT_UNSUPPORTED_NOT")]
    pub(crate) unsupported_not: Option<String>,
    /// Split the tests into M shards
    #[arg(long, value_name = "M", env = "LIT_NUM_SHARDS", requires = "run_shard", value_parser = positive())]
    pub(crate) num_shards: Option<usize>,
    /// Run shard N, from 1 to M
    #[arg(long, value_name = "N", env = "LIT_RUN_SHARD", requires = "num_shards", value_parser = positive())]
    pub(crate) run_shard: Option<usize>,
}

/// A choice of tests by their verdicts. Each takes in the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(crate) enum Which {
    Off,
    Failed,
    FailedOrFlaky,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Order {
    Lexical,
    Random,
    /// Last run's failures first, then the slowest
    Smart,
}

fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

fn tool_names() -> PossibleValuesParser {
    PossibleValuesParser::new([
        "all",
        "opt",
        "FileCheck",
        "not",
        "count",
        "split-file",
        "loader",
    ])
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn count_or_all(text: &str) -> anyhow::Result<usize> {
    Ok(if text == "all" {
        usize::MAX
    } else {
        text.parse()?
    })
}

fn release(text: &str) -> anyhow::Result<u32> {
    let number = text.parse()?;
    costlit_checker::release_by_number(number).map_err(anyhow::Error::msg)?;
    Ok(number)
}
