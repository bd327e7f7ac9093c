//! Directives that lit would pass over for the way they are written.

use crate::comment::Comment;
use crate::file::TestFile;
use crate::repair::Repair;
use crate::spelling::{Fault, Head, is_slip_of_the_finger};
use crate::{Finding, features, prose};

const KEYWORDS: [&str; 7] = [
    "RUN",
    "REQUIRES",
    "UNSUPPORTED",
    "XFAIL",
    "DEFINE",
    "REDEFINE",
    "ALLOW_RETRIES",
];

pub(crate) fn slip(comment: &Comment, file: &TestFile) -> Option<Finding> {
    let word = comment.word;
    let keyword = KEYWORDS.into_iter().find(|it| resembles(word, it))?;
    let head = Head::of(comment, word.len());
    let is_right_word = word == keyword;
    if is_right_word && comment.pattern().is_some()
        || file.enabled.directive(word).is_some()
        || !takes(keyword, word, &head, file)
        || comment.leader.is_empty() && file.input().is_data(comment)
        || prose::is_said_to_be_off(comment, file)
    {
        return None;
    }
    let reason = match is_right_word {
        true => head.colon_fault(),
        false if word.eq_ignore_ascii_case(keyword) => "it has the wrong case",
        false => "it is misspelled",
    };
    // `Run:` introduces a command for people to run.
    let is_certain = !prose::is_capitalized(word)
        && (is_right_word || head.has_colon)
        && (keyword != "RUN" || is_slip_of_the_finger(word, keyword))
        && !is_part_of_continuation(comment, file);
    let repair = Repair::waking(comment, head.length, format!("{keyword}:"), file);
    let fault = Fault {
        length: head.length,
        reason,
        meant: vec![keyword.into()],
    };
    Some(
        fault
            .finding(comment)
            .repaired_by(repair.filter(|_| is_certain)),
    )
}

/// People switch a line off by putting an X in its keyword or dropping its first letter.
fn resembles(word: &str, keyword: &str) -> bool {
    if word.len().abs_diff(keyword.len()) > 1 {
        return false;
    }
    let capitals = word.to_ascii_uppercase();
    let is_switched_off = capitals == keyword[1..]
        || capitals.matches('X').count() > keyword.matches('X').count()
        || word.contains(['-', '_']) && !keyword.contains('_')
        || word.ends_with(|last: char| last.is_ascii_digit())
        || word.ends_with(keyword);
    capitals == keyword
        || word == capitals && !is_switched_off && strsim::osa_distance(word, keyword) == 1
}

/// Whether the rest of the line is what the keyword would take.
fn takes(keyword: &str, word: &str, head: &Head, file: &TestFile) -> bool {
    let value = &*head.after;
    let is_deliberate = word == keyword && head.has_colon;
    match keyword {
        "RUN" => is_deliberate || is_command(value) && (head.has_colon || word == keyword),
        "DEFINE" | "REDEFINE" => value.starts_with("%{") && value.contains('='),
        "ALLOW_RETRIES" => value.parse::<u32>().is_ok(),
        _ => {
            let is_in_capitals = word == word.to_ascii_uppercase() && word.len() >= keyword.len();
            is_deliberate
                || is_condition(value)
                    && (is_in_capitals && head.has_colon || names_feature(value, file))
        }
    }
}

fn is_command(text: &str) -> bool {
    let is_mark = |word: &str| {
        ["%s", "%t", "%S", "%p"].contains(&word.split(['.', '/']).next().unwrap_or(word))
            || word == "FileCheck"
    };
    text.split([' ', '<', '>', '|', '=']).any(is_mark) && !prose::is_sentence(text)
}

/// Names with an operator or a comma between each two.
fn is_condition(text: &str) -> bool {
    let mut names = text.split([',', '&', '|', '!', '(', ')']).map(str::trim);
    !text.is_empty() && !text.ends_with('.') && names.all(|name| !name.contains([' ', ':']))
}

fn names_feature(text: &str, file: &TestFile) -> bool {
    let is_known = |name: &str| name.starts_with("target=") || features::is_known(name, file);
    text == "*"
        || text
            .split([',', '&', '|', '!', '(', ')', ' '])
            .any(is_known)
}

/// Waking one line of several would join it to the wrong command.
fn is_part_of_continuation(comment: &Comment, file: &TestFile) -> bool {
    let lines = [comment.line.number - 1, comment.line.number];
    let mut lines = lines.into_iter().filter_map(|number| file.line(number));
    lines.any(|line| line.text.trim_ascii_end().ends_with(b"\\"))
}
