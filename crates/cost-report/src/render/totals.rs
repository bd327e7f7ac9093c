//! The table of totals: functions, and in each its loops and blocks, dearest first.

use std::collections::BTreeMap;

use anstyle::Style;

use super::table::{self, Row};
use super::{BOLD, DIM, Detail, RED, TextOptions, counted, subtargets};
use crate::Report;
use crate::report::{Block, File, Function, Instruction, Source};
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
            let name = function.name.clone();
            self.rows.push(Row {
                style: BOLD,
                note: joined(notes),
                ..row(&function.totals, depth, name)
            });
            match self.options.detail {
                Detail::Functions => {}
                Detail::Lines => self.source_lines(function, depth + 1),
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
                    let this = &function.loops[index];
                    let name = format!("loop %{}", function.blocks[this.header].name);
                    let note = joined([place(&this.source), text(&this.lanes)]);
                    self.rows.push(Row {
                        note,
                        ..row(&this.totals, depth, name)
                    });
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
            .filter(|_| self.options.detail != Detail::Loops)
        {
            lists[block.innermost_loop.unwrap_or(outside)]
                .push((&block.totals, Member::Block(block)));
        }
        let ranked = |mut list: Vec<(&Vec<Total>, Member<'f>)>| {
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
        if self.options.detail == Detail::Instructions {
            self.rows.extend(
                block
                    .instructions
                    .iter()
                    .map(|each| instruction_row(each, depth + 1)),
            );
        }
    }

    fn source_lines(&mut self, function: &Function, depth: usize) {
        let mut lines: BTreeMap<Option<&Source>, Vec<Total>> = BTreeMap::new();
        for instruction in function.instructions() {
            let zeros = || vec![Total::default(); instruction.costs.len()];
            let totals = lines
                .entry(instruction.source.as_ref())
                .or_insert_with(zeros);
            total::add(totals, instruction.totals());
        }
        let mut lines: Vec<_> = lines.into_iter().collect();
        lines.sort_by(|left, right| right.1.cmp(&left.1));
        let (shown, rest) = self.split(&lines);
        for (source, totals) in shown {
            let name = source.map_or_else(|| "(no source line)".to_owned(), Source::to_string);
            self.rows.push(row(totals, depth, name));
        }
        self.omit(rest.len(), depth);
    }

    fn split<'l, Item>(&self, list: &'l [Item]) -> (&'l [Item], &'l [Item]) {
        list.split_at(self.options.top.unwrap_or(usize::MAX).min(list.len()))
    }

    fn omit(&mut self, count: usize, depth: usize) {
        if count > 0 {
            self.rows.push(Row {
                depth,
                style: DIM,
                name: format!("and {count} more"),
                ..Row::default()
            });
        }
    }
}

fn row(totals: &[Total], depth: usize, name: String) -> Row {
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

fn instruction_row(instruction: &Instruction, depth: usize) -> Row {
    let cells = instruction
        .costs
        .iter()
        .map(|cost| (style_of(cost.0.into()), cost.0.to_string()));
    Row {
        cells: cells.collect(),
        depth,
        name: instruction.text.clone(),
        note: place(&instruction.source),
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

/// Without its folders, which the function's own row shows.
fn place(source: &Option<Source>) -> String {
    let mut place = text(source);
    place.split_off(place.rfind(['/', '\\']).map_or(0, |slash| slash + 1))
}

fn joined(notes: [String; 2]) -> String {
    notes
        .into_iter()
        .filter(|note| !note.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}
