//! Turns one key's cells on many subtargets into a short list of rows with conditions.

use std::cmp::Reverse;

use costlit_cost_tables::Cell;

use crate::fit::Choices;

/// The most features that conditions can name for one family.
pub(crate) const MAX_FEATURES: usize = u128::BITS as usize;

/// What one subtarget needs of a key.
#[derive(Clone, Copy)]
pub(crate) struct Need<'a> {
    /// A bit for each feature that conditions can name.
    pub(crate) features: u128,
    pub(crate) choices: &'a [Choices; 4],
    /// The cells that it gets where no row applies.
    pub(crate) inherited: [Cell; 4],
    /// The kinds after so many copy the cell of the last of them.
    pub(crate) measured_kinds: usize,
}

impl Need<'_> {
    fn accepts(&self, cells: &[Cell; 4]) -> bool {
        self.choices
            .iter()
            .zip(cells)
            .all(|(choices, cell)| choices.is_empty() || choices.contains(cell))
    }

    fn favourite(&self) -> [Cell; 4] {
        let first = |kind: usize| *self.choices[kind].first().unwrap_or(&self.inherited[kind]);
        std::array::from_fn(|kind| {
            let kind = kind.min(self.measured_kinds - 1);
            // Where kinds are left out, only one cell for all is sure to suit them.
            let is_partial = self.measured_kinds < self.choices.len();
            match is_partial && self.choices[kind].contains(&first(0)) {
                true => first(0),
                false => first(kind),
            }
        })
    }
}

/// A feature, by its bit, that must be present or absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub(crate) feature: usize,
    pub(crate) present: bool,
}

impl Term {
    fn holds(self, need: &Need) -> bool {
        (need.features >> self.feature & 1 == 1) == self.present
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) when: Vec<Term>,
    pub(crate) cells: [Cell; 4],
}

impl Row {
    fn applies(&self, need: &Need) -> bool {
        self.when.iter().all(|term| term.holds(need))
    }

    /// A feature usually adds an instruction, so present features generalize better than absent ones.
    fn complexity(&self) -> usize {
        self.when
            .iter()
            .map(|term| if term.present { 2 } else { 3 })
            .sum()
    }
}

/// Rows, of which the first that applies satisfies each need. No two needs may have the same features.
pub(crate) fn rows_for(needs: &[Need], feature_count: usize) -> Vec<Row> {
    let mut left = needs.to_vec();
    let mut rows = Vec::new();
    while let Some(row) = next_row(&left, feature_count) {
        left.retain(|need| !row.applies(need));
        rows.push(row);
    }
    drop_needless(rows, needs)
}

fn next_row(left: &[Need], feature_count: usize) -> Option<Row> {
    let wanting = || left.iter().filter(|need| !need.accepts(&need.inherited));
    let mut candidates: Vec<_> = wanting().map(Need::favourite).collect();
    candidates.sort_unstable();
    candidates.dedup();
    let rows = candidates
        .into_iter()
        .filter_map(|cells| narrowest_condition(left, cells, feature_count));
    rows.min_by_key(|row| {
        (
            row.complexity(),
            Reverse(wanting().filter(|need| row.applies(need)).count()),
        )
    })
}

/// Adds terms until the row applies to no subtarget that it would wrong.
fn narrowest_condition(left: &[Need], cells: [Cell; 4], feature_count: usize) -> Option<Row> {
    let (mut served, mut wronged): (Vec<&Need>, Vec<&Need>) =
        left.iter().partition(|need| need.accepts(&cells));
    served.retain(|need| !need.accepts(&need.inherited));
    let mut row = Row {
        when: Vec::new(),
        cells,
    };
    let all_wronged = wronged.clone();
    while !wronged.is_empty() {
        let term = best_term(&served, &wronged, feature_count)?;
        served.retain(|need| term.holds(need));
        wronged.retain(|need| term.holds(need));
        row.when.push(term);
    }
    for index in (0..row.when.len()).rev() {
        let mut shorter = row.clone();
        shorter.when.remove(index);
        if !all_wronged.iter().any(|need| shorter.applies(need)) {
            row = shorter;
        }
    }
    row.when.sort_by_key(|term| (!term.present, term.feature));
    Some(row)
}

/// The term with the greatest gain in information about who is served.
fn best_term(served: &[&Need], wronged: &[&Need], feature_count: usize) -> Option<Term> {
    let purity = |good: usize, bad: usize| (good as f64 / (good + bad) as f64).ln();
    let before = purity(served.len(), wronged.len());
    let terms = [true, false]
        .into_iter()
        .flat_map(|present| (0..feature_count).map(move |feature| Term { feature, present }));
    let gains = terms.filter_map(|term| {
        let [good, bad] =
            [served, wronged].map(|needs| needs.iter().filter(|need| term.holds(need)).count());
        (good > 0 && bad < wronged.len())
            .then(|| (term, good as f64 * (purity(good, bad) - before)))
    });
    gains
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map(|(term, _)| term)
}

fn drop_needless(mut rows: Vec<Row>, needs: &[Need]) -> Vec<Row> {
    let satisfied = |rows: &[Row], need: &Need| {
        need.accepts(
            rows.iter()
                .find(|row| row.applies(need))
                .map_or(&need.inherited, |row| &row.cells),
        )
    };
    for index in (0..rows.len()).rev() {
        let row = rows.remove(index);
        if needs
            .iter()
            .any(|need| row.applies(need) && !satisfied(&rows, need))
        {
            rows.insert(index, row);
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use smallvec::smallvec;

    use super::*;

    fn rows(levels: &[(u128, Cell)]) -> Vec<Row> {
        let choices: Vec<[Choices; 4]> = levels
            .iter()
            .map(|&(_, cell)| std::array::from_fn(|_| smallvec![cell]))
            .collect();
        let needs = levels
            .iter()
            .zip(&choices)
            .map(|(&(features, _), choices)| Need {
                features,
                choices,
                inherited: [Cell::Pass; 4],
                measured_kinds: 4,
            });
        rows_for(&needs.collect::<Vec<_>>(), 3)
    }

    fn row(terms: &[(usize, bool)], cost: u32) -> Row {
        let when = terms
            .iter()
            .map(|&(feature, present)| Term { feature, present })
            .collect();
        Row {
            when,
            cells: [Cell::Each(cost); 4],
        }
    }

    #[test]
    fn nested_features_give_the_newest_first() {
        let levels = [(0b000, 9), (0b001, 5), (0b011, 5), (0b111, 2)];
        let found = rows(&levels.map(|(features, cost)| (features, Cell::Each(cost))));
        assert_eq!(
            found,
            [row(&[(2, true)], 2), row(&[(0, true)], 5), row(&[], 9)]
        );
    }

    #[test]
    fn a_subtarget_that_the_rules_serve_gets_no_row() {
        let found = rows(&[
            (0b000, Cell::Pass),
            (0b001, Cell::Each(4)),
            (0b011, Cell::Pass),
        ]);
        assert_eq!(found, [row(&[(0, true), (1, false)], 4)]);
    }
}
