//! Says which part of the output a line belongs to.

use bstr::ByteSlice;
use costlit_check_engine::syntax::Kind;

use crate::Comparison;
use crate::search::Outcome;

/// The lines at which a function starts or ends, and those that labels matched.
pub(crate) struct Headings {
    functions: Vec<(usize, Option<String>)>,
    labels: Vec<(usize, String)>,
}

impl Headings {
    pub(crate) fn new(comparison: &Comparison) -> Self {
        let (plan, output) = (comparison.plan, comparison.output);
        let boundary = |line: usize| match output.line(line) {
            b"}" => Some((line, None)),
            text => Some((line, Some(function_name(text)?.as_bstr().to_string()))),
        };
        let label = |step: usize| {
            let node = comparison.reading.node(step);
            let is_label =
                plan.kind_at(step) == Some(Kind::Label) && matches!(node.outcome, Outcome::Matched);
            let range = node.found.as_ref().filter(|_| is_label)?.range.clone();
            Some((
                output.line_at(range.start),
                output.text[range].trim_ascii().as_bstr().to_string(),
            ))
        };
        Self {
            functions: (0..output.line_count()).filter_map(boundary).collect(),
            labels: (0..plan.steps.len()).filter_map(label).collect(),
        }
    }

    pub(crate) fn at(&self, line: usize) -> Option<String> {
        match last_up_to(&self.functions, line) {
            Some(Some(name)) => Some(format!("in function '{name}'")),
            _ => last_up_to(&self.labels, line).map(|label| format!("under '{label}'")),
        }
    }
}

fn last_up_to<Entry>(entries: &[(usize, Entry)], line: usize) -> Option<&Entry> {
    let count = entries.partition_point(|(start, _)| *start <= line);
    entries[..count].last().map(|(_, entry)| entry)
}

/// The function that a line starts in an analysis, in LLVM IR, in MLIR or in commented assembly.
fn function_name(line: &[u8]) -> Option<&[u8]> {
    if line.starts_with(b"Printing analysis ") || line.starts_with(b"Cost Model for ") {
        let (_, rest) = line.split_once_str("for function '")?;
        return Some(rest.rsplit_once_str("'")?.0);
    }
    if line.starts_with(b"define ") || line.trim_ascii_start().starts_with(b"func.func ") {
        return Some(line.split_once_str("@")?.1.split_once_str("(")?.0);
    }
    let (label, comment) = line.split_once_str(": ")?;
    let name = comment.rsplit_once_str("@")?.1;
    (label.strip_prefix(b"_") == Some(name) || label == name).then_some(name)
}
