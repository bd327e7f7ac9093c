//! Puts what the reading made of each check into words.

use std::ops::Range;

use bstr::ByteSlice;
use costlit_check_engine::syntax::Kind;
use costlit_cost_test::cost_changes;
use rustc_hash::FxHashSet;

use crate::heading::Headings;
use crate::pattern::{Change, Fit, Pattern};
use crate::plan::{Check, Origin};
use crate::search::{Footing, Outcome};
use crate::words::{is_inside_word, is_operand_byte, is_word_byte, run_length};
use crate::{Comparison, Difference, Excerpt, Role};

const MOST_ADDED_LINES_SHOWN: usize = 8;
/// A longer list of changes reads worse than the two lines do.
const LONGEST_SUMMARY: usize = 72;
const OTHER_LINE: &str = "another line was printed";

pub(crate) struct Describer<'c, 'a> {
    comparison: &'c Comparison<'a>,
    headings: Headings,
    /// The lines of the output that checks out of order account for.
    moved: FxHashSet<usize>,
    path: &'c str,
}

impl<'c, 'a> Describer<'c, 'a> {
    pub(crate) fn new(comparison: &'c Comparison<'a>, path: &'c str) -> Self {
        let moved = comparison.moved.values().copied().collect();
        Self {
            comparison,
            headings: Headings::new(comparison),
            moved,
            path,
        }
    }

    /// In the order of the checks.
    pub(crate) fn differences(&self) -> Vec<Difference> {
        let plan = self.comparison.plan;
        let mut differences = Vec::new();
        for (index, step) in plan.steps.iter().enumerate() {
            let forbidden = &self.comparison.reading.node(index).forbidden;
            differences.extend(
                forbidden
                    .iter()
                    .map(|(not, range)| self.forbidden(index, &plan.checks[*not], range)),
            );
            let checks = step
                .exclusions
                .iter()
                .chain(&step.check)
                .map(|&check| &plan.checks[check]);
            differences.extend(checks.filter_map(|check| self.undefined(index, check)));
            differences.extend(self.added(index));
            differences.extend(self.mismatch(index));
        }
        differences
    }

    fn difference(
        &self,
        check: &Check,
        near: usize,
        summary: impl Into<String>,
        excerpts: Vec<Excerpt>,
    ) -> Difference {
        Difference {
            line: check.line,
            heading: self.headings.at(near),
            summary: summary.into(),
            excerpts,
            notes: Vec::new(),
            is_rewording: false,
        }
    }

    /// A line of the output, with the parts of it that lie in `marks` picked out.
    fn actual(&self, line: usize, marks: impl IntoIterator<Item = Range<usize>>) -> Excerpt {
        let output = self.comparison.output;
        let span = output.span(line);
        let within = |at: usize| at.clamp(span.start, span.end) - span.start;
        let marks = marks
            .into_iter()
            .map(|mark| within(mark.start)..within(mark.end));
        self.excerpt(Role::Actual, output.line(line), marks.collect())
    }

    /// A pattern with its variables filled in, and the items of `changes` picked out.
    fn expected(&self, role: Role, pattern: &Pattern, changes: &[Change]) -> Excerpt {
        let (mut text, mut offsets) = (Vec::new(), vec![0]);
        for item in pattern.items() {
            text.extend(
                pattern
                    .text_of(item)
                    .unwrap_or(&pattern.check.source[item.source.clone()]),
            );
            offsets.push(text.len());
        }
        let marks = changes
            .iter()
            .map(|change| offsets[change.items.start]..offsets[change.items.end]);
        self.excerpt(role, &text, marks.collect())
    }

    fn excerpt(&self, role: Role, text: &[u8], marks: Vec<Range<usize>>) -> Excerpt {
        Excerpt::new(
            role,
            text,
            &marks,
            self.comparison.plan.options.strict_whitespace,
        )
    }

    fn forbidden(&self, step: usize, check: &'a Check<'a>, range: &Range<usize>) -> Difference {
        let output = self.comparison.output;
        let line = output.line_at(range.start);
        let summary = match check.line {
            Some(_) => "a line was printed that this check forbids",
            None => "a line was printed that --implicit-check-not forbids",
        };
        let pattern = self.comparison.reading.pattern(step, check);
        let excerpts = vec![
            self.expected(Role::Forbidden, &pattern, &[]),
            self.actual(line, [range.clone()]),
        ];
        Difference {
            notes: self.accident(range).into_iter().collect(),
            ..self.difference(check, line, summary, excerpts)
        }
    }

