//! Turns what a test did into its log. Every failure is rendered here.

use std::env;
use std::time::Duration;

use costlit_shell::{LineError, Record, for_posix_shell, quote};
use costlit_suite::RunLine;

use crate::attempt::Step;
use crate::{FailedLine, Subject};

/// The most that a log shows of one stream: its start and its end.
const MAX_SHOWN_BYTES: usize = 256 << 10;

/// A suite with a Python config gets lit's log of every command. Elsewhere, a failure's log shows
/// only the lines that failed.
pub(crate) fn log(subject: &Subject, steps: &[Step], reached_timeout: Option<Duration>) -> String {
    let mut failures = steps.iter().filter(|step| step.has_failed()).peekable();
    let status = failures.peek().map_or(0, |step| step.transcript.status);
    let timeout = reached_timeout.map(timeout_note).unwrap_or_default();
    let mut log = if status == 0 || subject.test.suite.policy.logs_like_lit {
        let commands: String = steps.iter().map(|step| whole_step(subject, step)).collect();
        format!("Exit Code: {status}\n{timeout}\nCommand Output (stdout):\n--\n{commands}\n--\n")
    } else {
        timeout
            + &failures
                .map(|step| failed_step(subject, step))
                .collect::<String>()
    };
    if let Some(extension) = subject.options.extension.as_ref().filter(|_| status != 0) {
        let failures: Vec<FailedLine> = steps.iter().filter_map(failed_line).collect();
        log += &extension.advise(subject, &failures).unwrap_or_default();
    }
    if let Some(command) = subject.options.reproducer.as_ref().filter(|_| status != 0) {
        log += &format!("To reproduce: {command} {}\n", quote(&shown_path(subject)));
    }
    log
}

pub(crate) fn timeout_note(timeout: Duration) -> String {
    format!(
        "Timeout: Reached timeout of {} seconds\n",
        timeout.as_secs_f64()
    )
}

/// Frees the output of a successful line that no log would show.
pub(crate) fn keep_only_what_is_shown(record: &mut Record) {
    if record.is_piped {
        record.stdout = Vec::new();
    }
    for stream in [&mut record.stdout, &mut record.stderr] {
        if stream.len() > 2 * MAX_SHOWN_BYTES {
            *stream = shortened(stream).into_bytes();
        }
    }
}

/// The test's path from the working directory. A Python suite is entered through its site config.
fn shown_path(subject: &Subject) -> String {
    let test = subject.test;
    let through_site = Some(&test.suite.exec_root).filter(|root| {
        ["lit.site.cfg.py", "lit.site.cfg"]
            .iter()
            .any(|name| root.join(name).exists())
    });
    let path = through_site.map_or(test.path.clone(), |root| root.join(&test.path_in_suite));
    let relative = env::current_dir()
        .ok()
        .and_then(|here| path.strip_prefix(here).ok());
    relative.unwrap_or(&path).to_string_lossy().into_owned()
}

fn failed_line<'a>(step: &'a Step) -> Option<FailedLine<'a>> {
    let run = step
        .run
        .filter(|_| step.has_failed() && step.transcript.error.is_none())?;
    Some(FailedLine {
        run,
        commands: &step.transcript.commands,
    })
}

fn explanation(subject: &Subject, step: &Step) -> Option<String> {
    let extension = subject.options.extension.as_ref()?;
    extension.explain(subject, &failed_line(step)?)
}

fn failed_step(subject: &Subject, step: &Step) -> String {
    let path = shown_path(subject);
    let mut text = match step.run {
        Some(run) => format!(
            "{path}:{}: this RUN line failed\n  {}\n",
            run.line,
            as_written(subject, run)
        ),
        None => format!(
            "{path}: the script failed with exit status {}\n",
            step.transcript.status
        ),
    };
    match (&step.transcript.error, explanation(subject, step)) {
        (_, Some(explanation)) => text += &format!("{}\n", explanation.trim_end()),
        (Some(LineError::Stopped), _) | (None, _) => text += &complaints(&step.transcript.commands),
        (Some(error), _) => text += &format!("error: {error}\n{}", hint(error)),
    }
    text + "\n"
}

/// A line reads best as its author wrote it, unless a config or a definition hides the command.
fn as_written(subject: &Subject, run: &RunLine) -> String {
    let is_plain = |written: &&RunLine| {
        written.line == run.line && !written.text.replace("%s", "").contains('%')
    };
    match subject.script.run_lines().find(is_plain) {
        Some(written) => written.text.clone(),
        None => for_posix_shell(&run.text),
    }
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
                text += &format!("{}\n", shortened(stream).trim_end());
            }
        }
        is_downstream = command.is_piped && (is_downstream || command.status != 0);
    }
    text
}

fn hint(error: &LineError) -> &'static str {
    match error {
        LineError::NotFound(name) if name == "opt" => {
            "note: the built-in opt only prints costs, and in a suite with a Python config only \
             with --builtin opt; --opt PATH names a real one\n"
        }
        _ => "",
    }
}

fn whole_step(subject: &Subject, step: &Step) -> String {
    let mut text = match step.run {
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
    step.transcript
        .commands
        .iter()
        .for_each(|command| text += &whole_command(command));
    if let Some(error) = &step.transcript.error {
        text += &format!("# error: {error}\n{}", hint(error));
    }
    text + &explanation(subject, step).unwrap_or_default()
}

fn whole_command(command: &Record) -> String {
    let words: Vec<_> = command.args.iter().map(|word| quote(word)).collect();
    let mut text = format!("# executed command: {}\n", words.join(" "));
    let stdout: &[u8] = if command.is_piped && command.status == 0 {
        &[]
    } else {
        &command.stdout
    };
    if stdout.is_empty() && command.stderr.is_empty() {
        text += "# note: command had no output on stdout or stderr\n";
    }
    for (name, stream) in [("stdout", stdout), ("stderr", &command.stderr)] {
        if !stream.is_empty() {
            text += &format!("# .---command {name}------------\n");
            shortened(stream)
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

fn shortened(stream: &[u8]) -> String {
    let Some(omitted @ 1024..) = stream.len().checked_sub(MAX_SHOWN_BYTES) else {
        return String::from_utf8_lossy(stream).into_owned();
    };
    let half = MAX_SHOWN_BYTES / 2;
    let [start, end] = [&stream[..half], &stream[half + omitted..]].map(String::from_utf8_lossy);
    format!("{start}\n[... {omitted} bytes are not shown ...]\n{end}")
}
