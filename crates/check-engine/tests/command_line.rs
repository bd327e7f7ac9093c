use costlit_check_engine::command;
use costlit_check_engine::syntax::Invocation;

use crate::{World, assert_statuses, first_line, run};

#[test]
fn spellings_of_flags() {
    let row = |flags, status| (flags, "CHECK: x\n", "X\n", status);
    assert_statuses(&[
        row("-ignore-case", 0),
        row("--ignore-case=TRUE", 0),
        row("--ignore-case --ignore-case=0", 1),
        row("-vDV=1 --ignore-case --stats --rng-seed 0x10", 0),
        row("--ignore-case --dump-input-context -1", 1),
        row("--ignore-case -- --color", 1),
        row("--check-prefix=CHECK,OTHER", 2),
        row("--input-file missing", 2),
    ]);
}

#[test]
fn an_unknown_flag_gets_a_suggestion() {
    let outcome = run("--check-prefx=P", "P: x\n", "x\n");
    assert_eq!(outcome.status, 1);
    assert!(
        outcome
            .stderr
            .ends_with(b"Did you mean '--check-prefix=P'?\n")
    );
}

#[test]
fn the_environment_goes_first_and_may_quote() {
    let environment = r#" -DA='one two'  "-DB=\"" --input-file first"#;
    let call = Invocation::parse(&["--input-file=second"], Some(environment.as_ref())).unwrap();
    assert_eq!(call.options.defines, [&b"A=one two"[..], b"B=\""]);
    assert_eq!(call.input_file, Some("second".into()));
}

#[test]
fn a_response_file_stands_for_its_words() {
    let world = World {
        check: b"--version",
        ..World::default()
    };
    assert!(
        command::run(&["@check"], None, &world)
            .stdout
            .starts_with(b"costlit FileCheck")
    );
}

#[test]
fn a_response_file_that_names_itself_is_refused() {
    let outcome = run("@check", "@check", "x");
    assert_eq!(
        first_line(&outcome),
        "FileCheck: over the limit of 100 response files at '@check'"
    );
}
