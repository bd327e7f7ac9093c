use costlit_diff::repair;

use crate::{checks, options, output};

/// The repaired text and the reasons, for calls that are each given as flags and output.
fn repaired(short_checks: &str, calls: &[(&str, &str)]) -> (String, Vec<(usize, String)>) {
    let text = checks(short_checks);
    let calls: Vec<_> = calls
        .iter()
        .map(|(flags, short)| (options(flags), output(short)))
        .collect();
    let calls: Vec<_> = calls
        .iter()
        .map(|(options, output)| (options, output.as_bytes()))
        .collect();
    let repair = repair(text.as_bytes(), &calls);
    (
        String::from_utf8(repair.apply(text.as_bytes())).unwrap(),
        repair.unclear,
    )
}

#[track_caller]
fn becomes(old: &str, output: &str, new: &str) {
    assert_eq!(repaired(old, &[("", output)]), (checks(new), vec![]));
}

#[track_caller]
fn stays(old: &str, calls: &[(&str, &str)], line: usize, reason: &str) {
    let (text, unclear) = repaired(old, calls);
    assert_eq!(text, checks(old));
    assert!(
        matches!(&unclear[..], [(at, why)] if *at == line && why.contains(reason)),
        "{unclear:?}"
    );
}

#[test]
fn regexes_captures_and_spacing_stay() {
    becomes(
        ":  [[X:%.*]]  =\tadd {{i[0-9]+}} %a, 1",
        "%v = sub i8 %a, 2",
        ":  [[X:%.*]]  =\tsub {{i[0-9]+}} %a, 2",
    );
    becomes(
        ": mov{{[lq]}} %eax, x",
        "leal %eax, x",
        ": lea{{[lq]}} %eax, x",
    );
    becomes(
        ": cost of 4 {{.*}} mul",
        "cost of 1 for add|cost of 6 for %a = mul",
        ": cost of 6 {{.*}} mul",
    );
    becomes(
        ": costs of RThru:2 CodeSize:1 Lat:1 SizeLat:1 for: add",
        "costs of 1 for: add",
        ": costs of 1 for: add",
    );
}

#[test]
fn words_come_and_go_and_the_check_keeps_its_extent() {
    becomes(
        ": add i32 %a, %b",
        "%c = add nuw nsw i32 %a, %b, !dbg !1",
        ": add nuw nsw i32 %a, %b",
    );
    becomes(
        ": tail call void @f()",
        "  call void @f()",
        ": call void @f()",
    );
    becomes(
        ": call void @f() nounwind",
        "call void @f()",
        ": call void @f()",
    );
    becomes(": mov s0, s1", "vmov.f32 s0, s1", ": vmov.f32 s0, s1");
    becomes(
        ": a|-NEXT: nop|-NEXT: c",
        "a|x [[1]]|c",
        r": a|-NEXT: x {{\[\[}}1]]|-NEXT: c",
    );
    becomes(": tail call i8 @f()", "%r = call i8 @f()", ": call i8 @f()");
    becomes(
        ": str z2, [sp, #2]",
        "st1w { z2.s }, [sp, #2]",
        ": st1w { z2.s }, [sp, #2]",
    );
    becomes(
        ": 1: error: invalid element width",
        "1: error: invalid operand for add",
        ": 1: error: invalid operand for add",
    );
    let whole = repaired(": add a", &[("--match-full-lines", " add a, b")]);
    assert_eq!(whole.0, checks(": add a, b"));
}

#[test]
fn later_checks_tell_which_line_is_meant() {
    becomes(
        ": old a, b|-NEXT: ret",
        "add a, b|sub a, b|ret",
        ": sub a, b|-NEXT: ret",
    );
    becomes(
        ": old [[R:r.]], 0|: use [[R]]",
        "add r1, 0|sub r2, 0|use r2",
        ": sub [[R:r.]], 0|: use [[R]]",
    );
}

#[test]
fn nothing_is_guessed() {
    stays(
        ": old a, b",
        &[("", "add a, b|sub a, b")],
        1,
        "other lines of the output fit as well",
    );
    stays(
        ": call {{.*}} old {{.*}} x",
        &[("", "call a b c d x")],
        1,
        "more than one way",
    );
    stays(
        ": ld [[R:r.]]|-NEXT: st [[R]], x",
        &[("", "ld r1|st r2, x")],
        2,
        "a variable would have to change",
    );
    stays(
        ": add r0, r1, r2",
        &[("", "sub r3, r1, r2")],
        1,
        "too little of it is left",
    );
    stays(
        ": f|-NEXT: add r0, 4",
        &[("", "f|add r0, [sp, 8]")],
        2,
        "by checking less",
    );
    stays(
        ": call {{.*}} #1 @f(i8 %a)",
        &[("", "call void @f(i8 %a)")],
        1,
        "by checking less",
    );
    stays(": a|-NOT: b", &[("", "a|b")], 2, "forbids");
    stays(
        ": a|-NEXT: gone|-NEXT: c",
        &[("", "a|c")],
        2,
        "no such line",
    );
    stays(
        ": one|: ld a, b",
        &[("", "ld a, b|one|st a, b")],
        2,
        "out of order",
    );
}

#[test]
fn a_shared_check_changes_only_if_every_call_agrees() {
    let shared = ": f|-NEXT: add a, 1";
    assert_eq!(
        repaired(shared, &[("", "f|add a, 2"), ("", "f|add a, 2")]).0,
        checks(": f|-NEXT: add a, 2")
    );
    stays(
        shared,
        &[("", "f|add a, 2"), ("", "f|add a, 3")],
        2,
        "need different text",
    );
    stays(
        shared,
        &[("", "f|add a, 1"), ("", "f|add a, 3")],
        2,
        "need different text",
    );
}

#[test]
fn new_words_are_escaped_however_many_brackets_they_have() {
    becomes(
        ": one two, four five",
        "one two, [[[3]]] four five",
        r": one two, {{\[\[\[}}3]]] four five",
    );
}
