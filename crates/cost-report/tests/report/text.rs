//! What the report says. The costs are those that opt 22.1.2 and 12.0.1 print.

use costlit_cost_model::Release;
use costlit_cost_report::{Detail, Input, Instructions, Question, Report, TextOptions};

use crate::{assert_has, items, json, on, plain, report};

fn empty_functions(symbols: &[&str]) -> String {
    symbols
        .iter()
        .map(|symbol| format!("define void @\"{symbol}\"() {{\n ret void\n}}\n"))
        .collect()
}

fn names(ir: &str, question: &Question) -> Vec<String> {
    let report = json(&report(ir, question));
    let functions = items(&report["files"][0]["functions"]).iter();
    functions
        .map(|function| function["name"].as_str().unwrap().to_owned())
        .collect()
}

fn text(ir: &str, question: &Question) -> String {
    plain(&report(ir, question), &TextOptions::default())
}

#[test]
fn names_are_demangled() {
    let ir = empty_functions(&[
        "_ZN4demo3sum17h0123456789abcdefE",
        "_RNvCs1234_4demo4mean",
        "_ZN5image4blurEPfi",
        "f",
        "_Zbroken",
    ]);
    assert_eq!(
        names(&ir, &on("x86_64")),
        [
            "demo::sum",
            "demo::mean",
            "image::blur(float*, int)",
            "f",
            "_Zbroken"
        ]
    );
}

#[test]
fn a_filter_takes_the_exact_name_or_else_any_that_contain_it() {
    let ir = empty_functions(&["sum", "sum_all", "_ZN5image4blurEPfi"]);
    let mut question = on("x86_64");
    for (pattern, expected) in [
        ("sum", &["sum"][..]),
        ("su", &["sum", "sum_all"]),
        ("::blur", &["image::blur(float*, int)"]),
    ] {
        question.functions = vec![pattern.to_owned()];
        assert_eq!(names(&ir, &question), expected);
    }
}

#[test]
fn invalid_is_counted_and_ranks_above_any_number() {
    let ir = "define void @dear(<8 x i32> %a) {\n %q = sdiv <8 x i32> %a, %a\n ret void\n}
        define void @broken(<vscale x 4 x i32> %a, i32 %n) {
          %sum = add <vscale x 4 x i32> %a, %a\n %twice = add i32 %n, %n\n ret void\n}";
    let mut options = TextOptions::default();
    options.detail = Some(Detail::Functions);
    let text = plain(&report(ir, &on("x86_64")), &options);
    assert_has(
        &text,
        "161 + 1 Invalid test.ll 2 functions\n1 + 1 Invalid broken\n160 dear\n",
    );
    assert_has(&text, "is a cycle count, or the vectorizer's own");
    options.top = Some(1);
    assert_has(
        &plain(&report(ir, &on("x86_64")), &options),
        "broken\nand 1 more\n",
    );
}

const TWO_CPUS: &str = r#"
    target triple = "x86_64-linux-gnu"
    define void @plain(<8 x i32> %a) {
      %sum = add <8 x i32> %a, %a
      ret void
    }
    define void @tuned(<8 x i32> %a) "target-cpu"="skylake-avx512" "min-legal-vector-width"="0" "target-features"="+sha" {
      %sum = add <8 x i32> %a, %a
      ret void
    }"#;

#[test]
fn the_heading_says_where_each_setting_came_from() {
    let mut question = Question::default();
    question.features = Some("+popcnt".to_owned());
    let text = text(TWO_CPUS, &question);
    assert_has(
        &text,
        "LLVM 22 throughput costs for x86_64-linux-gnu (module)\n[1] generic (target's default)",
    );
    assert_has(
        &text,
        "+popcnt (--features)\n[2] skylake-avx512 (function attribute), 256-bit vectors (CPU's preference)\n",
    );
    assert_has(&text, "+sha (function attribute)\n");
    assert_has(&text, "2 plain [1]\n2 block %0\n1 tuned [2]\n");
}

#[test]
fn a_cpu_overrides_the_attributes() {
    let mut question = Question::default();
    question.cpus = vec!["nehalem".to_owned(), "haswell".to_owned()];
    assert_has(
        &text(TWO_CPUS, &question),
        "nehalem haswell\n4 2 test.ll 2 functions\n2 1 plain\n2 1 block %0\n2 1 tuned\n",
    );
}

