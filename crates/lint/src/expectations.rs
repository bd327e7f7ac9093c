//! `expected-error` comments, which only clang's `-verify` and MLIR's `-verify-diagnostics` read.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use crate::Finding;
use crate::comment::Comment;
use crate::file::TestFile;

const KINDS: [&str; 4] = ["error", "warning", "note", "remark"];
const DEFAULT_PREFIX: &str = "expected";
/// What follows `-verify-` in flags that are about the IR, and not about diagnostics.
const OTHER_VERIFIERS: [&str; 4] = ["each", "roundtrip", "machineinstrs", "passes"];

pub(crate) fn unverified(comments: &[&Comment], file: &TestFile) -> Vec<Finding> {
    let is_candidate = |comment: &&&Comment| {
        comment.rest().contains(&b'{') && !comment.leader.is_empty() && file.has_run_lines()
    };
    let mut verifier = None;
    let mut reported = BTreeSet::new();
    let mut findings = Vec::new();
    for comment in comments.iter().filter(is_candidate) {
        let Some(expectation) = Expectation::in_comment(comment) else {
            continue;
        };
        let verifier = verifier.get_or_insert_with(|| Verifier::of(file));
        let line = comment.line.number;
        let Expectation {
            written, prefix, ..
        } = expectation;
        if let Some(meant) = expectation.correction(verifier) {
            let message = format!("`{written}` does nothing: it is misspelled");
            findings.push(Finding::new(line, message, format!("write `{meant}`")));
        } else if !verifier.may_read(prefix) && expectation.has_braces() {
            if reported.insert(prefix) && !file.input().is_data(comment) {
                let message = format!("no RUN line verifies `{written}` and its like");
                findings.push(Finding::new(
                    line,
                    message,
                    verifier.suggestion(prefix, file),
                ));
            }
        } else if verifier.is_mlir && prefix == DEFAULT_PREFIX && !expectation.suits_mlir() {
            let message = format!("`{written}` does nothing: it is not followed by just a message");
            let suggestion = format!("write `{written} {{{{message}}}}` and end the line there");
            findings.push(Finding::new(line, message, suggestion));
        }
    }
    findings
}

/// `PREFIX-KIND @place {{message}}`, or something close to it.
#[derive(Clone, Copy)]
struct Expectation<'a> {
    written: &'a str,
    prefix: &'a str,
    kind: &'static str,
    rest: &'a str,
}

impl<'a> Expectation<'a> {
    fn in_comment(comment: &Comment<'a>) -> Option<Self> {
        let text = comment.text.trim_ascii_end().to_str().ok()?;
        let written = text[..text.find(['@', '{', ':'])?].trim_end_matches(is_count);
        let name = written.strip_suffix("-re").unwrap_or(written);
        let (prefix, kind) = name.rsplit_once(['-', '_', ' '])?;
        let is_near =
            |known: &&str| distance(kind, known) <= 1 || kind == "warn" && *known == "warning";
        let is_name = !prefix.contains(' ') && prefix.contains(char::is_lowercase);
        Some(Self {
            written,
            prefix,
            kind: KINDS.into_iter().find(is_near).filter(|_| is_name)?,
            rest: &text[written.len()..],
        })
    }

    fn has_braces(&self) -> bool {
        let name = self.written.strip_suffix("-re").unwrap_or(self.written);
        name.strip_suffix(self.kind)
            .is_some_and(|it| it.ends_with('-'))
            && self.rest.contains("{{")
            && !self.rest.starts_with(':')
    }

    fn correction(&self, verifier: &Verifier) -> Option<String> {
        let prefix = match verifier.names(self.prefix) {
            true => self.prefix,
            false if distance(self.prefix, DEFAULT_PREFIX) <= 2 => DEFAULT_PREFIX,
            false => return None,
        };
        let regex = if self.written.ends_with("-re") {
            "-re"
        } else {
            ""
        };
        let meant = format!("{prefix}-{}{regex}", self.kind);
        let is_switched_off = self.prefix.ends_with(DEFAULT_PREFIX) && self.prefix != prefix;
        (meant != self.written && self.rest.contains("{{") && !is_switched_off).then_some(meant)
    }

    /// MLIR passes over a comment with anything but a place before the message, or text after it.
    fn suits_mlir(&self) -> bool {
        let (place, message) = self.rest.split_once("{{").unwrap_or(("", ""));
        let place = place.trim();
        message.ends_with("}}") && (place.is_empty() || place.starts_with('@'))
    }
}

fn is_count(letter: char) -> bool {
    letter.is_ascii_digit() || matches!(letter, ' ' | '\t' | '+' | '-')
}

fn distance(written: &str, known: &str) -> usize {
    strsim::osa_distance(&written.to_ascii_lowercase(), known)
}

/// What the RUN lines say about verifying.
struct Verifier {
    prefixes: BTreeSet<String>,
    /// A script or a substitution may verify, under any prefix.
    is_uncertain: bool,
    is_mlir: bool,
}

impl Verifier {
    fn of(file: &TestFile) -> Self {
        let mut verifier = Self {
            prefixes: BTreeSet::new(),
            is_uncertain: file.test.path_in_suite.contains(".verify."),
            is_mlir: false,
        };
        let texts = file.run_text();
        for word in texts.iter().flat_map(|text| text.split_whitespace()) {
            verifier.read(word.trim_matches(['"', '\'']));
        }
        // A program that is still a substitution is one that this config does not know.
        let mut commands = texts[1]
            .lines()
            .map(|line| line.trim_start_matches([' ', '(']));
        verifier.is_uncertain |=
            commands.any(|it| it.starts_with('%') && !it.starts_with("%clang"));
        verifier
    }

    fn read(&mut self, word: &str) {
        let (flag, value) = word.split_once('=').unwrap_or((word, DEFAULT_PREFIX));
        let is_other = |rest: &str| OTHER_VERIFIERS.contains(&rest);
        match flag.trim_start_matches('-') {
            "verify" => {
                self.is_uncertain |= value.contains(['%', '$']);
                self.prefixes.extend(value.split(',').map(String::from));
            }
            "verify-diagnostics" | "verify-diagnostic" => {
                self.is_mlir = true;
                self.prefixes.insert(DEFAULT_PREFIX.into());
            }
            name if name.strip_prefix("verify-").is_some_and(is_other) => {}
            name => self.is_uncertain |= name.contains("verify"),
        }
    }

    fn names(&self, prefix: &str) -> bool {
        self.prefixes.contains(prefix)
    }

    fn may_read(&self, prefix: &str) -> bool {
        self.is_uncertain || self.names(prefix)
    }

    fn suggestion(&self, prefix: &str, file: &TestFile) -> String {
        let flag = match file.test.path_in_suite.ends_with(".mlir") {
            true => "-verify-diagnostics".into(),
            false if prefix == DEFAULT_PREFIX && self.prefixes.is_empty() => "-verify".into(),
            false => format!("-verify={prefix}"),
        };
        format!("add `{flag}` to a RUN line, or delete the comments")
    }
}
