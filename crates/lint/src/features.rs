//! Features that are a near miss of a known one, and so are never present.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use costlit_cost_test::{Edit, is_word_byte, lines};
use costlit_suite::Script;

use crate::Finding;

const WELL_KNOWN: &str = include_str!("../features.txt");

pub(crate) fn near_misses(
    text: &[u8],
    script: &Script,
    available: &BTreeSet<String>,
) -> Vec<Finding> {
    let listed = WELL_KNOWN
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace);
    let known = available.iter().map(String::as_str).chain(listed);
    let mut findings = Vec::new();
    for condition in script
        .requires
        .iter()
        .chain(&script.unsupported)
        .chain(&script.xfail)
    {
        for feature in condition.features() {
            if feature.contains("{{") || known.clone().any(|name| name == feature) {
                continue;
            }
            let distances: BTreeSet<(usize, &str)> = known
                .clone()
                .filter_map(|name| Some((distance(feature, name)?, name)))
                .collect();
            let Some(&(least, nearest)) = distances.first() else {
                continue;
            };
            let is_only = distances
                .iter()
                .filter(|(distance, _)| *distance == least)
                .count()
                == 1;
            let finding = Finding::new(
                condition.line,
                format!("`{feature}` is not a known feature"),
                format!("did you mean `{nearest}`?"),
            );
            findings.push(
                finding.repaired_by(
                    rename(text, condition.line, feature, nearest).filter(|_| is_only),
                ),
            );
        }
    }
    findings
}

/// None unless it is a likely slip. Names that differ in a number, or by `no`, are siblings.
fn distance(feature: &str, known: &str) -> Option<usize> {
    let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    let (feature, known) = (plain(feature), plain(known));
    let digits = |name: &str| name.replace(|letter: char| !letter.is_ascii_digit(), "");
    let allowed = match known.len() {
        ..5 => 0,
        5..14 => 1,
        _ => 2,
    };
    let are_siblings = digits(&feature) != digits(&known)
        || feature.replace("no", "") == known.replace("no", "") && feature != known;
    Some(strsim::osa_distance(&feature, &known))
        .filter(|&distance| distance <= allowed && !are_siblings)
}

fn rename(text: &[u8], line: usize, feature: &str, name: &str) -> Option<Edit> {
    let line = lines(text).nth(line.checked_sub(1)?)?;
    let is_in_name = |byte: Option<&u8>| {
        byte.is_some_and(|&byte| is_word_byte(byte) || matches!(byte, b'=' | b'+' | b'.'))
    };
    let is_whole = |&start: &usize| {
        !is_in_name(line.text[..start].last()) && !is_in_name(line.text.get(start + feature.len()))
    };
    let start = line.start + line.text.find_iter(feature).filter(is_whole).last()?;
    Some(Edit::replace(start..start + feature.len(), name))
}
