//! What the model answers: a price, and on request the calculation behind it.

use std::fmt;

/// The cost of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Price {
    Valid(i64),
    /// The target cannot carry the instruction out. LLVM prints `Invalid`.
    Invalid,
    /// An old release has no figure for it. LLVM 12 prints `Unknown cost`, and 14 prints `-1`.
    Unknown,
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Valid(cost) => cost.fmt(f),
            Self::Invalid => f.pad("Invalid"),
            Self::Unknown => f.pad("Unknown"),
        }
    }
}

/// An instruction's cost in each kind, in the order of [`CostKind::ALL`](crate::CostKind::ALL).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AllCosts {
    pub prices: [Price; 4],
    /// Four `Invalid`s are not equal when they are sums whose valid terms differ.
    pub are_equal: bool,
}

/// One step of a calculation, with the steps that it is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    pub price: Price,
    /// What this step is: a question, a rule or a row. Empty for plain arithmetic.
    pub label: String,
    pub step: Step,
}

/// How a step's price comes about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A rule gives it outright.
    Given,
    /// A line of a data file gives it.
    Data { file: String, line: u32 },
    /// It is the sum of these steps.
    Sum(Vec<Explanation>),
    /// It is a multiple of another step.
    Times(i64, Box<Explanation>),
}
