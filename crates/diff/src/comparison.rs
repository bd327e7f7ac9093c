//! Divides checks and output at their labels, and compares each part.

use std::ops::Range;

use costlit_check_engine::LineMatcher;
use costlit_check_engine::Options;
use costlit_check_engine::syntax::{Directive, Kind};
use costlit_cost_test::{lines, printed_functions, same_words};

use crate::Pairing;
use crate::align::{self, Mismatch};
use crate::expectation::{self, Expectation};

/// A label with the directives under it, and the lines after the label's, unless it is missing.
pub(crate) struct Section<'d, 'a> {
    directives: &'d [Directive<'a>],
    lines: Option<Range<usize>>,
}

pub(crate) struct Comparison<'a, 'o> {
    checks: &'a [u8],
    matcher: LineMatcher<'o>,
    lines: Vec<&'a [u8]>,
    /// For each line, the function whose report it is in.
    functions: Vec<Option<&'a [u8]>>,
}

impl<'a, 'o> Comparison<'a, 'o> {
    pub(crate) fn new(checks: &'a [u8], options: &'o Options, output: &'a [u8]) -> Self {
        let lines: Vec<&[u8]> = lines(output).map(|line| line.text).collect();
        let mut printed = printed_functions(output).into_iter().peekable();
        let mut current = None;
        let function_of = |line: &&[u8]| {
            current = printed
                .next_if(|next| next.header == *line)
                .map(|next| next.name)
                .or(current);
            current
        };
        let functions = lines.iter().map(function_of).collect();
        Self {
            checks,
            matcher: LineMatcher::new(options),
            lines,
            functions,
        }
    }

    pub(crate) fn sections<'d>(&self, directives: &'d [Directive<'a>]) -> Vec<Section<'d, 'a>> {
        let mut sections: Vec<Section> = Vec::new();
        let mut cursor = 0;
        for directives in directives.chunk_by(|_, next| next.kind != Kind::Label) {
            if directives[0].kind == Kind::Label {
                let label = self.expectation(&directives[0]);
                let is_label =
                    |&index: &usize| label.matches(&expectation::normalized(self.lines[index]));
                let Some(found) = (cursor..self.lines.len()).find(is_label) else {
                    sections.push(Section {
                        directives,
                        lines: None,
                    });
                    continue;
                };
                if let Some(earlier) = sections
                    .iter_mut()
                    .rev()
                    .find_map(|section| section.lines.as_mut())
                {
                    earlier.end = found;
                }
                cursor = found + 1;
            }
            sections.push(Section {
                directives,
                lines: Some(cursor..self.lines.len()),
            });
        }
        sections
    }

    pub(crate) fn differences(&self, section: Section<'_, 'a>) -> Option<Vec<Pairing<'a>>> {
        let first = &section.directives[0];
        let Some(range) = section.lines else {
            let expected = Some(self.pattern(first));
            return Some(vec![Pairing {
                function: None,
                line: first.line,
                expected,
                actual: None,
                expected_cost: None,
            }]);
        };
        let directives = &section.directives[usize::from(first.kind == Kind::Label)..];
        let lines = &self.lines[range.clone()];
        let is_same =
            |(directive, line): (&Directive, &&[u8])| same_words(self.pattern(directive), line);
        if directives.len() <= lines.len() && directives.iter().zip(lines).all(is_same) {
            return Some(Vec::new());
        }
        let expectations: Vec<Expectation> = directives
            .iter()
            .map(|directive| self.expectation(directive))
            .collect();
        let describe = |mismatch: Mismatch| {
            let expectation = &expectations[mismatch.check];
            // A check that is missing at the very end belongs to the line before.
            let nearest = (range.start + mismatch.line).min(range.end.saturating_sub(1));
            Pairing {
                function: self.functions.get(nearest).copied().flatten(),
                line: expectation.directive.line,
                expected: mismatch.step.takes_check().then_some(expectation.pattern),
                actual: mismatch.step.takes_line().then(|| lines[mismatch.line]),
                expected_cost: expectation
                    .cost
                    .filter(|_| mismatch.step == align::Step::OtherCost),
            }
        };
        Some(
            align::mismatches(&expectations, lines)?
                .into_iter()
                .map(describe)
                .collect(),
        )
    }

    fn pattern(&self, directive: &Directive) -> &'a [u8] {
        &self.checks[directive.pattern.clone()]
    }

    fn expectation<'e>(&'e self, directive: &'e Directive<'a>) -> Expectation<'a, 'e> {
        Expectation::new(self.checks, directive, &self.matcher)
    }
}
