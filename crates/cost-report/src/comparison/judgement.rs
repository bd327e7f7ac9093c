//! Judges one column of a function: loops by their cost per element, and the rest by its sum.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;

use super::loops::{Match, Side};
use super::{Tolerance, Verdict};
use crate::report::Lanes;

/// Where a loop of unknown length is weighed against the code around it, it counts as this long.
pub(super) const NOMINAL_ELEMENTS: f64 = 100.0;
/// Keeps the cost of an absurdly deep nest a number.
const DEAREST: f64 = 1e18;
/// Dividing by different steps rounds differently.
const ROUNDING: f64 = 1e-9;

/// A cost per element, or a static sum outside loops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Figure {
    pub(crate) invalid: f64,
    pub(crate) unknown: f64,
    pub(crate) cost: f64,
}

impl Figure {
    fn plus(self, factor: f64, other: Self) -> Self {
        let add = |sum: f64, term: f64| (sum + factor * term).min(DEAREST);
        Self {
            invalid: add(self.invalid, other.invalid),
            unknown: add(self.unknown, other.unknown),
            cost: add(self.cost, other.cost),
        }
    }

    fn over(self, divisor: f64) -> Self {
        Self::default().plus(1.0 / divisor, self)
    }

    fn uncounted_against(self, other: Self) -> Ordering {
        sign(self.invalid - other.invalid).then(sign(self.unknown - other.unknown))
    }
}

pub(super) fn sign(difference: f64) -> Ordering {
    match difference.abs() {
        ..ROUNDING => Ordering::Equal,
        _ => difference.total_cmp(&0.0),
    }
}

/// Why a figure moved, or why its moving does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reason {
    LostVectorization,
    LostLanes,
    Vectorized,
    GainedLanes,
    NewLoop,
    RemovedLoop,
    /// The change is in code that sets up the loops inside, or that has moved out of them.
    SetUp,
}

/// How one match fares in one column.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) figures: [Figure; 2],
    /// The part of the difference between the figures that counts.
    pub(super) rise: f64,
    pub(super) verdict: Verdict,
    pub(super) reason: Option<Reason>,
}

/// What the loops inside a region did.
#[derive(Clone, Copy, Default)]
struct Inside {
    is_reshaped: bool,
    has_gained_lanes: bool,
    /// The cost that may have moved from them to the code around them.
    moved: f64,
}

/// One side of a function in one column.
pub(super) struct Priced<'a> {
    side: &'a Side<'a>,
    column: usize,
    vscale: u32,
    /// The cost per element of each region with the loops inside it.
    nests: Vec<Figure>,
    /// For each region and those inside it: the least and greatest width, and how many innermost
    /// loops are scalar.
    vectors: Vec<Vectors>,
}

#[derive(Clone, Copy, Default)]
struct Vectors {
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

