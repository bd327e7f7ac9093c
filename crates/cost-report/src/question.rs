//! What a report is asked for.

use std::sync::Arc;

use costlit_cost_model::{CostKind, Release, Settings, UserRows};
use costlit_ir::Inst;

use crate::report::Column;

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
}

impl<'a> Input<'a> {
    pub fn new(name: &'a str, text: &'a [u8]) -> Self {
        Self {
            name,
            text,
            release: Release::default(),
            rows: None,
        }
    }
}

/// A report has a column for each combination of the releases, CPUs and kinds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    pub releases: Vec<Release>,
    /// Each replaces the functions' own CPU and features.
    pub cpus: Vec<String>,
    /// Throughput, if empty.
    pub kinds: Vec<CostKind>,
    /// A triple that replaces the module's.
    pub target: Option<String>,
    /// Switches such as `+avx2,-fma`, which apply last.
    pub features: Option<String>,
    /// Names, or parts of names, of the functions to report on. All of them, if empty.
    pub functions: Vec<String>,
    pub explain: Option<Instructions>,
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
        let (releases, cpus, kinds) = (axis(&self.releases), axis(&self.cpus), axis(&self.kinds));
        let mut columns = Vec::new();
        for release in &releases {
            for cpu in &cpus {
                for kind in &kinds {
                    let kind = kind.unwrap_or(CostKind::Throughput);
                    let is_lone = releases.len() == 1 && cpu.is_none();
                    let words = [
                        release
                            .filter(|_| releases.len() > 1)
                            .map(|release| release.to_string()),
                        cpu.clone().filter(|_| cpus.len() > 1 || kinds.len() == 1),
                        (kinds.len() > 1 || is_lone).then(|| kind.to_string()),
                    ];
                    columns.push(Column {
                        label: words.into_iter().flatten().collect::<Vec<_>>().join(" "),
                        kind,
                        cpu: cpu.clone(),
                        features: self.features.clone(),
                        target: self.target.clone(),
                        llvm: release.map(Release::number),
                    });
                }
            }
        }
        columns
    }
}

/// Each value once, or a single `None` if there are none.
fn axis<Value: Clone + PartialEq>(values: &[Value]) -> Vec<Option<Value>> {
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
