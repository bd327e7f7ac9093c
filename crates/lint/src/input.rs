//! The lines of a test that its programs read as input, which no repair may touch.

use std::mem;

use bstr::ByteSlice;
use costlit_check_engine::syntax::Invocation;
use costlit_cost_test::Line;
use costlit_shell::{Command, Pipeline, Redirect, parse};

use crate::comment::Comment;
use crate::file::TestFile;
use crate::pipelines::{is_filecheck, program};

/// To these a comment is text like any other.
const TEXT_TOOLS: [&str; 24] = [
    "awk",
    "cmp",
    "count",
    "cut",
    "diff",
    "egrep",
    "fgrep",
    "gawk",
    "grep",
    "head",
    "md5sum",
    "nl",
    "od",
    "paste",
    "perl",
    "rev",
    "sed",
    "sha256sum",
    "sort",
    "tac",
    "tail",
    "tr",
    "uniq",
    "wc",
];

/// What opens a string of several lines, and what closes it.
const LONG_STRINGS: [(&str, &str); 4] = [
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("r#\"", "\"#"),
    ("R\"", "\""),
];

/// How much of the test's own file its programs see.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    Nothing,
    /// A compiler reads it, and skips its comments.
    Code,
    Everything,
    /// It is FileCheck's input too, where a line like a directive may be there to be matched.
    AsOutput,
}

pub(crate) struct Input {
    reading: Reading,
    /// For each line, whether it is data even if it looks like a comment.
    is_data: Vec<bool>,
}

impl Input {
    pub(crate) fn of(file: &TestFile) -> Self {
        let mut is_data = inside_strings(file.lines());
        mark_block_scalars(file.lines(), &mut is_data);
        if file.test.path.extension().is_some_and(|it| it == "rs") {
            mark_open_quotes(file.lines(), &mut is_data);
        }
        if file.run_text()[0].contains("split-file") {
            mark_foreign_parts(file, &mut is_data);
        }
        Self {
            reading: reading(file),
            is_data,
        }
    }

    /// Whether what looks like a comment is more likely the input of a program.
    pub(crate) fn is_data(&self, comment: &Comment) -> bool {
        self.is_data[comment.line.number - 1] || comment.leader.is_empty() && self.is_read()
    }

    /// Whether no program but FileCheck and lit can tell if the comment changes.
    pub(crate) fn is_surely_ignored(&self, comment: &Comment, file: &TestFile) -> bool {
        let is_comment = match file.has_run_lines() {
            true => file.scan.is_own_leader(comment.leader),
            false => file.scan.is_led_like_directive(comment),
        };
        !self.is_read() || self.reading == Reading::Code && is_comment && !self.is_data(comment)
    }

    pub(crate) fn is_checked_itself(&self) -> bool {
        self.reading == Reading::AsOutput
    }

    pub(crate) fn includes_comments(&self) -> bool {
        self.reading >= Reading::Everything
    }

    fn is_read(&self) -> bool {
        self.reading != Reading::Nothing
    }
}

fn reading(file: &TestFile) -> Reading {
    let name = file.test.path.file_name().unwrap_or_default();
    let name = name.to_string_lossy();
    let of_line = |text: &str| match parse(text) {
        Ok(list) => {
            let pipelines = list.pipelines.iter();
            let readings = pipelines.map(|(_, pipeline)| of_pipeline(pipeline, &name));
            readings.max().unwrap_or(Reading::Nothing)
        }
        Err(_) => Reading::Everything,
    };
    let most = file.commands.iter().map(|run| of_line(&run.text)).max();
    // A branch for another machine may read what this one does not.
    let least = match file.has_run_lines() && !file.run_text()[0].contains("%if") {
        true => Reading::Nothing,
        false => Reading::Code,
    };
    most.unwrap_or(least).max(least)
}

fn of_pipeline(pipeline: &Pipeline, name: &str) -> Reading {
    let mut most = Reading::Nothing;
    let mut is_piped_in = false;
    for command in &pipeline.commands {
        let tool = program(command).map_or("", |(_, tool)| tool);
        let reads = is_piped_in || names_as_input(command, name);
        let is_copied = mem::replace(&mut is_piped_in, reads && tool == "cat");
        most = most.max(match tool {
            _ if !reads => Reading::Nothing,
            _ if is_filecheck(tool) && is_copied => Reading::Everything,
            _ if is_filecheck(tool) => Reading::AsOutput,
            _ if TEXT_TOOLS.contains(&tool) => Reading::Everything,
            _ => Reading::Code,
        });
    }
    most
}

