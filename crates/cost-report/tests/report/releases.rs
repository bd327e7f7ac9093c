//! Several releases beside each other. Each cost is what the real `opt` of its release prints.

use costlit_cost_model::{CostKind, Release};
use costlit_cost_report::{Input, Instructions, Question, Report, TextOptions};
use serde_json::json;

use crate::{assert_has, items, json, on, plain, report};

/// Only LLVM 22 reads this: it has `ptr`, `captures`, `nuw` on `trunc`, and no alignment argument.
const NEW_SYNTAX: &str = "\
define void @f(ptr captures(none) %p, <8 x i32> %a, <8 x i1> %m, <4 x i64> %q, <4 x double> %d) {
  %load = call <8 x i32> @llvm.masked.load.v8i32.p0(ptr align 4 %p, <8 x i1> %m, <8 x i32> %a)
  %narrow = trunc nuw <4 x i64> %q to <4 x i32>
  %mul = mul <8 x i32> %a, %a
  %rem = frem <4 x double> %d, %d
  ret void
}
define void @still(<8 x i32> %a) {
  %add = add <8 x i32> %a, %a
  ret void
}
";
const THREE_WAY: &str = "\
declare i32 @llvm.scmp.i32.i32(i32, i32)
define i32 @order(i32 %a, i32 %b) {
  %c = call i32 @llvm.scmp.i32.i32(i32 %a, i32 %b)
  ret i32 %c
}
";

fn under(numbers: &[u32]) -> Question {
    let mut question = on("x86_64");
    question.cpus = vec!["haswell".to_owned()];
    let release = |&number| Release::from_number(number).unwrap();
    question.releases = numbers.iter().map(release).collect();
    question
}

fn moved(numbers: &[u32]) -> Question {
    let mut question = under(numbers);
    question.traces_moves = true;
    question
}

fn text(ir: &str, question: &Question) -> String {
    plain(&report(ir, question), &TextOptions::default())
}

fn refusal(ir: &str, question: &Question) -> String {
    let refused = Report::new(&[Input::new("test.ll", ir.as_bytes())], question);
    refused.unwrap_err().to_string()
}

/// A field of each instruction in the dearest function's first block.
fn fields(ir: &str, question: &Question, name: &str) -> serde_json::Value {
    let report = json(&report(ir, question));
    let instructions = &report["files"][0]["functions"][0]["blocks"][0]["instructions"];
    items(instructions)
        .iter()
        .map(|it| it[name].clone())
        .collect()
}

#[test]
fn a_release_gets_its_column_though_the_syntax_is_newer() {
    assert_eq!(
        fields(NEW_SYNTAX, &under(&[14, 19, 22]), "costs"),
        json!([[2, 2, 2], [1, 1, 1], [2, 4, 4], [15, 14, 22], [0, 0, 0]])
    );
    assert_has(&text(NEW_SYNTAX, &under(&[19, 18])), "21 21 f\n");
}

#[test]
fn a_release_alone_refuses_newer_syntax() {
    assert_has(
        &refusal(NEW_SYNTAX, &under(&[19])),
        "test.ll:1:20: 'captures' is new in LLVM",
    );
}

#[test]
fn newer_syntax_does_not_hide_a_mistake() {
    let mistaken = NEW_SYNTAX.replace("%d, %d", "%d, %e");
    assert_has(
        &refusal(&mistaken, &under(&[14, 22])),
        "'%e' is not defined",
    );
}

#[test]
fn an_instruction_that_a_release_lacks_is_named() {
    let both = [THREE_WAY, NEW_SYNTAX].concat();
    let mut question = under(&[18, 22]);
    assert_has(
        &refusal(&both, &question),
        "test.ll:3: LLVM 18 has no `llvm.scmp`, so it cannot price 'order'",
    );
    question.functions = vec!["still".to_owned()];
    assert_has(&text(&both, &question), "1 1 still\n");

    let as_a_call = report(THREE_WAY, &under(&[18, 22]));
    assert_has(&plain(&as_a_call, &TextOptions::default()), "1 5 order\n");
    assert_has(&as_a_call.warnings()[0], "LLVM 18 has no llvm.scmp.i32.i32");
}

#[test]
fn each_move_is_listed_with_its_release() {
    assert_has(
        &text(NEW_SYNTAX, &moved(&[14, 22])),
        "\
LLVM 14 haswell LLVM 22 haswell
20 29 f test.ll:1
2 4 in 15 to 18 %mul = mul <8 x i32> %a, %a
15 22 in 15 to 18, 22 %rem = frem <4 x double> %d, %d 15 -> 14 -> 22

2 instructions moved: 2 in LLVM 15 to 18, 1 in LLVM 22.
",
    );
    assert_has(&text(THREE_WAY, &moved(&[22, 19])), "5 1 in 20 %c = call");
    assert_has(
        &text(NEW_SYNTAX, &moved(&[18, 21])),
        "These releases give every instruction the same cost.",
    );
    assert_has(&refusal(NEW_SYNTAX, &moved(&[22, 22])), "two releases");
}

#[test]
fn a_move_names_the_column_of_its_machine_and_kind() {
    let mut question = moved(&[19, 22]);
    question.kinds = vec![CostKind::CodeSize, CostKind::Throughput];
    let moves = fields(NEW_SYNTAX, &question, "moves");
    let of_throughput = json!({"column": 3, "from": 21, "to": 22, "before": 14, "after": 22});
    assert_eq!(items(&moves[3]).last(), Some(&of_throughput));
    assert!(moves[2].is_null());
    assert_eq!(
        json(&report(NEW_SYNTAX, &question))["traced_releases"],
        json!([19, 20, 21, 22])
    );
}

#[test]
fn the_two_explanations_stand_side_by_side() {
    let mut question = moved(&[14, 22]);
    question.explain = Some(Instructions::Named(vec!["%mul".into(), "%add".into()]));
    question.omits_instructions = true;
    let text = text(NEW_SYNTAX, &question);
    assert_has(
        &text,
        "LLVM 14 haswell | LLVM 18 haswell\n2 mul v8i32 | 4 mul v8i32\n",
    );
    assert_has(&text, "\n%add = add <8 x i32> %a, %a\n");
    assert!(!text.contains("\n%rem = "), "{text}");
}

#[test]
fn a_call_that_only_one_release_keeps_shifts_no_cost() {
    let ir = "\
declare void @llvm.dbg.value(metadata, metadata, metadata)
define void @f(<8 x i32> %a, <4 x double> %d) !dbg !2 {
  call void @llvm.dbg.value(metadata <8 x i32> %a, metadata !3, metadata !DIExpression()), !dbg !4
  %mul = mul <8 x i32> %a, %a
  call void @llvm.dbg.value(metadata <8 x i32> %mul, metadata !3, metadata !DIExpression()), !dbg !4
  %rem = frem <4 x double> %d, %d
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: \"a.c\", directory: \"\")
!2 = distinct !DISubprogram(name: \"f\", unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocalVariable(name: \"a\", scope: !2)
!4 = !DILocation(line: 1, scope: !2)
!5 = !{i32 2, !\"Debug Info Version\", i32 3}
";
    assert_eq!(
        fields(ir, &under(&[14, 22]), "costs"),
        json!([[2, 4], [15, 22], [0, 0]])
    );
}

#[test]
fn leaving_instructions_out_changes_no_text() {
    let loops = include_str!("compiled/avx2.ll");
    for mut question in [under(&[22]), moved(&[14, 22])] {
        let whole = text(loops, &question);
        question.omits_instructions = true;
        assert_eq!(text(loops, &question), whole);
    }
}
