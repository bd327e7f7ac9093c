//! Features that are a near miss of a known one, and so are never present.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use bstr::ByteSlice;
use costlit_cost_test::is_word_byte;
use costlit_suite::{Test, read_test};

use crate::Finding;
use crate::file::TestFile;
use crate::repair::Repair;

const WELL_KNOWN: &str = include_str!("../data/features.txt");
const TARGET_ALIASES: &str = include_str!("../data/target-aliases.txt");
const REGISTERED: &str = "-registered-target";
const SYSTEM: &str = "system-";
const PYTHON_CONFIGS: [&str; 4] = ["lit.cfg.py", "lit.cfg", "lit.local.cfg", "lit.local.cfg.py"];

pub(crate) fn near_misses(file: &TestFile) -> Vec<Finding> {
    let script = file.script;
    let conditions = [&script.requires, &script.unsupported, &script.xfail].into_iter();
    let in_conditions = conditions.flatten().flat_map(|condition| {
        let features = condition.features().into_iter();
        features.map(|feature| (condition.line, feature))
    });
    let in_commands = script.run_lines().flat_map(|run| {
        let branches = run.text.split("%if ").skip(1);
        let conditions = branches.filter_map(|rest| Some(rest.split_once("%{")?.0));
        let names = conditions.flat_map(|text| text.split([' ', '!', '&', '|', '(', ')']));
        names.map(|name| (run.line, name))
    });
    let elsewhere = LazyCell::new(|| ConfigNames::of(file.test));
    in_conditions
        .chain(in_commands)
        .filter(|(_, feature)| !feature.is_empty() && !feature.contains(['{', '}']))
        .filter(|(_, feature)| !is_known(feature, file) && !elsewhere.quoted.contains(*feature))
        .filter_map(|(line, feature)| {
            let known = known(file).chain(elsewhere.features.iter().map(String::as_str));
            let (meant, is_only) =
                registered_target(feature).or_else(|| nearest(feature, known))?;
            let finding = Finding::new(
                line,
                format!("`{feature}` is not a known feature"),
                format!("did you mean `{meant}`?"),
            );
            Some(finding.repaired_by(rename(file, line, feature, &meant).filter(|_| is_only)))
        })
        .collect()
}

pub(crate) fn is_known(feature: &str, file: &TestFile) -> bool {
    known(file).any(|name| name == feature)
}

fn known<'a>(file: &'a TestFile) -> impl Iterator<Item = &'a str> {
    let available = file.test.config.features.iter().map(String::as_str);
    available.chain(rows(WELL_KNOWN).flat_map(str::split_whitespace))
}

fn rows(data: &str) -> impl Iterator<Item = &str> {
    data.lines().filter(|line| !line.starts_with('#'))
}

/// The strings in a test's Python configs, which set some features only on other machines.
#[derive(Default)]
struct ConfigNames {
    /// Those in a statement that adds a feature.
    features: BTreeSet<String>,
    quoted: BTreeSet<String>,
}

impl ConfigNames {
    fn of(test: &Test) -> Self {
        let root = &test.suite.source_root;
        let folders = test.path.ancestors().skip(1);
        let folders = folders.take_while(|folder| folder.starts_with(root));
        let paths = folders.flat_map(|folder| PYTHON_CONFIGS.map(|name| folder.join(name)));
        let mut names = Self::default();
        for source in paths.filter_map(|path| read_test(&path).ok()) {
            let source = source.to_str_lossy();
            names.quoted.extend(source.lines().flat_map(strings));
            for rest in source.split("features.").skip(1) {
                let call = rest.split(')').next().unwrap_or(rest);
                names.features.extend(strings(call));
            }
        }
        names
    }
}

/// The quoted texts that are whole names, and not the start or the pattern of one.
fn strings(code: &str) -> impl Iterator<Item = String> {
    let quoted = code.split(['"', '\'']).skip(1).step_by(2);
    quoted
        .filter(|text| !text.ends_with(['-', '_', '=']) && !text.contains(['%', '{']))
        .map(String::from)
}

/// `x86-registered-target` for `x86_64-registered-target`.
fn registered_target(feature: &str) -> Option<(String, bool)> {
    let alias = feature.strip_suffix(REGISTERED)?;
    let row = rows(TARGET_ALIASES).find(|row| row.split(' ').any(|name| name == alias))?;
    Some((format!("{}{REGISTERED}", row.split(' ').next()?), true))
}

/// The nearest name, and whether no other is as near.
fn nearest<'a>(feature: &str, known: impl Iterator<Item = &'a str>) -> Option<(String, bool)> {
    let distances: BTreeSet<(usize, &str)> = known
        .filter_map(|name| Some((distance(feature, name)?, name)))
        .collect();
    let mut distances = distances.into_iter();
    let (least, name) = distances.next()?;
    Some((
        name.into(),
        distances.next().is_none_or(|(next, _)| next > least),
    ))
}

/// None unless it is a likely slip. Names that differ in a number, or by `no`, are siblings.
fn distance(feature: &str, known: &str) -> Option<usize> {
    let (feature, known) = without_shared_family(feature, known);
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

/// `system-ios` is no nearer to `system-zos` than `ios` is to `zos`.
fn without_shared_family<'a>(left: &'a str, right: &'a str) -> (&'a str, &'a str) {
    let targets = left
        .strip_suffix(REGISTERED)
        .zip(right.strip_suffix(REGISTERED));
    let systems = left.strip_prefix(SYSTEM).zip(right.strip_prefix(SYSTEM));
    targets.or(systems).unwrap_or((left, right))
}

fn rename(file: &TestFile, line: usize, feature: &str, name: &str) -> Option<Repair> {
    let line = file
        .line(line)
        .filter(|line| !line.text.contains_str("RUN:") && !file.input().includes_comments())?;
    let is_in_name = |byte: Option<&u8>| {
        byte.is_some_and(|&byte| is_word_byte(byte) || matches!(byte, b'=' | b'+' | b'.'))
    };
    let is_whole = |&start: &usize| {
        !is_in_name(line.text[..start].last()) && !is_in_name(line.text.get(start + feature.len()))
    };
    let start = line.text.find_iter(feature).filter(is_whole).last()?;
    Some(Repair::new(
        &line,
        &line.text[start..][..feature.len()],
        name,
    ))
}
