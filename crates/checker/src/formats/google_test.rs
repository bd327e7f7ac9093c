//! Runs a shard of a GoogleTest program, and reads the result of each case from its report.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use costlit_shell::{Shell, Stop, parse, protect, quote};
use costlit_suite::{GoogleTest, Shard};
use serde::Deserialize;

use crate::judge::Judge;
use crate::{Code, Diagnostic, TestResult, log, render};

/// What the program prints in front of a case's name when the case begins.
const RUN_MARK: &str = "[ RUN      ] ";
const END_MARKS: [&str; 3] = ["[       OK ] ", "[  FAILED  ] ", "[  SKIPPED ] "];

#[derive(Deserialize)]
struct Report {
    testsuites: Vec<ReportedSuite>,
}

#[derive(Deserialize)]
struct ReportedSuite {
    name: String,
    #[serde(default)]
    testsuite: Vec<ReportedCase>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ReportedCase {
    name: String,
    result: String,
    /// Such as `0.25s`.
    time: String,
    failures: Vec<ReportedFailure>,
}

#[derive(Deserialize)]
struct ReportedFailure {
    failure: String,
}

pub(super) fn run(
    judge: &Judge,
    format: &GoogleTest,
    shard: Option<Shard>,
) -> Result<TestResult, String> {
    let (test, options) = (judge.test, &judge.context.options);
    let is_expected = options.xfail.contains(test) && !options.xfail_not.contains(test);
    if test.config.is_unsupported {
        return Ok(TestResult::new(Code::Unsupported, "Test is unsupported"));
    } else if options.skips_execution || test.config.skips_execution {
        return Ok(TestResult::new(Code::Pass, ""));
    }
    let _turn = judge.context.take_turn(test);
    let program = Program {
        judge,
        words: format.command(&test.path),
        shard,
    };
    let allowed_attempts = (test.config.retries.unwrap_or(options.retries)).saturating_add(1);
    let (mut result, mut attempts) = (program.attempt()?, 1);
    while result.code == Code::Fail && attempts < allowed_attempts {
        (result, attempts) = (program.attempt()?, attempts + 1);
    }
    let judged = |code| match code {
        Code::Fail if is_expected => Code::ExpectedFail,
        code => code,
    };
    for (_, case) in result.cases.iter_mut().flatten() {
        case.code = judged(case.code);
    }
    result.code = match judged(result.code) {
        Code::Pass if is_expected => Code::UnexpectedPass,
        Code::Pass if attempts > 1 => Code::FlakyPass,
        code => code,
    };
    Ok(TestResult {
        attempts,
        allowed_attempts,
        ..result
    })
}

struct Program<'a> {
    judge: &'a Judge<'a>,
    words: Vec<String>,
    shard: Option<Shard>,
}

