//! A report as values. They serialize to the JSON of `docs/report-formats.md`, so their
//! names are a promise.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use costlit_cost_model::{CostKind, Price};
use costlit_ir::Inst;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use crate::comparison::Comparison;
use crate::remarks::Remark;
use crate::source_text::{SourceFile, SourceText};
use crate::total::Total;

/// A value for each column. Most reports have one column and many functions.
pub(crate) type ByColumn<Value> = SmallVec<[Value; 1]>;

/// The costs of some files of IR. Every list of costs or totals has one entry for each column.
#[derive(Debug, Serialize)]
pub struct Report {
    pub(crate) columns: Vec<Column>,
    pub(crate) subtargets: Vec<Subtarget>,
    pub(crate) files: Vec<File>,
    /// A step comes after the steps that it is made of.
    pub(crate) steps: Vec<Step>,
    pub(crate) comparison: Option<Comparison>,
    pub(crate) warnings: Vec<String>,
    /// The releases that moves were looked for in, if they were.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) traced_releases: Vec<u32>,
    /// The patterns that chose the functions.
    #[serde(skip)]
    pub(crate) filter: Vec<String>,
}

impl Report {
    /// What was ignored in the IR, such as an attribute that names an unknown CPU.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Says what a baseline knows each file by, where that is not its name.
    pub fn set_paths(&mut self, paths: impl Iterator<Item = Option<String>>) {
        for (file, path) in self.files.iter_mut().zip(paths) {
            file.path = path.unwrap_or_else(|| file.name.clone());
        }
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = (&File, &Function)> {
        (self.files.iter()).flat_map(|file| file.functions.iter().map(move |each| (file, each)))
    }
}

/// What the flags ask of one column.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Column {
    pub(crate) label: String,
    #[serde(serialize_with = "write_kind", deserialize_with = "read_kind")]
    pub(crate) kind: CostKind,
    pub(crate) cpu: Option<String>,
    pub(crate) features: Option<String>,
    pub(crate) target: Option<String>,
    pub(crate) llvm: Option<u32>,
    /// Under `--cpu all`, the other CPUs that give the same costs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) alike: Vec<String>,
}

/// The machine that a function was priced for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Subtarget {
    pub(crate) llvm: u32,
    pub(crate) triple: Option<Chosen<String>>,
    pub(crate) cpu: Option<Chosen<String>>,
    pub(crate) tune_cpu: Option<Chosen<String>>,
    pub(crate) vector_bits: Option<Chosen<u64>>,
    /// In the order in which they take effect.
    pub(crate) features: Vec<Features>,
    /// The name of the user's cost file.
    pub(crate) costs: Option<String>,
    /// The real `opt` that gave the costs.
    pub(crate) opt: Option<String>,
}

