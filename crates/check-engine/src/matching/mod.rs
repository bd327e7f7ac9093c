//! Matches a run's checks against the input, block by block.

mod dag;
mod search;

use std::ops::Range;

use costlit_posix_regex::SearchError;

pub(crate) use search::{Search, substitute};

use crate::parse::Problem;
use crate::pattern::{Check, Pattern, Plan};
use crate::report::{Attempt, Log, Verbosity};
use crate::variables::Values;
use crate::{Kind, Options, Verdict};

/// How many bytes are searched between two looks at the cancel flag.
const BYTES_BETWEEN_POLLS: usize = 1 << 20;
/// What a search counts for, beyond the bytes that it reads.
const BYTES_PER_SEARCH: usize = 256;

/// A COUNT that finds the same empty match this often would only go on finding it.
const MAX_STALLS: usize = 1000;

/// Why a block's checks went no further. The reason is in the log.
enum Stop {
    Mismatch,
    /// No verdict can be had.
    Abandoned,
}

pub(crate) struct Matcher<'a, 'l> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) input: &'a [u8],
    pub(crate) options: &'a Options,
    pub(crate) values: Values<'a>,
    pub(crate) is_cancelled: &'a dyn Fn() -> bool,
    pub(crate) log: &'l mut Log,
    pub(crate) bytes_since_poll: usize,
}

