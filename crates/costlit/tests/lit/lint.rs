//! `costlit lint`, and the same findings as warnings of `costlit lit`.

use crate::cost_tests::{NARROW, NOTE, WIDE, two_run_lines};
use crate::sandbox::{Run, Sandbox};

const HEAD: &str =
    "; RUN: echo ret void | FileCheck %s --check-prefixes=CHECK,AVX2\n; AVX2: ret\n; CHECK: void\n";

fn lint(text: &str) -> Run {
    Sandbox::new(&[("a.ll", text)]).run("lint a.ll")
}

#[test]
fn slips_are_found_and_repaired() {
    let slips = [
        ("; CHECK ret void", "; CHECK: ret void", "no colon"),
        (
            "; CHECK-NEXT ret void",
            "; CHECK-NEXT: ret void",
            "no colon",
        ),
        (
            "; CHECK-NEXT; ret void",
            "; CHECK-NEXT: ret void",
            "no colon",
        ),
        ("; CHECK-EMPTY", "; CHECK-EMPTY:", "no colon"),
        ("; AVX2 vpaddd %ymm0", "; AVX2: vpaddd %ymm0", "no colon"),
        ("; CHECK : ret", "; CHECK: ret", "space before"),
        ("// AVX2-NOT\t: ret", "// AVX2-NOT: ret", "space before"),
        ("; check: ret", "; CHECK: ret", "wrong case"),
        ("; Check: %a = add", "; CHECK: %a = add", "wrong case"),
        ("# CHECK-next: ret", "# CHECK-NEXT: ret", "wrong case"),
        ("; CHECK_NEXT: ret", "; CHECK-NEXT: ret", "wrong separator"),
        ("; CHECK NEXT: ret", "; CHECK-NEXT: ret", "wrong separator"),
        ("; CHECK- NOT: ret", "; CHECK-NOT: ret", "wrong separator"),
        ("; CHECKLABEL: f", "; CHECK-LABEL: f", "wrong separator"),
        ("; CHECK-COUNT3: f", "; CHECK-COUNT-3: f", "wrong separator"),
        ("; AVX2-LABLE: f", "; AVX2-LABEL: f", "misspelled"),
        (
            "  ret void ; CHECK-NXET: f",
            "  ret void ; CHECK-NEXT: f",
            "misspelled",
        ),
        ("; CHEKC-NEXT: f", "; CHECK-NEXT: f", "did you mean `CHECK`"),
        ("; RUN : true", "; RUN: true", "space before"),
        ("; run: cat %s", "; RUN: cat %s", "wrong case"),
        (
            "; REQUIRES: assert",
            "; REQUIRES: asserts",
            "did you mean `asserts`",
        ),
        (
            "; XFAIL: shell && system_linux",
            "; XFAIL: shell && system-linux",
            "not a known feature",
        ),
    ];
    for (slip, repaired, reason) in slips {
        let sandbox = Sandbox::new(&[("a.ll", &format!("{HEAD}{slip}\r\n"))]);
        sandbox
            .run("lint a.ll")
            .exits(1)
            .says("a.ll:4: warning: ")
            .says(reason)
            .says("1 finding ");
        sandbox.run("lint --fix a.ll").exits(0);
        assert_eq!(sandbox.read("a.ll"), format!("{HEAD}{repaired}\r\n"));
    }
}

#[test]
fn a_doubtful_repair_is_left_to_a_person() {
    let text = format!("{HEAD}; CHECK-NET: a\n; CHECK-DBG: b\n; AVX1: c\n");
    let sandbox = Sandbox::new(&[("a.ll", &text)]);
    sandbox
        .run("lint --fix a.ll")
        .exits(1)
        .says("`CHECK-NEXT:` or `CHECK-NOT:`")
        .says("3 findings");
    assert_eq!(sandbox.read("a.ll"), text);
}

