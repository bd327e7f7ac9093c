//! Turns the targets and CPUs of a question into the machines that get a column.

use std::cmp::Reverse;

use costlit_cost_model::Release;
use costlit_ir::Module;
use costlit_subtarget::{Catalog, Target};
use rustc_hash::FxHashMap;

use crate::analysis::{example_triple, target_of};
use crate::question::axis;
use crate::{Error, Input, Question, Report};

const ALL_CPUS: &str = "all";

#[derive(Clone, PartialEq)]
pub(crate) struct Machine {
    pub(crate) target: Option<String>,
    pub(crate) cpu: Option<String>,
}

impl Machine {
    /// Its CPU, and as much of its target as it takes to tell it from the others.
    pub(crate) fn name_among(&self, all: &[Self]) -> Option<String> {
        let others = || all.iter().filter(|other| *other != self);
        if all.len() == 1 || self.cpu.is_some() && others().all(|other| other.cpu != self.cpu) {
            return self.cpu.clone();
        }
        let is_shared = others().any(|other| {
            other.target != self.target && other.architecture() == self.architecture()
        });
        let target = if is_shared {
            self.target.as_deref()
        } else {
            self.architecture()
        };
        let words: Vec<_> = target.into_iter().chain(self.cpu.as_deref()).collect();
        Some(words.join(" "))
    }

    fn architecture(&self) -> Option<&str> {
        self.target.as_ref()?.split('-').next()
    }
}

impl Question {
    /// Each CPU goes with the targets that have it.
    pub(crate) fn machines(&self) -> Vec<Machine> {
        let machine = |target: &Option<String>, cpu: &Option<String>| Machine {
            target: target.clone(),
            cpu: cpu.clone(),
        };
        let (targets, cpus) = (axis(&self.targets), axis(&self.cpus));
        if self.targets.is_empty() && self.has_cpus_of_several_targets() {
            let own_target = |cpu: &Option<String>| {
                let owner = self.owners(cpu.as_deref()?).next();
                owner.map(|owner| example_triple(owner).to_owned())
            };
            return cpus
                .iter()
                .map(|cpu| machine(&own_target(cpu), cpu))
                .collect();
        }
        let has = |target: &Option<String>, cpu: &Option<String>| {
            let Some((target, cpu)) = target.as_ref().zip(cpu.as_ref()) else {
                return true;
            };
            let mut owners = self.owners(cpu);
            match target_of(target) {
                Ok(target) => owners.any(|owner| owner == target),
                // Only a real opt knows the CPUs of other targets.
                Err(_) => owners.next().is_none(),
            }
        };
        let mut machines = Vec::new();
        for target in &targets {
            // A CPU that no target has stays, to be refused by name.
            let is_kept = |cpu: &&Option<String>| {
                has(target, cpu) || !targets.iter().any(|other| has(other, cpu))
            };
            let own: Vec<_> = cpus.iter().filter(is_kept).collect();
            let own = if own.is_empty() { vec![&None] } else { own };
            machines.extend(own.into_iter().map(|cpu| machine(target, cpu)));
        }
        machines
    }

    fn has_cpus_of_several_targets(&self) -> bool {
        let is_known = |cpu: &String| self.owners(cpu).next().is_some();
        let has_all = |catalog: &Catalog| self.cpus.iter().all(|cpu| has_cpu(catalog, cpu));
        self.cpus.len() > 1 && self.cpus.iter().all(is_known) && !self.catalogs().any(has_all)
    }

    fn owners(&self, cpu: &str) -> impl Iterator<Item = Target> {
        self.catalogs()
            .filter(move |catalog| has_cpu(catalog, cpu))
            .map(Catalog::target)
    }

