//! Input past a limit, under a cap on memory and processor time.

use std::fs::File;
use std::process::Command;

use crate::sandbox::{Run, Sandbox};

const OPT: &str = "opt '-passes=print<cost-model>' -disable-output -mtriple=x86_64";

/// `args` is read by `sh`.
fn run_capped(sandbox: &Sandbox, args: &str) -> Run {
    let script = format!("ulimit -v 2000000; ulimit -t 60; exec \"$0\" {args}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_costlit")]);
    command
        .current_dir(sandbox.path(""))
        .env("XDG_CACHE_HOME", sandbox.path("../cache"));
    command.output().unwrap().into()
}

#[test]
fn every_command_refuses_a_huge_file() {
    let sandbox = Sandbox::new(&[
        ("checks", "CHECK: a"),
        ("a.test", "RUN: echo %{readfile:huge.ll}"),
    ]);
    File::create(sandbox.path("huge.ll"))
        .unwrap()
        .set_len(1 << 36)
        .unwrap();
    for (args, status) in [
        (format!("{OPT} huge.ll"), 1),
        (format!("{OPT} --costs huge.ll checks"), 1),
        ("filecheck huge.ll < checks".into(), 2),
        ("filecheck checks --input-file huge.ll".into(), 2),
        ("filecheck checks < huge.ll".into(), 2),
        ("cost huge.ll".into(), 2),
        ("lit @huge.ll".into(), 2),
        ("lit -j1 a.test".into(), 1),
    ] {
        run_capped(&sandbox, &args)
            .exits(status)
            .says("larger than the limit of 512 MiB");
    }
}

#[test]
fn every_command_names_utf16() {
    let sandbox = Sandbox::new(&[("checks", "CHECK: one")]);
    for mark in ["\u{feff}", ""] {
        for encode in [u16::to_le_bytes, u16::to_be_bytes] {
            let text = format!("{mark}CHECK: one\n");
            sandbox.write(
                "wide",
                text.encode_utf16().flat_map(encode).collect::<Vec<u8>>(),
            );
            for (args, status) in [
                (format!("{OPT} wide"), 1),
                (format!("{OPT} --costs wide checks"), 1),
                ("filecheck wide < checks".into(), 2),
                ("filecheck checks < wide".into(), 1),
            ] {
                run_capped(&sandbox, &args).exits(status).says("UTF-16");
            }
        }
    }
}

#[test]
fn a_cost_file_may_not_pile_rows_on_one_key() {
    let rows = format!("target x86\n{}", "legal add - i32 avx 1\n".repeat(100_000));
    let sandbox = Sandbox::new(&[("costs", &rows), ("a.ll", "")]);
    run_capped(&sandbox, &format!("{OPT} --costs costs a.ll"))
        .exits(1)
        .says("costs:258: this key has more rows than the limit of 256");
}
