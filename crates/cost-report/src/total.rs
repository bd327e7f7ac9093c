//! A sum of costs that keeps count of what it could not add.

use std::fmt;

use costlit_cost_model::Price;
use serde::{Deserialize, Serialize};

use crate::report::ByColumn;

/// The fields are in the order that ranks totals: one `Invalid` is dearer than any number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Total {
    pub(crate) invalid: u32,
    pub(crate) unknown: u32,
    /// The sum of the costs that are numbers.
    pub(crate) cost: i64,
}

impl From<Price> for Total {
    fn from(price: Price) -> Self {
        let zero = Self::default();
        match price {
            Price::Valid(cost) => Self { cost, ..zero },
            Price::Invalid => Self { invalid: 1, ..zero },
            Price::Unknown => Self { unknown: 1, ..zero },
        }
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cost)?;
        [(self.invalid, "Invalid"), (self.unknown, "Unknown")]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .try_for_each(|(count, what)| write!(f, " + {count} {what}"))
    }
}

/// Adds a total for each column to the running ones.
pub(crate) fn add(sums: &mut [Total], terms: impl IntoIterator<Item = Total>) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        sum.invalid += term.invalid;
        sum.unknown += term.unknown;
        sum.cost = sum.cost.saturating_add(term.cost);
    }
}

pub(crate) fn zeros(columns: usize) -> ByColumn<Total> {
    ByColumn::from_elem(Total::default(), columns)
}

/// Sums each column.
pub(crate) fn sum<'a>(
    columns: usize,
    rows: impl Iterator<Item = &'a ByColumn<Total>>,
) -> ByColumn<Total> {
    let mut sums = zeros(columns);
    rows.for_each(|row| add(&mut sums, row.iter().copied()));
    sums
}
