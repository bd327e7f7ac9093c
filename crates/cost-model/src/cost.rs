//! The number that rules compute with.
//!
//! When an explanation is wanted, a [`Cost`] also names the arithmetic that made it, in the
//! [`trail`]. So an explanation is the calculation itself, and adds up by construction.

use std::fmt::Display;
use std::iter::Sum;
use std::num::NonZeroU32;
use std::ops::{Add, AddAssign, Mul};

use costlit_cost_tables::Place;

use crate::Price;
use crate::trail::{self, Origin};

/// Two plain numbers, so that the many rules of a calculation hand it on in registers.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub(crate) struct Cost {
    value: i64,
    /// The state, and above it the cost's number in the trail, or zero.
    tag: NonZeroU32,
}

// The states. Each has the bits of those before it, so that the greater one survives arithmetic.
const VALID: u32 = 0b1;
const UNKNOWN: u32 = 0b11;
const INVALID: u32 = 0b111;
const NOT_MODELLED: u32 = 0b1111;
const STATE_BITS: u32 = 4;

impl Cost {
    pub(crate) const FREE: Self = Self::of(0);
    pub(crate) const ONE: Self = Self::of(1);
    pub(crate) const INVALID: Self = Self::new(0, INVALID);
    pub(crate) const UNKNOWN: Self = Self::new(0, UNKNOWN);
    /// Becomes an error that names the instruction.
    pub(crate) const NOT_MODELLED: Self = Self::new(0, NOT_MODELLED);

    pub(crate) const fn of(value: i64) -> Self {
        Self::new(value, VALID)
    }

    const fn new(value: i64, state: u32) -> Self {
        let tag = NonZeroU32::new(state).expect("no state is zero");
        Self { value, tag }
    }

    fn state(self) -> u32 {
        self.tag.get() % (1 << STATE_BITS)
    }

    /// The number, if there is one.
    pub(crate) fn value(self) -> Option<i64> {
        (self.state() == VALID).then_some(self.value)
    }

    /// The number, or for `Invalid` the sum of the valid terms, which LLVM compares but never prints.
    pub(crate) fn residue(self) -> i64 {
        self.value
    }

    pub(crate) fn is_free(self) -> bool {
        self.value() == Some(0)
    }

    pub(crate) fn price(self) -> Option<Price> {
        match self.state() {
            VALID => Some(Price::Valid(self.value)),
            UNKNOWN => Some(Price::Unknown),
            INVALID => Some(Price::Invalid),
            _ => None,
        }
    }

    /// Names this cost in its explanation.
    #[cold]
    pub(crate) fn labelled(self, label: &dyn Display) -> Self {
        self.coming_from(Origin::Labelled(label.to_string(), self))
    }

    /// Says which line of a data file gave this cost.
    #[cold]
    pub(crate) fn read_at(self, place: Place<'_>, label: String) -> Self {
        let (file, line) = (place.file.to_owned(), place.line);
        self.coming_from(Origin::Data { label, file, line })
    }

    /// Zero if nothing explains it.
    pub(crate) fn number_in_trail(self) -> u32 {
        self.tag.get() >> STATE_BITS
    }

    /// It has the greater of the two states, and a number in the trail if either has one.
    fn tag_with(self, other: Self) -> NonZeroU32 {
        self.tag | other.tag
    }

    fn coming_from(self, origin: Origin) -> Self {
        let tag = Self::new(0, self.state()).tag | trail::note(origin) << STATE_BITS;
        Self { tag, ..self }
    }

    #[cold]
    fn explained_as_sum(self, left: Self, right: Self) -> Self {
        self.coming_from(Origin::Sum(left, right))
    }

    #[cold]
    fn explained_as_multiple(self, factor: u32, of: Self) -> Self {
        self.coming_from(Origin::Times(factor, of))
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let sum = Self {
            value: self.value.saturating_add(other.value),
            tag: self.tag_with(other),
        };
        match sum.number_in_trail() {
            0 => sum,
            _ => sum.explained_as_sum(self, other),
        }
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
        *self = *self + other;
    }
}

impl Mul<u32> for Cost {
    type Output = Self;

    #[inline]
    fn mul(self, factor: u32) -> Self {
        let value = self.value.saturating_mul(factor.into());
        let product = Self { value, ..self };
        if self.number_in_trail() == 0 || factor == 1 {
            return product;
        }
        product.explained_as_multiple(factor, self)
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
