//! Conditions on a subtarget's features: `avx2,!slow-pmulld`, or `*` for always.

use costlit_subtarget::{Catalog, FeatureId, FeatureSet};
use smallvec::SmallVec;

use crate::text::{items, unknown};

/// The features that conditions can name: LLVM's own, then those that the cost model derives.
#[derive(Debug)]
pub struct FeatureNames {
    pub(crate) catalog: Option<&'static Catalog>,
    pub(crate) derived: Vec<&'static str>,
    /// A derived feature, and a tuning CPU that it goes with.
    pub(crate) tunings: Vec<(&'static str, &'static str)>,
}

impl FeatureNames {
    pub fn id(&self, name: &str) -> Option<FeatureId> {
        self.catalog
            .and_then(|catalog| catalog.feature(name))
            .or_else(|| {
                let index = self.derived.iter().position(|&derived| derived == name)?;
                FeatureId::derived(index)
            })
    }

    /// Whether a `tunings` line gives `feature` to this tuning CPU.
    pub fn has_tuning(&self, feature: &str, cpu: &str) -> bool {
        self.tunings.contains(&(feature, cpu))
    }

    pub fn all(&self) -> impl Iterator<Item = &'static str> + '_ {
        let listed = self.catalog.into_iter().flat_map(Catalog::features);
        listed.chain(self.derived.iter().copied())
    }

    pub fn derived(&self) -> &[&'static str] {
        &self.derived
    }
}

/// Features that must be present and features that must be absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Condition(SmallVec<[(FeatureId, bool); 4]>);

impl Condition {
    pub(crate) fn parse(text: &str, names: &FeatureNames) -> Result<Self, String> {
        if text == "*" {
            return Ok(Self::default());
        }
        let mut terms = SmallVec::new();
        for term in items(text) {
            let name = term.strip_prefix('!').unwrap_or(term);
            let id = names
                .id(name)
                .ok_or_else(|| unknown("feature", name, names.all()))?;
            terms.push((id, name.len() == term.len()));
        }
        Ok(Self(terms))
    }

    /// For a line of another release, where a feature that this one does not know is absent.
    /// `None` if the condition can never hold.
    pub(crate) fn parse_inherited(text: &str, names: &FeatureNames) -> Option<Self> {
        let mut terms = SmallVec::new();
        for term in items(text).filter(|&term| term != "*") {
            match term.strip_prefix('!') {
                Some(name) => terms.extend(names.id(name).map(|id| (id, false))),
                None => terms.push((names.id(term)?, true)),
            }
        }
        Some(Self(terms))
    }

    /// As a row has it.
    pub fn text(&self, names: &FeatureNames) -> String {
        let term = |&(id, present): &(FeatureId, bool)| {
            let derived =
                || (names.derived.iter().copied()).find(|name| names.id(name) == Some(id));
            let listed = names.catalog.filter(|_| !id.is_derived());
            let name = listed
                .and_then(|catalog| catalog.feature_name(id))
                .or_else(derived);
            format!("{}{}", if present { "" } else { "!" }, name.unwrap_or("?"))
        };
        match &self.0[..] {
            [] => "*".to_owned(),
            terms => terms.iter().map(term).collect::<Vec<_>>().join(","),
        }
    }

    pub(crate) fn holds(&self, features: &FeatureSet) -> bool {
        self.0
            .iter()
            .all(|&(id, present)| features.has(id) == present)
    }

    /// Whether this condition holds wherever `other` does.
    pub(crate) fn covers(&self, other: &Self, names: &FeatureNames) -> bool {
        let implies = |from: FeatureId, to: FeatureId| {
            from == to
                || !from.is_derived()
                    && names
                        .catalog
                        .is_some_and(|catalog| catalog.implied(from).has(to))
        };
        self.0.iter().all(|&(id, present)| {
            other
                .0
                .iter()
                .any(|&(given, given_present)| match (present, given_present) {
                    (true, true) => implies(given, id),
                    (false, false) => implies(id, given),
                    _ => false,
                })
        })
    }
}
