//! The kinds of dead check that `costlit lint` finds, each beside its nearest innocent form.

use crate::sandbox::{PYTHON_CONFIG, Run, Sandbox, has_python};

const HEAD: &str =
    "; RUN: opt %s | FileCheck %s --check-prefixes=CHECK,AVX2\n; AVX2: ret\n; CHECK: void\n";

fn lint(name: &str, text: &str) -> Run {
    Sandbox::new(&[(name, text)]).run(&format!("lint {name}"))
}

/// Each case is lines to put after `head`, and a part of the one finding that they give.
fn finds(name: &str, head: &str, cases: &[(&str, &str)]) {
    for (lines, message) in cases {
        let run = lint(name, &format!("{head}{lines}\n"));
        assert!(run.text.contains("warning"), "nothing found in {lines}");
        run.exits(1).says(message).says("1 finding ");
    }
}

fn passes_over(name: &str, head: &str, cases: &[&str]) {
    for lines in cases {
        lint(name, &format!("{head}{lines}\n")).exits(0);
    }
}

#[test]
fn a_slip_is_found_in_any_directive_before_any_pattern() {
    let cases = [
        ("; CHECk: nop", "write `CHECK:`"),
        ("; CheCK: error: the operand is bad", "write `CHECK:`"),
        ("; CHECK }", "write `CHECK:`"),
        ("; AVX2: a\n; AVX2 retq", "write `AVX2:`"),
        ("; CHECK{LITERAL} [[a]]", "write `CHECK{LITERAL}:`"),
        ("; CHECK{literal}: [[a]]", "write `CHECK{LITERAL}:`"),
        ("; CHECK-{LITERAL}: [[a]]", "write `CHECK{LITERAL}:`"),
        ("; CHECK-NEXT {LITERAL}: a", "write `CHECK-NEXT{LITERAL}:`"),
        ("; CHECK{LITERAL}-NEXT: a", "write `CHECK-NEXT{LITERAL}:`"),
        ("; CHECK-NETX{LITERAL}: a", "write `CHECK-NEXT{LITERAL}:`"),
        ("; CHECK-LABLE @f(", "write `CHECK-LABEL:`"),
        ("; CHECK–NEXT: a", "write `CHECK-NEXT:`"),
        ("; CHECK-NEXT： a", "write `CHECK-NEXT:`"),
        ("; CHECK-COUNT: a", "as in `CHECK-COUNT-2:`"),
        ("; CHCK: a", "did you mean `CHECK`"),
        ("; RUNN: opt %s", "write `RUN:`"),
        ("; RN: opt %s", "write `RUN:`"),
        ("; RUN; opt %s", "write `RUN:`"),
        ("; REQUIRE: asserts", "write `REQUIRES:`"),
        ("; REQUIRES asserts", "write `REQUIRES:`"),
        ("; Requires: asserts", "write `REQUIRES:`"),
        ("; XFAIL *", "write `XFAIL:`"),
        ("; XFAILS: my-board", "write `XFAIL:`"),
        ("; UNSUPORTED: system-windows", "write `UNSUPPORTED:`"),
        ("; DEFINE %{a} = b", "write `DEFINE:`"),
        ("; ALLOW-RETRIES: 2", "write `ALLOW_RETRIES:`"),
    ];
    finds("a.ll", HEAD, &cases);
}

#[test]
fn a_slip_is_found_after_code_in_any_language() {
    for (name, leader, code) in [
        ("a.c", "//", "int a = f(\"//\"); g();"),
        ("a.s", "#", "nop"),
        ("b.s", "@", "mov r0, #1"),
        ("a.f90", "!", "x = 1"),
        ("a.lua", "--", "x = 1"),
    ] {
        let head = format!("{leader} RUN: cc %s | FileCheck %s\n{leader} CHECK: a\n");
        finds(
            name,
            &head,
            &[(&format!("{code} {leader} CHECk: b"), ":3: warning")],
        );
        passes_over(name, &head, &[&format!("f(\"x {leader} CHECk: b\")")]);
    }
}

