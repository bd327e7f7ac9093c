//! A target's features and CPUs: `features.txt` and `cpus.txt`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use costlit_subtarget::Target;

use super::llvm::{Llvm, Names};

pub(crate) const MEASURED_BY: &str = "# Measured by `cargo xtask probe cpus`. See docs/cpus.md.\n";

/// Names that LLVM accepts for a CPU but keeps out of its list.
const UNLISTED_CPUS: &str = "apple-latest apple-a8 apple-a9 apple-m1 apple-m2 apple-m3 apple-s4 apple-s5 \
                             cobalt-100 cyclone grace";

#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) implications: BTreeMap<String, Names>,
    pub(crate) cpus: BTreeMap<String, Cpu>,
}

#[derive(Default)]
pub(crate) struct Cpu {
    pub(crate) features: Names,
    pub(crate) tuning: Names,
    same_as: Option<String>,
    tuned_as: Option<String>,
}

impl Tables {
    pub(crate) fn measure(llvm: &mut Llvm, target: Target) -> Result<Self> {
        let triple = target.descriptor().architectures[0].name;
        let mut tables = Self::default();
        for line in llvm.ask(&["tables", triple])?.0 {
            let mut words = line.split(' ').map(str::to_owned);
            let (kind, name) = words
                .next()
                .zip(words.next())
                .with_context(|| format!("LLVM said: {line}"))?;
            match kind.as_str() {
                "feature" => _ = tables.implications.insert(name, words.collect()),
                "has" => tables.cpus.entry(name).or_default().features = words.collect(),
                "tunes" => tables.cpus.entry(name).or_default().tuning = words.collect(),
                _ => _ = tables.cpus.entry(name).or_default(),
            }
        }
        for name in UNLISTED_CPUS.split(' ') {
            if llvm
                .subtarget(triple, name, "")?
                .field("cpu")
                .is_some_and(|cpu| cpu != name)
            {
                tables.cpus.entry(name.to_owned()).or_default();
            }
        }
        for (name, cpu) in &mut tables.cpus {
            let answer = llvm.subtarget(triple, name, "")?;
            let other = |key| {
                answer
                    .field(key)
                    .filter(|other| other != name)
                    .map(str::to_owned)
            };
            (cpu.same_as, cpu.tuned_as) = (other("cpu"), other("tune"));
        }
        Ok(tables)
    }

    /// The features, and all that they imply.
    pub(crate) fn closure<'a>(&self, features: impl IntoIterator<Item = &'a String>) -> Names {
        let mut pending: Vec<&String> = features.into_iter().collect();
        let mut all = Names::new();
        while let Some(feature) = pending.pop() {
            if all.insert(feature.clone()) {
                pending.extend(&self.implications[feature]);
            }
        }
        all
    }

    /// The features that no other one of them implies.
    pub(crate) fn roots(&self, features: &Names) -> Names {
        features
            - &self.closure(
                features
                    .iter()
                    .flat_map(|feature| &self.implications[feature]),
            )
    }

    pub(crate) fn features_file(&self) -> String {
        let lines = self
            .implications
            .iter()
            .map(|(name, implied)| match implied.is_empty() {
                true => format!("{name}\n"),
                false => line(name, "implies", &join(implied)),
            });
        format!(
            "{MEASURED_BY}# FEATURE [implies FEATURE...]\n{}",
            String::from_iter(lines)
        )
    }

    pub(crate) fn cpus_file(&self) -> String {
        let mut text = format!(
            "{MEASURED_BY}# CPU has FEATURE... | CPU tunes FEATURE... | CPU tuned-as CPU | CPU is CPU\n"
        );
        for (name, cpu) in &self.cpus {
            if let Some(usual) = &cpu.same_as {
                text += &line(name, "is", usual);
                continue;
            }
            text += &line(name, "has", &join(&cpu.features));
            if !cpu.tuning.is_empty() {
                text += &line(name, "tunes", &join(&cpu.tuning));
            }
            if let Some(other) = &cpu.tuned_as {
                text += &line(name, "tuned-as", other);
            }
        }
        text
    }
}

pub(crate) fn join(names: &Names) -> String {
    Vec::from_iter(names.iter().map(String::as_str)).join(" ")
}

fn line(name: &str, verb: &str, rest: &str) -> String {
    format!("{name} {verb} {rest}").trim_end().to_owned() + "\n"
}
