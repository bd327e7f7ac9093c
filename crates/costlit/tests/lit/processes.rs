//! Programs run as they would under lit, and nothing outlives a command.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use crate::faults::{wait_for_end, wait_until};
use crate::sandbox::{PYTHON_CONFIG, Run, Sandbox, both_configs, has_python};

/// Notes its id, and then outstays any polite request.
const STUBBORN: &str = "trap '' TERM INT HUP; echo $$ > \"$0.id\"; exec sleep 60";

const COST_TEST: &str = "\
; RUN: opt < %s -passes='print<cost-model>' -disable-output -mtriple=x86_64 2>&1 | FileCheck %s
define void @f() {
  ret void
}
";

/// costlit goes on ignoring hangups if it starts so, as it would when these tests run under `nohup`.
fn outside_nohup(command: &mut Command) -> &mut Command {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        })
    }
}

/// Signals a command once `stubborn` runs.
fn assert_signals_leave_nothing(sandbox: &Sandbox, args: &str) {
    let script = format!("[ \"$1\" = --version ] && exec echo LLVM version 22.1.2\n{STUBBORN}");
    sandbox.write_script("stubborn", &script);
    fs::create_dir_all(sandbox.path("../tmp")).unwrap();
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        sandbox.write("stubborn.id", "");
        let mut command = sandbox.command(args);
        let mut child = outside_nohup(&mut command)
            .env("TMPDIR", sandbox.path("../tmp"))
            .spawn()
            .unwrap();
        wait_until(|| sandbox.read("stubborn.id").ends_with('\n'));
        let kill = format!("kill -{name} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        let status = child.wait().unwrap();
        assert!(
            status.signal() == Some(number) || status.code() == Some(130),
            "{args}: {status}"
        );
        wait_for_end(sandbox.read("stubborn.id").trim());
        assert_eq!(
            fs::read_dir(sandbox.path("../tmp")).unwrap().count(),
            0,
            "{args}"
        );
    }
}

#[test]
fn a_signal_ends_the_programs_of_every_command() {
    let sandbox = Sandbox::new(&[("a.ll", COST_TEST)]);
    for command in ["lit", "update", "update --check"] {
        assert_signals_leave_nothing(&sandbox, &format!("{command} --opt ./stubborn a.ll"));
    }
    assert_eq!(sandbox.read("a.ll"), COST_TEST);
}

#[test]
fn a_signal_ends_a_config_that_hangs() {
    if !has_python() {
        return;
    }
    let config = format!("{PYTHON_CONFIG}import subprocess\nsubprocess.run(['./stubborn'])");
    let sandbox = Sandbox::new(&[("lit.cfg.py", &config), ("a.test", "RUN: true")]);
    for args in ["lit .", "lit --watch .", "lint .", "update ."] {
        assert_signals_leave_nothing(&sandbox, args);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_timeout_ends_a_daemon_before_the_next_test() {
    let sandbox = Sandbox::new(&[
        (
            "a.test",
            "RUN: sh -c 'setsid ./stubborn > /dev/null 2>&1 &'\nRUN: sleep 60",
        ),
        (
            "b.test",
            "RUN: sh -c 'while kill -0 $(cat stubborn.id); do sleep 0.05; done'",
        ),
    ]);
    sandbox.write_script("stubborn", STUBBORN);
    sandbox
        .lit("-j1 --timeout 3 .")
        .gives(&["TIMEOUT a.test", "PASS b.test"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_daemon_that_hides_ends_with_the_run() {
    let test = "\
RUN: env -i sh -c 'setsid ./stubborn > /dev/null 2>&1 &'
RUN: sh -c 'until [ -s stubborn.id ]; do sleep 0.05; done'";
    let sandbox = Sandbox::new(&[("a.test", test)]);
    sandbox.write_script("stubborn", STUBBORN);
    sandbox.lit(".").exits(0);
    wait_for_end(sandbox.read("stubborn.id").trim());
}

#[test]
fn a_child_from_before_the_start_is_spared() {
    let sandbox = Sandbox::new(&[("a.test", "RUN: sh -c true")]);
    let mut bash = Command::new("bash");
    bash.args(["-c", r#"exec "$0" lit . > >(cat > log; sleep 1; cat log)"#])
        .arg(env!("CARGO_BIN_EXE_costlit"))
        .env("XDG_CACHE_HOME", sandbox.path("../cache"))
        .current_dir(sandbox.path(""));
    Run::from(bash.output().unwrap()).gives(&["PASS a.test"]);
}

#[cfg(target_os = "linux")]
#[test]
fn setsid_waits_for_its_program() {
    let sandbox = Sandbox::new(&[("a.test", "RUN: setsid false")]);
    sandbox.lit(".").gives(&["FAIL a.test"]);
}

#[test]
fn a_test_may_use_the_terminal() {
    if !has_python() {
        return;
    }
    let sandbox = Sandbox::new(&[("a.test", "RUN: sh -c 'stty sane < /dev/tty'")]);
    let mut python = Command::new("python3");
    python
        .args([
            "-c",
            "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) != 0)",
        ])
        .args([env!("CARGO_BIN_EXE_costlit"), "lit", "--timeout=30", "."])
        .env("XDG_CACHE_HOME", sandbox.path("../cache"))
        .current_dir(sandbox.path(""));
    Run::from(python.output().unwrap()).exits(0).says("Passed");
}

#[test]
fn filecheck_answers_to_its_name_in_lower_case() {
    let sandbox = Sandbox::new(&[("checks", "CHECK: ready\n")]);
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_costlit"), sandbox.path("filecheck")).unwrap();
    let mut filecheck = Command::new(sandbox.path("filecheck"));
    filecheck
        .args(["checks", "--input-file=checks"])
        .current_dir(sandbox.path(""));
    Run::from(filecheck.output().unwrap()).exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failure_on_many_lines_takes_little_memory() {
    let sandbox = Sandbox::new(&[("checks", "CHECK: absent\n")]);
    sandbox.write("input", "\n".repeat(40_000_000));
    let mut bash = Command::new("bash");
    bash.args(["-c", r#"ulimit -v 400000; "$0" filecheck checks < input"#])
        .arg(env!("CARGO_BIN_EXE_costlit"))
        .current_dir(sandbox.path(""));
    Run::from(bash.output().unwrap()).exits(1).says(">>>>>>");
}

#[test]
fn a_pipeline_after_a_bare_env_gets_lits_verdict_only_in_lits_suites() {
    for config in both_configs() {
        let sandbox = Sandbox::new(&[config, ("a.test", "RUN: env | grep no-such-variable")]);
        match config.0 {
            "lit.toml" => sandbox.lit(".").exits(1),
            _ => sandbox.lit(".").exits(0).says("this pipeline fails"),
        };
    }
}
