//! The reports of `llvm-mca`, in the layout of `update_mca_test_checks.py`.

use std::path::Path;

use bstr::ByteSlice;
use costlit_cost_test::CheckCall;
use costlit_cost_test::pattern::escape;

use super::layout::{blank_line, stand_in, tail};
use crate::Error;
use crate::prefixes::Prefixes;
use crate::style::{NewLine, Section, Site, Source, Style};

pub(crate) struct MachineCodeAnalysis;

type Lines<'a> = Vec<&'a [u8]>;

/// Neighbouring lines of the report, on each of which the runs all agree or do not.
struct Passage<'a> {
    /// For each run.
    lines: Vec<Option<Lines<'a>>>,
    opens_paragraph: bool,
}

impl Style for MachineCodeAnalysis {
    fn script(&self) -> &'static str {
        "update_mca_test_checks.py"
    }

    fn options(&self) -> &'static [&'static str] {
        &["--llvm-mca-binary="]
    }

    fn comment(&self, _path: &Path, _text: &[u8]) -> &'static str {
        "#"
    }

    fn serves(&self, call: &CheckCall) -> bool {
        call.tools().last() == Some("llvm-mca")
    }

    fn recognises(&self, call: &CheckCall, _path: &Path) -> bool {
        self.serves(call) && !call.expects_failure()
    }

    fn sections<'a>(
        &self,
        source: &Source<'a>,
        prefixes: &mut Prefixes,
    ) -> Result<Vec<Section<'a>>, Error> {
        let tail = tail(source, 0);
        let passages = passages(source);
        let bodies: Vec<_> = passages
            .iter()
            .map(|passage| passage.lines.clone())
            .collect();
        let sites: Vec<Site> = passages.iter().map(|_| stand_in(&tail, b"")).collect();
        let mut shares = prefixes.share(&sites, &bodies);
        let width = shares
            .iter()
            .flatten()
            .map(|share| share.prefix.len())
            .max()
            .unwrap_or(0)
            + "-NEXT:".len();

        let mut lines = Vec::new();
        let mut follows_checked = true;
        for (passage, shares) in passages.iter().zip(&mut shares) {
            shares.sort_by(|left, right| left.prefix.cmp(&right.prefix));
            let mut follows_single_line = false;
            for share in &*shares {
                let printed = passage.lines[share.run].as_deref().unwrap_or_default();
                if !(follows_single_line && printed.len() == 1) {
                    lines.push(blank_line());
                }
                follows_single_line = printed.len() == 1;
                for (index, line) in printed.iter().enumerate() {
                    let is_first = index == 0 && (passage.opens_paragraph || !follows_checked);
                    let word = format!("{}{}:", share.prefix, if is_first { "" } else { "-NEXT" });
                    lines.push(
                        NewLine::check(format!("# {word:width$} "), escape(line)).printed(line),
                    );
                }
            }
            let checked: usize = shares
                .iter()
                .map(|share| prefixes.runs_of(share.prefix.as_bytes()).len())
                .sum();
            follows_checked = checked == passage.lines.iter().flatten().count();
        }
        Ok(vec![Section { site: tail, lines }])
    }
}

fn passages<'a>(source: &Source<'a>) -> Vec<Passage<'a>> {
    let reports: Vec<Vec<Vec<Lines>>> =
        source.runs.iter().map(|run| regions(&run.output)).collect();
    let mut passages = Vec::new();
    for region in 0..reports.iter().map(Vec::len).max().unwrap_or(0) {
        let regions: Vec<&[Lines]> = reports
            .iter()
            .map(|report| report.get(region).map_or(&[][..], Vec::as_slice))
            .collect();
        for index in 0..regions.iter().map(|region| region.len()).max().unwrap_or(0) {
            let paragraphs: Vec<Option<Lines>> = regions
                .iter()
                .map(|region| region.get(index).cloned())
                .collect();
            passages.extend(cut(paragraphs));
        }
    }
    passages
}

/// The paragraphs of each code region.
fn regions(report: &[u8]) -> Vec<Vec<Lines<'_>>> {
    let lines: Lines = report.lines().map(<[u8]>::trim_ascii_end).collect();
    let mut regions: Vec<Vec<Lines>> = vec![Vec::new()];
    for paragraph in lines
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
    {
        match regions.last_mut() {
            Some(region) if !paragraph[0].contains_str("] Code Region") => {
                region.push(paragraph.to_vec())
            }
            _ => regions.push(vec![paragraph.to_vec()]),
        }
    }
    regions
}

/// Paragraphs of one length are cut where the runs start and stop to agree.
fn cut(paragraphs: Vec<Option<Lines<'_>>>) -> Vec<Passage<'_>> {
    let length = paragraphs[0].as_ref().map_or(0, Vec::len);
    if !paragraphs
        .iter()
        .all(|lines| lines.as_ref().is_some_and(|lines| lines.len() == length))
    {
        return vec![Passage {
            lines: paragraphs,
            opens_paragraph: true,
        }];
    }
    let all: Vec<&Lines> = paragraphs.iter().flatten().collect();
    let is_common: Vec<bool> = (0..length)
        .map(|index| all.iter().all(|lines| lines[index] == all[0][index]))
        .collect();
    let mut start = 0;
    let passage = |stretch: &[bool]| {
        let range = start..start + stretch.len();
        start = range.end;
        Passage {
            lines: all
                .iter()
                .map(|lines| Some(lines[range.clone()].to_vec()))
                .collect(),
            opens_paragraph: range.start == 0,
        }
    };
    is_common.chunk_by(PartialEq::eq).map(passage).collect()
}
