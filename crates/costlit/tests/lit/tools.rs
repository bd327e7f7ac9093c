//! Which program runs, and which release answers.

use std::process::Command;

use crate::sandbox::{PYTHON_CONFIG, Run, Sandbox, has_python};

const COSTS: &str = "opt -passes='print<cost-model>' -disable-output -mtriple=x86_64 2>&1 < %s";
const FUNCTION: &str = "define void @f() {\n  ret void\n}\n";

/// A suite whose one test passes only if `command` runs the impostor of its name in `bin`.
fn with_impostor(config: (&str, &str), name: &str, command: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[
        config,
        (
            "a.test",
            &format!("; RUN: {command} | grep -x impostor\n{FUNCTION}"),
        ),
    ]);
    sandbox.write_script(&format!("bin/{name}"), "echo impostor");
    sandbox
}

#[test]
fn a_bare_name_is_built_in_and_a_path_is_not() {
    let bare = with_impostor(("lit.toml", "path = ['bin']"), "count", "count 0");
    bare.lit(".").exits(1);
    bare.lit("--real count .").exits(0);
    let by_path = with_impostor(("lit.toml", ""), "count", "%S/bin/count 0");
    by_path.lit(".").exits(0);
    by_path.lit("--builtin all .").exits(1);
}

#[test]
fn opt_is_built_in_only_for_costs_and_without_a_python_config() {
    let native = with_impostor(("lit.toml", ""), "opt", COSTS);
    native.lit("--path bin .").exits(1);
    native.lit("--path bin --real opt .").exits(0);
    native.lit("--opt bin/opt .").exits(0);
    with_impostor(("lit.toml", ""), "opt", "opt -O2 %s")
        .lit("--path bin .")
        .exits(0);
    if !has_python() {
        return;
    }
    let python = with_impostor(("lit.cfg.py", PYTHON_CONFIG), "opt", COSTS);
    python.lit("--path bin .").exits(0);
    python.lit("--path bin --builtin opt .").exits(1);
}

#[test]
fn the_flag_beats_the_configs_release() {
    let test = format!("; RUN: {COSTS} | FileCheck %s\n; CHECK: ret void\n{FUNCTION}");
    let sandbox = Sandbox::new(&[("lit.toml", "llvm = 99"), ("a.ll", &test)]);
    sandbox.lit(".").exits(1).says("LLVM 99 is not modelled");
    sandbox.lit("--llvm 22 .").exits(0);
    sandbox.lit("--llvm 99 .").exits(2);
}

#[test]
fn every_independent_line_reports_and_the_shared_parse_changes_nothing() {
    let line = |prefix| format!("; RUN: {COSTS} | FileCheck %s --check-prefix={prefix}\n");
    let checks = format!("; A: absent\n; B: ret void\n; C: missing\n{FUNCTION}");
    let sandbox = Sandbox::new(&[(
        "a.ll",
        &[line("A"), line("B"), line("C"), checks.clone()].concat(),
    )]);
    let run = sandbox.lit(".");
    run.says("a.ll:1: this RUN line failed")
        .says("a.ll:3: this RUN line failed");
    assert!(!run.text.contains("a.ll:2: this"));

    // A line that writes makes the test run in order, with nothing shared.
    sandbox.write(
        "a.ll",
        [
            "; RUN: echo > %t\n".into(),
            line("B"),
            line("C"),
            line("A"),
            checks,
        ]
        .concat(),
    );
    let run = sandbox.lit(".");
    run.says("a.ll:3: this RUN line failed");
    assert!(!run.text.contains("a.ll:2: this") && !run.text.contains("a.ll:4: this"));
}

#[test]
fn links_act_by_their_names_and_replace_nothing() {
    let sandbox = Sandbox::new(&[("a.test", "RUN: true"), ("taken/not", "mine")]);
    for _ in 0..2 {
        Run::from(sandbox.command("link bin").output().unwrap()).exits(0);
    }
    let run = |name: &str, arg: &str| {
        Run::from(
            Command::new(sandbox.path(name))
                .arg(arg)
                .current_dir(sandbox.path(""))
                .output()
                .unwrap(),
        )
    };
    run("bin/not", "false").exits(0);
    run("bin/count", "1")
        .exits(1)
        .says("Expected 1 lines, got 0.");
    run("bin/lit", "a.test").gives(&["PASS a.test"]);
    Run::from(sandbox.command("link taken").output().unwrap())
        .exits(2)
        .says("not: File exists");
    assert_eq!(sandbox.read("taken/not"), "mine");
}

#[test]
fn the_program_describes_itself() {
    let says = |args, text| {
        Run::from(Sandbox::new(&[]).command(args).output().unwrap())
            .exits(0)
            .says(text);
    };
    says("--version", env!("CARGO_PKG_VERSION"));
    says("--help", "Examples:");
    says("help lit", "--num-shards");
    for flag in ["--xunit-xml-output", "--match-full-lines", "--mattr"] {
        says("completions bash", flag);
    }
}

#[test]
fn a_file_that_is_mapped_and_read_on_threads_gives_the_plain_report() {
    let function = |index| {
        format!(
            "define i8 @f{index}(i8 %x) {{\n  %y = udiv i8 %x, 3, !note !{index}\n  ret i8 %y\n}}\n\
             !{index} = !{{}}\n"
        )
    };
    let ir: String = (0..5_000).map(function).collect();
    let flags = [
        "-passes=print<cost-model>",
        "-disable-output",
        "-mtriple=x86_64",
    ];
    let call = costlit_opt::Call::parse(&flags, None).unwrap();
    let plain = call.run(&costlit_opt::Source::new("a.ll", ir.as_bytes()));
    let sandbox = Sandbox::new(&[("a.ll", &ir)]);
    let output = sandbox.command("opt a.ll").args(flags).output().unwrap();
    assert_eq!((output.status.code(), plain.status), (Some(0), 0));
    assert!(output.stderr == plain.stderr);
}
