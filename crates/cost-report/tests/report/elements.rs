//! Costs per element, and the verdicts that rest on them.

use costlit_cost_report::{Baseline, Detail, Limits, Question, TextOptions};
use serde_json::Value;

use crate::budgets::{checked, compared};
use crate::{assert_has, items, json, on, plain, report};

const SCALAR: &str = include_str!("compiled/scalar.ll");
const AVX2: &str = include_str!("compiled/avx2.ll");
const SVE: &str = include_str!("compiled/sve.ll");
const ITERATORS: &str = include_str!("compiled/iterators.ll");

/// The role and the step of each loop of a function, in the order written.
fn steps(ir: &str, name: &str) -> String {
    let mut question = Question::default();
    question.functions = vec![name.to_owned()];
    let report = json(&report(ir, &question));
    let mut loops = items(&report["files"][0]["functions"][0]["loops"]).to_vec();
    loops.sort_by_key(|each| each["header"].as_u64());
    let describe = |each: &Value| {
        let scale = if each["step"]["scalable"] == true {
            "v"
        } else {
            ""
        };
        format!(
            "{} {scale}{}",
            each["role"].as_str().unwrap(),
            each["step"]["count"]
        )
    };
    loops.iter().map(describe).collect::<Vec<_>>().join(", ")
}

#[test]
fn compiled_loops_are_traced_to_their_source() {
    let cases = [
        (SCALAR, "pointers", "main 1"),
        (SCALAR, "down", "remainder 1, main 4"),
        (SCALAR, "pairs", "main 2"),
        (SCALAR, "short_loop", "main 4"),
        (SCALAR, "list", "main null"),
        (AVX2, "pointers", "main 32, epilogue 4, remainder 1"),
        (AVX2, "down", "main 32, epilogue 8, remainder 1"),
        (AVX2, "pairs", "main 32, epilogue 4, remainder 1"),
        (SVE, "down", "main v8, epilogue v2, remainder 1"),
        (ITERATORS, "triple", "main 8, remainder 1"),
        (ITERATORS, "sum_backwards", "remainder 1, main 8"),
    ];
    for (ir, name, expected) in cases {
        assert_eq!(steps(ir, name), expected, "{name}");
    }
    assert_has(
        &steps(AVX2, "nest"),
        "main 1, main 32, epilogue 4, remainder 1, remainder 4",
    );
}

#[test]
fn vectorizing_passes_and_undoing_it_fails() {
    let text = |before, after| {
        let report = checked(before, after, &Question::default(), Limits::default());
        (plain(&report, &TextOptions::default()), report.excess())
    };
    let (gained, excess) = text(SCALAR, AVX2);
    assert_has(&gained, "6 cheaper, 1 unchanged");
    assert_has(
        &gained,
        "target different CPUs:\nbefore x86_64 x86-64\nafter x86_64 haswell\n",
    );
    // Each side counts both fields of a complex number, though only one shows that by itself.
    assert_has(&gained, "per element, 4 -> 64 a trip");
    assert_eq!(excess, None);
    assert_eq!(text(SCALAR, SVE).1, None);
    let (lost, excess) = text(AVX2, SCALAR);
    assert_has(&lost, "6 dearer, 1 unchanged");
    assert_has(
        &excess.unwrap(),
        "pointers: loop %5 lost vectorization (8 lanes)",
    );
}

#[test]
fn version_2_as_it_was_first_written_still_judges_loops() {
    let baseline = Baseline::parse("", include_bytes!("compiled/avx2.json")).unwrap();
    let excess = |ir| {
        let mut report = report(ir, &Question::default());
        report.check("", &baseline, Limits::default()).unwrap();
        report.excess()
    };
    assert_eq!(excess(AVX2), None);
    assert_has(&excess(SCALAR).unwrap(), "6 functions went over");
}

#[test]
fn vscale_is_what_the_cpu_is_tuned_for() {
    let mut question = Question::default();
    question.cpus = ["neoverse-v2", "neoverse-v1", "a64fx"]
        .map(str::to_owned)
        .into();
    question.functions = vec!["down".to_owned()];
    let text = plain(&report(SVE, &question), &TextOptions::default());
    assert_has(&text, "vscale x 8 elements a trip, at vscale 1, 2, 4\n");
}

/// A loop over argument `array` that does `adds` additions to `lanes` elements on each trip.
#[derive(Clone, Copy)]
struct Loop {
    array: char,
    lanes: u32,
    adds: usize,
}

const fn over(array: char, lanes: u32, adds: usize) -> Loop {
    Loop { array, lanes, adds }
}

/// Loops that run in turn, and then `after` multiplications.
fn function(loops: &[Loop], after: usize) -> String {
    let mut ir = "define float @f(ptr %a, ptr %b, i64 %n, float %x) {\nbefore0:\n".to_owned();
    for (at, &Loop { array, lanes, adds }) in loops.iter().enumerate() {
        let ty = if lanes == 1 {
            "i32".to_owned()
        } else {
            format!("<{lanes} x i32>")
        };
        let work = format!("add {ty} %v{at}, %v{at}\n").repeat(adds);
        ir += &format!(
            "br label %loop{at}
             loop{at}:
             %i{at} = phi i64 [ 0, %before{at} ], [ %next{at}, %loop{at} ]
             %p{at} = getelementptr i32, ptr %{array}, i64 %i{at}
             %v{at} = load {ty}, ptr %p{at}
             {work}
             %next{at} = add i64 %i{at}, {lanes}
             %done{at} = icmp eq i64 %next{at}, %n
             br i1 %done{at}, label %before{}, label %loop{at}
             before{0}:\n",
            at + 1
        );
    }
    ir + &"fmul float %x, %x\n".repeat(after) + "ret float %x\n}\n"
}

