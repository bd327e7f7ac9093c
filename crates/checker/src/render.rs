//! The text of a log, which only reporters ask for.

use std::env;
use std::path::Path;
use std::time::Duration;

use costlit_shell::{Record, for_posix_shell, quote};
use costlit_suite::Test;

use crate::{Log, ScriptLog, StepLog};

impl Log {
    /// With ANSI colour, which the reporter strips where it is not wanted.
    pub fn render(&self, test: &Test) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Malformed(diagnostic) => diagnostic.render(test),
            Self::DeniedWarnings(warnings) => {
                let lines = warnings.iter().map(|warning| warning.render(test) + "\n");
                lines.collect::<String>() + "The test has warnings, and they are denied."
            }
            Self::Script(script) => script.render(test),
        }
    }
}

impl ScriptLog {
    /// A suite with a Python config gets lit's log of every command. Elsewhere, a failure's log
    /// shows only the lines that failed.
    fn render(&self, test: &Test) -> String {
        let status = self.failures().next().map_or(0, |step| step.status);
        let timeout = self.reached_timeout.map(timeout_note).unwrap_or_default();
        let mut log = if status == 0 || test.suite.policy.logs_like_lit {
            let commands: String = self
                .steps
                .iter()
                .map(|step| whole_step(test, step))
                .collect();
            format!(
                "Exit Code: {status}\n{timeout}\nCommand Output (stdout):\n--\n{commands}\n--\n"
            )
        } else {
            timeout
                + &self
                    .failures()
                    .map(|step| failed_step(test, step))
                    .collect::<String>()
        };
        log.extend(self.notes.iter().map(|note| format!("note: {note}\n")));
        if let Some(command) = &self.reproducer {
            log += &format!("To reproduce: {command} {}\n", quote(&shown_path(test)));
        }
        log
    }
}

pub(crate) fn timeout_note(timeout: Duration) -> String {
    format!(
        "Timeout: Reached timeout of {} seconds\n",
        timeout.as_secs_f64()
    )
}

/// The test's path from the working directory. A Python suite is entered through its site config.
fn shown_path(test: &Test) -> String {
    let through_site = Some(&test.suite.exec_root).filter(|root| {
        ["lit.site.cfg.py", "lit.site.cfg"]
            .iter()
            .any(|name| root.join(name).exists())
    });
    let path = through_site.map_or(test.path.clone(), |root| root.join(&test.path_in_suite));
    from_here(&path)
}

/// A path from the working directory, if it lies below it.
pub(crate) fn from_here(path: &Path) -> String {
    let relative = env::current_dir()
        .ok()
        .and_then(|here| path.strip_prefix(here).ok());
    relative.unwrap_or(path).to_string_lossy().into_owned()
}

fn differences(test: &Test, step: &StepLog) -> String {
    costlit_diff::render(&step.differences, &from_here(&test.path))
}

fn failed_step(test: &Test, step: &StepLog) -> String {
    let path = shown_path(test);
    let heading = match &step.run {
        Some(run) => format!(
            "{path}:{}: this RUN line failed\n  {}",
            run.line, step.command
        ),
        None => format!("{path}: the script failed with exit status {}", step.status),
    };
    let account = match &step.error {
        _ if !step.differences.is_empty() => differences(test, step),
        Some(error) if !step.was_stopped => format!("error: {error}\n"),
        _ => complaints(&step.commands),
    };
    format!("{heading}\n{account}\n")
}

/// What the failing commands printed. One that reads a failed command's output only adds noise.
fn complaints(commands: &[Record]) -> String {
    let mut text = String::new();
    let mut is_downstream = false;
    for command in commands {
        if command.status != 0 && !is_downstream {
            text += &format!(
                "'{}' ended with exit status {}\n",
                command.args[0], command.status
            );
            for stream in [&command.stdout, &command.stderr]
                .into_iter()
                .filter(|stream| !stream.is_empty())
            {
                text += &format!("{}\n", String::from_utf8_lossy(stream).trim_end());
            }
        }
        is_downstream = command.is_piped && (is_downstream || command.status != 0);
    }
    text
}

fn whole_step(test: &Test, step: &StepLog) -> String {
    let mut text = match &step.run {
        Some(run) if run.line == 0 => {
            format!("# preamble command line\n{}\n", for_posix_shell(&run.text))
        }
        Some(run) => format!(
            "# RUN: at line {}\n{}\n",
            run.line,
            for_posix_shell(&run.text)
        ),
        None => String::new(),
    };
    text.extend(step.commands.iter().map(whole_command));
    text.extend(step.error.iter().map(|error| format!("# error: {error}\n")));
    text + &differences(test, step)
}

fn whole_command(command: &Record) -> String {
    let words: Vec<_> = command.args.iter().map(|word| quote(word)).collect();
    let mut text = format!("# executed command: {}\n", words.join(" "));
    let stdout = &command.stdout;
    if stdout.is_empty() && command.stderr.is_empty() {
        text += "# note: command had no output on stdout or stderr\n";
    }
    for (name, stream) in [("stdout", stdout), ("stderr", &command.stderr)] {
        if !stream.is_empty() {
            text += &format!("# .---command {name}------------\n");
            String::from_utf8_lossy(stream)
                .lines()
                .for_each(|line| text.extend(["# | ", line, "\n"]));
            text += "# `-----------------------------\n";
        }
    }
    if command.status != 0 {
        text += &format!(
            "# error: command failed with exit status: {}\n",
            command.status
        );
    }
    text
}
