//! The lines of a test that `llvm-mc` acts on, and their order.

use std::collections::HashSet;

use bstr::ByteSlice;
use costlit_cost_test::{Line, lines};

use crate::note::Note;
use crate::unused::list_start;

/// The lines that are neither blank nor comments.
pub(super) fn statements(text: &[u8]) -> Vec<Line<'_>> {
    lines(&text[..list_start(text)])
        .filter(is_statement)
        .collect()
}

fn is_statement(line: &Line) -> bool {
    !line.text.trim_ascii().is_empty() && !is_comment(line.text)
}

/// In the syntax of any target.
pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(
        line.trim_ascii_start(),
        [b'#' | b';' | b'@' | b'!', ..] | [b'/', b'/', ..]
    )
}

/// The text as `--unique` and `--sort` want it, if it is not so yet. A statement takes along the
/// comments that stand right above it, and all down to the next one's.
pub(super) fn arranged(text: &[u8], note: &Note) -> Option<Vec<u8>> {
    let (is_unique, is_sorted) = (note.has("--unique"), note.has("--sort"));
    if !is_unique && !is_sorted {
        return None;
    }
    let end = list_start(text);
    let all: Vec<Line> = lines(&text[..end]).collect();
    let is_blank = |line: &Line| line.text.trim_ascii().is_empty();
    let mut starts: Vec<(usize, &[u8])> = Vec::new();
    for (index, statement) in all
        .iter()
        .enumerate()
        .filter(|(_, line)| is_statement(line))
    {
        let above = all[..index]
            .iter()
            .rev()
            .find(|line| is_blank(line) || is_statement(line));
        let start = above
            .filter(|line| is_blank(line))
            .map_or(statement.start, |blank| blank.end);
        let has_run_line = text[start..statement.start].contains_str("RUN:");
        starts.push((
            if has_run_line { statement.start } else { start },
            statement.text.trim_ascii(),
        ));
    }
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([end]);
    let old: Vec<(&[u8], &[u8])> = starts
        .iter()
        .zip(ends)
        .map(|(&(start, code), end)| (code, &text[start..end]))
        .collect();

    let mut new = old.clone();
    let mut seen = HashSet::new();
    // Directives and labels mean something each time.
    new.retain(|(code, _)| !is_unique || !is_instruction(code) || seen.insert(*code));
    if is_sorted {
        new.chunk_by_mut(|left, right| is_instruction(left.0) && is_instruction(right.0))
            .for_each(|stretch| stretch.sort_by_key(|(code, _)| *code));
    }
    if new == old {
        return None;
    }
    let newline = crate::generate::newline(text);
    let entries: Vec<&[u8]> = new
        .iter()
        .map(|(_, entry)| entry.trim_ascii_end())
        .collect();
    let entries = bstr::join(newline.repeat(2), entries);
    Some(
        [
            &text[..starts[0].0],
            &entries,
            newline.as_bytes(),
            &text[end..],
        ]
        .concat(),
    )
}

pub(super) fn first_word(code: &[u8]) -> &[u8] {
    code.trim_ascii()
        .split(u8::is_ascii_whitespace)
        .next()
        .unwrap_or_default()
}

/// Whether this is neither a directive, a lone label nor an assignment.
pub(super) fn is_instruction(code: &[u8]) -> bool {
    let (code, word) = (code.trim_ascii(), first_word(code));
    let is_assignment = matches!(code[word.len()..].trim_ascii_start(), [b'=', ..]);
    !word.starts_with(b".") && !code.ends_with(b":") && !is_assignment
}
