//! Compares `costlit-subtarget` with LLVM on seeded random requests.

use anyhow::Result;
use costlit_subtarget::{Catalog, Environment, Request, Triple, Warning};
use fastrand::Rng;
use strum::IntoEnumIterator;

use super::llvm::{Answer, Llvm, Names};
use super::triples::{architectures, operating_systems};

const DIFFERENCES_SHOWN: usize = 10;

/// A [`Request`] that owns its text.
#[derive(Debug)]
struct Case {
    triple: String,
    cpu_flag: String,
    features_flag: String,
    attributes: Vec<(&'static str, String)>,
}

/// Whether every case agrees. Cases that crash LLVM are counted apart.
pub(crate) fn run(llvm: &mut Llvm, catalog: &Catalog, count: usize, seed: u64) -> Result<bool> {
    let mut generator = Generator {
        catalog,
        architectures: architectures(catalog.target()),
        random: Rng::with_seed(seed),
    };
    let (mut differing, mut crashes) = (0, 0);
    for _ in 0..count {
        let case = generator.case();
        let Some(theirs) = case.facts_from_llvm(llvm)? else {
            crashes += 1;
            continue;
        };
        let ours = case.facts_from_catalog(catalog)?;
        if ours != theirs {
            differing += 1;
            if differing <= DIFFERENCES_SHOWN {
                println!(
                    "{case:?}\n  LLVM alone: {:?}\n  costlit alone: {:?}",
                    &theirs - &ours,
                    &ours - &theirs
                );
            }
        }
    }
    println!(
        "{} {}: {differing} of {count} requests differ; {crashes} crash LLVM",
        catalog.release(),
        catalog.target()
    );
    Ok(differing == 0)
}

impl Case {
    fn facts_from_llvm(&self, llvm: &mut Llvm) -> Result<Option<Names>> {
        let attributes = Vec::from_iter(
            self.attributes
                .iter()
                .map(|(key, value)| format!("{key}={value}")),
        );
        let mut question = vec![
            "subtarget",
            &self.triple,
            &self.cpu_flag,
            &self.features_flag,
        ];
        question.extend(attributes.iter().map(String::as_str));
        let answer = llvm.ask(&question)?;
        if answer.field("crash").is_some() || answer.field("function").is_none() {
            return Ok(None);
        }
        let layout = llvm.ask(&["layout", &self.triple])?;
        Ok(Some(facts(
            answer.features(),
            warnings_in(&answer),
            layout.field("layout"),
        )))
    }

    fn facts_from_catalog(&self, catalog: &Catalog) -> Result<Names> {
        let attribute = |name| {
            self.attributes
                .iter()
                .find(|(key, _)| *key == name)
                .map(|(_, value)| value.as_str())
        };
        let triple = Triple::parse(&self.triple)?;
        let request = Request {
            cpu_flag: &self.cpu_flag,
            features_flag: &self.features_flag,
            function_cpu: attribute("target-cpu"),
            function_tune_cpu: attribute("tune-cpu"),
            function_features: attribute("target-features"),
            soft_float: attribute("use-soft-float").is_some(),
            ..Request::new(&triple)
        };
        let mut warnings = catalog.flag_warnings(&request);
        let resolved = catalog.resolve(&request);
        warnings.extend_from_slice(
            resolved
                .as_ref()
                .map_or_else(|error| error.warnings(), |subtarget| &subtarget.warnings),
        );
        let features = resolved.ok().map(|subtarget| {
            subtarget
                .features
                .iter()
                .filter_map(|feature| catalog.feature_name(feature))
                .map(str::to_owned)
                .collect()
        });
        Ok(facts(
            features,
            warnings.iter().map(Warning::to_string),
            catalog.data_layout(&triple),
        ))
    }
}

/// All that is compared, as one set, so that a difference is short to print.
fn facts(
    features: Option<Names>,
    warnings: impl Iterator<Item = String>,
    layout: Option<&str>,
) -> Names {
    let mut facts = features.unwrap_or_else(|| ["fatal".to_owned()].into());
    facts.extend(
        warnings
            .enumerate()
            .map(|(index, warning)| format!("{index}: {warning}")),
    );
    facts.extend(layout.map(str::to_owned));
    facts
}

fn warnings_in(answer: &Answer) -> impl Iterator<Item = String> {
    answer
        .0
        .iter()
        .filter(|line| line.starts_with('\''))
        .cloned()
}

struct Generator<'a> {
    catalog: &'a Catalog,
    architectures: Vec<String>,
    random: Rng,
}

impl Generator<'_> {
    fn case(&mut self) -> Case {
        let mut attributes = vec![
            ("target-cpu", self.cpu()),
            ("tune-cpu", self.cpu()),
            ("target-features", self.switches()),
            ("use-soft-float", "true".to_owned()),
        ];
        attributes.retain(|_| self.one_in(4));
        let cpu_flag = if self.one_in(4) {
            String::new()
        } else {
            self.cpu()
        };
        Case {
            triple: self.triple(),
            cpu_flag,
            features_flag: self.switches(),
            attributes,
        }
    }

    fn triple(&mut self) -> String {
        let mut words = Vec::from_iter(self.random.choice(&self.architectures).cloned());
        words.extend(
            self.random
                .choice(["unknown", "apple", "pc", "none", ""])
                .map(str::to_owned),
        );
        words.extend(
            self.random
                .choice(operating_systems(self.catalog.target()))
                .map(|os| os.to_string()),
        );
        if self.one_in(2) {
            words.extend(
                self.random
                    .choice(Environment::iter())
                    .map(|environment| environment.to_string()),
            );
        }
        if self.one_in(4) {
            words.remove(1);
        }
        words.join("-")
    }

    fn cpu(&mut self) -> String {
        let known = self.random.choice(self.catalog.cpus());
        match self.random.u8(..20) {
            0 => "no-such-cpu",
            1 => "generic",
            _ => known.unwrap_or_default(),
        }
        .to_owned()
    }

    fn switches(&mut self) -> String {
        let count = self.random.usize(..5);
        Vec::from_iter((0..count).map(|_| self.switch())).join(",")
    }

    fn switch(&mut self) -> String {
        let sign = if self.random.bool() { '+' } else { '-' };
        let known = self
            .random
            .choice(self.catalog.features())
            .filter(|_| !self.one_in(30));
        format!("{sign}{}", known.unwrap_or("no-such-feature"))
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.random.u8(..odds) == 0
    }
}
