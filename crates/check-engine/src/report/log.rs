//! Records what happens in a run, as messages and as marks for the input dump.

use std::ops::Range;

use bstr::ByteSlice;

use super::annotation::{Finding, Mark};
use super::render::MAX_REPORT_BYTES;
use super::{Place, Severity, Source, fuzzy};
use crate::matching::substitute;
use crate::parse::Problem;
use crate::pattern::{Check, Template};
use crate::variables::Values;
use crate::{Kind, Verdict};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verbosity {
    #[default]
    Quiet,
    /// `-v`
    Matches,
    /// `-vv`
    Trace,
}

pub(crate) struct Message {
    pub(crate) severity: Severity,
    pub(crate) place: Option<Place>,
    /// How many bytes to underline.
    pub(super) length: usize,
    pub(crate) text: String,
    /// It tells of no error, so it is left to the input dump when that is enabled.
    pub(crate) is_progress: bool,
    pub(super) is_spaced: bool,
}

/// A search for one check.
pub(crate) struct Attempt<'a> {
    pub(crate) check: &'a Check<'a>,
    pub(crate) input: &'a [u8],
    pub(crate) values: &'a Values<'a>,
    /// The match, or else the stretch that was searched.
    pub(crate) range: Range<usize>,
    /// Which of a COUNT's matches this is, from 1.
    pub(crate) repetition: u32,
}

#[derive(Default)]
pub(crate) struct Log {
    pub(crate) verbosity: Verbosity,
    pub(crate) messages: Vec<Message>,
    pub(super) marks: Vec<Mark>,
    /// The length of the values that notes have quoted.
    quoted_bytes: usize,
}

impl Log {
    pub(crate) fn new(verbosity: Verbosity) -> Self {
        Self {
            verbosity,
            ..Self::default()
        }
    }

    pub(crate) fn general_error(&mut self, text: String) -> Verdict {
        self.message(Severity::Error, None, text);
        Verdict::Error
    }

    pub(crate) fn problem(&mut self, source: Source, problem: Problem) -> Verdict {
        let place = Some(source.at(problem.offset));
        self.message(Severity::Error, place, problem.message)
            .is_spaced = problem.is_spaced;
        problem.verdict
    }

    pub(crate) fn found(&mut self, attempt: &Attempt<'_>, captures: &[(&[u8], Range<usize>)]) {
        let (finding, severity) = match attempt.check.kind {
            Kind::Not => (Finding::Excluded, Severity::Error),
            _ => (Finding::Match, Severity::Remark),
        };
        self.headline(attempt, severity, "found");
        self.note(attempt.range.clone(), "found here");
        self.marks.push(Mark::new(
            attempt.check,
            finding,
            attempt.range.clone(),
            None,
        ));
        self.substitutions(attempt, finding);
        for (name, range) in captures {
            self.marked_note(
                attempt.check,
                finding,
                range.clone(),
                format!("captured var \"{}\"", name.as_bstr()),
            );
        }
    }

    #[cold]
    pub(crate) fn not_found(&mut self, attempt: &Attempt<'_>) {
        let (finding, severity) = match attempt.check.kind {
            Kind::Not => (Finding::Absent, Severity::Remark),
            _ => (Finding::Missing, Severity::Error),
        };
        self.headline(attempt, severity, "not found");
        self.note(point(attempt.range.start), "scanning from here");
        self.marks.push(Mark::new(
            attempt.check,
            finding,
            attempt.range.clone(),
            None,
        ));
        self.substitutions(attempt, finding);
        self.near_miss(attempt);
    }

    /// A pattern could not be searched for, as some substitutions have no value.
    #[cold]
    pub(crate) fn invalid(&mut self, attempt: &Attempt<'_>, problems: Vec<Problem>) {
        let check = attempt.check;
        self.marks.push(Mark::new(
            check,
            Finding::Invalid,
            attempt.range.clone(),
            None,
        ));
        for problem in problems {
            let note = Some(problem.message.clone());
            self.marks.push(Mark::new(
                check,
                Finding::Invalid,
                point(attempt.range.start),
                note,
            ));
            self.problem(check.place.source, problem);
        }
        self.substitutions(attempt, Finding::Invalid);
        self.near_miss(attempt);
    }

