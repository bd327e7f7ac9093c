//! The text of a log, which only reporters ask for.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use costlit_diff::Mismatch;
use costlit_shell::{Record, for_posix_shell, quote};
use costlit_suite::Test;

use crate::explain::{fatal_signal, filecheck_args, producers};
use crate::{Log, ScriptLog, StepLog};

const STDERR_LINES_SHOWN: usize = 5;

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
    /// A failure's log shows only the lines that failed. A suite that logs like lit gets every
    /// command instead, unless a FileCheck failed and the cause is known.
    fn render(&self, test: &Test) -> String {
        let status = self.failures().next().map_or(0, |step| step.status);
        let timeout = self.reached_timeout.map(timeout_note).unwrap_or_default();
        let mut log = if status == 0
            || test.suite.policy.logs_like_lit && !self.failures().any(is_explained)
        {
            let commands: String = self.steps.iter().map(whole_step).collect();
            format!(
                "Exit Code: {status}\n{timeout}\nCommand Output (stdout):\n--\n{commands}\n--\n"
            )
        } else {
            timeout + &self.failed_steps(test)
        };
        log.extend(self.notes.iter().map(|note| format!("note: {note}\n")));
        if let Some(command) = &self.reproducer {
            log += &format!(
                "To reproduce: {command} {}\n",
                as_argument(&shown_path(test))
            );
        }
        log
    }

    /// A check that several RUN lines share is shown once for each way in which it differs.
    fn failed_steps(&self, test: &Test) -> String {
        let path = shown_path(test).display().to_string();
        let (mut text, mut shown, mut repeats) = (String::new(), HashSet::new(), Vec::new());
        for step in self.failures() {
            let account = match (&step.error, &step.mismatch) {
                (_, Some((_, Mismatch::Checks { file, differences }))) => {
                    let new = differences
                        .iter()
                        .filter(|&difference| shown.insert((file, difference)));
                    costlit_diff::render(new, &from_here(file))
                }
                (_, Some((index, Mismatch::EmptyInput))) => {
                    silence(producers(&step.commands, *index))
                }
                (Some(error), _) if !step.was_stopped => format!("error: {error}\n"),
                _ => complaints(&step.commands),
            };
            text += &match &step.run {
                Some(run) if account.is_empty() && step.mismatch.is_some() => {
                    repeats.push(run.line.to_string());
                    continue;
                }
                Some(run) => format!(
                    "{path}:{}: this RUN line failed\n  {}\n{account}\n",
                    run.line, step.command
                ),
                None => format!(
                    "{path}: the script failed with exit status {}\n{account}\n",
                    step.status
                ),
            };
        }
        text.pop();
        match &repeats[..] {
            [] => text,
            [line] => {
                text + &format!(
                    "The RUN line at line {line} failed on checks that are shown above.\n"
                )
            }
            _ => {
                text + &format!(
                    "The RUN lines at lines {} failed on checks that are shown above.\n",
                    repeats.join(", ")
                )
            }
        }
    }
}

/// Whether a FileCheck failed for a known reason, such as a crash of the program before it.
fn is_explained(step: &StepLog) -> bool {
    let is_victim = |(index, command): (usize, &Record)| {
        filecheck_args(command).is_some()
            && producers(&step.commands, index)
                .iter()
                .any(|it| it.status != 0)
    };
    step.mismatch.is_some()
        || step.error.is_none() && step.commands.iter().enumerate().any(is_victim)
}

/// A path as one word that a shell and costlit's own command line both leave alone.
fn as_argument(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let start = if matches!(bytes, [b'-' | b'@', ..]) {
        "./"
    } else {
        ""
    };
    match path
        .to_str()
        .filter(|path| !path.contains(char::is_control) && !path.contains("##["))
    {
        Some(path) => quote(&format!("{start}{path}")).into_owned(),
        None => format!(
            "$'{start}{}'",
            bytes.escape_ascii().to_string().replace('#', "\\x23")
        ),
    }
}

pub(crate) fn timeout_note(timeout: Duration) -> String {
    format!(
        "Timeout: Reached timeout of {} seconds\n",
        timeout.as_secs_f64()
    )
}

/// The test's path from the working directory. A Python suite is entered through its site config.
fn shown_path(test: &Test) -> PathBuf {
    let through_site = Some(&test.suite.exec_root).filter(|root| {
        ["lit.site.cfg.py", "lit.site.cfg"]
            .iter()
            .any(|name| root.join(name).exists())
    });
    let path = through_site.map_or(test.path.clone(), |root| root.join(&test.path_in_suite));
    relative(&path).to_owned()
}

/// A path from the working directory, if it lies below it.
pub fn from_here(path: &Path) -> String {
    relative(path).display().to_string()
}

fn relative(path: &Path) -> &Path {
    let below = env::current_dir()
        .ok()
        .and_then(|here| path.strip_prefix(here).ok());
    below.unwrap_or(path)
}

/// What the failing commands printed. One that reads a failed command's output only adds noise.
fn complaints(commands: &[Record]) -> String {
    let mut text = String::new();
    for (index, command) in commands.iter().enumerate() {
        if command.status == 0 || producers(commands, index).iter().any(|it| it.status != 0) {
            continue;
        }
        text += &match fatal_signal(command) {
            Some(signal) => format!("'{}' crashed: {}\n", program(command), signal_name(signal)),
            None => format!(
                "'{}' ended with exit status {}\n",
                command.args[0], command.status
            ),
        };
        let is_for_next_command = command.is_piped && !command.stderr.is_empty();
        let stdout = if is_for_next_command {
            &[][..]
        } else {
            &command.stdout
        };
        for stream in [stdout, &command.stderr]
            .into_iter()
            .filter(|stream| !stream.is_empty())
        {
            text += &format!("{}\n", String::from_utf8_lossy(stream).trim_end());
        }
    }
    text
}

fn program(command: &Record) -> &str {
    let mut words = command.args.iter();
    let is_wrapping =
        |word: &str| word.starts_with('-') || word.contains('=') || matches!(word, "not" | "env");
    words
        .find(|word| !is_wrapping(word))
        .unwrap_or(&command.args[0])
}

fn signal_name(signal: i32) -> String {
    let name = match signal {
        4 => " (illegal instruction)",
        5 => " (trap)",
        6 => " (abort)",
        8 => " (arithmetic fault)",
        9 => " (killed)",
        11 => " (segmentation fault)",
        _ => "",
    };
    format!("signal {signal}{name}")
}

/// FileCheck was given nothing. The likeliest cause is that the output went to the other stream.
fn silence(producers: &[Record]) -> String {
    let Some(last) = producers.last() else {
        return "FileCheck's input is empty\n".into();
    };
    let mut text = format!(
        "'{}' printed nothing, so FileCheck's input is empty\n",
        program(last)
    );
    for command in producers
        .iter()
        .filter(|command| !command.stderr.is_empty())
    {
        text += &format!(
            "note: '{}' wrote to standard error, which `2>&1` would pass on:\n",
            program(command)
        );
        let stderr = String::from_utf8_lossy(&command.stderr);
        text.extend(
            stderr
                .lines()
                .take(STDERR_LINES_SHOWN)
                .map(|line| format!("  {line}\n")),
        );
    }
    text
}

fn whole_step(step: &StepLog) -> String {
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
    text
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
