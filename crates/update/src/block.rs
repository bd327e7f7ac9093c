//! Writes one block of checks, or corrects one with as few changes as possible.

use costlit_check_engine::LineMatcher;
use costlit_check_engine::Options;
use costlit_check_engine::syntax::directives;
use costlit_cost_test::{Block, Check, CostLine, Edit, same_words};
use similar::{Algorithm, capture_diff_slices};

use crate::Tally;

/// How the checks of one file are spelled.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) newline: &'static str,
    /// Filtered lines are not neighbours in the output, so they cannot be `-NEXT`.
    pub(crate) is_filtered: bool,
}

impl Style {
    pub(crate) fn block(self, prefix: &str, function: &[u8], lines: &[&[u8]]) -> Vec<u8> {
        let mut out = Vec::with_capacity(lines.iter().map(|line| line.len() + 32).sum());
        out.extend(format!("; {prefix}-LABEL: ").bytes());
        out.extend(label(function));
        out.extend(self.newline.bytes());
        lines
            .iter()
            .for_each(|line| self.write_check(prefix, line, &mut out));
        out.push(b';');
        out.extend(self.newline.bytes());
        out
    }

    fn write_check(self, prefix: &str, line: &[u8], out: &mut Vec<u8>) {
        let suffix = if self.is_filtered { ":  " } else { "-NEXT:  " };
        let indent = if line.starts_with(b" ") { "  " } else { "" };
        for part in ["; ", prefix, suffix, indent] {
            out.extend_from_slice(part.as_bytes());
        }
        write_pattern(line, out);
        out.extend_from_slice(self.newline.as_bytes());
    }
}

fn label(function: &[u8]) -> Vec<u8> {
    [b"'", &pattern(function)[..], b"'"].concat()
}

fn pattern(line: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    write_pattern(line, &mut out);
    out
}

/// One space stands for many, and what FileCheck would take for a regex or variable is escaped.
fn write_pattern(line: &[u8], out: &mut Vec<u8>) {
    let mut rest = line.trim_ascii();
    let is_special = |pair: &[u8]| pair[0] == pair[1] && matches!(pair[0], b' ' | b'{' | b'[');
    while let Some(position) = rest.windows(2).position(is_special) {
        let byte = rest[position];
        let count = rest[position..]
            .iter()
            .take_while(|&&other| other == byte)
            .count();
        out.extend_from_slice(&rest[..position]);
        match byte {
            b' ' => out.push(byte),
            _ => out.extend([b"{{", &[b'\\', byte].repeat(count)[..], b"}}"].concat()),
        }
        rest = &rest[position + count..];
    }
    out.extend_from_slice(rest);
}

/// A check and a printed line, each split into its cost and its instruction if it has a cost.
struct Pair<'a> {
    check: &'a Check<'a>,
    line: &'a [u8],
    parts: (Option<CostLine<'a>>, Option<CostLine<'a>>),
}

impl<'a> Pair<'a> {
    /// `None` unless they name the same instruction.
    fn new((check, line): (&'a Check<'a>, &&'a [u8])) -> Option<Self> {
        let pair = Self::whatever_they_name(check, line);
        let named = |part: Option<CostLine<'a>>, whole| part.map_or(whole, |part| part.instruction);
        let (old, new) = pair.parts;
        same_words(named(old, check.pattern), named(new, line)).then_some(pair)
    }

    fn whatever_they_name(check: &'a Check<'a>, line: &'a [u8]) -> Self {
        let parts = (CostLine::split(check.pattern), CostLine::split(line));
        Self { check, line, parts }
    }
}

/// Brings an existing block up to date.
pub(crate) struct Corrector<'a> {
    pub(crate) style: Style,
    /// The options of a call that enables the block.
    pub(crate) options: &'a Options,
    pub(crate) edits: &'a mut Vec<Edit>,
    pub(crate) tally: &'a mut Tally,
}

