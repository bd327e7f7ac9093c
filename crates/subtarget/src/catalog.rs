//! The CPUs and features of one target in one release.

use costlit_release::Release;
use rustc_hash::FxHashMap;

use crate::embedded::{Source, facts, split_word};
use crate::error::nearest;
use crate::{FeatureId, FeatureSet, Target};

/// The CPUs and features of one target in one release.
#[derive(Debug)]
pub struct Catalog {
    pub(crate) source: &'static Source,
    target: Target,
    /// Sorted by name. A [`FeatureId`] is a position here.
    features: Vec<Feature>,
    feature_ids: FxHashMap<&'static str, FeatureId>,
    /// Sorted by name.
    cpus: Vec<Cpu>,
    /// The kind of each row of `triples.txt`, and the rest of it.
    pub(crate) triple_rows: Vec<(&'static str, &'static str)>,
}

/// Lists of names stay text until they are used, since a run meets few of them.
#[derive(Debug)]
struct Feature {
    name: &'static str,
    implies: &'static str,
}

#[derive(Debug)]
pub(crate) struct Cpu {
    name: &'static str,
    /// The CPU that this is another name for.
    same_as: Option<&'static str>,
    /// The tuning CPU that goes with this one, where that is not itself.
    tuned_as: Option<&'static str>,
    pub(crate) features: &'static str,
    pub(crate) tuning: &'static str,
}

impl Catalog {
    /// The catalog of a major release of LLVM, if that release's target is modelled.
    pub fn get(release: Release, target: Target) -> Option<&'static Self> {
        let source = Source::find(release.measured_as(), target.folder())?;
        Some(source.catalog.get_or_init(|| Self::parse(source, target)))
    }

    /// The catalog of each target that a release has one for.
    pub fn all(release: Release) -> impl Iterator<Item = &'static Self> {
        Target::all().filter_map(move |target| Self::get(release, target))
    }

    pub fn release(&self) -> Release {
        self.source.release
    }

    pub fn target(&self) -> Target {
        self.target
    }

    /// The names of the CPUs, sorted.
    pub fn cpus(&self) -> impl ExactSizeIterator<Item = &'static str> {
        self.cpus.iter().map(|cpu| cpu.name)
    }

    /// The names of the features, sorted, which is also the order of their ids.
    pub fn features(&self) -> impl ExactSizeIterator<Item = &'static str> {
        self.features.iter().map(|feature| feature.name)
    }

    pub fn feature(&self, name: &str) -> Option<FeatureId> {
        self.feature_ids.get(name).copied()
    }

    /// The name of a feature, if it is one of this catalog's.
    pub fn feature_name(&self, feature: FeatureId) -> Option<&'static str> {
        Some(self.features.get(feature.index())?.name)
    }

    /// What turning a feature on turns on: itself, and all that it implies at any depth.
    pub fn implied(&self, feature: FeatureId) -> FeatureSet {
        let mut set = FeatureSet::EMPTY;
        self.collect_implied(feature, &mut set);
        set
    }

    /// The CPU that `name` is most likely a slip for.
    pub(crate) fn suggest_cpu(&self, name: &str) -> Option<&'static str> {
        nearest(name, self.cpus())
    }

    /// The feature that `name` is most likely a slip for.
    pub(crate) fn suggest_feature(&self, name: &str) -> Option<&'static str> {
        nearest(name, self.features())
    }

    /// The CPU's usual name, if `name` is another one for it.
    pub(crate) fn usual_cpu_name<'a>(&self, name: &'a str) -> &'a str {
        self.cpu(name).and_then(|cpu| cpu.same_as).unwrap_or(name)
    }

    pub(crate) fn usual_tuning<'a>(&self, name: &'a str) -> &'a str {
        self.cpu(name).and_then(|cpu| cpu.tuned_as).unwrap_or(name)
    }

    pub(crate) fn has(&self, set: &FeatureSet, name: &str) -> bool {
        self.feature(name).is_some_and(|feature| set.has(feature))
    }

    pub(crate) fn cpu(&self, name: &str) -> Option<&Cpu> {
        let index = self.cpus.binary_search_by_key(&name, |cpu| cpu.name);
        index.ok().map(|index| &self.cpus[index])
    }

    /// The features of a list of names, and all that they imply.
    pub(crate) fn implied_by_list(&self, names: &str) -> FeatureSet {
        let mut set = FeatureSet::EMPTY;
        for feature in self.list(names) {
            self.collect_implied(feature, &mut set);
        }
        set
    }

    /// What turning a feature off turns off: itself, and all that imply it at any depth.
    pub(crate) fn dependants(&self, feature: FeatureId) -> FeatureSet {
        let direct = self
            .source
            .direct_dependants
            .get_or_init(|| self.direct_dependants());
        let mut set = FeatureSet::EMPTY;
        let mut pending = vec![feature];
        while let Some(next) = pending.pop() {
            set.insert(next);
            pending.extend((direct[next.index()] - set).iter());
        }
        set
    }

    fn direct_dependants(&self) -> Vec<FeatureSet> {
        let mut dependants = vec![FeatureSet::EMPTY; self.features.len()];
        for (index, feature) in self.features.iter().enumerate() {
            for implied in self.list(feature.implies) {
                dependants[implied.index()].insert(FeatureId::new(index));
            }
        }
        dependants
    }

    fn collect_implied(&self, feature: FeatureId, set: &mut FeatureSet) {
        if set.has(feature) {
            return;
        }
        set.insert(feature);
        let implies = self
            .features
            .get(feature.index())
            .map_or("", |feature| feature.implies);
        for implied in self.list(implies) {
            self.collect_implied(implied, set);
        }
    }

    pub(crate) fn list(&self, names: &str) -> impl Iterator<Item = FeatureId> {
        names
            .split_ascii_whitespace()
            .filter_map(|name| self.feature(name))
    }

    fn parse(source: &'static Source, target: Target) -> Self {
        let features = facts(source.features).map(|(name, _, implies)| Feature { name, implies });
        let features: Vec<Feature> = features.collect();
        let numbered = features.iter().enumerate();
        let feature_ids = numbered
            .map(|(index, feature)| (feature.name, FeatureId::new(index)))
            .collect();
        let mut cpus: Vec<Cpu> = Vec::new();
        for (name, verb, list) in facts(source.cpus) {
            match cpus.last_mut() {
                Some(cpu) if verb == "tunes" => cpu.tuning = list,
                Some(cpu) if verb == "tuned-as" => cpu.tuned_as = Some(list),
                _ => cpus.push(Cpu {
                    name,
                    tuned_as: None,
                    same_as: (verb == "is").then_some(list),
                    features: if verb == "has" { list } else { "" },
                    tuning: "",
                }),
            }
        }
        Self {
            source,
            target,
            features,
            feature_ids,
            cpus,
            triple_rows: source.triples.lines().map(split_word).collect(),
        }
    }
}
