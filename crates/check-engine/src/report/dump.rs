//! Writes the annotated input of `--dump-input`.

use std::ops::Range;

use super::annotation::{Finding, Mark, labels};
use super::render::color;
use super::{Log, Page, SourceText, Sources, Verbosity};

/// An ellipsis has this many rows, so it replaces only more than that.
const ELLIPSIS_ROWS: usize = 3;
const LABEL_PADDING: usize = 3;

/// Which lines to show, from the fewest to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DumpFilter {
    Error,
    Annotation,
    AnnotationFull,
    All,
}

#[derive(Clone, Copy)]
pub(crate) struct DumpSettings {
    pub(crate) filter: DumpFilter,
    /// How many lines to show on each side of those that the filter picks.
    pub(crate) context: usize,
}

pub(crate) fn write_dump(
    page: &mut Page,
    log: &Log,
    sources: &Sources<'_>,
    settings: DumpSettings,
) {
    page.write("\nInput file: ").write(sources.input.name);
    page.write("\nCheck file: ").write(sources.check_file.name);
    page.write("\n\n-dump-input=help explains the following input dump.\n\nInput was:\n<<<<<<\n");
    page.color(color::BOLD).color(color::RESET);

    let dump = Dump::new(log, sources);
    let is_shown = dump.shown_lines(settings);
    let mut start = 0;
    for run in is_shown.chunk_by(|one, other| one == other) {
        let lines = start..start + run.len();
        start = lines.end;
        let rows: usize = lines
            .clone()
            .map(|line| 1 + dump.marks_by_line[line].len())
            .sum();
        if run[0] || rows <= ELLIPSIS_ROWS {
            lines.for_each(|line| dump.write_line(page, line));
        } else {
            dump.write_ellipsis(page);
        }
    }
    page.write(">>>>>>\n");
}

struct Dump<'a> {
    input: &'a SourceText<'a>,
    marks: &'a [Mark],
    labels: Vec<String>,
    /// The indices of the marks on each line that can be shown.
    marks_by_line: Vec<Vec<usize>>,
    margin: usize,
    /// Whether input that nothing matched is highlighted.
    shades_unmatched: bool,
}

impl<'a> Dump<'a> {
    fn new(log: &'a Log, sources: &'a Sources<'a>) -> Self {
        let input = &sources.input;
        let mut marks_by_line = vec![Vec::new(); input.line_starts().len()];
        for (index, mark) in log.marks.iter().enumerate() {
            marks_by_line[mark.lines(input)]
                .iter_mut()
                .for_each(|marks| marks.push(index));
        }
        let mut line_count = marks_by_line.len();
        // The empty line after a final newline is shown only for its marks.
        if input.line(line_count - 1).is_empty() {
            line_count -= 1;
            marks_by_line.pop_if(|marks| marks.is_empty());
        }
        let labels = labels(&log.marks, sources);
        let widest = labels.iter().map(String::len).max().unwrap_or(0);
        Self {
            input,
            marks: &log.marks,
            labels,
            marks_by_line,
            margin: widest.max(line_count.to_string().len()) + LABEL_PADDING,
            shades_unmatched: log.verbosity > Verbosity::Quiet,
        }
    }

    fn shown_lines(&self, settings: DumpSettings) -> Vec<bool> {
        let line_count = self.marks_by_line.len();
        let mut is_shown = vec![false; line_count];
        let mut shown_end = 0;
        for line in (0..line_count).filter(|&line| self.is_picked(line, settings.filter)) {
            let start = line.saturating_sub(settings.context).max(shown_end);
            shown_end = line.saturating_add(settings.context).min(line_count - 1) + 1;
            is_shown[start..shown_end].fill(true);
        }
        is_shown
    }

    fn is_picked(&self, line: usize, filter: DumpFilter) -> bool {
        let line_start = self.input.line(line).start;
        let mut starting = self
            .marks_on(line)
            .filter(|mark| mark.range.start >= line_start);
        match filter {
            DumpFilter::All => true,
            DumpFilter::AnnotationFull => !self.marks_by_line[line].is_empty(),
            DumpFilter::Annotation => starting.next().is_some(),
            DumpFilter::Error => starting.any(|mark| mark.finding.style().is_error),
        }
    }

    fn marks_on(&self, line: usize) -> impl Iterator<Item = &Mark> {
        self.marks_by_line[line]
            .iter()
            .map(|&index| &self.marks[index])
    }

    fn write_ellipsis(&self, page: &mut Page) {
        for _ in 0..ELLIPSIS_ROWS {
            page.color(color::GREY)
                .repeat(b' ', self.margin - 1)
                .write(".")
                .color(color::RESET)
                .write("\n");
        }
    }

    fn write_line(&self, page: &mut Page, line: usize) {
        let span = self.input.line(line);
        let number = format!("{:>1$}: ", line + 1, self.margin);
        page.color(color::GREY)
            .write(number)
            .color(color::RESET)
            .color(color::BOLD);
        let text = &self.input.text[span.clone()];
        let shown = match text.strip_suffix(b"\n") {
            Some(text) => [text, b" "].concat(),
            None => text.to_vec(),
        };
        if page.has_color && self.shades_unmatched {
            self.write_shaded(page, line, &shown);
        } else {
            page.write(shown);
        }
        page.color(color::RESET).write("\n");
        for &index in &self.marks_by_line[line] {
            self.write_mark(page, index, &span);
        }
    }

    fn write_shaded(&self, page: &mut Page, line: usize, text: &[u8]) {
        let span = self.input.line(line);
        let mut is_matched = vec![false; text.len() + 1];
        for mark in self
            .marks_on(line)
            .filter(|mark| mark.finding == Finding::Match)
        {
            is_matched[columns(mark, &span)].fill(true);
        }
        page.color(color::ON_CYAN);
        let mut was_matched = false;
        for (&byte, is_matched) in text.iter().zip(is_matched) {
            if is_matched != was_matched {
                page.color(if is_matched {
                    color::RESET
                } else {
                    color::ON_CYAN
                });
            }
            page.write([byte]);
            was_matched = is_matched;
        }
    }

    fn write_mark(&self, page: &mut Page, index: usize, line: &Range<usize>) {
        let mark = &self.marks[index];
        let style = mark.finding.style();
        let note = mark.note.as_deref();
        let (marker, note) = match note {
            _ if mark.range.start < line.start => (b'~', ""),
            Some(note) if mark.range.is_empty() => (b' ', note),
            _ => (style.marker, note.unwrap_or(style.note)),
        };
        let (label, columns) = (&self.labels[index], columns(mark, line));
        page.color(style.color)
            .write(label)
            .repeat(b' ', self.margin + 2 - label.len() + columns.start);
        page.write([marker]).repeat(b'~', columns.len() - 1);
        if !note.is_empty() {
            page.repeat(b' ', line.len().saturating_sub(columns.end) + 1)
                .write(note);
        }
        page.write("\n").color(color::RESET);
    }
}

/// The columns that a mark covers on a line. There is always at least one.
fn columns(mark: &Mark, line: &Range<usize>) -> Range<usize> {
    let start = mark.range.start.saturating_sub(line.start);
    start..(mark.range.end.min(line.end) - line.start).max(start + 1)
}
