//! Why the model has no answer.

use crate::Release;

/// A question that the model refuses, so as not to guess.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{source}{}", hint(.source.suggestion()))]
    Subtarget {
        #[from]
        source: costlit_subtarget::Error,
    },
    #[error("the data layout is malformed: {0}")]
    Layout(String),
    #[error("{target} is not modelled for {release}; --opt PATH runs tests with a real opt")]
    Target { target: String, release: Release },
    #[error("{what} is not modelled for {target} on {release}")]
    Instruction {
        what: String,
        target: String,
        release: Release,
        line: u32,
    },
}

impl Error {
    /// The line of the IR that the error is about.
    pub fn line(&self) -> Option<u32> {
        match self {
            Self::Instruction { line, .. } => Some(*line),
            _ => None,
        }
    }

    /// What opt prints before it stops on the same input.
    pub fn warnings(&self) -> &[costlit_subtarget::Warning] {
        match self {
            Self::Subtarget { source } => source.warnings(),
            _ => &[],
        }
    }
}

fn hint(suggestion: Option<&str>) -> String {
    suggestion.map_or_else(String::new, |name| format!(" (did you mean '{name}'?)"))
}
