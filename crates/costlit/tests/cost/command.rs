//! Files, configs and exit statuses.

use crate::Shell;

const SUM: &str = "\
; RUN: opt -passes='print<cost-model>' -disable-output -mtriple=x86_64 %s 2>&1 | FileCheck %s
define void @sum(<4 x i32> %a) {
  %sum = add <4 x i32> %a, %a
  ret void
}
";
const DEAR_ADD: &str = "target x86\nlegal add - v4i32 * 77\n";

#[test]
fn standard_input_is_read() {
    let shell = Shell::new();
    shell.expect("costlit cost < blend.ll", 0, "loop %vector.body");
    shell.expect(
        "echo nonsense | costlit cost blend.ll -",
        2,
        "error: <stdin>:1:1: ",
    );
}

#[test]
fn the_same_rows_reach_every_command() {
    let shell = Shell::new();
    shell.write("sum.ll", SUM);
    shell.write("dear.rows", DEAR_ADD);
    shell.expect(
        "costlit cost sum.ll --target x86_64 --costs dear.rows",
        0,
        "77  sum",
    );
    let opt = "costlit opt -passes='print<cost-model>' -disable-output -mtriple=x86_64";
    shell.expect(&format!("{opt} --costs dear.rows sum.ll"), 0, "cost of 77 ");
    shell.expect(
        "costlit update --costs dear.rows sum.ll && cat sum.ll",
        0,
        "cost of 77 ",
    );
    shell.expect("costlit lit sum.ll", 1, "FAIL");
    assert_eq!(shell.run("costlit lit --costs dear.rows sum.ll").0, 0);

    shell.write("lit.toml", "costs = 'dear.rows'\n");
    shell.expect(
        "costlit cost sum.ll --target x86_64 --explain",
        0,
        "dear.rows:2\n",
    );
    assert_eq!(
        shell
            .run("costlit lit sum.ll && costlit update --check sum.ll")
            .0,
        0
    );
}

#[test]
fn moves_reach_every_format() {
    let shell = Shell::new();
    let call = "costlit cost blend.ll --cpu haswell --llvm 14,22 --moved";
    let a_move = r#""moves":[{"column":1,"from":14,"to":18,"before":2,"after":4"#;
    shell.expect(&format!("{call} --top 1"), 0, "and 1 more");
    shell.expect(&format!("{call} --format json"), 0, a_move);
    shell.expect(&format!("{call} --format html"), 0, a_move);
    shell.expect("costlit cost blend.ll --moved", 2, "--llvm");
}

#[test]
fn a_bad_row_is_named() {
    let shell = Shell::new();
    shell.write("bad.rows", "target x86\nlegal add - v4i32 avx9 1\n");
    shell.expect("costlit cost blend.ll --costs bad.rows", 2, "bad.rows:2: ");
}

#[test]
fn lit_toml_chooses_the_release_and_python_is_not_run() {
    let shell = Shell::new();
    shell.write("sum.ll", SUM);
    shell.write("lit.cfg.py", "raise SystemExit('this was run')\n");
    shell.write("lit.toml", "llvm = 12\n");
    shell.expect("costlit cost sum.ll --target x86_64", 0, "LLVM 12 ");
    shell.expect(
        "costlit cost sum.ll --target x86_64 --llvm 22",
        0,
        "LLVM 22 ",
    );
}

#[test]
fn only_a_budget_fails_and_a_failed_one_is_not_saved() {
    let shell = Shell::new();
    shell.expect(
        "costlit cost blend-scaled.ll --compare blend.ll",
        0,
        "1 dearer",
    );
    shell.expect(
        "costlit cost blend.ll --save-baseline costs.json",
        0,
        "blend",
    );
    let ratchet = "--baseline costs.json --save-baseline costs.json --format json";
    shell.expect(
        &format!("costlit cost blend-scaled.ll {ratchet}"),
        1,
        "budget:\n  blend: loop %vector.body",
    );
    shell.expect(
        "costlit cost blend.ll --baseline costs.json",
        0,
        "1 unchanged",
    );
    shell.expect(
        &format!("costlit cost blend-scaled.ll {ratchet} --tolerance 900%"),
        0,
        "tolerated",
    );
    shell.expect(
        "costlit cost blend.ll --baseline costs.json",
        0,
        "1 cheaper",
    );
    shell.expect(
        "costlit cost /dev/null --baseline costs.json",
        2,
        "would check nothing",
    );
}

#[test]
fn a_baseline_never_replaces_another_file() {
    let shell = Shell::new();
    shell.expect(
        "costlit cost --save-baseline blend.ll blend-scaled.ll",
        2,
        "something other than a baseline",
    );
    shell.expect("cat blend.ll", 0, "define ");
}

#[test]
fn what_is_modelled_is_listed() {
    let shell = Shell::new();
    shell.expect("costlit cost --list", 0, "\nLLVM 4: throughput\n  ARM ");
    shell.expect(
        "costlit cost --list cpus --target aarch64",
        0,
        " neoverse-v2",
    );
    shell.expect(
        "costlit cost --list features --llvm 12",
        0,
        "X86 features in LLVM 12",
    );
    shell.expect("costlit cost --llvm 13 blend.ll", 2, "4, 12, 14, ");
}
