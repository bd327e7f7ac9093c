//! A subtarget, ready to price instructions: its features, registers, tables and rules.

use costlit_cost_tables::{CostKind, FeatureNames, Number, Op, Tables, Ty};
use costlit_release::Release;
use costlit_subtarget::FeatureSet;

use crate::kind::Kinds;
use crate::legalize::{Legal, Registers};
use crate::memo::Memo;
use crate::rules::Rules;

pub(crate) struct TargetLowering {
    pub(crate) features: FeatureSet,
    pub(crate) registers: Registers,
    pub(crate) tables: &'static Tables,
    pub(crate) rules: Box<dyn Rules>,
    /// Costs that depend on types alone, with the kinds that each holds for.
    pub(crate) costs: Memo<(Remembered, CostKind), (i64, Kinds)>,
    legalized: Memo<Ty, Legal>,
    /// By the address and the length of the name.
    numbers: Memo<(usize, usize), Option<&'static Number>>,
}

/// The questions that many expansions ask, and that take long to answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Remembered {
    /// Building or taking apart a whole vector.
    Lanes(Op, Ty),
    /// Extracting every lane, with no shortcut for booleans.
    EachLane(Ty),
    /// Inserting or extracting every lane, each as if it were the only one.
    LoneLanes(Op, Ty),
}

impl TargetLowering {
    pub(crate) fn new(
        features: FeatureSet,
        tables: &'static Tables,
        rules: Box<dyn Rules>,
        release: Release,
    ) -> Self {
        let registers = Registers::new(
            (tables.facts().registers(&features)).filter(|&ty| rules.has_room_for(ty)),
            release,
        );
        Self {
            features,
            registers,
            tables,
            rules,
            // About what one test asks of a subtarget.
            costs: Memo::with_slots(32),
            legalized: Memo::with_slots(128),
            numbers: Memo::with_slots(32),
        }
    }

    #[inline(never)]
    pub(crate) fn legalize(&self, ty: Ty) -> Legal {
        let afresh = move || self.registers.legalize(ty, |ty| self.rules.preference(ty));
        self.legalized.get_or(ty, afresh)
    }

    /// A `number` of the target's facts.
    #[inline]
    pub(crate) fn number(&self, name: &'static str) -> Option<&'static Number> {
        let afresh = move || self.tables.facts().number(name, &self.features);
        let key = (name.as_ptr().addr(), name.len());
        self.numbers.get_or(key, afresh)
    }
}

/// A subtarget's features, by name.
#[derive(Clone, Copy)]
pub(crate) struct Features {
    pub(crate) set: FeatureSet,
    pub(crate) names: &'static FeatureNames,
}

impl Features {
    /// False for a feature that this release does not know.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.names.id(name).is_some_and(|id| self.set.has(id))
    }

    /// Sets a feature that a `derived` line of the target's facts declares.
    pub(crate) fn derive(&mut self, name: &str, present: bool) {
        match self.names.id(name) {
            Some(id) if present => self.set.insert(id),
            Some(id) => self.set.remove(id),
            None => debug_assert!(false, "no facts file declares `derived {name}`"),
        }
    }
}
