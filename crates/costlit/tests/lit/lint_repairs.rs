//! `costlit lint --fix` writes only what is certain, and never the input of a test.

use crate::sandbox::Sandbox;

const HEAD: &str = "; RUN: opt %s | FileCheck %s --check-prefixes=CHECK,CHECK-LE\n";

#[test]
fn a_repair_that_would_do_harm_is_not_made() {
    for lines in [
        // FileCheck would refuse the result.
        "; CHECK: a\n; CHECK-NEXT",
        "; CHECK-NXET: a\n; CHECK: a",
        "; CHECK: a\n; CHECK-LABLE: [[A:.*]]",
        "; CHECK: a\n; CHECK-EMTPY: a",
        "; CHECK: a\n; CHECk: {{(}}",
        "; CHECK: a\n; CHECk: [[NEVER_DEFINED]]",
        // lit would.
        "; CHECK: a\n; RUN : opt %s \\\n; RUN : | FileCheck %s",
        "; CHECK: a\n; REQUIRES : a b",
        // The check would move to another prefix.
        "; CHECK: a\n; CHECK-NAME: b",
        "; CHECK: a\n; CHECK-E-LABEL: b",
        "; CHECK: a\n; CHECK-EL: b",
        // It may be a remark on a target.
        "; RUN: opt %s | FileCheck %s --check-prefix=X64\n; X64 keeps %rax\n; X64: a\n; CHECK: a",
        // A text tool reads the line.
        "; CHECK: a\n; RUN: grep REQ %s\n; REQUIRES: assert",
        // It may be off on purpose.
        "; CHECK: a\n; FIXME: fold it\n; CHECK-NOT call @f()",
        "; CHECK: a\n;; CHECK-NEXT call @f()",
    ] {
        let text = format!("{HEAD}{lines}\n; CHECK-LE: z\n");
        let sandbox = Sandbox::new(&[("a.ll", &text)]);
        sandbox.run("lint --fix a.ll").exits(1);
        assert_eq!(sandbox.read("a.ll"), text);
    }
}

#[test]
fn diff_shows_the_repairs_and_writes_nothing() {
    let text = format!("{HEAD}; CHECK-LE: a\n; CHECK-NXET: b\n; CHECK: c\n");
    let sandbox = Sandbox::new(&[("a.ll", &text)]);
    for flags in ["--diff", "--fix --diff"] {
        let run = sandbox.run(&format!("lint {flags} a.ll"));
        run.exits(1)
            .says("--- a.ll\n+++ a.ll\n@@ -1,4 +1,4 @@\n")
            .says("\n-; CHECK-NXET: b\n+; CHECK-NEXT: b\n");
        assert_eq!(sandbox.read("a.ll"), text);
    }
}

/// A language, and the ways in which its input can hold any text: the lines before and after `@`.
struct Language {
    extension: &'static str,
    leader: &'static str,
    hiding_places: &'static [&'static str],
}

const LANGUAGES: [Language; 6] = [
    Language {
        extension: "yaml",
        leader: "#",
        hiding_places: &[
            "@",
            "  @",
            "  - @",
            "Text: |\n  # @\nEnd: 1",
            "- Text: |\n    # @\nEnd: 1",
            "- >-\n  # @\nEnd: 1",
            "Name: \"a # @\"",
        ],
    },
    Language {
        extension: "ll",
        leader: ";",
        hiding_places: &["@", "!0 = !{!\"a ; @\"}", "module asm \"# @\""],
    },
    Language {
        extension: "cpp",
        leader: "//",
        hiding_places: &[
            "@",
            "f(); @",
            "#@",
            "s = R\"x(\n// @\n)x\";",
            "f(\"// @\");",
            "s = \"a\\\n// @\";",
        ],
    },
    Language {
        extension: "s",
        leader: "#",
        hiding_places: &["@", "nop ; @", "; @", ".ascii \"\\\" # @\""],
    },
    Language {
        extension: "rs",
        leader: "//",
        hiding_places: &[
            "s = \"\n// @\n\";",
            "s = r##\"\n// @\n\"##;",
            "f('\"', \"\\\"\n// @\");",
        ],
    },
    Language {
        extension: "py",
        leader: "#",
        hiding_places: &["@", "s = '''\n# @\n'''", "a = 1; @"],
    },
];

