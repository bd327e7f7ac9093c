//! The text of a diff.

use std::ops::Range;

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;
use costlit_cost_test::cost_changes;

use crate::expectation::normalized;
use crate::{Diff, Pairing};

const EXPECTED: Style = AnsiColor::Red.on_default().bold();
const ACTUAL: Style = AnsiColor::Green.on_default().bold();

/// A check line that differs from the output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    pub function: Option<String>,
    pub line: usize,
    pub summary: String,
    pub expected: Option<Excerpt>,
    pub actual: Option<Excerpt>,
}

/// A line, with the part that changed.
#[derive(Clone, Debug)]
pub struct Excerpt {
    text: String,
    changed: Option<Range<usize>>,
}

impl Diff<'_> {
    pub fn differences(&self) -> Vec<Difference> {
        self.differences.iter().map(Pairing::describe).collect()
    }
}

/// Each difference under its function's name, with ANSI colour on the costs that changed.
pub fn render(differences: &[Difference], file: &str) -> String {
    let mut text = String::new();
    for group in differences.chunk_by(|one, next| one.function == next.function) {
        if let Some(function) = &group[0].function {
            text += &format!("in function '{function}':\n");
        }
        for difference in group {
            let message = difference.message().replace('\n', "\n    ");
            text += &format!("  {file}:{}: {message}\n", difference.line);
        }
    }
    text
}

impl Difference {
    /// The summary, and under it the lines.
    pub fn message(&self) -> String {
        let mut text = self.summary.clone();
        if let Some(expected) = &self.expected {
            text += &format!("\nexpected: {}", expected.render(EXPECTED));
        }
        if let Some(actual) = &self.actual {
            text += &format!("\nactual:   {}", actual.render(ACTUAL));
        }
        text
    }
}

impl Pairing<'_> {
    fn describe(&self) -> Difference {
        let costs = self.costs();
        let changes = costs
            .map(|(expected, actual)| changes(expected, actual))
            .filter(|text| !text.is_empty());
        let summary = changes
            .as_deref()
            .unwrap_or(match (self.expected, self.actual) {
                (Some(_), Some(_)) => "another line was printed",
                (Some(_), None) => "no such line was printed",
                (None, _) => "a line was printed before this one that no check expects",
            });
        let (expected_cost, actual_cost) = costs.unzip();
        Difference {
            function: self.function.map(|name| name.as_bstr().to_string()),
            line: self.line,
            summary: summary.into(),
            expected: self.expected.map(|line| Excerpt::new(line, expected_cost)),
            actual: self.actual.map(|line| Excerpt::new(line, actual_cost)),
        }
    }
}

/// `4 -> 6`, or `RThru 4 -> 6, Lat 1 -> 2`.
fn changes(expected: &[u8], actual: &[u8]) -> String {
    let describe = |[label, old, new]: [&[u8]; 3]| {
        let change = format!("{} {} -> {}", label.as_bstr(), old.as_bstr(), new.as_bstr());
        change.trim_start().to_owned()
    };
    cost_changes(expected, actual)
        .map(describe)
        .collect::<Vec<_>>()
        .join(", ")
}

impl Excerpt {
    /// `cost` is a part of `line`.
    fn new(line: &[u8], cost: Option<&[u8]>) -> Self {
        let text = |bytes: &[u8]| normalized(bytes).to_str_lossy().into_owned();
        let Some(cost) = cost else {
            return Self {
                text: text(line.trim_ascii()),
                changed: None,
            };
        };
        let (before, rest) = line.split_at(cost.as_ptr().addr() - line.as_ptr().addr());
        let parts = [before, cost, &rest[cost.len()..]].map(text);
        Self {
            changed: Some(parts[0].len()..parts[0].len() + parts[1].len()),
            text: parts.concat(),
        }
    }

    fn render(&self, style: Style) -> String {
        let Some(Range { start, end }) = self.changed else {
            return self.text.clone();
        };
        let text = &self.text;
        format!(
            "{}{style}{}{style:#}{}",
            &text[..start],
            &text[start..end],
            &text[end..]
        )
    }
}
