//! The number that rules compute with.
//!
//! When an explanation is wanted, a [`Cost`] also carries the arithmetic that made it. So an
//! explanation is the calculation itself, and adds up by construction.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};
use std::rc::Rc;

use costlit_cost_tables::Place;

use crate::{Explanation, Price, Step};

/// Ordered so that the greater state survives arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Valid,
    Unknown,
    Invalid,
    NotModelled,
}

#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Cost {
    value: i64,
    state: State,
    why: Option<Rc<Explanation>>,
}

impl Cost {
    pub(crate) const FREE: Self = Self::of(0);
    pub(crate) const ONE: Self = Self::of(1);
    pub(crate) const INVALID: Self = Self::special(State::Invalid);
    pub(crate) const UNKNOWN: Self = Self::special(State::Unknown);
    /// Becomes an error that names the instruction.
    pub(crate) const NOT_MODELLED: Self = Self::special(State::NotModelled);

    pub(crate) const fn of(value: i64) -> Self {
        Self {
            value,
            state: State::Valid,
            why: None,
        }
    }

    const fn special(state: State) -> Self {
        Self {
            value: 0,
            state,
            why: None,
        }
    }

    /// The number, if there is one.
    pub(crate) fn value(&self) -> Option<i64> {
        (self.state == State::Valid).then_some(self.value)
    }

    /// The number, or for `Invalid` the sum of the valid terms, which LLVM compares but never prints.
    pub(crate) fn residue(&self) -> i64 {
        self.value
    }

    pub(crate) fn is_free(&self) -> bool {
        self.value() == Some(0)
    }

    pub(crate) fn price(&self) -> Option<Price> {
        match self.state {
            State::Valid => Some(Price::Valid(self.value)),
            State::Unknown => Some(Price::Unknown),
            State::Invalid => Some(Price::Invalid),
            State::NotModelled => None,
        }
    }

    pub(crate) fn explanation(self) -> Explanation {
        match self.why {
            Some(why) => Rc::unwrap_or_clone(why),
            None => self.node(String::new(), Step::Given),
        }
    }

    /// Names this cost in its explanation.
    #[cold]
    pub(crate) fn labelled(self, label: String) -> Self {
        let bare = self.bare();
        let inner = self.explanation();
        let step = if inner.label.is_empty() {
            inner.step
        } else {
            Step::Sum(vec![inner])
        };
        bare.explained(label, step)
    }

    /// Says which line of a data file gave this cost.
    #[cold]
    pub(crate) fn read_at(self, place: Place<'_>, label: String) -> Self {
        self.explained(
            label,
            Step::Data {
                file: place.file.to_owned(),
                line: place.line,
            },
        )
    }

    fn bare(&self) -> Self {
        Self { why: None, ..*self }
    }

    fn node(&self, label: String, step: Step) -> Explanation {
        Explanation {
            price: self.price().unwrap_or(Price::Unknown),
            label,
            step,
        }
    }

    fn explained(self, label: String, step: Step) -> Self {
        Self {
            why: Some(Rc::new(self.node(label, step))),
            ..self
        }
    }

    #[cold]
    fn explained_as_sum(self, left: Self, right: Self) -> Self {
        let mut terms = Vec::new();
        for term in [left, right].map(Self::explanation) {
            match term.step {
                // Taking the list over keeps a sum of many lanes linear.
                Step::Sum(inner) if term.label.is_empty() && terms.is_empty() => terms = inner,
                Step::Sum(inner) if term.label.is_empty() => terms.extend(inner),
                Step::Given if term.label.is_empty() && term.price == Price::Valid(0) => {}
                _ => terms.push(term),
            }
        }
        self.explained(String::new(), Step::Sum(terms))
    }

    #[cold]
    fn explained_as_multiple(self, factor: i64, of: Self) -> Self {
        self.explained(
            String::new(),
            Step::Times(factor, Box::new(of.explanation())),
        )
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (value, state) = (
            self.value.saturating_add(other.value),
            self.state.max(other.state),
        );
        let sum = Self {
            value,
            state,
            why: None,
        };
        if self.why.is_none() && other.why.is_none() {
            return sum;
        }
        sum.explained_as_sum(self, other)
    }
}

impl Add<u32> for Cost {
    type Output = Self;

    fn add(self, other: u32) -> Self {
        self + Self::from(other)
    }
}

impl<T> AddAssign<T> for Cost
where
    Self: Add<T, Output = Self>,
{
    fn add_assign(&mut self, other: T) {
        *self = std::mem::replace(self, Self::FREE) + other;
    }
}

impl Mul<u32> for Cost {
    type Output = Self;

    #[inline]
    fn mul(self, factor: u32) -> Self {
        if factor == 1 {
            return self;
        }
        let factor = i64::from(factor);
        let product = Self {
            value: self.value.saturating_mul(factor),
            ..self.bare()
        };
        if self.why.is_none() {
            product
        } else {
            product.explained_as_multiple(factor, self)
        }
    }
}

impl From<u32> for Cost {
    fn from(value: u32) -> Self {
        Self::of(value.into())
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::FREE, Add::add)
    }
}
