//! Writes the annotated input of `--dump-input`.

use std::cmp::Reverse;
use std::collections::BTreeSet;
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

    let mut dump = Dump::new(log, sources);
    let mut done = 0;
    for shown in dump.shown_lines(settings) {
        dump.write_hidden(page, done..shown.start);
        done = shown.end;
        dump.write_lines(page, shown);
    }
    dump.write_hidden(page, done..dump.line_count);
    page.write(">>>>>>\n");
}

struct Dump<'a> {
    input: &'a SourceText<'a>,
    marks: &'a [Mark],
    labels: Vec<String>,
    /// How many lines can be shown.
    line_count: usize,
    /// The lines that each mark touches.
    spans: Vec<Range<usize>>,
    /// The indices of the marks that start below the lines written so far, the next one last.
    waiting: Vec<usize>,
    /// The indices of the marks on the line that is being written.
    current: BTreeSet<usize>,
    margin: usize,
    /// Whether input that nothing matched is highlighted.
    shades_unmatched: bool,
}

impl<'a> Dump<'a> {
    fn new(log: &'a Log, sources: &'a Sources<'a>) -> Self {
        let input = &sources.input;
        let spans: Vec<_> = log.marks.iter().map(|mark| mark.lines(input)).collect();
        let mut waiting: Vec<usize> = (0..spans.len()).collect();
        waiting.sort_by_key(|&index| Reverse(spans[index].start));
        // The empty line after a final newline is shown only for its marks.
        let ends_in_empty_line = input.line(input.line_count() - 1).is_empty();
        let full_lines = input.line_count() - usize::from(ends_in_empty_line);
        let labels = labels(&log.marks, sources);
        let widest = labels.iter().map(String::len).max().unwrap_or(0);
        Self {
            input,
            marks: &log.marks,
            labels,
            line_count: spans
                .iter()
                .map(|span| span.end)
                .fold(full_lines, usize::max),
            spans,
            waiting,
            current: BTreeSet::new(),
            margin: widest.max(full_lines.to_string().len()) + LABEL_PADDING,
            shades_unmatched: log.verbosity > Verbosity::Quiet,
        }
    }

    /// In order, and apart from each other.
    fn shown_lines(&self, settings: DumpSettings) -> Vec<Range<usize>> {
        let pick = |&index: &usize| {
            let span = self.spans[index].clone();
            match settings.filter {
                DumpFilter::Error if !self.marks[index].finding.style().is_error => None,
                DumpFilter::Error | DumpFilter::Annotation => Some(span.start..span.start + 1),
                DumpFilter::AnnotationFull | DumpFilter::All => Some(span),
            }
        };
        let all = (settings.filter == DumpFilter::All).then_some(0..self.line_count);
        let mut shown: Vec<Range<usize>> = Vec::new();
        for picked in all
            .into_iter()
            .chain(self.waiting.iter().rev().filter_map(pick))
        {
            let start = picked.start.saturating_sub(settings.context);
            let end = picked
                .end
                .saturating_add(settings.context)
                .min(self.line_count);
            match shown.last_mut() {
                Some(last) if start <= last.end => last.end = last.end.max(end),
                _ => shown.push(start..end),
            }
        }
        shown
    }

    /// Makes `current` the marks on `line`. Lines are visited in order.
    fn move_to(&mut self, line: usize) {
        while let Some(index) = self
            .waiting
            .pop_if(|index| self.spans[*index].start <= line)
        {
            self.current.insert(index);
        }
        self.current.retain(|&index| self.spans[index].end > line);
    }

    fn write_hidden(&mut self, page: &mut Page, lines: Range<usize>) {
        if lines.is_empty() {
            return;
        }
        self.move_to(lines.start);
        let later = self.waiting.iter().rev();
        let later = later.take_while(|&&index| self.spans[index].start < lines.end);
        let rows_of = |&index: &usize| {
            let span = &self.spans[index];
            span.end.min(lines.end) - span.start.max(lines.start)
        };
        let mark_rows: usize = self.current.iter().chain(later).map(rows_of).sum();
        match lines.len() + mark_rows {
            ..=ELLIPSIS_ROWS => self.write_lines(page, lines),
            _ => self.write_ellipsis(page),
        }
    }

    fn write_lines(&mut self, page: &mut Page, lines: Range<usize>) {
        for line in lines {
            if page.is_full() {
                return;
            }
            self.move_to(line);
            self.write_line(page, line);
        }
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
        for &index in &self.current {
            self.write_mark(page, index, &span);
        }
    }

    fn write_shaded(&self, page: &mut Page, line: usize, text: &[u8]) {
        let span = self.input.line(line);
        let mut is_matched = vec![false; text.len() + 1];
        let marks = self.current.iter().map(|&index| &self.marks[index]);
        for mark in marks.filter(|mark| mark.finding == Finding::Match) {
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
