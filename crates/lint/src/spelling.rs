//! Directives that FileCheck would pass over for the way they are written.

use std::borrow::Cow;

use bstr::ByteSlice;

use crate::comment::Comment;
use crate::file::TestFile;
use crate::repair::Repair;
use crate::{Finding, prose, suffix};

const LITERAL: &str = "{LITERAL}";
/// The most bytes between a prefix and its colon.
const LONGEST_ENDING: usize = 32;

/// The first `length` bytes of a comment, and what they should be without the colon.
pub(crate) struct Fault {
    pub(crate) length: usize,
    pub(crate) reason: &'static str,
    pub(crate) meant: Vec<String>,
}

impl Fault {
    pub(crate) fn finding(&self, comment: &Comment) -> Finding {
        let meant: Vec<String> = self.meant.iter().map(|it| format!("`{it}:`")).collect();
        let written = comment.text[..self.length].as_bstr();
        Finding::new(
            comment.line.number,
            format!("`{written}` does nothing: {}", self.reason),
            format!("write {}", meant.join(" or ")),
        )
    }
}

/// The name of a directive and what stands in the place of its colon.
pub(crate) struct Head<'a> {
    pub(crate) length: usize,
    pub(crate) has_colon: bool,
    is_spaced: bool,
    /// The rest of the line.
    pub(crate) after: Cow<'a, str>,
}

impl<'a> Head<'a> {
    /// `name` is the length of the name.
    pub(crate) fn of(comment: &Comment<'a>, name: usize) -> Self {
        let rest = &comment.text[name..];
        let colon = rest.trim_start_with(char::is_whitespace).strip_prefix(b":");
        let lookalike = || {
            rest.strip_prefix(b";")
                .or(rest.strip_prefix("：".as_bytes()))
        };
        let after = colon.or_else(lookalike).unwrap_or(rest);
        Self {
            length: comment.text.len() - after.len(),
            has_colon: after.len() < rest.len(),
            is_spaced: colon.is_some() && !rest.starts_with(b":"),
            after: after.trim_ascii().to_str_lossy(),
        }
    }

    pub(crate) fn colon_fault(&self) -> &'static str {
        match self.is_spaced {
            true => "there is a space before the colon",
            false => "it has no colon",
        }
    }
}

