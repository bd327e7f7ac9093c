//! Finds the cells that make the model give opt's answers on one subtarget.
//!
//! A question is a witness for the first rows that pricing it looks up. Each row gets the cell
//! that satisfies most of its witnesses, and none if the rules below it do as well.

use std::iter::once;

use costlit_cost_model::Price;
use costlit_cost_tables::{Cell, CostKind, Family, Key, MAX_CELL, Scope};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::draft::{Draft, Settled};
use crate::sample::Sample;

/// How many witnesses may each propose numbers for a row.
const PROPOSERS: usize = 3;

/// Cells that serve equally well, the plainest first. Empty means that any will do.
pub(crate) type Choices = SmallVec<[Cell; 4]>;

/// The cells that each key may have, by cost kind.
pub(crate) type Fitted = FxHashMap<Key<'static>, [Choices; 4]>;

pub(crate) fn fit(family: Family, sample: &Sample, settled: &Settled) -> Fitted {
    let mut fitter = Fitter {
        sample,
        draft: Draft::new(family, settled, sample.features()),
        kind: CostKind::Throughput,
    };
    let mut fitted = Fitted::default();
    for &kind in sample.kinds {
        fitter.kind = kind;
        let mut done = FxHashSet::default();
        for stage in sample.stages() {
            for (key, witnesses) in fitter.witnesses_by_key(stage) {
                if done.insert(key) {
                    fitted.entry(key).or_default()[kind as usize] = fitter.choose(key, &witnesses);
                }
            }
        }
    }
    fitted
}

struct Fitter<'a> {
    sample: &'a Sample<'a>,
    draft: Draft<'a>,
    kind: CostKind,
}

impl Fitter<'_> {
    fn price(&self, question: usize) -> Option<Price> {
        self.sample.price(question, self.kind, &self.draft)
    }

    fn agrees(&self, question: usize) -> bool {
        self.price(question) == self.sample.answer(question, self.kind)
    }

    /// In the order in which the keys are first reached.
    fn witnesses_by_key(
        &self,
        stage: impl Iterator<Item = usize>,
    ) -> Vec<(Key<'static>, Vec<usize>)> {
        let mut keys: Vec<(Key, Vec<usize>)> = Vec::new();
        let mut positions = FxHashMap::default();
        for question in stage {
            let reached = self.draft.watch(|| _ = self.price(question));
            let exact = reached
                .exact
                .filter(|_| self.sample.question(question).may_be_exception);
            for key in reached.legal.into_iter().chain(exact) {
                let position = *positions.entry(key).or_insert_with(|| {
                    keys.push((key, Vec::new()));
                    keys.len() - 1
                });
                keys[position].1.push(question);
            }
        }
        keys
    }

    /// Settles a key's cell, and gives every cell that satisfies the same witnesses.
    fn choose(&mut self, key: Key<'static>, witnesses: &[usize]) -> Choices {
        let mut best = self.misses(witnesses, usize::MAX).unwrap_or_default();
        let inherited = self.draft.inherited(&key, self.kind);
        let mut choices: Choices = smallvec![inherited];
        let mut tried = vec![inherited];
        let mut proposers: Vec<usize> = Vec::new();
        while proposers.len() < PROPOSERS {
            let unheard = best
                .iter()
                .copied()
                .find(|missed| !proposers.contains(missed));
            let Some(proposer) = unheard.or(proposers.is_empty().then(|| witnesses[0])) else {
                break;
            };
            proposers.push(proposer);
            for cell in once(Cell::Pass).chain(self.proposals(key, proposer)) {
                if tried.contains(&cell) {
                    continue;
                }
                tried.push(cell);
                self.draft.set(key, self.kind, cell);
                match self.misses(witnesses, best.len()) {
                    Some(misses) if misses.len() < best.len() => {
                        (best, choices) = (misses, smallvec![cell])
                    }
                    Some(misses) if misses == best => choices.push(cell),
                    _ => {}
                }
            }
        }
        self.draft.set(key, self.kind, choices[0]);
        choices
    }

    /// The witnesses that disagree, unless there are more than `most`.
    fn misses(&self, witnesses: &[usize], most: usize) -> Option<Vec<usize>> {
        let misses = witnesses
            .iter()
            .copied()
            .filter(|&witness| !self.agrees(witness));
        let misses: Vec<_> = misses.take(most.saturating_add(1)).collect();
        (misses.len() <= most).then_some(misses)
    }

    /// The cells that could give one witness its answer.
    fn proposals(&mut self, key: Key<'static>, witness: usize) -> Vec<Cell> {
        let answer = match self.sample.answer(witness, self.kind) {
            Some(Price::Valid(answer)) => answer,
            _ if key.scope == Scope::Exact => return vec![Cell::Invalid],
            _ => return vec![Cell::Expand, Cell::Invalid],
        };
        if key.scope == Scope::Exact {
            return self
                .solve(key, witness, answer, Cell::Each)
                .into_iter()
                .collect();
        }
        let [each, whole, per_lane] = [Cell::Each, Cell::Whole, Cell::PerLane]
            .map(|form| self.solve(key, witness, answer, form));
        [
            Some(Cell::Expand),
            each,
            Some(Cell::Direct),
            whole,
            per_lane,
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// Rules add to a cell and multiply it, so two trials show which number gives `answer`.
    fn solve(
        &mut self,
        key: Key<'static>,
        witness: usize,
        answer: i64,
        form: fn(u32) -> Cell,
    ) -> Option<Cell> {
        let mut trial = |number| {
            self.draft.set(key, self.kind, form(number));
            match self.price(witness)? {
                Price::Valid(price) => Some(price),
                _ => None,
            }
        };
        let base = trial(0)?;
        let slope = trial(1)? - base;
        let number = (answer - base)
            .checked_div(slope)
            .filter(|n| base + n * slope == answer)?;
        u32::try_from(number)
            .ok()
            .filter(|&number| number <= MAX_CELL)
            .map(form)
    }
}
