//! Directives that FileCheck or lit would pass over for the way they are written.

use bstr::ByteSlice;
use costlit_cost_test::{Edit, is_word_byte};

use crate::enabled::Enabled;
use crate::scan::{Comment, Scan};
use crate::{Finding, prose, suffix};

const LIT_KEYWORDS: [&str; 4] = ["RUN", "REQUIRES", "UNSUPPORTED", "XFAIL"];

/// A directive as it is written, up to and including its colon, and as it should be.
struct Fault<'a> {
    written: &'a [u8],
    reason: &'static str,
    meant: Vec<String>,
    is_certain: bool,
}

pub(crate) fn check(comment: &Comment, enabled: &Enabled, scan: &Scan) -> Option<Finding> {
    let reader = Reader {
        comment,
        enabled,
        scan,
    };
    let fault = reader
        .lit_keyword()
        .or_else(|| reader.colon())
        .or_else(|| reader.name())?;
    let meant: Vec<String> = fault
        .meant
        .iter()
        .map(|word| format!("`{word}:`"))
        .collect();
    let finding = Finding::new(
        comment.line.number,
        format!(
            "`{}` does nothing: {}",
            fault.written.as_bstr(),
            fault.reason
        ),
        format!("write {}", meant.join(" or ")),
    );
    let repair = Edit::replace(
        comment.line.range_of(fault.written),
        format!("{}:", fault.meant[0]),
    );
    Some(finding.repaired_by((fault.is_certain && meant.len() == 1).then_some(repair)))
}

struct Reader<'r, 'a> {
    comment: &'r Comment<'a>,
    enabled: &'r Enabled<'r>,
    scan: &'r Scan<'r>,
}

