//! Corrects the words of hand-written checks where the output leaves no doubt.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use costlit_check_engine::syntax::Kind;
use costlit_check_engine::{CheckFile, Options};
use costlit_cost_test::Edit;
use costlit_cost_test::pattern::escape;

use crate::pattern::{Fit, Pattern};
use crate::search::Outcome;
use crate::{Comparison, compare, differences_in};

/// Dropping a correction can spoil another, but not for ever.
const MOST_ROUNDS: usize = 3;

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Repair {
    /// No two overlap, and none adds or removes a line.
    pub replacements: Vec<Replacement>,
    /// Each line that does not hold and is left as it is, and why.
    pub unclear: Vec<(usize, String)>,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Replacement {
    /// The index of the first call that needs it.
    pub call: usize,
    pub range: Range<usize>,
    pub text: Vec<u8>,
}

impl Repair {
    pub fn apply(&self, text: &[u8]) -> Vec<u8> {
        let edits = self
            .replacements
            .iter()
            .map(|it| Edit::replace(it.range.clone(), &it.text));
        Edit::apply_all(edits.collect(), text)
    }
}

/// The text to put in some ranges of the check file, all on one line.
type Correction = Vec<(Range<usize>, Vec<u8>)>;

/// Repairs the checks in `text`, given the options and the input of each FileCheck call that reads
/// them. The calls that pass count too: a line that one of them needs stays as it is.
pub fn repair(text: &[u8], calls: &[(&Options, &[u8])]) -> Repair {
    let mut corrections: BTreeMap<usize, (usize, Correction)> = BTreeMap::new();
    let mut reasons: BTreeMap<usize, &str> = BTreeMap::new();
    let mut asked_for = BTreeSet::new();
    let all_options = || calls.iter().map(|&(options, _)| options);
    let file = CheckFile::new(text, all_options());
    for (call, (options, input)) in calls.iter().enumerate() {
        for (line, proposal) in compare(&file, options, input, proposals).unwrap_or_default() {
            asked_for.insert((call, line));
            match proposal {
                Ok(new)
                    if corrections
                        .entry(line)
                        .or_insert_with(|| (call, new.clone()))
                        .1
                        == new => {}
                Ok(_) => _ = reasons.insert(line, DISAGREEMENT),
                Err(reason) => _ = reasons.entry(line).or_insert(reason),
            }
        }
    }
    let mut rounds = 0;
    loop {
        corrections.retain(|line, _| !reasons.contains_key(line));
        let replacements = corrections.values().flat_map(|(call, correction)| {
            correction.iter().cloned().map(|(range, text)| Replacement {
                call: *call,
                range,
                text,
            })
        });
        let repair = Repair {
            replacements: replacements.collect(),
            unclear: Vec::new(),
        };
        let new_text = repair.apply(text);
        let new_file = CheckFile::new(&new_text, all_options());
        let mut unclear = BTreeMap::new();
        let mut is_settled = true;
        for (call, (options, input)) in calls.iter().enumerate() {
            for difference in differences_in(&new_file, options, input, "") {
                let line = difference.line.unwrap_or(1);
                if corrections.contains_key(&line) {
                    is_settled = false;
                    reasons.insert(
                        line,
                        if asked_for.contains(&(call, line)) {
                            NO_CURE
                        } else {
                            DISAGREEMENT
                        },
                    );
                }
                let reason = reasons.get(&line).map(|reason| format!("; {reason}"));
                unclear
                    .entry(line)
                    .or_insert(difference.summary + &reason.unwrap_or_default());
            }
        }
        rounds += 1;
        if is_settled {
            return Repair {
                unclear: unclear.into_iter().collect(),
                ..repair
            };
        } else if rounds == MOST_ROUNDS {
            corrections.clear();
        }
    }
}

const DISAGREEMENT: &str = "the RUN lines that share this check need different text";
const NO_CURE: &str = "changing these words would not make it hold";

/// For each check that has changed, its line and how to correct it, or why not.
fn proposals(comparison: &Comparison) -> Vec<(usize, Result<Correction, &'static str>)> {
    let proposal = |step: usize| {
        let outcome = &comparison.reading.node(step).outcome;
        if !matches!(outcome, Outcome::Changed(_) | Outcome::Replaced)
            || comparison.moved.contains_key(&step)
        {
            return None;
        }
        let pattern = comparison.pattern(step)?;
        let correction = match outcome {
            _ if comparison.reading.is_disputed(step) => {
                Err("other lines of the output fit as well")
            }
            _ if !comparison.reading.node(step).added.is_empty() => Err("its words differ too"),
            _ if pattern.is_vague() => Err("it uses a variable whose line is missing"),
            Outcome::Changed(fit) => changed_words(comparison, step, &pattern, fit),
            _ => whole_line(comparison, step, &pattern),
        };
        Some((pattern.check.line?, correction))
    };
    (0..comparison.reading.len()).filter_map(proposal).collect()
}

fn changed_words(
    comparison: &Comparison,
    step: usize,
    pattern: &Pattern,
    fit: &Fit,
) -> Result<Correction, &'static str> {
    let (items, check) = (pattern.items(), pattern.check);
    let is_one_word = matches!(&fit.changes[..], [change] if change.items.len() <= 1);
    let is_pinned =
        matches!(check.kind, Kind::Next | Kind::Same) || is_pinned_from_below(comparison, step);
    let is_adrift = |step: usize| {
        let node = comparison.reading.node(step);
        !node.added.is_empty() || !is_placed(comparison, step)
    };
    let is_among_strangers = step > 0 && is_adrift(step - 1) || is_adrift(step + 1);
    if is_among_strangers && !is_one_word {
        return Err("lines beside it came or went, so it may be another line");
    } else if fit.is_tied {
        return Err("there is more than one way to make it match");
    } else if !is_pinned && !is_one_word && 3 * fit.kept < 2 * fit.total {
        return Err("too little of it is left to be sure of the line");
    }
    let mut correction = Correction::new();
    for change in &fit.changes {
        if pattern.changes_block(change) {
            return Err("a regex or a variable would have to change");
        }
        let output = comparison.output;
        let rest =
            &output.text[change.actual.end..output.span(output.line_at(change.actual.end)).end];
        let loses_end = change.actual.is_empty()
            && change.items.end == items.len()
            && !rest.trim_ascii().is_empty();
        if loses_end || pattern.widens_wildcard(change, &output.text) {
            return Err("it would match only by checking less");
        }
        let offset = |index: usize| {
            items
                .get(index)
                .map_or(check.pattern.end, |item| item.source.start)
        };
        let new = &comparison.output.text[change.actual.clone()];
        correction.push((
            offset(change.items.start)..offset(change.items.end),
            escaped(new, pattern),
        ));
    }
    let old = correction
        .iter()
        .map(|(range, _)| &check.source[range.clone()]);
    if open_brackets(old) != open_brackets(correction.iter().map(|(_, new)| &new[..])) {
        return Err("it is not clear where the check should end");
    }
    if !(comparison.plan.options.strict_whitespace && pattern.spans_whole_line()) {
        drop_outer_blanks(&mut correction, pattern);
    }
    Ok(correction)
}

