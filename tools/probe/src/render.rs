//! The text of a rows file, and of the probe's report.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use costlit_cost_model::Price;
use costlit_cost_tables::{Cell, Scope};

use crate::comments::Comments;
use crate::lines::Line;
use crate::questions::Questions;
use crate::survey::Miss;

/// A column is padded to at most this width, so that one long set does not spread a whole block.
const WIDEST_COLUMN: usize = 32;

/// The file for some lines, with the comments of the `old` one.
pub(crate) fn rows_file(release: u32, target: &str, lines: &[Line], old: &str) -> String {
    let mut text = format!(
        "# Measured by `cargo xtask probe`. Of the rows with one key, the first that applies wins.\n\
         # scope, operations, classes, types, condition; throughput, size, latency, size+latency\n\
         llvm {release}\ntarget {target}\n"
    );
    let rows: Vec<_> = lines.iter().map(fields).collect();
    let mut comments = Comments::read(old).placed(&rows);
    let mut indices = 0..;
    for block in rows.chunk_by(|a, b| a[..3] == b[..3]) {
        let width = |column: usize| {
            let widths = block.iter().map(|row| row[column].len());
            widths
                .filter(|&width| width <= WIDEST_COLUMN)
                .max()
                .unwrap_or(0)
        };
        let (types_width, when_width) = (width(3), width(4));
        text.push('\n');
        for ([scope, ops, classes, types, when, cells], index) in block.iter().zip(&mut indices) {
            for comment in comments.remove(&index).unwrap_or_default() {
                let _ = writeln!(text, "{comment}");
            }
            let _ = writeln!(
                text,
                "{scope} {ops} {classes} {types:types_width$}  {when:when_width$}  {cells}"
            );
        }
    }
    for homeless in comments.into_values() {
        let _ = writeln!(text, "\n{}", homeless.join("\n"));
    }
    text
}

pub(crate) fn is_row(line: &str) -> bool {
    [Scope::Legal, Scope::Exact]
        .iter()
        .any(|scope| line.starts_with(scope.name()))
}

fn fields(line: &Line) -> [String; 6] {
    let classes = line
        .classes
        .iter()
        .map(|&class| if class.is_empty() { "-" } else { class });
    let types = line.types.iter().map(|(ty, from)| match from {
        Some(from) => format!("{ty}<{from}"),
        None => ty.to_string(),
    });
    [
        line.scope.name().to_owned(),
        Vec::from_iter(line.ops.iter().map(|op| op.name())).join(","),
        Vec::from_iter(classes).join(","),
        Vec::from_iter(types).join(","),
        line.when.clone(),
        cells(line.cells),
    ]
}

fn cells(cells: [Cell; 4]) -> String {
    let distinct = if cells.iter().all(|cell| *cell == cells[0]) {
        &cells[..1]
    } else {
        &cells
    };
    distinct
        .iter()
        .map(Cell::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Up to `most` wrong questions, spread evenly over all of them, each on its first subtarget.
pub(crate) fn misses(misses: &[Miss], questions: &Questions, most: usize) -> String {
    let mut by_question: BTreeMap<usize, (&Miss, usize)> = BTreeMap::new();
    for miss in misses {
        by_question.entry(miss.question).or_insert((miss, 0)).1 += 1;
    }
    let mut text = String::new();
    let stride = by_question.len().div_ceil(most.max(1)).max(1);
    for (miss, count) in by_question.values().step_by(stride).take(most) {
        let question: String = questions
            .text_of(&questions.list[miss.question])
            .chars()
            .take(140)
            .collect();
        let (opt, model) = (prices(miss.opt), prices(miss.model));
        let _ = writeln!(
            text,
            "  {question} | opt {opt} | model {model} | {} (1 of {count})",
            miss.setup
        );
    }
    text
}

fn prices(prices: [Option<Price>; 4]) -> String {
    prices
        .map(|price| price.map_or_else(|| "?".to_owned(), |price| price.to_string()))
        .join(" ")
}
