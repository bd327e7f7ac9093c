//! The checks of global variables, attribute groups and metadata.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use bstr::ByteSlice;
use costlit_cost_test::pattern::squeeze;
use regex::bytes::{Captures, Regex};

use super::naming::{Captured, Namer};
use super::options::{Globals, Options};
use super::printed::Module;
use super::values::{Sort, values};
use crate::python_regex::PythonRegex;
use crate::style::NewLine;

/// The parts of metadata that differ between machines and releases, and their patterns.
static UNSTABLE: LazyLock<[(Regex, &str); 2]> = LazyLock::new(|| {
    [
        (
            r#""(?:[^"]* )?(\w+ version )[0-9.]+(?:git)?(?: \([^)]+\))?""#,
            r#""{{.*}}${1}{{.*}}""#,
        ),
        (
            r#"(!DIFile\(filename: ")(?:[^"]+/)?([^/"]+", directory: )"[^"]+".*"#,
            "${1}{{.*}}${2}{{.*}})",
        ),
    ]
    .map(|(regex, pattern)| (Regex::new(regex).expect("a valid regex"), pattern))
});
static INTEGER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(i32|i64) ([0-9]+)\b").expect("a valid regex"));

/// A kind of line outside the functions. Each has blocks of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Variables,
    Attributes,
    Metadata,
}

impl Part {
    pub(super) fn of_pattern(pattern: &[u8]) -> Self {
        match pattern {
            [b'@', ..] => Self::Variables,
            [b'[' | b'!', ..] => Self::Metadata,
            _ => Self::Attributes,
        }
    }

    pub(super) fn is_asked_for(self, globals: Globals) -> bool {
        globals == Globals::All || globals == Globals::Smart && self == Self::Metadata
    }

    pub(super) fn lines<'a>(self, module: &Module<'a>, options: &Options) -> Vec<&'a [u8]> {
        let regexes = &options.checked_variables;
        let is_checked = |line: &&[u8]| regexes.is_empty() || names_any(line, regexes);
        match self {
            Self::Variables => module
                .variables
                .iter()
                .copied()
                .filter(is_checked)
                .collect(),
            Self::Attributes if regexes.is_empty() => module.attributes.clone(),
            Self::Metadata if regexes.is_empty() => module.metadata.clone(),
            _ => Vec::new(),
        }
    }

    /// Writes one prefix's checks and their separator, and returns what they captured.
    pub(super) fn write<'a>(
        self,
        prefix: &str,
        lines: &[&'a [u8]],
        options: &Options,
        earlier: &[&Captured],
        out: &mut Vec<NewLine<'a>>,
    ) -> Captured {
        let lines = match self == Self::Metadata && options.globals != Globals::All {
            true => reachable(lines, earlier),
            false => lines.to_vec(),
        };
        let mut namer = Namer::outside_functions(options, earlier);
        for line in &lines {
            let mut pattern = namer.pattern(&squeeze(line));
            if self == Self::Metadata {
                for (regex, replacement) in &*UNSTABLE {
                    pattern = regex
                        .replace_all(&pattern, replacement.as_bytes())
                        .into_owned();
                }
            } else if names_any(line, &options.hexadecimal_variables) {
                pattern = INTEGER.replace_all(&pattern, in_hexadecimal).into_owned();
            }
            if out.is_empty() {
                out.push(NewLine::separator(";."));
            }
            out.push(NewLine::check(format!("; {prefix}: "), pattern).printed(line));
        }
        if !lines.is_empty() {
            out.push(NewLine::separator(";."));
        }
        namer.added
    }
}

fn names_any(variable: &[u8], regexes: &[PythonRegex]) -> bool {
    let name = variable[1..].split_str(" = ").next().unwrap_or_default();
    regexes.iter().any(|regex| regex.matches_start(name))
}

fn in_hexadecimal(integer: &Captures) -> Vec<u8> {
    match integer[2].to_str_lossy().parse::<u64>() {
        Ok(number) => format!("{} [[#{number:#x}]]", integer[1].as_bstr()).into_bytes(),
        Err(_) => integer[0].to_vec(),
    }
}

/// The nodes that have been captured, and all that they lead to.
fn reachable<'a>(lines: &[&'a [u8]], earlier: &[&Captured]) -> Vec<&'a [u8]> {
    let nodes = |line| {
        values(line)
            .filter(|value| value.sort == Sort::Metadata)
            .map(|value| value.name)
    };
    let by_number: HashMap<&[u8], &[u8]> = lines
        .iter()
        .filter_map(|&line| Some((nodes(line).next()?, line)))
        .collect();
    let mut waiting: Vec<&[u8]> = by_number.keys().copied().collect();
    waiting.retain(|number| {
        earlier
            .iter()
            .any(|captured| captured.contains_key(&(Sort::Metadata, number.to_vec())))
    });
    let mut reached = HashSet::new();
    while let Some(number) = waiting.pop() {
        if reached.insert(number) {
            waiting.extend(
                by_number
                    .get(number)
                    .into_iter()
                    .flat_map(|&line| nodes(line)),
            );
        }
    }
    let is_reached = |&line: &&'a [u8]| {
        nodes(line)
            .next()
            .is_some_and(|number| reached.contains(number))
    };
    lines.iter().copied().filter(is_reached).collect()
}
