//! What GitHub Actions reads in a log.

use crate::cost_tests::generated;
use crate::sandbox::{Run, Sandbox, both_configs};

fn on_github(sandbox: &Sandbox, args: &str) -> Run {
    let mut command = sandbox.command(args);
    command
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_WORKSPACE", sandbox.path("").parent().unwrap());
    command.output().unwrap().into()
}

/// The lines that the runner would obey.
fn commands(run: &Run) -> Vec<&str> {
    let is_command = |line: &&str| line.trim_start().starts_with("::") || line.contains("##[");
    run.text.split(['\n', '\r']).filter(is_command).collect()
}

#[test]
fn annotations_are_on_the_right_lines() {
    let sandbox = Sandbox::new(&[
        ("cost.ll", &generated([4, 1, 1])),
        (
            "check.ll",
            "; RUN: echo 100%% | FileCheck %s\n; CHECK: no\n; CHECK-NXET: more\n",
        ),
        ("run.ll", "; RUN: true\n; RUN: false\n"),
    ]);
    on_github(&sandbox, "lit .")
        .says("::error file=suite/cost.ll,line=6,title=suite %3A%3A cost.ll::4 -> 2%0Aexpected: ")
        .says("instruction: %25b = add")
        .says("::error file=suite/check.ll,line=2,")
        .says("::warning file=suite/check.ll,line=3,")
        .says("::error file=suite/run.ll,line=2,");
    on_github(&sandbox, "lint .").says("::warning file=suite/check.ll,line=3,");
    on_github(&sandbox, "update --check .").says("::error file=suite/cost.ll,line=6,");
    assert!(!sandbox.lit(".").text.contains("::error"));
}

#[test]
fn tests_take_turns_at_the_ten_annotations() {
    let stale: String = (1..=12).map(|n| format!("# CHECK: gone{n}\n")).collect();
    let text = format!("# RUN: echo here | FileCheck %s\n{stale}");
    let sandbox = Sandbox::new(&[("a.test", &text), ("b.test", &text)]);
    for args in ["lit .", "update --hand-written ."] {
        let run = on_github(&sandbox, args);
        let count = |file: &str| {
            let start = format!("::error file=suite/{file},");
            commands(&run)
                .iter()
                .filter(|line| line.starts_with(&start))
                .count()
        };
        assert_eq!(
            [count("a.test"), count("b.test")],
            [5, 5],
            "{args}: {}",
            run.text
        );
    }
}

#[test]
fn nothing_that_a_test_prints_or_is_called_is_a_command() {
    let printed = "::error::a\n  ::add-mask::b\nx\r::error::c\n\x1b[0m::error::d\nsee ##[error]e\n";
    for config in both_configs() {
        let sandbox = Sandbox::new(&[
            config,
            ("data", printed),
            (
                "exit.test",
                "RUN: sh -c 'cat %S/data; exit 1' | FileCheck %s\nCHECK: a\n",
            ),
            (
                "diff.test",
                "RUN: cat %S/data | FileCheck %s\nCHECK-NOT: see\n",
            ),
            ("x\n::error::name.test", "RUN: false\n"),
        ]);
        for args in [
            "lit -v .",
            "lit -a --filecheck-output .",
            "lit --show-tests .",
            "update --hand-written .",
        ] {
            let run = on_github(&sandbox, args);
            let is_ours = |line: &&str| line.starts_with("::error file=");
            assert!(commands(&run).iter().all(is_ours), "{args}: {}", run.text);
        }
        on_github(&sandbox, "lit -v .").says("::error::a");
    }
}

#[test]
fn a_patch_is_defused_in_the_log_and_exact_in_a_file() {
    let test = "; RUN: opt %s | FileCheck %s\n; CHECK: a\n; CHECK-NXET: b\n::error::c\n";
    let sandbox = Sandbox::new(&[("a.ll", test)]);
    let run = on_github(&sandbox, "lint --diff .");
    assert!(commands(run.says("::error::c")).is_empty(), "{}", run.text);
    let file = std::fs::File::create(sandbox.path("patch")).unwrap();
    let mut command = sandbox.command("lint --diff .");
    command.env("GITHUB_ACTIONS", "true").stdout(file);
    Run::from(command.output().unwrap()).exits(1);
    assert!(sandbox.read("patch").contains("\n ::error::c\n"));
}
