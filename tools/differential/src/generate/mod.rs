//! Seeded random functions, in batches that each make one run of opt.

mod builder;
mod case;
mod constants;
mod dice;
mod machine;
mod masks;
mod patterns;
mod placeholders;
mod spelling;
mod trees;
mod types;

use builder::Neighbours;
pub(crate) use case::{Case, prelude};
use dice::Dice;
use machine::Menu;
pub(crate) use machine::Pinned;
pub(crate) use patterns::{Family, Subject};

/// Enough to outweigh starting opt, and few enough that a short run still meets many flags.
const CASES_PER_BATCH: usize = 100;

pub(crate) struct Generator {
    subject: Subject,
    seed: u64,
    pinned: Pinned,
    menu: Menu,
    neighbours: Neighbours,
}

pub(crate) struct Batch {
    pub(crate) args: Vec<String>,
    pub(crate) cases: Vec<Case>,
}

impl Generator {
    pub(crate) fn new(subject: Subject, seed: u64, pinned: Pinned) -> Self {
        let (menu, neighbours) = (Menu::new(subject), Neighbours::new(subject));
        Self {
            subject,
            seed,
            pinned,
            menu,
            neighbours,
        }
    }

    /// A batch depends on the seed, its family and its number, and not on how many are asked for.
    /// None if the pinned CPU does not exist.
    pub(crate) fn batch(&self, family: &Family, number: u64) -> Option<Batch> {
        let mut dice = Dice::new(self.seed, family.name, number);
        let setup = self.menu.setup(&mut dice, &self.pinned)?;
        let machines = setup.machines.iter().cycle().take(CASES_PER_BATCH);
        let build = |machine| loop {
            let case = builder::build(&mut dice, machine, &self.neighbours, &family.patterns);
            if let Some(case) = spelling::respelled(case, self.subject.release) {
                break case;
            }
        };
        Some(Batch {
            cases: machines.map(build).collect(),
            args: setup.args,
        })
    }
}

#[cfg(test)]
mod tests {
    use costlit_cost_model::Release;
    use costlit_ir::Module;
    use costlit_oracle::early::declared;
    use costlit_subtarget::Catalog;

    use super::*;

    fn module(subject: Subject, seed: u64, family: &Family) -> String {
        let batch = Generator::new(subject, seed, Pinned::default())
            .batch(family, 0)
            .unwrap();
        let cases = batch.cases.iter().enumerate();
        let functions: String = cases
            .map(|(index, case)| case.spell(&format!("f{index}")))
            .collect();
        declared(subject.release, &(prelude(&functions) + &functions)).into_owned()
    }

    #[test]
    fn every_family_makes_well_typed_ir() {
        let catalogs = Release::ALL.iter().copied().flat_map(Catalog::all);
        let targets = catalogs.map(|catalog| (catalog.release(), Some(catalog.target())));
        for (release, target) in targets.chain([(Release::default(), None)]) {
            let subject = Subject { release, target };
            for family in subject.families() {
                let parsed = Module::parse(module(subject, 1, &family).as_bytes(), release);
                let parsed =
                    parsed.unwrap_or_else(|error| panic!("{release}, {}: {error}", family.name));
                assert_eq!(parsed.definitions().count(), CASES_PER_BATCH);
            }
        }
    }

    #[test]
    fn the_seed_decides_the_cases() {
        let subject = Subject {
            release: Release::default(),
            target: None,
        };
        let family = &subject.families()[0];
        assert_eq!(module(subject, 1, family), module(subject, 1, family));
        assert_ne!(module(subject, 1, family), module(subject, 2, family));
    }
}
