//! Puts the model's answers beside opt's, instruction by instruction.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use costlit_cost_model::{CostKind, Error, FunctionModel, Model, Price, Release};
use costlit_ir::{InstId, Module};
use costlit_opt::Call;
use costlit_oracle::{Answers, Cost, Function, Kind};
use costlit_release::Behaviour;

/// opt can print all four kinds on one line.
const PRINTS_KINDS_TOGETHER: Behaviour = Behaviour::since(Release::Llvm21);
const UNKNOWN_IS_MINUS_ONE: Behaviour = Behaviour::since(Release::Llvm14);

/// One instruction, with what each side says of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Comparison {
    pub(crate) text: String,
    pub(crate) expected: Costs,
    /// The model's costs, or why it has none.
    pub(crate) actual: Result<Costs, String>,
    /// The model's text, where it is not opt's.
    pub(crate) misprint: Option<String>,
}

/// The costs in the kinds that were asked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Costs {
    by_kind: Vec<Cost>,
    /// Whether four `Invalid`s are printed, and not one for all.
    repeats_invalid: bool,
}

/// The model's text and costs for each instruction of a function, or why it has none.
type Ours = Result<Vec<(String, Result<Costs, String>)>, String>;

impl Comparison {
    pub(crate) fn agrees(&self) -> bool {
        self.actual.as_ref() == Ok(&self.expected) && self.misprint.is_none()
    }

    /// The opcode, or the intrinsic's name without its types.
    pub(crate) fn operation(&self) -> &str {
        if let Some((_, callee)) = self.text.split_once("@llvm.") {
            let mut name = callee.split('(').next().unwrap_or(callee);
            while let Some((stem, _)) = name
                .rsplit_once('.')
                .filter(|(_, last)| is_type_suffix(last))
            {
                name = stem;
            }
            return name;
        }
        let mut words = self.without_name().split([' ', '\n']);
        words
            .find(|word| !word.ends_with("tail"))
            .unwrap_or_default()
    }

    pub(crate) fn without_name(&self) -> &str {
        let named = self
            .text
            .split_once(" = ")
            .filter(|_| self.text.starts_with('%'));
        named.map_or(&self.text, |(_, rest)| rest)
    }

    /// Both answers, on one line.
    pub(crate) fn verdict(&self) -> String {
        let actual = self
            .actual
            .as_ref()
            .map_or_else(|why| format!("({why})"), Costs::to_string);
        let misprint = self
            .misprint
            .as_ref()
            .map(|text| format!(" printing `{text}`"));
        format!(
            "opt {}, costlit {actual}{}",
            self.expected,
            misprint.unwrap_or_default()
        )
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let costs: Vec<String> = self.by_kind.iter().map(Cost::to_string).collect();
        if self.by_kind == [Cost::Invalid; 4] && !self.repeats_invalid {
            return Cost::Invalid.fmt(out);
        }
        out.write_str(&costs.join("/"))
    }
}

fn is_type_suffix(word: &str) -> bool {
    let sized = |prefix| {
        word.strip_prefix(prefix)
            .is_some_and(|rest: &str| rest.starts_with(|next: char| next.is_ascii_digit()))
    };
    ["v", "nxv", "i", "f", "bf", "p", "a", "ppcf"]
        .into_iter()
        .any(sized)
        || word.starts_with("sl_")
}

pub(crate) fn oracle_kind(kind: CostKind) -> Kind {
    match kind {
        CostKind::Throughput => Kind::Throughput,
        CostKind::CodeSize => Kind::CodeSize,
        CostKind::Latency => Kind::Latency,
        CostKind::SizeLatency => Kind::SizeLatency,
    }
}

/// The model under one command line, asked in some kinds.
pub(crate) struct Candidate<'a> {
    pub(crate) call: &'a Call,
    pub(crate) kinds: &'a [CostKind],
}

