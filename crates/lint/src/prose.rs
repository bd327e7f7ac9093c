//! Tells English from patterns.

use bstr::ByteSlice;

use crate::comment::Comment;
use crate::file::TestFile;

/// How many lines above a directive a remark about it may stand.
const REMARK_LINES: usize = 4;

/// Words that people put before a colon, alone or to switch a check off as in `FIXME-CHECK:`.
const HEADINGS: &str = "\
    NOTE NOTES NB FIXME TODO XXX BUG HACK WARNING ERROR IMPORTANT CAUTION SAFETY DISABLED \
    OK UB EXAMPLE TEST CASE SOURCE INPUT OUTPUT BEFORE AFTER EXPECTED REASON SEE PS EG IE COM RUN \
    DEFINE REDEFINE REQUIRES UNSUPPORTED XFAIL ALLOW_RETRIES UTC_ARGS \
    SPDX-License-Identifier";

/// Common in sentences, and rare as whole words in IR and assembly.
const SENTENCE_WORDS: &str = "\
    the a an is are was be has have had that this these those it its we should must can \
    cannot will would does do doesn't don't if when whether because with without only all no \
    of for below above lines line directive directives uses needs passes requires supports";

pub(crate) fn is_heading(word: &str) -> bool {
    HEADINGS.split(' ').any(|heading| heading == word)
}

/// Whether the text has a regex, a variable or a cost, as only a pattern does.
pub(crate) fn has_marks(text: &str) -> bool {
    ["{{", "[[", "Cost Model:"]
        .iter()
        .any(|mark| text.contains(mark))
}

/// Whether the text has the marks of FileCheck, IR, assembly or a cost report.
pub(crate) fn is_like_pattern(text: &str) -> bool {
    let is_name = |word: &str| word.len() > 1 && word.starts_with(['%', '@', '$']);
    has_marks(text)
        || text.starts_with("cost of ")
        || text.split_whitespace().any(is_name) && !has_sentence_word(text)
}

pub(crate) fn is_sentence(text: &str) -> bool {
    let last = text.rsplit(' ').next().unwrap_or(text);
    let ends_as_one =
        text.ends_with(['.', '?', '!']) && is_word(last.trim_end_matches(['.', ':', '?', '!']));
    !is_like_pattern(text) && (has_sentence_word(text) && text.contains(' ') || ends_as_one)
}

/// It is neither a sentence nor a title in capitals.
pub(crate) fn could_be_pattern(text: &str) -> bool {
    !text
        .chars()
        .all(|letter| letter.is_uppercase() || letter == ' ')
        && !is_sentence(text)
}

fn has_sentence_word(text: &str) -> bool {
    let mut words = text
        .split_whitespace()
        .map(|word| word.trim_end_matches('.'));
    let is_listed = |word: &str| {
        SENTENCE_WORDS
            .split(' ')
            .any(|it| it.eq_ignore_ascii_case(word))
    };
    words.any(is_listed)
}

pub(crate) fn is_word(word: &str) -> bool {
    word.chars().all(char::is_alphabetic) && word != "void"
}

/// Three words or more, and nothing else.
pub(crate) fn is_plain_words(text: &str) -> bool {
    text.split_whitespace().count() > 2 && text.split_whitespace().all(is_word)
}

/// `Size`, as against `size`, `SIZE` and `SIze`.
pub(crate) fn is_capitalized(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && is_in_natural_case(word)
}

/// As English and YAML's keys are written: `size`, `Size` or `SymNdx`, but not `SIze` or `SizE`.
pub(crate) fn is_in_natural_case(word: &str) -> bool {
    let bytes = word.as_bytes();
    let is_shouted = |pair: &[u8]| pair.iter().all(u8::is_ascii_uppercase);
    word.contains(char::is_lowercase)
        && !bytes.windows(2).any(is_shouted)
        && !word.ends_with(char::is_uppercase)
}

/// Whether the line above is prose that stops in mid-sentence.
pub(crate) fn continues_sentence(comment: &Comment, file: &TestFile) -> bool {
    remarks_above(comment, file).next().is_some_and(|text| {
        let is_open = text.ends_with(|last: char| last.is_alphabetic() || last == ',');
        is_open && has_sentence_word(&text) && text.split(' ').count() > 3
    })
}

/// Whether a remark above says that what follows does not run, and is meant not to.
pub(crate) fn is_said_to_be_off(comment: &Comment, file: &TestFile) -> bool {
    const SIGNS: [&str; 9] = [
        "disabled",
        "disabling",
        "re-enable",
        "reenable",
        "enable this",
        "enable the following",
        "enable these",
        "uncomment",
        "commented out",
    ];
    let is_about_checks = |text: &str| {
        let subjects = [
            "check", "line", "test", "run", "fixme", "todo", "until", "for now",
        ];
        subjects.iter().any(|subject| text.contains(subject))
    };
    remarks_above(comment, file).any(|text| {
        let text = text.to_ascii_lowercase();
        SIGNS.iter().any(|sign| text.contains(sign)) && is_about_checks(&text)
    })
}

/// Whether a FIXME or a TODO is close enough to be the reason why a line does not run.
pub(crate) fn is_near_reminder(comment: &Comment, file: &TestFile) -> bool {
    let mut texts = remarks_above(comment, file).chain([comment.text.to_str_lossy().into_owned()]);
    texts.any(|text| ["FIXME", "TODO", "XXX"].iter().any(|it| text.contains(it)))
}

/// The comments right above, nearest first, up to code or a directive that runs.
fn remarks_above(comment: &Comment, file: &TestFile) -> impl Iterator<Item = String> {
    let numbers = (1..comment.line.number).rev().take(REMARK_LINES);
    numbers.map_while(|number| {
        let above = Comment::starting(file.line(number)?)?;
        let is_remark = above.leader == comment.leader
            && above.word != "RUN"
            && file.scan.prefix_on(number).is_none();
        is_remark.then(|| above.text.trim_ascii_end().to_str_lossy().into_owned())
    })
}