fn names_as_input(command: &Command, name: &str) -> bool {
    let is_redirected = command
        .redirects
        .iter()
        .any(|redirect| matches!(redirect, Redirect::Read(source) if source.text.ends_with(name)));
    let words: Vec<String> = command.words.iter().map(|word| word.text.clone()).collect();
    is_redirected
        || match program(command).filter(|(_, tool)| is_filecheck(tool)) {
            Some((position, _)) => Invocation::parse(&words[position + 1..], None)
                .is_ok_and(|call| call.input_file.is_some_and(|path| path.ends_with(name))),
            None => words.iter().any(|word| word.contains(name)),
        }
}

/// The lines that continue a raw string, a triple-quoted one, or a line that ends in a backslash.
fn inside_strings(lines: &[Line]) -> Vec<bool> {
    let mut closer: Option<Vec<u8>> = None;
    let mut is_continued = false;
    let read = |line: &Line| {
        let is_inside = closer.is_some() || is_continued;
        let is_comment =
            !is_inside && Comment::starting(*line).is_some_and(|it| !it.leader.is_empty());
        is_continued = !is_comment && line.text.ends_with(b"\\") && !line.text.contains_str("RUN:");
        let mut rest = if is_comment { &[][..] } else { line.text };
        while let Some((after, next)) = next_string_edge(rest, closer.as_deref()) {
            (rest, closer) = (after, next);
        }
        is_inside
    };
    lines.iter().map(read).collect()
}

/// The text after the next place where a long string opens or closes, and what closes it then.
fn next_string_edge<'a>(
    text: &'a [u8],
    closer: Option<&[u8]>,
) -> Option<(&'a [u8], Option<Vec<u8>>)> {
    if let Some(closer) = closer {
        return Some((text.split_once_str(closer)?.1, None));
    }
    (0..text.len()).find_map(|start| {
        let opens = |(opener, _): &&(&str, &str)| text[start..].starts_with(opener.as_bytes());
        let &(opener, closer) = LONG_STRINGS.iter().find(opens)?;
        let after = &text[start + opener.len()..];
        if opener != "R\"" {
            return Some((after, Some(closer.into())));
        }
        // C++ puts a short tag between the quote and the parenthesis.
        let tag = after.iter().take(17).position(|&byte| byte == b'(')?;
        let is_tag = after[..tag]
            .iter()
            .all(|it| it.is_ascii_alphanumeric() || *it == b'_');
        is_tag.then(|| {
            (
                after,
                Some([b")", &after[..tag], closer.as_bytes()].concat()),
            )
        })
    })
}

/// Any string of Rust may span lines.
fn mark_open_quotes(lines: &[Line], is_data: &mut [bool]) {
    let mut is_open = false;
    for (line, is_data) in lines.iter().zip(is_data) {
        *is_data |= is_open;
        let mut rest = line.text;
        loop {
            rest = match rest {
                [] => break,
                [b'/', b'/', ..] if !is_open => break,
                [b'\'', b'"', b'\'', after @ ..] if !is_open => after,
                [b'"', after @ ..] => {
                    is_open = !is_open;
                    after
                }
                [b'\\', _, after @ ..] | [_, after @ ..] => after,
            };
        }
    }
}

/// Under `key: |` or `- |`, YAML takes a `#` as text. Machine IR has its `;` comments there.
fn mark_block_scalars(lines: &[Line], is_data: &mut [bool]) {
    let mut key_indent = None;
    for (line, is_data) in lines.iter().zip(is_data) {
        let text = line.text.trim_ascii();
        let indent = line.text.len() - line.text.trim_ascii_start().len();
        if key_indent.is_some_and(|key| indent > key || text.is_empty()) {
            *is_data |= !text.starts_with(b";") && !text.contains_str(" ; ");
            continue;
        }
        let header = text.trim_end_with(|mark| matches!(mark, '+' | '-'));
        let key = header.strip_suffix(b"|").or(header.strip_suffix(b">"));
        let opens_block = key.map(<[u8]>::trim_ascii_end).is_some_and(|key| {
            let is_entry =
                key.starts_with(b"- ") || key.first().is_some_and(u8::is_ascii_alphabetic);
            key == b"-" || is_entry && key.ends_with(b":")
        });
        key_indent = opens_block.then_some(indent);
    }
}

/// Each part of a `split-file` test has its own language, which is known only if it holds checks.
fn mark_foreign_parts(file: &TestFile, is_data: &mut [bool]) {
    let starts_part = |line: &Line| {
        let text = line.text.strip_prefix(b"/").unwrap_or(line.text);
        text.get(1..).is_some_and(|text| text.starts_with(b"--- "))
    };
    let parts = file.lines().chunk_by(|_, next| !starts_part(next));
    for part in parts.filter(|part| starts_part(&part[0])) {
        if !part
            .iter()
            .any(|it| file.scan.prefix_on(it.number).is_some())
        {
            is_data[part[0].number - 1..][..part.len()].fill(true);
        }
    }
}
