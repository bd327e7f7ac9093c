//! The table of the instructions whose cost moved between releases.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::table::{self, Row};
use super::totals::{instruction_row, row};
use super::{BOLD, TextOptions, counted, joined, subtargets};
use crate::Report;
use crate::report::{File, Function, Instruction, Move};
use crate::total::Total;

pub(super) fn render(report: &Report, options: &TextOptions) -> String {
    let mut by_release: BTreeMap<(u32, u32), usize> = BTreeMap::new();
    let (mut count, mut width) = (0, 0);
    for instruction in report.functions().flat_map(|(_, function)| moved(function)) {
        spans(instruction)
            .into_iter()
            .for_each(|span| *by_release.entry(span).or_default() += 1);
        count += 1;
        width = width.max(when(instruction).len());
    }
    if count == 0 {
        return "These releases give every instruction the same cost.\n".to_owned();
    }
    let top = options.top.unwrap_or(usize::MAX);
    let mut rows = Vec::new();
    let functions = report
        .functions()
        .filter(|(_, function)| moved(function).next().is_some());
    let (functions, rest) = largest(functions, top, |(_, function)| {
        moved(function).map(size).max()
    });
    for (file, function) in functions {
        rows.push(function_row(report, file, function));
        let (instructions, rest) = largest(moved(function), top, |instruction| size(instruction));
        rows.extend(instructions.into_iter().map(|instruction| {
            let row = instruction_row(instruction, 1);
            Row {
                name: format!("{:width$}  {}", when(instruction), row.name),
                note: joined([course(instruction.moves()), row.note]),
                ..row
            }
        }));
        rows.extend(Row::omitted(rest, 1));
    }
    rows.extend(Row::omitted(rest, 0));
    let shares = by_release
        .into_iter()
        .map(|(span, count)| format!("{count} in LLVM {}", releases(span)));
    format!(
        "{}\n{} moved: {}.\n",
        table::render(report, rows),
        counted(count, "instruction"),
        joined(shares)
    )
}

fn moved(function: &Function) -> impl Iterator<Item = &Instruction> {
    function
        .instructions()
        .filter(|each| !each.moves().is_empty())
}

fn function_row(report: &Report, file: &File, function: &Function) -> Row {
    let place = format!("{}:{}", file.name, function.line);
    Row {
        style: BOLD,
        note: joined([place, subtargets::marks(report, function)]),
        ..row(&function.totals, 0, function.name.to_string())
    }
}

/// All in their order, or else the `top` largest and how many are left out.
fn largest<Item, Size: Ord>(
    items: impl Iterator<Item = Item>,
    top: usize,
    size: impl Fn(&Item) -> Size,
) -> (Vec<Item>, usize) {
    let mut items: Vec<Item> = items.collect();
    let rest = items.len().saturating_sub(top);
    if rest > 0 {
        items.sort_by_cached_key(|item| Reverse(size(item)));
        items.truncate(top);
    }
    (items, rest)
}

/// That of its largest move. One to or from `Invalid` is larger than any other.
fn size(instruction: &Instruction) -> Option<(bool, u64)> {
    let size = |step: &Move| {
        let [before, after] = [step.before, step.after].map(|cost| Total::from(cost.0));
        (
            before.invalid != after.invalid,
            before.cost.abs_diff(after.cost),
        )
    };
    instruction.moves().iter().map(size).max()
}

fn spans(instruction: &Instruction) -> BTreeSet<(u32, u32)> {
    instruction
        .moves()
        .iter()
        .map(|step| (step.from, step.to))
        .collect()
}

fn when(instruction: &Instruction) -> String {
    format!(
        "in {}",
        joined(spans(instruction).into_iter().map(releases))
    )
}

/// Those after the first of two releases, up to the second.
fn releases((from, to): (u32, u32)) -> String {
    match from + 1 {
        next if next == to => to.to_string(),
        next => format!("{next} to {to}"),
    }
}

/// Each cost in turn, if they are one column's and the table does not have them all.
fn course(moves: &[Move]) -> String {
    match moves {
        [first, .., last] if first.column == last.column => {
            let later: String = moves
                .iter()
                .map(|step| format!(" -> {}", step.after.0))
                .collect();
            format!("{}{later}", first.before.0)
        }
        _ => String::new(),
    }
}