/// A line that has nothing in common with its check is the right one only if its neighbours say so.
fn whole_line(
    comparison: &Comparison,
    step: usize,
    pattern: &Pattern,
) -> Result<Correction, &'static str> {
    let line = comparison
        .line_of(step)
        .map_or(&[][..], |line| comparison.output.line(line));
    let is_last = comparison
        .line_of(step)
        .is_some_and(|line| line + 2 >= comparison.output.line_count());
    if !is_placed(comparison, step - 1) || !(is_last || is_pinned_from_below(comparison, step)) {
        return Err("too little of it is left to be sure of the line");
    } else if pattern.items().iter().any(|item| item.token.is_none()) {
        return Err("a regex or a variable would have to change");
    } else if pattern.check.kind == Kind::Empty || line.trim_ascii().is_empty() {
        return Err("the directive would have to change");
    }
    let keeps_padding = comparison.plan.options.strict_whitespace && pattern.spans_whole_line();
    let new = if keeps_padding {
        line
    } else {
        line.trim_ascii()
    };
    Ok(vec![(pattern.check.pattern.clone(), escaped(new, pattern))])
}

fn is_placed(comparison: &Comparison, step: usize) -> bool {
    matches!(
        comparison.reading.node(step).outcome,
        Outcome::Matched | Outcome::Changed(_)
    )
}

fn is_pinned_from_below(comparison: &Comparison, step: usize) -> bool {
    matches!(
        comparison.plan.kind_at(step + 1),
        Some(Kind::Next | Kind::Empty)
    ) && is_placed(comparison, step + 1)
        && comparison.reading.node(step + 1).added.is_empty()
}

/// Text from the output as a pattern that matches it.
fn escaped(text: &[u8], pattern: &Pattern) -> Vec<u8> {
    match pattern.check.is_literal {
        true => text.to_vec(),
        false => escape(text),
    }
}

fn open_brackets<'t>(texts: impl Iterator<Item = &'t [u8]>) -> isize {
    let depth = |byte: &u8| isize::from(b"([".contains(byte)) - isize::from(b")]".contains(byte));
    texts.flatten().map(depth).sum()
}

/// When the first or last word goes, the blank beside it goes too.
fn drop_outer_blanks(correction: &mut Correction, pattern: &Pattern) {
    let (source, whole) = (pattern.check.source, &pattern.check.pattern);
    for (range, new) in correction
        .iter_mut()
        .filter(|(_, new)| new.trim_ascii().is_empty())
    {
        if range.start == whole.start {
            range.end = whole.end - source[range.end..whole.end].trim_ascii_start().len();
            new.clear();
        } else if range.end == whole.end {
            range.start = whole.start + source[whole.start..range.start].trim_ascii_end().len();
            new.clear();
        }
    }
}
