//! Parses each directive of a run, and checks that they make sense together.

use bstr::BStr;

use super::{Cursor, Parser, Problem, pattern_span};
use crate::check_file::View;
use crate::pattern::{Check, Pattern, Plan, Template, Variable};
use crate::report::{Log, Place, Source};
use crate::scan::{Mention, Role, Suffix};
use crate::{Kind, Verdict};

const IMPLICIT_OPENING: &[u8] = b"-implicit-check-not='";
const IMPLICIT_PREFIX: &str = "IMPLICIT-CHECK";

/// The text that diagnostics quote for an `--implicit-check-not` pattern.
pub(crate) fn implicit_source(pattern: &[u8]) -> Vec<u8> {
    [IMPLICIT_OPENING, pattern, b"'"].concat()
}

impl<'a> Parser<'a> {
    pub(crate) fn plan(
        &mut self,
        view: &View<'a>,
        implicit_sources: &'a [Vec<u8>],
        log: &mut Log,
    ) -> Result<Plan<'a>, Verdict> {
        let mut implicit = Vec::new();
        for (index, text) in implicit_sources.iter().enumerate() {
            implicit.push(self.implicit_check(Source::Implicit(index), text, log)?);
        }
        let mut checks: Vec<Check<'a>> = Vec::with_capacity(view.most_checks() + 1);
        let mut is_used = vec![false; view.prefixes.len()];
        let mut follows_positive = false;
        let mut end = 0;
        for mention in view.mentions() {
            end = mention.line_end;
            if view.roles[mention.prefix] == Role::Check {
                is_used[mention.prefix] = true;
                if let Some(check) = next_line_of_text(view, mention)
                    .filter(|_| follows_positive && !self.options.match_full_lines)
                {
                    checks.push(check);
                    continue;
                }
                let check = self
                    .check(view, mention, follows_positive)
                    .map_err(|problem| log.problem(Source::CheckFile, problem))?;
                follows_positive |= check.is_positive();
                checks.push(check);
            }
        }
        if let Some(message) = self.unused_prefixes(view, &is_used) {
            return Err(log.general_error(message));
        }
        if !implicit.is_empty() || checks.last().is_some_and(|check| !check.is_positive()) {
            checks.push(Check {
                kind: Kind::Plain,
                is_literal: false,
                prefix: "",
                place: Source::CheckFile.at(end),
                pattern: Pattern::EndOfInput,
            });
        }
        Ok(Plan { implicit, checks })
    }

    /// FileCheck reports a malformed pattern here, but goes on with as much as it could parse.
    fn implicit_check(
        &mut self,
        source: Source,
        text: &'a [u8],
        log: &mut Log,
    ) -> Result<Check<'a>, Verdict> {
        let mut cursor = Cursor::new(text, IMPLICIT_OPENING.len()..text.len() - 1);
        if !self.options.keeps_padding() {
            cursor.trim_end();
        }
        let (template, outcome) = self.template(cursor, Kind::Not, None);
        let outcome = require_pattern(cursor, Kind::Not, IMPLICIT_PREFIX).and(outcome);
        let pattern = if template.has_closed_groups() {
            Pattern::Template(Box::new(template))
        } else {
            Pattern::Nothing
        };
        if let Err(problem) = outcome
            && log.problem(source, problem) == Verdict::Fail
        {
            return Err(Verdict::Fail);
        }
        let place = source.at(cursor.offset);
        Ok(Check {
            kind: Kind::Not,
            is_literal: false,
            prefix: IMPLICIT_PREFIX,
            place,
            pattern,
        })
    }

    #[inline(never)]
    fn check(
        &mut self,
        view: &View<'a>,
        mention: &Mention,
        follows_positive: bool,
    ) -> Result<Check<'a>, Problem> {
        let prefix = view.prefixes[mention.prefix];
        let Suffix::Directive { kind, is_literal } = mention.suffix else {
            return Err(malformed_suffix(view.text, mention, prefix));
        };
        let span = pattern_span(
            view.text,
            mention.suffix_end..mention.line_end,
            self.options,
        );
        let cursor = Cursor::new(view.text, span);
        require_pattern(cursor, kind, prefix)?;
        let is_text = is_literal || (mention.is_plain_text && !self.options.match_full_lines);
        let check = Check {
            kind,
            is_literal,
            prefix,
            place: Place {
                source: Source::CheckFile,
                offset: cursor.offset,
            },
            pattern: self.pattern(cursor, kind, is_text, mention.line)?,
        };
        match kind {
            Kind::Label if has_variables(&check) => {
                let message = format!("found '{prefix}-LABEL:' with variable definition or use");
                Err(Problem::new(mention.start, message))
            }
            Kind::Next | Kind::Same | Kind::Empty if !follows_positive => {
                let message = format!(
                    "found '{prefix}{}' without previous '{prefix}: line",
                    kind.suffix()
                );
                Err(Problem::new(mention.start, message))
            }
            _ => Ok(check),
        }
    }

    #[inline(always)]
    pub(crate) fn pattern(
        &mut self,
        cursor: Cursor<'a>,
        kind: Kind,
        is_text: bool,
        line: usize,
    ) -> Result<Pattern<'a>, Problem> {
        if kind == Kind::Empty {
            Ok(Pattern::EmptyLine)
        } else if is_text {
            Ok(Pattern::Text(cursor.rest))
        } else {
            self.boxed_template(cursor, kind, line)
                .map(Pattern::Template)
        }
    }

    fn boxed_template(
        &mut self,
        cursor: Cursor<'a>,
        kind: Kind,
        line: usize,
    ) -> Result<Box<Template<'a>>, Problem> {
        let (template, outcome) = self.template(cursor, kind, Some(line));
        outcome.map(|()| Box::new(template))
    }

    fn unused_prefixes(&self, view: &View<'_>, is_used: &[bool]) -> Option<String> {
        let options = self.options;
        let is_excused = (options.allow_unused_prefixes && is_used.contains(&true))
            || (options.check_prefixes.is_empty() && !options.implicit_check_not.is_empty());
        let mut unused: Vec<&str> = (0..is_used.len())
            .filter(|&index| view.roles[index] == Role::Check && !is_used[index])
            .map(|index| view.prefixes[index])
            .collect();
        if is_excused || unused.is_empty() {
            return None;
        }
        unused.sort_unstable();
        let noun = if unused.len() == 1 {
            "prefix"
        } else {
            "prefixes"
        };
        Some(format!(
            "no check strings found with {noun} '{}:'",
            unused.join(":', '")
        ))
    }
}

