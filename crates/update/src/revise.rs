//! Brings one check line up to date, and keeps it where it still holds.

use costlit_check_engine::syntax::directives;
use costlit_check_engine::{LineMatcher, Options};
use costlit_cost_test::pattern::{Piece, pieces};
use costlit_cost_test::{Edit, same_words};

use crate::Tally;
use crate::captures::captures;
use crate::existing::OldLine;
use crate::style::{NewLine, Style};

pub(crate) struct Reviser<'a> {
    pub(crate) style: &'a dyn Style,
    /// The options of a call that enables the line.
    pub(crate) options: &'a Options,
    pub(crate) is_gentle: bool,
    pub(crate) edits: &'a mut Vec<Edit>,
    pub(crate) tally: &'a mut Tally,
}

impl Reviser<'_> {
    pub(crate) fn revise(&mut self, old: &OldLine, new: &NewLine) {
        let line = old.line;
        if self.is_gentle && old.word == new.word() {
            if same_words(old.pattern, new.pattern()) || self.is_loosened(old.pattern, new) {
                return;
            }
            let matches = |pattern: &[u8], text: &[u8]| {
                regexes(pattern).next().is_some() && self.matches(pattern, text)
            };
            if let Some((part, text)) = new
                .printed
                .and_then(|printed| self.style.mend(old.pattern, printed, &matches))
            {
                self.style.count(old.pattern, new.pattern(), self.tally);
                return self.edits.push(Edit::replace(line.range_of(part), text));
            }
        }
        self.style.count(old.pattern, new.pattern(), self.tally);
        let whole = line.range_of(line.text);
        self.edits
            .push(match old.is_separator() || new.is_separator() {
                true => Edit::replace(whole, &new.text),
                // The comment mark and the indent stay.
                false => Edit::replace(line.range_of(old.word).start..whole.end, new.directive()),
            });
    }

    /// Whether someone put a regex in the check, which still matches and captures what it should.
    fn is_loosened(&self, old: &[u8], new: &NewLine) -> bool {
        regexes(old).any(|regex| !regexes(new.pattern()).any(|generated| generated == regex))
            && captures(old).eq(captures(new.pattern()))
            && new
                .printed
                .is_some_and(|printed| self.matches(old, printed))
    }

    /// A capture's use matches anything here. The verification of the whole test has the last word.
    fn matches(&self, pattern: &[u8], line: &[u8]) -> bool {
        let mut text = b"CHECK: ".to_vec();
        let mut padding = Options::default();
        padding.strict_whitespace = self.options.strict_whitespace;
        padding.match_full_lines = self.options.match_full_lines;
        for piece in pieces(pattern) {
            match piece {
                Piece::Capture { regex: None, .. } => Piece::Regex(b".*").write(&mut text),
                _ => piece.write(&mut text),
            }
        }
        let matches = |directive| LineMatcher::new(self.options).matches(&text, directive, line);
        directives(&text, &padding)
            .first()
            .is_some_and(|directive| matches(directive) != Some(false))
    }
}

/// The parts of a pattern that match more than one text.
fn regexes(pattern: &[u8]) -> impl Iterator<Item = &[u8]> {
    pieces(pattern).filter_map(|piece| match piece {
        Piece::Text(text) => text.windows(3).any(|three| three == b"[[#").then_some(text),
        Piece::Regex(regex) => Some(regex),
        Piece::Capture { regex, .. } => regex,
    })
}
