//! Result lines, logs and the progress bar.

use std::fmt::Arguments;
use std::io::{self, IsTerminal};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use costlit_checker::{Code, StopReason};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Outcome;
use super::flags::OutputFlags;

pub(super) const STARS: &str = "********************";

/// Prints to standard output, in colour only on a terminal. A closed pipe does not end the run: the
/// reports and the exit status still count.
pub(super) fn say(text: &str) {
    crate::test_files::say(text);
}

pub(super) fn complain(message: Arguments) {
    crate::test_files::complain(&format!("{message}\n"));
}

pub(super) fn style_of(code: Code) -> Style {
    match code {
        _ if code.is_failure() => AnsiColor::Red.on_default().bold(),
        Code::Pass | Code::FlakyPass | Code::Fixed => AnsiColor::Green.on_default(),
        _ => AnsiColor::Yellow.on_default(),
    }
}

/// Prints results in the order of selection, whatever order they arrive in.
pub(super) struct Console<'a> {
    flags: &'a OutputFlags,
    selected: &'a [usize],
    has_finished: Vec<bool>,
    /// How many of `selected` are behind us, and how many of those had a result.
    passed_over: usize,
    reported: usize,
    bar: Option<ProgressBar>,
}

impl<'a> Console<'a> {
    pub(super) fn start(
        flags: &'a OutputFlags,
        selected: &'a [usize],
        discovered: usize,
        workers: usize,
    ) -> Self {
        let of_all = if selected.len() == discovered {
            String::new()
        } else {
            format!(" of {discovered}")
        };
        say(&format!(
            "-- Testing: {}{of_all} tests, {} workers --\n",
            selected.len(),
            workers.min(selected.len())
        ));
        let has_bar = io::stdout().is_terminal() && !flags.no_progress_bar && !flags.quiet;
        Self {
            flags,
            selected,
            has_finished: vec![false; discovered],
            passed_over: 0,
            reported: 0,
            bar: has_bar.then(|| progress_bar(selected.len(), flags.min_output_interval)),
        }
    }

    pub(super) fn finished(&mut self, index: usize, outcomes: &[Outcome]) {
        self.has_finished[index] = true;
        self.bar.iter().for_each(|bar| bar.inc(1));
        while let Some(&next) = self
            .selected
            .get(self.passed_over)
            .filter(|&&next| self.has_finished[next])
        {
            self.passed_over += 1;
            self.report(&outcomes[next]);
        }
    }

    /// Prints the results that were waiting behind a test that never finished.
    pub(super) fn end(mut self, outcomes: &[Outcome], stop_reason: Option<StopReason>) {
        self.bar
            .take()
            .iter()
            .for_each(ProgressBar::finish_and_clear);
        for &index in &self.selected[self.passed_over..] {
            if self.has_finished[index] {
                self.report(&outcomes[index]);
            }
        }
        let cause = match stop_reason {
            None => return,
            Some(StopReason::MaxFailures) => "reached maximum number of test failures",
            Some(StopReason::MaxTime) => "reached timeout",
            Some(_) => "interrupted by user",
        };
        complain(format_args!("warning: {cause}, skipping remaining tests"));
    }

    fn report(&mut self, outcome: &Outcome) {
        self.reported += 1;
        let text = self.entry(outcome);
        let warnings = if self.flags.diagnostic_level() == "error" {
            &[][..]
        } else {
            &outcome.result.warnings
        };
        let print = || {
            say(&text);
            warnings
                .iter()
                .for_each(|warning| complain(format_args!("{}", warning.render(outcome.test))));
        };
        match &self.bar {
            _ if text.is_empty() && warnings.is_empty() => {}
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn entry(&self, Outcome { test, result }: &Outcome) -> String {
        let shows_log = self
            .flags
            .logs(test.suite.policy.logs_like_lit)
            .includes(result.code);
        if !shows_log && !self.flags.result_lines().includes(result.code) {
            return String::new();
        }
        let (name, style) = (test.name().replace('\n', "\\n"), style_of(result.code));
        let mut text = format!(
            "{style}{}{style:#}: {name} ({} of {}",
            result.code.name(),
            self.reported,
            self.selected.len()
        );
        if result.attempts > 1 {
            text += &format!(
                ", {} of {} attempts",
                result.attempts, result.allowed_attempts
            );
        }
        text += ")\n";
        if shows_log {
            if result.code.is_failure() {
                text += &format!("{STARS} TEST '{name}' FAILED {STARS}\n");
            }
            text += &format!("{}\n{STARS}\n", result.log.render(test));
        }
        text + &super::metrics::text(&name, result)
    }
}

fn progress_bar(length: usize, interval: Option<Duration>) -> ProgressBar {
    let hertz = interval
        .map_or(20.0, |interval| 1.0 / interval.as_secs_f64())
        .clamp(1.0, 20.0);
    let style = ProgressStyle::with_template("{percent:>3}% [{wide_bar}] {pos}/{len} {elapsed}");
    let bar = ProgressBar::with_draw_target(
        Some(length as u64),
        ProgressDrawTarget::stdout_with_hz(hertz as u8),
    );
    bar.with_style(
        style
            .expect("the template is well formed")
            .progress_chars("=> "),
    )
}
