use crate::{World, first_line, run};

#[test]
fn each_limit_is_named_with_its_line() {
    let nested = |open: &str, middle: &str| [&open.repeat(200), middle, &")".repeat(200)].concat();
    for (pattern, message) in [
        (
            format!("{{{{{}}}}}", nested("(", "x")),
            "parentheses nest deeper than the limit of 100",
        ),
        (
            format!("[[#{}]]", nested("(", "1")),
            "expression nests deeper than the limit of 100",
        ),
        (
            "[[#%.256u,N:]]".to_owned(),
            "precision is over the limit of 255",
        ),
        (
            "[[#%.70000u,1]]".to_owned(),
            "precision is over the limit of 65535",
        ),
        (
            "{{(((x{255}){255}){255})}}".to_owned(),
            "the limit is 1000000 instructions",
        ),
        (
            "[[A:.+|y]][[B:.+]][[C:.+]][[A]][[B]][[C]]{{[yz]}}".to_owned(),
            "regex backtracks too much",
        ),
    ] {
        let outcome = run("", format!("\nCHECK: {pattern}\n"), "x".repeat(400));
        let line = first_line(&outcome);
        assert!(
            line.starts_with("check:2:") && line.contains(message),
            "{line}"
        );
        assert_eq!(outcome.status, 2);
    }
}

#[test]
fn a_huge_count_of_an_empty_match_ends() {
    assert_eq!(
        run("", "CHECK-COUNT-2000000000: [[V:y*]]\n", "x\n").status,
        0
    );
}

#[test]
fn many_greedy_captures_are_within_the_limits() {
    for regex in [".*", ".*|y"] {
        let pattern: String = (0..300)
            .map(|index| format!("[[V{index}:{regex}]],"))
            .collect();
        let input: String = (0..300).map(|index| format!("{index},")).collect();
        let check = format!("CHECK: {pattern}\nCHECK: <[[V0]] [[V299]]>\n");
        assert_eq!(run("", check, input + "\n<0 299>\n").status, 0);
    }
}

#[test]
fn a_long_run_can_be_cancelled() {
    let input = "x".repeat(100_000);
    for check in ["CHECK-COUNT-100000: x\n", "CHECK: {{(x|y)+[0-9]}}\n"] {
        let world = World {
            check: check.as_bytes(),
            input: input.as_bytes(),
            is_cancelled: true,
            prepared: None,
        };
        let outcome = world.run("");
        assert!(first_line(&outcome).ends_with("the search was cancelled"));
        assert_eq!(outcome.status, 2);
    }
}

#[test]
fn many_notes_on_a_long_line_are_cut_short() {
    let check = format!("CHECK: [[V:x]]\nCHECK-SAME: {}y\n", "[[V]]".repeat(5_000));
    let outcome = run(
        "--dump-input=never",
        check,
        "x".to_owned() + &"z".repeat(1 << 20),
    );
    assert_eq!(outcome.status, 1);
    assert!(
        outcome
            .stderr
            .ends_with(b"the rest is past the limit of 128 MiB\n")
    );
}
