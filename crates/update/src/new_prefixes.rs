//! Adds prefixes to the RUN lines whose output no existing prefix can hold.

use std::ops::Range;

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, Edit, Line, is_word_byte, lines};

use crate::style::Run;

/// The flags that a new prefix may be named after, best first.
const NAMING_FLAGS: [&str; 5] = [
    "mcpu",
    "mattr",
    "cost-kind",
    "mtriple",
    "intrinsic-cost-strategy",
];

/// Whether a prefix of this name would wake a comment or checks that lie unused.
pub(crate) fn mentions(text: &[u8], name: &str) -> bool {
    text.find_iter(name).any(|start| {
        let is_whole = |byte: &u8| !byte.is_ascii_alphanumeric();
        text[..start].last().is_none_or(|&byte| !is_word_byte(byte))
            && text.get(start + name.len()).is_none_or(is_whole)
    })
}

/// The group's last prefix, and a flag's value that they share and that others with the prefix lack.
pub(crate) fn name_for(group: &[usize], runs: &[Run], is_taken: impl Fn(&str) -> bool) -> String {
    let call = &runs[group[0]].call;
    let base = call
        .options
        .active_check_prefixes()
        .pop()
        .unwrap_or_default();
    let sets_apart = |flag: &&&str| {
        let differs = |other: &CheckCall| other.producer_flag(flag) != call.producer_flag(flag);
        runs.iter()
            .any(|other| other.call.enables(base) && differs(&other.call))
            && !group.iter().any(|&run| differs(&runs[run].call))
    };
    let values = NAMING_FLAGS
        .iter()
        .filter(sets_apart)
        .filter_map(|flag| tag(flag, call.producer_flag(flag)?));
    let numbered = (1..).map(|number| format!("ALT{number}"));
    let mut names = values.chain(numbered).map(|tag| format!("{base}-{tag}"));
    names.find(|name| !is_taken(name)).unwrap_or_default()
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

pub(crate) fn enable_in_text(text: &[u8], call: &CheckCall, name: &str) -> Vec<Edit> {
    let written: Vec<Line> = lines(text)
        .take(call.last_line)
        .skip(call.line.saturating_sub(1))
        .collect();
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
