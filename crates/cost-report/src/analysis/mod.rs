//! Prices files of IR, and gives the values of a report.

mod doubts;
mod function;
mod locations;
mod loops;
mod moves;
mod priced;
mod printed;
mod readings;
mod remarks;
mod steps;
mod subtargets;
mod validate;

use std::hash::Hash;
use std::sync::Arc;

use costlit_cost_model::{Model, Settings};
use costlit_ir::{Module, Printer};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::hint;
use crate::report::{ByColumn, Column, File, Function, Report};
use crate::{Error, Input, Instructions, Question, names, total};
use locations::Locations;
use moves::Histories;
use priced::{Columns, Priced};
use readings::{Counterparts, Readings};
use remarks::RemarkIndex;
use steps::Steps;
use subtargets::Subtargets;
pub(crate) use validate::{example_triple, target_of};

impl Report {
    /// Prices every function of the inputs that the question chooses.
    pub fn new(inputs: &[Input], question: &Question) -> Result<Self, Error> {
        let columns = question.columns();
        let histories = Histories::new(question, &columns)?;
        let mut analysis = Analysis {
            histories: &histories,
            has_explained: false,
            question,
            columns: &columns,
            steps: Steps::default(),
            subtargets: Subtargets::default(),
            texts: FxHashSet::default(),
            locations: Locations::default(),
            remarks: RemarkIndex::new(question.remarks.as_deref()),
            all_names: Vec::new(),
            warnings: Interned::default(),
        };
        let files = inputs.iter().map(|input| analysis.file(input));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        analysis.check_patterns()?;
        if question.remarks.is_some() && !analysis.remarks.is_used {
            let advice = "none of the loop vectorizer's remarks is about these functions; \
                take the IR and the remarks from one build, with line tables";
            analysis.warnings.add(advice.to_owned());
        }
        let steps = analysis.steps.finish();
        if let (Some(Instructions::Named(names)), false) =
            (&question.explain, analysis.has_explained)
        {
            return Err(Error::Question(format!(
                "no instruction is named by '{}': give a line of the IR, a %value or an opcode",
                names.join(",")
            )));
        }
        Ok(Self {
            subtargets: analysis.subtargets.finish(),
            warnings: analysis.warnings.values,
            columns,
            files,
            steps,
            comparison: None,
            traced_releases: histories.releases(),
            filter: question.functions.clone(),
        })
    }
}

/// What the files of a report share.
struct Analysis<'a> {
    question: &'a Question,
    columns: &'a [Column],
    histories: &'a Histories,
    has_explained: bool,
    steps: Steps,
    subtargets: Subtargets,
    /// The names of blocks and operations, which come up again and again.
    texts: FxHashSet<Arc<str>>,
    /// Those of the file at hand.
    locations: Locations,
    remarks: RemarkIndex<'a>,
    /// The symbol and name of every function met, chosen or not, if there is a choice.
    all_names: Vec<[String; 2]>,
    warnings: Interned<String>,
}

/// One file as one column sees it.
struct Pricing<'m> {
    input: &'m Input<'m>,
    column: &'m Column,
    module: &'m Module,
    settings: Settings,
    model: Model<'m>,
    /// The model without the user's rows, if there are any.
    built_in: Option<Model<'m>>,
    definitions: Vec<costlit_ir::Function<'m>>,
}

