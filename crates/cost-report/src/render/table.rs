//! Columns of costs, each row followed by what it is the cost of.

use std::fmt::Write;

use anstyle::Style;

use super::{BOLD, DIM, printable};
use crate::Report;

/// Deeper rows are not indented further, or a deep nest would take quadratic space.
const DEEPEST: usize = 16;
/// A longer name does not push the notes of the others to the right.
const WIDEST_ALIGNED: usize = 48;

#[derive(Default)]
pub(super) struct Row {
    pub(super) cells: Vec<(Style, String)>,
    pub(super) depth: usize,
    pub(super) style: Style,
    pub(super) name: String,
    pub(super) note: String,
}

impl Row {
    /// Stands for so many cheaper rows, if there are any.
    pub(super) fn omitted(count: usize, depth: usize) -> Option<Self> {
        (count > 0).then(|| Self {
            depth,
            style: DIM,
            name: format!("and {count} more"),
            ..Self::default()
        })
    }

    fn name_width(&self) -> usize {
        2 * self.depth.min(DEEPEST) + printable(&self.name).chars().count()
    }
}

pub(super) fn render(report: &Report, rows: Vec<Row>) -> String {
    let labels = report
        .columns
        .iter()
        .map(|column| (BOLD, printable(&column.label).into_owned()));
    let heading = Row {
        cells: labels.collect(),
        ..Row::default()
    };
    let rows = || std::iter::once(&heading).chain(&rows);
    let mut widths = vec![0; report.columns.len()];
    for row in rows() {
        for (width, (_, cell)) in widths.iter_mut().zip(&row.cells) {
            *width = cell.len().max(*width);
        }
    }
    let noted = rows()
        .filter(|row| !row.note.is_empty())
        .map(Row::name_width);
    let name_width = noted
        .filter(|&width| width <= WIDEST_ALIGNED)
        .max()
        .unwrap_or(0);

    let mut out = String::new();
    let blank = (Style::new(), String::new());
    for row in rows() {
        for (column, width) in widths.iter().enumerate() {
            let (style, cell) = row.cells.get(column).unwrap_or(&blank);
            let _ = write!(out, "{style}{cell:>width$}{style:#}  ");
        }
        let (style, indent) = (row.style, 2 * row.depth.min(DEEPEST));
        let _ = write!(
            out,
            "{:indent$}{style}{}{style:#}",
            "",
            printable(&row.name)
        );
        if !row.note.is_empty() {
            let gap = name_width.saturating_sub(row.name_width());
            let _ = write!(out, "{:gap$}  {DIM}{}{DIM:#}", "", printable(&row.note));
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    out
}
