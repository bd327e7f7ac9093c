use costlit_check_engine::check;
use costlit_diff::{Difference, differences, render};

use crate::{checks, options, output};

#[track_caller]
fn found(flags: &str, short_checks: &str, short_output: &str) -> Vec<Difference> {
    let (checks, output, options) = (checks(short_checks), output(short_output), options(flags));
    assert!(!check(&checks, &output, &options).passed());
    differences(
        checks.as_bytes(),
        &options,
        output.as_bytes(),
        "/src/branch.ll",
    )
}

/// Each expectation is the start of `line: summary`.
#[track_caller]
fn blames_with(flags: &str, checks: &str, output: &str, expected: &[&str]) {
    let found = found(flags, checks, output);
    let starts = |(it, start): (&Difference, &&str)| {
        format!("{}: {}", it.line.unwrap_or(0), it.summary).starts_with(start)
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(starts),
        "{}",
        render(&found, "t")
    );
}

#[track_caller]
fn blames(checks: &str, output: &str, expected: &[&str]) {
    blames_with("", checks, output, expected);
}

fn text(checks: &str, output: &str) -> String {
    anstream::adapter::strip_str(&render(&found("", checks, output), "t")).to_string()
}

#[test]
fn every_changed_line_is_named_with_its_words() {
    blames(
        ": mov a|-NEXT: shl b|-NEXT: add c|-NEXT: xor d",
        "mov a|mul b|add c|sub d",
        &["2: shl -> mul", "4: xor -> sub"],
    );
    blames(
        ": add i32 %a, %b",
        "%c = add nuw nsw i32 %a, %b",
        &["1: 'nuw nsw' is new"],
    );
    blames(
        ": tail call void @f(i8 %a)",
        "call void @f(i8 %b)",
        &["1: 'tail' is gone, %a -> %b"],
    );
}

#[test]
fn captures_are_filled_in_and_changes_picked_out() {
    let found = found(
        "",
        ": [[X:%.*]] = load|-NEXT: add {{i[0-9]+}} [[X]], 1",
        "%v = load|sub i8 %v, 1",
    );
    let [expected, actual] = &found[0].excerpts[..] else {
        panic!("{found:?}")
    };
    assert_eq!(expected.pieces, ["", "add", " {{i[0-9]+}} %v, 1"]);
    assert_eq!(actual.pieces, ["", "sub", " i8 %v, 1"]);
    assert!(
        text(": ld [[R:r.]]|-NEXT: st [[R]], x", "ld r1|st r2, x").contains("note: [[R]] is r1")
    );
    blames(
        ": at [[#%x,A:]]|-NEXT: then [[#A+1]] more",
        "at 1f|then 21 more",
        &["2: 20 -> 21"],
    );
}

#[test]
fn lines_that_came_went_or_moved_show_as_such() {
    let chain = ": a 1|-NEXT: load x|-NEXT: store y|-NEXT: ret";
    blames(
        chain,
        "a 1|load x|nop|nop|store y|ret",
        &["3: 2 lines were printed before"],
    );
    blames(chain, "a 1|store y|ret", &["2: no such line"]);
    blames(chain, "a 1|nop|store y|ret", &["2: another line"]);
    blames(
        chain,
        "a 1|nop|load z|store y|ret",
        &["2: a line was printed before", "2: x -> z"],
    );
    blames(
        chain,
        "a 1|store y|load x|ret",
        &["2: out of order: this was printed later"],
    );
    blames(
        ": f|-NEXT: add a, b|-NEXT: sub a, b|-NEXT: ret",
        "f|sub a, b|add a, b|ret",
        &["2: out of order", "3: out of order"],
    );
    blames(": one|: two|: three", "two|one|three", &["1: out of order"]);
}

#[test]
fn victims_are_not_named() {
    // The first check matches, but too late.
    blames(
        ": add r1, r2|: mid|: other|: add r1, r2",
        "sub r1, r2|mid|other|add r1, r2",
        &["1: add -> sub"],
    );
    // Nothing defines the variable.
    blames(
        ": gone [[X:.*]]|: use [[X]]|-NEXT: again [[X]]",
        "use 1|again 1",
        &["1: no such line"],
    );
    // A changed line still defines it.
    blames(
        ": ld [[X:r.]], 0|: use [[X]]",
        "lw r1, 0|use r2|use r1",
        &["1: ld -> lw"],
    );
    blames(
        ": gone|-SAME: too|-NEXT: b|-NEXT: c",
        "b|a|b|c",
        &["1: no such line"],
    );
    blames(": a|-NOT: x|: gone|: b", "a|x|b", &["3: no such line"]);
    blames(
        ": mov|-NEXT: add a|-NEXT: ret",
        "mov|sub a|1|2|3|4|5|mov|add a|ret",
        &["1: this matches too early"],
    );
}