impl Analysis<'_> {
    fn file(&mut self, input: &Input) -> Result<File, Error> {
        let mut functions = match &self.question.opt {
            Some(opt) => self.printed_functions(input, opt)?,
            None => self.modelled_functions(input)?,
        };
        functions.sort_by(|left, right| right.totals.cmp(&left.totals));
        let totals = functions.iter().map(|each| &each.totals);
        Ok(File {
            name: input.name.to_owned(),
            path: input.name.to_owned(),
            totals: total::sum(self.columns.len(), totals),
            functions,
            source_text: Default::default(),
            source_files: std::mem::take(&mut self.locations).files,
        })
    }

    fn modelled_functions(&mut self, input: &Input) -> Result<Vec<Function>, Error> {
        let release = |column: &Column| column.settings(input).release;
        let (named, between) = (self.columns.iter(), self.histories.between.iter());
        let releases = Vec::from_iter(named.clone().chain(between.clone()).map(release));
        let readings = Readings::new(input, &releases);
        let pricing = |column| Pricing::new(input, column, readings.of(release(column))?);
        let named = named.map(pricing).collect::<Result<Vec<_>, _>>()?;
        let between: Vec<_> = between.map(|column| pricing(column).ok()).collect();
        // The others have expanded something, or have calls for debug records.
        let shown = named
            .iter()
            .min_by_key(|pricing| pricing.size())
            .unwrap_or(&named[0]);
        let layout = shown.model.layout();
        let mut printer = Printer::new(shown.module, layout);

        let mut functions = Vec::new();
        for (index, names) in self.choose(&shown.definitions) {
            let function = shown.definitions[index];
            let own = named.iter().map(|pricing| pricing.priced(index, function));
            let columns = Columns {
                named: own.collect::<Result<_, _>>()?,
                between: between
                    .iter()
                    .map(|pricing| pricing.as_ref()?.priced(index, function).ok())
                    .collect(),
            };
            let subtargets = self.describe(&columns, index);
            functions.push(self.function(
                function,
                layout,
                &columns,
                subtargets,
                names,
                &mut printer,
            )?);
        }
        for warning in named
            .iter()
            .flat_map(|pricing| pricing.model.take_warnings())
        {
            self.warnings.add(format!("{}: {warning}", input.name));
        }
        Ok(functions)
    }

    /// The subtargets of the function at `index` among the definitions. Doubts become warnings.
    fn describe(&mut self, columns: &Columns, index: usize) -> ByColumn<usize> {
        let mut subtargets = ByColumn::new();
        for column in &columns.named {
            if let Priced::Modelled { pricing, model, .. } = column {
                let function = pricing.definitions[index];
                for doubt in doubts::of(pricing, function, model) {
                    self.warnings.add(doubt);
                }
                subtargets.push(self.subtargets.add(pricing, function, model));
            }
        }
        subtargets
    }

    /// The position, symbol and name of each function that the question asks about.
    fn choose<'d>(
        &mut self,
        definitions: &'d [costlit_ir::Function<'d>],
    ) -> impl Iterator<Item = (usize, [String; 2])> + use<'d> {
        let names_of = |function: &costlit_ir::Function| {
            let symbol = function.name().into_owned();
            let name = names::readable(&symbol);
            [symbol, name]
        };
        let patterns = &self.question.functions;
        let chosen = (!patterns.is_empty()).then(|| {
            let start = self.all_names.len();
            self.all_names.extend(definitions.iter().map(names_of));
            names::choose(patterns, &borrowed(&self.all_names[start..]))
        });
        let indices = (0..definitions.len())
            .filter(move |&index| chosen.as_ref().is_none_or(|chosen| chosen[index]));
        indices.map(move |index| (index, names_of(&definitions[index])))
    }

    fn check_patterns(&self) -> Result<(), Error> {
        let known = || self.all_names.iter().flatten().map(String::as_str);
        let is_unused = |pattern: &&String| !known().any(|name| name.contains(*pattern));
        let Some(pattern) = self.question.functions.iter().find(is_unused) else {
            return Ok(());
        };
        let words = known().flat_map(|name| name.split([':', '<', '(', ' ']));
        let hint = hint(names::nearest(pattern, known().chain(words)));
        Err(Error::Question(format!(
            "no function's name contains '{pattern}'{hint}"
        )))
    }
}

fn borrowed(names: &[[String; 2]]) -> Vec<[&str; 2]> {
    names
        .iter()
        .map(|pair| pair.each_ref().map(String::as_str))
        .collect()
}

impl<'m> Pricing<'m> {
    fn new(input: &'m Input, column: &'m Column, module: &'m Module) -> Result<Self, Error> {
        let mut settings = column.settings(input);
        if let Some(triple) = &column.target {
            let target = target_of(triple)?;
            let own = module
                .triple()
                .map(costlit_subtarget::Triple::parse_verbatim);
            // The CPUs and features of another target mean nothing on this one.
            settings.ignore_function_cpu |= own.is_some_and(|own| {
                !own.is_ok_and(|own| own.target().is_none_or(|own| own == target))
            });
        }
        let model =
            Model::new(module, &settings).map_err(|error| Error::of_model(input.name, &error))?;
        validate::flags(input.name, &settings, &model)?;
        (module.check_target(input.text, model.triple().as_str(), model.layout()))
            .map_err(|error| Error::of_ir(input.name, &error))?;
        let built_in = settings.user_rows.is_some().then(|| {
            let mut settings = settings.clone();
            settings.user_rows = None;
            Model::new(module, &settings).ok()
        });
        Ok(Self {
            built_in: built_in.flatten(),
            input,
            column,
            module,
            settings,
            model,
            definitions: module.definitions().collect(),
        })
    }

    fn size(&self) -> usize {
        self.definitions
            .iter()
            .map(|function| function.instructions().len())
            .sum()
    }

    /// The function at `index` among the definitions, of which the report shows another reading.
    fn priced(&'m self, index: usize, shown: costlit_ir::Function) -> Result<Priced<'m>, Error> {
        let (function, name) = (self.definitions[index], self.input.name);
        validate::instructions(name, self.settings.release, function)?;
        Ok(Priced::Modelled {
            pricing: self,
            model: self
                .model
                .function(function)
                .map_err(|error| Error::of_model(name, &error))?,
            counterparts: Counterparts::new(shown, function),
        })
    }
}

/// A list that holds each value once.
struct Interned<Value> {
    values: Vec<Value>,
    positions: FxHashMap<Value, usize>,
}

impl<Value> Default for Interned<Value> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            positions: FxHashMap::default(),
        }
    }
}

impl<Value: Clone + Eq + Hash> Interned<Value> {
    fn add(&mut self, value: Value) -> usize {
        *self.positions.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }
}
