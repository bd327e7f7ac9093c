//! Finds the releases in which an instruction's cost moved.

use costlit_cost_model::{Price, Release};

use super::Analysis;
use super::priced::{Columns, Priced};
use crate::report::{Column, Cost, Move};
use crate::{Error, Question};

/// The columns that differ only in their release, with those of the releases between them.
#[derive(Default)]
pub(super) struct Histories {
    /// They are numbered on from the report's own.
    pub(super) between: Vec<Column>,
    /// For each machine and kind, the releases in order, each with its column.
    lists: Vec<Vec<(u32, usize)>>,
}

impl Histories {
    pub(super) fn new(question: &Question, columns: &[Column]) -> Result<Self, Error> {
        let mut histories = Self::default();
        if !question.traces_moves {
            return Ok(histories);
        }
        let named = question.releases.iter();
        let (oldest, newest) = (named.clone().min().zip(named.max()))
            .filter(|(oldest, newest)| oldest != newest)
            .ok_or_else(|| {
                Error::Question("--moved needs two releases or more, as in --llvm 19,22".to_owned())
            })?;
        let columns_of =
            |number| (0..columns.len()).filter(move |&at| columns[at].llvm == Some(number));
        let models: Vec<&Column> = columns_of(newest.number()).map(|at| &columns[at]).collect();
        histories.lists.resize(models.len(), Vec::new());
        for release in Release::ALL
            .iter()
            .filter(|release| (oldest..=newest).contains(release))
        {
            let number = release.number();
            let mut own = columns_of(number);
            for (list, &model) in histories.lists.iter_mut().zip(&models) {
                let column = own.next().unwrap_or_else(|| {
                    histories.between.push(Column {
                        llvm: Some(number),
                        ..model.clone()
                    });
                    columns.len() + histories.between.len() - 1
                });
                list.push((number, column));
            }
        }
        Ok(histories)
    }

    /// Oldest first.
    pub(super) fn releases(&self) -> Vec<u32> {
        self.lists
            .iter()
            .take(1)
            .flatten()
            .map(|&(number, _)| number)
            .collect()
    }
}

impl Analysis<'_> {
    /// Nothing has moved where the named releases agree. One in between that cannot price the
    /// instruction is passed over.
    pub(super) fn moves(
        &mut self,
        position: usize,
        costs: &[Cost],
        Columns { named, between }: &Columns,
        is_explained: bool,
    ) -> Result<Vec<Move>, Error> {
        let mut moves = Vec::new();
        for list in &self.histories.lists {
            let (_, newest) = list[list.len() - 1];
            let mut known = list.iter().filter_map(|&(_, column)| costs.get(column));
            if known.all(|cost| *cost == costs[newest]) {
                continue;
            }
            let answer = |&(number, column): &(u32, usize)| {
                let priced = named
                    .get(column)
                    .or_else(|| between[column - named.len()].as_ref())?;
                Some((number, priced, priced.price(position).ok()?))
            };
            let answers: Vec<(u32, &Priced, Price)> = list.iter().filter_map(answer).collect();
            for (&(from, old, before), &(to, new, after)) in answers.iter().zip(&answers[1..]) {
                if before == after {
                    continue;
                }
                let mut steps = Vec::new();
                for priced in [old, new].into_iter().filter(|_| is_explained) {
                    steps.extend(priced.explain(position, &mut self.steps)?);
                }
                moves.push(Move {
                    column: newest,
                    from,
                    to,
                    before: Cost(before),
                    after: Cost(after),
                    steps,
                });
            }
        }
        Ok(moves)
    }
}
