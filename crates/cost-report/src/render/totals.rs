//! The table of totals: functions, and in each its loops and blocks, dearest first.

use std::collections::BTreeMap;

use anstyle::Style;

use super::table::{self, Row};
use super::{
    BOLD, DIM, Detail, RED, TextOptions, counted, decimal, joined, place, remark_row, subtargets,
};
use crate::Report;
use crate::report::{Block, ByColumn, File, Function, Instruction, Loop, Role, Source};
use crate::total::{self, Total};

pub(super) fn render(report: &Report, options: &TextOptions) -> String {
    let mut table = Totals {
        report,
        options,
        rows: Vec::new(),
    };
    report.files.iter().for_each(|file| table.file(file));
    table::render(report, table.rows)
}

struct Totals<'a> {
    report: &'a Report,
    options: &'a TextOptions,
    rows: Vec<Row>,
}

/// Something directly inside a function or a loop.
#[derive(Clone, Copy)]
enum Member<'a> {
    Loop(usize),
    Block(&'a Block),
    /// So many cheaper ones are left out.
    Omitted(usize),
}

impl Totals<'_> {
    fn file(&mut self, file: &File) {
        let is_alone = self.report.files.len() == 1 && file.functions.len() == 1;
        if !is_alone {
            let note = counted(file.functions.len(), "function");
            self.rows.push(Row {
                style: BOLD,
                note,
                ..row(&file.totals, 0, file.name.clone())
            });
        }
        let depth = usize::from(!is_alone);
        let (shown, rest) = self.split(&file.functions);
        for function in shown {
            let notes = [
                text(&function.source),
                subtargets::marks(self.report, function),
            ];
            let name = function.name.to_string();
            self.rows.push(Row {
                style: BOLD,
                note: joined(notes),
                ..row(&function.totals, depth, name)
            });
            let shows_loops = !matches!(
                self.options.detail,
                Some(Detail::Functions | Detail::Operations | Detail::Lines)
            );
            let of_loops = function
                .loops
                .iter()
                .filter(|_| !shows_loops)
                .flat_map(|it| &it.remarks);
            let remarks = function.remarks.iter().chain(of_loops);
            self.rows
                .extend(remarks.map(|remark| remark_row(remark, depth + 1)));
            match self.options.detail {
                Some(Detail::Functions) => {}
                Some(Detail::Operations) => self.operations(function, depth + 1),
                Some(Detail::Lines) => self.source_lines(file, function, depth + 1),
                _ => self.members(function, depth + 1),
            }
        }
        self.omit(rest.len(), depth);
    }

    fn members(&mut self, function: &Function, depth: usize) {
        let members = self.nest(function);
        let inside =
            |list: usize, depth| members[list].iter().rev().map(move |&each| (each, depth));
        let mut pending: Vec<_> = inside(function.loops.len(), depth).collect();
        while let Some((member, depth)) = pending.pop() {
            match member {
                Member::Loop(index) => {
                    self.rows.extend(loop_rows(function, index, depth));
                    pending.extend(inside(index, depth + 1));
                }
                Member::Block(block) => self.block(block, depth),
                Member::Omitted(count) => self.omit(count, depth),
            }
        }
    }

    /// The members of each loop and, last, those of the function.
    fn nest<'f>(&self, function: &'f Function) -> Vec<Vec<Member<'f>>> {
        let outside = function.loops.len();
        let mut lists = vec![Vec::new(); outside + 1];
        for (index, this) in function.loops.iter().enumerate().rev() {
            lists[this.parent.unwrap_or(outside)].push((&this.totals, Member::Loop(index)));
        }
        for block in function
            .blocks
            .iter()
            .filter(|_| self.options.detail != Some(Detail::Loops))
        {
            lists[block.innermost_loop.unwrap_or(outside)]
                .push((&block.totals, Member::Block(block)));
        }
        let ranked = |mut list: Vec<(&ByColumn<Total>, Member<'f>)>| {
            list.sort_by(|left, right| right.0.cmp(left.0));
            let (shown, rest) = self.split(&list);
            shown
                .iter()
                .map(|&(_, member)| member)
                .chain([Member::Omitted(rest.len())])
                .collect()
        };
        lists.into_iter().map(ranked).collect()
    }

    fn block(&mut self, block: &Block, depth: usize) {
        let name = format!("block %{}", block.name);
        self.rows.push(Row {
            note: place(&block.source),
            ..row(&block.totals, depth, name)
        });
        if self.options.detail == Some(Detail::Instructions) {
            self.rows.extend(
                block
                    .instructions
                    .iter()
                    .map(|each| instruction_row(each, depth + 1)),
            );
        }
    }

    fn source_lines(&mut self, file: &File, function: &Function, depth: usize) {
        let line_row = |source: Option<&Source>, name: String, totals: &[Total], depth| Row {
            note: text(&source.and_then(|source| file.text_at(source))),
            ..row(totals, depth, name)
        };
        let lines = ranked_by(function.instructions(), |each| each.source.as_ref());
        let (shown, rest) = self.split(&lines);
        for (source, totals, members) in shown {
            let name = source.map_or_else(|| "(no source line)".to_owned(), Source::to_string);
            self.rows.push(line_row(*source, name, totals, depth));
            let inlined = members
                .iter()
                .copied()
                .filter(|each| each.inlined.is_some());
            let own_lines = ranked_by(inlined, |each| each.inlined.as_deref());
            let (shown, rest) = self.split(&own_lines);
            for (own, totals, _) in shown {
                let name = format!("inlined from {}", place(*own));
                self.rows.push(line_row(*own, name, totals, depth + 1));
            }
            self.omit(rest.len(), depth + 1);
        }
        self.omit(rest.len(), depth);
    }

    fn operations(&mut self, function: &Function, depth: usize) {
        let operations = ranked_by(function.instructions(), |each| &each.operation);
        let (shown, rest) = self.split(&operations);
        self.rows
            .extend(shown.iter().map(|(name, totals, members)| Row {
                note: counted(members.len(), "instruction"),
                ..row(totals, depth, name.to_string())
            }));
        self.omit(rest.len(), depth);
    }

    fn split<'l, Item>(&self, list: &'l [Item]) -> (&'l [Item], &'l [Item]) {
        list.split_at(self.options.top.unwrap_or(usize::MAX).min(list.len()))
    }

    fn omit(&mut self, count: usize, depth: usize) {
        self.rows.extend(Row::omitted(count, depth));
    }
}

