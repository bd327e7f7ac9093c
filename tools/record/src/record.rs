//! A file of witnesses.
//!
//! A `given` line is a global or a declaration that they share, and an `opt` line has the flags for
//! the witnesses that follow.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, anyhow};
use costlit_cost_model::{FunctionModel, Model, Price};
use costlit_cost_tables::{CostKind, Tables, target_name};
use costlit_ir::{InstId, Module};
use costlit_opt::Call;
use costlit_oracle::early::declared;
use costlit_oracle::{Cost, Kind, Oracle};

use crate::{Ledger, Part, Witness};

pub struct Record {
    tables: &'static Tables,
    part: Part,
    /// Lines of IR.
    pub given: String,
    by_flags: BTreeMap<Vec<String>, Vec<Witness>>,
}

impl Record {
    pub fn new(tables: &'static Tables, part: Part) -> Self {
        Self {
            tables,
            part,
            given: String::new(),
            by_flags: BTreeMap::new(),
        }
    }

    /// The record as it is on disk. It is empty if there is no file.
    pub fn load(tables: &'static Tables, part: Part) -> Result<Self> {
        let mut record = Self::new(tables, part);
        let text = match fs::read_to_string(record.path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => read?,
        };
        let mut flags = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("" | "#", _) => {}
                ("given", ir) => writeln!(record.given, "{ir}")?,
                ("opt", words) => flags = words.split_whitespace().map(str::to_owned).collect(),
                _ => {
                    let place = || format!("{}:{number}", record.path().display());
                    record.add(&flags, line.parse::<Witness>().with_context(place)?);
                }
            }
        }
        Ok(record)
    }

    pub fn is_empty(&self) -> bool {
        self.by_flags.is_empty()
    }

    pub fn add(&mut self, flags: &[String], witness: Witness) {
        self.by_flags
            .entry(flags.to_vec())
            .or_default()
            .push(witness);
    }

    /// What the witnesses hold, and a line for each whose costs the model does not give.
    pub fn replay(&self) -> Result<(Ledger, Vec<String>)> {
        let (mut ledger, mut wrong) = (Ledger::new(self.tables, self.part), Vec::new());
        for (flags, witnesses) in &self.by_flags {
            self.each(flags, witnesses, |witness, model, inst| {
                let costs = self.costs(model, inst);
                if costs != witness.costs.map(Some) {
                    wrong.push(format!(
                        "{} {witness}: the model gives {costs:?}",
                        flags.join(" ")
                    ));
                }
                ledger.enter(model, inst, &CostKind::ALL);
            })?;
        }
        Ok((ledger, wrong))
    }

    /// Gives each witness opt's costs. It drops those that opt cannot bear or the model gets wrong,
    /// and those that hold nothing new, and tells what the rest hold.
    pub fn settle(&mut self, oracle: &Oracle) -> Result<Ledger> {
        let mut ledger = Ledger::new(self.tables, self.part);
        for (flags, witnesses) in std::mem::take(&mut self.by_flags) {
            let outcomes =
                oracle.costs_of_pieces(&Kind::ALL, &flags, &self.given, &functions(&witnesses))?;
            let answered = witnesses
                .into_iter()
                .zip(outcomes)
                .filter_map(|(witness, answers)| {
                    let costs = answers.ok()?.lines().nth(witness.index())?.costs.map(price);
                    Some(Witness { costs, ..witness })
                });
            let mut kept = Vec::new();
            self.each(&flags, &Vec::from_iter(answered), |witness, model, inst| {
                if self.costs(model, inst) == witness.costs.map(Some)
                    && ledger.enter(model, inst, &CostKind::ALL)
                {
                    kept.push(witness.clone());
                }
            })?;
            kept.into_iter()
                .for_each(|witness| self.add(&flags, witness));
        }
        Ok(ledger)
    }

    pub fn save(&self) -> Result<()> {
        let mut text = String::from("# Answers of a real opt. See docs/cost-files.md.\n");
        for line in self.given.lines() {
            writeln!(text, "given {line}")?;
        }
        for (flags, witnesses) in &self.by_flags {
            writeln!(text, "\n{}", format!("opt {}", flags.join(" ")).trim_end())?;
            for witness in witnesses {
                writeln!(text, "{witness}")?;
            }
        }
        let mut file = tempfile::NamedTempFile::new_in(folder())?;
        file.write_all(text.as_bytes())?;
        file.persist(self.path())?;
        Ok(())
    }

    /// All the functions, as IR.
    pub fn functions(&self) -> String {
        self.by_flags
            .values()
            .flat_map(|witnesses| functions(witnesses))
            .collect()
    }

    fn path(&self) -> PathBuf {
        let (release, target) = (
            self.tables.release().number(),
            target_name(self.tables.target()),
        );
        let part = if self.part == Part::Rows {
            "rows"
        } else {
            "facts"
        };
        folder().join(format!("llvm-{release}-{target}-{part}.txt"))
    }

    /// What the tables give, even where the model would refuse.
    fn costs(&self, model: &FunctionModel, inst: InstId) -> [Option<Price>; 4] {
        CostKind::ALL.map(|kind| model.cost_by(inst, kind, self.tables))
    }

    fn each(
        &self,
        flags: &[String],
        witnesses: &[Witness],
        mut visit: impl FnMut(&Witness, &FunctionModel, InstId),
    ) -> Result<()> {
        let release = self.tables.release();
        let call = |printer: [&str; 2]| {
            Call::parse(
                &[&printer.map(str::to_owned), flags].concat(),
                Some(release),
            )
        };
        let call = call(["-passes=print<cost-model>", "-disable-output"])
            .or_else(|_| call(["-cost-model", "-analyze"]))?;
        let ir = self.given.clone() + &functions(witnesses).concat();
        let ir = declared(release, &ir);
        let module = Module::parse(ir.as_bytes(), release).map_err(|error| anyhow!("{error}"))?;
        let model = Model::new(&module, &call.settings_for(&module))?;
        for (witness, function) in witnesses.iter().zip(module.definitions()) {
            let inst = function
                .instructions()
                .nth(witness.index())
                .context("a witness has no instruction")?;
            visit(witness, &model.function(function)?, inst.id());
        }
        Ok(())
    }
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("answers")
}

fn functions(witnesses: &[Witness]) -> Vec<String> {
    let numbered = witnesses.iter().enumerate();
    numbered
        .map(|(index, witness)| witness.function(&format!("f{index}")))
        .collect()
}

fn price(cost: Cost) -> Price {
    match cost {
        Cost::Valid(cost) => Price::Valid(cost),
        Cost::Invalid => Price::Invalid,
        Cost::Unknown => Price::Unknown,
    }
}
