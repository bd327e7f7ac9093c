//! The text of a rows file, and of the probe's report.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use costlit_cost_model::Price;
use costlit_cost_tables::{Cell, Key};

use crate::conditions::Row;
use crate::questions::Questions;
use crate::survey::Miss;

pub(crate) fn rows_file(
    release: u32,
    target: &str,
    rows: &[(Key, Row)],
    features: &[String],
) -> String {
    let mut text = format!(
        "# Measured by `cargo xtask probe`. Of the rows with one key, the first that applies wins.\n\
         # scope, operation, class, type, condition; throughput, size, latency, size+latency\n\
         llvm {release}\ntarget {target}\n"
    );
    for group in
        rows.chunk_by(|(a, _), (b, _)| (a.scope, a.op, a.class) == (b.scope, b.op, b.class))
    {
        let lines: Vec<_> = group
            .iter()
            .map(|(key, row)| (key.to_string(), condition(row, features), cells(row.cells)))
            .collect();
        let key_width = lines.iter().map(|(key, ..)| key.len()).max().unwrap_or(0);
        let when_width = lines
            .iter()
            .map(|(_, when, _)| when.len())
            .max()
            .unwrap_or(0)
            .min(20);
        text.push('\n');
        for (key, when, cells) in lines {
            let _ = writeln!(text, "{key:key_width$}  {when:when_width$}  {cells}");
        }
    }
    text
}

fn condition(row: &Row, features: &[String]) -> String {
    let terms = row.when.iter().map(|term| {
        format!(
            "{}{}",
            if term.present { "" } else { "!" },
            features[term.feature]
        )
    });
    if row.when.is_empty() {
        "*".to_owned()
    } else {
        terms.collect::<Vec<_>>().join(",")
    }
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