/// Most generated checks are NEXT lines of plain text, with one space before it and none after.
#[inline]
fn next_line_of_text<'a>(view: &View<'a>, mention: &Mention) -> Option<Check<'a>> {
    const NEXT: Suffix = Suffix::Directive {
        kind: Kind::Next,
        is_literal: false,
    };
    let written = view.text.get(mention.suffix_end..mention.line_end)?;
    let text @ [b'!'..=b'~', .., b'!'..=b'~'] = written.strip_prefix(b" ")? else {
        return None;
    };
    (mention.suffix == NEXT && mention.is_plain_text).then(|| Check {
        kind: Kind::Next,
        is_literal: false,
        prefix: view.prefixes[mention.prefix],
        place: Source::CheckFile.at(mention.suffix_end + 1),
        pattern: Pattern::Text(text),
    })
}

#[inline]
fn require_pattern(pattern: Cursor<'_>, kind: Kind, prefix: &str) -> Result<(), Problem> {
    let fault = match (kind == Kind::Empty, pattern.is_empty()) {
        (false, true) => "empty check string",
        (true, false) => "non-empty check string for empty check",
        _ => return Ok(()),
    };
    Err(pattern.problem(format!("found {fault} with prefix '{prefix}:'")))
}

fn malformed_suffix(text: &[u8], mention: &Mention, prefix: &str) -> Problem {
    let fault = match mention.suffix {
        Suffix::NotCombination => "unsupported -NOT combo",
        Suffix::BadCount => "invalid count in -COUNT specification",
        _ => {
            let word = BStr::new(&text[mention.start..mention.suffix_end]);
            return Problem::new(mention.start, format!("misspelled directive '{word}'"));
        }
    };
    Problem::new(mention.suffix_end, format!("{fault} on prefix '{prefix}'"))
}

/// A label may define a numeric variable, though the manual says otherwise.
fn has_variables(check: &Check<'_>) -> bool {
    check.template().is_some_and(|template| {
        let mut variables = template
            .definitions
            .iter()
            .map(|definition| definition.variable);
        template.substitutions().next().is_some()
            || variables.any(|variable| matches!(variable, Variable::String(_)))
    })
}