impl<'a> Reader<'_, 'a> {
    /// `RUN :`, `REQUIRES :`, or `RUN` or `run:` before a command.
    fn lit_keyword(&self) -> Option<Fault<'a>> {
        let word = self.comment.word;
        let keyword = LIT_KEYWORDS
            .into_iter()
            .find(|keyword| keyword.eq_ignore_ascii_case(word))?;
        let (written, after) = self.up_to_colon(word.len());
        let is_command = || keyword == "RUN" && after.contains("%s") && !prose::is_sentence(&after);
        let reason = match (word == keyword, written.len() - word.len()) {
            (true, 2..) => "there is a space before the colon",
            (true, 0) if is_command() => "it has no colon",
            (false, 1..) if is_command() => "it has the wrong case",
            _ => return None,
        };
        Some(Fault {
            written,
            reason,
            meant: vec![keyword.into()],
            is_certain: true,
        })
    }

    /// A well-formed name with no colon right after it.
    fn colon(&self) -> Option<Fault<'a>> {
        let Comment { word, text, .. } = *self.comment;
        let prefix = &self.enabled.prefixes[self.enabled.directive(word)?];
        if !self.enabled.is_in_earnest(prefix) {
            return None;
        }
        let fault = |written, reason| Fault {
            written,
            reason,
            meant: vec![word.into()],
            is_certain: true,
        };
        let (written, after) = self.up_to_colon(word.len());
        if written.len() > word.len() {
            let is_directive = word != prefix || !prose::is_sentence(&after);
            return is_directive.then(|| fault(written, "there is a space before the colon"));
        }
        if let Some(fault) = self.parted_suffix(prefix).filter(|_| word == prefix) {
            return Some(fault);
        }
        let (written, after) = match self.comment.rest() {
            [b';', after @ ..] => (&text[..=word.len()], after.trim_ascii().to_str_lossy()),
            [] | [b' ' | b'\t', ..] => (written, after),
            _ => return None,
        };
        let is_directive = match word == prefix {
            true => {
                self.is_surely_pattern(&after) || word == "CHECK" && prose::could_be_pattern(&after)
            }
            false => !prose::is_sentence(&after),
        };
        is_directive.then(|| fault(written, "it has no colon"))
    }

    /// `CHECK NEXT:`, `CHECK -NEXT:`, `CHECK.NEXT:` and `CHECK- NEXT:`.
    fn parted_suffix(&self, prefix: &str) -> Option<Fault<'a>> {
        let rest = self.comment.rest();
        let gap = rest
            .iter()
            .take_while(|byte| matches!(byte, b' ' | b'\t' | b'.' | b'='))
            .count();
        let length = rest[gap..]
            .iter()
            .take_while(|&&byte| is_word_byte(byte))
            .count();
        let guess = suffix::guess(rest[gap..][..length].to_str().ok()?)?;
        let end = self.comment.word.len() + gap + length;
        let is_directive = guess.has_right_letters
            && self.comment.text.get(end) == Some(&b':')
            && !rest[gap..][..length].iter().any(u8::is_ascii_lowercase);
        is_directive.then(|| Fault {
            written: &self.comment.text[..=end],
            reason: "it has the wrong separator",
            meant: vec![format!("{prefix}-{}", guess.suffixes[0])],
            is_certain: true,
        })
    }

    /// The wrong case, separator or suffix, on the longest prefix that explains the word.
    fn name(&self) -> Option<Fault<'a>> {
        let word = self.comment.word;
        let starts_it = |prefix: &&String| {
            word.get(..prefix.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        };
        let mut prefixes: Vec<&String> = self.enabled.prefixes.iter().filter(starts_it).collect();
        prefixes.retain(|prefix| self.enabled.is_in_earnest(prefix));
        prefixes.sort_by_key(|prefix| (prefix.len(), word.starts_with(*prefix)));
        prefixes
            .into_iter()
            .rev()
            .find_map(|prefix| self.name_under(prefix))
    }

    fn name_under(&self, prefix: &str) -> Option<Fault<'a>> {
        let word = self.comment.word;
        let ending = &word[prefix.len()..];
        if matches!(ending, "-" | "_") {
            return self.parted_suffix(prefix);
        }
        let (written, after) = self.up_to_colon(word.len());
        if written.len() == word.len() || self.enabled.directive(word).is_some() {
            return None;
        }
        if ending.is_empty() {
            let fault = Fault {
                written,
                reason: "it has the wrong case",
                meant: vec![prefix.into()],
                is_certain: true,
            };
            let is_check = word == "check" && prose::could_be_pattern(&after);
            return (is_check || self.is_surely_pattern(&after)).then_some(fault);
        }
        let guess = suffix::guess(ending)?;
        let meant: Vec<String> = guess
            .suffixes
            .iter()
            .map(|suffix| format!("{prefix}-{suffix}"))
            .collect();
        let reason = match (guess.has_right_letters, meant[0].eq_ignore_ascii_case(word)) {
            (true, true) => "it has the wrong case",
            (true, false) => "it has the wrong separator",
            // `CHECK-NOP` is a prefix of its own where `CHECK-NOP-NEXT` is in use too.
            (false, _)
                if self.scan.other_prefixes.contains(word) || !ending.starts_with(['-', '_']) =>
            {
                return None;
            }
            (false, _) => "its suffix is misspelled",
        };
        // A short suffix is one letter away from too many names, such as DBG from DAG.
        let is_certain = guess.has_right_letters
            || guess.suffixes[0].len() > 3
            || is_anagram(&ending[1..], &guess.suffixes[0]);
        Some(Fault {
            written,
            reason,
            meant,
            is_certain,
        })
    }

    /// The first `length` bytes with the blanks and the colon after them, if there is one, and the rest.
    fn up_to_colon(&self, length: usize) -> (&'a [u8], std::borrow::Cow<'a, str>) {
        let text = self.comment.text;
        let after = text[length..]
            .trim_ascii_start()
            .strip_prefix(b":")
            .unwrap_or(&text[length..]);
        (
            &text[..text.len() - after.len()],
            after.trim_ascii().to_str_lossy(),
        )
    }

    /// Prefixes such as `AVX2` start sentences too, so a bare one needs more than not being prose.
    fn is_surely_pattern(&self, text: &str) -> bool {
        prose::is_like_pattern(text)
            || self.scan.is_beside_directive(self.comment.line.number)
                && text.starts_with(|letter: char| !letter.is_uppercase())
                && !text
                    .split_whitespace()
                    .skip(1)
                    .all(|word| word.chars().all(char::is_alphabetic) && word != "void")
                && !prose::is_sentence(text)
    }
}

pub(crate) fn is_anagram(left: &str, right: &str) -> bool {
    let sorted = |word: &str| {
        let mut letters = word.to_ascii_uppercase().into_bytes();
        letters.sort_unstable();
        letters
    };
    sorted(left) == sorted(right)
}
