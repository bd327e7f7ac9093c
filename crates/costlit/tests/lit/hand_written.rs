//! `update --hand-written` on tests of any tool. `costlit-diff` tests which lines are repaired.

use crate::sandbox::Sandbox;

fn suite(checks: &str) -> Sandbox {
    let text = format!("# RUN: cat %S/out | FileCheck %s\n{checks}");
    Sandbox::new(&[("out", "add r1, r2\nmul r1, 4\nret\n"), ("a.test", &text)])
}

#[test]
fn only_the_words_that_differ_change_and_only_on_request() {
    let sandbox =
        suite("# CHECK:  sub   [[R:r.]], {{.*}}\r\n# Why.\r\n# CHECK-NEXT: mul [[R]], 2\r\n");
    let old = sandbox.read("a.test");
    sandbox.run("update a.test").exits(0);
    sandbox.run("update --hand-written --check a.test").exits(1);
    assert_eq!(sandbox.read("a.test"), old);
    sandbox.run("update --hand-written a.test").exits(0);
    assert_eq!(
        sandbox.read("a.test"),
        old.replace("sub", "add").replace(", 2", ", 4")
    );
    sandbox.lit("a.test").exits(0);
}

#[test]
fn a_line_in_doubt_is_left_and_named_while_the_rest_is_repaired() {
    let sandbox = suite("# CHECK: add r1, r3\n# CHECK-NOT: mul\n# CHECK: ret\n");
    let repaired = sandbox.read("a.test").replace("r3", "r2");
    for _ in 0..2 {
        let run = sandbox.run("update --hand-written a.test");
        run.exits(1)
            .says("a.test:3: error: left as it is: a line was printed that this check forbids");
        assert_eq!(sandbox.read("a.test"), repaired);
    }
}

#[test]
fn a_test_that_is_meant_to_fail_keeps_its_checks() {
    let sandbox = suite("# XFAIL: *\n# CHECK: shl r1, 4\n");
    sandbox
        .run("update --hand-written a.test")
        .exits(0)
        .says("marked XFAIL");
    assert!(sandbox.read("a.test").contains("shl"));
}
