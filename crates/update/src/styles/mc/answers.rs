//! Tells which statement each line of `llvm-mc`'s output is about.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use bstr::ByteSlice;
use costlit_cost_test::{Line, align, gaps};
use regex::bytes::Regex;

use super::statements::{first_word, is_comment, is_instruction};
use crate::style::Run;

static DIAGNOSTIC: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)^(\S.*?):(\d+)(:\d+: (error|warning|note): .*)").expect("a valid regex")
});

/// A line of output.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub(super) enum Answer<'a> {
    Code(&'a [u8]),
    /// A comment under the code before it, such as a fixup.
    Detail(&'a [u8]),
    /// All that follows the line number.
    Diagnostic(&'a [u8]),
}

/// For each statement, what the run gave FileCheck about it.
pub(super) fn by_statement<'a>(run: &'a Run, statements: &[Line]) -> Vec<Vec<Answer<'a>>> {
    let indices: HashMap<usize, usize> = statements
        .iter()
        .enumerate()
        .map(|(index, line)| (line.number, index))
        .collect();
    let (diagnostics, code) = separate(&run.output);
    let mut is_refused = vec![false; statements.len()];
    for diagnostic in separate(&run.errors)
        .0
        .iter()
        .chain(&diagnostics)
        .filter(|it| it.refuses)
    {
        indices
            .get(&diagnostic.line)
            .inspect(|&&index| is_refused[index] = true);
    }

    // In the order of the output, each with its statement.
    let mut found: Vec<(usize, usize, Answer)> = Vec::new();
    let located = diagnostics.iter().filter_map(|it| {
        Some((
            it.position,
            *indices.get(&it.line)?,
            Answer::Diagnostic(it.rest),
        ))
    });
    found.extend(located);
    let diagnosed = found.len();
    let owners = owners(&code, statements, &is_refused);
    for (&(position, line), owner) in code.iter().zip(owners) {
        let answer = if is_comment(line) {
            Answer::Detail(line)
        } else {
            Answer::Code(line)
        };
        found.extend(owner.map(|owner| (position, owner, answer)));
    }
    let mut merged = found.clone();
    merged.sort_by_key(|&(position, ..)| position);
    // Two streams in one pipe come in no useful order, and the test is then about the errors.
    match merged.is_sorted_by_key(|&(_, statement, _)| statement) {
        true => found = merged,
        false => found.truncate(diagnosed),
    }
    let mut answers = vec![Vec::new(); statements.len()];
    found
        .into_iter()
        .for_each(|(_, statement, answer)| answers[statement].push(answer));
    answers
}

struct Diagnostic<'a> {
    position: usize,
    line: usize,
    rest: &'a [u8],
    /// Nothing is printed for its statement.
    refuses: bool,
}

/// The errors and warnings, and the lines of code, each with its place in the output.
fn separate(output: &[u8]) -> (Vec<Diagnostic<'_>>, Vec<(usize, &[u8])>) {
    let lines: Vec<&[u8]> = output.lines().collect();
    let (mut diagnostics, mut code) = (Vec::new(), Vec::new());
    let mut position = 0;
    while let Some(line) = lines.get(position) {
        if let Some([_, number, rest, severity]) = diagnostic_parts(line) {
            let refuses = severity == b"error" || rest.ends_with(b"invalid instruction encoding");
            let line = number.to_str_lossy().parse().unwrap_or(0);
            diagnostics.extend((severity != b"note").then_some(Diagnostic {
                position,
                line,
                rest,
                refuses,
            }));
            // The statement is quoted, with a caret under it.
            position +=
                2 * usize::from(lines.get(position + 2).is_some_and(|it| it.contains(&b'^')));
        } else if !line.trim_ascii().is_empty() {
            code.push((position, line.trim_ascii()));
        }
        position += 1;
    }
    (diagnostics, code)
}

/// The file, the line number, all that follows it, and the severity.
fn diagnostic_parts(line: &[u8]) -> Option<[&[u8]; 4]> {
    Some(DIAGNOSTIC.captures(line)?.extract().1)
}

/// For each line of code, the statement that it came from.
fn owners(code: &[(usize, &[u8])], statements: &[Line], is_refused: &[bool]) -> Vec<Option<usize>> {
    let is_open = |index: &usize| !is_refused[*index];
    let disassembles = statements
        .first()
        .is_some_and(|first| !bytes(first.text).is_empty());
    // What is left of refused bytes may still be an instruction.
    let asked: Vec<usize> = (0..statements.len())
        .filter(|it| (disassembles || is_open(it)) && is_instruction(statements[*it].text))
        .collect();
    let printed: Vec<usize> = (0..code.len())
        .filter(|&it| is_instruction(code[it].1) && !is_comment(code[it].1))
        .collect();
    let key = |text: &[u8]| match disassembles {
        true => bytes(
            text.split_once_str("encoding:")
                .map_or(text, |(_, bytes)| bytes),
        ),
        false => first_word(text).to_ascii_lowercase(),
    };
    let questions: Vec<_> = asked
        .iter()
        .map(|&it| (key(statements[it].text), is_refused[it]))
        .collect();
    let answers: Vec<_> = printed.iter().map(|&it| (key(code[it].1), false)).collect();
    let mut owners = vec![None; code.len()];
    for (question, answer) in pair_instructions(&questions, &answers) {
        owners[printed[answer]] = Some(asked[question]);
    }

    // A directive or label that is echoed stands between the same two instructions.
    let mut next = 0;
    for index in 0..code.len() {
        let line = code[index].1;
        if is_comment(line) {
            owners[index] = index.checked_sub(1).and_then(|above| owners[above]);
        } else if !is_instruction(line) {
            let between = (next..statements.len())
                .filter(is_open)
                .take_while(|&it| !is_instruction(statements[it].text));
            owners[index] = between
                .take(LOOKAHEAD)
                .find(|&it| first_word(statements[it].text) == first_word(line));
        }
        next = owners[index].map_or(next, |owner| owner + 1);
    }
    // A directive in the middle of a macro is the macro's, whatever statement follows that.
    let mut latest = usize::MAX;
    for owner in owners.iter_mut().rev().flatten() {
        latest = latest.min(*owner);
        *owner = latest;
    }
    owners
}

