//! The FileCheck commands of a test's RUN lines.

use std::path::Path;

use costlit_check_engine::Options;
use costlit_check_engine::syntax::Invocation;
use costlit_shell::{Command, Connector, List, Pipeline, parse};
use costlit_suite::RunLine;

/// A call of FileCheck that takes its checks from the test's own file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckCall {
    /// The first and last line of its RUN directive.
    pub line: usize,
    pub last_line: usize,
    /// FileCheck's arguments.
    pub args: Vec<String>,
    pub options: Options,
    /// It stands behind `not`, so it is meant to fail.
    pub is_negated: bool,
    /// The commands in front of it, if the RUN line does nothing but pipe costs into it.
    pub cost_producer: Option<List>,
}

impl CheckCall {
    /// The calls in the expanded RUN lines of the test at `path`.
    pub fn find_all(path: &Path, lines: &[RunLine]) -> Vec<Self> {
        let mut calls = Vec::new();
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
                    calls.push(Self {
                        line: run.line,
                        last_line: run.last_line,
                        args,
                        is_negated: command.words[..position]
                            .iter()
                            .any(|word| word.text.rsplit('/').next() == Some("not")),
                        options: invocation.options,
                        cost_producer: (is_plain && before.iter().any(prints_costs))
                            .then(|| list_of(before)),
                    });
                }
            }
        }
        calls
    }

    pub fn enables(&self, prefix: &str) -> bool {
        match &self.options.check_prefixes[..] {
            [] => prefix == "CHECK",
            given => given.iter().any(|enabled| enabled == prefix),
        }
    }

    /// The value of the last `-name=value` or `-name value` in front of FileCheck.
    pub fn producer_flag(&self, name: &str) -> Option<&str> {
        let commands = self.cost_producer.iter().flat_map(List::commands);
        let mut words = commands
            .flat_map(|command| &command.words)
            .map(|word| word.text.as_str());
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

/// Distributions put a release after the name, as in `FileCheck-14`.
fn is_filecheck(word: &str) -> bool {
    let name = word
        .rsplit('/')
        .next()
        .unwrap_or(word)
        .trim_end_matches(".exe");
    name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-')
        .eq_ignore_ascii_case("FileCheck")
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
