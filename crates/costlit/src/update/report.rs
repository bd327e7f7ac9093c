//! What `costlit update` prints.

use std::collections::BTreeMap;

use anstyle::AnsiColor;
use costlit_suite::Test;
use costlit_update::{Skip, Tally};

use super::file::{Change, Failure, Outcome};
use crate::annotation::annotation;
use crate::test_files::{complain, counted, say, shown};

#[derive(Default)]
pub(super) struct Report {
    is_dry_run: bool,
    changed: usize,
    up_to_date: usize,
    failed: usize,
    /// How many tests were left alone, by reason.
    skipped: BTreeMap<String, usize>,
    by_target: BTreeMap<String, Tally>,
}

impl Report {
    pub(super) fn new(is_dry_run: bool) -> Self {
        Self {
            is_dry_run,
            ..Self::default()
        }
    }

    pub(super) fn print(&mut self, test: &Test, outcome: Result<Outcome, Failure>) {
        let mut skip = |reason: &str| *self.skipped.entry(reason.to_owned()).or_default() += 1;
        match outcome {
            Ok(Outcome::Skipped(Skip::HandWritten)) => {
                skip("with hand-written checks; see --hand-written and --force")
            }
            Ok(Outcome::Skipped(_)) => skip("with no RUN line that pipes costs into FileCheck"),
            Ok(Outcome::OtherRelease(release)) => {
                skip(&format!("for LLVM {release}, which that opt is not"))
            }
            Ok(Outcome::Unsupported) => skip("that cannot run here"),
            Ok(Outcome::UpToDate) => self.up_to_date += 1,
            Ok(Outcome::Changed(change)) => self.print_change(test, change),
            Err(Failure { line, message }) => {
                self.failed += 1;
                complain(&format!("{}:{line}: error: {message}\n", shown(&test.path)));
                say(&annotation(
                    "error",
                    &test.path,
                    line,
                    "costlit update",
                    &message,
                ));
            }
        }
    }

    fn print_change(&mut self, test: &Test, change: Change) {
        let path = shown(&test.path);
        self.changed += 1;
        match change.diff {
            Some((diff, line)) => {
                say(&diff.split_inclusive('\n').map(coloured).collect::<String>());
                let message = "The checks are stale from here on. Run `costlit update`.";
                say(&annotation(
                    "error",
                    &test.path,
                    line,
                    "costlit update",
                    message,
                ));
            }
            None => say(&format!("updated {path}\n")),
        }
        for remark in change.remarks {
            complain(&format!(
                "{path}:{}: note: {}\n",
                remark.line, remark.message
            ));
        }
        for (target, tally) in change.by_target {
            *self.by_target.entry(target).or_default() += tally;
        }
    }

    /// Prints the summary, and tells whether all is well.
    pub(super) fn finish(self) -> bool {
        let state = if self.is_dry_run { "stale" } else { "updated" };
        let mut text = format!(
            "{} {state}, {} up to date",
            counted(self.changed, "test"),
            self.up_to_date
        );
        if self.failed > 0 {
            text += &format!(", {} failed", self.failed);
        }
        text.push('\n');
        for (reason, &count) in &self.skipped {
            text += &format!("  left alone: {} {reason}\n", counted(count, "test"));
        }
        for (target, tally) in &self.by_target {
            text += &format!(
                "  {target}: {} rose, {} fell",
                counted(tally.rose, "cost"),
                tally.fell
            );
            if tally.other > 0 {
                text += &format!(", {} changed to or from Invalid", tally.other);
            }
            text.push('\n');
        }
        say(&text);
        self.failed == 0 && !(self.is_dry_run && self.changed > 0)
    }
}

fn coloured(line: &str) -> String {
    let style = match line.as_bytes() {
        [b'-', ..] => AnsiColor::Red.on_default(),
        [b'+', ..] => AnsiColor::Green.on_default(),
        _ => return line.to_owned(),
    };
    let (text, ending) = line.split_at(line.trim_end().len());
    format!("{style}{text}{style:#}{ending}")
}
