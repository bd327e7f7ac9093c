//! A function as budgets see it: its code outside loops, and each loop of its source.

use serde::{Deserialize, Serialize};

use crate::report::{Function, Lanes, OwnCode, Role};
use crate::total::Total;

/// The code outside loops, or that of a source loop's main loop without the loops inside it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Region {
    /// An earlier region. Only the first has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) parent: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) stage: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) arrays: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) step: Option<Lanes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) width: Option<Lanes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) trips: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stride: Option<u32>,
    /// Absent if it is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) copies: Option<u32>,
    /// How many epilogues and remainders it has.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tails: u32,
    pub(crate) totals: Vec<Total>,
    /// Empty where there is no loop to set up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) set_up: Vec<i64>,
    /// Its index among the function's loops, while the report is at hand.
    #[serde(skip)]
    pub(crate) main_loop: Option<usize>,
}

fn is_default(number: &u32) -> bool {
    *number == 0
}

impl Region {
    /// A whole function as one static sum.
    pub(crate) fn flat(totals: &[Total]) -> Self {
        Self {
            totals: totals.to_vec(),
            ..Self::default()
        }
    }

    fn of(code: &OwnCode) -> Self {
        Self {
            set_up: code.set_up.to_vec(),
            ..Self::flat(&code.totals)
        }
    }

    /// The regions of a function, each after the one around it, and loops in the order they run.
    pub(crate) fn all(function: &Function) -> Vec<Self> {
        let loops = &function.loops;
        let (mut inside, mut tails) = (vec![Vec::new(); loops.len() + 1], vec![0; loops.len()]);
        for (index, this) in loops.iter().enumerate() {
            match this.shape.role {
                Role::Main => inside[this.parent.unwrap_or(loops.len())].push(index),
                Role::Epilogue | Role::Remainder => tails[this.shape.main] += 1,
            }
        }
        let mut regions = vec![Self::of(&function.outside)];
        let mut parent = 0;
        while let Some(region) = regions.get_mut(parent) {
            let children = &mut inside[region.main_loop.unwrap_or(loops.len())];
            if children.is_empty() {
                region.set_up.clear();
            }
            children.sort_by_key(|&index| (loops[index].shape.stage, loops[index].header));
            regions.extend(children.iter().map(|&index| {
                let shape = &loops[index].shape;
                Self {
                    parent: Some(parent),
                    stage: shape.stage,
                    arrays: shape.arrays.clone(),
                    step: shape.step,
                    width: shape.width,
                    trips: shape.trips,
                    stride: shape.stride,
                    copies: Some(shape.copies).filter(|&copies| copies > 1),
                    tails: tails[index],
                    main_loop: Some(index),
                    ..Self::of(&loops[index].own)
                }
            }));
            parent += 1;
        }
        regions
    }

    /// How many elements one pass through it handles. An unknown step counts as one.
    pub(crate) fn elements(&self, vscale: u32) -> f64 {
        self.step.map_or(1.0, |step| step.at(vscale))
    }

    /// Whether a stored region can be the one at this index.
    pub(crate) fn is_sound(&self, index: usize, columns: usize) -> bool {
        let has_place = self.parent.map_or(index == 0, |parent| parent < index);
        has_place
            && self.totals.len() == columns
            && [0, columns].contains(&self.set_up.len())
            && self.step.is_none_or(|step| step.count > 0)
    }
}
