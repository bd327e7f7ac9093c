//! The FileCheck commands of a test's RUN lines.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use costlit_check_engine::Options;
use costlit_check_engine::syntax::Invocation;
use costlit_shell::{Command, Connector, List, Pipeline, Redirect, parse};
use costlit_suite::RunLine;

/// A call of FileCheck that takes its checks from the test's own file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckCall {
    /// The first and last line of its RUN directive.
    pub line: usize,
    pub last_line: usize,
    /// FileCheck's name or path, and its arguments.
    pub program: String,
    pub args: Vec<String>,
    pub options: Options,
    /// It stands behind `not`, so it is meant to fail.
    pub is_negated: bool,
    /// The value of `--input-file`.
    pub input_file: Option<PathBuf>,
    /// The commands that make its input: those that wrote the files which its pipeline reads, and
    /// then those in front of it.
    pub producer: Vec<Command>,
    /// The commands in front of it, if the RUN line does nothing but pipe costs into it.
    pub cost_producer: Option<List>,
}

impl CheckCall {
    /// The calls in the expanded RUN lines of the test at `path`.
    pub fn find_all(path: &Path, lines: &[RunLine]) -> Vec<Self> {
        let mut calls = Vec::new();
        let mut writers: HashMap<String, Vec<Command>> = HashMap::new();
        for run in lines {
            let list = parse(&run.text).unwrap_or_default();
            for (_, pipeline) in &list.pipelines {
                for (index, command) in pipeline.commands.iter().enumerate() {
                    let Some((position, args, invocation)) = filecheck_call(command, path) else {
                        continue;
                    };
                    let is_plain = list.pipelines.len() == 1
                        && index + 1 == pipeline.commands.len()
                        && position == 0
                        && command.redirects.is_empty()
                        && invocation.input_file.is_none();
                    let before = &pipeline.commands[..index];
                    let read = pipeline.commands[..=index].iter().flat_map(named_files);
                    let earlier = read.filter_map(|file| writers.get(file)).flatten();
                    calls.push(Self {
                        line: run.line,
                        last_line: run.last_line,
                        program: command.words[position].text.clone(),
                        args,
                        input_file: invocation.input_file,
                        producer: earlier.chain(before).cloned().collect(),
                        is_negated: command.words[..position]
                            .iter()
                            .any(|word| word.text.rsplit('/').next() == Some("not")),
                        options: invocation.options,
                        cost_producer: (is_plain && before.iter().any(prints_costs))
                            .then(|| list_of(before)),
                    });
                }
                for file in pipeline.commands.iter().flat_map(written_files) {
                    writers.insert(file.to_owned(), pipeline.commands.clone());
                }
            }
        }
        calls
    }

    /// Whether one of the commands that make its input prints costs.
    pub fn checks_costs(&self) -> bool {
        !self.is_negated && self.producer.iter().any(prints_costs)
    }

    /// Whether a command that makes its input names the file of its checks.
    pub fn reads_test(&self) -> bool {
        let mut files = self.producer.iter().flat_map(named_files);
        files.any(|file| file.contains('/') && self.args.iter().any(|arg| arg == file))
    }

    /// Whether a command that makes its input stands behind `not`.
    pub fn expects_failure(&self) -> bool {
        (self.producer.iter()).any(|command| tool_name(&command.words[0].text) == "not")
    }

    /// Whether the program of this name, such as `llc`, helps to make its input.
    pub fn runs_tool(&self, name: &str) -> bool {
        self.tools().any(|tool| tool == name)
    }

    /// The programs that make its input, without their folders and releases, or `not` and `env`.
    pub fn tools(&self) -> impl Iterator<Item = &str> {
        self.producer.iter().filter_map(|command| {
            let words = command.words.iter().map(|word| word.text.as_str());
            let names = words.filter(|word| !word.starts_with('-') && !word.contains('='));
            names
                .map(tool_name)
                .find(|name| !matches!(*name, "not" | "env"))
        })
    }

    /// The words of the commands that make its input.
    pub fn producer_words(&self) -> impl Iterator<Item = &str> {
        let words = self.producer.iter().flat_map(|command| &command.words);
        words.map(|word| word.text.as_str())
    }

    /// The value of the last `-name=value` or `-name value` in front of FileCheck.
    pub fn producer_flag(&self, name: &str) -> Option<&str> {
        let mut words = self.producer_words();
        let mut value = None;
        while let Some(word) = words.next() {
            let flag = word
                .strip_prefix('-')
                .map(|flag| flag.trim_start_matches('-'));
            match flag.and_then(|flag| flag.strip_prefix(name)) {
                Some("") => value = words.next(),
                Some(rest) => value = rest.strip_prefix('=').or(value),
                None => {}
            }
        }
        value
    }
}

/// Where FileCheck stands among the words, which is not first behind `not` or `env`.
fn filecheck_call(command: &Command, test: &Path) -> Option<(usize, Vec<String>, Invocation)> {
    let words = command.words.iter().map(|word| &word.text);
    let position = words.clone().position(|word| is_filecheck(word))?;
    let args: Vec<String> = words.skip(position + 1).cloned().collect();
    let invocation = Invocation::parse(&args, None).ok()?;
    let checks = test.parent()?.join(invocation.check_file.as_ref()?);
    (checks == test).then_some((position, args, invocation))
}

pub fn is_filecheck(word: &str) -> bool {
    tool_name(word).eq_ignore_ascii_case("FileCheck")
}

/// Distributions put a release after the name, as in `FileCheck-14`.
fn tool_name(word: &str) -> &str {
    let name = word.rsplit('/').next().unwrap_or(word);
    name.trim_end_matches(".exe")
        .trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-')
}

/// All that may name a file to read: words, the values of flags, and `< file`.
fn named_files(command: &Command) -> impl Iterator<Item = &str> {
    let redirected = command
        .redirects
        .iter()
        .filter_map(|redirect| match redirect {
            Redirect::Read(file) => Some(file),
            _ => None,
        });
    let words = command.words.iter().chain(redirected);
    words.filter_map(|word| word.text.rsplit('=').next())
}

fn written_files(command: &Command) -> impl Iterator<Item = &str> {
    let redirected = command
        .redirects
        .iter()
        .filter_map(|redirect| match redirect {
            Redirect::Write { file, .. } => Some(file.text.as_str()),
            _ => None,
        });
    let flagged = command
        .words
        .windows(2)
        .filter_map(|pair| match pair[0].text.as_str() {
            "-o" => Some(pair[1].text.as_str()),
            _ => pair[1].text.strip_prefix("-o="),
        });
    redirected
        .chain(flagged)
        .filter(|file| !matches!(*file, "-" | "/dev/null"))
}

fn prints_costs(command: &Command) -> bool {
    command.words[0].text != "not"
        && command.words.iter().any(|word| {
            word.text.contains("print<cost-model>")
                || matches!(&*word.text, "-cost-model" | "--cost-model")
        })
}

fn list_of(commands: &[Command]) -> List {
    let commands = commands.to_vec();
    List {
        pipelines: vec![(Connector::Always, Pipeline { commands })],
    }
}
