//! What the log says of a failed FileCheck. `costlit-diff` tests the comparison itself.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use crate::sandbox::{Run, Sandbox, both_configs, has_python};

const EXTERNAL_SHELL: &str = "\
import lit.formats
config.name = 'bash'
config.suffixes = ['.test']
config.test_format = lit.formats.ShTest(execute_external=True)
";
const OUTPUT: &str = "f:\n mov a\n mul b\n ret\n";
const CHECKS: &str =
    "# CHECK-LABEL: f:\n# CHECK-NEXT: mov a\n# CHECK-NEXT: shl b\n# CHECK-NEXT: ret\n";
const DIFF: &str =
    "under 'f:':\n  a.test:4: shl -> mul\n    expected: shl b\n    actual:   mul b\n";

fn suite(config: (&str, &str), run: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[
        config,
        ("out", OUTPUT),
        ("a.test", &format!("# RUN: {run}\n{CHECKS}")),
    ]);
    sandbox.write_script(
        "FileCheck-22",
        &format!("exec '{}' filecheck \"$@\"", env!("CARGO_BIN_EXE_costlit")),
    );
    sandbox
}

fn log_length(run: &Run) -> usize {
    run.text
        .lines()
        .take_while(|line| *line != "********************")
        .count()
}

#[test]
fn a_wrong_line_is_a_short_diff_however_filecheck_is_called() {
    for config in both_configs().chain(has_python().then_some(("lit.cfg.py", EXTERNAL_SHELL))) {
        for run in [
            "cat %S/out | FileCheck %s",
            "sh -c 'cat %S/out >&2' 2>&1 | %S/FileCheck-22 %s",
            "cat %S/out > %t && FileCheck %s < %t",
            "cd %S && env A=b %S/FileCheck-22 a.test --input-file=out",
        ] {
            let result = suite(config, run).lit("-v a.test");
            result.exits(1).says(DIFF).says("update --hand-written");
            assert!(log_length(&result) <= 20, "{}", result.text);
        }
    }
}

#[test]
fn filechecks_own_text_is_a_flag_away() {
    for config in both_configs() {
        let run = suite(config, "cat %S/out | FileCheck %s").lit("-v --filecheck-output a.test");
        run.exits(1)
            .says("CHECK-NEXT: expected string not found in input");
        assert!(!run.text.contains("shl -> mul"));
    }
}

#[test]
fn the_filecheck_command_has_the_same_view_on_request() {
    let sandbox = suite(("lit.toml", ""), "true");
    sandbox
        .run("filecheck a.test --input-file out")
        .exits(1)
        .says("expected string not found");
    assert_eq!(
        sandbox
            .run("filecheck --diff a.test --input-file out")
            .exits(1)
            .text,
        DIFF
    );
    let mut piped = sandbox.command("filecheck a.test --diff");
    piped.stdin(fs::File::open(sandbox.path("out")).unwrap());
    Run::from(piped.output().unwrap()).exits(1).says(DIFF);
    sandbox
        .run("filecheck --diff a.test --input-file out --check-prefix=NO")
        .exits(2)
        .says("no check strings");
    sandbox.write("out", OUTPUT.replace("mul", "shl"));
    assert_eq!(
        sandbox
            .run("filecheck --diff a.test --input-file out")
            .exits(0)
            .text,
        ""
    );
}

#[test]
fn a_crash_or_silence_is_not_blamed_on_the_checks() {
    for config in both_configs() {
        for (producer, account) in [
            (
                "sh -c 'echo f:; echo oops >&2; kill -SEGV $$'",
                "'sh' crashed: signal 11 (segmentation fault)\noops\n",
            ),
            (
                "sh -c 'echo f:; echo oops >&2; exit 3'",
                "'sh' ended with exit status 3\noops\n",
            ),
            (
                "sh -c 'echo oops >&2'",
                "'sh' printed nothing, so FileCheck's input is empty\nnote: 'sh' wrote to standard error",
            ),
        ] {
            let run = suite(config, &format!("{producer} | FileCheck %s")).lit("-v a.test");
            run.exits(1).says(account);
            assert!(!run.text.contains("a.test:3"), "{}", run.text);
        }
    }
}

#[test]
fn checks_that_split_file_took_out_are_blamed_in_the_test() {
    for flag in ["", "--leading-lines"] {
        let run =
            format!("split-file {flag} %s %t && cat %S/out | FileCheck %t/checks\n#--- checks");
        suite(("lit.toml", ""), &run)
            .lit("a.test")
            .says("  a.test:5: shl -> mul");
    }
}

#[test]
fn a_malformed_directive_gets_filechecks_message() {
    let sandbox = Sandbox::new(&[("a.test", "RUN: echo a | FileCheck %s\nCHECK: {{a\n")]);
    sandbox
        .lit("a.test")
        .exits(1)
        .says("found start of regex string with no end");
}

#[test]
fn the_command_to_reproduce_works_for_any_name() {
    let names: [&[u8]; 8] = [
        b"-a", b"@a", b"a b", b"it's", b"$a;*", b"a\nb", b"\x1b[1m", b"##[a]\\",
    ];
    for name in names {
        let sandbox = Sandbox::new(&[("other.test", "RUN: true\n")]);
        fs::write(
            sandbox
                .path("")
                .join(OsStr::from_bytes(&[name, b".test"].concat())),
            "RUN: false\n",
        )
        .unwrap();
        let run = sandbox.lit(".");
        let line = run
            .text
            .lines()
            .find_map(|line| line.strip_prefix("To reproduce: costlit"))
            .unwrap();
        let mut again = Command::new("bash");
        again.args([
            "-c",
            &format!("\"$0\"{line}"),
            env!("CARGO_BIN_EXE_costlit"),
        ]);
        again
            .current_dir(sandbox.path(""))
            .env("XDG_CACHE_HOME", sandbox.path("../cache"));
        Run::from(again.output().unwrap())
            .exits(1)
            .says("Total Discovered Tests: 1\n");
    }
}
