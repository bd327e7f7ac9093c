//! How far a budget lets costs rise.

use std::str::FromStr;

use crate::Error;

/// What a comparison allows.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// For each loop of a function, and for its code outside loops.
    pub tolerance: Tolerance,
    /// For all functions together, added and removed ones included.
    pub total: Option<Tolerance>,
    pub added_functions: Option<usize>,
}

/// A rise is allowed if it is within a cost such as `3`, or a share such as `5%`. `5%,3` has both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    slack: f64,
    percentage: f64,
}

impl Tolerance {
    /// Allows what either allows.
    pub fn or(self, other: Self) -> Self {
        Self {
            slack: self.slack.max(other.slack),
            percentage: self.percentage.max(other.percentage),
        }
    }

    pub(super) fn allows(self, before: f64, rise: f64) -> bool {
        rise <= self.slack || rise * 100.0 <= self.percentage * before
    }
}

impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let one = |text: &str| {
            let share = text.strip_suffix('%');
            let amount: f64 = share.unwrap_or(text).parse().ok()?;
            let (slack, percentage) = share.map_or((amount, 0.0), |_| (0.0, amount));
            (amount.is_finite() && amount >= 0.0).then_some(Self { slack, percentage })
        };
        let mut parts = text.split(',').map(str::trim).map(one);
        let both = parts.try_fold(Self::default(), |all, part| Some(all.or(part?)));
        both.ok_or_else(|| {
            let advice = "a tolerance is a cost such as 3, a share such as 5%, or both: 5%,3";
            Error::Question(advice.to_owned())
        })
    }
}
