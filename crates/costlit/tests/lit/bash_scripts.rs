//! Commands that a real bash runs mean what they would natively, and what they would under lit.

use crate::sandbox::Sandbox;

fn suite(test: &str) -> Sandbox {
    let config = "shell = 'external'\npath = ['bin']";
    Sandbox::new(&[("lit.toml", config), ("a.test", test)])
}

#[test]
fn the_named_opt_runs_wherever_a_command_does() {
    let sandbox = suite(
        "RUN: opt 0\n\
         RUN: opt $(echo 0)\n\
         RUN: not opt $(echo 1)\n\
         RUN: status=0; opt $status\n\
         RUN: not opt 1\n",
    );
    sandbox.write_script("bin/opt", "exit $((1 - $1))");
    sandbox.write_script("named-opt", "exit $1");
    sandbox.lit("--opt named-opt a.test").exits(0);
}

#[test]
fn a_limit_on_files_binds_only_the_test() {
    let test = "RUN: ulimit -f 0\nRUN: echo one | FileCheck %s\nCHECK: one\n";
    suite(test).lit("a.test").exits(0);
    let failing = test.replace("echo one", "echo two");
    suite(&failing).lit("a.test").gives(&["FAIL a.test"]);
}

/// Root could read the copy whatever its mode, so the mode itself is looked at.
#[test]
fn a_umask_does_not_keep_filecheck_from_its_input() {
    let sandbox = suite("RUN: umask 777\nRUN: echo one | FileCheck\n");
    sandbox.write_script("bin/FileCheck", "ls -lL /dev/stdin | grep -q '^.r'");
    sandbox.lit("--real FileCheck a.test").exits(0);
}

#[test]
fn errexit_holds_in_the_last_line_alone() {
    for (test, status) in [
        ("RUN: set -e; for i in 1 2; do test $i = 2; done", 1),
        ("RUN: set -e\nRUN: false; true", 1),
        ("RUN: trap 'exit 1' ERR; false; true", 1),
        ("RUN: a=1\nRUN: (set -e; false; true)", 1),
        ("RUN: set -e\nRUN: ! true", 1),
        ("RUN: set -e\nRUN: echo a | FileCheck %s\nCHECK: a", 0),
        ("RUN: set -e; false; true\nRUN: true", 0),
        ("RUN: (set -e; false; true)\nRUN: true", 0),
    ] {
        suite(test).lit("a.test").exits(status);
    }
}

#[test]
fn the_commands_of_a_pipeline_meet_at_a_named_pipe() {
    let test = "RUN: mkfifo %t\nRUN: echo a > %t | cat %t\nRUN: cat %s > %t | cat < %t\n";
    suite(test).lit("--timeout 20 a.test").exits(0);
}
