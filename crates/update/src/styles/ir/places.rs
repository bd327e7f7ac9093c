//! Where the checks go that are not inside a function.

use std::ops::Range;

use bstr::ByteSlice;
use costlit_cost_test::lines;

use crate::style::Site;
use crate::unused::list_start;

pub(super) struct Places {
    pub(super) variables: Site,
    /// The checks of all the functions, if they stand at the end of the file.
    pub(super) functions: Site,
    /// The checks of attribute groups and metadata.
    pub(super) tail: Site,
}

impl Places {
    pub(super) fn new(text: &[u8], defined: &[Site], functions_go_last: bool) -> Self {
        let end = list_start(text);
        let after = defined.last().map_or(0, |last| last.span.end);
        let before = defined.first().map_or(end, |first| first.span.start);
        let labels = text[after..end]
            .find("-LABEL:")
            .zip(text[after..end].rfind("-LABEL:"));
        let (variables, tail) = match labels {
            Some((first, last)) if functions_go_last => {
                let line_start =
                    |at: usize| text[..after + at].rfind_byte(b'\n').map_or(0, |it| it + 1);
                let first = line_start(first);
                let attributes = text[..first]
                    .lines_with_terminator()
                    .next_back()
                    .filter(|it| it.contains_str(": Function Attrs"));
                (
                    fenced(text, after..first - attributes.map_or(0, <[u8]>::len)),
                    fenced(text, line_start(last)..end),
                )
            }
            _ if functions_go_last || defined.is_empty() => {
                let all = fenced(text, after..end);
                let split = variables_end(text, all.clone());
                (all.start..split, split..all.end)
            }
            _ => (fenced(text, 0..before), fenced(text, after..end)),
        };
        let functions = variables.end.max(after)..tail.start;
        let site = |span: Range<usize>, separators, is_labelled| Site {
            name: Vec::new(),
            place: span.start,
            span,
            separators,
            is_labelled,
        };
        Self {
            functions: site(functions, &[";"], true),
            variables: site(variables, &[";."], false),
            tail: site(tail, &[";."], false),
        }
    }
}

/// From the first `;.` line of a stretch to its last, or else its very end.
fn fenced(text: &[u8], stretch: Range<usize>) -> Range<usize> {
    let mut fences = lines(&text[stretch.clone()]).filter(|line| line.text.trim_ascii() == b";.");
    match fences.next() {
        Some(first) => {
            stretch.start + first.start..stretch.start + fences.last().unwrap_or(first).end
        }
        None => stretch.end..stretch.end,
    }
}

/// Where the checks of variables and their last fence end, if a stretch starts with any.
fn variables_end(text: &[u8], stretch: Range<usize>) -> usize {
    let mut end = 0;
    let mut follows_variable = false;
    for line in lines(&text[stretch.clone()]) {
        let is_variable = line
            .text
            .split_once_str(": ")
            .is_some_and(|(_, pattern)| pattern.starts_with(b"@"));
        if is_variable || follows_variable && line.text.trim_ascii() == b";." {
            end = line.end;
        }
        follows_variable = is_variable;
    }
    stretch.start + end
}