#[test]
fn a_file_with_no_run_line_is_linted_by_convention() {
    let head =
        "//@ revisions: wide narrow\n// CHECK-LABEL: scale:\n// MSVC: ret\n// MSVC-NEXT: a\n";
    passes_over("a.rs", head, &["// wide-NOT: imul"]);
    let cases = [
        ("// CHECK-NOT imul", "no colon"),
        ("// wide-NETX: a", "misspelled"),
    ];
    finds("a.rs", head, &cases);
}

#[test]
fn a_filecheck_that_has_no_say_is_found() {
    let cases = [
        ("; RUN: opt %s || FileCheck %s", "runs only if"),
        ("; RUN: opt %s | FileCheck %s || true", "cannot fail"),
        ("; RUN: opt %s | FileCheck %s; rm -f %t", "cannot fail"),
        ("; RUN: not opt %s 2>&1 FileCheck %s", "is an argument"),
        ("; RUN: opt < %s \\\n; RUN: FileCheck %s", "is an argument"),
        ("; RUN: opt %s > FileCheck %s", "a file of that name"),
        ("; RUN: opt %s && FileCheck %s --allow-empty", "no input"),
        ("; RUN: opt %s >/dev/null 2>&1 | FileCheck %s", "redirected"),
    ];
    finds("a.ll", HEAD, &cases);
    let innocent = [
        "; RUN: opt %s 2>&1 >/dev/null | env -u A B=c FileCheck %s",
        "; RUN: FileCheck %s < %t || FileCheck %s --input-file %t.other",
        "; RUN: opt %s | FileCheck %s && true",
        "; RUN: opt %s || true; FileCheck %s < %t",
        "; RUN: llvm-reduce --test FileCheck --test-arg %s --test-arg --input-file %s",
    ];
    passes_over("a.ll", HEAD, &innocent);
}

#[test]
fn one_check_under_a_dead_prefix_is_found_but_labels_and_markers_are_not() {
    finds(
        "a.ll",
        HEAD,
        &[("; OLDOS: void @f(i32 %a)", "enables `OLDOS`")],
    );
    let innocent = [
        "TBB: ; preds = %a\nTBB: ; preds = %b\nTBB: ; preds = %c",
        "; RUN: sed s/.T1:// %s\n;T1: call @a()\n;T1: call @b()\n;T1: call @c()",
        "; RUN: %check_clang_tidy %s\n; CHECK-FIXES: void g();",
        "; OK: a[0]\n; OK: *p\n; OK: int to long\n; AVX2 uses %ymm0",
        "; XCHECK-NEXT: a\n; HECK-NEXT: a\n; UN: opt %s\n; RUNX: opt %s",
        "; These checks are disabled until the pass is fixed.\n; CHECK-NEXT call @f()",
        "; RUN: FileCheck %s --input-file %s\n; OTHER-DAG: a",
        "; The order varies, so we must use\n; CHECK-DAG here",
    ];
    passes_over("a.ll", HEAD, &innocent);
}

#[test]
fn a_not_that_cannot_match_is_found() {
    let cases = [
        (r"; CHECK-NOT: call {{\d+}}", "write `[0-9]`"),
        (r"; CHECK-NOT: [[A:%\w+]] = add", "only the letter w"),
        (r"; CHECK-NOT: call{{\s*}}@f", "letter s"),
        ("; CHECK-NOT: {{[:digit:]}}", "write `[[:digit:]]`"),
        (
            "; CHECK-NOT: [[gnu::cold]] void",
            "defines a variable `gnu`",
        ),
        ("; CHECK-NOT: call {.*} @f", "write `{{.*}}`"),
        ("; CHECK-NOT: add {{^r0}}", "an end of the line"),
        ("; CHECK-NOT:{LITERAL} [[a]]", "`CHECK-NOT{LITERAL}:`"),
        ("/* CHECK-NOT: call */", "closing `*/`"),
        (
            r"; RUN: opt %s | FileCheck %s --implicit-check-not='{{\s}}call'",
            "letter s",
        ),
    ];
    finds("a.ll", HEAD, &cases);
    let innocent = [
        r"; CHECK-NOT: {{^}}a{{[[:space:]\d]+\\d\.}}{{$}}",
        r"; CHECK-NOT{LITERAL}: [[gnu::cold]] {{\d}}",
        r"; CHECK-NOT: {{\s*}}call{{\s*}}",
        r"; CHECK-NOT: C:\dir {{.*}} [[#%x,N:]]",
    ];
    passes_over("a.ll", HEAD, &innocent);
}

