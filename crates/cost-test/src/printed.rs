//! What the cost printer prints.

use smallvec::SmallVec;

use crate::lines;
use crate::text::words;

const HEADERS: [(&str, &str); 2] = [
    (
        "Printing analysis 'Cost Model Analysis' for function '",
        "':",
    ),
    ("Cost Model for function '", "'"),
];

/// The report on one function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PrintedFunction<'a> {
    pub name: &'a [u8],
    pub header: &'a [u8],
    /// A line for each instruction, and more for one such as `switch`. Warnings are left out.
    pub lines: Vec<&'a [u8]>,
}

pub fn printed_functions(output: &[u8]) -> Vec<PrintedFunction<'_>> {
    let mut functions: Vec<PrintedFunction> = Vec::new();
    for line in lines(output).map(|line| line.text) {
        if line.starts_with(b"Cost Model: ") || line.starts_with(b" ") {
            if let Some(function) = functions.last_mut() {
                function.lines.push(line);
            }
        } else if let Some(name) = HEADERS.iter().find_map(|(before, after)| {
            line.strip_prefix(before.as_bytes())?
                .strip_suffix(after.as_bytes())
        }) {
            functions.push(PrintedFunction {
                name,
                header: line,
                lines: Vec::new(),
            });
        }
    }
    functions
}

/// A printed line, or a check that spells one out, in two parts.
///
/// ```
/// use costlit_cost_test::CostLine;
///
/// let line = CostLine::split(b"Cost Model: Found costs of 4 for:   ret void").unwrap();
/// assert_eq!((line.cost(), line.instruction), (&b"4"[..], &b"ret void"[..]));
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CostLine<'a> {
    /// All up to and including the colon in front of the instruction.
    pub head: &'a [u8],
    pub instruction: &'a [u8],
    /// All before ` for`.
    verdict: &'a [u8],
}

impl<'a> CostLine<'a> {
    pub fn split(line: &'a [u8]) -> Option<Self> {
        // Only after `for` or `instruction` is a colon worth a closer look.
        let mut colons = (1..line.len())
            .filter(|&at| line[at] == b':' && matches!(line[at - 1], b'r' | b'n' | ..=b' '));
        colons.find_map(|colon| {
            let before = &line[..colon];
            let before = before.strip_suffix(b" instruction").unwrap_or(before);
            Some(Self {
                verdict: before
                    .trim_ascii_end()
                    .strip_suffix(b" for")?
                    .trim_ascii_end(),
                head: &line[..=colon],
                instruction: line[colon + 1..].trim_ascii(),
            })
        })
    }

    /// What stands in the head before and after the cost.
    pub fn wording(&self) -> (&'a [u8], &'a [u8]) {
        let cost = self.cost();
        let start = cost.as_ptr().addr() - self.head.as_ptr().addr();
        (&self.head[..start], &self.head[start + cost.len()..])
    }

    /// The number, `Invalid`, or the four labelled costs of `-cost-kind=all`.
    pub fn cost(&self) -> &'a [u8] {
        // The lines are too short to repay setting up a searcher.
        let verdict = self.verdict;
        let is_of =
            |&end: &usize| verdict[..end].ends_with(b" o") && verdict.get(end + 1) == Some(&b' ');
        match memchr::memrchr_iter(b'f', verdict).find(is_of) {
            Some(end) => verdict[end + 1..].trim_ascii(),
            None => {
                let words = self.verdict.strip_suffix(b" cost").unwrap_or(self.verdict);
                words.rsplit(|&byte| byte == b' ').next().unwrap_or(words)
            }
        }
    }
}

/// Each cost that differs between two results of [`CostLine::cost`]: the label of its kind, if
/// there is one, then the cost before and after.
pub fn cost_changes<'a>(before: &'a [u8], after: &'a [u8]) -> impl Iterator<Item = [&'a [u8]; 3]> {
    let (before, after) = (kinds(before), kinds(after));
    let pairs = (0..before.len().max(after.len())).map(move |index| {
        let (old_label, old) = before[index.min(before.len() - 1)];
        let (new_label, new) = after[index.min(after.len() - 1)];
        [old_label.max(new_label), old, new]
    });
    pairs.filter(|[_, old, new]| old != new)
}

/// Labels and costs, of which there is at least one. A FileCheck expression stays whole.
fn kinds(cost: &[u8]) -> SmallVec<[(&[u8], &[u8]); 4]> {
    let mut kinds = SmallVec::new();
    for word in words(cost) {
        let Some(colon) = word.iter().position(|&byte| byte == b':') else {
            kinds.clear();
            break;
        };
        kinds.push((&word[..colon], &word[colon + 1..]));
    }
    if kinds.is_empty() {
        kinds.push((&b""[..], cost));
    }
    kinds
}