    fn catalogs(&self) -> impl Iterator<Item = &'static Catalog> + use<> {
        let newest = self
            .releases
            .iter()
            .copied()
            .max_by_key(|release| release.number());
        Catalog::all(newest.unwrap_or_default())
    }

    pub fn asks_for_all_cpus(&self) -> bool {
        self.cpus.iter().any(|cpu| cpu == ALL_CPUS)
    }

    /// Replaces the CPU `all` with one CPU for each way in which CPUs price these inputs.
    pub fn choose_from_all_cpus(&mut self, inputs: &[Input]) -> Result<(), Error> {
        self.cpus.retain(|cpu| cpu != ALL_CPUS);
        let own_triple = || {
            let input = inputs.first()?;
            let module = Module::parse(input.text, input.release).ok()?;
            module.triple().map(str::to_owned)
        };
        let is_given = !self.targets.is_empty();
        let triples = if is_given {
            self.targets.clone()
        } else {
            own_triple().into_iter().collect()
        };
        if triples.is_empty() {
            // Whatever is wrong with the file comes first.
            Report::new(inputs, &Self::default())?;
            return Err(Error::Question(
                "the IR names no target; add --target TRIPLE".to_owned(),
            ));
        }
        for triple in triples {
            let mut survey = self.clone();
            (survey.explain, survey.remarks, survey.functions) = (None, None, Vec::new());
            (survey.traces_moves, survey.omits_instructions) = (false, false);
            survey.cpus = self.usable_cpus(&triple, inputs.first().map(|input| input.release))?;
            survey.targets = is_given.then_some(triple).into_iter().collect();
            for mut class in classes(&Report::new(inputs, &survey)?, &self.functions) {
                // A CPU that was named keeps a column of its own.
                class.retain(|cpu| !self.cpus.contains(cpu));
                if let Some((first, rest)) = class.split_first() {
                    self.cpus.push(first.clone());
                    self.alike.push((first.clone(), rest.to_vec()));
                }
            }
        }
        Ok(())
    }

    /// The CPUs that every release accepts for a triple. A 32-bit one is refused on x86-64.
    fn usable_cpus(
        &self,
        triple: &str,
        own_release: Option<Release>,
    ) -> Result<Vec<String>, Error> {
        let target = target_of(triple)?;
        let mut empty = Input::new("", b"define void @f() {\n ret void\n}");
        empty.release = own_release.unwrap_or_default();
        let is_usable = |cpu: &&str| {
            let question = Self {
                releases: self.releases.clone(),
                targets: vec![triple.to_owned()],
                cpus: vec![(*cpu).to_owned()],
                ..Self::default()
            };
            Report::new(std::slice::from_ref(&empty), &question).is_ok()
        };
        let catalogs = self.catalogs().filter(|catalog| catalog.target() == target);
        let cpus = catalogs.flat_map(|catalog| catalog.cpus());
        Ok(cpus.filter(is_usable).map(str::to_owned).collect())
    }
}

fn has_cpu(catalog: &Catalog, cpu: &str) -> bool {
    catalog.cpus().any(|known| known == cpu)
}

/// The CPUs that give every chosen instruction the same costs, dearest first.
fn classes(report: &Report, filter: &[String]) -> Vec<Vec<String>> {
    let mut functions = Vec::new();
    for file in &report.files {
        let names: Vec<_> = file
            .functions
            .iter()
            .map(|it| [&*it.symbol, &*it.name])
            .collect();
        let marked = file
            .functions
            .iter()
            .zip(crate::names::choose(filter, &names));
        functions.extend(marked.filter(|&(_, is_chosen)| is_chosen).map(|(it, _)| it));
    }
    let mut cpus: Vec<_> = report
        .columns
        .iter()
        .filter_map(|column| column.cpu.as_ref())
        .collect();
    // The first of a class stands for it, and names with underscores are little-known aliases.
    cpus.sort_by_key(|&cpu| (cpu.contains('_'), cpu));
    cpus.dedup();
    let mut classes: FxHashMap<_, (i64, Vec<String>)> = FxHashMap::default();
    for cpu in cpus {
        let is_own = |&column: &usize| report.columns[column].cpu.as_ref() == Some(cpu);
        let columns: Vec<_> = (0..report.columns.len()).filter(is_own).collect();
        let instructions = functions
            .iter()
            .flat_map(|function| function.instructions());
        let costs: Vec<_> = instructions
            .flat_map(|it| columns.iter().map(|&at| it.costs[at]))
            .collect();
        let vscales: Vec<_> = (functions.iter())
            .filter(|it| {
                it.loops
                    .iter()
                    .any(|it| it.shape.step.is_some_and(|step| step.scalable))
            })
            .map(|function| function.vscale[columns[0]])
            .collect();
        let total = functions
            .iter()
            .map(|function| function.totals[columns[0]].cost);
        let class = classes.entry((costs, vscales)).or_default();
        class.0 = total.fold(0, i64::saturating_add);
        class.1.push(cpu.clone());
    }
    let mut classes: Vec<_> = classes
        .into_values()
        .map(|(total, cpus)| (Reverse(total), cpus))
        .collect();
    classes.sort();
    classes.into_iter().map(|(_, cpus)| cpus).collect()
}