#[test]
fn labels_may_be_renamed_lost_or_moved() {
    let functions = "-LABEL: def f(|-NEXT: one|-LABEL: def g(|-NEXT: two|-NEXT: more|-LABEL: def h(|-NEXT: add a";
    blames(
        functions,
        "def f(|one|def k(|two|more|def h(|sub a",
        &["3: g -> k", "7: add -> sub"],
    );
    blames(
        functions,
        "def f(|one|def h(|sub a",
        &["3: no such line", "7: add -> sub"],
    );
    blames(
        functions,
        "def g(|two|more|def h(|add a|def f(|one",
        &["1: out of order: this was printed later"],
    );
}

#[test]
fn every_directive_is_covered() {
    blames(
        ": f(|-SAME: i32 %a|-SAME: i8 %b)",
        "f(i64 %a, i8 %b)",
        &["2: i32 -> i64"],
    );
    blames(
        ": f(|-SAME: x",
        "f(|x",
        &["2: this was printed on a later line"],
    );
    blames(
        ": a|-NEXT: b",
        "a b|c",
        &["2: this matches on the same line"],
    );
    blames(
        ": a|-EMPTY:|-NEXT: c",
        "a|b|c",
        &["2: this line is not empty"],
    );
    blames(": a|-EMPTY:|-NEXT: c", "a|c", &["2: no empty line"]);
    blames(
        "-COUNT-3: nop|-NEXT: ret",
        "nop|nop|ret",
        &["1: only 2 of 3"],
    );
    blames(
        "-DAG: ld a, 1|-DAG: ld b, 2|-DAG: ld c, 3|: end",
        "ld c, 3|ld b, 4|ld a, 1|end|ld b, 2",
        &["2: 2 -> 4"],
    );
    blames("-DAG: nop|-DAG: nop", "nop", &["2: no such line"]);
    blames("{LITERAL}: [[1, 2]]", "[[1, 3]]", &["1: 2 -> 3"]);
    blames(": a [[X]]|: b", "a 1|b", &["1: undefined variable: X"]);
    blames(
        "-DAG: a|-NOT: x|-DAG: b|-NOT: y",
        "a|x|b|y",
        &["2: a line was printed that", "4: a line was printed that"],
    );
}

#[test]
fn every_flag_is_covered() {
    blames_with(
        "--match-full-lines",
        ": add a|: ret",
        "add a, b|ret",
        &["1: ', b' is new"],
    );
    blames_with(
        "--strict-whitespace",
        ": add a",
        "add\ta",
        &["1: \" \" -> \"\\t\""],
    );
    blames_with(
        "--ignore-case",
        ": ADD A, B|-NEXT: RET",
        "add a, c|ret",
        &["1: B -> c"],
    );
    blames_with(
        "--implicit-check-not=warning",
        ": a|: b",
        "a|warning|b",
        &["0: a line was printed that --implicit"],
    );
    blames_with(
        "--implicit-check-not=warning",
        ": warning: bad thing",
        "warning: odd thing",
        &["1: bad -> odd"],
    );
    blames_with(
        "-DT=i32 -D#N=2",
        ": add [[T]] [[#N+1]]",
        "add i64 3",
        &["1: i32 -> i64"],
    );
    blames_with(
        "--enable-var-scope",
        ": [[X:a]] [[$Y:b]]|-LABEL: f|: [[$Y]]|: [[X]]",
        "a b|f|b|a",
        &["4: undefined"],
    );
    blames_with(
        "--allow-deprecated-dag-overlap",
        "-DAG: a|-DAG: a|: b 1",
        "a|b 2",
        &["3: 1 -> 2"],
    );
    blames_with(
        "--check-prefixes=A,B --comment-prefixes=X",
        "A: a 1|X: B: no|C: no|B: b 1",
        "a 1|b 2",
        &["4: 1 -> 2"],
    );
}

#[test]
fn a_not_says_when_its_match_is_an_accident() {
    assert!(
        text("-NOT: br", "call @x4brQ()").contains("'br' is only part of the longer word 'x4brQ'")
    );
    assert!(
        text("-NOT: branch", "; ModuleID = '/src/branch.ll'")
            .contains("part of the test's own path")
    );
    assert!(!text("-NOT: br", "br label %a").contains("note"));
}

#[test]
fn a_long_line_is_cut_and_control_characters_are_spelled_out() {
    let filler = "word ".repeat(400);
    assert!(
        text(
            &format!(": {filler}old {filler}"),
            &format!("{filler}new {filler}")
        )
        .len()
            < 800
    );
    assert!(text(": a|-NEXT: error here", "a|error \x07here").contains("error \\u{7}here"));
}