#[test]
fn expectations_need_a_verifier_and_the_right_spelling() {
    let expectation = "int a; // expected-error@+1 {{bad}}";
    let cases = [(expectation, "add `-verify` ")];
    finds("a.c", "// RUN: cc %s\n", &cases);
    let head = "// RUN: cc -verify=expected,old %s\n";
    passes_over("a.c", head, &[expectation, "// old-note-re 2 {{a}}"]);
    let cases = [
        ("// expected-eror {{a}}", "write `expected-error`"),
        ("// expect-warning@-1 {{a}}", "write `expected-warning`"),
        ("// expected error {{a}}", "write `expected-error`"),
        ("// new-error {{a}}", "add `-verify=new`"),
    ];
    finds("a.c", head, &cases);
    let head = "// RUN: mlir-opt %s -verify-diagnostics\n";
    passes_over("a.mlir", head, &["// expected-error @below {{a}}"]);
    finds(
        "a.mlir",
        head,
        &[("// expected-error@+1 {a}", "just a message")],
    );
    let cases = [("// expected-note {{a}}", "add `-verify-diagnostics`")];
    finds("a.mlir", "// RUN: mlir-opt %s -verify-each\n", &cases);
}

#[test]
fn a_generated_test_must_check_its_functions_wherever_the_checks_stand() {
    let head = "; NOTE: Assertions have been autogenerated by utils/update_llc_test_checks.py\n\
        ; RUN: llc < %s | FileCheck %s --check-prefix=A\n";
    let function =
        |name: &str, body: &str| format!("define void @{name}() {{\n{body}  ret void\n}}\n");
    let placeholder = function("f", "") + "; A: {{.*}}";
    finds(
        "a.ll",
        head,
        &[(&placeholder, ":2: warning: this RUN line checks nothing")],
    );
    let above = "; RUN: llc < %s | FileCheck %s --check-prefix=B\n".to_owned()
        + &function("f", "; A-LABEL: f:\n; B-LABEL: f:\n")
        + "; B-LABEL: g:\n"
        + &function("g", "; A-LABEL: g:\n");
    passes_over("a.ll", head, &[&above]);
}

#[test]
fn features_and_substitutions_are_read_against_the_config() {
    let cases = [
        (
            "; REQUIRES: x86_64-registered-target",
            "`x86-registered-target`",
        ),
        ("; RUN: %if assert %{ true %}", "`asserts`"),
        ("; XFAIL: system-linx", "`system-linux`"),
    ];
    finds("a.ll", HEAD, &cases);
    let siblings = ["; REQUIRES: mos-registered-target", "; XFAIL: system-ios"];
    passes_over("a.ll", HEAD, &siblings);
    if !has_python() {
        return;
    }
    let config = format!(
        "{PYTHON_CONFIG}\
         if lit_config.params.get('fast'):\n    config.available_features.add('fast_queue')\n\
         config.substitutions += [('%cc', 'a'), ('%cc_cross', 'b'), ('%ld64', 'c'), ('%ld', 'd')]\n"
    );
    let sandbox = Sandbox::new(&[
        ("lit.cfg.py", &config),
        ("a.test", "REQUIRES: fast-queue\nRUN: %cc_cross\n"),
        (
            "b.test",
            "REQUIRES: fast_queue\nRUN: %cc && %ld64 && date +%%T\n",
        ),
        ("c.test", "RUN: mkdir %T/a\n"),
        ("off/lit.local.cfg", "config.unsupported = True\n"),
        ("off/d.test", "RUN : true\n"),
    ]);
    let run = sandbox.run("lint .");
    run.says("a.test:1: warning: `fast-queue` is not a known")
        .says("a.test:2: warning: `%cc_cross` is never substituted")
        .says("c.test:1: ");
    assert!(
        !run.text.contains("b.test") && !run.text.contains("d.test"),
        "{}",
        run.text
    );
}
