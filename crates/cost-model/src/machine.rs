//! A subtarget, ready to price instructions: its features, registers, tables and rules.

use costlit_cost_tables::{CostKind, FeatureNames, Op, Tables, Ty};
use costlit_subtarget::FeatureSet;

use crate::legalize::{Legal, Registers};
use crate::memo::Memo;
use crate::release::Profile;
use crate::rules::Rules;

pub(crate) struct Machine {
    pub(crate) features: FeatureSet,
    pub(crate) registers: Registers,
    pub(crate) tables: &'static Tables,
    pub(crate) rules: Box<dyn Rules>,
    /// What it costs to build or take apart a whole vector, which most expansions ask.
    pub(crate) whole_vectors: Memo<(Op, Ty, CostKind), i64>,
    legalized: Memo<Ty, Legal>,
}

impl Machine {
    pub(crate) fn new(
        features: FeatureSet,
        tables: &'static Tables,
        rules: Box<dyn Rules>,
        profile: &Profile,
    ) -> Self {
        let registers =
            Registers::new(tables.facts().registers(&features), profile.promotes_bfloat);
        Self {
            features,
            registers,
            tables,
            rules,
            whole_vectors: Memo::new(),
            legalized: Memo::new(),
        }
    }

    pub(crate) fn legalize(&self, ty: Ty) -> Legal {
        self.legalized.get(ty).unwrap_or_else(|| {
            let legal = self.registers.legalize(ty, |ty| self.rules.preference(ty));
            self.legalized.insert(ty, legal);
            legal
        })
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
