//! The one pass over a file: it sorts comments into directives that run and all the rest.

use costlit_cost_test::{Line, is_word_byte, lines};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::enabled::Enabled;
use crate::suffix;

/// A comment that starts with a word.
#[derive(Clone, Copy)]
pub(crate) struct Comment<'a> {
    pub(crate) line: Line<'a>,
    pub(crate) word: &'a str,
    /// The word and the rest of the line.
    pub(crate) text: &'a [u8],
}

impl<'a> Comment<'a> {
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.word.len()..]
    }

    /// A test that checks its own text has lines of input, each perhaps with a directive beside it.
    pub(crate) fn is_input(&self, enabled: &Enabled) -> bool {
        let is_directive = |word: &[u8]| {
            let word = word
                .strip_suffix(b":")
                .and_then(|word| str::from_utf8(word).ok());
            word.is_some_and(|word| enabled.directive(word).is_some())
        };
        let has_no_leader = self.line.text.trim_ascii_start().len() == self.text.len();
        has_no_leader && self.rest().split(u8::is_ascii_whitespace).any(is_directive)
    }

    /// What follows the colon, if the word has one.
    pub(crate) fn pattern(&self) -> Option<&'a [u8]> {
        pattern_after(self.rest())
    }
}

#[derive(Default)]
pub(crate) struct Scan<'a> {
    /// Comments that are not directives of an enabled prefix.
    pub(crate) others: Vec<Comment<'a>>,
    /// The prefixes that `others` use with a well-formed suffix.
    pub(crate) other_prefixes: FxHashSet<&'a str>,
    /// For each enabled prefix, whether a comment starts with one of its directives.
    pub(crate) has_checks: Vec<bool>,
    /// Each `define` line's number, and the enabled prefixes with checks up to the next.
    pub(crate) functions: Vec<(usize, Vec<usize>)>,
    /// For each line, whether it holds a directive that runs.
    is_directive: Vec<bool>,
}

impl Scan<'_> {
    pub(crate) fn is_beside_directive(&self, line: usize) -> bool {
        [line.wrapping_sub(2), line]
            .iter()
            .any(|&index| self.is_directive.get(index) == Some(&true))
    }

    fn note_directive(&mut self, prefix: usize, pattern: &[u8]) {
        self.has_checks[prefix] = true;
        if let Some((_, prefixes)) = self.functions.last_mut()
            && prefixes.last() != Some(&prefix)
            && pattern.trim_ascii() != b"{{.*}}"
        {
            prefixes.push(prefix);
        }
    }
}

pub(crate) fn scan<'a>(text: &'a [u8], enabled: &Enabled) -> Scan<'a> {
    let mut scan = Scan {
        has_checks: vec![false; enabled.prefixes.len()],
        ..Scan::default()
    };
    let mut known: FxHashMap<&str, Option<usize>> = FxHashMap::default();
    // Most lines of a generated test start just as the line before, and tell nothing new.
    let mut repeated: Option<&[u8]> = None;
    for line in lines(text) {
        if repeated.is_none_or(|start| !line.text.starts_with(start)) {
            repeated = None;
            if line.text.starts_with(b"define ") {
                scan.functions.push((line.number, Vec::new()));
            }
            if let Some(comment) = comment_on(line) {
                let prefix = *known
                    .entry(comment.word)
                    .or_insert_with(|| enabled.directive(comment.word));
                match prefix.zip(comment.pattern()) {
                    Some((prefix, pattern)) => {
                        scan.note_directive(prefix, pattern);
                        repeated = Some(&line.text[..line.text.len() - pattern.len()]);
                    }
                    None => {
                        scan.other_prefixes.extend(suffix::strip(comment.word));
                        scan.others.push(comment);
                    }
                }
            }
        }
        scan.is_directive.push(repeated.is_some());
    }
    scan
}

fn comment_on(line: Line<'_>) -> Option<Comment<'_>> {
    let is_leader = |byte: &u8| matches!(byte, b';' | b'#' | b'/' | b'*' | b'!' | b' ' | b'\t');
    let code = line.text.trim_ascii_start();
    let comment = match code {
        [b';' | b'#' | b'A'..=b'Z', ..] | [b'/', b'/' | b'*', ..] => code,
        [b'*' | b'!', b' ', ..] => code,
        [b'@', b' ', rest @ ..] | [b'-', b'-', b' ', rest @ ..] => rest,
        _ => &code[memchr::memchr(b';', code)?..],
    };
    let text = &comment[comment.iter().take_while(|byte| is_leader(byte)).count()..];
    let length = text.iter().take_while(|&&byte| is_word_byte(byte)).count();
    let word = str::from_utf8(&text[..length]).ok()?;
    (length > 0).then_some(Comment { line, word, text })
}

fn pattern_after(rest: &[u8]) -> Option<&[u8]> {
    rest.strip_prefix(b"{LITERAL}")
        .unwrap_or(rest)
        .strip_prefix(b":")
}
