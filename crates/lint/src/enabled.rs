//! The prefixes that a test's RUN lines enable, or might.

use costlit_cost_test::CheckCall;
use costlit_suite::{RunLine, Script, Test};

use crate::suffix;

pub(crate) struct Enabled<'a> {
    pub(crate) calls: Vec<CheckCall>,
    /// The prefixes of `calls`, each once.
    pub(crate) prefixes: Vec<String>,
    test: &'a Test,
    script: &'a Script,
    lines: &'a [RunLine],
}

impl<'a> Enabled<'a> {
    pub(crate) fn new(test: &'a Test, script: &'a Script, lines: &'a [RunLine]) -> Self {
        let calls = CheckCall::find_all(&test.path, lines);
        let mut prefixes: Vec<&str> = calls
            .iter()
            .flat_map(|call| call.options.active_check_prefixes())
            .collect();
        prefixes.sort_unstable();
        prefixes.dedup();
        let prefixes = prefixes.into_iter().map(String::from).collect();
        Self {
            calls,
            prefixes,
            test,
            script,
            lines,
        }
    }

    pub(crate) fn index_of(&self, prefix: &str) -> Option<usize> {
        self.prefixes
            .binary_search_by(|known| known.as_str().cmp(prefix))
            .ok()
    }

    /// The prefix of a word that is a directive, given a colon.
    pub(crate) fn directive(&self, word: &str) -> Option<usize> {
        self.index_of(word)
            .or_else(|| self.index_of(suffix::strip(word)?))
    }

    /// Whether some call that is meant to pass enables it. Under `not`, faults may be the point.
    pub(crate) fn is_in_earnest(&self, prefix: &str) -> bool {
        self.calls
            .iter()
            .any(|call| !call.is_negated && call.enables(prefix))
    }

    /// Whether a word seems to be a fault made on purpose, for a call under `not`.
    pub(crate) fn is_on_purpose(&self, word: &str) -> bool {
        let is_built_on = |prefix: &String| {
            word.strip_prefix(prefix)
                .is_some_and(|rest| rest.starts_with(['-', '_']))
                && !self.is_in_earnest(prefix)
        };
        !self.calls.is_empty() && self.calls.iter().all(|call| call.is_negated)
            || self.prefixes.iter().any(is_built_on)
    }

    /// The RUN line of a call, as it is written.
    pub(crate) fn written(&self, call: &CheckCall) -> &str {
        self.script
            .run_lines()
            .find(|run| run.line == call.line)
            .map_or("", |run| &run.text)
    }

    /// What else the RUN lines may enable, in a branch not taken or a command that is not understood.
    pub(crate) fn doubts(&self) -> Doubts {
        let path = self.test.path.to_string_lossy();
        let folder = self
            .test
            .path
            .parent()
            .unwrap_or(&self.test.path)
            .to_string_lossy();
        let expanded = self
            .lines
            .iter()
            .map(|run| run.text.replace(&*path, "").replace(&*folder, ""));
        let expanded = expanded.collect::<Vec<_>>().join("\n");
        let written = self
            .script
            .run_lines()
            .map(|run| run.text.as_str())
            .collect::<Vec<_>>()
            .join("\n");
        let mentions = |text: &str| {
            text.split_whitespace()
                .filter(|word| is_checker(word))
                .count()
        };
        Doubts {
            has_hidden_call: mentions(&written).max(mentions(&expanded)) > self.calls.len(),
            named: [written, expanded]
                .iter()
                .flat_map(|text| named_prefixes(text))
                .collect(),
        }
    }
}

pub(crate) struct Doubts {
    /// Something that may be FileCheck runs, with a check file or prefixes that are not known.
    pub(crate) has_hidden_call: bool,
    named: Vec<String>,
}

impl Doubts {
    /// A name with a substitution, such as `CHECK-%os`, stands for all that start as it does.
    pub(crate) fn may_enable(&self, prefix: &str) -> bool {
        let stands_for_it = |name: &String| {
            name.split_once('%')
                .map_or(name == prefix, |(stem, _)| prefix.starts_with(stem))
        };
        self.has_hidden_call && prefix == "CHECK" || self.named.iter().any(stands_for_it)
    }
}

fn is_checker(word: &str) -> bool {
    let name = word.rsplit('/').next().unwrap_or(word).to_ascii_lowercase();
    name.contains("filecheck") || name.trim_start_matches(['%', '{']).starts_with("check")
}

/// The values of flags such as `--check-prefixes` and `--comment-prefixes`.
fn named_prefixes(text: &str) -> Vec<String> {
    let values = text.split("-prefix").skip(1).filter_map(|rest| {
        let rest = rest.strip_prefix("es").unwrap_or(rest);
        rest.strip_prefix(['=', ' '])?.split_whitespace().next()
    });
    let names = values.flat_map(|value| value.split([',', '\'', '"', ';', '|', ')']));
    names
        .map(|name| name.strip_suffix("%}").unwrap_or(name).to_owned())
        .collect()
}
