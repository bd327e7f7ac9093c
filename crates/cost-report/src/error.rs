//! Why there is no report.

/// A message for the user, with the file and line where there are any.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// IR that cannot be read, or that the model has no answer for.
    #[error("{place}: {cause}")]
    Input { place: String, cause: String },
    /// A name that nothing has, or another question that cannot be asked.
    #[error("{0}")]
    Question(String),
    /// A baseline that cannot be read, or that does not fit the report.
    #[error("{0}")]
    Baseline(String),
}

impl Error {
    pub(crate) fn in_file(file: &str, cause: impl Into<String>) -> Self {
        Self::Input {
            place: file.to_owned(),
            cause: cause.into(),
        }
    }

    pub(crate) fn of_ir(file: &str, error: &costlit_ir::ParseError) -> Self {
        let text = error.to_string();
        let excerpt = text.find('\n').map_or("", |newline| &text[newline..]);
        Self::Input {
            place: match error.line {
                0 => file.to_owned(),
                line => format!("{file}:{line}:{}", error.column),
            },
            cause: format!("{}{excerpt}", error.message),
        }
    }

    pub(crate) fn of_model(file: &str, error: &costlit_cost_model::Error) -> Self {
        let line = error
            .line()
            .map_or_else(String::new, |line| format!(":{line}"));
        Self::Input {
            place: format!("{file}{line}"),
            cause: error.to_string(),
        }
    }
}

/// The end of a message that offers a better name.
pub(crate) fn hint(suggestion: Option<&str>) -> String {
    suggestion.map_or_else(String::new, |name| format!("; did you mean '{name}'?"))
}
