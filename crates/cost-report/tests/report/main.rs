//! Reports, from IR text to the text and JSON that users see.

mod budgets;
mod elements;
mod loops;
mod machines;
mod programs;
mod properties;
mod releases;
mod source;
mod text;

use costlit_cost_report::{Input, Question, Report, TextOptions};
use serde_json::Value;

fn on(target: &str) -> Question {
    let mut question = Question::default();
    question.targets = vec![target.to_owned()];
    question
}

#[track_caller]
fn report(ir: &str, question: &Question) -> Report {
    Report::new(&[Input::new("test.ll", ir.as_bytes())], question)
        .unwrap_or_else(|error| panic!("{error}\n{ir}"))
}

fn json(report: &Report) -> Value {
    serde_json::from_str(&report.to_json()).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn position(index: &Value) -> Option<usize> {
    index.as_u64().map(|index| index as usize)
}

/// The text without its styles, and with one space between words.
fn plain(report: &Report, options: &TextOptions) -> String {
    let text = report.to_text(options);
    let mut pieces = text.split('\u{1b}');
    let start = pieces.next().unwrap().to_owned();
    let unstyled = pieces.fold(start, |text, piece| text + piece.split_once('m').unwrap().1);
    let squeeze = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    unstyled.lines().map(squeeze).collect()
}

#[track_caller]
fn assert_has(text: &str, expected: &str) {
    assert!(text.contains(expected), "no {expected:?} in:\n{text}");
}
