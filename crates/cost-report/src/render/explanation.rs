//! Calculations as text.

use std::fmt::Write;

use costlit_cost_model::Price;

use super::calculation::{self, Line};
use super::{BOLD, DIM, printable};
use crate::Report;
use crate::report::{File, Function, Instruction, Move, Step};

/// A section for each instruction that is explained.
pub(super) fn render(report: &Report) -> impl Iterator<Item = String> {
    report.functions().flat_map(move |(file, function)| {
        let explained = function
            .instructions()
            .filter(|each| !each.steps().is_empty());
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
        ("from", instruction.source.as_ref()),
        ("inlined from", instruction.inlined.as_deref()),
    ];
    for (words, source) in lines
        .into_iter()
        .filter_map(|(words, it)| Some((words, it?)))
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
    if !instruction.moves().is_empty() {
        out.extend(
            instruction
                .moves()
                .iter()
                .map(|step| both_sides(report, step)),
        );
        return out;
    }
    let steps = instruction.steps();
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
        out += &calculation::alone(&calculation::lines(report, step));
    }
    out
}

fn both_sides(report: &Report, step: &Move) -> String {
    // A column's label starts with its release.
    let label = &report.columns[step.column].label;
    let machine = printable(label.splitn(3, ' ').nth(2).unwrap_or_default());
    let side = |(release, index): (u32, usize)| {
        let heading = format!("LLVM {release} {machine}");
        [
            vec![Line::heading(heading)],
            calculation::lines(report, &report.steps[index]),
        ]
        .concat()
    };
    calculation::side_by_side([(step.from, step.steps[0]), (step.to, step.steps[1])].map(side))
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