    /// `next_line` is where the line after the previous match starts, if `found` is past that.
    #[cold]
    pub(crate) fn wrong_line(
        &mut self,
        check: &Check<'_>,
        previous_end: usize,
        next_line: Option<usize>,
        found: Range<usize>,
    ) {
        let fault = match (check.kind, next_line) {
            (Kind::Same, _) => "is not on the same line as the previous match",
            (_, None) => "is on the same line as previous match",
            (_, Some(_)) => "is not on the line after the previous match",
        };
        let text = format!("{}{}: {fault}", check.prefix, check.kind.suffix());
        self.message(Severity::Error, Some(check.place), text);
        self.note(point(found.start), "'next' match was here");
        self.note(point(previous_end), "previous match ended here");
        if let Some(start) = next_line.filter(|_| check.kind != Kind::Same) {
            self.note(
                point(start),
                "non-matching line after previous match is here",
            );
        }
        if self.verbosity == Verbosity::Quiet {
            self.marks
                .push(Mark::new(check, Finding::WrongLine, found, None));
        }
        self.revise(check, Finding::WrongLine);
    }

    /// The DAG match that was just recorded overlaps an earlier one.
    pub(crate) fn discard(&mut self, check: &Check<'_>, earlier: Range<usize>) {
        self.note(earlier, "match discarded, overlaps earlier DAG match here");
        self.revise(check, Finding::Discarded);
    }

    fn revise(&mut self, check: &Check<'_>, finding: Finding) {
        let latest = self.marks.iter_mut().rev();
        for mark in latest.take_while(|mark| mark.check == check.place && mark.finding != finding) {
            mark.finding = finding;
        }
    }

    fn headline(&mut self, attempt: &Attempt<'_>, severity: Severity, outcome: &str) {
        let check = attempt.check;
        let role = if check.kind == Kind::Not {
            "excluded"
        } else {
            "expected"
        };
        let mut text = format!("{}: {role} string {outcome} in input", check.description());
        if let Kind::Count(count @ 2..) = check.kind {
            text += &format!(" ({} out of {count})", attempt.repetition);
        }
        self.message(severity, Some(check.place), text);
    }

    fn substitutions(&mut self, attempt: &Attempt<'_>, finding: Finding) {
        for substitution in attempt
            .check
            .template()
            .into_iter()
            .flat_map(Template::substitutions)
        {
            if self.quoted_bytes < MAX_REPORT_BYTES
                && let Ok(value) = substitute(substitution, attempt.values)
            {
                let text = format!(
                    "with \"{}\" equal to {}",
                    escape(substitution.text),
                    quote(&value)
                );
                self.quoted_bytes += text.len();
                self.marked_note(attempt.check, finding, point(attempt.range.start), text);
            }
        }
    }

    fn near_miss(&mut self, attempt: &Attempt<'_>) {
        if attempt.check.kind != Kind::Not
            && let Some(offset) = fuzzy::best_guess(
                &attempt.check.pattern,
                &attempt.input[attempt.range.clone()],
            )
        {
            let guess = point(attempt.range.start + offset);
            self.note(guess.clone(), "possible intended match here");
            self.marks
                .push(Mark::new(attempt.check, Finding::Guess, guess, None));
        }
    }

    fn marked_note(
        &mut self,
        check: &Check<'_>,
        finding: Finding,
        range: Range<usize>,
        text: String,
    ) {
        self.note(range.clone(), &text);
        self.marks
            .push(Mark::new(check, finding, range, Some(text)));
    }

    fn note(&mut self, range: Range<usize>, text: &str) {
        let place = Some(Source::Input.at(range.start));
        self.message(Severity::Note, place, text.to_owned()).length = range.len();
    }

    fn message(&mut self, severity: Severity, place: Option<Place>, text: String) -> &mut Message {
        let is_progress = match severity {
            Severity::Error => false,
            Severity::Remark => true,
            Severity::Note => self
                .messages
                .last()
                .is_some_and(|message| message.is_progress),
        };
        self.messages.push_mut(Message {
            severity,
            place,
            length: 0,
            text,
            is_progress,
            is_spaced: false,
        })
    }
}

fn point(offset: usize) -> Range<usize> {
    offset..offset
}

fn quote(value: &[u8]) -> String {
    if value.iter().all(|&byte| is_printable(byte) && byte != b'"') {
        format!("\"{}\"", value.as_bstr())
    } else {
        format!("\"{}\" (escaped value)", escape(value))
    }
}

fn is_printable(byte: u8) -> bool {
    matches!(byte, b' '..=b'~')
}

fn escape(text: &[u8]) -> String {
    let mut escaped = String::new();
    for &byte in text {
        match byte {
            b'\\' | b'\t' | b'\n' | b'"' => escaped.extend(char::from(byte).escape_default()),
            _ if is_printable(byte) => escaped.push(char::from(byte)),
            _ => escaped += &format!("\\{byte:03o}"),
        }
    }
    escaped
}
