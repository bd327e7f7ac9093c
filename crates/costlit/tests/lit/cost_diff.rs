//! What a failing cost test says.

use crate::cost_tests::{NARROW, WIDE, generated, run_line};
use crate::sandbox::{Run, Sandbox};

#[track_caller]
fn fails(text: &str) -> Run {
    let run = Sandbox::new(&[("a.ll", text)]).lit("a.ll");
    run.exits(1);
    run
}

/// The first line of each difference, after the file's name.
fn summaries(run: &Run) -> Vec<&str> {
    run.text
        .lines()
        .filter_map(|line| line.strip_prefix("  a.ll:"))
        .collect()
}

#[test]
fn every_changed_cost_of_every_run_line_is_shown() {
    let run = fails(&generated([4, 1, 6]));
    assert_eq!(summaries(&run), ["6: 4 -> 2", "18: 6 -> 1"]);
    run.says("a.ll:2: this RUN line failed")
        .says("The RUN line at line 3 failed on checks that are shown above");
    run.says(
        "in function 'wide':\n  a.ll:6: 4 -> 2\n    \
         expected: Cost Model: Found an estimated cost of 4 for instruction: %b = add <8 x i32> %a, %a\n    \
         actual:   Cost Model: Found an estimated cost of 2 for instruction: %b = add <8 x i32> %a, %a\n",
    );
    run.says("--update-tests")
        .says("To reproduce: costlit lit -v a.ll");
}

#[test]
fn lines_that_came_went_or_changed_do_not_upset_the_rest() {
    let text = generated([2, 1, 1]);
    let add = "; SSE-NEXT:  Cost Model: Found an estimated cost of 2 for instruction: %b = add <8 x i32> %a, %a\n";
    let expect = |text: String, summary: &str| assert_eq!(summaries(&fails(&text)), [summary]);
    expect(
        text.replace(add, ""),
        "6: a line was printed before this one that no check expects",
    );
    expect(
        text.replace(add, &format!("; SSE-NEXT: gone\n{add}")),
        "6: no such line was printed",
    );
    expect(
        text.replace(add, &add.replace("add", "sub")),
        "6: sub -> add",
    );
    expect(
        text.replace("SSE-LABEL: 'wide'", "SSE-LABEL: 'gone'"),
        "5: gone -> wide",
    );
}

#[test]
fn a_loose_check_is_blamed_though_it_matches_a_later_line() {
    let checks = "; CHECK: cost of 1 {{.*}} add\n; CHECK: cost of 0 {{.*}} ret\n";
    let run = fails(
        &(run_line("sse2", "") + &WIDE.with_comments(checks) + &NARROW.with_comments(checks)),
    );
    assert_eq!(summaries(&run), ["3: 1 -> 2"]);
    run.says("in function 'wide'");
}

#[test]
fn each_of_four_kinds_is_named_and_an_expression_is_worked_out() {
    let all = run_line("sse2 -cost-kind=all", "")
        + &WIDE.with_comments("; CHECK: Found costs of 1 for: %b = add\n");
    assert_eq!(summaries(&fails(&all)), ["3: RThru 1 -> 2"]);
    let computed = run_line("sse2", "-D#N=3")
        + &WIDE.with_comments("; CHECK: cost of [[#N + 1]] for instruction: %b\n");
    assert_eq!(summaries(&fails(&computed)), ["3: 4 -> 2"]);
    fails(&computed).says("note: [[#N + 1]] is 4");
}

#[test]
fn a_release_that_fits_is_named() {
    let text = "; RUN: opt -cost-model -analyze -mtriple=thumbv7m < %s | FileCheck %s\n\
                ; CHECK: cost of 1 {{.*}} getelementptr\n\
                define void @f() {\n  %a = getelementptr i64, i64* undef, i32 1024\n  ret void\n}\n";
    let sandbox = Sandbox::new(&[("a.ll", text), ("lit.toml", "llvm = 22")]);
    sandbox
        .lit("a.ll")
        .exits(1)
        .says("note: the expected costs are those of LLVM 14");
    assert!(!fails(&generated([4, 1, 1])).text.contains("those of LLVM"));
}

#[test]
fn a_cpu_that_opt_ignored_is_named_beside_the_diff() {
    for printer in [
        "-cost-model -analyze",
        "-passes='print<cost-model>' -disable-output 2>&1",
    ] {
        let run = fails(&format!(
            "; RUN: opt < %s -mtriple=thumbv7m -mcpu=cortex-m44 {printer} | FileCheck %s\n\
             ; CHECK: cost of 7 for instruction: ret void\n\
             define void @f() {{ ret void }}\n"
        ));
        run.says("a.ll:2: 7 -> 1")
            .says("note: opt warned: 'cortex-m44' is not a recognized processor");
    }
}
