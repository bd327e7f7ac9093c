//! Adds prefixes to the RUN lines whose output no existing prefix can hold.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter;
use std::ops::Range;

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, Edit, Line, is_word_byte, lines};

use crate::style::Run;

/// No prefix has more parts between hyphens and underscores than this.
const MAX_NAME_PARTS: usize = 16;

/// The flags that a new prefix may be named after, best first.
const NAMING_FLAGS: [&str; 5] = [
    "mcpu",
    "mattr",
    "cost-kind",
    "mtriple",
    "intrinsic-cost-strategy",
];

/// The prefixes that a test's runs gain.
pub(crate) struct NewPrefixes<'a> {
    text: &'a [u8],
    runs: &'a [Run],
    /// The names that would wake a comment or checks that lie unused, and those given out.
    taken: HashSet<Vec<u8>>,
    /// The prefixes whose runs do not all give a flag the same value, each with that flag.
    disputed: HashSet<(&'a str, &'static str)>,
    last_numbers: HashMap<&'a str, usize>,
    by_run: BTreeMap<usize, Vec<String>>,
}

impl<'a> NewPrefixes<'a> {
    pub(crate) fn new(text: &'a [u8], runs: &'a [Run]) -> Self {
        let mut taken = HashSet::new();
        for word in text.split(|&byte| !is_word_byte(byte)) {
            let ends = memchr::memchr2_iter(b'-', b'_', word)
                .take(MAX_NAME_PARTS)
                .chain([word.len()]);
            taken.extend(ends.map(|end| word[..end].to_vec()));
        }
        let mut values = HashMap::new();
        let mut disputed = HashSet::new();
        for Run { call, .. } in runs {
            for prefix in call.options.active_check_prefixes() {
                taken.insert(prefix.into());
                for flag in NAMING_FLAGS {
                    let value = call.producer_flag(flag);
                    if *values.entry((prefix, flag)).or_insert(value) != value {
                        disputed.insert((prefix, flag));
                    }
                }
            }
        }
        Self {
            text,
            runs,
            taken,
            disputed,
            last_numbers: HashMap::new(),
            by_run: BTreeMap::new(),
        }
    }

    /// Names a prefix for a group of runs: after their last one, and a flag's value that they
    /// share and that others with that prefix lack.
    pub(crate) fn add(&mut self, group: &[usize]) -> String {
        let runs = self.runs;
        let call = &runs[group[0]].call;
        let base = call
            .options
            .active_check_prefixes()
            .pop()
            .unwrap_or_default();
        let sets_apart = |flag: &&'static str| {
            let agrees =
                |&run: &usize| runs[run].call.producer_flag(flag) == call.producer_flag(flag);
            self.disputed.contains(&(base, flag)) && group.iter().all(agrees)
        };
        let values = NAMING_FLAGS
            .into_iter()
            .filter(sets_apart)
            .filter_map(|flag| tag(flag, call.producer_flag(flag)?));
        let number = self.last_numbers.entry(base).or_default();
        let numbered = iter::repeat_with(|| {
            *number += 1;
            format!("ALT{number}")
        });
        let mut names = values.chain(numbered).map(|tag| format!("{base}-{tag}"));
        let name = names
            .find(|name| self.taken.insert(name.clone().into()))
            .unwrap_or_default();
        for &run in group {
            self.by_run.entry(run).or_default().push(name.clone());
        }
        name
    }

    /// The edits that add them to their RUN lines.
    pub(crate) fn edits(&self) -> Vec<Edit> {
        let lines: Vec<Line> = lines(self.text).collect();
        let edits = |(&run, names): (&usize, &Vec<String>)| {
            let call = &self.runs[run].call;
            let written = lines.get(call.line.saturating_sub(1)..call.last_line);
            enable_in_text(written.unwrap_or_default(), call, &names.join(","))
        };
        self.by_run.iter().flat_map(edits).collect()
    }
}

fn tag(flag: &str, value: &str) -> Option<String> {
    let part = match flag {
        "mtriple" => value.split('-').next()?,
        _ => value.rsplit(',').next()?,
    };
    let negation = if part.starts_with('-') { "NO" } else { "" };
    let letters: String = part.chars().filter(char::is_ascii_alphanumeric).collect();
    (!letters.is_empty()).then(|| format!("{negation}{}", letters.to_ascii_uppercase()))
}

fn enable_in_text(written: &[Line], call: &CheckCall, name: &str) -> Vec<Edit> {
    if let Some((plural, value_end)) = written.iter().rev().find_map(prefix_flag) {
        return vec![
            Edit::replace(plural, "es"),
            Edit::insert(value_end, format!(",{name}")),
        ];
    }
    let flag = match call.options.check_prefixes.is_empty() {
        true => format!(" --check-prefixes=CHECK,{name}"),
        false => format!(" --check-prefix={name}"),
    };
    let end = |line: &Line| line.start + line.text.trim_ascii_end().len();
    written
        .last()
        .map(|line| Edit::insert(end(line), flag))
        .into_iter()
        .collect()
}

/// In the last plainly written `-check-prefix`, the place of its `es` and the end of its value.
fn prefix_flag(line: &Line) -> Option<(Range<usize>, usize)> {
    let (_, rest) = line.text.rsplit_once_str("-check-prefix")?;
    let (plural, rest) = rest.split_at(if rest.starts_with(b"es") { 2 } else { 0 });
    let rest = rest.strip_prefix(b"=").unwrap_or(rest).trim_ascii_start();
    let length = rest
        .iter()
        .take_while(|&&byte| is_word_byte(byte) || byte == b',')
        .count();
    let (value, after) = rest.split_at(length);
    let is_plain = length > 0 && after.first().is_none_or(u8::is_ascii_whitespace);
    is_plain.then(|| (line.range_of(plural), line.range_of(value).end))
}
