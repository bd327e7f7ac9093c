//! Seeded checks and outputs, with FileCheck as the judge.

use costlit_check_engine::{Verdict, check};
use costlit_diff::{differences, render, repair};
use fastrand::Rng;

use crate::options;

fn line(random: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..random.usize(1..=most))
        .map(|_| *random.choice(pieces).unwrap())
        .collect()
}

#[test]
fn there_are_differences_just_when_filecheck_fails_and_a_repair_holds() {
    let suffixes = [
        "",
        "",
        "",
        "-NEXT",
        "-NEXT",
        "-SAME",
        "-NOT",
        "-DAG",
        "-DAG",
        "-LABEL",
        "-COUNT-2",
        "{LITERAL}",
    ];
    let words = ["a", "b", "ab ", " ", "1", "2 ", ",", "é", "\t"];
    let blocks = [
        "{{.*}}",
        "{{a|b}}",
        "{{$}}",
        "[[X:[ab]]]",
        "[[X]]",
        "[[#N:]]",
        "[[#N+1]]",
    ];
    let flags = [
        "",
        "",
        "--match-full-lines",
        "--strict-whitespace",
        "--ignore-case",
        "--implicit-check-not=2",
        "--enable-var-scope",
    ];
    let pieces = [&words[..], &words, &blocks].concat();
    let (mut passed, mut failed, mut unexplained) = (0, 0, 0);
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let options = options(&format!("-DX=a -D#N=1 {}", random.choice(flags).unwrap()));
        let directive = |_| match random.usize(..15) {
            0 => "CHECK-EMPTY:\n".to_owned(),
            _ => format!(
                "CHECK{}: {}\n",
                random.choice(suffixes).unwrap(),
                line(random, &pieces, 3)
            ),
        };
        let text: String = (0..1 + seed % 4).map(directive).collect();
        let output: String = (0..random.usize(1..9))
            .map(|_| line(random, &words, 6) + "\n")
            .collect();
        let found = differences(text.as_bytes(), &options, output.as_bytes(), "");
        let case = format!("{options:?}\n{text}{output}{}", render(&found, ""));
        match check(&text, &output, &options).verdict {
            Verdict::Pass => {
                passed += 1;
                assert!(found.is_empty(), "{case}");
            }
            Verdict::Fail if found.is_empty() => unexplained += 1,
            Verdict::Fail => {
                failed += 1;
                let repair = repair(text.as_bytes(), &[(&options, output.as_bytes())]);
                let new = repair.apply(text.as_bytes());
                assert!(
                    !repair.unclear.is_empty() || check(&new, &output, &options).passed(),
                    "{case}"
                );
            }
            _ => {}
        }
    }
    // What is left is a check that runs into the next label, for which FileCheck's text stands.
    assert!(
        passed > 200 && failed > 100 * unexplained,
        "{passed} {failed} {unexplained}"
    );
}

#[test]
fn misspelled_words_are_blamed_exactly_and_restored() {
    for seed in 0..25 {
        let random = &mut Rng::with_seed(seed);
        let (mut output, mut checks, mut damaged) = (String::new(), String::new(), String::new());
        let (mut hurt, mut follows_check) = (Vec::new(), false);
        for value in 1..30 {
            let operation = random.choice(["add", "sub", "mul", "xor"]).unwrap();
            output += &format!("  %{value} = {operation} i32 %x, {value}\n");
            let suffix = if follows_check && random.bool() {
                "-NEXT"
            } else {
                ""
            };
            follows_check = random.usize(..4) > 0;
            if follows_check {
                let check = format!(
                    "CHECK{suffix}: [[V{value}:%.*]] = {operation} {{{{i[0-9]+}}}} %x, {value}{{{{$}}}}\n"
                );
                checks += &check;
                if random.usize(..5) == 0 {
                    hurt.push(Some(checks.lines().count()));
                    damaged += &check.replace(operation, "zzz");
                } else {
                    damaged += &check;
                }
            }
        }
        let (options, damaged, output) = (options(""), damaged.as_bytes(), output.as_bytes());
        let blamed: Vec<_> = differences(damaged, &options, output, "")
            .iter()
            .map(|it| it.line)
            .collect();
        assert_eq!(blamed, hurt, "seed {seed}");
        assert_eq!(
            repair(damaged, &[(&options, output)]).apply(damaged),
            checks.as_bytes(),
            "seed {seed}"
        );
    }
}

/// At this size the search is on its narrowest beam, and cannot afford to look far ahead.
#[test]
fn thousands_of_stale_lines_are_each_named() {
    let output: String = (0..7000).map(|n| format!("v{n} costs 1\n")).collect();
    for suffix in ["", "-NEXT"] {
        let stale: String = (1..7000)
            .map(|n| format!("CHECK{suffix}: v{n} costs 2\n"))
            .collect();
        let found = differences(
            format!("CHECK: v0\n{stale}").as_bytes(),
            &options(""),
            output.as_bytes(),
            "",
        );
        assert_eq!(
            found.iter().filter(|it| it.summary == "2 -> 1").count(),
            6999
        );
    }
}
