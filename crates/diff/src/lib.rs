//! Finds every check line of a cost test that differs from the printed costs. It does no I/O.
//!
//! FileCheck stops at the first mismatch, which for a loose pattern may lie far behind the cost
//! that changed. [`Diff`] instead pairs checks with lines so that the fewest differ.
//!
//! ```
//! use costlit_diff::Diff;
//!
//! let checks = b"; CHECK: cost of 4 {{.*}} mul\n";
//! let output = b"Cost Model: Found an estimated cost of 6 for instruction:   %a = mul i8 1, 2\n";
//! let diff = Diff::between(checks, &Default::default(), output).unwrap();
//! assert!(costlit_diff::render(&diff.differences(), "mul.ll").contains("mul.ll:1: 4 -> 6"));
//! ```
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod align;
mod comparison;
mod expectation;
mod render;

use std::ops::Range;

use costlit_check_engine::Options;
use costlit_check_engine::syntax::{Kind, directives};
use costlit_cost_test::CostLine;

use comparison::Comparison;
pub use render::{Difference, Excerpt, render};

/// The differences between a file's checks and one RUN line's output, in order.
#[derive(Debug)]
pub struct Diff<'a> {
    checks: &'a [u8],
    differences: Vec<Pairing<'a>>,
}

#[derive(Debug)]
struct Pairing<'a> {
    function: Option<&'a [u8]>,
    /// The check's line, or for an unexpected instruction that of the check after it.
    line: usize,
    expected: Option<&'a [u8]>,
    actual: Option<&'a [u8]>,
    /// The expected cost, if nothing else differs.
    expected_cost: Option<&'a [u8]>,
}

impl<'a> Diff<'a> {
    /// None if this is no report of costs, or if FileCheck's own message tells more, as when a
    /// `-NOT` matches.
    pub fn between(checks: &'a [u8], options: &Options, output: &'a [u8]) -> Option<Self> {
        if options.ignore_case || options.match_full_lines || options.strict_whitespace {
            return None;
        }
        let mut found = directives(checks, options);
        found.retain(|directive| !matches!(directive.kind, Kind::Not | Kind::Empty));
        let comparison = Comparison::new(checks, options, output);
        let mut differences = Vec::new();
        for section in comparison.sections(&found) {
            differences.extend(comparison.differences(section)?);
        }
        (!differences.is_empty()).then_some(Self {
            checks,
            differences,
        })
    }

    /// Where the checks state a cost that alone differs, and the cost that was printed.
    pub fn changed_costs(&self) -> impl Iterator<Item = (Range<usize>, &'a [u8])> {
        self.differences
            .iter()
            .filter_map(Pairing::costs)
            .map(|(expected, actual)| {
                let start = expected.as_ptr().addr() - self.checks.as_ptr().addr();
                (start..start + expected.len(), actual)
            })
    }
}

impl<'a> Pairing<'a> {
    /// The expected and the actual cost, if nothing else differs.
    fn costs(&self) -> Option<(&'a [u8], &'a [u8])> {
        Some((self.expected_cost?, CostLine::split(self.actual?)?.cost()))
    }
}
