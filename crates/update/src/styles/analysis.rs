//! What an analysis prints for each function, in the layout of `update_analyze_test_checks.py`.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use bstr::ByteSlice;
use costlit_check_engine::syntax::Kind;
use costlit_cost_test::pattern::{escape, squeeze};
use costlit_cost_test::{CheckCall, lines};
use regex::bytes::{Captures, Regex};

use super::functions::{by_site, defined};
use super::layout::under_comments;
use crate::Error;
use crate::note::Note;
use crate::prefixes::{Prefixes, Share};
use crate::style::{NewLine, Section, Source, Style};

static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    let quoted = r"(?:for function|Checking a loop in) (?<label>'(?<name>.*?)')(?::?$| from )";
    let bare = r"for (?<bare_label>function: (?<bare_name>\S+))$";
    Regex::new(&format!("{quoted}|{bare}")).expect("a valid regex")
});
/// Some releases name a group of pointers by its address.
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([ (])(0x[0-9a-f]+)([):])").expect("a valid regex"));

pub(crate) struct Analysis;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Report<'a> {
    label: Vec<u8>,
    lines: Vec<&'a [u8]>,
}

impl Style for Analysis {
    fn script(&self) -> &'static str {
        "update_analyze_test_checks.py"
    }

    fn serves(&self, call: &CheckCall) -> bool {
        call.runs_tool("opt")
    }

    fn recognises(&self, call: &CheckCall, _path: &Path) -> bool {
        let has = |text: &str| call.producer_words().any(|word| word.contains(text));
        self.serves(call) && has("print<") && has("-disable-output")
    }

    fn sections<'a>(
        &self,
        source: &Source<'a>,
        prefixes: &mut Prefixes,
    ) -> Result<Vec<Section<'a>>, Error> {
        let sites = under_comments(defined(source.text), source);
        let mut reports = by_site(&sites, source.runs.iter().map(|run| reports(&run.output)));
        for (site, reports) in sites.iter().zip(&mut reports) {
            let note = source.note.at(site.place);
            reports
                .iter_mut()
                .flatten()
                .for_each(|report| note.filter(&mut report.lines));
        }
        let shares = prefixes.share(&sites, &reports);
        let mut groups = 0;
        let mut sections = Vec::new();
        for ((site, reports), shares) in sites.into_iter().zip(&reports).zip(shares) {
            let mut lines = Vec::new();
            for Share { prefix, run } in shares {
                let Some(report) = &reports[run] else {
                    continue;
                };
                let mut names = HashMap::new();
                let pattern =
                    |line: &[u8]| name_addresses(&plain_pattern(line), &mut names, &mut groups);
                write_block(
                    &prefix,
                    &report.label,
                    &report.lines,
                    source.note.at(site.place),
                    pattern,
                    &mut lines,
                );
            }
            sections.push(Section { site, lines });
        }
        Ok(sections)
    }

    fn writes(&self, kind: Kind, _pattern: &[u8], is_adjacent: bool, note: &Note) -> bool {
        is_adjacent
            && match kind {
                Kind::Label | Kind::Next | Kind::Empty => true,
                _ => kind == Kind::Plain && note.is_filtered(),
            }
    }
}

/// Each function's name and report. A function that is printed again at once has one report.
fn reports(output: &[u8]) -> Vec<(&[u8], Report<'_>)> {
    let mut reports: Vec<(&[u8], Report)> = Vec::new();
    for line in lines(output).map(|line| line.text) {
        let header = HEADER.captures(line).map(|found| name_and_label(&found));
        match (header, reports.last_mut()) {
            (Some((name, label)), last) if last.as_ref().is_none_or(|last| last.0 != name) => {
                reports.push((
                    name,
                    Report {
                        label,
                        lines: Vec::new(),
                    },
                ));
            }
            (_, Some((_, report))) => report.lines.push(line),
            _ => {}
        }
    }
    for (_, report) in &mut reports {
        while report
            .lines
            .pop_if(|last| last.trim_ascii().is_empty())
            .is_some()
        {}
    }
    reports
}

fn name_and_label<'a>(header: &Captures<'a>) -> (&'a [u8], Vec<u8>) {
    let part = |name| header.name(name).map(|part| part.as_bytes());
    match part("name").zip(part("label")) {
        Some((name, label)) => (name, escape(label)),
        None => {
            let label = escape(part("bare_label").unwrap_or_default());
            (
                part("bare_name").unwrap_or_default(),
                [&label[..], b"{{$}}"].concat(),
            )
        }
    }
}

fn name_addresses(
    pattern: &[u8],
    names: &mut HashMap<Vec<u8>, usize>,
    count: &mut usize,
) -> Vec<u8> {
    let name = |found: &Captures| {
        let mut regex = "";
        let number = names.entry(found[2].to_vec()).or_insert_with(|| {
            regex = ":0x[0-9a-f]+";
            *count += 1;
            *count
        });
        format!(
            "{}[[GRP{number}{regex}]]{}",
            found[1].as_bstr(),
            found[3].as_bstr()
        )
    };
    ADDRESS.replace_all(pattern, name).into_owned()
}

pub(super) fn plain_pattern(line: &[u8]) -> Vec<u8> {
    escape(&squeeze(line))
}

/// Each check keeps the indent of its line.
pub(super) fn write_block<'a>(
    prefix: &str,
    label: &[u8],
    body: &[&'a [u8]],
    note: &Note,
    mut pattern: impl FnMut(&[u8]) -> Vec<u8>,
    out: &mut Vec<NewLine<'a>>,
) {
    out.push(NewLine::check(format!("; {prefix}-LABEL: "), label));
    let suffix = if note.is_filtered() { "" } else { "-NEXT" };
    let lead = format!("; {prefix}{suffix}:  ");
    for line in body {
        let check = match line.len() - line.trim_ascii_start().len() {
            indent if indent == line.len() && note.is_filtered() => continue,
            indent if indent == line.len() => NewLine::check(format!("; {prefix}-EMPTY:"), ""),
            0 => NewLine::check(&lead, pattern(line)),
            indent => NewLine::check([lead.as_bytes(), &line[..indent]].concat(), pattern(line)),
        };
        out.push(check.printed(line));
    }
    out.push(NewLine::separator(";"));
}
