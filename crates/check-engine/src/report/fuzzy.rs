//! Guesses where a pattern that was not found was meant to match.

use std::borrow::Cow;

use super::distance::EditDistance;
use crate::canonical::is_blank;
use crate::pattern::{Pattern, Piece, Template};

/// How far into the input to look.
const REACH: usize = 4096;
/// A candidate scores this for each edit, and 1 for each line down. The lowest score wins.
const SCORE_PER_EDIT: usize = 100;
const WORST_SCORE: usize = 50 * SCORE_PER_EDIT;

/// The best guess, unless that is the very start, where the search is said to begin anyway.
pub(super) fn best_guess(pattern: &Pattern<'_>, input: &[u8]) -> Option<usize> {
    let example = example(pattern);
    let mut distance = EditDistance::new(&example);
    let (mut best, mut best_score) = (0, WORST_SCORE);
    let mut lines_down = 0;
    // Each step along a line lowers the distance by two at most, so many steps can be skipped.
    let mut least_edits = 0_usize;
    for (offset, &byte) in input.iter().enumerate().take(REACH) {
        lines_down += usize::from(byte == b'\n');
        let is_new_line = byte == b'\n' || input[..offset].ends_with(b"\n");
        least_edits = if is_new_line {
            0
        } else {
            least_edits.saturating_sub(2)
        };
        let score = |edits| edits * SCORE_PER_EDIT + lines_down;
        if is_blank(byte) || score(least_edits) >= best_score {
            continue;
        }
        let candidate = &input[offset..input.len().min(offset + example.len())];
        let candidate = &candidate[..memchr::memchr(b'\n', candidate).unwrap_or(candidate.len())];
        least_edits = example.len() - candidate.len();
        if score(least_edits) < best_score {
            least_edits = distance.to(candidate);
        }
        if score(least_edits) < best_score {
            (best, best_score) = (offset, score(least_edits));
        }
    }
    (best > 0).then_some(best)
}

/// The text to compare the input with. For a template, that is its regex.
fn example<'a>(pattern: &Pattern<'a>) -> Cow<'a, [u8]> {
    match pattern {
        Pattern::Text(text) => Cow::Borrowed(text),
        Pattern::Template(template) => regex_text(template).into(),
        Pattern::EmptyLine => Cow::Borrowed(b"(\n$)"),
        Pattern::EndOfInput | Pattern::Nothing => Cow::Borrowed(b""),
    }
}

fn regex_text(template: &Template<'_>) -> Vec<u8> {
    let mut text = Vec::new();
    for piece in &template.pieces {
        match piece {
            Piece::Text(literal) => {
                for byte in *literal {
                    if b"()^$|*+?.[]\\{}\0".contains(byte) {
                        text.push(b'\\');
                    }
                    text.push(*byte);
                }
            }
            Piece::Regex(regex) => text.extend(&regex.text),
            Piece::Parenthesized(regex) => text.extend([b"(", &regex.text[..], b")"].concat()),
            Piece::OpenGroup => text.push(b'('),
            Piece::CloseGroup(_) => text.push(b')'),
            Piece::Backreference(group) => text.extend(format!("\\{group}").bytes()),
            Piece::Substitution(_) => {}
        }
    }
    text
}
