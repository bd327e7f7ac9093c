//! What a report is asked for.

use std::sync::Arc;

use costlit_cost_model::{CostKind, Release, Settings, UserRows};
use costlit_ir::Inst;

use crate::report::Column;
use crate::{Opt, Remarks};

/// One file of IR.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input<'a> {
    pub name: &'a str,
    pub text: &'a [u8],
    /// The release that answers when the question names none.
    pub release: Release,
    /// Rows that win over the built-in ones, with the name that they were parsed under.
    pub rows: Option<(String, Arc<UserRows>)>,
    /// What the question's real `opt` printed for each of its calls.
    pub printed: &'a [String],
}

impl<'a> Input<'a> {
    pub fn new(name: &'a str, text: &'a [u8]) -> Self {
        Self {
            name,
            text,
            release: Release::default(),
            rows: None,
            printed: &[],
        }
    }
}

/// A report has a column for each combination of the releases, machines and kinds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    pub releases: Vec<Release>,
    /// Each replaces the functions' own CPU and features.
    pub cpus: Vec<String>,
    /// Throughput, if empty.
    pub kinds: Vec<CostKind>,
    /// Triples that replace the module's.
    pub targets: Vec<String>,
    /// Switches such as `+avx2,-fma`, which apply last.
    pub features: Option<String>,
    /// Names, or parts of names, of the functions to report on. All of them, if empty.
    pub functions: Vec<String>,
    pub explain: Option<Instructions>,
    /// Find the releases, from the oldest to the newest that is named, in which each cost moved.
    pub traces_moves: bool,
    /// Keep only the instructions that moved or are explained. The others are most of a report's
    /// memory, and no total needs them.
    pub omits_instructions: bool,
    pub remarks: Option<Arc<Remarks>>,
    /// Gives the costs in place of the model.
    pub opt: Option<Opt>,
    /// CPUs that stand for others, which give the same costs.
    pub(crate) alike: Vec<(String, Vec<String>)>,
}

/// A choice of instructions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    All,
    /// Those that one of these names: a line of the IR, a `%value`, an opcode or an intrinsic.
    Named(Vec<String>),
}

impl Instructions {
    pub(crate) fn include(&self, inst: Inst) -> bool {
        match self {
            Self::All => true,
            Self::Named(names) => names.iter().any(|name| is_named(inst, name)),
        }
    }
}

fn is_named(inst: Inst, name: &str) -> bool {
    if let Some(value) = name.strip_prefix('%') {
        return !value.is_empty() && inst.name() == value.trim_matches('"');
    }
    let bare = |name: &'_ str| name.strip_prefix("llvm.").unwrap_or(name).to_owned();
    name.parse() == Ok(inst.line())
        || name == inst.opcode().name()
        || inst
            .intrinsic()
            .is_some_and(|intrinsic| bare(intrinsic) == bare(name))
}

impl Question {
    pub(crate) fn columns(&self) -> Vec<Column> {
        let (releases, machines, kinds) =
            (axis(&self.releases), self.machines(), axis(&self.kinds));
        let mut columns = Vec::new();
        for release in &releases {
            for machine in &machines {
                let alike = self
                    .alike
                    .iter()
                    .find(|(cpu, _)| Some(cpu) == machine.cpu.as_ref());
                let alike = alike.map(|(_, others)| others.clone()).unwrap_or_default();
                for kind in &kinds {
                    let kind = kind.unwrap_or(CostKind::Throughput);
                    let name = machine.name_among(&machines);
                    let is_lone = releases.len() == 1 && name.is_none();
                    let words = [
                        release
                            .filter(|_| releases.len() > 1)
                            .map(|release| release.to_string()),
                        name.filter(|_| machines.len() > 1 || kinds.len() == 1),
                        (!alike.is_empty()).then(|| format!("+{}", alike.len())),
                        (kinds.len() > 1 || is_lone).then(|| kind.to_string()),
                    ];
                    let of_opt = self.opt.as_ref().map(|opt| opt.release);
                    columns.push(Column {
                        label: words.into_iter().flatten().collect::<Vec<_>>().join(" "),
                        kind,
                        cpu: machine.cpu.clone(),
                        features: self.features.clone(),
                        target: machine.target.clone(),
                        llvm: of_opt.or(release.map(Release::number)),
                        alike: alike.clone(),
                    });
                }
            }
        }
        columns
    }
}

/// Each value once, or a single `None` if there are none.
pub(crate) fn axis<Value: Clone + PartialEq>(values: &[Value]) -> Vec<Option<Value>> {
    if values.is_empty() {
        return vec![None];
    }
    let firsts = values
        .iter()
        .enumerate()
        .filter(|&(at, value)| !values[..at].contains(value));
    firsts.map(|(_, value)| Some(value.clone())).collect()
}

impl Column {
    pub(crate) fn settings(&self, input: &Input) -> Settings {
        let mut settings = Settings::default();
        settings.release = self
            .llvm
            .and_then(Release::from_number)
            .unwrap_or(input.release);
        settings.triple.clone_from(&self.target);
        settings.cpu.clone_from(&self.cpu);
        settings.features.clone_from(&self.features);
        settings.ignore_function_cpu = self.cpu.is_some();
        settings.user_rows = input.rows.as_ref().map(|(_, rows)| Arc::clone(rows));
        settings
    }
}
