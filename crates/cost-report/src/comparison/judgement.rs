//! Judges one column of a function: loops by their cost per element, and the rest by its sum.

use std::cmp::Ordering;

use serde::Serialize;

use super::figures::{Figure, Priced, ROUNDING, sign};
use super::loops::Match;
use super::{Tolerance, Verdict};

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