/// How many directives in a row may print nothing.
const LOOKAHEAD: usize = 64;

/// An instruction's mnemonic or its bytes, and whether it was refused.
type Key = (Vec<u8>, bool);

/// One line answers each instruction, unless some are macros or refused. Those that keep their key
/// then tell where the others belong.
fn pair_instructions(asked: &[Key], printed: &[Key]) -> Vec<(usize, usize)> {
    let is_refused = |question: usize| asked[question].1;
    let anchors = match (0..asked.len()).filter(|&it| !is_refused(it)).count() == printed.len() {
        true => Vec::new(),
        false => align(asked, printed),
    };
    let mut pairs = anchors.clone();
    for (questions, mut answers) in gaps(&anchors, (asked.len(), printed.len())) {
        let mut refused = questions.clone().filter(|&it| is_refused(it)).count();
        let mut spare = answers.len().saturating_sub(questions.len() - refused);
        for question in questions.clone() {
            if is_refused(question) {
                let is_part = |answer: usize| {
                    !printed[answer].0.is_empty()
                        && asked[question].0.contains_str(&printed[answer].0)
                };
                refused -= 1;
                if spare == 0 || spare <= refused && !is_part(answers.start) {
                    continue;
                }
                spare -= 1;
            }
            pairs.extend(answers.next().map(|answer| (question, answer)));
        }
        pairs.extend(answers.filter_map(|answer| Some((questions.end.checked_sub(1)?, answer))));
    }
    pairs
}

/// The bytes of a list such as `[0x05,0xc]`.
fn bytes(list: &[u8]) -> Vec<u8> {
    let words = list
        .split(|byte| b"[], \t".contains(byte))
        .filter(|word| !word.is_empty());
    words
        .map_while(|word| u8::from_str_radix(word.strip_prefix(b"0x")?.to_str().ok()?, 16).ok())
        .collect()
}

/// What a run would print if its statements stood where another text has them.
pub(super) fn moved(run: &Run, old: &[Line], new: &[Line]) -> Run {
    let code = |line: &Line<'_>| line.text.trim_ascii().to_vec();
    if !old.iter().map(code).eq(new.iter().map(code)) {
        return reordered(run, old, new);
    }
    let numbers: HashMap<usize, usize> = old
        .iter()
        .zip(new)
        .map(|(old, new)| (old.number, new.number))
        .collect();
    let renumber = |line: &[u8]| -> Option<Vec<u8>> {
        let [file, number, ..] = diagnostic_parts(line)?;
        let new = numbers.get(&number.to_str().ok()?.parse().ok()?)?;
        Some(
            [
                file,
                format!(":{new}").as_bytes(),
                &line[file.len() + 1 + number.len()..],
            ]
            .concat(),
        )
    };
    let [output, errors] = [&run.output, &run.errors].map(|text| {
        let lines: Vec<_> = text
            .lines_with_terminator()
            .map(|line| renumber(line).map_or(Cow::Borrowed(line), Cow::Owned))
            .collect();
        lines.concat()
    });
    Run {
        call: run.call.clone(),
        output,
        errors,
    }
}

/// Only instructions change places, and each means the same anywhere.
fn reordered(run: &Run, old: &[Line], new: &[Line]) -> Run {
    let mut known: HashMap<&[u8], VecDeque<Vec<Answer>>> = HashMap::new();
    for (line, answers) in old.iter().zip(by_statement(run, old)) {
        known
            .entry(line.text.trim_ascii())
            .or_default()
            .push_back(answers);
    }
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    for line in new {
        let answers = known
            .get_mut(line.text.trim_ascii())
            .and_then(VecDeque::pop_front)
            .unwrap_or_default();
        if !answers
            .iter()
            .any(|answer| matches!(answer, Answer::Code(_)))
        {
            errors
                .extend(format!("<stdin>:{}:1: error: nothing is printed\n", line.number).bytes());
        }
        for answer in answers {
            let (lead, text) = match answer {
                Answer::Code(text) | Answer::Detail(text) => ("\t".to_owned(), text),
                Answer::Diagnostic(rest) => (format!("<stdin>:{}", line.number), rest),
            };
            output.extend([lead.as_bytes(), text, b"\n"].concat());
        }
    }
    Run {
        call: run.call.clone(),
        output,
        errors,
    }
}