impl Subtarget {
    /// Enough to tell machines apart, whoever chose them.
    pub(crate) fn summary(&self) -> String {
        let architecture = self
            .triple
            .iter()
            .filter_map(|triple| triple.value.split('-').next());
        let cpu = self.cpu.iter().map(|cpu| cpu.value.as_str());
        let added = self
            .features
            .iter()
            .filter(|features| features.origin != "CPU");
        let words = architecture
            .chain(cpu)
            .chain(added.map(|features| features.summary.as_str()));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            "no target".to_owned()
        } else {
            words.join(" ")
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Chosen<Value> {
    pub(crate) value: Value,
    pub(crate) origin: &'static str,
}

/// The features that one origin changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Features {
    pub(crate) origin: &'static str,
    pub(crate) on: Vec<&'static str>,
    pub(crate) off: Vec<&'static str>,
    /// The few that say most about vectors, and a count of the rest.
    pub(crate) summary: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct File {
    pub(crate) name: String,
    /// What baselines know it by.
    #[serde(skip)]
    pub(crate) path: String,
    #[serde(serialize_with = "write_list")]
    pub(crate) totals: ByColumn<Total>,
    /// Dearest first.
    pub(crate) functions: Vec<Function>,
    pub(crate) source_text: SourceText,
    #[serde(skip)]
    pub(crate) source_files: BTreeMap<Arc<str>, SourceFile>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Function {
    pub(crate) symbol: Arc<str>,
    /// It shares the text of a symbol that is not mangled.
    pub(crate) name: Arc<str>,
    pub(crate) line: u32,
    pub(crate) source: Option<Source>,
    #[serde(serialize_with = "write_list")]
    pub(crate) subtargets: ByColumn<usize>,
    #[serde(serialize_with = "write_list")]
    pub(crate) totals: ByColumn<Total>,
    /// The value that each column takes `vscale` to have.
    #[serde(serialize_with = "write_list")]
    pub(crate) vscale: ByColumn<u32>,
    #[serde(skip)]
    pub(crate) outside: OwnCode,
    /// A loop comes before the loop around it.
    pub(crate) loops: Vec<Loop>,
    /// In the order written.
    pub(crate) blocks: Box<[Block]>,
    /// Those that are about none of its loops.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) remarks: Vec<Remark>,
}

impl Function {
    pub(crate) fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Loop {
    pub(crate) header: usize,
    pub(crate) parent: Option<usize>,
    pub(crate) source: Option<Source>,
    /// Those of the vector with the most lanes.
    pub(crate) lanes: Option<Lanes>,
    /// With the loops inside it.
    #[serde(serialize_with = "write_list")]
    pub(crate) totals: ByColumn<Total>,
    #[serde(flatten)]
    pub(crate) shape: Shape,
    #[serde(skip)]
    pub(crate) own: OwnCode,
    /// Without the loops inside it. A trip of unknown step counts as one element.
    pub(crate) per_element: Vec<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) remarks: Vec<Remark>,
}

/// The code of a function or a loop that is in no loop inside it.
#[derive(Clone, Debug, Default)]
pub(crate) struct OwnCode {
    pub(crate) totals: ByColumn<Total>,
    /// The part of each total that may only be there to set up those loops.
    pub(crate) set_up: ByColumn<i64>,
}

/// What a loop is to the loop of the source that it was made from.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Shape {
    pub(crate) role: Role,
    /// The loop that does most of the source loop's work, which may be this one.
    pub(crate) main: usize,
    /// How many elements a trip handles.
    pub(crate) step: Option<Lanes>,
    /// The lanes that a vector loop computes with.
    pub(crate) width: Option<Lanes>,
    /// How many trips it makes, if that is a constant.
    pub(crate) trips: Option<u64>,
    /// The least number of bytes that an address moves by on a trip.
    #[serde(skip)]
    pub(crate) stride: Option<u32>,
    /// How many elements its scalar form does on a trip, as it repeats its work that often.
    #[serde(skip)]
    pub(crate) copies: u32,
    /// How many source loops at its depth can run before it. Loops of one stage are alternatives.
    #[serde(skip)]
    pub(crate) stage: u32,
    /// The arguments and globals that it reads or writes through.
    #[serde(skip)]
    pub(crate) arrays: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    #[default]
    Main,
    /// A narrower vector loop for what the main loop leaves.
    Epilogue,
    /// A scalar loop for the last elements, or for arrays that overlap.
    Remainder,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Block {
    pub(crate) name: Arc<str>,
    #[serde(rename = "loop")]
    pub(crate) innermost_loop: Option<usize>,
    pub(crate) source: Option<Source>,
    #[serde(serialize_with = "write_list")]
    pub(crate) totals: ByColumn<Total>,
    pub(crate) instructions: Box<[Instruction]>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Instruction {
    pub(crate) line: u32,
    pub(crate) text: Box<str>,
    /// What it does to which type of element, at any width.
    #[serde(skip)]
    pub(crate) operation: Arc<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) source: Option<Source>,
    /// Where it was written, if it was inlined at `source`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) inlined: Option<Box<Source>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) lanes: Option<Lanes>,
    #[serde(serialize_with = "write_list")]
    pub(crate) costs: ByColumn<Cost>,
    #[serde(flatten)]
    pub(crate) reasons: Option<Box<Reasons>>,
}

/// What few of a large module's instructions have.
#[derive(Debug, Serialize)]
pub(crate) struct Reasons {
    /// The step that explains each cost, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) steps: Vec<usize>,
    /// By column, and then oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) moves: Vec<Move>,
}

/// A cost that differs between two releases, with none between them that could price it.
#[derive(Debug, Serialize)]
pub(crate) struct Move {
    /// The newest release's column for the machine and the kind.
    pub(crate) column: usize,
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) before: Cost,
    pub(crate) after: Cost,
    /// The two that explain those costs, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) steps: Vec<usize>,
}

impl Instruction {
    pub(crate) fn totals(&self) -> impl Iterator<Item = Total> {
        self.costs.iter().map(|cost| cost.0.into())
    }

    pub(crate) fn steps(&self) -> &[usize] {
        self.reasons.as_ref().map_or(&[], |reasons| &reasons.steps)
    }

    pub(crate) fn moves(&self) -> &[Move] {
        self.reasons.as_ref().map_or(&[], |reasons| &reasons.moves)
    }
}

/// Lines of the program that the IR was compiled from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Source {
    pub(crate) file: Arc<str>,
    pub(crate) line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last_line: Option<NonZeroU32>,
}

impl Source {
    pub(crate) fn at(file: Arc<str>, line: u32) -> Self {
        Self {
            file,
            line,
            last_line: None,
        }
    }
}

/// Without its folders.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A count of lanes or of elements, which may be a multiple of `vscale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Lanes {
    pub(crate) count: u32,
    pub(crate) scalable: bool,
}

