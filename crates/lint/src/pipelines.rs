//! Calls of FileCheck that cannot fail the test, or never get the output.

use costlit_check_engine::syntax::Invocation;
use costlit_shell::{Command, Connector, List, Pipeline, Redirect, parse};

use crate::Finding;
use crate::file::TestFile;

/// Programs that only start the one that follows them.
const WRAPPERS: [&str; 9] = [
    "not", "!", "env", "timeout", "time", "nice", "command", "exec", "xargs",
];
/// With one of these, a line means more than its pipelines show.
const SHELL_WORDS: [&str; 12] = [
    "if", "then", "else", "for", "while", "until", "do", "case", "set", "exit", "{", "}",
];
const ALWAYS_PASSING: [&str; 4] = ["true", ":", "echo", "printf"];

/// What is wrong, and what to do about it.
type Flaw = (&'static str, &'static str);

const NOT_LAST_IN_PIPELINE: Flaw = (
    "this FileCheck cannot fail the test: without pipefail, only a pipeline's last command counts",
    "make it the last command of its pipeline",
);

pub(crate) fn powerless_calls(file: &TestFile) -> Vec<Finding> {
    let flaws = file.commands.iter().filter_map(|run| {
        let list = parse(&run.text).ok().filter(is_plain)?;
        let mut indices = 0..list.pipelines.len();
        let (message, suggestion) = indices.find_map(|index| flaw(&list, index, file))?;
        Some(Finding::new(run.line.max(1), message, suggestion))
    });
    flaws.collect()
}

/// Where the program stands that a command really runs, and its name without folders.
pub(crate) fn program(command: &Command) -> Option<(usize, &str)> {
    let mut names = command.words.iter().map(|word| &*word.text).enumerate();
    names.find_map(|(position, word)| {
        let name = word.rsplit('/').next().unwrap_or(word);
        let is_unset = position > 0 && command.words[position - 1].text == "-u";
        let is_setting =
            word.starts_with('-') || word.contains('=') || word.parse::<f64>().is_ok() || is_unset;
        (!is_setting && !WRAPPERS.contains(&name)).then_some((position, name))
    })
}

/// Distributions put a release after the name, as in `FileCheck-14`.
pub(crate) fn is_filecheck(word: &str) -> bool {
    let name = word.rsplit('/').next().unwrap_or(word);
    name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-')
        .eq_ignore_ascii_case("FileCheck")
}

fn is_plain(list: &List) -> bool {
    list.commands().all(|command| {
        let first = &*command.words[0].text;
        let has_subshell = |word: &str| word.starts_with('(') || word.contains("$(");
        !SHELL_WORDS.contains(&first) && !command.words.iter().any(|word| has_subshell(&word.text))
    })
}

fn flaw(list: &List, index: usize, file: &TestFile) -> Option<Flaw> {
    let commands = &list.pipelines[index].1.commands;
    commands.iter().enumerate().find_map(|(stage, command)| {
        let Some(call) = call_of(command) else {
            return lost_pipe(command, file);
        };
        let has_own_input = call.input_file.is_some()
            || (command.redirects.iter()).any(|it| matches!(it, Redirect::Read(_)));
        let is_meant_to_fail = program(command).is_some_and(|(position, _)| position > 0);
        let needs_pipe = !has_own_input && !is_meant_to_fail;
        let is_overruled = stage + 1 < commands.len() && !file.test.config.pipefail;
        runs_only_on_failure(list, index)
            .or_else(|| missing_input(&commands[..stage]).filter(|_| needs_pipe))
            .or_else(|| ignored_status(list, index))
            .or(is_overruled.then_some(NOT_LAST_IN_PIPELINE))
    })
}

fn call_of(command: &Command) -> Option<Invocation> {
    let (position, _) = program(command).filter(|(_, name)| is_filecheck(name))?;
    invocation_after(command, position)
}

fn invocation_after(command: &Command, position: usize) -> Option<Invocation> {
    let words = command.words[position + 1..].iter();
    let args: Vec<String> = words.map(|word| word.text.clone()).collect();
    let invocation = Invocation::parse(&args, None).ok()?;
    invocation.check_file.is_some().then_some(invocation)
}