impl<'a> Matcher<'a, '_> {
    pub(crate) fn run(mut self) -> Verdict {
        match self.blocks() {
            Ok(verdict) => verdict,
            Err(Stop::Mismatch) => Verdict::Fail,
            Err(Stop::Abandoned) => Verdict::Error,
        }
    }

    /// Each label ends a block. A mismatch ends only its block, unless it is a label's.
    fn blocks(&mut self) -> Result<Verdict, Stop> {
        let mut verdict = Verdict::Pass;
        let mut start = 0;
        let blocks = self
            .plan
            .checks
            .split_inclusive(|check| check.kind == Kind::Label);
        for (index, block) in blocks.enumerate() {
            let label = block.last().filter(|check| check.kind == Kind::Label);
            let rest = start..self.input.len();
            let found = label
                .map(|it| self.expect(it, rest.clone(), 1))
                .transpose()?;
            let end = found.as_ref().unwrap_or(&rest).end;
            if index > 0 && self.options.enable_var_scope {
                self.values.clear_locals();
            }
            match self.block(block, start..end, found.map(|it| it.start)) {
                Err(Stop::Mismatch) => verdict = Verdict::Fail,
                outcome => outcome?,
            }
            start = end;
        }
        Ok(verdict)
    }

    /// `label_start` is where the label that ends the block was found.
    fn block(
        &mut self,
        checks: &'a [Check<'a>],
        mut range: Range<usize>,
        label_start: Option<usize>,
    ) -> Result<(), Stop> {
        for step in checks.split_inclusive(Check::is_positive) {
            if let [check] = step
                && let Some(end) = self.starts_next_line(check, range.clone())
            {
                range.start = end;
                continue;
            }
            if label_start.is_some_and(|start| range.start <= start) && self.is_lone_label(step) {
                break;
            }
            if let Some((positive, unordered)) = step.split_last() {
                range.start = self.step(unordered, positive, range.clone())?;
            }
        }
        Ok(())
    }

    /// Whether a second search for a label that is still ahead could tell nothing new.
    #[inline]
    fn is_lone_label(&self, step: &[Check<'_>]) -> bool {
        matches!(
            step,
            [Check {
                kind: Kind::Label,
                pattern: Pattern::Text(_),
                ..
            }]
        ) && self.may_skip_searches()
    }

    /// Matches a positive check and the NOT and DAG checks before it, and returns where it ends.
    #[inline(never)]
    fn step(
        &mut self,
        unordered: &'a [Check<'a>],
        check: &'a Check<'a>,
        mut range: Range<usize>,
    ) -> Result<usize, Stop> {
        let mut exclusions = Vec::new();
        if !unordered.is_empty() || !self.plan.implicit.is_empty() {
            exclusions.extend(&self.plan.implicit);
            range.start = self.unordered(unordered, &mut exclusions, range.clone())?;
        }
        let first = self.expect(check, range.clone(), 1)?;
        let end = match check.kind {
            Kind::Count(count) => self.repeat(check, count, first.end..range.end)?,
            _ => first.end,
        };
        let skipped = range.start..first.start;
        self.check_line(check, skipped.clone(), end)?;
        if !exclusions.is_empty() {
            self.exclude(&exclusions, skipped)?;
        }
        Ok(end)
    }

    /// Where a NEXT check of plain text ends, if the next line starts with it. Most generated
    /// checks are such, and need no search.
    #[inline]
    fn starts_next_line(&self, check: &Check<'_>, range: Range<usize>) -> Option<usize> {
        let (Kind::Next, Pattern::Text(text @ [b'!'..=b'~', ..])) = (check.kind, &check.pattern)
        else {
            return None;
        };
        // A label often stops before the colon that ends its line.
        let line = match &self.input[range.clone()] {
            [b'\n', line @ ..] => line,
            [b':', b'\n', line @ ..] if *text != b":" => line,
            _ => return None,
        };
        let rest = line
            .strip_prefix(b" ")
            .unwrap_or(line)
            .strip_prefix(*text)?;
        self.may_skip_searches().then_some(range.end - rest.len())
    }

    /// Whether nothing is to be reported or excluded on the way to a match.
    fn may_skip_searches(&self) -> bool {
        self.plan.implicit.is_empty() && self.log.verbosity < Verbosity::Matches
    }

    fn repeat(
        &mut self,
        check: &'a Check<'a>,
        count: u32,
        mut range: Range<usize>,
    ) -> Result<usize, Stop> {
        let mut stalls = 0;
        for repetition in 2..=count {
            let end = self.expect(check, range.clone(), repetition)?.end;
            stalls = if end == range.start { stalls + 1 } else { 0 };
            if stalls > MAX_STALLS {
                break;
            }
            range.start = end;
        }
        Ok(range.start)
    }

    /// Checks that NEXT, EMPTY and SAME skipped the right number of lines.
    #[inline]
    fn check_line(
        &mut self,
        check: &Check<'_>,
        skipped: Range<usize>,
        end: usize,
    ) -> Result<(), Stop> {
        let expected = match check.kind {
            Kind::Next | Kind::Empty => 1,
            Kind::Same => 0,
            _ => return Ok(()),
        };
        let mut line_starts = line_starts(self.input, skipped.clone());
        let first = line_starts.next();
        let count = usize::from(first.is_some()) + usize::from(line_starts.next().is_some());
        if count == expected {
            return Ok(());
        }
        self.log
            .wrong_line(check, skipped.start, first, skipped.end..end);
        Err(Stop::Mismatch)
    }

    #[inline]
    fn expect(
        &mut self,
        check: &'a Check<'a>,
        range: Range<usize>,
        repetition: u32,
    ) -> Result<Range<usize>, Stop> {
        let mut search = self.prepare(check, &range)?;
        let Some(found) = self.find(check, &mut search, range.clone())? else {
            self.log
                .not_found(&attempt(check, self.input, &self.values, range, repetition));
            return Err(Stop::Mismatch);
        };
        let needed = match check.pattern {
            Pattern::EndOfInput => Verbosity::Trace,
            _ => Verbosity::Matches,
        };
        if self.log.verbosity >= needed {
            self.log_found(check, &search, range.start, found.clone(), repetition);
        }
        Ok(found)
    }

    /// Checks that none of `checks` matches in `range`, and reports each that does.
    fn exclude(&mut self, checks: &[&'a Check<'a>], range: Range<usize>) -> Result<(), Stop> {
        let mut outcome = Ok(());
        for check in checks {
            let Ok(mut search) = self.prepare(check, &range) else {
                outcome = Err(Stop::Mismatch);
                continue;
            };
            if let Some(found) = self.find(check, &mut search, range.clone())? {
                self.log_found(check, &search, range.start, found, 1);
                outcome = Err(Stop::Mismatch);
            } else if self.log.verbosity == Verbosity::Trace {
                self.log
                    .not_found(&attempt(check, self.input, &self.values, range.clone(), 1));
            }
        }
        outcome
    }

    #[inline]
    fn prepare(&mut self, check: &'a Check<'a>, range: &Range<usize>) -> Result<Search<'a>, Stop> {
        Search::new(&check.pattern, &mut self.values, self.options.ignore_case).map_err(
            |problems| {
                self.log.invalid(
                    &attempt(check, self.input, &self.values, range.clone(), 1),
                    problems,
                );
                Stop::Mismatch
            },
        )
    }

    #[inline]
    fn find(
        &mut self,
        check: &Check<'_>,
        search: &mut Search<'a>,
        range: Range<usize>,
    ) -> Result<Option<Range<usize>>, Stop> {
        let found = search.find(
            self.input,
            range.clone(),
            &mut self.values,
            self.is_cancelled,
        );
        let found = found.map_err(|error| self.abandon(check, error))?;
        let end = found.as_ref().map_or(range.end, |found| found.end);
        self.bytes_since_poll += end - range.start + BYTES_PER_SEARCH;
        if self.bytes_since_poll > BYTES_BETWEEN_POLLS {
            self.bytes_since_poll = 0;
            if (self.is_cancelled)() {
                return Err(self.abandon(check, SearchError::Cancelled));
            }
        }
        Ok(found)
    }

    #[cold]
    fn abandon(&mut self, check: &Check<'_>, error: SearchError) -> Stop {
        let message = format!("{}: {error}", check.description());
        self.log.problem(
            check.place.source,
            Problem::new(check.place.offset, message),
        );
        Stop::Abandoned
    }

    #[cold]
    fn log_found(
        &mut self,
        check: &'a Check<'a>,
        search: &Search<'a>,
        from: usize,
        found: Range<usize>,
        repetition: u32,
    ) {
        let attempt = attempt(check, self.input, &self.values, found, repetition);
        self.log.found(&attempt, &search.captures(from));
    }
}

fn attempt<'a>(
    check: &'a Check<'a>,
    input: &'a [u8],
    values: &'a Values<'a>,
    range: Range<usize>,
    repetition: u32,
) -> Attempt<'a> {
    Attempt {
        check,
        input,
        values,
        range,
        repetition,
    }
}

/// Where each line starts within `range`. A line ends with LF, CR, or one of each.
#[inline]
fn line_starts(input: &[u8], mut range: Range<usize>) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let rest = &input[range.clone()];
        let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'))?;
        let is_pair = matches!(rest[end..], [b'\n', b'\r', ..] | [b'\r', b'\n', ..]);
        range.start += end + 1 + usize::from(is_pair);
        Some(range.start)
    })
}
