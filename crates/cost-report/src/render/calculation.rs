//! One calculation as lines of text, alone or beside another.

use anstyle::Style;

use super::{BOLD, DIM, printable};
use crate::Report;
use crate::report::Step;

/// Where a line breaks if it stands beside another, unless that leaves its text too little room.
const HALF_WIDTH: usize = 56;
const LEAST_ROOM: usize = 24;

#[derive(Clone, Default)]
pub(super) struct Line {
    /// Where the text starts. The amount stands before that.
    indent: usize,
    amount: String,
    style: Style,
    text: String,
}

impl Line {
    pub(super) fn heading(text: String) -> Self {
        Self {
            indent: 2,
            text,
            ..Self::default()
        }
    }

    fn width(&self) -> usize {
        self.indent + self.text.chars().count()
    }

    fn styled(&self) -> String {
        let Self {
            indent,
            amount,
            style,
            text,
        } = self;
        match amount.len() {
            0 => format!("{:indent$}{style}{text}{style:#}", ""),
            length => format!(
                "{:1$}{BOLD}{amount}{BOLD:#}  {style}{text}{style:#}",
                "",
                indent - length - 2
            ),
        }
    }

    /// It breaks after a space, a comma or a slash.
    fn wrapped(&self) -> Vec<Self> {
        let room = HALF_WIDTH.saturating_sub(self.indent).max(LEAST_ROOM);
        let mut lines = vec![Self {
            text: String::new(),
            ..self.clone()
        }];
        for word in self.text.split_inclusive([' ', ',', '/']) {
            match lines.last_mut() {
                Some(last)
                    if last.text.is_empty() || last.text.len() + word.trim_end().len() <= room =>
                {
                    last.text += word
                }
                _ => lines.push(Self {
                    amount: String::new(),
                    text: word.to_owned(),
                    ..*self
                }),
            }
        }
        lines
            .iter_mut()
            .for_each(|line| line.text.truncate(line.text.trim_end().len()));
        lines
    }
}

pub(super) fn lines(report: &Report, step: &Step) -> Vec<Line> {
    let mut lines = Vec::new();
    add_step(report, step, 4, step.cost.0.to_string(), &mut lines);
    lines
}

pub(super) fn alone(lines: &[Line]) -> String {
    lines.iter().map(|line| line.styled() + "\n").collect()
}

pub(super) fn side_by_side(sides: [Vec<Line>; 2]) -> String {
    let [left, right] = sides.map(|lines| lines.iter().flat_map(Line::wrapped).collect::<Vec<_>>());
    let width = left.iter().map(Line::width).fold(HALF_WIDTH, usize::max);
    let blank = Line::default();
    let pair = |index| {
        let [left, right] = [&left, &right].map(|lines| lines.get(index).unwrap_or(&blank));
        format!(
            "{}{:2$} {DIM}|{DIM:#}{3}\n",
            left.styled(),
            "",
            width - left.width(),
            right.styled()
        )
    };
    (0..left.len().max(right.len())).map(pair).collect()
}

/// `amount`, and beside it a column of the step's labels, its row and its terms.
fn add_step(report: &Report, step: &Step, indent: usize, mut amount: String, out: &mut Vec<Line>) {
    let indent = indent + amount.len() + 2;
    let line = |(style, text)| Line {
        indent,
        amount: std::mem::take(&mut amount),
        style,
        text,
    };
    out.extend(reasons(step).into_iter().map(line));
    for (index, term) in step.terms.iter().enumerate() {
        let (sign, part) = (if index == 0 { '=' } else { '+' }, &report.steps[term.step]);
        let amount = match term.count {
            1 => format!("{sign} {}", part.cost.0),
            count => format!("{sign} {count} x {}", part.cost.0),
        };
        add_step(report, part, indent, amount, out);
    }
}

fn reasons(step: &Step) -> Vec<(Style, String)> {
    let plain = |text: &str| (Style::new(), printable(text).into_owned());
    let mut lines: Vec<_> = step.labels.iter().map(|label| plain(label)).collect();
    if let Some(row) = &step.row {
        let whose = match row.built_in {
            true if row.file.ends_with(".facts") => "number",
            true => "row",
            false => "your row",
        };
        lines.push(plain(&format!("{whose}: {}", row.text)));
        lines.push((DIM, format!("{}:{}", printable(&row.file), row.line)));
    }
    if lines.is_empty() {
        lines.push(plain(if step.terms.is_empty() {
            "by rule"
        } else {
            "made of"
        }));
    }
    lines
}