fn excess(before: (&[Loop], usize), after: (&[Loop], usize), tolerance: &str) -> String {
    let (before, after) = (function(before.0, before.1), function(after.0, after.1));
    compared(&before, &after, tolerance)
        .excess()
        .unwrap_or_default()
}

#[test]
fn no_gain_hides_a_loss() {
    let [narrow, wide] = [over('a', 1, 2), over('a', 4, 2)];
    let [other_narrow, other_wide] = [over('b', 1, 2), over('b', 4, 2)];
    let swapped = excess(
        (&[wide, other_narrow], 0),
        (&[narrow, other_wide], 0),
        "900%",
    );
    assert_has(&swapped, "loop %loop0 lost vectorization");
    assert_has(
        &excess((&[wide], 0), (&[over('a', 2, 2)], 0), "900%"),
        "lost lanes (4 -> 2)",
    );
    assert_has(
        &excess((&[narrow], 0), (&[wide], 20), "0"),
        "f: outside loops",
    );
    assert_has(&excess((&[wide], 0), (&[wide], 1), "0"), "f: outside loops");
    assert_has(
        &excess((&[wide], 20), (&[over('a', 4, 3)], 0), "0"),
        "loop %loop0, per element",
    );
    assert_has(
        &excess((&[wide], 0), (&[wide, other_wide], 0), "0"),
        "loop %loop1 added",
    );
}

#[test]
fn removing_one_loop_hides_no_loss_in_another() {
    let (wide, dear) = (over('a', 4, 2), over('b', 1, 30));
    let after = |lanes| excess((&[wide, dear], 0), (&[over('a', lanes, 2)], 0), "0");
    assert_has(&after(1), "loop %loop0 lost vectorization");
    assert_has(&after(2), "loop %loop0 lost lanes (4 -> 2)");
    assert_eq!(after(4), "");
}

#[test]
fn moving_work_about_is_no_loss() {
    let (first, second) = (over('a', 4, 1), over('b', 1, 5));
    assert_eq!(
        excess((&[first, second], 0), (&[second, first], 0), "0"),
        ""
    );
    let hoisted = excess((&[over('a', 1, 6)], 0), (&[over('a', 1, 2)], 2), "0");
    assert_eq!(hoisted, "");
    let fused = excess(
        (&[over('a', 1, 2), over('a', 1, 2)], 0),
        (&[over('a', 1, 4)], 0),
        "0",
    );
    assert_eq!(fused, "");
    // A slack is for a whole trip.
    assert_eq!(excess((&[first], 0), (&[over('a', 4, 3)], 0), "2"), "");
    assert_ne!(excess((&[first], 0), (&[over('a', 4, 4)], 0), "2"), "");
}

#[test]
fn version_1_compares_static_sums() {
    let narrow = function(&[over('a', 1, 4)], 0);
    let mut saved: Value =
        serde_json::from_str(&Baseline::of(&report(&narrow, &on("x86_64"))).to_json()).unwrap();
    saved["version"] = 1.into();
    let entry = saved["functions"][0].as_object_mut().unwrap();
    entry.retain(|key, _| ["file", "name", "symbol", "totals"].contains(&key.as_str()));
    let baseline = Baseline::parse("old.json", saved.to_string().as_bytes()).unwrap();
    let mut wide = report(&function(&[over('a', 8, 4)], 0), &on("x86_64"));
    wide.check("old.json", &baseline, Limits::default())
        .unwrap();
    let text = plain(&wide, &TextOptions::default());
    assert_has(&text, "7 -> 12 (+5) f dearer\n");
    assert_has(&text, "Version 1 saved no loops");
}

#[test]
fn a_damaged_region_is_refused() {
    let saved = Baseline::of(&report(&function(&[over('a', 4, 1)], 0), &on("x86_64"))).to_json();
    for (good, bad) in [
        ("\"parent\":0", "\"parent\":1"),
        ("\"step\":{\"count\":4", "\"step\":{\"count\":0"),
    ] {
        let error = Baseline::parse("old.json", saved.replace(good, bad).as_bytes()).unwrap_err();
        assert_has(&error.to_string(), "'f' has a region");
    }
}

#[test]
fn a_comparison_is_broken_down_as_asked() {
    let cases = [
        (
            Detail::Functions,
            "1 -> 1.5 (+0.5) f dearer: loop %loop0, per element\n\n",
        ),
        (
            Detail::Loops,
            "1 -> 1.5 (+0.5) loop %loop0 per element, 4 a trip\n\n",
        ),
        (Detail::Operations, "0.25 -> 0.75 (+0.5) add i32\n"),
        (Detail::Blocks, "(+0.5) block %loop0\n"),
        (Detail::Instructions, "(+0.5) add <4 x i32> %_, %_\n"),
        (Detail::Lines, "(+0.5) (no source line)\n"),
    ];
    let [before, after] = [1, 3].map(|adds| function(&[over('a', 4, adds)], 0));
    for (detail, expected) in cases {
        let mut new = report(&after, &on("x86_64"));
        new.compare(
            "old.ll",
            &report(&before, &on("x86_64")),
            Limits::default(),
            detail,
        )
        .unwrap();
        let mut options = TextOptions::default();
        options.detail = Some(detail);
        assert_has(&plain(&new, &options), expected);
    }
}