    fn change_to(self, after: Self) -> Option<Reason> {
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

    fn elements(&self, index: usize) -> f64 {
        self.side.regions[index].elements(self.vscale)
    }

    fn own(&self, index: usize) -> Figure {
        let total = self.side.regions[index].totals[self.column];
        Figure {
            invalid: total.invalid.into(),
            unknown: total.unknown.into(),
            cost: total.cost as f64,
        }
    }

    fn set_up(&self, index: usize) -> f64 {
        let set_up = self.side.regions[index].set_up.get(self.column);
        set_up.map_or(0.0, |&cost| cost as f64)
    }

    /// A loop from its first trip to its last.
    fn whole(&self, index: usize) -> Figure {
        Figure::default().plus(self.trips(index) * self.elements(index), self.nests[index])
    }

    /// Loops that run in turn add up. Of alternatives, the dearest counts.
    fn dearest_path(&self, loops: &[usize], figure: impl Fn(usize) -> Figure) -> Figure {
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

    fn vectors_of(&self, loops: &[usize]) -> Vectors {
        let vectors = loops.iter().map(|&index| self.vectors[index]);
        vectors.fold(Vectors::default(), Vectors::with)
    }

    /// What a function counts for in the total: its code outside loops, and an element of each.
    pub(super) fn weight(&self) -> f64 {
        let share = |index| (self.own(index).cost - self.set_up(index)) / self.elements(index);
        (0..self.side.regions.len()).map(share).sum()
    }
}

/// A finding for each match.
pub(super) fn judge(matches: &[Match], sides: &[Priced; 2], tolerance: Tolerance) -> Vec<Finding> {
    let mut insides = vec![Inside::default(); matches.len()];
    let mut findings = Vec::with_capacity(matches.len());
    for (index, this) in matches.iter().enumerate().rev() {
        let inside = insides[index];
        let measure = match this.parent.filter(|_| this.is_group) {
            Some(parent) => measure_group(this, &matches[parent], sides),
            None => measure_pair(this, sides, inside),
        };
        let has_gained_lanes = inside.has_gained_lanes
            || matches!(
                measure.reason,
                Some(Reason::Vectorized | Reason::GainedLanes)
            );
        let [before, after] = measure.figures;
        if let Some(parent) = this.parent {
            let around = &mut insides[parent];
            around.is_reshaped |= inside.is_reshaped || measure.is_reshaped;
            around.has_gained_lanes |= has_gained_lanes;
            // Hoisting takes an element's saving out of a loop, and peeling a whole element.
            let least_step = measure.steps[0].min(measure.steps[1]);
            around.moved += (before.cost - after.cost).max(0.0) * least_step;
            around.moved += if measure.is_reshaped {
                before.cost
            } else {
                0.0
            };
        }
        findings.push(measure.finding(has_gained_lanes, tolerance));
    }
    findings.reverse();
    findings
}

struct Measure {
    figures: [Figure; 2],
    steps: [f64; 2],
    rise: f64,
    is_reshaped: bool,
    reason: Option<Reason>,
}

fn measure_pair(this: &Match, sides: &[Priced; 2], inside: Inside) -> Measure {
    let index = |side: usize| this.regions[side][0];
    let steps = [0, 1].map(|side| sides[side].elements(index(side)));
    let figures = [0, 1].map(|side| {
        let priced = &sides[side];
        let folded = priced.dearest_path(&this.folded[side], |inner| priced.whole(inner));
        priced.own(index(side)).plus(1.0, folded).over(steps[side])
    });
    let difference = figures[1].cost - figures[0].cost;
    let [old_set_up, new_set_up] = [0, 1].map(|side| sides[side].set_up(index(side)) / steps[side]);
    let own_difference = if inside.is_reshaped {
        difference - (new_set_up - old_set_up)
    } else {
        difference
    };
    let rise = if difference > 0.0 {
        (own_difference - inside.moved / steps[1]).clamp(0.0, difference)
    } else {
        own_difference.clamp(difference, 0.0)
    };
    let [before, after] = [0, 1].map(|side| &sides[side].side.regions[index(side)]);
    let is_leaf = |side: usize| sides[side].side.children[index(side)].is_empty();
    // A change in the loops inside is theirs to report.
    let vectors = (index(0) > 0 && (is_leaf(0) || is_leaf(1)))
        .then(|| sides[0].vectors[index(0)].change_to(sides[1].vectors[index(1)]));
    let is_waived = sign(rise - difference).is_ne();
    Measure {
        figures,
        steps,
        rise,
        is_reshaped: (before.step, before.width, before.tails)
            != (after.step, after.width, after.tails),
        reason: vectors.flatten().or(is_waived.then_some(Reason::SetUp)),
    }
}

fn measure_group(this: &Match, around: &Match, sides: &[Priced; 2]) -> Measure {
    let figures = [0, 1].map(|side| {
        let priced = &sides[side];
        let path = priced.dearest_path(&this.regions[side], |index| priced.nests[index]);
        path.over(priced.elements(around.regions[side][0]))
    });
    let [before, after] = [0, 1].map(|side| sides[side].vectors_of(&this.regions[side]));
    let by_count = match this.regions[1].len().cmp(&this.regions[0].len()) {
        Ordering::Greater => Reason::NewLoop,
        _ => Reason::RemovedLoop,
    };
    Measure {
        figures,
        steps: [1.0; 2],
        rise: figures[1].cost - figures[0].cost,
        is_reshaped: true,
        reason: before.change_to(after).or(Some(by_count)),
    }
}

impl Measure {
    fn finding(&self, has_gained_lanes: bool, tolerance: Tolerance) -> Finding {
        let [before, after] = self.figures;
        // Some of what the vectorizer chooses for SVE has no cost once it is written out.
        let uncounted = match after.uncounted_against(before) {
            Ordering::Greater if has_gained_lanes => Ordering::Equal,
            order => order,
        };
        let step = self.steps[1];
        let is_lost = match self.reason {
            Some(Reason::LostVectorization) => true,
            // Narrower vectors, but more of them on a trip and at a lower cost, are no loss.
            Some(Reason::LostLanes) => step <= self.steps[0] || sign(self.rise).is_ge(),
            _ => false,
        };
        let verdict = match (uncounted, sign(self.rise)) {
            _ if is_lost => Verdict::Dearer,
            (Ordering::Greater, _) => Verdict::Dearer,
            (Ordering::Less, _) | (_, Ordering::Less) => Verdict::Cheaper,
            (_, Ordering::Equal) => Verdict::Unchanged,
            _ if tolerance.allows(before.cost * step, self.rise * step - ROUNDING) => {
                Verdict::Tolerated
            }
            _ => Verdict::Dearer,
        };
        Finding {
            figures: self.figures,
            rise: self.rise,
            verdict,
            reason: self.reason,
        }
    }
}
