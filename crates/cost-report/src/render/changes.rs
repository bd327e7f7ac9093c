//! The table of what changed since a baseline or an earlier file.

use std::cmp::Ordering;

use anstyle::Style;

use super::table::{self, Row};
use super::{DIM, GREEN, RED, TextOptions, YELLOW, printable};
use crate::Report;
use crate::comparison::{Change, Comparison, Verdict};
use crate::total::Total;

pub(super) fn render(report: &Report, comparison: &Comparison, options: &TextOptions) -> String {
    let groups = || {
        comparison
            .functions
            .chunk_by(|left, right| left.verdict == right.verdict)
    };
    let shown = groups().flat_map(|group| {
        let limit = match group[0].verdict {
            // A failed budget names every function at fault.
            Verdict::Dearer => None,
            Verdict::Unchanged if !options.verbose => Some(0),
            _ => options.top,
        };
        group.iter().take(limit.unwrap_or(usize::MAX))
    });
    let rows: Vec<_> = shown.map(|change| row(report, change)).collect();
    let table = if rows.is_empty() {
        String::new()
    } else {
        table::render(report, rows) + "\n"
    };
    let counts: Vec<_> = groups()
        .map(|group| {
            let (style, word) = describe(group[0].verdict);
            format!("{style}{} {word}{style:#}", group.len())
        })
        .collect();
    let counts = if counts.is_empty() {
        "no functions".to_owned()
    } else {
        counts.join(", ")
    };
    format!(
        "{table}Against {}: {counts}\n",
        printable(&comparison.against)
    )
}

fn row(report: &Report, change: &Change) -> Row {
    let total =
        |totals: &Option<Vec<Total>>, column: usize| totals.as_ref().map(|totals| totals[column]);
    let cells = (0..report.columns.len())
        .map(|column| cell(total(&change.before, column), total(&change.after, column)));
    let (style, word) = describe(change.verdict);
    let note = if report.files.len() > 1 {
        format!("{word}, in {}", change.file)
    } else {
        word.to_owned()
    };
    Row {
        cells: cells.collect(),
        depth: 0,
        style,
        name: change.name.clone(),
        note,
    }
}

fn cell(before: Option<Total>, after: Option<Total>) -> (Style, String) {
    let text =
        |total: Option<Total>| total.map_or_else(|| "none".to_owned(), |total| total.to_string());
    let arrow = format!("{} -> {}", text(before), text(after));
    let Some((before, after)) = before.zip(after) else {
        return (Style::new(), arrow);
    };
    let style = match after.cmp(&before) {
        Ordering::Equal => return (DIM, after.to_string()),
        Ordering::Less => GREEN,
        Ordering::Greater => RED,
    };
    if (before.invalid, before.unknown) != (after.invalid, after.unknown) {
        return (style, arrow);
    }
    (
        style,
        format!("{arrow} ({:+})", after.cost.saturating_sub(before.cost)),
    )
}

fn describe(verdict: Verdict) -> (Style, &'static str) {
    match verdict {
        Verdict::Dearer => (RED, "dearer"),
        Verdict::Tolerated => (YELLOW, "dearer within the tolerance"),
        Verdict::Cheaper => (GREEN, "cheaper"),
        Verdict::Added => (Style::new(), "added"),
        Verdict::Removed => (Style::new(), "removed"),
        Verdict::Unchanged => (Style::new(), "unchanged"),
    }
}