    /// Why a NOT's match may not be what its author had in mind.
    fn accident(&self, range: &Range<usize>) -> Option<String> {
        let output = self.comparison.output;
        let (text, span) = (&output.text, output.span(output.line_at(range.start)));
        let matched = text[range.clone()].as_bstr();
        let file_name = self.path.rsplit('/').next().unwrap_or(self.path);
        let holds_match = |path: &&str| {
            let mut starts = text[span.clone()]
                .find_iter(path)
                .map(|start| span.start + start);
            !path.is_empty()
                && starts.any(|start| start <= range.start && range.end <= start + path.len())
        };
        if [self.path, file_name].iter().any(holds_match) {
            return Some(format!("'{matched}' is part of the test's own path"));
        }
        (is_inside_word(text, range.start) || is_inside_word(text, range.end)).then(|| {
            let before = text[..range.start]
                .iter()
                .rev()
                .take_while(|&&byte| is_word_byte(byte))
                .count();
            let word = &text
                [range.start - before..range.end + run_length(&text[range.end..], is_word_byte)];
            format!(
                "'{matched}' is only part of the longer word '{}'",
                word.as_bstr()
            )
        })
    }

    fn undefined(&self, step: usize, check: &Check) -> Option<Difference> {
        let is_undefined = |(_, origin): &&(String, Origin)| matches!(origin, Origin::Undefined);
        let (name, _) = check
            .uses
            .iter()
            .find(is_undefined)
            .filter(|_| check.line.is_some())?;
        let written = self.excerpt(
            Role::Expected,
            &check.source[check.pattern.clone()],
            Vec::new(),
        );
        Some(self.difference(
            check,
            self.line_near(step),
            format!("undefined variable: {name}"),
            vec![written],
        ))
    }

    fn added(&self, step: usize) -> Option<Difference> {
        let (plan, node) = (self.comparison.plan, self.comparison.reading.node(step));
        let lines: Vec<usize> = node
            .added
            .clone()
            .filter(|line| !self.moved.contains(line))
            .collect();
        let summary = match lines.len() {
            0 => return None,
            1 => "a line was printed before this one that no check expects".into(),
            count => format!("{count} lines were printed before this one that no check expects"),
        };
        let shown = lines.iter().take(MOST_ADDED_LINES_SHOWN);
        let shown = shown.map(|&line| self.actual(line, [self.comparison.output.span(line)]));
        let hidden = lines.len().checked_sub(MOST_ADDED_LINES_SHOWN + 1);
        Some(Difference {
            notes: hidden
                .map(|count| format!("{} more are not shown", count + 1))
                .into_iter()
                .collect(),
            ..self.difference(
                plan.check_of(&plan.steps[step])?,
                lines[0],
                summary,
                shown.collect(),
            )
        })
    }

    fn mismatch(&self, step: usize) -> Option<Difference> {
        let Comparison {
            output,
            reading,
            moved,
            ..
        } = self.comparison;
        let node = reading.node(step);
        if matches!(node.outcome, Outcome::Matched | Outcome::Untried) {
            return None;
        }
        let pattern = self.comparison.pattern(step)?;
        let (check, line) = (pattern.check, self.line_near(step));
        let expected = self.expected(Role::Expected, &pattern, &[]);
        let here = || self.actual(line, node.found.iter().map(|found| found.range.clone()));
        let (summary, excerpts) = match (&node.outcome, moved.get(&step)) {
            (_, Some(&target)) => {
                let when = if target <= line { "earlier" } else { "later" };
                (
                    format!(
                        "out of order: this was printed {when}, as line {} of the output",
                        target + 1
                    ),
                    vec![expected],
                )
            }
            (Outcome::Changed(fit), _) => return Some(self.changed(&pattern, fit, line)),
            (Outcome::Replaced, _) if check.kind == Kind::Empty => {
                ("this line is not empty".into(), vec![here()])
            }
            (Outcome::Replaced, _) => (OTHER_LINE.into(), vec![expected, here()]),
            (Outcome::OnOtherLine, _) if check.kind == Kind::Same => (
                "this was printed on a later line, not on the same one".into(),
                vec![expected, here()],
            ),
            (Outcome::OnOtherLine, _) => (
                "this matches on the same line as the check before, not on the next".into(),
                vec![expected, here()],
            ),
            (Outcome::Preempted(start), _) => {
                let first = output.line_at(*start);
                let summary = format!(
                    "this matches too early: line {} of the output, though the checks after it fit line {}",
                    first + 1,
                    line + 1
                );
                (summary, vec![expected, self.actual(first, [])])
            }
            (Outcome::TooFew(lacking), _) => {
                let Kind::Count(count) = check.kind else {
                    return None;
                };
                (
                    format!(
                        "only {} of {count} such lines were printed",
                        count - lacking
                    ),
                    vec![expected],
                )
            }
            _ if check.kind == Kind::Empty => ("no empty line was printed".into(), Vec::new()),
            _ if check.kind == Kind::Same => (
                "the rest of the line has no such text".into(),
                vec![expected, here()],
            ),
            _ => ("no such line was printed".into(), vec![expected]),
        };
        let mut difference = self.difference(check, line, summary, excerpts);
        if node.state.footing == Footing::Lost
            || check.kind == Kind::Label && moved.contains_key(&step)
        {
            difference.heading = None;
        }
        let is_lost =
            step + 2 < reading.len() && matches!(reading.node(step + 1).outcome, Outcome::Untried);
        if node.state.footing == Footing::Lost && is_lost {
            difference
                .notes
                .push("the checks under this label were not compared".into());
        }
        Some(difference)
    }

