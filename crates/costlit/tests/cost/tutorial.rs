//! Runs the commands in the tutorial's `console` blocks.

use std::{env, fs};

use crate::{Shell, docs};

/// The tutorial with the output that its commands give now.
fn replayed(tutorial: &str) -> String {
    let shell = Shell::new();
    let (mut out, mut status, mut is_console) = (String::new(), 0, false);
    for line in tutorial.split_inclusive('\n') {
        if line.starts_with("```") {
            is_console = line.trim_end() == "```console";
            out.push_str(line);
        } else if !is_console {
            out.push_str(line);
        } else if let Some(command) = line.strip_prefix("$ ") {
            let (new_status, output) = shell.run(&format!("(exit {status}); {command}"));
            status = new_status;
            out.extend([line, &output]);
        }
    }
    out
}

#[test]
fn the_tutorial_shows_what_its_commands_print() {
    let path = docs().join("tutorial.md");
    let written = fs::read_to_string(&path).unwrap();
    assert!(written.contains("```console\n$ costlit cost"));
    let actual = replayed(&written);
    if env::var_os("UPDATE_TUTORIAL").is_some() {
        return fs::write(path, actual).unwrap();
    }
    let lines = written.lines().zip(actual.lines());
    let difference = (1..)
        .zip(lines)
        .find(|(_, (written, actual))| written != actual);
    assert!(
        written == actual,
        "docs/tutorial.md is out of date at {difference:?}; run this test with UPDATE_TUTORIAL=1, and reread the prose"
    );
}
