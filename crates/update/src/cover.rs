//! Chooses the prefixes under which one function is checked: exactly one for each RUN line.

use costlit_cost_test::CheckCall;

use crate::answers::Body;

/// The search for a cover gives up after this many choices, and prefixes are added instead.
const MAX_CHOICES: usize = 10_000;

/// A prefix that only cost RUN lines enable.
#[derive(Debug)]
pub(crate) struct Prefix {
    pub(crate) name: String,
    /// The calls that enable it, in order.
    pub(crate) runs: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Prefixes {
    pub(crate) all: Vec<Prefix>,
    /// For each call, indices into `all`, in the order that it names them.
    by_run: Vec<Vec<usize>>,
}

/// Indices into [`Prefixes::all`], and the calls that none of them serves.
#[derive(Debug, Default)]
pub(crate) struct Cover {
    pub(crate) chosen: Vec<usize>,
    pub(crate) uncovered: Vec<usize>,
}

impl Prefixes {
    pub(crate) fn new(cost_calls: &[CheckCall], other_calls: &[CheckCall]) -> Self {
        let mut prefixes = Self {
            all: Vec::new(),
            by_run: vec![Vec::new(); cost_calls.len()],
        };
        for (run, call) in cost_calls.iter().enumerate() {
            for name in call.options.active_check_prefixes() {
                if !other_calls.iter().any(|other| other.enables(name)) {
                    prefixes.enable(name, run);
                }
            }
        }
        prefixes
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|prefix| prefix.name == name)
    }

    pub(crate) fn enable(&mut self, name: &str, run: usize) -> usize {
        let index = self.index_of(name).unwrap_or_else(|| {
            self.all.push(Prefix {
                name: name.to_owned(),
                runs: Vec::new(),
            });
            self.all.len() - 1
        });
        self.all[index].runs.push(run);
        self.by_run[run].push(index);
        index
    }

    /// Prefers the prefixes `in_use`, and then the one that a RUN line names first.
    pub(crate) fn cover(&self, bodies: &[Body], in_use: &[usize]) -> Cover {
        let first_alike = |run: usize| {
            (0..run)
                .find(|&other| bodies[other] == bodies[run])
                .unwrap_or(run)
        };
        let classes: Vec<usize> = (0..bodies.len()).map(first_alike).collect();
        let candidates = |(run, named): (usize, &Vec<usize>)| {
            let mut usable = named.clone();
            usable.retain(|&index| {
                self.all[index]
                    .runs
                    .iter()
                    .all(|&other| classes[other] == classes[run])
            });
            usable.sort_by_key(|index| !in_use.contains(index));
            usable
        };
        let mut search = Search {
            prefixes: &self.all,
            candidates: self.by_run.iter().enumerate().map(candidates).collect(),
            is_covered: vec![false; bodies.len()],
            cover: Cover::default(),
            choices_left: MAX_CHOICES,
        };
        for class in (0..bodies.len()).filter(|&run| classes[run] == run && bodies[run].is_some()) {
            let runs: Vec<usize> = (class..bodies.len())
                .filter(|&run| classes[run] == class)
                .collect();
            if !search.cover_all(&runs) {
                search.cover_some(&runs);
            }
        }
        search.cover
    }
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
        let Some(&run) = runs.iter().find(|&&run| !self.is_covered[run]) else {
            return true;
        };
        for index in self.candidates[run].clone() {
            if self.choices_left > 0 && self.is_free(index) {
                self.choices_left -= 1;
                self.mark(index, true);
                if self.cover_all(runs) {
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
