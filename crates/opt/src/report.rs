//! Runs a call on a source, and gives what opt would print.

use std::fmt::Display;
use std::sync::OnceLock;

use costlit_cost_model::{Error, Model};
use costlit_ir::{Function, Module};

use crate::source::{Lines, Parsed};
use crate::style::Printer;
use crate::{Call, Source};

const BYTES_PER_LINE: usize = 256;
const IGNORED_OUTPUT_FILE: &[u8] = b"\
WARNING: The -o (output filename) option is ignored when
the --disable-output option is used.
";

/// What a call prints, and its exit status. All of standard error comes before standard output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub status: u8,
}

/// A function to report on, and the place for its text.
type Item<'m> = (Function<'m>, &'m OnceLock<Lines>);

impl Call {
    /// Reports on this thread. Bad IR, and whatever is not modelled, gives an error and status 1.
    pub fn run(&self, source: &Source) -> Output {
        let name = source.name;
        let outcome = source.with_parsed(
            self.release().into(),
            Module::parse,
            |parsed| match parsed {
                Ok(parsed) => self.report(parsed, source),
                Err(error) => Err(format!("{name}:{error}\n")),
            },
        );
        match outcome {
            Ok(output) if self.ignores_output_file => Output {
                stderr: [IGNORED_OUTPUT_FILE, &output.stderr].concat(),
                ..output
            },
            Ok(output) => output,
            Err(message) => Output {
                stderr: message.into_bytes(),
                status: 1,
                ..Output::default()
            },
        }
    }

    pub(crate) fn checked_model<'m>(
        &self,
        module: &'m Module,
        source: &Source,
    ) -> Result<Model<'m>, String> {
        let name = source.name;
        let model = Model::new(module, &self.settings_for(module))
            .map_err(|error| describe(&error, name))?;
        (module.check_target(source.bytes, model.triple().as_str(), model.layout()))
            .map_err(|error| format!("{name}:{error}\n"))?;
        Ok(model)
    }

    fn report(&self, parsed: &Parsed, source: &Source) -> Result<Output, String> {
        let (module, name) = (&parsed.module, source.name);
        let model = self.checked_model(module, source)?;
        let groups = self.attribute_groups(module, &model);
        let output = parsed.with_texts(model.layout(), &groups, |texts| {
            let is_shown = |(function, _): &Item| self.style.shows(*function);
            let items: Vec<Item> = module.definitions().zip(texts).filter(is_shown).collect();
            let report = self.render(module, &model, &items)?;
            if model.take_warnings().is_empty() {
                return Ok(self.on_stream(report, Vec::new()));
            }
            self.report_with_warnings(module, &items)
        });
        output.map_err(|error| describe(&error, name))
    }

    /// Starts afresh, one function at a time: opt warns of a subtarget when it first meets it.
    fn report_with_warnings(&self, module: &Module, items: &[Item]) -> Result<Output, Error> {
        let model = Model::new(module, &self.settings_for(module))?;
        let new_warnings = || lines(&model.take_warnings()).into_bytes();
        let mut output = self.on_stream(Vec::new(), new_warnings());
        for &item in items {
            let part = self.on_stream(self.render(module, &model, &[item])?, new_warnings());
            output.stdout.extend(part.stdout);
            output.stderr.extend(part.stderr);
        }
        Ok(output)
    }

    pub(crate) fn on_stream(&self, report: Vec<u8>, warnings: Vec<u8>) -> Output {
        let (stdout, stderr) = match self.style.printer {
            Printer::Legacy => (report, warnings),
            Printer::Pass if warnings.is_empty() => (Vec::new(), report),
            Printer::Pass => (Vec::new(), [warnings, report].concat()),
        };
        Output {
            stdout,
            stderr,
            status: 0,
        }
    }

    fn render(&self, module: &Module, model: &Model, items: &[Item]) -> Result<Vec<u8>, Error> {
        let count: usize = items
            .iter()
            .map(|(function, _)| function.instructions().len() + 1)
            .sum();
        let mut out = Vec::with_capacity(count * BYTES_PER_LINE);
        let mut printer = None;
        for &(function, text) in items {
            let costs = model.function(function)?;
            let text = text.get_or_init(|| {
                let printer = printer.get_or_insert_with(|| self.printer(module, model));
                Lines::print(function.instructions().map(|inst| inst.id()), printer)
            });
            self.style.header(&function.name(), &mut out);
            for (instruction, line) in function.instructions().zip(text.iter()) {
                // Unlike pieces, this need not hold one cost as four.
                match self.kind {
                    Some(kind) => {
                        (self.style).one_cost(costs.cost(instruction.id(), kind)?, &mut out)
                    }
                    None => (self.style).all_costs(costs.all_costs(instruction.id())?, &mut out),
                }
                out.extend_from_slice(line);
            }
        }
        Ok(out)
    }
}

fn describe(error: &Error, file: &str) -> String {
    let line = error
        .line()
        .map_or_else(String::new, |line| format!(":{line}"));
    format!("{}{file}{line}: error: {error}\n", lines(error.warnings()))
}

fn lines(warnings: &[impl Display]) -> String {
    warnings
        .iter()
        .map(|warning| format!("{warning}\n"))
        .collect()
}