#[test]
fn one_slip_on_many_lines_is_one_finding_with_every_repair() {
    let sandbox = Sandbox::new(&[("a.ll", &(HEAD.to_owned() + &"; CHECK_DAG: a\n".repeat(9)))]);
    sandbox
        .run("lint a.ll")
        .says("here and on 8 more lines")
        .says("1 finding ");
    sandbox.run("lint --fix a.ll").exits(0);
    assert_eq!(
        sandbox.read("a.ll"),
        HEAD.to_owned() + &"; CHECK-DAG: a\n".repeat(9)
    );
}

#[test]
fn prose_is_no_finding() {
    let prose = "\
; Check that the add is folded.
; Check: the result must be zero.
; check the following:
; CHECK that nothing is spilled
; CHECK lines below were written by hand.
; CHECK-NEXT is too strict for this.
; CHECK-NOT directives would be better
; AVX2
; AVX2 has no such instruction, so %a is split.
; AVX2 uses vpaddd here
; avx2: three cycles
; Run the pass on %s twice.
; Requires: a recent assembler
; Note: CHECK is shared.
; NOTE: see {{.*}} above
; FIXME: wrong
; FIXME: slow
; FIXME: ugly
; FIXME-CHECK-NEXT: ret
; COM: OTHER-NEXT: ret
; PR1234: crash
; Checklist: none
; REQUIRES: tsan || my-own-feature || x86-registered-target || true
entry:
";
    lint(&format!("{HEAD}{prose}")).exits(0).says("0 findings");
}

#[test]
fn checks_and_prefixes_must_meet() {
    lint(&format!("{HEAD}; SLOW-LABEL: f\n; SLOW: a\n"))
        .exits(1)
        .says("a.ll:4: warning: no RUN line enables `SLOW`, so its 2 checks never run");
    lint("; RUN: cat %s\n; CHECK: a\n")
        .exits(1)
        .says("pipe a RUN line into");
    lint(&HEAD.replace("; AVX2: ret\n", ""))
        .exits(1)
        .says("a.ll:1: warning: the prefix `AVX2` has no checks");
}

#[test]
fn what_may_be_meant_is_no_finding() {
    for text in [
        "; RUN: cat %s | FileCheck %s --check-prefixes=CHECK,SPARE --allow-unused-prefixes\n; CHECK: a\n",
        "; RUN: %if other %{ cat %s | FileCheck %s --check-prefix=OTHER %} %else %{ true %}\n; OTHER-NOT: a\n",
        "; RUN: split-file %s %t\n; RUN: cat %s | FileCheck %t/a\n;--- a\n; CHECK: a\n",
        "; RUN: cat %s | not FileCheck %s --check-prefix=BAD\n; BAD_NEXT: a\n",
        "; RUN: cat %s | FileCheck %s\nret void // so CHECK: ret\n",
    ] {
        lint(text).exits(0);
    }
}

#[test]
fn a_function_that_a_run_line_never_checks_is_found_in_generated_tests() {
    let text = two_run_lines()
        + &WIDE.checked(&[("SSE", 2)])
        + &NARROW.checked(&[("CHECK", 1)])
        + "; AVX: {{.*}}\n";
    lint(&text).exits(0);
    lint(&format!("{NOTE}{text}"))
        .exits(1)
        .says("a.ll:4: warning: `wide` is never checked by the RUN line at line 3");
}

#[test]
fn the_runner_warns_and_changes_no_verdict_unless_told() {
    let sandbox = Sandbox::new(&[
        ("a.ll", &format!("{HEAD}; CHECK-NXET: a\n")),
        ("b.ll", "; REQUIRES: gpu-drivre\n; RUN: true\n"),
        ("lit.toml", "features = ['gpu-driver']"),
    ]);
    let run = sandbox.lit(".");
    run.exits(0)
        .gives(&["PASS a.ll", "UNSUPPORTED b.ll"])
        .says("a.ll:4: warning: ")
        .says("did you mean `gpu-driver`?");
    sandbox
        .lit("--deny-warnings .")
        .exits(1)
        .gives(&["FAIL a.ll", "FAIL b.ll"]);
}
