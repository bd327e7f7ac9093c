//! Adds prefixes to the RUN lines whose costs no existing prefix can hold.

use std::ops::Range;

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, Edit, Line, is_word_byte, lines};

use crate::Remark;
use crate::answers::Body;
use crate::cover::{Cover, Prefixes};

/// The flags that a new prefix may be named after, best first.
const NAMING_FLAGS: [&str; 5] = [
    "mcpu",
    "mattr",
    "cost-kind",
    "mtriple",
    "intrinsic-cost-strategy",
];

/// Completes every cover. RUN lines that lack the same checks share their new prefix.
pub(crate) fn add_missing(
    text: &[u8],
    calls: &[CheckCall],
    bodies: &[Vec<Body>],
    covers: &mut [Cover],
    prefixes: &mut Prefixes,
    edits: &mut Vec<Edit>,
) -> Vec<Remark> {
    let mut holes = vec![Vec::new(); calls.len()];
    for (function, cover) in covers.iter().enumerate() {
        for &run in &cover.uncovered {
            holes[run].push((function, &bodies[function][run]));
        }
    }
    let mut remarks = Vec::new();
    for (first, missing) in holes.iter().enumerate() {
        if missing.is_empty() || holes[..first].contains(missing) {
            continue;
        }
        let is_taken = |name: &str| prefixes.index_of(name).is_some() || mentions(text, name);
        let group: Vec<usize> = (first..calls.len())
            .filter(|&run| holes[run] == *missing)
            .collect();
        let name = name_for(&group, calls, is_taken);
        let mut index = 0;
        for run in group {
            index = prefixes.enable(&name, run);
            edits.extend(enable_in_text(text, &calls[run], &name));
            remarks.push(Remark {
                line: calls[run].line,
                message: format!("added the prefix {name}, as this RUN line disagrees with others that share its prefixes"),
            });
        }
        for &(function, _) in missing {
            covers[function].chosen.push(index);
        }
    }
    remarks
}

/// Whether a prefix of this name would wake a comment or checks that lie unused.
fn mentions(text: &[u8], name: &str) -> bool {
    text.find_iter(name).any(|start| {
        let is_whole = |byte: &u8| !byte.is_ascii_alphanumeric();
        text[..start].last().is_none_or(|&byte| !is_word_byte(byte))
            && text.get(start + name.len()).is_none_or(is_whole)
    })
}

/// The group's last prefix, and a flag's value that they share and that others with the prefix lack.
fn name_for(group: &[usize], calls: &[CheckCall], is_taken: impl Fn(&str) -> bool) -> String {
    let call = &calls[group[0]];
    let base = call
        .options
        .active_check_prefixes()
        .pop()
        .unwrap_or_default();
    let sets_apart = |flag: &&&str| {
        let differs = |other: &CheckCall| other.producer_flag(flag) != call.producer_flag(flag);
        calls
            .iter()
            .any(|other| other.enables(base) && differs(other))
            && !group.iter().any(|&run| differs(&calls[run]))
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

fn enable_in_text(text: &[u8], call: &CheckCall, name: &str) -> Vec<Edit> {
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
