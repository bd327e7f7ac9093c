//! Finds every check line that differs from a program's output, and repairs those that leave no
//! doubt. It does no I/O, and gives no verdict: it is asked once FileCheck has failed.
//!
//! ```
//! use costlit_diff::{differences, render};
//!
//! let checks = b"; CHECK: shl [[R:r[0-9]]], 1\n; CHECK-NEXT: ret [[R]]\n";
//! let found = differences(checks, &Default::default(), b"add r2, 1\nret r2\n", "a.ll");
//! assert!(render(&found, "a.ll").starts_with("  a.ll:1: shl -> add\n"));
//! assert_eq!(found.len(), 1);
//! ```
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod call;
mod describe;
mod heading;
mod moved;
mod output;
mod pattern;
mod plan;
mod render;
mod repair;
mod search;
mod words;

use costlit_check_engine::{CheckFile, Options};
use rustc_hash::FxHashMap;

pub use call::Mismatch;
pub use render::{Difference, Excerpt, Role, render};
pub use repair::{Repair, Replacement, repair};

use describe::Describer;
use output::Output;
use pattern::Pattern;
use plan::Plan;
use search::Reading;

/// A larger input is not compared.
pub const MAX_INPUT_BYTES: usize = 64 << 20;

/// The checks that do not hold for `input`, without those that fail only because of another.
///
/// `path` is that of the test, which programs often print. There are no differences if a pattern is
/// malformed or too slow, or if the input is too large.
pub fn differences(checks: &[u8], options: &Options, input: &[u8], path: &str) -> Vec<Difference> {
    differences_in(&CheckFile::new(checks, [options]), options, input, path)
}

fn differences_in(
    checks: &CheckFile,
    options: &Options,
    input: &[u8],
    path: &str,
) -> Vec<Difference> {
    compare(checks, options, input, |comparison| {
        Describer::new(comparison, path).differences()
    })
    .unwrap_or_default()
}

/// One call's checks, each set against its place in the output.
struct Comparison<'a> {
    plan: &'a Plan<'a>,
    output: &'a Output<'a>,
    reading: Reading<'a>,
    /// The steps that match out of order, and the line where each does.
    moved: FxHashMap<usize, usize>,
}

fn compare<Answer>(
    checks: &CheckFile,
    options: &Options,
    input: &[u8],
    ask: impl FnOnce(&Comparison) -> Answer,
) -> Option<Answer> {
    let plan = &Plan::new(checks, options).filter(|_| input.len() <= MAX_INPUT_BYTES)?;
    let output = &Output::new(input, options);
    let mut comparison = Comparison {
        plan,
        output,
        reading: Reading::new(plan, output),
        moved: FxHashMap::default(),
    };
    comparison.moved = moved::moved_lines(&comparison);
    (!plan.is_abandoned.get()).then(|| ask(&comparison))
}

impl<'a> Comparison<'a> {
    fn pattern(&self, step: usize) -> Option<Pattern<'a>> {
        Some(
            self.reading
                .pattern(step, self.plan.check_of(&self.plan.steps[step])?),
        )
    }

    /// The line of the output that a step accounts for.
    fn line_of(&self, step: usize) -> Option<usize> {
        Some(
            self.output
                .line_at(self.reading.node(step).found.as_ref()?.range.start),
        )
    }
}
