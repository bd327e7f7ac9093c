//! Where each cost came from, while one calculation is being explained.
//!
//! The trail belongs to the thread, since `+` and `*` add to it and have no context to find it in.

use std::cell::RefCell;

use crate::cost::Cost;
use crate::{Explanation, Price, Step};

pub(crate) enum Origin {
    Sum(Cost, Cost),
    Times(u32, Cost),
    Labelled(String, Cost),
    Data {
        label: String,
        file: String,
        line: u32,
    },
}

thread_local! {
    static TRAIL: RefCell<Vec<Origin>> = const { RefCell::new(Vec::new()) };
}

/// Gives the origin's number, from 1.
pub(crate) fn note(origin: Origin) -> u32 {
    TRAIL.with_borrow_mut(|trail| {
        trail.push(origin);
        trail.len() as u32
    })
}

/// How the cost that `calculate` gives comes about. `None` if it is not modelled.
pub(crate) fn explain(calculate: impl FnOnce() -> Cost) -> Option<Explanation> {
    let cost = calculate();
    let trail = Trail(TRAIL.take());
    cost.price().map(|_| trail.explanation(cost))
}

struct Trail(Vec<Origin>);

impl Trail {
    fn origin(&self, cost: Cost) -> Option<&Origin> {
        self.0.get(cost.number_in_trail().checked_sub(1)? as usize)
    }

    fn explanation(&self, cost: Cost) -> Explanation {
        let (label, step) = match self.origin(cost) {
            None => ("", Step::Given),
            Some(Origin::Sum(..)) => ("", Step::Sum(self.terms(cost))),
            Some(&Origin::Times(factor, of)) => {
                ("", Step::Times(factor.into(), self.explanation(of).into()))
            }
            Some(Origin::Labelled(label, inner)) => match self.explanation(*inner) {
                inner if inner.label.is_empty() => (&**label, inner.step),
                inner => (&**label, Step::Sum(vec![inner])),
            },
            Some(Origin::Data { label, file, line }) => {
                let (file, line) = (file.clone(), *line);
                (&**label, Step::Data { file, line })
            }
        };
        Explanation {
            price: cost.price().unwrap_or(Price::Unknown),
            label: label.to_owned(),
            step,
        }
    }

    /// Of a sum and the sums within it, without bare zeros. A sum of many lanes is too deep to
    /// recurse into.
    fn terms(&self, sum: Cost) -> Vec<Explanation> {
        let (mut terms, mut pending) = (Vec::new(), vec![sum]);
        while let Some(term) = pending.pop() {
            match self.origin(term) {
                Some(&Origin::Sum(left, right)) => pending.extend([right, left]),
                None if term.is_free() => {}
                _ => terms.push(self.explanation(term)),
            }
        }
        terms
    }
}
