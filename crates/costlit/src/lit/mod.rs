//! `costlit lit`: finds tests, runs them and reports.

mod annotations;
mod breakdown;
mod cases;
mod console;
mod flags;
mod history;
mod junit;
mod listing;
mod metrics;
mod reports;
mod selection;
mod settings;
mod summary;
mod verbosity;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use costlit_checker::{Code, Event, StopReason, TestResult};
use costlit_shell::platform;
use costlit_suite::{Discovery, Test};

use console::{Console, complain};
pub(crate) use flags::Flags;
use history::History;
pub(crate) use settings::program;

/// A discovered test and what became of it.
struct Outcome<'a> {
    test: &'a Test,
    result: TestResult,
}

pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    crate::exit_with(
        Flags::gather(args).and_then(|flags| match flags.execution.watch {
            true => watch::run(&flags),
            false => run(&flags, &find_tests(&flags)?),
        }),
    )
}

/// One run of the tests that were found, up to the exit status.
fn run(flags: &Flags, discovery: &Discovery) -> Result<ExitCode> {
    let mut options = flags.run_options()?;
    let stopwatch = flags.output.time_tests.map(|_| Arc::default());
    options.stopwatch.clone_from(&stopwatch);
    options.skips_explanations = !flags.output.reads_any_log(&discovery.tests);
    if listing::print_if_asked(&flags.output, &discovery.tests) {
        return Ok(ExitCode::from(if discovery.errors.is_empty() {
            0
        } else {
            2
        }));
    }
    let tests = &discovery.tests;
    let history = History::load(tests);
    let selected = selection::select(tests, flags, &history)?;
    if selected.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let schedule = selection::schedule(tests, &selected, flags, &history, options.workers);

    let mut outcomes: Vec<_> = tests
        .iter()
        .map(|test| Outcome {
            test,
            result: TestResult::new(Code::Excluded, ""),
        })
        .collect();
    selected
        .iter()
        .for_each(|&index| outcomes[index].result.code = Code::Skipped);
    let mut console = Console::start(&flags.output, &selected, tests.len(), options.workers);
    let mut stop_reason = None;
    let started = Instant::now();
    platform::catch_interrupts();
    crate::allocator::keep_freed_memory();
    let queue = schedule.iter().map(|&index| tests[index].clone()).collect();
    costlit_checker::run(queue, options, &mut |event| match event {
        Event::Finished { index, result } => {
            outcomes[schedule[index]].result = *result;
            console.finished(schedule[index], &outcomes);
        }
        Event::Stopping(reason) => stop_reason = Some(reason),
        _ => {}
    })?;
    let elapsed = started.elapsed();
    console.end(&outcomes, stop_reason);
    if let Some(stopwatch) = stopwatch {
        console::say(&breakdown::text(discovery, &outcomes, stopwatch.read()));
    }

    if !flags.execution.skip_test_time_recording && !flags.execution.no_execute {
        history.save(&outcomes);
    }
    let (case_tests, case_results) = cases::take_out(&mut outcomes);
    let cases = case_tests.iter().zip(case_results);
    outcomes.extend(cases.map(|(test, result)| Outcome { test, result }));
    if !case_tests.is_empty() {
        outcomes.sort_by_cached_key(|outcome| outcome.test.name());
    }
    annotations::print(&outcomes);
    summary::print(&outcomes, &flags.output, elapsed);
    reports::write_all(&outcomes, flags, elapsed)?;
    let has_failure = outcomes
        .iter()
        .any(|outcome| outcome.result.code.is_failure());
    Ok(ExitCode::from(exit_status(
        flags,
        discovery,
        has_failure,
        stop_reason,
    )))
}

fn find_tests(flags: &Flags) -> Result<Discovery> {
    crate::suite_flags::find_tests(&flags.paths, &flags.discovery_options()?)
}

fn exit_status(
    flags: &Flags,
    discovery: &Discovery,
    has_failure: bool,
    stop_reason: Option<StopReason>,
) -> u8 {
    let errors = discovery.errors.len();
    let warnings = discovery.config_warning_count + discovery.warnings.len();
    if errors > 0 {
        complain(format_args!("\n{errors} error(s) in tests"));
        return 2;
    }
    if warnings > 0 {
        complain(format_args!("\n{warnings} warning(s) in tests"));
    }
    if stop_reason == Some(StopReason::Interrupt) {
        // What a shell reports for a command that Ctrl-C ended.
        return 130;
    }
    if has_failure && flags.execution.ignore_fail {
        complain(format_args!(
            "\nExiting with status 0 instead of 1 because '--ignore-fail' was specified."
        ));
        return 0;
    }
    u8::from(has_failure)
}