#[test]
fn releases_get_a_column_each() {
    let mut question = on("x86_64");
    question.releases = vec![Release::Llvm12, Release::Llvm22];
    let ir = "define void @f(<4 x float> %a) {\n %sum = fadd <4 x float> %a, %a\n ret void\n}";
    assert_has(&text(ir, &question), "LLVM 12 LLVM 22\n2 2 f\n");
}

#[test]
fn inlined_code_is_placed_at_its_call() {
    let ir = r#"
        define i32 @outer(i32 %a) !dbg !3 {
          %own = add i32 %a, %a, !dbg !5
          %inlined = add i32 %own, %a, !dbg !7
          %also = add i32 %inlined, %a, !dbg !7
          ret i32 %also
        }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!8}
        !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
        !1 = !DIFile(filename: "outer.c", directory: ".")
        !2 = !DIFile(filename: "inner.h", directory: ".")
        !3 = distinct !DISubprogram(name: "outer", file: !1, unit: !0, spFlags: DISPFlagDefinition)
        !4 = distinct !DISubprogram(name: "inner", file: !2, unit: !0, spFlags: DISPFlagDefinition)
        !5 = !DILocation(line: 3, scope: !3)
        !6 = !DILocation(line: 4, scope: !3)
        !7 = !DILocation(line: 90, scope: !4, inlinedAt: !6)
        !8 = !{i32 2, !"Debug Info Version", i32 3}"#;
    let mut options = TextOptions::default();
    options.detail = Some(Detail::Lines);
    let text = plain(&report(ir, &on("x86_64")), &options);
    assert_has(
        &text,
        "3 outer outer.c:3-4\n2 outer.c:4\n2 inlined from inner.h:90\n1 outer.c:3\n0 (no source line)\n",
    );
}

#[test]
fn an_explanation_shows_the_legalization_and_the_arithmetic() {
    let mut question = on("x86_64");
    question.explain = Some(Instructions::Named(vec!["%product".to_owned()]));
    let ir = "define void @f(<8 x i32> %a) {\n %product = mul <8 x i32> %a, %a\n ret void\n}";
    let text = text(ir, &question);
    assert_has(
        &text,
        "test.ll:2, in f\n%product = mul <8 x i32> %a, %a\nthroughput (1.5 a lane)\n12 mul v8i32\nv8i32 is split into 2 x v4i32\n= 2 x 6 row: legal mul - v4i32: 6, by default\ncrates/cost-tables/data/llvm-22/x86/arithmetic.rows:",
    );
    assert!(!text.contains("ret void"));
}

#[test]
fn mistyped_names_get_a_suggestion() {
    let refusal = |change: fn(&mut Question)| {
        let mut question = Question::default();
        change(&mut question);
        Report::new(&[Input::new("test.ll", TWO_CPUS.as_bytes())], &question)
            .unwrap_err()
            .to_string()
    };
    assert_has(
        &refusal(|it| it.cpus = vec!["haswel".into()]),
        "did you mean 'haswell'?",
    );
    assert_has(
        &refusal(|it| it.cpus = vec!["cortex-m55".into()]),
        "it is ARM's, so add --target",
    );
    assert_has(
        &refusal(|it| it.features = Some("+popcont".into())),
        "did you mean 'popcnt'?",
    );
    assert_has(
        &refusal(|it| it.targets = vec!["arch64-linux".into()]),
        "did you mean 'aarch64-linux'?",
    );
    assert_has(
        &refusal(|it| it.functions = vec!["tunde".into()]),
        "did you mean 'tuned'?",
    );
}

#[test]
fn a_name_stays_text_on_the_page_and_in_the_terminal() {
    let report = report(
        &empty_functions(&["</script><!--", r"red\1B[31m\0A"]),
        &on("x86_64"),
    );
    let page = report.to_html();
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    let (data, _) = rest.split_once('<').unwrap();
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(data).unwrap(),
        json(&report)
    );
    assert_eq!(
        json(&report)["files"][0]["functions"][0]["name"],
        "</script><!--"
    );
    assert_has(
        &plain(&report, &TextOptions::default()),
        r"0 red\u{1b}[31m\n",
    );
}