/// Each is repaired where it is a comment that follows a check.
const SLIPS: [&str; 9] = [
    "CHECk: %a",
    "Check: %a",
    "CHECK-NXET: %a",
    "CHECK_DAG: %a",
    "CHECK : %a",
    "CHECK %a",
    "CHEKC: %a",
    "SIZE-next: %a",
    "RUN : cc %s",
];
const KEYS: [&str; 3] = ["Size: [[N]]", "size: 4", "Run: %s"];

/// A test, and for each of its lines whether its program reads it.
fn random_test(random: &mut fastrand::Rng, language: &Language) -> Vec<(String, bool)> {
    let leader = language.leader;
    let (command, reads_comments) = random
        .choice([
            ("cc %s", false),
            ("cat %s | cc", false),
            ("cc < %s", false),
            ("split-file %s %t && cc %t/part", false),
            ("grep -v x %s | cc", true),
            ("cat %s | sort", true),
        ])
        .unwrap();
    let mut lines = vec![
        (
            format!("{leader} RUN: {command} | FileCheck %s --check-prefixes=CHECK,SIZE"),
            true,
        ),
        (format!("{leader} SIZE: [[N:.*]]"), true),
    ];
    for _ in 0..12 {
        lines.push((format!("{leader} CHECK: a"), true));
        let slip = random.choice(SLIPS).unwrap();
        if random.bool() {
            lines.push((format!("{leader} {slip}"), reads_comments));
        }
        let text = if random.bool() {
            slip
        } else {
            random.choice(KEYS).unwrap()
        };
        let input = random
            .choice(language.hiding_places)
            .unwrap()
            .replace('@', text);
        lines.extend(input.lines().map(|line| (line.to_owned(), true)));
    }
    if command.starts_with("split-file") {
        lines.push((format!("{leader}--- part"), true));
        lines.extend(SLIPS.map(|slip| (format!("{leader} {slip}"), true)));
    }
    lines
}

#[test]
fn no_line_of_input_is_ever_changed() {
    let mut random = fastrand::Rng::with_seed(1);
    let sandbox = Sandbox::new(&[(
        "lit.toml",
        "suffixes = ['yaml', 'll', 'cpp', 's', 'rs', 'py']",
    )]);
    let tests: Vec<_> = (0..300)
        .map(|index| {
            let language = &LANGUAGES[index % LANGUAGES.len()];
            let name = format!("{index}.{}", language.extension);
            let lines = random_test(&mut random, language);
            sandbox.write(
                &name,
                lines
                    .iter()
                    .map(|it| it.0.clone() + "\n")
                    .collect::<String>(),
            );
            (name, lines)
        })
        .collect();
    sandbox.run("lint --fix .");
    let (mut comments, mut repaired) = (0, 0);
    for (name, lines) in tests {
        let text = sandbox.read(&name);
        assert_eq!(text.lines().count(), lines.len());
        for (new, (old, is_input)) in text.lines().zip(&lines) {
            assert!(!is_input || new == old, "`{old}` became `{new}` in\n{text}");
            comments += usize::from(!is_input);
            repaired += usize::from(new != old);
        }
    }
    assert!(
        repaired > comments * 3 / 4,
        "only {repaired} of {comments} slips were repaired"
    );
}

#[test]
fn any_jumble_of_directives_is_linted_without_a_fault() {
    let pieces: Vec<&str> =
        "\n|\n|\n; |\n// |\n# | |CHECK|check|RUN|XFAIL|-|_|NOT|NEXT|COUNT-|2|:|;|\
        {LITERAL}|{{|}}|[[|]]|[:|\\|d|é|：|–|%s|%T|\"|R\"(|expected-|error|@|define |FileCheck|--- "
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(2);
    let sandbox = Sandbox::new(&[("lit.toml", "")]);
    for index in 0..400 {
        let jumble: String = (0..300).map(|_| *random.choice(&pieces).unwrap()).collect();
        sandbox.write(
            &format!("{index}.ll"),
            format!("{HEAD}; CHECK: a\n{jumble}"),
        );
    }
    sandbox.run("lint --fix .").exits(1).says(" fixed\n");
}
