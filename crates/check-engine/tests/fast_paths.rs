//! Each shortcut gives what the plain path does.

use costlit_check_engine::syntax::directives;
use costlit_check_engine::{CheckFile, Options, Report, Verdict, check};
use fastrand::Rng;

use crate::{World, run};

const PREFIXES: [&str; 7] = ["P", "PP", "P-NEXT", "P-N", "Q", "NOTE", "CHECK"];
const SUFFIXES: [&str; 9] = [
    ":",
    ":",
    ":",
    ":",
    "-NEXT:",
    "-NOT:",
    "-DAG:",
    "{LITERAL}:",
    "",
];

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn joined(random: &mut Rng, most: usize, part: impl Fn(&mut Rng) -> String) -> String {
    (0..random.usize(1..=most)).map(|_| part(random)).collect()
}

/// The status, and the messages before the dump of the input.
fn without_dump(flags: &str, check: &str, input: &str) -> (u8, Option<String>) {
    let outcome = run(flags, check, input);
    let stderr = String::from_utf8(outcome.stderr).unwrap();
    (
        outcome.status,
        stderr.split("Input file:").next().map(String::from),
    )
}

fn mention(random: &mut Rng) -> String {
    let prefix = if random.u8(..10) == 0 {
        "COM"
    } else {
        pick(random, &PREFIXES)
    };
    let pattern = pick(random, &[" x", "  y ", "\tx  y", " {{x|y}}", " [[#@LINE]]"]);
    [
        prefix,
        pick(random, &SUFFIXES),
        pattern,
        pick(random, &["\n", "\n", "\r\n", "\r", " ", ""]),
    ]
    .concat()
}

#[test]
fn a_prepared_file_gives_the_same_outcome() {
    let mut random = Rng::with_seed(1);
    let mut counts = [0; 3];
    for round in 0..600 {
        let check = joined(&mut random, 12, mention);
        let mut known = Options::default();
        known.check_prefixes = PREFIXES.map(String::from).into();
        known.check_prefixes.retain(|_| random.u8(..8) > 0);
        // With many prefixes, a word is looked up in another way, and each run gets its own mentions.
        known
            .check_prefixes
            .extend((0..round % 2 * 200).map(|number| format!("P{number}")));
        let prepared = CheckFile::new(check.as_bytes(), [known]);
        for _ in 0..5 {
            let prefixes = random.choose_multiple(PREFIXES, 2).join(",");
            let other = pick(
                &mut random,
                &[
                    "",
                    "",
                    "-vv",
                    "-strict-whitespace",
                    "-comment-prefixes=NOTE",
                ],
            );
            let flags = format!("-allow-unused-prefixes -check-prefixes={prefixes} {other}");
            let input = joined(&mut random, 8, |random| {
                pick(random, &["x y\n", "x\n", "y 1\n"]).to_owned()
            });
            let mut options = Options::default();
            options.check_prefixes = prefixes.split(',').map(String::from).collect();
            assert_eq!(
                prepared.directives(&options),
                directives(check.as_bytes(), &options),
                "{prefixes} on {check:?}"
            );
            let world = World {
                check: check.as_bytes(),
                input: input.as_bytes(),
                prepared: Some(&prepared),
                is_cancelled: false,
            };
            let outcome = world.run(&flags);
            assert_eq!(outcome, run(&flags, &check, &input), "{flags} on {check:?}");
            counts[usize::from(outcome.status)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn repeated_dag_patterns_match_where_a_full_trace_has_them() {
    let mut random = Rng::with_seed(2);
    for _ in 0..3000 {
        let patterns = ["x", "y", "xy", "{{x.}}", "{{x.?.?z}}", "{{y*}}", "{{.z|y}}"];
        let patterns = random.choose_multiple(patterns, 3);
        let check = joined(&mut random, 14, |random| {
            format!("CHECK-DAG: {}\n", pick(random, &patterns))
        });
        let check = check + "CHECK: end\n";
        let input = joined(&mut random, 40, |random| {
            pick(random, &["x", "x", "y", "z"]).to_owned()
        });
        // The failure that follows says where the last search began. A trace takes no shortcut.
        let messages = |flags| without_dump(flags, &check, &input);
        assert_eq!(messages(""), messages("-vv"), "{check} on {input}");
    }
}

#[test]
fn next_lines_and_labels_match_where_a_search_finds_them() {
    let mut random = Rng::with_seed(3);
    let mut counts = [0; 2];
    for _ in 0..3000 {
        let texts = ["x", "x", "x", " x", "  x", "x x", "y x", "xx", ":"];
        let check = joined(&mut random, 4, |random| {
            let suffix = pick(
                random,
                &[
                    "NEXT", "NEXT", "NEXT", "NEXT", "SAME", "NOT", "LABEL", "LABEL",
                ],
            );
            format!("CHECK-{suffix}:{}\n", pick(random, &texts))
        });
        let input = joined(&mut random, 8, |random| {
            let ends = ["\n", "\n", "\n", "\n", "\n\n", "\r\n", "\n\r", ":\n", ""];
            [pick(random, &ends), pick(random, &texts)].concat()
        });
        let (check, input) = (format!("CHECK:start\n{check}"), format!("start{input}"));
        let flags = pick(
            &mut random,
            &[
                "",
                "",
                "-strict-whitespace",
                "-ignore-case",
                "-implicit-check-not=y",
            ],
        );
        // A run that reports its matches takes no shortcut.
        let quick = without_dump(flags, &check, &input);
        let plain = without_dump(&format!("{flags} -v"), &check, &input);
        assert_eq!(quick, plain, "{flags} {check} on {input:?}");
        counts[usize::from(quick.0)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
}

#[test]
fn a_next_line_is_read_as_it_is_with_a_space_at_its_end() {
    let mut random = Rng::with_seed(4);
    let mut passes = 0;
    for _ in 0..1000 {
        let texts = [
            " xy", " xy", "xy", "  xy", "\txy", " x y", " x{{y}}", " x", "",
        ];
        let lines = [(); 3].map(|()| {
            let suffix = pick(&mut random, &["", "-NEXT", "-NEXT", "-NEXT{LITERAL}"]);
            format!("CHECK{suffix}:{}", pick(&mut random, &texts))
        });
        let mut options = Options::default();
        *random
            .choice([
                &mut options.strict_whitespace,
                &mut options.match_full_lines,
            ])
            .unwrap() = random.bool();
        let report = |end: &str| check(lines.join(end) + end, "xy\nxy\nxy z\n", &options);
        let (quick, plain) = (report("\n"), report(" \n"));
        let messages = |report: &Report| {
            Vec::from_iter(report.diagnostics.iter().map(|it| it.message.clone()))
        };
        assert_eq!(messages(&quick), messages(&plain), "{lines:?}");
        if quick.verdict == Verdict::Fail {
            assert_eq!(quick.diagnostics, plain.diagnostics, "{lines:?}");
        }
        passes += usize::from(quick.passed());
    }
    assert!(passes > 20, "{passes}");
}
