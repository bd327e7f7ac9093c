//! Repairs, and the proof that each is safe to make.

use std::ops::Range;

use bstr::ByteSlice;
use costlit_check_engine::syntax::{Directive, Kind, directives};
use costlit_check_engine::{Options, Verdict, check};
use costlit_cost_test::{Edit, Line, is_word_byte};
use costlit_suite::Script;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::comment::Comment;
use crate::file::TestFile;
use crate::{Finding, prose};

/// New text for a part of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repair {
    line: usize,
    range: Range<usize>,
    text: String,
}

impl Repair {
    pub(crate) fn new(line: &Line, part: &[u8], text: impl Into<String>) -> Self {
        Self {
            line: line.number,
            range: line.range_of(part),
            text: text.into(),
        }
    }

    /// Rewrites the start of a comment, unless it may be input, prose or switched off on purpose.
    pub(crate) fn waking(
        comment: &Comment,
        length: usize,
        text: impl Into<String>,
        file: &TestFile,
    ) -> Option<Self> {
        let is_safe = file.input().is_surely_ignored(comment, file)
            && (!comment.is_doubled || file.scan.is_led_like_directive(comment))
            && !prose::is_near_reminder(comment, file);
        is_safe.then(|| Self::new(&comment.line, &comment.text[..length], text))
    }

    pub(crate) fn edit(&self) -> Edit {
        Edit::replace(self.range.clone(), &self.text)
    }

    fn repaired_line(&self, file: &TestFile) -> Option<Vec<u8>> {
        let line = file.line(self.line)?;
        let before = &file.text[line.start..self.range.start];
        let after = &file.text[self.range.end..line.start + line.text.len()];
        Some([before, self.text.as_bytes(), after, b"\n"].concat())
    }
}

/// Takes the repairs from each finding whose result lit or FileCheck would refuse.
pub(crate) fn keep_the_safe(findings: &mut [Finding], file: &TestFile) {
    if !findings.iter().any(Finding::is_fixable) {
        return;
    }
    let mut trial = Trial::new(file);
    for finding in findings {
        if !finding.repairs.iter().all(|repair| trial.accepts(repair)) {
            finding.repairs.clear();
        }
    }
}

/// Tries one repaired line at a time, so that the work does not grow with the file.
struct Trial<'f, 'a> {
    file: &'f TestFile<'a>,
    /// The options of each call.
    calls: Vec<Options>,
    all_prefixes: Options,
    /// For each prefix, the first line with a directive that a `-NEXT` can follow.
    anchors: FxHashMap<String, usize>,
    variables: FxHashSet<&'f [u8]>,
}

impl<'f, 'a> Trial<'f, 'a> {
    fn new(file: &'f TestFile<'a>) -> Self {
        let mut all_prefixes = Options::default();
        all_prefixes.check_prefixes = file.enabled.prefixes.clone();
        let calls = file.enabled.calls.iter().map(|call| call.options.clone());
        let mut trial = Self {
            file,
            calls: match file.has_run_lines() {
                true => calls.collect(),
                false => vec![all_prefixes.clone()],
            },
            all_prefixes,
            anchors: FxHashMap::default(),
            variables: defined_variables(file.text).collect(),
        };
        for directive in directives(file.text, &trial.all_prefixes) {
            trial.note_anchor(&directive, directive.line);
        }
        trial
    }

    fn note_anchor(&mut self, directive: &Directive, line: usize) {
        if !matches!(directive.kind, Kind::Not | Kind::Dag) {
            let first = self.anchors.entry(directive.prefix.into()).or_insert(line);
            *first = line.min(*first);
        }
    }

    fn accepts(&mut self, repair: &Repair) -> bool {
        let Some(line) = repair.repaired_line(self.file) else {
            return false;
        };
        let Some(directive) = directives(&line, &self.all_prefixes).into_iter().next() else {
            return lit_accepts(&line);
        };
        let enables = |call: &&Options| call.active_check_prefixes().contains(&directive.prefix);
        let parses = |call| self.filecheck_accepts(call, &line, &directive, repair.line);
        let is_accepted = self.calls.iter().filter(enables).all(parses);
        if is_accepted {
            self.note_anchor(&directive, repair.line);
        }
        is_accepted
    }

    fn filecheck_accepts(
        &self,
        call: &Options,
        line: &[u8],
        directive: &Directive,
        number: usize,
    ) -> bool {
        let is_above = |prefix: &&str| self.anchors.get(*prefix).is_some_and(|&it| it < number);
        let anchor = match call.active_check_prefixes().iter().any(is_above) {
            true => format!("{}: anchor\n", directive.prefix),
            false => String::new(),
        };
        let is_defined = |name: &[u8]| {
            let defines = |value: &Vec<u8>| value.contains_str([name, b"="].concat());
            self.variables.contains(name) || call.defines.iter().any(defines)
        };
        let mut options = call.clone();
        options.allow_unused_prefixes = true;
        check([anchor.as_bytes(), line].concat(), "input", &options).verdict != Verdict::Error
            && (directive.is_literal || used_variables(line).all(is_defined))
    }
}

fn lit_accepts(line: &[u8]) -> bool {
    Script::parse_any(line).is_ok_and(|script| {
        let mut commands = script.run_lines();
        commands.all(|run| costlit_shell::parse(&run.text).is_ok())
    })
}

/// Each name that follows `[[`, with the text after it.
fn bracketed_names(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    text.split_str("[[").skip(1).map(|inside| {
        let inside = inside.trim_start_with(|mark| mark == '[');
        let is_in_name = |byte: &&u8| is_word_byte(**byte) || **byte == b'$';
        inside.split_at(inside.iter().take_while(is_in_name).count())
    })
}

fn defined_variables(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    bracketed_names(text).filter_map(|(name, rest)| rest.starts_with(b":").then_some(name))
}

fn used_variables(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    bracketed_names(text).filter_map(|(name, rest)| rest.starts_with(b"]]").then_some(name))
}
