//! Baselines, and comparisons with them.

use costlit_cost_report::{Baseline, Limits, Question, Report, TextOptions};

use crate::{assert_has, on, plain, report};

/// As the first release wrote it. It must stay readable.
const VERSION_1: &str = r#"{
  "format": "costlit-baseline",
  "version": 1,
  "columns": [
    {"label":"throughput","kind":"throughput","cpu":null,"features":null,"target":"x86_64","llvm":null}
  ],
  "functions": [
    {"file":"test.ll","name":"f","symbol":"f","totals":[{"invalid":0,"unknown":0,"cost":10}]}
  ]
}
"#;

/// A function that costs `cost`, and has `invalid` more instructions that are `Invalid`.
fn function(symbol: &str, cost: usize, invalid: usize) -> String {
    let body = "add i32 %n, %n\n".repeat(cost) + &"add <vscale x 4 x i32> %v, %v\n".repeat(invalid);
    format!("define void @{symbol}(i32 %n, <vscale x 4 x i32> %v) {{\n{body}ret void\n}}\n")
}

pub(crate) fn checked(before: &str, after: &str, question: &Question, limits: Limits) -> Report {
    let saved = Baseline::of(&report(before, question)).to_json();
    let baseline = Baseline::parse("old.json", saved.as_bytes()).unwrap();
    let mut report = report(after, question);
    report.check("old.json", &baseline, limits).unwrap();
    report
}

pub(crate) fn compared(before: &str, after: &str, tolerance: &str) -> Report {
    let mut limits = Limits::default();
    limits.tolerance = tolerance.parse().unwrap();
    checked(before, after, &on("x86_64"), limits)
}

#[test]
fn version_1_is_read_and_version_2_is_written() {
    let as_windows_saves_it = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let baseline = Baseline::parse("old.json", as_windows_saves_it.as_bytes()).unwrap();
    let mut report = report(&function("f", 10, 0), &on("x86_64"));
    report
        .check("old.json", &baseline, Limits::default())
        .unwrap();
    assert_has(&plain(&report, &TextOptions::default()), "1 unchanged");
    let more = r#""cost":10}],"machines":["x86_64 generic"],"regions":[{"totals":[{"invalid":0,"unknown":0,"cost":10}]}]}"#;
    let version_2 = VERSION_1
        .replace(": 1,", ": 2,")
        .replace(r#""cost":10}]}"#, more);
    assert_eq!(Baseline::of(&report).to_json(), version_2);
}

#[test]
fn added_functions_and_the_total_can_be_limited() {
    let before = function("f", 10, 0) + &function("g", 10, 0);
    let after = function("f", 11, 0) + &function("g", 10, 0) + &function("new", 2, 0);
    let excess = |total: Option<&str>, added_functions| {
        let mut limits = Limits::default();
        limits.tolerance = "10%".parse().unwrap();
        limits.total = total.map(|total| total.parse().unwrap());
        limits.added_functions = added_functions;
        checked(&before, &after, &on("x86_64"), limits).excess()
    };
    assert_eq!(excess(Some("15%"), Some(1)), None);
    assert_has(
        &excess(None, Some(0)).unwrap(),
        "1 function added, of 0 allowed:\n  new\n",
    );
    assert_has(
        &excess(Some("2"), None).unwrap(),
        "throughput: 20 -> 23 (+3)",
    );
}

#[test]
fn a_tolerance_is_a_cost_or_a_share_and_never_covers_invalid() {
    let cases = [
        ((10, 0), (10, 0), "0", false),
        ((10, 0), (11, 0), "0", true),
        ((10, 0), (12, 0), "2", false),
        ((10, 0), (13, 0), "2", true),
        ((10, 0), (11, 0), "10%", false),
        ((10, 0), (12, 0), "10%", true),
        ((0, 0), (1, 0), "500%", true),
        ((0, 0), (1, 0), "5%,1", false),
        ((40, 0), (42, 0), "5%,1", false),
        ((40, 0), (43, 0), "5%,1", true),
        ((10, 0), (1, 1), "100", true),
        ((1, 1), (50, 0), "0", false),
    ];
    for (before, after, tolerance, is_dearer) in cases {
        let report = compared(
            &function("f", before.0, before.1),
            &function("f", after.0, after.1),
            tolerance,
        );
        assert_eq!(
            report.excess().is_some(),
            is_dearer,
            "{before:?} {after:?} {tolerance}"
        );
    }
}

#[test]
fn a_comparison_lists_what_changed() {
    let module = |functions: [(&str, usize); 4]| {
        functions
            .map(|(name, cost)| function(name, cost, 0))
            .concat()
    };
    let before = module([("same", 1), ("up", 2), ("down", 5), ("gone", 1)]);
    let after = module([("new", 4), ("down", 3), ("up", 3), ("same", 1)]);
    assert_has(
        &plain(&compared(&before, &after, "0"), &TextOptions::default()),
        "2 -> 3 (+1) up dearer\n5 -> 3 (-2) down cheaper\nnone -> 4 new added\n1 -> none gone removed\n\n\
         Against old.json: 1 dearer, 1 cheaper, 1 added, 1 removed, 1 unchanged\n",
    );
}

#[test]
fn rust_functions_are_matched_when_their_hashes_change() {
    let instance =
        |hash: &str, cost| function(&format!("_ZN4demo3sum17h{}E", hash.repeat(4)), cost, 0);
    let before = instance("0123", 2) + &instance("4567", 9);
    let report = compared(&before, &(instance("89ab", 9) + &instance("cdef", 2)), "0");
    assert_eq!((report.compared_count(), report.excess()), (2, None));
    let report = compared(&before, &(instance("89ab", 9) + &instance("cdef", 3)), "0");
    assert_has(&report.excess().unwrap(), "budget:\n  demo::sum\n");
}

#[test]
fn a_baseline_that_does_not_fit_is_refused() {
    let refusal = |text: &str| {
        Baseline::parse("old.json", text.as_bytes())
            .unwrap_err()
            .to_string()
    };
    assert_has(
        &refusal("{\n<<<<<<< HEAD"),
        "old.json: not a baseline: key must be a string at line 2",
    );
    assert_has(
        &refusal(&VERSION_1.replace("\"version\": 1", "\"version\": 3")),
        "version 2, not 3",
    );
    assert_has(
        &refusal(&VERSION_1.replace(r#"{"invalid":0,"unknown":0,"cost":10}"#, "")),
        "one total for each column",
    );

    let baseline = Baseline::parse("old.json", VERSION_1.as_bytes()).unwrap();
    let mut report = report(&function("f", 1, 0), &on("aarch64"));
    let error = report
        .check("old.json", &baseline, Limits::default())
        .unwrap_err();
    assert_has(
        &error.to_string(),
        "it has them for:\n  --target x86_64 --kind throughput",
    );
}
