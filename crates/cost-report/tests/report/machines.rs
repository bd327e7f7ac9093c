//! Columns for several targets and for all CPUs, and the warnings about a machine.

use std::sync::Arc;

use costlit_cost_model::UserRows;
use costlit_cost_report::{Input, Question, Report, TextOptions};

use crate::{assert_has, items, json, on, plain, report};

const MULTIPLY: &str = "\
target triple = \"x86_64-linux-gnu\"
define void @f(<8 x i32> %a) {
  %r = mul <8 x i32> %a, %a
  ret void
}";

fn asking(targets: &[&str], cpus: &[&str]) -> Question {
    let mut question = Question::default();
    question.targets = targets.iter().map(|&name| name.to_owned()).collect();
    question.cpus = cpus.iter().map(|&name| name.to_owned()).collect();
    question
}

#[test]
fn each_cpu_goes_with_its_target() {
    let both = ["x86_64", "aarch64"];
    let cases: [(&[&str], &[&str], &str); 4] = [
        (&both, &[], "x86_64 aarch64\n12 2 f"),
        (
            &both,
            &["neoverse-v2", "haswell"],
            "haswell neoverse-v2\n4 2 f",
        ),
        (&both, &["haswell"], "haswell aarch64\n4 2 f"),
        (
            &[],
            &["neoverse-v2", "haswell"],
            "neoverse-v2 haswell\n2 4 f",
        ),
    ];
    for (targets, cpus, expected) in cases {
        let report = report(MULTIPLY, &asking(targets, cpus));
        assert_has(&plain(&report, &TextOptions::default()), expected);
    }
}

#[test]
fn all_cpus_get_a_column_for_each_answer() {
    let mut question = asking(&[], &["all"]);
    question
        .choose_from_all_cpus(&[Input::new("test.ll", MULTIPLY.as_bytes())])
        .unwrap();
    let all = json(&report(MULTIPLY, &question));
    let totals = items(&all["files"][0]["totals"]);
    assert!(
        totals.len() > 3
            && totals.is_sorted_by(|left, right| left["cost"].as_i64() > right["cost"].as_i64())
    );
    for cpu in ["x86-64", "haswell", "znver4"] {
        let has_cpu = |column: &serde_json::Value| {
            column["cpu"] == cpu || items(&column["alike"]).contains(&cpu.into())
        };
        let column = items(&all["columns"]).iter().position(has_cpu).unwrap();
        let alone = json(&report(MULTIPLY, &asking(&[], &[cpu])));
        assert_eq!(totals[column], alone["files"][0]["totals"][0]);
    }
}

#[test]
fn an_intrinsic_that_the_cpu_lacks_is_warned_of() {
    let ir = "define void @f(<64 x i8> %a) {
                %r = call <64 x i8> @llvm.x86.avx512.permvar.qi.512(<64 x i8> %a, <64 x i8> %a)
                ret void
              }";
    let warnings = |question| report(ir, &question).warnings().concat();
    let lacking =
        "skylake-avx512 cannot run llvm.x86.avx512.permvar.qi.512, which needs avx512vbmi";
    assert_has(&warnings(asking(&["x86_64"], &["skylake-avx512"])), lacking);
    assert_eq!(warnings(asking(&["x86_64"], &["znver4"])), "");
    assert_has(&warnings(on("aarch64")), "another target's");
}

#[test]
fn a_row_that_hides_a_cheaper_one_is_warned_of() {
    let rows = UserRows::parse("my.rows", b"target x86\nlegal mul - v8i32 avx2 2 - - -\n").unwrap();
    let mut input = Input::new("test.ll", MULTIPLY.as_bytes());
    input.rows = Some(("my.rows".to_owned(), Arc::new(rows)));
    let report = Report::new(&[input], &asking(&[], &["haswell", "znver4"])).unwrap();
    let [warning] = report.warnings() else {
        panic!("{:?}", report.warnings())
    };
    assert_has(
        warning,
        "my.rows:2: on znver4, this row hides a cheaper built-in cost: `mul v8i32` goes from 1 to 2",
    );
}
