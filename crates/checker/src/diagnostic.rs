//! A message about a test.

use costlit_suite::Test;

use crate::render::from_here;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The line of the test that it is about.
    pub line: Option<usize>,
    /// Any lines after the first are details.
    pub message: String,
}

impl Diagnostic {
    pub fn note(line: Option<usize>, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, line, message.into())
    }

    pub fn warning(line: Option<usize>, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, line, message.into())
    }

    pub fn error(line: Option<usize>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, line, message.into())
    }

    fn new(severity: Severity, line: Option<usize>, message: String) -> Self {
        Self {
            severity,
            line,
            message,
        }
    }

    /// `path:line: severity: message`. A note about no line is only its message.
    pub fn render(&self, test: &Test) -> String {
        let message = self.message.trim_end().replace('\n', "\n  ");
        let severity = match self.severity {
            Severity::Note if self.line.is_none() => return message,
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{line}: {severity}: {message}", from_here(&test.path))
    }
}
