//! Calculations as text.

use std::fmt::Write;

use costlit_cost_model::Price;

use super::{BOLD, DIM, printable};
use crate::Report;
use crate::report::{File, Function, Instruction, Step};

/// A section for each instruction that is explained.
pub(super) fn render(report: &Report) -> impl Iterator<Item = String> {
    report.functions().flat_map(move |(file, function)| {
        let explained = function
            .instructions()
            .filter(|each| !each.steps.is_empty());
        explained.map(move |each| instruction(report, file, function, each))
    })
}

fn instruction(
    report: &Report,
    file: &File,
    function: &Function,
    instruction: &Instruction,
) -> String {
    let mut out = format!(
        "{DIM}{}:{}, in {}{DIM:#}\n",
        printable(&file.name),
        instruction.line,
        printable(&function.name),
    );
    let lines = [
        ("from", &instruction.source),
        ("inlined from", &instruction.inlined),
    ];
    for (words, source) in lines
        .into_iter()
        .filter_map(|(words, it)| Some((words, it.as_ref()?)))
    {
        let text = file
            .text_at(source)
            .map(|text| format!(":  {}", printable(text)));
        let _ = writeln!(
            out,
            "{DIM}{words} {source}{DIM:#}{}",
            text.unwrap_or_default()
        );
    }
    let _ = writeln!(out, "{BOLD}{}{BOLD:#}", printable(&instruction.text));
    let steps = &instruction.steps;
    let firsts = steps
        .iter()
        .enumerate()
        .filter(|&(column, step)| !steps[..column].contains(step));
    for (_, &index) in firsts {
        let alike = report
            .columns
            .iter()
            .zip(steps)
            .filter(|&(_, &other)| other == index);
        let labels: Vec<_> = alike.map(|(column, _)| printable(&column.label)).collect();
        let step = &report.steps[index];
        let _ = writeln!(
            out,
            "  {}{}",
            labels.join(", "),
            per_lane(instruction, step)
        );
        write_step(report, step, 4, &step.cost.0.to_string(), &mut out);
    }
    out
}

fn per_lane(instruction: &Instruction, step: &Step) -> String {
    match (instruction.lanes, step.cost.0) {
        (Some(lanes), Price::Valid(cost @ 1..)) if !lanes.scalable && lanes.count > 1 => {
            let share = (cost as f64 / f64::from(lanes.count) * 100.0).round() / 100.0;
            format!(" {DIM}({share} a lane){DIM:#}")
        }
        _ => String::new(),
    }
}

/// Writes `amount`, and beside it a column of the step's labels, its row and its terms.
fn write_step(report: &Report, step: &Step, indent: usize, amount: &str, out: &mut String) {
    let inner = indent + amount.len() + 2;
    for (index, line) in lines(step).iter().enumerate() {
        let _ = match index {
            0 => writeln!(out, "{:indent$}{BOLD}{amount}{BOLD:#}  {line}", ""),
            _ => writeln!(out, "{:inner$}{line}", ""),
        };
    }
    for (index, term) in step.terms.iter().enumerate() {
        let (sign, part) = (if index == 0 { '=' } else { '+' }, &report.steps[term.step]);
        let amount = match term.count {
            1 => format!("{sign} {}", part.cost.0),
            count => format!("{sign} {count} x {}", part.cost.0),
        };
        write_step(report, part, inner, &amount, out);
    }
}

fn lines(step: &Step) -> Vec<String> {
    let mut lines: Vec<_> = step
        .labels
        .iter()
        .map(|label| printable(label).into_owned())
        .collect();
    if let Some(row) = &step.row {
        let whose = match row.built_in {
            true if row.file.ends_with(".facts") => "number",
            true => "row",
            false => "your row",
        };
        lines.push(format!("{whose}: {}", row.text));
        lines.push(format!("{DIM}{}:{}{DIM:#}", printable(&row.file), row.line));
    }
    if lines.is_empty() {
        lines.push(
            if step.terms.is_empty() {
                "by rule"
            } else {
                "made of"
            }
            .to_owned(),
        );
    }
    lines
}
