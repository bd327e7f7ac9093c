//! Looks among random instructions for one whose cost depends on each fact, and records opt's answer.

use anyhow::{Context, Result};
use costlit_cost_model::{CostKind, Model};
use costlit_cost_tables::Tables;
use costlit_ir::Module;
use costlit_opt::Call;
use costlit_oracle::Oracle;
use costlit_oracle::early::declared;
use costlit_record::{Ledger, Part, Record, Witness};

use crate::generate::{Batch, Generator, Pinned, Subject, prelude};
use crate::trial::release_of;
use crate::{Common, TargetName};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) common: Common,
    #[arg(long)]
    target: TargetName,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many batches of a hundred functions to try in each family
    #[arg(long, default_value_t = 10)]
    batches: u64,
}

/// Adds to the target's record, and tells whether it then holds every fact of the target's own.
pub(crate) fn run(options: &Options, oracle: &Oracle) -> Result<bool> {
    let subject = Subject {
        release: release_of(oracle)?,
        target: options.target.0,
    };
    let tables =
        Tables::get(subject.release, subject.target).context("that target is not modelled")?;
    let mut record = Record::load(tables, Part::Facts)?;
    let written = record.given.clone();
    let mut ledger = record.settle(oracle)?;
    let generator = Generator::new(subject, options.seed, Pinned::default());
    for family in subject.families() {
        for batch in (0..options.batches).filter_map(|number| generator.batch(&family, number)) {
            let call = Call::parse(
                &[&oracle.printer_args(), &batch.args[..]].concat(),
                Some(subject.release),
            )?;
            for witness in witnesses_in(&batch, &call, &mut ledger).unwrap_or_default() {
                record.add(&batch.args, witness);
            }
        }
    }
    let needed = prelude(&record.functions());
    record.given += &String::from_iter(
        needed
            .split_inclusive('\n')
            .filter(|line| !written.contains(line)),
    );
    let ledger = record.settle(oracle)?;
    record.save()?;
    let open: Vec<_> = ledger
        .open()
        .filter(|line| !line.file.contains("/generic/"))
        .collect();
    open.iter()
        .for_each(|line| println!("{line}: no answer that agrees with opt depends on this fact"));
    Ok(open.is_empty())
}

/// The instructions that hold something new. `None` if the model refuses the batch.
fn witnesses_in(batch: &Batch, call: &Call, ledger: &mut Ledger) -> Option<Vec<Witness>> {
    let cases = batch.cases.iter().enumerate();
    let texts: Vec<String> = cases
        .map(|(index, case)| case.spell(&format!("f{index}")))
        .collect();
    let functions = texts.concat();
    let module = Module::parse(
        declared(call.release(), &(prelude(&functions) + &functions)).as_bytes(),
        call.release(),
    )
    .ok()?;
    let model = Model::new(&module, &call.settings_for(&module)).ok()?;
    let mut witnesses = Vec::new();
    for (text, function) in texts.iter().zip(module.definitions()) {
        let Ok(costs) = model.function(function) else {
            continue;
        };
        for (index, inst) in function.instructions().enumerate() {
            if ledger.enter(&costs, inst.id(), &CostKind::ALL) {
                witnesses.extend(Witness::of_function(text, index));
            }
        }
    }
    Some(witnesses)
}