impl Lanes {
    pub(crate) const ONE: Self = Self {
        count: 1,
        scalable: false,
    };

    /// Those of an instruction's result, or else of its first vector operand.
    pub(crate) fn of(inst: Inst) -> Option<Self> {
        let operands = (0..inst.operands().len()).map(|index| inst.operand_type(index));
        let mut types = std::iter::once(inst.ty()).chain(operands);
        let (count, scalable) = types.find_map(|ty| inst.module().ty(ty).shape())?;
        Some(Self { count, scalable })
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self {
            count: self.count.saturating_mul(other.count),
            scalable: self.scalable || other.scalable,
        }
    }

    /// The count on a machine with this `vscale`.
    pub(crate) fn at(self, vscale: u32) -> f64 {
        f64::from(self.count) * f64::from(if self.scalable { vscale } else { 1 })
    }
}

/// A number, `"Invalid"` or `"Unknown"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cost(pub(crate) Price);

/// Part of a calculation. If it has terms, its cost is their sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Step {
    pub(crate) cost: Cost,
    /// The questions and rules that led here, outermost first.
    pub(crate) labels: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) row: Option<Row>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Term {
    pub(crate) count: i64,
    pub(crate) step: usize,
}

/// The line of a cost file that gave a cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Row {
    pub(crate) text: String,
    pub(crate) file: String,
    pub(crate) line: u32,
    pub(crate) built_in: bool,
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Price::Valid(cost) => serializer.serialize_i64(cost),
            other => serializer.collect_str(&other),
        }
    }
}

fn write_list<S: Serializer>(list: &[impl Serialize], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(list)
}

fn write_kind<S: Serializer>(kind: &CostKind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(kind)
}

fn read_kind<'de, D: Deserializer<'de>>(deserializer: D) -> Result<CostKind, D::Error> {
    let name = String::deserialize(deserializer)?;
    name.parse()
        .map_err(|_| serde::de::Error::custom(format!("'{name}' is not a cost kind")))
}
