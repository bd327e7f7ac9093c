//! Files as people really save them, and files that are wrong.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::process::CommandExt;

use crate::sandbox::{PYTHON_CONFIG, Run, Sandbox, has_python};

const TEST: &str = "RUN: echo one \\\nRUN: two > %t\nREQUIRES: a\nRUN: FileCheck %s < %t\nCHECK: one two\nEND.\nRUN: false\n";

fn configs() -> impl Iterator<Item = (&'static str, String)> {
    let native = [
        "features = ['a']\n",
        "features = ['a']\nshell = 'external'\n",
    ];
    let python = format!("{PYTHON_CONFIG}config.available_features.add('a')\n");
    let native = native.into_iter().map(|text| ("lit.toml", text.into()));
    native.chain(has_python().then_some(("lit.cfg.py", python)))
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    let variants: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "  \n").into(),
        |text| text.replace(' ', "\t").into(),
        |text| text.trim_end().into(),
        |text| [b"# caf\xe9\n", text.as_bytes()].concat(),
    ];
    for save in variants {
        for (name, config) in configs() {
            let sandbox = Sandbox::new(&[]);
            sandbox.write(name, save(&config));
            sandbox.write("a.test", save(TEST));
            sandbox.write("b.test", save(&TEST.replace("CHECK: one", "CHECK: three")));
            sandbox.lit(".").gives(&["PASS a.test", "FAIL b.test"]);
        }
    }
}

#[test]
fn the_folders_name_does_not_matter() {
    for (name, config) in configs() {
        let path = "caf\u{e9} (it's \"100%s\" *) $x; a&b/a b.test";
        let quoted = format!("RUN: cat '%s' \"%s\" %S/*.test > /dev/null\n{TEST}");
        Sandbox::new(&[(name, &config), (path, &quoted)])
            .lit("-v .")
            .exits(0)
            .says("Passed: 1");
    }
}

#[test]
fn utf16_is_named() {
    for (name, config) in configs() {
        let sandbox = Sandbox::new(&[(name, &config)]);
        sandbox.write("a.test", utf16(TEST));
        sandbox
            .lit("-v .")
            .gives(&["UNRESOLVED a.test"])
            .says("UTF-16");
        sandbox.write(name, utf16(&config));
        sandbox.lit(".").exits(2).says("UTF-16");
    }
}

#[test]
fn links_that_loop_or_dangle_end_sensibly() {
    let sandbox = Sandbox::new(&[("sub/a.test", "RUN: true")]);
    symlink("..", sandbox.path("sub/up")).unwrap();
    symlink("self.test", sandbox.path("self.test")).unwrap();
    sandbox
        .lit(".")
        .gives(&["UNRESOLVED self.test", "PASS sub/a.test"])
        .says("skipped a symbolic link that loops");
}

/// Runs as a user whom permissions bind, which root is not.
fn run_unprivileged(sandbox: &Sandbox) -> Run {
    const NOBODY: u32 = 65534;
    if sandbox.path("").metadata().unwrap().uid() != 0 {
        return sandbox.lit("-v .");
    }
    sandbox.set_mode("..", 0o755);
    let (built, reachable) = (env!("CARGO_BIN_EXE_costlit"), sandbox.path("../costlit"));
    assert!(
        std::process::Command::new("cp")
            .arg(built)
            .arg(&reachable)
            .status()
            .unwrap()
            .success()
    );
    let mut command = std::process::Command::new(reachable);
    command
        .args(["lit", "-v", "."])
        .current_dir(sandbox.path(""))
        .env_clear()
        .uid(NOBODY)
        .gid(NOBODY);
    command.output().unwrap().into()
}

#[test]
fn a_read_only_tree_runs_and_an_unreadable_file_is_named() {
    let sandbox = Sandbox::new(&[
        ("a.test", "RUN: echo > %t"),
        ("b.test", "RUN: echo"),
        ("closed/c.test", ""),
    ]);
    let modes = [("b.test", 0), ("closed", 0), ("", 0o555)];
    modes
        .into_iter()
        .for_each(|(name, mode)| sandbox.set_mode(name, mode));
    let run = run_unprivileged(&sandbox);
    modes
        .into_iter()
        .for_each(|(name, _)| sandbox.set_mode(name, 0o755));
    run.exits(2).gives(&["PASS a.test", "UNRESOLVED b.test"]);
    run.says("b.test: error: cannot read the test: Permission denied")
        .says("closed: cannot be read");
}

#[test]
fn a_wrong_test_gets_a_message_and_the_others_run() {
    let doubling: String = (1..40)
        .map(|level| format!("DEFINE: %{{d{level}}} = %{{d{0}}}%{{d{0}}}\n", level - 1))
        .collect();
    let cases = [
        (
            "nothing".to_owned(),
            "a.test: error: Test has no 'RUN:' line",
        ),
        (
            "\nRUN: echo 'open".into(),
            "a.test:2: error: shell parser error: a ' quote is never closed",
        ),
        (
            "RUN: a \\".into(),
            "a.test:1: error: Test has unterminated 'RUN:' directive",
        ),
        (
            "RUN: true\nXFAIL: a b".into(),
            "a.test:2: error: expected '&&', '||' or the end at 'b'",
        ),
        (
            "RUN: cat < nowhere".into(),
            "cannot redirect to or from 'nowhere'",
        ),
        (
            "DEFINE: %{x} = a%{x}\nRUN: %{x}".into(),
            "did not complete in the limit of 1000 passes",
        ),
        (
            format!("{doubling}RUN: %{{d39}}"),
            "longer than the limit of 4 MiB",
        ),
        (
            format!("RUN: true\nREQUIRES: {}", "(".repeat(999)),
            "deeper than the limit of 100",
        ),
        (
            format!("RUN: {}", "%if true %{".repeat(999)),
            "deeper than the limit of 100",
        ),
    ];
    for (test, message) in cases {
        let sandbox = Sandbox::new(&[
            ("lit.toml", "recursion_limit = 999999999"),
            ("a.test", &test),
            ("b.test", "RUN: :"),
        ]);
        sandbox
            .lit(".")
            .exits(1)
            .gives(&["UNRESOLVED a.test", "PASS b.test"])
            .says(message);
    }
}

#[test]
fn a_huge_file_is_refused_unread() {
    let sandbox = Sandbox::new(&[("b.test", "RUN: cat a.test")]);
    File::create(sandbox.path("a.test"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    sandbox
        .lit(".")
        .gives(&["UNRESOLVED a.test", "FAIL b.test"])
        .says("limit of 256 MiB")
        .says("limit of 512 MiB");
    fs::remove_file(sandbox.path("a.test")).unwrap();
}
