//! Runs a test's RUN lines once.

use std::fs;
use std::path::{Path, PathBuf};

use costlit_shell::{Job, List, Shell, Transcript, for_posix_shell, parse, protect, quote};
use costlit_suite::RunLine;
use rayon::prelude::*;

use crate::Subject;
use crate::context::Context;
use crate::tools::{Cache, Toolbox};

/// A test that is ready to run.
pub(crate) struct Plan<'a> {
    subject: &'a Subject<'a>,
    context: &'a Context,
    directory: PathBuf,
    /// One for each RUN line, or one in all that starts the external shell.
    lists: Vec<List>,
}

/// What one RUN line did, or the external shell with all of them.
pub(crate) struct Step<'a> {
    pub(crate) run: Option<&'a RunLine>,
    pub(crate) transcript: Transcript,
}

impl Step<'_> {
    pub(crate) fn has_failed(&self) -> bool {
        self.transcript.status != 0
    }
}

impl<'a> Plan<'a> {
    /// Parses every line before any runs. An external shell's script is written beside `%t`.
    pub(crate) fn new(
        subject: &'a Subject<'a>,
        context: &'a Context,
        directory: PathBuf,
        temp_base: &dyn Fn() -> Result<PathBuf, String>,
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
        let lists = match subject.test.config.uses_external_shell {
            true => vec![external_script(
                subject,
                &temp_base()?.with_added_extension("script"),
            )?],
            false => subject
                .lines
                .iter()
                .map(parse_line)
                .collect::<Result<_, _>>()?,
        };
        Ok(Self {
            subject,
            context,
            directory,
            lists,
        })
    }

    /// Lines that only read all run, side by side. Any others run in order, up to the first failure.
    pub(crate) fn attempt(&self, job: &Job) -> Vec<Step<'a>> {
        let test = self.subject.test;
        let mut environment = test.config.environment.clone();
        environment.set("LIT_CURRENT_TESTCASE", test.name());
        let mut shell = Shell::new(self.directory.clone(), environment, test.config.pipefail);
        let toolbox = Toolbox {
            context: self.context,
            test,
            cache: None,
        };

        if self
            .lists
            .iter()
            .flat_map(List::commands)
            .all(|command| toolbox.is_read_only(command))
        {
            let shown_path = test.path.to_string_lossy();
            let cache = Cache::new(test, &shown_path, self.subject.text, &self.lists);
            let toolbox = Toolbox {
                cache: Some(&cache),
                ..toolbox
            };
            let indices = (0..self.lists.len()).into_par_iter().with_max_len(1);
            return indices
                .map(|index| self.step(index, &mut shell.clone(), &toolbox, job))
                .collect();
        }
        let mut steps: Vec<Step> = Vec::new();
        while steps.len() < self.lists.len() && !steps.last().is_some_and(Step::has_failed) {
            steps.push(self.step(steps.len(), &mut shell, &toolbox, job));
        }
        steps
    }

    fn step(&self, index: usize, shell: &mut Shell, toolbox: &Toolbox, job: &Job) -> Step<'a> {
        let mut transcript = shell.run(&self.lists[index], toolbox, job);
        if transcript.status == 0 {
            transcript
                .commands
                .iter_mut()
                .for_each(crate::log::keep_only_what_is_shown);
        }
        let is_internal = !self.subject.test.config.uses_external_shell;
        Step {
            run: is_internal.then(|| &self.subject.lines[index]),
            transcript,
        }
    }
}

/// Writes the RUN lines as one script, and returns the command that runs it.
fn external_script(subject: &Subject, path: &Path) -> Result<List, String> {
    let config = &subject.test.config;
    let mut script = String::from(if config.pipefail {
        "set -o pipefail\n"
    } else {
        ""
    });
    for run in subject
        .lines
        .iter()
        .filter(|run| !run.text.trim().is_empty())
    {
        let command = for_posix_shell(&run.text);
        let announcement = format!("{command} # RUN: at line {}", run.line);
        script += &format!(
            "printf '%s\\n' {} >&2\n{{ {command}\n}} || exit\n",
            quote(&announcement)
        );
    }
    fs::write(path, script).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    let bash = config
        .environment
        .find_program("bash", Path::new("/"))
        .unwrap_or_else(|| "/bin/bash".into());
    let [bash, path] = [&bash, path].map(|path| protect(&path.to_string_lossy()));
    parse(&format!("{bash} {path}")).map_err(|error| error.to_string())
}
