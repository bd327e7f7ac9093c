//! Measures one family on all the subtargets that its conditions can tell apart.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow, ensure};
use costlit_cost_model::{Model, Price, Release};
use costlit_cost_tables::{CostKind, Family, FeatureNames, Key};
use costlit_ir::Module;
use costlit_oracle::Oracle;
use costlit_oracle::early::declared;
use rayon::prelude::*;

use crate::conditions::{self, MAX_FEATURES, Need, Row};
use crate::draft::Settled;
use crate::fit::fit;
use crate::prune;
use crate::questions::Questions;
use crate::sample::{self, Answers, Sample};
use crate::setups::{Setup, Setups};

pub(crate) struct Survey<'a> {
    family: Family,
    release: Release,
    pub(crate) questions: &'a Questions,
    /// The questions' IR, by the attributes of its functions.
    modules: BTreeMap<&'a str, Module>,
    sites: Vec<Site<'a>>,
    feature_count: usize,
    kinds: &'static [CostKind],
}

/// One subtarget.
struct Site<'a> {
    setup: &'a Setup,
    features: u128,
    answers: Answers,
}

/// A question that the model gets wrong.
pub(crate) struct Miss<'a> {
    pub(crate) question: usize,
    pub(crate) setup: &'a Setup,
    pub(crate) opt: [Option<Price>; 4],
    pub(crate) model: [Option<Price>; 4],
}

impl<'a> Survey<'a> {
    pub(crate) fn new(
        oracle: &Oracle,
        release: Release,
        family: Family,
        questions: &'a Questions,
        setups: &'a Setups,
        names: &FeatureNames,
    ) -> Result<Self> {
        ensure!(
            setups.conditions.len() <= MAX_FEATURES,
            "conditions may name {MAX_FEATURES} features"
        );
        let ids = setups.conditions.iter().map(|name| {
            names
                .id(name)
                .with_context(|| format!("unknown feature `{name}`"))
        });
        let ids = ids.collect::<Result<Vec<_>>>()?;
        let mut modules = BTreeMap::new();
        let mut distinct: Vec<(&Setup, u128)> = Vec::new();
        for setup in &setups.list {
            if !modules.contains_key(&*setup.attributes) {
                let text = questions.functions(&setup.attributes).concat();
                let text = declared(release, &text);
                let module = Module::parse(text.as_bytes(), release).map_err(|e| anyhow!("{e}"))?;
                modules.insert(&*setup.attributes, module);
            }
            let module = &modules[&*setup.attributes];
            let model = Model::new(module, &setup.settings(release))?;
            let first = module
                .definitions()
                .next()
                .context("there are no questions")?;
            // Some CPUs do not exist in every mode, which is no fault in a line for every CPU.
            let Ok(present) = model.function(first).map(|function| function.features()) else {
                continue;
            };
            let features = ids
                .iter()
                .enumerate()
                .map(|(bit, &id)| u128::from(present.has(id)) << bit)
                .sum();
            if distinct.iter().all(|&(_, known)| known != features) {
                distinct.push((setup, features));
            }
        }
        let sites = distinct.into_par_iter().map(|(setup, features)| {
            Ok(Site {
                setup,
                features,
                answers: sample::ask(oracle, setup, questions, setups.kinds())?,
            })
        });
        Ok(Self {
            family,
            release,
            questions,
            modules,
            sites: sites.collect::<Result<_>>()?,
            feature_count: ids.len(),
            kinds: setups.kinds(),
        })
    }

    pub(crate) fn subtarget_count(&self) -> usize {
        self.sites.len()
    }

    fn on_each_site<T: Send>(
        &self,
        work: impl Fn(&Site<'a>, &Sample) -> T + Sync,
    ) -> Result<Vec<T>> {
        let on_site = |site: &Site<'a>| {
            let module = &self.modules[&*site.setup.attributes];
            let model = Model::new(module, &site.setup.settings(self.release))?;
            Ok(work(
                site,
                &Sample::new(module, &model, self.questions, &site.answers, self.kinds)?,
            ))
        };
        self.sites.par_iter().map(on_site).collect()
    }

    /// The rows that the rules need, in the order of their keys.
    pub(crate) fn rows(&self, settled: &Settled) -> Result<Vec<(Key<'static>, Row)>> {
        let fitted =
            self.on_each_site(|_, sample| (sample.features(), fit(self.family, sample, settled)))?;
        let keys: BTreeSet<Key> = fitted
            .iter()
            .flat_map(|(_, cells)| cells.keys().copied())
            .collect();
        let rows_for = |key: Key<'static>| {
            let needs =
                self.sites
                    .iter()
                    .zip(&fitted)
                    .filter_map(|(site, (all_features, cells))| {
                        Some(Need {
                            features: site.features,
                            choices: cells.get(&key)?,
                            inherited: settled.inherited(&key, all_features),
                            measured_kinds: self.kinds.len(),
                        })
                    });
            let rows = conditions::rows_for(&needs.collect::<Vec<_>>(), self.feature_count);
            rows.into_iter().map(move |row| (key, row))
        };
        Ok(keys.into_par_iter().flat_map_iter(rows_for).collect())
    }

    /// The lines of the family's file that some question needs.
    pub(crate) fn needed_lines(&self, settled: &Settled) -> Result<BTreeSet<u32>> {
        let by_site =
            self.on_each_site(|_, sample| prune::needed_lines(self.family, sample, settled))?;
        Ok(by_site.into_iter().flatten().collect())
    }

    pub(crate) fn misses(&self, settled: &Settled) -> Result<Vec<Miss<'a>>> {
        let by_site = self.on_each_site(|site, sample| {
            let check = |question| {
                let kinds = CostKind::ALL.map(|kind| self.kinds.contains(&kind).then_some(kind));
                let opt = kinds.map(|kind| sample.answer(question, kind?));
                let model = kinds.map(|kind| sample.price(question, kind?, settled));
                (opt != model).then_some(Miss {
                    question,
                    setup: site.setup,
                    opt,
                    model,
                })
            };
            sample.answered().filter_map(check).collect::<Vec<_>>()
        })?;
        Ok(by_site.into_iter().flatten().collect())
    }
}