impl Program<'_> {
    fn attempt(&self) -> Result<TestResult, String> {
        let (judge, started) = (self.judge, Instant::now());
        let folder = judge.context.temporary_folder(&judge.index.to_string());
        let folder = folder.map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        let report = folder.join("report.json");
        let variables = self.variables();
        let mut environment = judge.test.config.environment.clone();
        environment.set("GTEST_OUTPUT", format!("json:{}", report.display()));
        (variables.iter()).for_each(|(name, value)| environment.set(name, value));

        let words = Vec::from_iter(self.words.iter().map(|word| protect(word)));
        let list = parse(&(words.join(" ") + " 2>&1")).map_err(|error| error.to_string())?;
        let job = (judge.begin)(judge.timeout());
        let mut shell = Shell::new(judge.test.google_test_folder(), environment, true);
        let transcript = shell.run(&list, &judge.toolbox(), &job);
        let mut record = transcript.commands.into_iter().next().unwrap_or_default();
        let printed = String::from_utf8_lossy(&record.stdout).into_owned();
        let mut cases = read_report(&report).map(|report| self.cases(report, &printed));
        let _ = fs::remove_file(&report);
        (cases.iter_mut().flatten()).for_each(|(_, case)| case.started = started);

        let settings = variables
            .iter()
            .map(|(name, value)| format!("{name}={value} "));
        let settings: String = settings.collect();
        let mut log = format!(
            "Script(shard):\n--\n{settings}{}\n--\n\n",
            self.spelled(None)
        );
        let failed = cases.iter().flatten().map(|(_, case)| case);
        let failed = Vec::from_iter(failed.filter(|case| case.code.is_failure()));
        let status = transcript.status;
        let (code, why) = match (job.stopped(), transcript.error, &cases) {
            (Some(Stop::Timeout), ..) if status != 0 => {
                (Code::Timeout, judge.timeout().map(render::timeout_note))
            }
            (Some(_), ..) if status != 0 => (Code::Skipped, None),
            (_, Some(error), _) => (Code::Fail, Some(format!("{error}\n"))),
            (_, None, Err(why)) if status != 0 => (Code::Fail, Some(format!("{why}\n"))),
            _ if status != 0 || !failed.is_empty() => (Code::Fail, None),
            _ => (Code::Pass, None),
        };
        log.extend(failed.iter().map(|case| case.log.render(judge.test)));
        if code != Code::Pass && failed.is_empty() {
            log::keep_only_what_is_shown(&mut record);
            let shown = String::from_utf8_lossy(&record.stdout);
            log += &format!(
                "{shown}\n--\nexit: {status}\n--\n{}",
                why.unwrap_or_default()
            );
            log.extend(
                unfinished_case(&printed)
                    .map(|case| format!("It ended during {case}:\n{}\n", self.spelled(Some(case)))),
            );
        }
        let no_report = cases.as_ref().err().filter(|_| code == Code::Pass);
        Ok(TestResult {
            warnings: Vec::from_iter(no_report.map(|why| Diagnostic::warning(None, why))),
            cases: cases.ok(),
            ..TestResult::new(code, log)
        })
    }

    /// As under lit, the caller's own choice of a shard wins.
    fn variables(&self) -> Vec<(&'static str, String)> {
        let shuffles = u8::from(self.judge.context.options.shuffles_cases);
        let mut variables = vec![("GTEST_SHUFFLE", shuffles.to_string())];
        if let Some(Shard { index, count }) = self.shard {
            let chosen = |name, ours: usize| (name, env::var(name).unwrap_or(ours.to_string()));
            variables.push(chosen("GTEST_TOTAL_SHARDS", count));
            variables.push(chosen("GTEST_SHARD_INDEX", index));
        }
        variables
    }

    /// The command that runs the program, or only one case.
    fn spelled(&self, case: Option<&str>) -> String {
        let filter = case.map(|case| format!("--gtest_filter={case}"));
        Vec::from_iter(self.words.iter().chain(&filter).map(|word| quote(word))).join(" ")
    }

    fn cases(&self, report: Report, printed: &str) -> Vec<(String, TestResult)> {
        // lit drops two parts of the name, which are the shard's numbers if it has any.
        let home = self.judge.test.path_in_suite.rsplitn(3, '/').nth(2);
        let home = home.map(|home| format!("{home}/")).unwrap_or_default();
        let mut cases = Vec::new();
        for suite in &report.testsuites {
            let reported = suite.testsuite.iter();
            for case in reported.filter(|case| case.result != "SUPPRESSED") {
                let name = format!("{}.{}", suite.name, case.name);
                let path = format!("{home}{}/{}", suite.name, case.name);
                cases.push((path, self.result_of(&name, case, printed)));
            }
        }
        cases
    }

    fn result_of(&self, name: &str, case: &ReportedCase, printed: &str) -> TestResult {
        let script = || format!("Script:\n--\n{}\n--\n", self.spelled(Some(name)));
        let (code, log) = match case.result.as_str() {
            _ if !case.failures.is_empty() => {
                let own = output_of(name, printed);
                // The program has usually printed these already.
                let messages = case
                    .failures
                    .iter()
                    .map(|failure| failure.failure.trim_end());
                let unprinted = messages.filter(|message| {
                    let detail = message.split_once('\n').map_or(*message, |(_, rest)| rest);
                    !own.contains(detail)
                });
                let unprinted: String = unprinted.map(|message| format!("{message}\n")).collect();
                (Code::Fail, script() + own + &unprinted)
            }
            "COMPLETED" => (Code::Pass, String::new()),
            "SKIPPED" => (Code::Skipped, String::new()),
            _ => (Code::Unresolved, script() + "unresolved test result\n"),
        };
        let seconds = case.time.trim_end_matches('s').parse().unwrap_or(0.0);
        TestResult {
            elapsed: Duration::try_from_secs_f64(seconds).unwrap_or_default(),
            ..TestResult::new(code, log)
        }
    }
}

fn read_report(path: &Path) -> Result<Report, String> {
    let bytes = costlit_shell::read_file(path)
        .map_err(|_| "shard JSON output does not exist: the program ended before it was done")?;
    serde_json::from_str(&String::from_utf8_lossy(&bytes))
        .map_err(|error| format!("shard JSON output cannot be read: {error}"))
}

/// What the program printed while it ran the case `name`.
fn output_of<'a>(name: &str, printed: &'a str) -> &'a str {
    let Some((_, rest)) = printed.split_once(&format!("{RUN_MARK}{name}\n")) else {
        return "";
    };
    let end = rest.find(&format!("[  FAILED  ] {name}"));
    &rest[..end.unwrap_or(rest.len())]
}

/// The case that began last, if it never ended.
fn unfinished_case(printed: &str) -> Option<&str> {
    let (name, rest) = printed.rsplit_once(RUN_MARK)?.1.split_once('\n')?;
    let has_ended = |mark: &&str| rest.contains(&format!("{mark}{name}"));
    (!END_MARKS.iter().any(has_ended)).then_some(name)
}