/// The instructions that share each key, with their totals, dearest first.
fn ranked_by<'f, Key: Ord>(
    instructions: impl Iterator<Item = &'f Instruction>,
    key: impl Fn(&'f Instruction) -> Key,
) -> Vec<(Key, Vec<Total>, Vec<&'f Instruction>)> {
    let mut groups: BTreeMap<Key, Vec<&Instruction>> = BTreeMap::new();
    instructions.for_each(|each| groups.entry(key(each)).or_default().push(each));
    let with_totals = groups.into_iter().map(|(key, members)| {
        let mut totals = vec![Total::default(); members[0].costs.len()];
        members
            .iter()
            .for_each(|each| total::add(&mut totals, each.totals()));
        (key, totals, members)
    });
    let mut ranked: Vec<_> = with_totals.collect();
    ranked.sort_by(|left, right| right.1.cmp(&left.1));
    ranked
}

/// A loop's static sum, and under it the cost of one element.
fn loop_rows(function: &Function, index: usize, depth: usize) -> Vec<Row> {
    let name = |this: &Loop| format!("%{}", function.blocks[this.header].name);
    let this = &function.loops[index];
    let main = name(&function.loops[this.shape.main]);
    let role = match this.shape.role {
        Role::Main if this.shape.width.is_some() => "main vector loop".to_owned(),
        Role::Main => String::new(),
        Role::Epilogue => format!("vector epilogue of {main}"),
        Role::Remainder => format!("scalar remainder of {main}"),
    };
    let mut vscales: Vec<_> = function.vscale.iter().map(u32::to_string).collect();
    vscales.dedup();
    let (unit, step) = match this.shape.step {
        None => ("per trip", "step unknown".to_owned()),
        Some(step) => {
            let elements = counted(step.count as usize, "element");
            let step = if step.scalable {
                format!(
                    "vscale x {elements} a trip, at vscale {}",
                    vscales.join(", ")
                )
            } else {
                format!("{elements} a trip")
            };
            ("per element", step)
        }
    };
    let is_outer = this.own.totals != this.totals;
    let shares = this.per_element.iter().zip(&this.own.totals);
    let cells = shares.map(|(&share, total)| match (total.invalid, total.unknown) {
        (0, 0) => (BOLD, decimal(share)),
        _ => (RED, format!("over {}", decimal(share))),
    });
    let per_element = Row {
        cells: cells.collect(),
        depth: depth + 1,
        name: unit.to_owned(),
        note: joined([step, text(&is_outer.then_some("without inner loops"))]),
        ..Row::default()
    };
    let whole = Row {
        note: joined([place(&this.source), role, text(&this.shape.width)]),
        ..row(&this.totals, depth, format!("loop {}", name(this)))
    };
    let remarks = this
        .remarks
        .iter()
        .map(|remark| remark_row(remark, depth + 1));
    [whole, per_element].into_iter().chain(remarks).collect()
}

pub(super) fn row(totals: &[Total], depth: usize, name: String) -> Row {
    let cells = totals
        .iter()
        .map(|&total| (style_of(total), total.to_string()));
    Row {
        cells: cells.collect(),
        depth,
        name,
        ..Row::default()
    }
}

pub(super) fn instruction_row(instruction: &Instruction, depth: usize) -> Row {
    let cells = instruction
        .costs
        .iter()
        .map(|cost| (style_of(cost.0.into()), cost.0.to_string()));
    Row {
        cells: cells.collect(),
        depth,
        name: instruction.text.to_string(),
        note: match (instruction.inlined.as_deref(), place(&instruction.source)) {
            (None, at) => at,
            (own, at) => format!("{}, inlined at {at}", place(own)),
        },
        ..Row::default()
    }
}

fn style_of(total: Total) -> Style {
    match total {
        Total { invalid: 1.., .. } | Total { unknown: 1.., .. } => RED,
        Total { cost: 0, .. } => DIM,
        _ => Style::new(),
    }
}

fn text(value: &Option<impl ToString>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}