fn has_call(pipeline: &Pipeline) -> bool {
    pipeline.commands.iter().any(|it| call_of(it).is_some())
}

/// `tool %s FileCheck %s` and `tool %s > FileCheck %s`.
fn lost_pipe(command: &Command, file: &TestFile) -> Option<Flaw> {
    let is_written = |redirect: &Redirect| match redirect {
        Redirect::Write { file, .. } => is_filecheck(&file.text),
        _ => false,
    };
    if command.redirects.iter().any(is_written) {
        return Some((
            "FileCheck never runs: the output goes to a file of that name",
            "write `|` in place of `>`",
        ));
    }
    let (start, name) = program(command)?;
    let position = command.words.iter().position(|it| is_filecheck(&it.text))?;
    let checks_itself = invocation_after(command, position)?.check_file? == file.test.path;
    // An unknown substitution or a script may be a wrapper.
    let before = command.words[..position].last()?.text.rsplit('/').next()?;
    let is_wrapped = position == start + 1 && name.starts_with('%')
        || name.starts_with("python")
        || WRAPPERS.contains(&before);
    (position > start && checks_itself && !is_wrapped).then_some((
        "FileCheck never runs: it is an argument of the command before it",
        "put a `|` in front of it",
    ))
}

/// One FileCheck after another's `||` accepts either of two outputs, and is meant.
fn runs_only_on_failure(list: &List, index: usize) -> Option<Flaw> {
    let (connector, pipeline) = &list.pipelines[index];
    let is_alternative = list.pipelines[..index].iter().any(|(_, it)| has_call(it));
    (*connector == Connector::OnFailure
        && call_of(&pipeline.commands[0]).is_some()
        && !is_alternative)
        .then_some((
            "this FileCheck runs only if the command before `||` fails, and never gets its output",
            "write `|`",
        ))
}

/// `before` are the commands in front of FileCheck in its pipeline.
fn missing_input(before: &[Command]) -> Option<Flaw> {
    let Some(producer) = before.last() else {
        return Some((
            "this FileCheck gets no input",
            "pipe a command into it, or give it `--input-file`",
        ));
    };
    let mut is_piped = [false, true, false];
    for redirect in &producer.redirects {
        let (stream, reaches_pipe) = match redirect {
            Redirect::Write { stream, .. } => (stream, false),
            Redirect::Duplicate { stream, target } => {
                (stream, is_piped.get(*target as usize) == Some(&true))
            }
            _ => continue,
        };
        // A third stream may carry the pipe anywhere.
        *is_piped.get_mut(*stream as usize)? = reaches_pipe;
    }
    (!is_piped.contains(&true)).then_some((
        "this FileCheck never gets the output, which is redirected before the `|`",
        "remove the redirect, or put `2>&1` in front of it",
    ))
}

fn ignored_status(list: &List, index: usize) -> Option<Flaw> {
    let later = &list.pipelines[index + 1..];
    let always_passes = |pipeline: &Pipeline| match &pipeline.commands[..] {
        [command] => ALWAYS_PASSING.contains(&&*command.words[0].text),
        _ => false,
    };
    let reads_status = |(_, pipeline): &(Connector, Pipeline)| {
        let mut words = pipeline.commands.iter().flat_map(|it| &it.words);
        words.any(|word| word.text.contains("$?") || word.text.contains("PIPESTATUS"))
    };
    match later {
        _ if later.iter().any(reads_status) => None,
        [.., (Connector::OnFailure, last)] if always_passes(last) => Some((
            "this FileCheck cannot fail the test: the command after `||` passes in its place",
            "remove the `||` and what follows it",
        )),
        _ if later
            .iter()
            .any(|(connector, _)| *connector == Connector::Always) =>
        {
            Some((
                "this FileCheck cannot fail the test: only the command after `;` counts",
                "write `&&`, or start a new RUN line",
            ))
        }
        _ => None,
    }
}