    fn changed(&self, pattern: &Pattern, fit: &Fit, line: usize) -> Difference {
        let changes: Vec<String> = fit
            .changes
            .iter()
            .map(|change| self.change(pattern, change))
            .collect();
        let summary = Some(changes.join(", "))
            .filter(|summary| summary.len() <= LONGEST_SUMMARY && !fit.is_tied);
        let excerpts = vec![
            self.expected(Role::Expected, pattern, &fit.changes),
            self.actual(line, fit.changes.iter().map(|change| change.actual.clone())),
        ];
        let changed_items = fit
            .changes
            .iter()
            .flat_map(|change| &pattern.items()[change.items.clone()]);
        let notes = changed_items
            .filter(|item| item.token.is_none())
            .filter_map(|item| {
                let written = pattern.check.source[item.source.clone()].as_bstr();
                Some(format!("{written} is {}", pattern.text_of(item)?.as_bstr()))
            });
        let mut notes: Vec<String> = notes.collect();
        notes.dedup();
        Difference {
            notes,
            is_rewording: !fit
                .changes
                .iter()
                .any(|change| pattern.changes_block(change)),
            ..self.difference(
                pattern.check,
                line,
                summary.unwrap_or(OTHER_LINE.into()),
                excerpts,
            )
        }
    }

    /// `shl -> mul`, `+nsw`, `-tail` or, for the four kinds of cost, `RThru 4 -> 6, Lat 1 -> 2`.
    fn change(&self, pattern: &Pattern, change: &Change) -> String {
        let text = &self.comparison.output.text;
        let items = pattern.items()[change.items.clone()].iter();
        let old: Vec<u8> = items
            .flat_map(|item| {
                pattern
                    .text_of(item)
                    .unwrap_or(&pattern.check.source[item.source.clone()])
            })
            .copied()
            .collect();
        let new = &text[change.actual.clone()];
        if [&old[..], new]
            .iter()
            .any(|cost| cost.starts_with(b"RThru:"))
            && !old.is_empty()
            && !new.is_empty()
        {
            let kinds = cost_changes(&old, new).map(|texts| texts.map(ByteSlice::as_bstr));
            let kinds: Vec<String> = kinds
                .map(|[kind, old, new]| format!("{kind} {old} -> {new}"))
                .collect();
            if !kinds.is_empty() {
                return kinds.join(", ");
            }
        }
        match (old.trim_ascii().as_bstr(), new.trim_ascii().as_bstr()) {
            (bare_old, bare_new) if bare_old == bare_new => {
                format!("{:?} -> {:?}", old.as_bstr(), new.as_bstr())
            }
            (old, new) if old.is_empty() => format!("'{new}' is new"),
            (old, new) if new.is_empty() => format!("'{old}' is gone"),
            (old, new) => {
                let before = text[..change.actual.start]
                    .iter()
                    .rev()
                    .take_while(|&&byte| is_operand_byte(byte));
                let sigil =
                    text[change.actual.start - before.count()..change.actual.start].as_bstr();
                format!("{sigil}{old} -> {sigil}{new}")
            }
        }
    }

    /// The line of a step's match, or else the line where the matches before it end.
    fn line_near(&self, step: usize) -> usize {
        let Comparison {
            output, reading, ..
        } = self.comparison;
        self.comparison
            .line_of(step)
            .unwrap_or_else(|| output.line_at(reading.node(step).state.position))
    }
}
