//! A fault stays in its test, and no process outlives the run.

use std::process::Command;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use costlit_checker::{Code, Event, Options};
use costlit_suite::{DiscoveryOptions, discover};

use crate::sandbox::{Run, Sandbox, both_configs};

/// Leaves a process behind on one line and blocks on the next. They ignore polite signals.
const STUBBORN: &str = r#"
RUN: sh -c 'trap "" TERM INT; sleep 60 > /dev/null 2>&1 & echo $! >> ids'
RUN: bash -c 'trap "" TERM INT; set -m; sleep 60 & echo $! >> ids; echo $$ >> ids; touch ready; wait' | sleep 60
"#;

#[track_caller]
pub(crate) fn wait_until(condition: impl Fn() -> bool) {
    let pause = |_: &_| thread::sleep(Duration::from_millis(20));
    assert!(
        (0..1000).inspect(pause).any(|_| condition()),
        "it never happened"
    );
}

fn assert_all_ended(sandbox: &Sandbox) {
    let ids = sandbox.read("ids");
    assert_eq!(ids.lines().count(), 3);
    ids.lines().for_each(wait_for_end);
}

pub(crate) fn wait_for_end(id: &str) {
    let state = || Command::new("ps").args(["-o", "stat=", "-p", id]).output();
    // An orphan stays a zombie where nothing reaps it, as in a container.
    wait_until(|| matches!(state().unwrap().stdout.trim_ascii(), [] | [b'Z', ..]));
}

#[test]
fn a_timeout_ends_every_process_of_the_test() {
    let sandbox = Sandbox::new(&[("a.test", STUBBORN), ("b.test", "RUN: true")]);
    sandbox
        .lit("--timeout 2 .")
        .exits(1)
        .gives(&["TIMEOUT a.test", "PASS b.test"])
        .says("Reached timeout of 2 seconds");
    assert_all_ended(&sandbox);
}

#[test]
fn an_interrupt_ends_every_process_and_still_reports() {
    let sandbox = Sandbox::new(&[
        ("0.test", "RUN: true"),
        ("a.test", STUBBORN),
        ("b.test", "RUN: true"),
    ]);
    let child = sandbox
        .command("lit -j1 --xunit-xml-output report.xml .")
        .spawn()
        .unwrap();
    wait_until(|| sandbox.path("ready").exists());
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
    Run::from(child.wait_with_output().unwrap())
        .exits(130)
        .gives(&["PASS 0.test"])
        .says("Skipped: 2");
    assert!(sandbox.read("report.xml").contains("User interrupt"));
    assert_all_ended(&sandbox);
}

#[test]
fn max_time_skips_what_is_left() {
    let sandbox = Sandbox::new(&[("a.test", "RUN: sleep 60"), ("b.test", "RUN: true")]);
    sandbox
        .lit("-j1 --max-time 0.2 .")
        .exits(0)
        .says("Skipped: 2");
}

#[test]
fn endless_output_and_crashes_fail_one_test() {
    let sandbox = Sandbox::new(&[
        ("a.test", "RUN: not yes"),
        ("b.test", "RUN: sh -c 'kill -KILL $$'"),
        ("c.test", "RUN: seq 100000 | cat | true"),
    ]);
    sandbox
        .lit(".")
        .gives(&["FAIL a.test", "FAIL b.test", "PASS c.test"])
        .says("'yes' printed more than the limit");
}

#[test]
fn a_tool_that_panics_or_hangs_costs_one_test() {
    let sandbox = Sandbox::new(&[
        ("a.test", "RUN: not explode"),
        ("b.test", "RUN: hang"),
        ("c.test", "RUN: echo"),
    ]);
    let mut options = Options::default();
    options.timeout = Some(Duration::from_millis(500));
    options
        .tools
        .insert("explode".into(), Arc::new(|_| panic!("on purpose")));
    options.tools.insert(
        "hang".into(),
        Arc::new(|_| {
            loop {
                thread::park()
            }
        }),
    );
    let tests = discover(&[sandbox.path("")], &DiscoveryOptions::default())
        .unwrap()
        .tests;
    let mut codes = Vec::new();
    let mut note = |event| {
        if let Event::Finished { result, .. } = event {
            codes.push(result.code);
        }
    };
    costlit_checker::run(tests, options, &mut note).unwrap();
    assert_eq!(codes, [Code::Fail, Code::Timeout, Code::Pass]);
}

#[test]
fn a_closed_pipe_costs_neither_the_report_nor_the_status() {
    let sandbox = Sandbox::new(&[("a.test", "RUN: false")]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command("lit -o report.json .");
    let status = command
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status()
        .unwrap();
    assert_eq!(status.code(), Some(1));
    assert!(sandbox.read("report.json").contains("FAIL"));
}

#[test]
fn two_runs_at_once_do_not_share_temporary_files() {
    for config in both_configs() {
        let test =
            "RUN: rm -f %t\nRUN: echo >> %t\nRUN: sleep 0.4\nRUN: echo >> %t\nRUN: count 2 < %t";
        let sandbox = Sandbox::new(&[config, ("a.test", test)]);
        for child in [(); 2].map(|()| sandbox.command("lit .").spawn().unwrap()) {
            Run::from(child.wait_with_output().unwrap()).exits(0);
        }
    }
}
