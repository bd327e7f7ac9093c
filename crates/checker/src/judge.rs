//! Takes one test from its file to its verdict.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use costlit_shell::{Job, LineError, Stop};
use costlit_suite::{Condition, RunLine, Script, ScriptError, Test, read_test};

use crate::attempt::{Plan, Step};
use crate::context::Context;
use crate::temporaries::lock_temporaries;
use crate::{Code, Diagnostic, Log, ScriptLog, Severity, Subject, TestResult};

pub(crate) struct Judge<'a> {
    pub(crate) context: &'a Context,
    pub(crate) test: &'a Test,
    /// Tells this test's temporary folder from the others'.
    pub(crate) index: usize,
    /// Starts the clock of an attempt.
    pub(crate) begin: &'a dyn Fn(Option<Duration>) -> Arc<Job>,
    pub(crate) temp_base: OnceCell<Result<PathBuf, String>>,
}

impl Judge<'_> {
    pub(crate) fn verdict(&self) -> TestResult {
        let options = &self.context.options;
        if self.test.config.is_unsupported {
            return TestResult::new(Code::Unsupported, "Test is unsupported");
        }
        self.read_and_run(options.updates_tests)
            .unwrap_or_else(|message| TestResult::new(Code::Unresolved, message))
    }

    fn read_and_run(&self, may_update: bool) -> Result<TestResult, Log> {
        let (test, options) = (self.test, &self.context.options);
        let locate = |error: ScriptError| Diagnostic::error(error.line, error.to_string());
        let text = read_test(&test.path)
            .map_err(|error| Diagnostic::error(None, format!("cannot read the test: {error}")))?;
        let script = Script::of(test, &text).map_err(locate)?;
        let refusal = self.refusal(&script);
        let lines = match refusal {
            Some(_) => Vec::new(),
            None => script
                .expand_lazily(test, &|| self.temp_base())
                .map_err(locate)?,
        };
        let release = options.release.or(test.config.release);
        let subject = Subject {
            test,
            text: &text,
            script: &script,
            lines: &lines,
            release,
            options,
        };
        let mut result = refusal.map_or_else(|| self.run(&subject), Ok)?;

        let Some(extension) = &options.extension else {
            return Ok(result);
        };
        let said = match may_update && result.code == Code::Fail {
            true => extension.update(&subject),
            false => Vec::new(),
        };
        if let Some(error) = said.iter().find(|it| it.severity == Severity::Error) {
            return Err(error.clone().into());
        } else if !said.is_empty() {
            result = self.read_and_run(false)?;
            result.warnings.splice(..0, said);
            if result.code == Code::Pass {
                result.code = Code::Fixed;
            }
            return Ok(result);
        }
        if options.denies_warnings || !options.skips_warnings {
            result.warnings.extend(extension.warnings(&subject));
        }
        if options.denies_warnings && !result.warnings.is_empty() && !result.code.is_failure() {
            result.code = Code::Fail;
            result.log = Log::DeniedWarnings(std::mem::take(&mut result.warnings));
        }
        Ok(result)
    }

    /// The verdict of a test that is not to run.
    fn refusal(&self, script: &Script) -> Option<TestResult> {
        let (config, options) = (&self.test.config, &self.context.options);
        let unsupported = |message: String| Some(TestResult::new(Code::Unsupported, message));
        let missing = texts_where(&script.requires, false, &config.features);
        if !missing.is_empty() {
            let message = format!(
                "Test requires the following unavailable features: {}",
                missing.join(", ")
            );
            return Some(TestResult {
                missing_features: missing,
                ..unsupported(message)?
            });
        }
        if !options.unsupported_not.contains(self.test) {
            let present = texts_where(&script.unsupported, true, &config.features);
            if !present.is_empty() {
                return unsupported(format!(
                    "Test does not support the following features and/or targets: {}",
                    present.join(", ")
                ));
            } else if options.unsupported.contains(self.test) {
                return unsupported("Test is marked as unsupported on the command line".into());
            }
        }
        if !config.limit_to_features.is_empty() {
            let without = config
                .features
                .difference(&config.limit_to_features)
                .cloned()
                .collect();
            if script
                .requires
                .iter()
                .all(|condition| condition.holds(&without))
            {
                return unsupported(
                    "Test does not require any of the features specified in limit_to_features"
                        .into(),
                );
            }
        }
        (options.excludes_xfail && self.is_expected_to_fail(script)).then(|| {
            TestResult::new(
                Code::Excluded,
                "Test is expected to fail, and such tests are excluded",
            )
        })
    }

    fn is_expected_to_fail(&self, script: &Script) -> bool {
        let options = &self.context.options;
        let is_marked = script
            .xfail
            .iter()
            .any(|condition| condition.holds(&self.test.config.features));
        (is_marked || options.xfail.contains(self.test)) && !options.xfail_not.contains(self.test)
    }

    fn run(&self, subject: &Subject) -> Result<TestResult, String> {
        let skips = self.context.options.skips_execution || self.test.config.skips_execution;
        let mut result = match skips {
            true => TestResult::new(Code::Pass, ""),
            false => self.run_with_retries(subject)?,
        };
        match (self.is_expected_to_fail(subject.script), result.code) {
            (true, Code::Pass) => result.code = Code::UnexpectedPass,
            (true, Code::Fail) => result.code = Code::ExpectedFail,
            _ => {}
        }
        Ok(result)
    }

    /// The limit of each attempt.
    pub(crate) fn timeout(&self) -> Option<Duration> {
        let timeout = self.context.options.timeout.or(self.test.config.timeout);
        timeout.filter(|timeout| !timeout.is_zero())
    }

    fn run_with_retries(&self, subject: &Subject) -> Result<TestResult, String> {
        let (config, options) = (&self.test.config, &self.context.options);
        let plan = Plan::new(
            subject,
            self.context,
            self.working_directory(subject.lines)?,
        )?;
        let _turn = self.context.take_turn(self.test);
        let shared_temporaries = self
            .temp_base
            .get()
            .filter(|_| self.test.suite.policy.keeps_files);
        let _lock = shared_temporaries.and_then(|base| lock_temporaries(base.as_ref().ok()?));
        let timeout = self.timeout();
        let allowed_attempts = subject
            .script
            .retries
            .or(config.retries)
            .unwrap_or(options.retries)
            .saturating_add(1);
        let mut attempts = 0;
        loop {
            attempts += 1;
            let job = (self.begin)(timeout);
            let steps = plan.attempt(&job);
            let code = match code_of(&steps, &job) {
                Code::Fail if attempts < allowed_attempts => continue,
                Code::Pass if attempts > 1 => Code::FlakyPass,
                code => code,
            };
            let warnings = steps.iter().filter_map(Step::warning).collect();
            // The time that it takes to explain a failure does not count against the timeout.
            drop(job);
            let is_expected = self.is_expected_to_fail(subject.script);
            let log = match code {
                Code::Pass | Code::FlakyPass if !is_expected && !options.logs_successes => {
                    Log::default()
                }
                _ => {
                    let timeout = timeout.filter(|_| code == Code::Timeout);
                    Log::Script(ScriptLog::new(subject, steps, timeout))
                }
            };
            return Ok(TestResult {
                attempts,
                allowed_attempts,
                warnings,
                ..TestResult::new(code, log)
            });
        }
    }

    fn working_directory(&self, lines: &[RunLine]) -> Result<PathBuf, String> {
        let (suite, home) = (&self.test.suite, self.test.exec_folder());
        // lit always makes `Output`, so a test may name it without `%t`.
        if suite.policy.keeps_files && lines.iter().any(|line| line.text.contains("Output")) {
            self.temp_base()?;
        } else if suite.exec_root != suite.source_root {
            create_folder(&home)?;
        }
        Ok(home)
    }

    /// `%t` without its `.tmp`. Its folder is made on first use.
    fn temp_base(&self) -> Result<PathBuf, String> {
        let make = || {
            let folder = if self.test.suite.policy.keeps_files {
                let folder = self.test.exec_folder().join("Output");
                create_folder(&folder).map(|()| folder)?
            } else {
                let folder = self.context.temporary_folder(&self.index.to_string());
                folder.map_err(|error| format!("cannot make a temporary folder: {error}"))?
            };
            Ok(folder.join(self.test.path.file_name().unwrap_or_default()))
        };
        self.temp_base.get_or_init(make).clone()
    }
}

fn create_folder(path: &Path) -> Result<(), String> {
    fs::create_dir_all(path)
        .map_err(|error| format!("cannot make the folder {}: {error}", path.display()))
}

fn texts_where(conditions: &[Condition], holds: bool, features: &BTreeSet<String>) -> Vec<String> {
    let chosen = conditions
        .iter()
        .filter(|condition| condition.holds(features) == holds);
    chosen.map(|condition| condition.text.clone()).collect()
}

/// The first failing line decides, as it would if the lines had run one by one.
fn code_of(steps: &[Step], job: &Job) -> Code {
    match steps
        .iter()
        .find(|step| step.has_failed())
        .map(|step| &step.transcript.error)
    {
        None => Code::Pass,
        Some(Some(LineError::Stopped)) if job.stopped() == Some(Stop::Timeout) => Code::Timeout,
        Some(Some(LineError::Stopped)) => Code::Skipped,
        Some(Some(LineError::Redirect(..))) => Code::Unresolved,
        Some(_) => Code::Fail,
    }
}
