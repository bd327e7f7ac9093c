//! What a run asks of the model, as opt's flags would say it.

use std::sync::Arc;

use costlit_cost_tables::UserRows;
use costlit_release::{Behaviour, Release};

/// The release, the target and the flags that costs depend on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    pub release: Release,
    /// `-mtriple`: replaces the module's triple.
    pub triple: Option<String>,
    /// `-data-layout`: replaces the module's data layout.
    pub data_layout: Option<String>,
    /// `-mcpu`.
    pub cpu: Option<String>,
    /// `-mtune`.
    pub tune_cpu: Option<String>,
    /// `-mattr`, comma separated.
    pub features: Option<String>,
    /// Disregard each function's `target-cpu`, `tune-cpu` and `target-features`.
    pub ignore_function_cpu: bool,
    pub intrinsic_strategy: IntrinsicStrategy,
    /// Every other flag that can change a cost, such as `fp-contract`, by its name without dashes.
    pub flags: Flags,
    /// Rows that win over the built-in ones.
    pub user_rows: Option<Arc<UserRows>>,
}

/// `-intrinsic-cost-strategy`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IntrinsicStrategy {
    #[default]
    InstructionCost,
    IntrinsicCost,
    /// Look at the types of the arguments, and not at their values.
    TypeBased,
}

/// A flag of opt.
#[derive(Debug)]
pub struct Flag {
    /// Without dashes.
    pub name: &'static str,
    pub takes: Takes,
    pub releases: Behaviour,
}

impl Flag {
    pub const fn new(name: &'static str, takes: Takes) -> Self {
        Self {
            name,
            takes,
            releases: Behaviour::ALWAYS,
        }
    }

    pub const fn within(self, releases: Behaviour) -> Self {
        Self { releases, ..self }
    }
}

/// The values of a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// A switch. It may still be given `=true` or `=false`.
    Nothing,
    Text,
    Number,
    SignedNumber,
    /// Choices, separated by spaces.
    OneOf(&'static str),
    /// A name that `-march` knows.
    Architecture,
}

/// Flags by name. A switch has the value `true` or `false`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(Vec<(String, String)>);

impl Flags {
    /// A later value replaces an earlier one.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.0.push((name.into(), value.into()));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .rev()
            .find(|(known, _)| known == name)
            .map(|(_, value)| value.as_str())
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.get(name) == Some("true")
    }

    pub(crate) fn number(&self, name: &str) -> Option<u32> {
        self.get(name)?.parse().ok()
    }
}
