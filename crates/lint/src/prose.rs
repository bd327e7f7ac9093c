//! Tells English from patterns.

/// Words that people put before a colon, alone or to switch a check off as in `FIXME-CHECK:`.
const HEADINGS: [&str; 38] = [
    "NOTE",
    "NOTES",
    "NB",
    "FIXME",
    "TODO",
    "XXX",
    "BUG",
    "HACK",
    "WARNING",
    "ERROR",
    "IMPORTANT",
    "CAUTION",
    "SAFETY",
    "DISABLED",
    "EXAMPLE",
    "TEST",
    "CASE",
    "SOURCE",
    "INPUT",
    "OUTPUT",
    "BEFORE",
    "AFTER",
    "EXPECTED",
    "REASON",
    "SEE",
    "PS",
    "EG",
    "IE",
    "COM",
    "RUN",
    "DEFINE",
    "REDEFINE",
    "REQUIRES",
    "UNSUPPORTED",
    "XFAIL",
    "ALLOW_RETRIES",
    "UTC_ARGS",
    "SPDX-License-Identifier",
];

/// Common in sentences, and rare as whole words in IR and assembly.
const SENTENCE_WORDS: [&str; 44] = [
    "the",
    "a",
    "an",
    "is",
    "are",
    "was",
    "be",
    "has",
    "have",
    "had",
    "that",
    "this",
    "these",
    "those",
    "it",
    "its",
    "we",
    "should",
    "must",
    "can",
    "cannot",
    "will",
    "would",
    "does",
    "do",
    "doesn't",
    "don't",
    "if",
    "when",
    "whether",
    "because",
    "with",
    "without",
    "only",
    "all",
    "no",
    "of",
    "for",
    "below",
    "above",
    "lines",
    "line",
    "directive",
    "directives",
];

pub(crate) fn is_heading(word: &str) -> bool {
    HEADINGS.contains(&word)
}

/// Whether the text has the marks of FileCheck, IR, assembly or a cost report.
pub(crate) fn is_like_pattern(text: &str) -> bool {
    let marks = ["{{", "[[", "Cost Model:"];
    let is_name = |word: &str| word.len() > 1 && word.starts_with(['%', '@', '$']);
    marks.iter().any(|mark| text.contains(mark))
        || text.starts_with("cost of ")
        || text.split_whitespace().any(is_name) && !has_sentence_word(text)
}

pub(crate) fn is_sentence(text: &str) -> bool {
    let is_word = |word: &str| {
        word.trim_end_matches(['.', ':', '?', '!'])
            .chars()
            .all(char::is_alphabetic)
    };
    let ends_as_one =
        text.ends_with(['.', '?', '!']) && text.rsplit(' ').next().is_some_and(is_word);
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
            .iter()
            .any(|it| it.eq_ignore_ascii_case(word))
    };
    words.any(is_listed)
}