impl Candidate<'_> {
    /// Compares each function that opt reported on. It goes on past whatever the model refuses.
    pub(crate) fn compare(&self, ir: impl AsRef<[u8]>, expected: Answers) -> Vec<Vec<Comparison>> {
        let (mut ours, failure) = match guarded(|| self.evaluate(ir.as_ref())) {
            Ok(functions) => (functions.into_iter(), "no such function".to_owned()),
            Err(failure) => (Vec::new().into_iter(), failure),
        };
        let compare = |function| {
            self.pair(
                function,
                ours.next().unwrap_or_else(|| Err(failure.clone())),
            )
        };
        expected.functions.into_iter().map(compare).collect()
    }

    fn pair(&self, function: Function, ours: Ours) -> Vec<Comparison> {
        let failure = ours
            .as_ref()
            .err()
            .map_or("no such instruction", String::as_str)
            .to_owned();
        let mut ours = ours.unwrap_or_default().into_iter();
        let pair = |line: costlit_oracle::Line| {
            let expected = self
                .kinds
                .iter()
                .map(|&kind| line.costs[oracle_kind(kind) as usize]);
            let (text, actual) = ours.next().unzip();
            Comparison {
                expected: Costs {
                    by_kind: expected.collect(),
                    repeats_invalid: line.repeats_invalid && self.kinds.len() > 1,
                },
                actual: actual.unwrap_or_else(|| Err(failure.clone())),
                misprint: text.filter(|text| *text != line.text),
                text: line.text,
            }
        };
        function.lines.into_iter().map(pair).collect()
    }

    /// By the same way as `costlit opt`.
    fn prices(&self, model: &FunctionModel, inst: InstId) -> Result<Costs, Error> {
        let (prices, repeats_invalid) = match self.kinds[..] {
            [kind] => (vec![model.cost(inst, kind)?], false),
            _ => {
                let all = model.all_costs(inst)?;
                let repeats = !all.are_equal && self.call.release().has(PRINTS_KINDS_TOGETHER);
                (
                    all.prices.to_vec(),
                    all.prices == [Price::Invalid; 4] && repeats,
                )
            }
        };
        let by_kind = prices
            .into_iter()
            .map(|price| self.as_printed(price))
            .collect();
        Ok(Costs {
            by_kind,
            repeats_invalid,
        })
    }

    fn evaluate(&self, ir: &[u8]) -> Result<Vec<Ours>, String> {
        let module = Module::parse(ir, self.call.release())
            .map_err(|error| format!("{} in `{}`", error.message, error.source_line.trim()))?;
        let model = Model::new(&module, &self.call.settings_for(&module))
            .map_err(|error| error.to_string())?;
        let mut printer = self.call.printer(&module, &model);
        let evaluate = |function: costlit_ir::Function| {
            let costs = guarded(|| model.function(function).map_err(|error| error.to_string()))?;
            let line = |instruction: costlit_ir::Inst| {
                let mut text = Vec::new();
                printer.instruction(instruction.id(), &mut text);
                let costs = guarded(|| {
                    self.prices(&costs, instruction.id())
                        .map_err(|error| error.to_string())
                });
                (
                    String::from_utf8_lossy(text.trim_ascii_start()).into_owned(),
                    costs,
                )
            };
            Ok(function.instructions().map(line).collect())
        };
        Ok(module.definitions().map(evaluate).collect())
    }

    fn as_printed(&self, price: Price) -> Cost {
        match price {
            Price::Valid(cost) => Cost::Valid(cost),
            Price::Invalid => Cost::Invalid,
            Price::Unknown if self.call.release().has(UNKNOWN_IS_MINUS_ONE) => Cost::Valid(-1),
            Price::Unknown => Cost::Unknown,
        }
    }
}

/// A panic in the model is a difference like any other.
fn guarded<T>(task: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(task)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref().copied());
        Err(format!("PANIC: {}", message.unwrap_or_default()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cost_a_text_or_a_refusal_is_a_difference() {
        let flags = ["-cost-model", "-analyze", "-mtriple=armv7"];
        let call = Call::parse(&flags, Some(Release::Llvm4)).unwrap();
        let ir = "define void @f(i8* %p) {
            %a = getelementptr i8, i8* %p, i32 1
            %b = getelementptr i8, i8* %p, i32 1
            %d = getelementptr i8, i8* %p, i32 1
            %e = mul i32 1, 2
            ret void
        }";
        let report = "\
Printing analysis 'Cost Model Analysis' for function 'f':
Cost Model: Found an estimated cost of 0 for instruction:   %a = getelementptr i8, i8* %p, i32 1
Cost Model: Found an estimated cost of 99 for instruction:   %b = getelementptr i8, i8* %p, i32 1
Cost Model: Found an estimated cost of 0 for instruction:   %d = getelementptr i8, i8* %p, i32 3
Cost Model: Found an estimated cost of 1 for instruction:   %e = mul i32 1, 2
Cost Model: Found an estimated cost of 0 for instruction:   ret void
";
        let candidate = Candidate {
            call: &call,
            kinds: call.kinds(),
        };
        let lines = candidate
            .compare(ir, Answers::parse(report, Kind::Throughput).unwrap())
            .concat();
        let verdicts: Vec<_> = lines
            .iter()
            .map(|line| (line.operation(), line.agrees()))
            .collect();
        let expected = [
            ("getelementptr", true),
            ("getelementptr", false),
            ("getelementptr", false),
            ("mul", false),
            ("ret", true),
        ];
        assert_eq!(verdicts, expected);
    }
}
