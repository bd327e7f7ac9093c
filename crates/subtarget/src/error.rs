//! What can go wrong with a triple, a CPU or a feature.

/// A request that has no subtarget.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(
        "the architecture '{arch}' of the triple '{triple}' is not modelled; --opt PATH runs tests with a real opt"
    )]
    UnmodelledArchitecture { arch: String, triple: String },
    #[error("the triple '{triple}' does not belong to the {target} target")]
    WrongTarget {
        triple: String,
        target: crate::Target,
    },
    /// `help`, and `native` on a host that is no known CPU of the target.
    #[error("-mcpu={name} is not modelled for this target on this host: name a CPU")]
    UnmodelledCpu { name: String },
    /// `opt` stops too, for this reason, after printing these warnings.
    #[error("{reason}")]
    Fatal {
        reason: &'static str,
        warnings: Vec<Warning>,
    },
}

impl Error {
    /// What `opt` prints before it stops.
    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Fatal { warnings, .. } => warnings,
            _ => &[],
        }
    }

    /// A known name that is close to a mistyped one.
    pub fn suggestion(&self) -> Option<&'static str> {
        self.warnings().iter().find_map(Warning::suggestion)
    }
}

/// A name that `opt` ignores. It displays as `opt`'s own line.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    #[error("'{name}' is not a recognized processor for this target (ignoring processor)")]
    UnknownCpu {
        name: String,
        suggestion: Option<&'static str>,
    },
    #[error("'{name}' is not a recognized feature for this target (ignoring feature)")]
    UnknownFeature {
        name: String,
        suggestion: Option<&'static str>,
    },
}

impl Warning {
    /// A known name that is close to the unknown one.
    pub fn suggestion(&self) -> Option<&'static str> {
        match self {
            Self::UnknownCpu { suggestion, .. } | Self::UnknownFeature { suggestion, .. } => {
                *suggestion
            }
        }
    }
}

/// The known name that `name` is most likely a slip for.
pub(crate) fn nearest(
    name: &str,
    known: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let allowed_edits = name.len().div_ceil(4).min(3);
    known
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed_edits)
        .map(|candidate| (strsim::osa_distance(&name, candidate), candidate))
        .filter(|&(edits, _)| edits <= allowed_edits)
        .min()
        .map(|(_, candidate)| candidate)
}
