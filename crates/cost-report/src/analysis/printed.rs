//! Gives the instructions of a file the costs that a real `opt` printed for them.

use std::collections::VecDeque;

use costlit_cost_model::Release;
use costlit_ir::{DataLayout, Module, Printer};
use rustc_hash::FxHashMap;

use super::Analysis;
use super::priced::{Columns, Priced};
use crate::opt::{self, Opt};
use crate::report::{ByColumn, Chosen, Column, Features, Function, Subtarget};
use crate::{Error, Input};

impl Analysis<'_> {
    pub(super) fn printed_functions(
        &mut self,
        input: &Input,
        opt: &Opt,
    ) -> Result<Vec<Function>, Error> {
        let release = Release::from_number(opt.release).unwrap_or_default();
        let module =
            Module::parse(input.text, release).map_err(|error| Error::of_ir(input.name, &error))?;
        let layout = DataLayout::parse(module.data_layout().unwrap_or_default())
            .map_err(|error| Error::in_file(input.name, error.to_string()))?;
        let refuse = |cause: String| Error::in_file(input.name, format!("{} {cause}", opt.name));
        let mut answers = Vec::new();
        for printed in input.printed {
            let functions = opt::functions(printed).map_err(|line| {
                refuse(format!("printed a line with no cost that is known: {line}"))
            })?;
            let mut by_symbol: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
            for function in functions {
                by_symbol
                    .entry(function.symbol)
                    .or_default()
                    .push_back(function);
            }
            answers.push(by_symbol);
        }
        let replaced = self
            .columns
            .iter()
            .map(|column| opt::replaces_machine(column, input.text));
        let replaced: Vec<_> = replaced.collect();
        let definitions: Vec<_> = module.definitions().collect();
        let (mut functions, mut printer) = (Vec::new(), Printer::new(&module, &layout));
        for (index, names) in self.choose(&definitions) {
            let function = definitions[index];
            let (mut named, mut subtargets) = (Vec::new(), ByColumn::new());
            for ((column, answer), &is_replaced) in
                self.columns.iter().zip(&mut answers).zip(&replaced)
            {
                let [symbol, name] = &names;
                let printed = answer
                    .get_mut(symbol.as_str())
                    .and_then(VecDeque::pop_front);
                let printed =
                    printed.ok_or_else(|| refuse(format!("printed no costs for {name}")))?;
                let prices = printed
                    .prices(function.instructions().len())
                    .ok_or_else(|| {
                        refuse(format!(
                            "reads {name} as other instructions; give it the output of `opt -S`"
                        ))
                    })?;
                let fixed_vscale = function.vscale_range().map_or(1, |(least, _)| least.max(1));
                subtargets.push(self.subtargets.keep(subtarget(
                    opt,
                    column,
                    function,
                    is_replaced,
                )));
                named.push(Priced::Printed(prices, fixed_vscale));
            }
            let columns = Columns {
                named,
                between: Vec::new(),
            };
            functions.push(self.function(
                function,
                &layout,
                &columns,
                subtargets,
                names,
                &mut printer,
            )?);
        }
        Ok(functions)
    }
}

/// What was asked of `opt`. What it made of that is not known.
fn subtarget(
    opt: &Opt,
    column: &Column,
    function: costlit_ir::Function,
    is_replaced: bool,
) -> Subtarget {
    let chosen = |value: Option<&str>, origin| {
        let value = value?.to_owned();
        Some(Chosen { value, origin })
    };
    let own = |name| function.attr(name).filter(|_| !is_replaced);
    let switches = [
        ("function attribute", own("target-features")),
        ("--features", column.features.as_deref()),
    ];
    let features = switches.into_iter().filter_map(|(origin, list)| {
        let on = list?
            .split(',')
            .filter(|switch| !switch.starts_with('-') || origin == "--features");
        Some(Features {
            origin,
            on: Vec::new(),
            off: Vec::new(),
            summary: on.collect::<Vec<_>>().join(" "),
        })
    });
    Subtarget {
        llvm: opt.release,
        triple: chosen(column.target.as_deref(), "--target")
            .or(chosen(function.module().triple(), "module")),
        cpu: chosen(column.cpu.as_deref(), "--cpu")
            .or(chosen(own("target-cpu"), "function attribute"))
            .or(chosen(Some(""), "target's default")),
        tune_cpu: None,
        vector_bits: None,
        features: features.collect(),
        costs: None,
        opt: Some(opt.name.clone()),
    }
}