impl Corrector<'_> {
    pub(crate) fn correct(&mut self, block: &Block, function: &[u8], lines: &[&[u8]]) {
        let label = label(function);
        if block.label.pattern != label {
            self.edits.push(Edit::replace(
                block.label.line.range_of(block.label.pattern),
                label,
            ));
        }
        let checks = &block.checks;
        if checks.len() == lines.len()
            && let Some(pairs) = checks
                .iter()
                .zip(lines)
                .map(Pair::new)
                .collect::<Option<Vec<_>>>()
        {
            return pairs.into_iter().for_each(|pair| self.correct_cost(pair));
        }
        let old: Vec<&[u8]> = checks
            .iter()
            .map(|check| instruction(check.pattern))
            .collect();
        let new: Vec<&[u8]> = lines.iter().map(|line| instruction(line)).collect();
        for operation in capture_diff_slices(Algorithm::Patience, &old, &new) {
            let (_, old, new) = operation.as_tag_tuple();
            let end = checks[..old.end].last().unwrap_or(&block.label).line.end;
            self.correct_stretch(block.prefix, &checks[old], &lines[new], end);
        }
    }

    /// Pairs checks with lines in order. What is left over is removed, or inserted at `end`.
    fn correct_stretch(&mut self, prefix: &str, checks: &[Check], lines: &[&[u8]], end: usize) {
        for (check, line) in checks.iter().zip(lines) {
            if let Some(pair) = Pair::new((check, line)) {
                self.correct_cost(pair);
            } else if !self.is_matching_regex(check, check.pattern, line) {
                self.correct_line(check, line);
            }
        }
        for check in checks.iter().skip(lines.len()) {
            self.edits.push(Edit::remove(check.line.range()));
        }
        let mut added = Vec::new();
        for line in lines.iter().skip(checks.len()) {
            self.style.write_check(prefix, line, &mut added);
        }
        if !added.is_empty() {
            self.edits.push(Edit::insert(end, added));
        }
    }

    /// Keeps a regex that someone put in the instruction, if it still matches.
    fn correct_line(&mut self, check: &Check, line: &[u8]) {
        let pair = Pair::whatever_they_name(check, line);
        if let (Some(old), Some(new)) = pair.parts
            && self.is_matching_regex(check, old.instruction, new.instruction)
        {
            return self.correct_cost(pair);
        }
        self.edits.push(Edit::replace(
            check.line.range_of(check.pattern),
            pattern(line),
        ));
    }

    fn correct_cost(&mut self, Pair { check, line, parts }: Pair) {
        let (old, new) = match parts {
            (Some(old), Some(new)) => (old, new),
            (None, None) => return,
            _ => {
                return self.edits.push(Edit::replace(
                    check.line.range_of(check.pattern),
                    pattern(line),
                ));
            }
        };
        if same_words(old.head, new.head) || self.is_matching_regex(check, old.head, new.head) {
            return;
        }
        let (old_cost, new_cost) = (old.cost(), new.cost());
        self.tally.record(old_cost, new_cost);
        let (cost, head) = (check.line.range_of(old_cost), check.line.range_of(old.head));
        let (before, after) = (
            &old.head[..cost.start - head.start],
            &old.head[cost.end - head.start..],
        );
        let between = (new.head.strip_prefix(before)).and_then(|rest| rest.strip_suffix(after));
        let only_cost_differs =
            between == Some(new_cost) || same_words(&[before, new_cost, after].concat(), new.head);
        self.edits.push(match only_cost_differs {
            true => Edit::replace(cost, new_cost),
            false => Edit::replace(head, new.head),
        });
    }

    fn is_matching_regex(&self, check: &Check, pattern: &[u8], line: &[u8]) -> bool {
        let opens_block = |at: usize| pattern.get(at + 1) == Some(&pattern[at]);
        if !memchr::memchr2_iter(b'{', b'[', pattern).any(opens_block) {
            return false;
        }
        let text = [check.word, b": ", pattern].concat();
        let found = directives(&text, self.options);
        let matches = |directive| LineMatcher::new(self.options).matches(&text, directive, line);
        // Where another line's variable leaves no answer, the final verification decides.
        found
            .first()
            .is_some_and(|directive| matches(directive) != Some(false))
    }
}

fn instruction(line: &[u8]) -> &[u8] {
    CostLine::split(line).map_or(line.trim_ascii(), |line| line.instruction)
}
