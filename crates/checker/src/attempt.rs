//! Runs a test's RUN lines once.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use costlit_shell::{Bash, Job, List, Shell, Transcript, for_posix_shell, parse};
use costlit_suite::RunLine;

use crate::context::Context;
use crate::helpers::with_helpers;
use crate::script::Script;
use crate::tools::{Cache, Toolbox};
use crate::{Diagnostic, Subject, external};

/// A test that is ready to run.
pub(crate) struct Plan<'a> {
    subject: &'a Subject<'a>,
    context: &'a Context,
    directory: PathBuf,
    /// The external shell, if the lines are written for it.
    bash: Option<Bash>,
    /// One for each RUN line that runs natively. Any others follow in a script.
    lists: Vec<List>,
}

/// What one RUN line did, or a script up to that line.
pub(crate) struct Step<'a> {
    pub(crate) run: Option<&'a RunLine>,
    pub(crate) transcript: Transcript,
}

impl Step<'_> {
    pub(crate) fn warning(&self) -> Option<Diagnostic> {
        let line = self.run.map(|run| run.line);
        Some(Diagnostic::warning(line, self.transcript.warning?))
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.transcript.status != 0
    }
}

impl<'a> Plan<'a> {
    /// Parses every line before any runs.
    pub(crate) fn new(
        subject: &'a Subject<'a>,
        context: &'a Context,
        directory: PathBuf,
    ) -> Result<Self, String> {
        let parse_line = |run: &RunLine| {
            parse(&run.text).map_err(|error| {
                let (path, command) = (subject.test.path.display(), for_posix_shell(&run.text));
                format!(
                    "{path}:{}: error: shell parser error: {error}\n{command}",
                    run.line
                )
            })
        };
        let mut plan = Self {
            subject,
            context,
            directory,
            bash: None,
            lists: Vec::new(),
        };
        let (config, lines) = (&subject.test.config, subject.lines);
        if !config.uses_external_shell {
            plan.lists = lines.iter().map(parse_line).collect::<Result<_, _>>()?;
            return Ok(plan);
        }
        plan.bash = Some(external::bash(lines, &plan.toolbox()));
        plan.lists = external::native_lines(lines, &plan.toolbox());
        Ok(plan)
    }

    pub(crate) fn attempt(&self, job: &Job) -> Vec<Step<'a>> {
        let started = Instant::now();
        let steps = self.steps(job);
        if let Some(stopwatch) = &self.context.options.stopwatch {
            stopwatch.add_attempt(started.elapsed());
        }
        steps
    }

    /// Neighbouring lines that only read run side by side. A test that has no others runs them all, for its
    /// log; any other test stops at its first failure.
    fn steps(&self, job: &Job) -> Vec<Step<'a>> {
        let rest = &self.subject.lines[self.lists.len()..];
        let (test, toolbox, mut shell) = (self.subject.test, self.toolbox(), self.shell());
        let only_reads = |list: &List| list.commands().all(|it| toolbox.is_read_only(it));
        let reading: Vec<bool> = self.lists.iter().map(only_reads).collect();
        if rest.is_empty() && !reading.contains(&false) {
            let shown_path = test.path.to_string_lossy();
            let cache = Cache::new(test, &shown_path, self.subject.text, &self.lists);
            let toolbox = Toolbox {
                cache: Some(&cache),
                ..toolbox
            };
            if self.context.options.skips_explanations {
                return self.up_to_first_failure(0..self.lists.len(), &shell, &toolbox, job);
            }
            let step = |index| Some(self.step(index, &mut shell.clone(), &toolbox, job));
            return self.side_by_side(0..self.lists.len(), step);
        }
        let mut steps: Vec<Step> = Vec::new();
        for batch in reading.chunk_by(|left, right| *left && *right) {
            let indices = steps.len()..steps.len() + batch.len();
            match batch {
                [_] => steps.push(self.step(indices.start, &mut shell, &toolbox, job)),
                _ => steps.extend(self.up_to_first_failure(indices, &shell, &toolbox, job)),
            }
            if steps.last().is_some_and(Step::has_failed) {
                return steps;
            }
        }
        steps.extend((!rest.is_empty()).then(|| self.script_step(rest, &mut shell, job)));
        steps
    }

    fn toolbox(&self) -> Toolbox<'a> {
        Toolbox {
            context: self.context,
            test: self.subject.test,
            cache: None,
        }
    }

    fn shell(&self) -> Shell {
        let test = self.subject.test;
        let mut environment = test.config.environment.clone();
        environment.set("LIT_CURRENT_TESTCASE", test.name());
        let shell = Shell::new(self.directory.clone(), environment, test.config.pipefail);
        match &self.bash {
            Some(bash) => shell.like_bash(bash.clone()),
            None if test.suite.policy.forgives_env => shell.forgiving_env(),
            None => shell,
        }
    }

    fn up_to_first_failure(
        &self,
        indices: Range<usize>,
        shell: &Shell,
        toolbox: &Toolbox,
        job: &Job,
    ) -> Vec<Step<'a>> {
        let first_failure = AtomicUsize::new(usize::MAX);
        let start = indices.start;
        let mut steps = self.side_by_side(indices, |index| {
            let is_wanted = index < first_failure.load(Ordering::Relaxed);
            let step = is_wanted.then(|| self.step(index, &mut shell.clone(), toolbox, job));
            if step.as_ref()?.has_failed() {
                first_failure.fetch_min(index, Ordering::Relaxed);
            }
            step
        });
        steps.truncate((first_failure.into_inner() - start).saturating_add(1));
        steps
    }

    /// Only workers that have no test of their own help, so never more lines run than there are
    /// workers. A parallelism group is there to keep programs from running at once.
    fn side_by_side(
        &self,
        indices: Range<usize>,
        step: impl Fn(usize) -> Option<Step<'a>> + Send + Sync,
    ) -> Vec<Step<'a>> {
        let is_worker = rayon::current_thread_index().is_some();
        if !is_worker || self.subject.test.config.parallelism_group.is_some() {
            return indices.filter_map(step).collect();
        }
        with_helpers(indices, step)
    }

    fn step(&self, index: usize, shell: &mut Shell, toolbox: &Toolbox, job: &Job) -> Step<'a> {
        Step {
            run: Some(&self.subject.lines[index]),
            transcript: self.timed(|| shell.run(&self.lists[index], toolbox, job)),
        }
    }

    fn script_step(&self, lines: &'a [RunLine], shell: &mut Shell, job: &Job) -> Step<'a> {
        let toolbox = self.toolbox();
        let mut last_line = None;
        let transcript = self.timed(|| match Script::new(lines, &toolbox) {
            Ok(script) => {
                let transcript = script.judge(shell, job);
                last_line = script.last_line();
                transcript
            }
            Err(error) => error.into(),
        });
        Step {
            run: last_line,
            transcript,
        }
    }

    fn timed(&self, run: impl FnOnce() -> Transcript) -> Transcript {
        let started = Instant::now();
        let mut transcript = run();
        if let Some(stopwatch) = &self.context.options.stopwatch {
            stopwatch.add_line(started.elapsed(), &transcript.times);
        }
        if transcript.status == 0 {
            transcript
                .commands
                .iter_mut()
                .for_each(crate::log::keep_only_what_is_shown);
        }
        transcript
    }
}
