//! What to ask a real `opt`, and the costs in its answer.

use std::borrow::Cow;

use costlit_cost_model::Price;

use crate::Question;
use crate::report::Column;

/// The first release whose new pass manager has the cost printer.
const FIRST_WITH_PRINT_PASS: u32 = 14;
const MACHINE_ATTRIBUTES: [&str; 3] = ["target-cpu", "tune-cpu", "target-features"];

/// A real `opt` that gives the costs.
#[derive(Clone, Debug)]
pub struct Opt {
    pub(crate) name: String,
    pub(crate) release: u32,
}

/// One run of a real `opt`.
#[non_exhaustive]
pub struct OptCall<'a> {
    pub args: Vec<String>,
    pub input: Cow<'a, [u8]>,
}

impl Opt {
    /// `version` is what it prints for `--version`.
    pub fn new(name: &str, version: &str) -> Option<Self> {
        let (_, number) = version.split_once("LLVM version ")?;
        Some(Self {
            name: name.to_owned(),
            release: number.split('.').next()?.parse().ok()?,
        })
    }

    /// The run that prices textual IR for each column. [`crate::Input`] takes what they print.
    pub fn calls<'a>(&self, question: &Question, ir: &'a [u8]) -> Vec<OptCall<'a>> {
        let call = |column: Column| {
            let printer: &[&str] = if self.release >= FIRST_WITH_PRINT_PASS {
                &["-passes=print<cost-model>", "-disable-output"]
            } else {
                &["-cost-model", "-analyze", "-enable-new-pm=0"]
            };
            let flags = [
                ("cost-kind", &Some(column.kind.to_string())),
                ("mtriple", &column.target),
                ("mcpu", &column.cpu),
                ("mattr", &column.features),
            ];
            let given = flags
                .iter()
                .filter_map(|(flag, value)| Some(format!("-{flag}={}", value.as_ref()?)));
            OptCall {
                args: printer
                    .iter()
                    .map(|&word| word.to_owned())
                    .chain(given)
                    .collect(),
                input: if replaces_machine(&column, ir) {
                    without_machine(ir).into()
                } else {
                    ir.into()
                },
            }
        };
        question.columns().into_iter().map(call).collect()
    }
}

/// Whether the flags take the place of the CPU and features that functions name.
pub(crate) fn replaces_machine(column: &Column, ir: &[u8]) -> bool {
    let is_other_target = |triple: &String| {
        let architecture = triple.split('-').next().unwrap_or_default();
        !String::from_utf8_lossy(ir).contains(&format!("triple = \"{architecture}"))
    };
    column.cpu.is_some() || column.target.as_ref().is_some_and(is_other_target)
}

/// A function's attributes win over opt's flags, so they get names that mean nothing to it.
fn without_machine(ir: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(ir).into_owned();
    let renamed = MACHINE_ATTRIBUTES.iter().fold(text, |text, name| {
        text.replace(&format!("\"{name}\"="), &format!("\"was-{name}\"="))
    });
    renamed.into_bytes()
}

/// The costs that `opt` printed for one function.
pub(crate) struct PrintedFunction<'a> {
    pub(crate) symbol: &'a str,
    /// Each with whether it is of a call that only carries debug info.
    lines: Vec<(Price, bool)>,
}

impl PrintedFunction<'_> {
    /// A price for each of so many instructions. Old releases also price their debug calls.
    pub(crate) fn prices(&self, count: usize) -> Option<Vec<Price>> {
        let keeps_all = self.lines.len() == count;
        let kept = self
            .lines
            .iter()
            .filter(|&&(_, is_debug)| keeps_all || !is_debug);
        let prices: Vec<_> = kept.map(|&(price, _)| price).collect();
        (prices.len() == count).then_some(prices)
    }
}

/// Fails with a line whose cost it cannot read.
pub(crate) fn functions(printed: &str) -> Result<Vec<PrintedFunction<'_>>, &str> {
    let mut functions: Vec<PrintedFunction> = Vec::new();
    for line in printed.lines() {
        if let Some(rest) = line.strip_prefix("Cost Model: ") {
            let cost = (price(rest).ok_or(line)?, rest.contains(" @llvm.dbg."));
            functions.last_mut().ok_or(line)?.lines.push(cost);
        } else if let Some((_, quoted)) = line.split_once(" for function '") {
            functions.push(PrintedFunction {
                symbol: quoted.rsplit_once('\'').ok_or(line)?.0,
                lines: Vec::new(),
            });
        }
    }
    Ok(functions)
}

fn price(words: &str) -> Option<Price> {
    let (words, _) = words.split_once(" for")?;
    match words.rsplit(' ').next()? {
        _ if words.contains("Invalid") => Some(Price::Invalid),
        _ if words.contains("Unknown") => Some(Price::Unknown),
        "-1" => Some(Price::Unknown),
        number => number.parse().ok().map(Price::Valid),
    }
}
