//! The prefixes that a test's RUN lines enable, or might.

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, lines};
use costlit_suite::{RunLine, Test};

use crate::file::TestFile;
use crate::suffix;

pub(crate) struct Enabled {
    pub(crate) calls: Vec<CheckCall>,
    /// The prefixes of `calls`, each once, in order.
    pub(crate) prefixes: Vec<String>,
    /// For each prefix, whether a call that is meant to pass enables it.
    is_in_earnest: Vec<bool>,
}

impl Enabled {
    pub(crate) fn by_run_lines(test: &Test, lines: &[RunLine]) -> Self {
        let calls = CheckCall::find_all(&test.path, lines);
        let uses = calls.iter().flat_map(|call| {
            let prefixes = call.options.active_check_prefixes().into_iter();
            prefixes.map(|prefix| (prefix.to_owned(), !call.is_negated))
        });
        let uses = uses.collect();
        Self::new(calls, uses)
    }

    /// With no RUN line, another harness calls FileCheck. rustc's enables `CHECK` and each revision.
    pub(crate) fn by_convention(text: &[u8]) -> Self {
        let revisions = lines(text)
            .filter_map(|line| line.text.strip_prefix(b"//")?.to_str().ok())
            .filter_map(|comment| {
                comment
                    .trim_start_matches(['@', ' '])
                    .strip_prefix("revisions:")
            })
            .flat_map(str::split_whitespace);
        let prefixes = revisions.chain(["CHECK"]);
        Self::new(Vec::new(), prefixes.map(|it| (it.into(), true)).collect())
    }

    fn new(calls: Vec<CheckCall>, mut uses: Vec<(String, bool)>) -> Self {
        uses.sort_unstable_by(|left, right| (&left.0, right.1).cmp(&(&right.0, left.1)));
        uses.dedup_by(|later, earlier| later.0 == earlier.0);
        let (prefixes, is_in_earnest) = uses.into_iter().unzip();
        Self {
            calls,
            prefixes,
            is_in_earnest,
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
        self.index_of(prefix)
            .is_some_and(|index| self.is_in_earnest[index])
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
}

/// What else the RUN lines may do with a word, in a branch not taken or a command not understood.
pub(crate) struct Doubts {
    /// Something that may be FileCheck runs, with a check file or prefixes that are not known.
    pub(crate) has_hidden_call: bool,
    /// A script checks, as clang-tidy's does, and may have prefixes such as `CHECK-FIXES`.
    has_checking_script: bool,
    named: Vec<String>,
}

impl Doubts {
    pub(crate) fn of(file: &TestFile) -> Self {
        let mentions = |text: &String| {
            let words = text.split_whitespace();
            words.filter(|word| is_checker(word)).count()
        };
        let texts = file.run_text();
        Self {
            has_hidden_call: texts
                .iter()
                .any(|it| mentions(it) > file.enabled.calls.len()),
            has_checking_script: (texts.iter().flat_map(|text| text.split_whitespace())).any(
                |word| word.starts_with("%check_") || is_checker(word) && word.ends_with(".py"),
            ),
            named: texts.iter().flat_map(|text| named_prefixes(text)).collect(),
        }
    }

    /// A name with a substitution, such as `CHECK-%os`, stands for all that start as it does.
    pub(crate) fn may_enable(&self, prefix: &str) -> bool {
        let stands_for_it = |name: &String| {
            name.split_once(['%', '$'])
                .map_or(name == prefix, |(stem, _)| prefix.starts_with(stem))
        };
        self.has_hidden_call && prefix == "CHECK"
            || self.has_checking_script && prefix.starts_with("CHECK-")
            || self.named.iter().any(stands_for_it)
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
