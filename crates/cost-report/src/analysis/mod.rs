//! Prices files of IR, and gives the values of a report.

mod doubts;
mod function;
mod locations;
mod loops;
mod printed;
mod remarks;
mod steps;
mod subtargets;
mod validate;

use std::hash::Hash;
use std::sync::Arc;

use costlit_cost_model::{Model, Settings};
use costlit_ir::{Dialect, Module, Printer};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::hint;
use crate::report::{Column, File, Function, Report};
use crate::{Error, Input, Instructions, Question, names, total};
use function::{Priced, Prices};
use locations::Locations;
use remarks::RemarkIndex;
use steps::Steps;
use subtargets::Subtargets;
pub(crate) use validate::{example_triple, target_of};

impl Report {
    /// Prices every function of the inputs that the question chooses.
    pub fn new(inputs: &[Input], question: &Question) -> Result<Self, Error> {
        let columns = question.columns();
        let mut analysis = Analysis {
            question,
            columns: &columns,
            steps: Steps::default(),
            subtargets: Subtargets::default(),
            operations: FxHashSet::default(),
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
        if let (Some(Instructions::Named(names)), []) = (&question.explain, &steps[..]) {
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
            filter: question.functions.clone(),
        })
    }
}

/// What the files of a report share.
struct Analysis<'a> {
    question: &'a Question,
    columns: &'a [Column],
    steps: Steps,
    subtargets: Subtargets,
    /// Their names, which many instructions share.
    operations: FxHashSet<Arc<str>>,
    /// Those of the file at hand.
    locations: Locations,
    remarks: RemarkIndex<'a>,
    /// The symbol and name of every function met, chosen or not.
    all_names: Vec<[String; 2]>,
    warnings: Interned<String>,
}

/// One file as one column sees it.
struct Pricing<'m> {
    input: &'m Input<'m>,
    column: &'m Column,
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
        let dialect = |column: &Column| Dialect::from(column.settings(input).release);
        let modules = parse(input, self.columns.iter().map(dialect))?;
        let module_of = |column| {
            let read_as = |wanted| modules.iter().find(|module| module.dialect() == wanted);
            read_as(dialect(column)).or_else(|| read_as(Dialect::default()))
        };
        let pricings = (self.columns.iter())
            .filter_map(|column| Some(Pricing::new(input, column, module_of(column)?)))
            .collect::<Result<Vec<_>, _>>()?;
        let first = &pricings[0];
        let mut printer = Printer::new(&modules[0], first.model.layout());

        let mut functions = Vec::new();
        for (index, names) in self.choose(&first.definitions) {
            let columns = pricings.iter().map(|pricing| self.priced(pricing, index));
            let columns = columns.collect::<Result<Vec<_>, _>>()?;
            let (function, layout) = (first.definitions[index], first.model.layout());
            functions.push(self.function(function, layout, &columns, names, &mut printer)?);
        }
        for warning in pricings
            .iter()
            .flat_map(|pricing| pricing.model.take_warnings())
        {
            self.warnings.add(format!("{}: {warning}", input.name));
        }
        Ok(functions)
    }

    /// `index` is the function's position among the definitions.
    fn priced<'a>(&mut self, pricing: &'a Pricing<'a>, index: usize) -> Result<Priced<'a>, Error> {
        let (function, input) = (pricing.definitions[index], pricing.input);
        let model = (pricing.model.function(function))
            .map_err(|error| Error::of_model(input.name, &error))?;
        for doubt in doubts::of(pricing, function, &model) {
            self.warnings.add(doubt);
        }
        Ok(Priced {
            subtarget: self.subtargets.add(pricing, function, &model),
            vscale: model.vscale(),
            prices: Prices::Modelled {
                pricing,
                model,
                instructions: function.instructions().map(|inst| inst.id()).collect(),
            },
        })
    }

    /// The position, symbol and name of each function that the question asks about.
    fn choose(&mut self, definitions: &[costlit_ir::Function]) -> Vec<(usize, [String; 2])> {
        let start = self.all_names.len();
        self.all_names.extend(definitions.iter().map(|function| {
            let symbol = function.name().into_owned();
            let name = names::readable(&symbol);
            [symbol, name]
        }));
        let names = &self.all_names[start..];
        let chosen = names::choose(&self.question.functions, &borrowed(names));
        let all = names.iter().cloned().enumerate();
        all.filter(|&(index, _)| chosen[index]).collect()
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

/// Reads the input once in each dialect. Their instructions must line up.
fn parse(input: &Input, dialects: impl Iterator<Item = Dialect>) -> Result<Vec<Module>, Error> {
    let mut modules: Vec<Module> = Vec::new();
    for dialect in dialects {
        if modules.iter().all(|module| module.dialect() != dialect) {
            let module = Module::parse(input.text, dialect)
                .or_else(|error| in_newer_syntax(input, dialect).ok_or(error));
            modules.push(module.map_err(|error| Error::of_ir(input.name, &error))?);
        }
    }
    fn sizes(module: &Module) -> impl Iterator<Item = usize> {
        module
            .definitions()
            .map(|function| function.instructions().len())
    }
    if modules
        .windows(2)
        .any(|pair| sizes(&pair[0]).ne(sizes(&pair[1])))
    {
        let cause = "the releases read this IR as different instructions; ask for one at a time";
        return Err(Error::in_file(input.name, cause));
    }
    Ok(modules)
}

/// The input as the newest release reads it, if it has no instruction that `dialect` lacks.
fn in_newer_syntax(input: &Input, dialect: Dialect) -> Option<Module> {
    let module = Module::parse(input.text, Dialect::default()).ok()?;
    let all_exist = (module.definitions())
        .flat_map(|function| function.instructions())
        .all(|inst| dialect.has_instruction(inst));
    all_exist.then_some(module)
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
            settings,
            model,
            definitions: module.definitions().collect(),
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
