//! What is asked of a catalog, and what it answers.

use std::fmt;

use crate::{FeatureSet, Triple, Warning};

/// The flags and function attributes that choose a subtarget.
///
/// An empty flag is an absent one, as it is for `opt`. An empty attribute is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Request<'a> {
    pub triple: &'a Triple,
    /// `-mcpu`.
    pub cpu_flag: &'a str,
    /// Every `-mattr`, joined with commas.
    pub features_flag: &'a str,
    /// `-mtune`.
    pub tune_flag: &'a str,
    /// The `target-cpu` attribute.
    pub function_cpu: Option<&'a str>,
    /// The `tune-cpu` attribute.
    pub function_tune_cpu: Option<&'a str>,
    /// The `target-features` attribute.
    pub function_features: Option<&'a str>,
    /// Whether the `use-soft-float` attribute is `"true"`.
    pub soft_float: bool,
}

impl<'a> Request<'a> {
    /// A request with no flags and no attributes, to fill in with `..Request::new(&triple)`.
    pub fn new(triple: &'a Triple) -> Self {
        Self {
            triple,
            cpu_flag: "",
            features_flag: "",
            tune_flag: "",
            function_cpu: None,
            function_tune_cpu: None,
            function_features: None,
            soft_float: false,
        }
    }

    pub(crate) fn without_attributes(self) -> Self {
        Self {
            cpu_flag: self.cpu_flag,
            features_flag: self.features_flag,
            tune_flag: self.tune_flag,
            ..Self::new(self.triple)
        }
    }
}

/// The machine that one function is compiled for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subtarget {
    /// Every feature that is on, tuning features included.
    pub features: FeatureSet,
    pub cpu: Choice,
    pub tune_cpu: Choice,
    /// What `opt` prints when it first meets this subtarget, in order and with its repeats.
    pub warnings: Vec<Warning>,
}

/// The name of a CPU, and who chose it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub name: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Flag,
    Attribute,
    TripleDefault,
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Flag => "flag",
            Self::Attribute => "function attribute",
            Self::TripleDefault => "default of the triple",
        })
    }
}
