//! Folds the model's calculations into steps that a person can read, each stored once.

use costlit_cost_model::{Explanation, Price, Step as Part};

use super::Interned;
use crate::report::{Cost, Row, Step, Term};

const BUILT_IN_FOLDER: &str = "crates/cost-tables/data/";

#[derive(Default)]
pub(super) struct Steps(Interned<Step>);

/// A step whose terms are not stored yet, as they may still merge with others.
#[derive(PartialEq)]
struct Folded {
    price: Price,
    labels: Vec<String>,
    row: Option<Row>,
    terms: Vec<(i64, Folded)>,
}

impl Steps {
    /// `parts` explain the instructions that a release has for one, which is nearly always one.
    /// `user_file` names the user's rows, to tell them from the built-in ones.
    pub(super) fn add(
        &mut self,
        price: Price,
        mut parts: Vec<Explanation>,
        user_file: Option<&str>,
    ) -> usize {
        let last = parts.pop();
        parts.retain(|part| part.price != Price::Valid(0));
        let label = match (last, parts.len()) {
            (Some(only), 0) => return self.store(fold(only, user_file)),
            (None, _) => "this release has no instruction here",
            (Some(last), _) => {
                parts.push(last);
                "this release reads it as several instructions"
            }
        };
        let mut sum = Folded {
            price,
            labels: vec![label.to_owned()],
            row: None,
            terms: Vec::new(),
        };
        parts
            .into_iter()
            .for_each(|part| sum.add(1, fold(part, user_file)));
        self.store(sum)
    }

    pub(super) fn finish(self) -> Vec<Step> {
        self.0.values
    }

    fn store(&mut self, folded: Folded) -> usize {
        let terms = folded.terms.into_iter();
        let terms = terms
            .map(|(count, term)| Term {
                count,
                step: self.store(term),
            })
            .collect();
        let (cost, labels, row) = (Cost(folded.price), folded.labels, folded.row);
        self.0.add(Step {
            cost,
            labels,
            row,
            terms,
        })
    }
}

fn fold(explanation: Explanation, user_file: Option<&str>) -> Folded {
    let Explanation {
        price,
        mut label,
        step,
        ..
    } = explanation;
    let mut folded = Folded {
        price,
        labels: Vec::new(),
        row: None,
        terms: Vec::new(),
    };
    match step {
        Part::Data { file, line } => {
            let built_in = user_file != Some(&file);
            let file = if built_in {
                format!("{BUILT_IN_FOLDER}{file}")
            } else {
                file
            };
            folded.row = Some(Row {
                text: std::mem::take(&mut label),
                file,
                line,
                built_in,
            });
        }
        Part::Sum(terms) => terms
            .into_iter()
            .for_each(|term| folded.add(1, fold(term, user_file))),
        Part::Times(count, term) => folded.add(count, fold(*term, user_file)),
        _ => {}
    }
    if matches!(folded.terms[..], [(1, _)]) {
        folded = folded.terms.remove(0).1;
    }
    if !label.is_empty() && folded.labels.first() != Some(&label) {
        folded.labels.insert(0, label);
    }
    folded
}

impl Folded {
    fn add(&mut self, count: i64, term: Self) {
        let is_arithmetic = term.labels.is_empty() && term.row.is_none();
        let is_bare_zero = is_arithmetic && term.terms.is_empty() && term.price == Price::Valid(0);
        // Even none of an `Invalid` makes the sum `Invalid`, so that term stays.
        if is_bare_zero || count == 0 && matches!(term.price, Price::Valid(_)) {
            return;
        }
        // Brackets that say nothing: `2 x (3 x a)`, and `a + (b + c)`.
        if is_arithmetic && (term.terms.len() == 1 || count == 1 && term.terms.len() > 1) {
            for (inner_count, inner) in term.terms {
                self.add(count.saturating_mul(inner_count), inner);
            }
            return;
        }
        match self
            .terms
            .iter_mut()
            .rev()
            .find(|(_, known)| *known == term)
        {
            Some((known_count, _)) => *known_count = known_count.saturating_add(count),
            None => self.terms.push((count, term)),
        }
    }
}
