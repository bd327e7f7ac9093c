//! Pairs checks with lines at the least penalty.

use costlit_check_engine::syntax::Kind;

use crate::expectation::{Expectation, normalized};

/// Past this many pairs of a check and a line, FileCheck's own message has to do.
const MAX_PAIRS: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Match,
    /// The check matches the line that the check before it took.
    MatchAgain,
    OtherCost,
    OtherText,
    Missing,
    /// A line that need not be checked.
    Skip,
    /// A line where `-NEXT` allows none.
    Unexpected,
}

impl Step {
    pub(crate) fn takes_check(self) -> bool {
        !matches!(self, Self::Skip | Self::Unexpected)
    }

    pub(crate) fn takes_line(self) -> bool {
        !matches!(self, Self::MatchAgain | Self::Missing)
    }

    /// A changed cost is the likeliest fault, and a few new lines are likelier than a lost one.
    fn penalty(self) -> u32 {
        match self {
            Self::Match | Self::MatchAgain | Self::Skip => 0,
            Self::OtherCost => 1,
            Self::Unexpected => 2,
            Self::Missing | Self::OtherText => 7,
        }
    }
}

/// A step with a penalty, and the indices of the check and line at which it was taken.
pub(crate) struct Mismatch {
    pub(crate) step: Step,
    pub(crate) check: usize,
    pub(crate) line: usize,
}

pub(crate) fn mismatches(checks: &[Expectation], lines: &[&[u8]]) -> Option<Vec<Mismatch>> {
    let lines: Vec<Vec<u8>> = lines.iter().map(|line| normalized(line)).collect();
    let mut ordered = Vec::new();
    let mut found = Vec::new();
    for (index, check) in checks.iter().enumerate() {
        match check.directive.kind {
            Kind::Dag => found.extend(unordered(check, index, &lines)),
            Kind::Count(count) => ordered.extend(std::iter::repeat_n(
                index,
                (count as usize).min(lines.len() + 1),
            )),
            _ => ordered.push(index),
        }
    }
    let in_order: Vec<&Expectation> = ordered.iter().map(|&index| &checks[index]).collect();
    let (mut position, mut line) = (0, 0);
    for step in line_by_line(&in_order, &lines).or_else(|| cheapest_path(&in_order, &lines))? {
        if step.penalty() > 0 {
            found.push(Mismatch {
                step,
                check: ordered[position],
                line,
            });
        }
        position += usize::from(step.takes_check());
        line += usize::from(step.takes_line());
    }
    found.sort_by_key(|mismatch| mismatch.check);
    Some(found)
}

fn unordered(expectation: &Expectation, check: usize, lines: &[Vec<u8>]) -> Option<Mismatch> {
    if lines.iter().any(|line| expectation.matches(line)) {
        return None;
    }
    let line = lines
        .iter()
        .position(|line| expectation.matches_but_for_cost(line));
    Some(Mismatch {
        step: line.map_or(Step::Missing, |_| Step::OtherCost),
        check,
        line: line.unwrap_or(0),
    })
}

fn pairing(check: &Expectation, line: &[u8]) -> Option<Step> {
    match check.matches(line) {
        true => Some(Step::Match),
        false => check.matches_but_for_cost(line).then_some(Step::OtherCost),
    }
}

/// The usual case, a generated block in which only costs differ, needs no search.
fn line_by_line(checks: &[&Expectation], lines: &[Vec<u8>]) -> Option<Vec<Step>> {
    let step = |(index, check): (usize, &&Expectation)| match check.directive.kind {
        Kind::Next => pairing(check, lines.get(index)?),
        _ => (check.pattern == b"{{.*}}").then_some(Step::MatchAgain),
    };
    checks.iter().enumerate().map(step).collect()
}

/// Works back from the last check, so that a tie goes to the earliest line.
fn cheapest_path(checks: &[&Expectation], lines: &[Vec<u8>]) -> Option<Vec<Step>> {
    let width = lines.len() + 1;
    if checks.len().checked_mul(width)? > MAX_PAIRS {
        return None;
    }
    let mut best = vec![Step::Missing; checks.len() * width];
    let (mut penalties, mut later_penalties) = (vec![0; width], vec![0; width]);
    for (index, check) in checks.iter().enumerate().rev() {
        for line in (0..width).rev() {
            let total = |step: Step| {
                let rest = if step.takes_check() {
                    &later_penalties
                } else {
                    &penalties
                };
                step.penalty() + rest[line + usize::from(step.takes_line())]
            };
            let step = possible_steps(check, lines, line).min_by_key(|&step| total(step))?;
            penalties[line] = total(step);
            best[index * width + line] = step;
        }
        std::mem::swap(&mut penalties, &mut later_penalties);
    }
    let (mut path, mut cell) = (Vec::new(), 0);
    while let Some(&step) = best.get(cell) {
        path.push(step);
        cell += width * usize::from(step.takes_check()) + usize::from(step.takes_line());
    }
    Some(path)
}

/// In order of preference.
fn possible_steps(
    check: &Expectation,
    lines: &[Vec<u8>],
    index: usize,
) -> impl Iterator<Item = Step> {
    let kind = check.directive.kind;
    let may_share = kind == Kind::Same || kind == Kind::Plain && check.cost.is_none();
    let again = may_share
        && index
            .checked_sub(1)
            .map_or(kind == Kind::Same, |last| check.matches(&lines[last]));
    let line = lines.get(index).filter(|_| kind != Kind::Same);
    let is_next = kind == Kind::Next;
    let steps = [
        line.and_then(|line| pairing(check, line).or(is_next.then_some(Step::OtherText))),
        again.then_some(Step::MatchAgain),
        Some(Step::Missing),
        line.map(|_| {
            if is_next {
                Step::Unexpected
            } else {
                Step::Skip
            }
        }),
    ];
    steps.into_iter().flatten()
}
