//! Matches the DAG checks between two positive checks, and the NOT checks among them.

use std::ops::Range;

use super::{Matcher, Stop, attempt};
use crate::Kind;
use crate::pattern::Check;
use crate::report::Verbosity;

impl<'a> Matcher<'a, '_> {
    /// Returns where the last group of DAG checks ends, and leaves in `exclusions` the NOT checks
    /// that follow it.
    pub(super) fn unordered(
        &mut self,
        checks: &'a [Check<'a>],
        exclusions: &mut Vec<&'a Check<'a>>,
        mut range: Range<usize>,
    ) -> Result<usize, Stop> {
        for group in checks.chunk_by(|one, other| one.kind == other.kind) {
            if group[0].kind == Kind::Not {
                exclusions.extend(group);
                continue;
            }
            let covered = self.dag_group(group, range.clone())?;
            self.exclude(exclusions, range.start..covered.start)?;
            exclusions.clear();
            range.start = covered.end;
        }
        Ok(range.start)
    }

    /// Returns the stretch from the first of the group's matches to the last.
    fn dag_group(
        &mut self,
        checks: &'a [Check<'a>],
        range: Range<usize>,
    ) -> Result<Range<usize>, Stop> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        let (mut start, mut end) = (range.end, range.start);
        for check in checks {
            let (index, found) = self.find_free(check, range.clone(), &taken)?;
            (start, end) = (start.min(found.start), end.max(found.end));
            if !self.options.allow_deprecated_dag_overlap {
                taken.insert(index, found);
            }
        }
        Ok(start..end)
    }

    /// Finds a match that overlaps none in `taken`, and its place in their order.
    fn find_free(
        &mut self,
        check: &'a Check<'a>,
        mut range: Range<usize>,
        taken: &[Range<usize>],
    ) -> Result<(usize, Range<usize>), Stop> {
        let mut search = self.prepare(check, &range)?;
        let feeds_itself = search.feeds_itself();
        let mut index = 0;
        loop {
            let Some(found) = self.find(check, &mut search, range.clone())? else {
                self.log
                    .not_found(&attempt(check, self.input, &self.values, range, 1));
                return Err(Stop::Mismatch);
            };
            index += taken[index..]
                .iter()
                .take_while(|earlier| earlier.end <= found.start)
                .count();
            let overlapped = taken.get(index).filter(|earlier| earlier.start < found.end);
            let needed = if overlapped.is_some() {
                Verbosity::Trace
            } else {
                Verbosity::Matches
            };
            if self.log.verbosity >= needed {
                self.log_found(check, &search, range.start, found.clone(), 1);
            }
            let Some(earlier) = overlapped else {
                return Ok((index, found));
            };
            if self.log.verbosity == Verbosity::Trace {
                self.log.discard(check, earlier.clone());
            }
            range.start = earlier.end;
            index += 1;
            if feeds_itself {
                search = self.prepare(check, &range)?;
            }
        }
    }
}
