//! One directive, prepared to be tried on many lines with and without its cost.

use bstr::ByteSlice;
use costlit_check_engine::LineMatcher;
use costlit_check_engine::syntax::Directive;

pub(crate) struct Expectation<'a, 'e> {
    pub(crate) directive: &'e Directive<'a>,
    pub(crate) pattern: &'a [u8],
    /// The part of the pattern that states a cost.
    pub(crate) cost: Option<&'a [u8]>,
    whole: Literals,
    after_cost: Option<Literals>,
    checks: &'a [u8],
    matcher: &'e LineMatcher<'e>,
}

impl<'a, 'e> Expectation<'a, 'e> {
    pub(crate) fn new(
        checks: &'a [u8],
        directive: &'e Directive<'a>,
        matcher: &'e LineMatcher<'e>,
    ) -> Self {
        let pattern = &checks[directive.pattern.clone()];
        let (cost, rest) = split_cost(pattern).unzip();
        let literals = |text| Literals::of(text, directive.is_literal);
        Self {
            directive,
            pattern,
            cost,
            whole: literals(pattern),
            after_cost: rest.map(literals),
            checks,
            matcher,
        }
    }

    /// `line` is [`normalized`]. A variable from another line is taken to match.
    pub(crate) fn matches(&self, line: &[u8]) -> bool {
        self.whole.are_in(line)
            && (self.whole.is_exact
                || self.matcher.matches(self.checks, self.directive, line) != Some(false))
    }

    pub(crate) fn matches_but_for_cost(&self, line: &[u8]) -> bool {
        line.starts_with(b"Cost Model:")
            && self
                .after_cost
                .as_ref()
                .is_some_and(|rest| rest.are_in(line))
    }
}

/// With one space for each run of spaces and tabs.
pub(crate) fn normalized(text: &[u8]) -> Vec<u8> {
    let mut text: Vec<u8> = text
        .iter()
        .map(|&byte| if byte == b'\t' { b' ' } else { byte })
        .collect();
    text.dedup_by(|byte, previous| *byte == b' ' && *previous == b' ');
    text
}

/// The text between a pattern's regexes and variables, which is far quicker to look for.
struct Literals {
    pieces: Vec<Vec<u8>>,
    /// Nothing but `{{.*}}` stands between them.
    is_exact: bool,
}

impl Literals {
    fn of(mut pattern: &[u8], is_literal: bool) -> Self {
        let mut literals = Self {
            pieces: Vec::new(),
            is_exact: true,
        };
        while let Some(start) = block_start(pattern).filter(|_| !is_literal) {
            let (block, rest) = pattern[start..].split_at(block_length(&pattern[start..]));
            literals.pieces.push(normalized(&pattern[..start]));
            literals.is_exact &= block == b"{{.*}}";
            pattern = rest;
        }
        literals.pieces.push(normalized(pattern));
        literals
    }

    fn are_in(&self, line: &[u8]) -> bool {
        self.pieces
            .iter()
            .try_fold(line, |rest, piece| {
                Some(&rest[rest.find(piece)? + piece.len()..])
            })
            .is_some()
    }
}

fn block_start(pattern: &[u8]) -> Option<usize> {
    pattern
        .windows(2)
        .position(|pair| matches!(pair, b"{{" | b"[["))
}

/// The length of the `{{regex}}` or `[[variable]]` that `text` starts with.
fn block_length(text: &[u8]) -> usize {
    let closer = if text.starts_with(b"{") { b'}' } else { b']' };
    let end = text.find([closer; 2]).unwrap_or(text.len());
    end + text[end..]
        .iter()
        .take_while(|&&byte| byte == closer)
        .count()
}

/// The cost that a pattern states, and all that follows it.
fn split_cost(pattern: &[u8]) -> Option<(&[u8], &[u8])> {
    let Some((_, rest)) = pattern
        .split_once_str("cost of ")
        .or_else(|| pattern.split_once_str("costs of "))
    else {
        let start = pattern
            .find("Invalid cost")
            .or_else(|| pattern.find("Unknown cost"))?;
        return pattern[start..].split_once_str(" cost");
    };
    let rest = rest.trim_ascii_start();
    let length = match rest.starts_with(b"[[#") {
        true => block_length(rest),
        false => {
            let before_block = &rest[..block_start(rest).unwrap_or(rest.len())];
            let words = before_block
                .split_inclusive(|&byte| byte == b' ')
                .take_while(|word| is_cost(word));
            rest[..words.map(<[u8]>::len).sum()].trim_ascii_end().len()
        }
    };
    (length > 0).then(|| rest.split_at(length))
}

/// A number or `Invalid`, perhaps with a label as in `Lat:4`.
fn is_cost(word: &[u8]) -> bool {
    let value = word
        .rsplit_once_str(":")
        .map_or(word, |(_, value)| value)
        .trim_ascii();
    value == b"Invalid" || value.last().is_some_and(u8::is_ascii_digit)
}
