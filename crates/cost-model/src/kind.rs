//! The cost kind that is asked for, and the others that would get the same answer.
//!
//! Most costs are the same in several kinds. A rule learns the kind only through [`Kind`], which
//! notes the kinds that it has told apart, so one calculation answers for all that it has not.

use std::cell::Cell;

use costlit_cost_tables::CostKind;

/// A set of cost kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kinds(u8);

impl Kinds {
    pub(crate) const ALL: Self = Self(0b1111);

    #[inline]
    fn satisfying(test: impl Fn(CostKind) -> bool) -> Self {
        let bit = |kind| u8::from(test(kind)) << kind as u8;
        Self(CostKind::ALL.into_iter().map(bit).sum())
    }

    pub(crate) fn contains(self, kind: CostKind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    pub(crate) fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) fn first_missing(self) -> Option<CostKind> {
        CostKind::ALL.get(self.0.trailing_ones() as usize).copied()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Kind<'a> {
    asked: CostKind,
    /// The kinds for which every step so far would have gone the same way. `None` where a rule has
    /// chosen the kind itself.
    alike: Option<&'a Cell<Kinds>>,
}

impl<'a> Kind<'a> {
    pub(crate) fn fixed(asked: CostKind) -> Self {
        Self { asked, alike: None }
    }

    /// Calculates in the kind `asked`, and tells which kinds the result holds for.
    #[inline]
    pub(crate) fn watch<T>(asked: CostKind, calculate: impl FnOnce(Kind) -> T) -> (T, Kinds) {
        let alike = Cell::new(Kinds::ALL);
        let result = calculate(Kind {
            asked,
            alike: Some(&alike),
        });
        (result, alike.get())
    }

    /// Takes the result of `calculate`, which holds for the kinds that it gives.
    #[inline]
    pub(crate) fn delegate<T>(self, calculate: impl FnOnce(CostKind) -> (T, Kinds)) -> T {
        let (result, kinds) = calculate(self.asked);
        self.keep_alike(|| kinds);
        result
    }

    #[inline]
    pub(crate) fn is(self, kind: CostKind) -> bool {
        self.pick(&CostKind::ALL.map(|each| each == kind))
    }

    /// This kind's among a value for each.
    #[inline]
    pub(crate) fn pick<T: Copy + PartialEq>(self, values: &[T; 4]) -> T {
        let own = values[self.asked as usize];
        self.keep_alike(|| Kinds::satisfying(|kind| values[kind as usize] == own));
        own
    }

    #[inline(always)]
    fn keep_alike(self, kinds: impl FnOnce() -> Kinds) {
        if let Some(alike) = self.alike {
            alike.set(Kinds(alike.get().0 & kinds().0));
        }
    }
}
