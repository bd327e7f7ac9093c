//! Keeps what tests print from being obeyed by GitHub Actions.

use std::borrow::Cow;
use std::env;

pub fn is_github_actions() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// Under GitHub Actions, `text` with no line that the runner would take for a workflow command.
///
/// `::stop-commands::` is no help: it races with the other stream, and spoils output that is piped.
pub fn without_workflow_commands(text: &str) -> Cow<'_, str> {
    match is_github_actions() {
        true => text
            .split_inclusive(['\n', '\r'])
            .map(defused)
            .collect::<String>()
            .into(),
        false => text.into(),
    }
}

/// A command is `::name` at the start of a line, or `##[name]` anywhere in it. Colour may be stripped
/// later, and the runner's comparisons pass over invisible characters, so neither hides one here.
fn defused(line: &str) -> Cow<'_, str> {
    let plain = anstream::adapter::strip_str(line).to_string();
    let visible: String = plain.chars().filter(char::is_ascii_graphic).collect();
    match (visible.starts_with("::"), visible.contains("##[")) {
        (false, false) => line.into(),
        (true, false) => format!("| {plain}").into(),
        (_, true) => format!("| {}", plain.replace('[', "\\[")).into(),
    }
}
