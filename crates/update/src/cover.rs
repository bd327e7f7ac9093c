//! Chooses the prefixes under which one function is checked: exactly one for each RUN line.

use std::collections::HashSet;

use crate::prefixes::Prefix;

/// The search for a cover gives up after this many choices, and prefixes are added instead.
const MAX_CHOICES: usize = 10_000;

/// Indices of prefixes, and the runs that none of them serves.
#[derive(Debug, Default)]
pub(crate) struct Cover {
    pub(crate) chosen: Vec<usize>,
    pub(crate) uncovered: Vec<usize>,
}

/// `named` has each run's prefixes, in its own order. Runs of one class printed the same, and a
/// run with no class is not to be checked. The prefixes `in_use` are preferred, and then the one
/// that a RUN line names first.
pub(crate) fn cover<'a>(
    prefixes: &[Prefix],
    named: impl Iterator<Item = &'a [usize]>,
    classes: &[Option<usize>],
    in_use: &HashSet<usize>,
) -> Cover {
    let agrees = |prefix: &Prefix| {
        prefix
            .runs
            .iter()
            .all(|&run| classes[run] == classes[prefix.runs[0]])
    };
    let is_usable: Vec<bool> = prefixes.iter().map(agrees).collect();
    let candidates = |named: &[usize]| {
        let mut usable = named.to_vec();
        usable.retain(|&index| is_usable[index]);
        usable.sort_by_key(|index| !in_use.contains(index));
        usable
    };
    let mut search = Search {
        prefixes,
        candidates: named.map(candidates).collect(),
        is_covered: vec![false; classes.len()],
        cover: Cover::default(),
        choices_left: MAX_CHOICES,
    };
    let mut runs: Vec<usize> = (0..classes.len())
        .filter(|&run| classes[run].is_some())
        .collect();
    runs.sort_by_key(|&run| classes[run]);
    for alike in runs.chunk_by(|&left, &right| classes[left] == classes[right]) {
        if !search.cover_all(alike) {
            search.cover_some(alike);
        }
    }
    search.cover
}

struct Search<'a> {
    prefixes: &'a [Prefix],
    candidates: Vec<Vec<usize>>,
    is_covered: Vec<bool>,
    cover: Cover,
    choices_left: usize,
}

impl Search<'_> {
    fn cover_all(&mut self, runs: &[usize]) -> bool {
        let Some(first) = runs.iter().position(|&run| !self.is_covered[run]) else {
            return true;
        };
        for index in self.candidates[runs[first]].clone() {
            if self.choices_left > 0 && self.is_free(index) {
                self.choices_left -= 1;
                self.mark(index, true);
                if self.cover_all(&runs[first..]) {
                    self.cover.chosen.push(index);
                    return true;
                }
                self.mark(index, false);
            }
        }
        false
    }

    fn cover_some(&mut self, runs: &[usize]) {
        for &run in runs {
            if let Some(&index) = self.candidates[run]
                .iter()
                .find(|&&index| self.is_free(index))
            {
                self.mark(index, true);
                self.cover.chosen.push(index);
            } else if !self.is_covered[run] {
                self.cover.uncovered.push(run);
            }
        }
    }

    fn is_free(&self, index: usize) -> bool {
        self.prefixes[index]
            .runs
            .iter()
            .all(|&run| !self.is_covered[run])
    }

    fn mark(&mut self, index: usize, is_covered: bool) {
        for &run in &self.prefixes[index].runs {
            self.is_covered[run] = is_covered;
        }
    }
}
