//! Finds a question whose answer depends on each row, and records what opt says to it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow};
use costlit_cost_model::Model;
use costlit_cost_tables::{CostKind, Family, Tables};
use costlit_ir::Module;
use costlit_oracle::Oracle;
use costlit_oracle::early::declared;
use costlit_record::{Ledger, Part, Record, Witness};

use crate::questions::Questions;
use crate::setups::Setups;

/// The record of a target's rows, as it grows.
pub(crate) struct Recorder<'a> {
    oracle: &'a Oracle,
    tables: &'static Tables,
    record: Record,
    ledger: Ledger,
}

impl<'a> Recorder<'a> {
    /// Starts from the witnesses that are on disk and still hold a row.
    pub(crate) fn new(oracle: &'a Oracle, tables: &'static Tables) -> Result<Self> {
        let mut record = Record::load(tables, Part::Rows)?;
        let ledger = record.settle(oracle)?;
        Ok(Self {
            oracle,
            tables,
            record,
            ledger,
        })
    }

    pub(crate) fn search(
        &mut self,
        family: Family,
        questions: &Questions,
        setups: &Setups,
    ) -> Result<()> {
        let (release, file) = (self.tables.release(), self.tables.file_of(family));
        let is_done = |ledger: &Ledger| ledger.open().all(|line| line.file != file);
        let mut modules = BTreeMap::new();
        // Most rows show in the first kind that is tried.
        for kind in CostKind::ALL {
            let mut seen = BTreeSet::new();
            for setup in &setups.list {
                if is_done(&self.ledger) {
                    break;
                }
                if !modules.contains_key(&setup.attributes) {
                    let text = questions.functions(&setup.attributes).concat();
                    let text = declared(release, &text);
                    let module = Module::parse(text.as_bytes(), release)
                        .map_err(|error| anyhow!("{error}"))?;
                    modules.insert(&setup.attributes, module);
                }
                let module = &modules[&setup.attributes];
                let model = Model::new(module, &setup.settings(release))?;
                let functions: Vec<_> = module.definitions().collect();
                let Ok(first) = model.function(functions[0]) else {
                    continue;
                };
                let has = |name: &String| {
                    self.tables
                        .facts()
                        .names()
                        .id(name)
                        .is_some_and(|id| first.features().has(id))
                };
                if !seen.insert(Vec::from_iter(setups.conditions.iter().map(has))) {
                    continue;
                }
                for of_function in questions.list.chunk_by(|a, b| a.function == b.function) {
                    let function = functions[of_function[0].function];
                    let (costs, instructions) = (
                        model.function(function)?,
                        Vec::from_iter(function.instructions()),
                    );
                    for question in of_function {
                        if self
                            .ledger
                            .enter(&costs, instructions[question.line].id(), &[kind])
                        {
                            let (ir, index) = questions.alone(question, &setup.attributes);
                            let witness = Witness::of_function(&ir, index)
                                .context("a question has no instruction")?;
                            self.record.add(&setup.opt_arguments(), witness);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Writes the record, and tells whether it holds every row.
    pub(crate) fn finish(mut self) -> Result<bool> {
        let ledger = self.record.settle(self.oracle)?;
        self.record.save()?;
        let open: Vec<_> = ledger.open().collect();
        open.iter().for_each(|line| {
            println!("{line}: no answer that agrees with opt depends on this row")
        });
        Ok(open.is_empty())
    }
}
