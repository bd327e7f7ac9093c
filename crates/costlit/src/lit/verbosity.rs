//! Which tests get a result line and a log. Of flags that disagree, the later one wins.

use clap::ArgMatches;
use costlit_checker::is_github_actions;
use costlit_suite::Test;

use super::flags::{OutputFlags, Which};

/// What a flag asks for.
#[derive(Clone, Copy)]
enum Request {
    Logs(Which),
    ResultLines(Which),
}

impl OutputFlags {
    /// Folds `-q`, `-s`, `-v` and `-a` into `test_output` and `print_result_after`.
    pub(super) fn resolve_verbosity(&mut self, matches: &ArgMatches) {
        use Request::{Logs, ResultLines};
        let given = [
            ("quiet", self.quiet.then_some(ResultLines(Which::Failed))),
            ("quiet", self.quiet.then_some(Logs(Which::Off))),
            (
                "succinct",
                self.succinct.then_some(ResultLines(Which::Failed)),
            ),
            ("verbose", (self.verbose > 0).then_some(Logs(Which::Failed))),
            ("show_all", self.show_all.then_some(Logs(Which::All))),
            ("test_output", self.test_output.map(Logs)),
            (
                "print_result_after",
                self.print_result_after.map(ResultLines),
            ),
        ];
        let place = |name| matches.indices_of(name).and_then(Iterator::max);
        let given = given.into_iter();
        let mut requests =
            Vec::from_iter(given.filter_map(|(name, request)| Some((request?, place(name)))));
        requests.sort_by_key(|&(_, place)| place);
        // A test with a log always has a result line.
        let (mut logs, mut lines) = (None, Which::All);
        for (request, _) in requests {
            (logs, lines) = match request {
                Logs(which) => (Some(which), lines.max(which)),
                ResultLines(which) => (logs.map(|logs| which.min(logs)), which),
            };
        }
        (self.test_output, self.print_result_after) = (logs, Some(lines));
    }

    /// Which tests get their log printed.
    pub(crate) fn logs(&self, logs_like_lit: bool) -> Which {
        self.test_output.unwrap_or(match logs_like_lit {
            true => Which::Off,
            false => self.result_lines().min(Which::Failed),
        })
    }

    /// Whether the log of one of `tests` could be printed, or go into a report or an annotation.
    pub(super) fn reads_any_log(&self, tests: &[Test]) -> bool {
        let reports = [&self.output, &self.xunit_xml_output, &self.resultdb_output];
        let is_printed = |test: &Test| self.logs(test.suite.policy.logs_like_lit) != Which::Off;
        reports.iter().any(|report| report.is_some())
            || is_github_actions()
            || tests.iter().any(is_printed)
    }

    pub(crate) fn result_lines(&self) -> Which {
        self.print_result_after.unwrap_or(Which::All)
    }
}
