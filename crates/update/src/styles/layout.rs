//! Places for checks and ways to set them out, which several styles share.

use std::sync::LazyLock;

use costlit_cost_test::{Line, lines};
use regex::bytes::Regex;

use crate::existing::directives_under;
use crate::style::{NewLine, Site, Source};
use crate::unused::list_start;

/// What follows this line is another file, to `split-file`.
static PART: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^(?:.|//)--- \S").expect("a valid regex"));

/// The end of a test, which owns every check from `start` on. New ones go under the last line of
/// anything else.
pub(super) fn tail(source: &Source, start: usize) -> Site {
    let text = &source.text[..list_start(source.text)];
    let end = PART
        .find_at(text, start)
        .map_or(text.len(), |part| part.start());
    let checks = Checks::of(source);
    let others = lines(&text[..end])
        .filter(|line| !line.text.trim_ascii().is_empty() && !checks.has(line, 0));
    let place = others.last().map_or(0, |line| line.end).max(start);
    Site {
        name: Vec::new(),
        span: start..text.len(),
        place,
        separators: &[""],
        is_labelled: false,
    }
}

/// A part of a site that chooses its own prefixes.
pub(super) fn stand_in(site: &Site, name: &[u8]) -> Site {
    Site {
        name: name.to_vec(),
        span: site.place..site.place,
        ..site.clone()
    }
}

/// Comments that open a function stay above its checks.
pub(super) fn under_comments(mut sites: Vec<Site>, source: &Source) -> Vec<Site> {
    let checks = LazyLock::new(|| Checks::of(source));
    for site in &mut sites {
        let start = site.place;
        let comments = lines(&source.text[start..site.span.end])
            .take_while(|line| line.text.trim_ascii_start().starts_with(b";"));
        let prose =
            comments.filter(|line| line.text.trim_ascii() != b";" && !checks.has(line, start));
        site.place += prose.last().map_or(0, |line| line.end);
    }
    sites
}

/// Blocks, with each one's separator between it and the next.
pub(super) fn joined<'a>(
    blocks: impl Iterator<Item = (Vec<NewLine<'a>>, NewLine<'a>)>,
) -> Vec<NewLine<'a>> {
    let mut lines: Vec<NewLine> = blocks
        .flat_map(|(checks, separator)| checks.into_iter().chain([separator]))
        .collect();
    lines.pop();
    lines
}

pub(super) fn blank_line() -> NewLine<'static> {
    NewLine::separator("")
}

/// The prefixes that the runs enable, each once.
pub(super) fn enabled_prefixes(source: &Source) -> Vec<String> {
    crate::prefixes::exclusive(source.runs.iter().map(|run| &run.call), &[])
}

/// Where the checks of the runs start, in order.
struct Checks(Vec<usize>);

impl Checks {
    fn of(source: &Source) -> Self {
        let directives = directives_under(source.text, enabled_prefixes(source));
        Self(directives.iter().map(|directive| directive.start).collect())
    }

    /// Takes a line of the text from `offset` on.
    fn has(&self, line: &Line, offset: usize) -> bool {
        let next = self.0.partition_point(|&start| start < offset + line.start);
        self.0
            .get(next)
            .is_some_and(|&start| start < offset + line.end)
    }
}
