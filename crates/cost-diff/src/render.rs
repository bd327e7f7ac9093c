//! The text of a diff.

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;
use costlit_cost_test::cost_changes;

use crate::expectation::normalized;
use crate::{Diff, Difference};

const EXPECTED: Style = AnsiColor::Red.on_default().bold();
const ACTUAL: Style = AnsiColor::Green.on_default().bold();

impl Diff<'_> {
    /// Each difference under its function's name, with ANSI colour on the costs that changed.
    pub fn render(&self, file: &str) -> String {
        let mut text = String::new();
        for group in self
            .differences
            .chunk_by(|one, next| one.function == next.function)
        {
            if let Some(function) = group[0].function {
                text += &format!("in function '{}':\n", function.as_bstr());
            }
            group
                .iter()
                .for_each(|difference| text += &difference.render(file));
        }
        text
    }
}

impl Difference<'_> {
    fn render(&self, file: &str) -> String {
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
        let mut text = format!("  {file}:{}: {summary}\n", self.line);
        let (expected_cost, actual_cost) = costs.unzip();
        if let Some(expected) = self.expected {
            text += &format!(
                "    expected: {}\n",
                picked_out(expected, expected_cost, EXPECTED)
            );
        }
        if let Some(actual) = self.actual {
            text += &format!(
                "    actual:   {}\n",
                picked_out(actual, actual_cost, ACTUAL)
            );
        }
        text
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

/// `cost` is a part of `line`.
fn picked_out(line: &[u8], cost: Option<&[u8]>, style: Style) -> String {
    let text = |bytes: &[u8]| normalized(bytes).to_str_lossy().into_owned();
    let Some(cost) = cost else {
        return text(line.trim_ascii());
    };
    let (before, rest) = line.split_at(cost.as_ptr().addr() - line.as_ptr().addr());
    format!(
        "{}{style}{}{style:#}{}",
        text(before),
        text(cost),
        text(&rest[cost.len()..])
    )
}
