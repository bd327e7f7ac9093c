//! Reference files that `diff` compares with, and the `test_updaters` of a config.

use crate::sandbox::{PYTHON_CONFIG, Sandbox, has_python};

fn suite(test: &str) -> Sandbox {
    Sandbox::new(&[
        ("lit.toml", ""),
        ("a.test", test),
        ("a.expected", "old\n"),
        ("a.txt", "old\n"),
    ])
}

#[test]
fn a_reference_is_refreshed_wherever_it_stands_in_the_command() {
    for (run, reference) in [
        ("echo new > %t && diff %S/a.expected %t", "a.expected"),
        ("echo new > %t && diff -u %t %S/a.txt", "a.txt"),
        ("echo new | diff - %S/a.txt", "a.txt"),
        (
            "echo new > %S/a.txt && diff %S/a.txt %S/a.expected",
            "a.expected",
        ),
    ] {
        let suite = suite(&format!("# RUN: {run}\n"));
        suite.run("update --check .").exits(1).says("-old\n+new\n");
        assert_eq!(suite.read(reference), "old\n");
        suite
            .run("update .")
            .exits(0)
            .says(&format!("updated {reference}"));
        assert_eq!(suite.read(reference), "new\n");
        suite.run("update --check .").exits(0).says("1 up to date");
    }
}

#[test]
fn a_run_refreshes_every_part_of_a_split_test() {
    let test = |text: &str| {
        format!(
            "# RUN: split-file %s %t\n# RUN: echo new > %t/out\n# RUN: diff %t/a %t/out\n# RUN: diff %t/out %t/c\n\
             #--- a\n{text}#--- b\nkept\n//--- c\n{text}"
        )
    };
    let suite = suite(&test("old\n\n"));
    suite.lit("--update-tests .").gives(&["FIXED a.test"]);
    assert_eq!(suite.read("a.test"), test("new\n"));
}

#[test]
fn nothing_is_written_on_a_guess_or_after_a_failure() {
    for (test, message) in [
        (
            "# RUN: echo new > %S/b.txt && diff %S/a.txt %S/b.txt",
            "neither side is clearly",
        ),
        (
            "# RUN: echo new > %t && diff %s %t",
            "neither side is clearly",
        ),
        (
            "# RUN: echo 1 | diff - %S/a.txt\n# RUN: echo 2 | diff - %S/a.txt",
            "different output",
        ),
        (
            "# RUN: echo old | diff - %S/a.txt\n# RUN: echo 2 | diff - %S/a.txt",
            "different output",
        ),
        (
            "# RUN: sh -c 'echo half; exit 3' | diff - %S/a.txt",
            "exit status 3",
        ),
        (
            "# XFAIL: *\n# RUN: echo new | diff - %S/a.txt",
            "left alone",
        ),
        ("# RUN: echo new | not diff - %S/a.txt", "left alone"),
    ] {
        let suite = suite(test);
        suite.run("update .").says(message);
        assert_eq!([suite.read("a.txt"), suite.read("a.test")], ["old\n", test]);
    }
}

const BLESS: &str = "
def bless(result, test, commands):
    assert result.exitCode == 1 and 'FileCheck' in result.command.args[0] and len(commands) == 1
    text = open(test.getFilePath()).read()
    open(test.getSourcePath(), 'w').write(text.replace('old', 'new'))
    return 'blessed'
if lit_config.update_tests:
    lit_config.test_updaters.append(bless)
";

#[test]
fn a_configs_updaters_are_called_and_a_check_gives_them_a_copy() {
    if !has_python() {
        return;
    }
    let old = "# RUN: echo new | FileCheck %s\n# CHECK: old\n";
    let suite = Sandbox::new(&[
        ("lit.cfg.py", &format!("{PYTHON_CONFIG}{BLESS}")),
        ("sub/a.test", old),
    ]);
    suite.run("update --check .").exits(1).says("+# CHECK: new");
    assert_eq!(suite.read("sub/a.test"), old);
    for command in ["update .", "lit -v --update-tests ."] {
        suite.write("sub/a.test", old);
        suite.run(command).says("blessed");
        assert_eq!(suite.read("sub/a.test"), old.replace("old", "new"));
    }
}

#[test]
fn an_updater_that_raises_leaves_only_a_failing_test_unresolved() {
    if !has_python() {
        return;
    }
    let config = format!("{PYTHON_CONFIG}lit_config.test_updaters.append(lambda *_: 1 / 0)\n");
    let suite = Sandbox::new(&[
        ("lit.cfg.py", &config),
        ("a.test", "# RUN: false\n"),
        ("b.test", "# RUN: true\n"),
    ]);
    let run = suite.lit("-a -j1 --order=lexical --update-tests .");
    run.gives(&["UNRESOLVED a.test", "PASS b.test"])
        .says("ZeroDivisionError");
}

#[test]
fn a_refreshed_reference_does_not_hide_a_check_that_still_fails() {
    let (diff, check) = (
        "# RUN: echo new | diff - %S/a.txt\n",
        "# RUN: echo a b | FileCheck %s\n",
    );
    for runs in [[diff, check], [check, diff]] {
        let suite = suite(&(runs.concat() + "# CHECK: a\n# CHECK-NOT: b\n"));
        suite
            .run("update --hand-written .")
            .exits(1)
            .says("1 failed");
        assert_eq!(suite.read("a.txt"), "new\n");
    }
}
