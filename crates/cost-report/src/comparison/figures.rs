//! What the regions of one version of a function cost in one column.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Reason;
use super::loops::Side;
use crate::report::Lanes;

/// Where a loop of unknown length is weighed against the code around it, it counts as this long.
pub(super) const NOMINAL_ELEMENTS: f64 = 100.0;
/// Keeps the cost of an absurdly deep nest a number.
const DEAREST: f64 = 1e18;
/// Dividing by different steps rounds differently.
pub(super) const ROUNDING: f64 = 1e-9;

/// A cost per element, or a static sum outside loops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Figure {
    pub(crate) invalid: f64,
    pub(crate) unknown: f64,
    pub(crate) cost: f64,
}

impl Figure {
    pub(super) fn plus(self, factor: f64, other: Self) -> Self {
        let add = |sum: f64, term: f64| (sum + factor * term).min(DEAREST);
        Self {
            invalid: add(self.invalid, other.invalid),
            unknown: add(self.unknown, other.unknown),
            cost: add(self.cost, other.cost),
        }
    }

    pub(super) fn over(self, divisor: f64) -> Self {
        Self::default().plus(1.0 / divisor, self)
    }

    pub(super) fn uncounted_against(self, other: Self) -> Ordering {
        sign(self.invalid - other.invalid).then(sign(self.unknown - other.unknown))
    }
}

pub(super) fn sign(difference: f64) -> Ordering {
    match difference.abs() {
        ..ROUNDING => Ordering::Equal,
        _ => difference.total_cmp(&0.0),
    }
}

/// One side of a function in one column.
pub(super) struct Priced<'a> {
    pub(super) side: &'a Side<'a>,
    column: usize,
    vscale: u32,
    /// The cost per element of each region with the loops inside it.
    pub(super) nests: Vec<Figure>,
    /// For each region and those inside it: the least and greatest width, and how many innermost
    /// loops are scalar.
    pub(super) vectors: Vec<Vectors>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Vectors {
    loops: usize,
    scalar_loops: usize,
    narrowest: Option<u64>,
    widest: Option<u64>,
}

impl Vectors {
    fn with(self, other: Self) -> Self {
        Self {
            loops: self.loops + other.loops,
            scalar_loops: self.scalar_loops + other.scalar_loops,
            narrowest: self.narrowest.into_iter().chain(other.narrowest).min(),
            widest: self.widest.max(other.widest),
        }
    }

    pub(super) fn change_to(self, after: Self) -> Option<Reason> {
        let has_both = self.loops > 0 && after.loops > 0;
        let vector = after.loops.cmp(&self.loops);
        match (vector, after.scalar_loops.cmp(&self.scalar_loops)) {
            (Ordering::Less, Ordering::Greater) => Some(Reason::LostVectorization),
            (Ordering::Greater, Ordering::Less) => Some(Reason::Vectorized),
            _ if has_both && after.widest < self.narrowest => Some(Reason::LostLanes),
            _ if has_both && after.narrowest > self.widest => Some(Reason::GainedLanes),
            _ => None,
        }
    }
}

impl<'a> Priced<'a> {
    pub(super) fn new(side: &'a Side<'a>, column: usize, vscale: u32) -> Self {
        let count = side.regions.len();
        let mut this = Self {
            side,
            column,
            vscale,
            nests: vec![Figure::default(); count],
            vectors: vec![Vectors::default(); count],
        };
        for (index, region) in side.regions.iter().enumerate().rev() {
            let children = &side.children[index];
            let mut own = this.own(index);
            own.cost -= this.set_up(index);
            let inner = this.dearest_path(children, |child| this.whole(child));
            this.nests[index] = own.plus(1.0, inner).over(this.elements(index));
            let width = region.width.map(|lanes: Lanes| lanes.at(vscale) as u64);
            let is_leaf = children.is_empty() && index > 0;
            let own = Vectors {
                loops: width.is_some().into(),
                scalar_loops: (is_leaf && width.is_none()).into(),
                narrowest: width,
                widest: width,
            };
            this.vectors[index] = own.with(this.vectors_of(children));
        }
        this
    }

    /// How often each region of a match runs for one unit of its figure.
    pub(super) fn weights(
        &self,
        regions: &[usize],
        folded: &[usize],
        is_group: bool,
    ) -> Vec<(usize, f64)> {
        let mut weights: Vec<_> = regions
            .iter()
            .map(|&index| (index, 1.0 / self.elements(index)))
            .collect();
        let mut next = 0;
        while let Some(&(outer, weight)) = weights.get(next) {
            let inner = if next == 0 && !is_group {
                folded
            } else {
                &self.side.children[outer]
            };
            weights.extend(
                inner
                    .iter()
                    .map(|&index| (index, (weight * self.trips(index)).min(DEAREST))),
            );
            next += 1;
        }
        weights
    }

    fn trips(&self, index: usize) -> f64 {
        let trips = self.side.regions[index].trips;
        trips.map_or(NOMINAL_ELEMENTS / self.elements(index), |trips| {
            trips as f64
        })
    }

    pub(super) fn elements(&self, index: usize) -> f64 {
        self.side.regions[index].elements(self.vscale)
    }

    pub(super) fn own(&self, index: usize) -> Figure {
        let total = self.side.regions[index].totals[self.column];
        Figure {
            invalid: total.invalid.into(),
            unknown: total.unknown.into(),
            cost: total.cost as f64,
        }
    }

    pub(super) fn set_up(&self, index: usize) -> f64 {
        let set_up = self.side.regions[index].set_up.get(self.column);
        set_up.map_or(0.0, |&cost| cost as f64)
    }

    /// A loop from its first trip to its last.
    pub(super) fn whole(&self, index: usize) -> Figure {
        Figure::default().plus(self.trips(index) * self.elements(index), self.nests[index])
    }

    /// Loops that run in turn add up. Of alternatives, the dearest counts.
    pub(super) fn dearest_path(&self, loops: &[usize], figure: impl Fn(usize) -> Figure) -> Figure {
        let mut stages: BTreeMap<u32, Figure> = BTreeMap::new();
        for &index in loops {
            let dearest = stages.entry(self.side.regions[index].stage).or_default();
            let this = figure(index);
            if this
                .uncounted_against(*dearest)
                .then(sign(this.cost - dearest.cost))
                .is_gt()
            {
                *dearest = this;
            }
        }
        let stages = stages.into_values();
        stages.fold(Figure::default(), |sum, stage| sum.plus(1.0, stage))
    }

    pub(super) fn vectors_of(&self, loops: &[usize]) -> Vectors {
        let vectors = loops.iter().map(|&index| self.vectors[index]);
        vectors.fold(Vectors::default(), Vectors::with)
    }

    /// What a function counts for in the total: its code outside loops, and an element of each.
    pub(super) fn weight(&self) -> f64 {
        let share = |index| (self.own(index).cost - self.set_up(index)) / self.elements(index);
        (0..self.side.regions.len()).map(share).sum()
    }
}
