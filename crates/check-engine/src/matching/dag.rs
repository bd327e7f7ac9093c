//! Matches the DAG checks between two positive checks, and the NOT checks among them.

use std::ops::Range;

use super::{Matcher, Stop, attempt};
use crate::Kind;
use crate::pattern::{Check, Pattern};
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
        let mut group = Group::default();
        let (mut start, mut end) = (range.end, range.start);
        for check in checks {
            let found = self.find_free(check, range.clone(), &mut group)?;
            (start, end) = (start.min(found.start), end.max(found.end));
            if !self.options.allow_deprecated_dag_overlap {
                group.take(found);
            }
        }
        Ok(start..end)
    }

    /// Finds a match that overlaps none of the group's.
    fn find_free(
        &mut self,
        check: &'a Check<'a>,
        mut range: Range<usize>,
        group: &mut Group<'a>,
    ) -> Result<Range<usize>, Stop> {
        let is_tracing = self.log.verbosity == Verbosity::Trace;
        let mut search = self.prepare(check, &range)?;
        let feeds_itself = search.feeds_itself();
        let mut skipped = group.resume(&check.pattern);
        loop {
            range.start = skipped.as_ref().map_or(range.start, |skipped| skipped.end);
            let Some(found) = self.find(check, &mut search, range.clone())? else {
                self.log
                    .not_found(&attempt(check, self.input, &self.values, range, 1));
                return Err(Stop::Mismatch);
            };
            let overlapped = group.first_overlap(&found);
            if is_tracing || (overlapped.is_none() && self.log.verbosity == Verbosity::Matches) {
                self.log_found(check, &search, range.start, found.clone(), 1);
            }
            let Some(earlier) = overlapped else {
                // A trace has to show every discarded match.
                let skipped = skipped.filter(|_| !is_tracing);
                group
                    .skips
                    .extend(skipped.map(|skipped| (&check.pattern, skipped)));
                return Ok(found);
            };
            skipped.get_or_insert(found).end = earlier.end;
            if is_tracing {
                self.log.discard(check, earlier.clone());
            }
            if feeds_itself {
                range.start = earlier.end;
                search = self.prepare(check, &range)?;
            }
        }
    }
}

#[derive(Default)]
struct Group<'a> {
    /// The matches so far, in order.
    taken: Vec<Range<usize>>,
    /// The stretch in which a pattern had only discarded matches. Without this, each repeat of a
    /// pattern would discard the matches of all those before it.
    skips: Vec<(&'a Pattern<'a>, Range<usize>)>,
}

impl Group<'_> {
    fn place_of(&self, found: &Range<usize>) -> usize {
        self.taken
            .partition_point(|earlier| earlier.end <= found.start)
    }

    fn first_overlap(&self, found: &Range<usize>) -> Option<Range<usize>> {
        self.taken
            .get(self.place_of(found))
            .filter(|earlier| earlier.start < found.end)
            .cloned()
    }

    fn take(&mut self, found: Range<usize>) {
        // A search goes on from the end of the match that it overlaps, so a new end changes its path.
        self.skips
            .retain(|(_, skipped)| !skipped.contains(&found.end));
        self.taken.insert(self.place_of(&found), found);
    }

    fn resume(&mut self, pattern: &Pattern<'_>) -> Option<Range<usize>> {
        let index = self
            .skips
            .iter()
            .position(|(other, _)| other.always_matches_like(pattern))?;
        Some(self.skips.swap_remove(index).1)
    }
}
