//! A cost report, read into values.

use std::fmt;

use crate::{Error, Result};

/// A cost kind. Its number is its place in [`Line::costs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Throughput,
    CodeSize,
    Latency,
    SizeLatency,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cost {
    Valid(i64),
    Invalid,
    /// LLVM 12 had no answer, or the kind was not asked for. LLVM 14 says -1 instead.
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    pub functions: Vec<Function>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub name: String,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Throughput, code size, latency, and size and latency.
    pub costs: [Cost; 4],
    /// Whether four `Invalid`s were printed, and not one for all.
    pub repeats_invalid: bool,
    /// The instruction as opt prints it, without its indent. It may span several lines.
    pub text: String,
}

impl Kind {
    pub const ALL: [Self; 4] = [
        Self::Throughput,
        Self::CodeSize,
        Self::Latency,
        Self::SizeLatency,
    ];

    /// The value of `-cost-kind`.
    pub fn flag(self) -> &'static str {
        ["throughput", "code-size", "latency", "size-latency"][self as usize]
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Valid(cost) => cost.fmt(out),
            Self::Invalid => out.pad("Invalid"),
            Self::Unknown => out.pad("Unknown"),
        }
    }
}

impl Answers {
    /// Reads a report of any release. The costs of a report in one kind are filed under `kind`.
    pub fn parse(report: &str, kind: Kind) -> Result<Self> {
        let mut functions: Vec<Function> = Vec::new();
        for text in report.lines() {
            let unreadable = || Error::Unreadable(text.to_owned());
            if let Some(rest) = text.strip_prefix("Cost Model: ") {
                let line = parse_line(rest, kind).ok_or_else(unreadable)?;
                let function = functions.last_mut().ok_or_else(unreadable)?;
                function.lines.push(line);
            } else if let Some(name) = header(text) {
                functions.push(Function {
                    name: name.to_owned(),
                    lines: Vec::new(),
                });
            } else if text.starts_with(' ')
                && let Some(line) = functions.last_mut().and_then(|last| last.lines.last_mut())
            {
                line.text.push('\n');
                line.text.push_str(text);
            }
        }
        Ok(Self { functions })
    }

    /// Every instruction, in order.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.functions.iter().flat_map(|function| &function.lines)
    }

    /// Takes the costs in `kind` from another report on the same module.
    pub(crate) fn merge(&mut self, other: Self, kind: Kind) {
        if self.functions.is_empty() {
            *self = other;
            return;
        }
        let lines = self.functions.iter_mut().flat_map(|each| &mut each.lines);
        for (line, other) in lines.zip(other.lines()) {
            line.costs[kind as usize] = other.costs[kind as usize];
        }
    }
}

/// The function that a line of a report announces.
pub(crate) fn header(line: &str) -> Option<&str> {
    line.strip_prefix("Printing analysis 'Cost Model Analysis' for function '")
        .and_then(|rest| rest.strip_suffix("':"))
        .or_else(|| {
            line.strip_prefix("Cost Model for function '")?
                .strip_suffix('\'')
        })
}

fn parse_line(line: &str, kind: Kind) -> Option<Line> {
    let mut costs = [Cost::Unknown; 4];
    let mut rest;
    if let Some(after) = line.strip_prefix("Found costs of ") {
        rest = after;
        if rest.starts_with("RThru:") {
            for (cost, label) in costs
                .iter_mut()
                .zip(["RThru:", "CodeSize:", "Lat:", "SizeLat:"])
            {
                (*cost, rest) = parse_cost(rest.strip_prefix(label)?)?;
            }
        } else {
            (costs[0], rest) = parse_cost(rest)?;
            costs = [costs[0]; 4];
        }
        rest = rest.strip_prefix("for:")?;
    } else {
        let cost = line.strip_prefix("Found an estimated cost of ");
        (costs[kind as usize], rest) = parse_cost(cost.unwrap_or(line))?;
        rest = rest.strip_prefix("cost ").unwrap_or(rest);
        rest = rest.strip_prefix("for instruction:")?;
    }
    let text = rest.trim_ascii_start().to_owned();
    let repeats_invalid = costs == [Cost::Invalid; 4] && line.starts_with("Found costs of RThru:");
    Some(Line {
        costs,
        repeats_invalid,
        text,
    })
}

fn parse_cost(text: &str) -> Option<(Cost, &str)> {
    let (word, rest) = text.split_once(' ')?;
    let cost = match word {
        "Invalid" => Cost::Invalid,
        "Unknown" => Cost::Unknown,
        number => Cost::Valid(number.parse().ok()?),
    };
    Some((cost, rest))
}

#[cfg(test)]
mod tests {
    use super::Cost::{Invalid, Unknown, Valid};
    use super::*;

    #[test]
    fn reads_the_lines_of_every_release() {
        let report = "\
'x' is not a recognized feature for this target (ignoring feature)
Printing analysis 'Cost Model Analysis' for function 'f':
Cost Model: Found costs of 2 for:   %a = add i8 1, 2
Cost Model: Found costs of RThru:Invalid CodeSize:1 Lat:2 SizeLat:3 for:   switch i8 %a, label %b [
  ]
Cost Model for function 'g'
Cost Model: Found an estimated cost of -1 for instruction:   %a = alloca i8
Cost Model: Invalid cost for instruction:   ret void
Cost Model: Unknown cost for instruction:   ret void
";
        let answers = Answers::parse(report, Kind::CodeSize).unwrap();
        let lines: Vec<_> = answers
            .lines()
            .map(|line| (line.costs, &*line.text))
            .collect();
        let switch = "switch i8 %a, label %b [\n  ]";
        let expected = [
            ([Valid(2); 4], "%a = add i8 1, 2"),
            ([Invalid, Valid(1), Valid(2), Valid(3)], switch),
            ([Unknown, Valid(-1), Unknown, Unknown], "%a = alloca i8"),
            ([Unknown, Invalid, Unknown, Unknown], "ret void"),
            ([Unknown; 4], "ret void"),
        ];
        assert_eq!(lines, expected);
        assert_eq!(answers.functions[1].name, "g");
    }
}