/// The longest prefix that explains the comment is the one that was meant.
pub(crate) fn slip(comment: &Comment, file: &TestFile) -> Option<Finding> {
    let word = comment.word;
    let starts_it = |prefix: &&String| {
        word.get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    let mut prefixes: Vec<&String> = file.enabled.prefixes.iter().filter(starts_it).collect();
    prefixes.retain(|prefix| file.enabled.is_in_earnest(prefix));
    prefixes.sort_by_key(|prefix| (prefix.len(), word.starts_with(*prefix)));
    let (fault, is_certain) = prefixes.into_iter().rev().find_map(|prefix| {
        let reader = Reader {
            comment,
            file,
            prefix,
        };
        reader.scattered().or_else(|| reader.one_word())
    })?;
    if prose::is_said_to_be_off(comment, file) {
        return None;
    }
    let repair = Repair::waking(comment, fault.length, format!("{}:", fault.meant[0]), file);
    let repair = repair.filter(|_| is_certain && fault.meant.len() == 1);
    Some(fault.finding(comment).repaired_by(repair))
}

/// Reads a comment as a directive of one prefix. Each reading says if it is the only one.
struct Reader<'r, 'a> {
    comment: &'r Comment<'r>,
    file: &'r TestFile<'a>,
    prefix: &'r str,
}

impl Reader<'_, '_> {
    /// The right parts with the wrong marks between them, as `CHECK NEXT:` and `CHECK-{LITERAL}:`.
    fn scattered(&self) -> Option<(Fault, bool)> {
        let rest = &self.comment.text[self.prefix.len()..];
        let colon = rest
            .iter()
            .take(LONGEST_ENDING)
            .position(|&it| it == b':')?;
        let ending = rest[..colon].trim_ascii_end().to_str().ok()?;
        let capitals = ending.to_ascii_uppercase();
        let is_literal = capitals.contains("LITERAL");
        let is_one_word = self.comment.word.len() == self.prefix.len() + ending.len();
        let is_prose =
            ending.contains(' ') && ending.replace("literal", "").contains(char::is_lowercase);
        let is_other_prefix = is_one_word && self.is_other_prefix();
        if is_one_word && !is_literal || is_prose || is_other_prefix || ending.contains("{{") {
            return None;
        }
        let letters = capitals.replace("LITERAL", "");
        let mut meant = self.prefix.to_owned();
        if letters.contains(char::is_alphanumeric) {
            let guess = suffix::guess(&letters).filter(|guess| guess.has_right_letters)?;
            meant += &format!("-{}", guess.suffixes[0]);
        } else if !is_literal {
            return None;
        }
        meant += if is_literal { LITERAL } else { "" };
        let fault = Fault {
            length: self.prefix.len() + colon + 1,
            reason: match (is_literal, meant[self.prefix.len()..] == *ending) {
                (_, true) => return None,
                (true, _) => "its modifier is miswritten",
                (false, _) => "it has the wrong separator",
            },
            meant: vec![meant],
        };
        // `CHECK-LITERAL` may be a prefix.
        Some((fault, !is_one_word))
    }

    /// A name in one word, with a slip in the name or in its colon.
    fn one_word(&self) -> Option<(Fault, bool)> {
        let word = self.comment.word;
        let modifier = match self.comment.rest().starts_with(LITERAL.as_bytes()) {
            true => LITERAL,
            false => "",
        };
        let head = Head::of(self.comment, word.len() + modifier.len());
        let follows = self.comment.text.get(head.length);
        if !head.has_colon && follows.is_some_and(|byte| !b" \t{[@%".contains(byte)) {
            return None;
        }
        let ending = &word[self.prefix.len()..];
        let guess = match ending {
            "" => None,
            _ => Some(self.guess_suffix(ending)?),
        };
        let meant: Vec<String> = match &guess {
            None => vec![self.prefix.into()],
            Some(guess) => (guess.suffixes.iter())
                .map(|suffix| format!("{}-{suffix}", self.prefix))
                .collect(),
        };
        let is_misspelled = guess.as_ref().is_some_and(|it| !it.has_right_letters);
        let reason = match meant[0] == word {
            true => head.colon_fault(),
            false if is_misspelled => "its suffix is misspelled",
            false if meant[0].eq_ignore_ascii_case(word) => "it has the wrong case",
            false => "it has the wrong separator",
        };
        let is_certain = match head.has_colon {
            true if guess.is_none() && modifier.is_empty() => self.bare_prefix_with_colon(&head)?,
            true => true,
            false => self.without_colon(&head, guess.is_some() || modifier == LITERAL)?,
        };
        let is_certain = is_certain
            && (head.has_colon || meant[0] == word)
            && (!is_misspelled || self.is_surely_misspelled(&ending[1..], &meant[0]));
        let fault = Fault {
            length: head.length,
            reason,
            meant: meant.into_iter().map(|name| name + modifier).collect(),
        };
        Some((fault, is_certain))
    }

    fn guess_suffix(&self, ending: &str) -> Option<suffix::Guess> {
        let guess = suffix::guess(ending)?;
        // `CHECK-E-LABEL` has another prefix, and so has `CHECK-NOP` beside `CHECK-NOP-NEXT`.
        let has_other_prefix = suffix::strip(self.comment.word).is_some() || self.is_other_prefix();
        let is_word = prose::is_in_natural_case(self.comment.word) && !ending.starts_with('-');
        let is_slip = match guess.has_right_letters {
            true => !(is_word && self.file.input().is_data(self.comment)),
            false => ending.starts_with(['-', '_']) && !has_other_prefix && !is_word,
        };
        is_slip.then_some(guess)
    }

    fn is_other_prefix(&self) -> bool {
        self.file.scan.other_prefixes.contains(self.comment.word)
    }

    /// `CHECK-TEXT` is one letter from `CHECK-NEXT`, and more likely a prefix.
    fn is_surely_misspelled(&self, written: &str, meant: &str) -> bool {
        let suffix = &meant[self.prefix.len() + 1..];
        let is_in_place = suffix == "LABEL" || self.follows_own_directive();
        is_slip_of_the_finger(written, suffix)
            || suffix.len() > 3 && is_in_place && !suffix::is_also_a_word(written)
    }

    /// Whether `Size:` or `CHECK :` is surely a directive, or `None` if it is likely not one.
    fn bare_prefix_with_colon(&self, head: &Head) -> Option<bool> {
        let word = self.comment.word;
        if word == self.prefix {
            let is_prose = prose::is_sentence(&head.after) && !self.is_beside_directive();
            return (!is_prose).then(|| !prose::is_sentence(&head.after));
        } else if self.file.input().is_data(self.comment) {
            return None;
        } else if !prose::is_in_natural_case(word) || self.prefix.starts_with("CHECK-") {
            return Some(self.prefix == "CHECK" || self.is_beside_directive());
        }
        let is_pattern = self.is_surely_pattern(&head.after);
        let is_in_place = word == "check"
            || self
                .file
                .scan
                .is_between_directives(self.comment.line.number);
        match self.prefix == "CHECK" {
            true => (is_pattern || is_in_place && prose::could_be_pattern(&head.after))
                .then(|| is_pattern || word == "check" && self.is_beside_directive()),
            // Any word can be a prefix, and this one may be a key or a heading.
            false => (is_pattern && self.follows_own_directive()).then_some(false),
        }
    }

    /// Whether it is surely a directive, or `None` if it is likely prose.
    fn without_colon(&self, head: &Head, has_suffix: bool) -> Option<bool> {
        let text = &*head.after;
        if prose::is_in_natural_case(self.comment.word)
            && !self.comment.word.starts_with(self.prefix)
            || prose::continues_sentence(self.comment, self.file) && !prose::is_like_pattern(text)
            || self.comment.leader.is_empty()
                && self.file.input().is_data(self.comment)
                && !has_suffix
        {
            return None;
        }
        let is_pattern = self.is_surely_pattern(text);
        let is_directive = match has_suffix {
            true => {
                !prose::is_sentence(text)
                    || self.follows_own_directive() && text.starts_with(char::is_uppercase)
            }
            false => is_pattern || self.prefix == "CHECK" && prose::could_be_pattern(text),
        };
        let fits_in =
            self.is_beside_directive() && !prose::is_plain_words(text) && !prose::is_sentence(text);
        let is_certain = is_pattern || fits_in || self.comment.word.ends_with("-EMPTY");
        let follows_directive = (self.file.scan.prefix_on(self.comment.line.number - 1)).is_some();
        // A bare `X64` may start a remark on that target, which names registers as a pattern does.
        let may_be_subject = !has_suffix
            && !self.prefix.starts_with("CHECK")
            && !prose::has_marks(text)
            && !follows_directive;
        is_directive.then_some(is_certain && !may_be_subject)
    }

    /// Prefixes such as `AVX2` start sentences too, so a bare one needs more than not being prose.
    fn is_surely_pattern(&self, text: &str) -> bool {
        let is_short = !text.is_empty() && text.split_whitespace().count() <= 2;
        let has_operands = !(text.split_whitespace().skip(1)).all(prose::is_word);
        prose::is_like_pattern(text)
            || !text.starts_with(char::is_uppercase)
                && !prose::is_sentence(text)
                && (self.is_beside_directive() && has_operands
                    || self.follows_own_directive() && is_short)
    }

    fn is_beside_directive(&self) -> bool {
        self.file.scan.is_beside_directive(self.comment.line.number)
    }

    fn follows_own_directive(&self) -> bool {
        let above = self.file.scan.prefix_on(self.comment.line.number - 1);
        above.is_some_and(|index| {
            let prefix = &self.file.enabled.prefixes[index];
            prefix == self.prefix || self.prefix == "CHECK"
        })
    }
}

/// Only the case differs, two letters have changed places, or one is typed twice.
pub(crate) fn is_slip_of_the_finger(written: &str, meant: &str) -> bool {
    let letters = |word: &str| {
        let mut letters = word.to_ascii_uppercase().into_bytes();
        letters.dedup();
        letters.sort_unstable();
        letters
    };
    letters(written) == letters(meant)
}
