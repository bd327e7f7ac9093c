//! `costlit lit --watch`.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{fs, thread};

use crate::cost_tests::generated;
use crate::sandbox::Sandbox;

/// Only a broken watcher takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(sandbox: &Sandbox, args: &str) -> Self {
        let mut child = sandbox
            .command(&format!("lit --watch {args}"))
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// The results of the next run, each as `CODE file`.
    fn next_run(&self) -> Vec<String> {
        let lines = std::iter::repeat_with(|| self.lines.recv_timeout(PATIENCE).unwrap());
        let result = |line: String| {
            Some(line.split_once(" (")?.0.replace(": suite ::", ""))
                .filter(|_| line.contains(": suite :: "))
        };
        lines
            .take_while(|line| !line.starts_with("Watching"))
            .filter_map(result)
            .collect()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_save_runs_the_tests_that_it_affects() {
    let sandbox = Sandbox::new(&[
        ("cost.ll", &generated([2, 1, 1])),
        ("data.ll", "; RUN: grep yes %S/data.in\n"),
        ("data.in", "yes"),
        ("my.rows", ""),
    ]);
    let save = |name: &str, text: &str| {
        sandbox.write("../saved", text);
        fs::rename(sandbox.path("../saved"), sandbox.path(name)).unwrap();
    };
    let watcher = Watcher::start(&sandbox, "--costs my.rows .");
    assert_eq!(watcher.next_run(), ["PASS cost.ll", "PASS data.ll"]);
    save("data.in", "no");
    assert_eq!(watcher.next_run(), ["FAIL data.ll"]);
    save("data.ll", "; RUN: true\n");
    assert_eq!(watcher.next_run(), ["PASS data.ll"]);
    save("my.rows", "target x86\nexact add - v8i32 * 9\n");
    assert_eq!(watcher.next_run(), ["FAIL cost.ll"]);
    save("new.ll", "; RUN: true\n");
    assert_eq!(watcher.next_run(), ["PASS new.ll"]);
    save("lit.toml", "features = ['new']");
    assert_eq!(watcher.next_run().len(), 3);
}

#[test]
fn an_input_that_comes_back_and_a_rebuilt_program_count() {
    let sandbox = Sandbox::new(&[
        ("lit.toml", "path = ['bin']"),
        ("a.test", "RUN: not not toyc %S/Inputs/a"),
        ("Inputs/a", ""),
    ]);
    let build = |body: &str| {
        sandbox.write_script("../built", body);
        fs::rename(sandbox.path("../built"), sandbox.path("bin/toyc")).unwrap();
    };
    fs::create_dir(sandbox.path("bin")).unwrap();
    let watcher = Watcher::start(&sandbox, ".");
    assert_eq!(watcher.next_run(), ["FAIL a.test"]);
    build("cat $1");
    assert_eq!(watcher.next_run(), ["PASS a.test"]);
    fs::remove_file(sandbox.path("Inputs/a")).unwrap();
    assert_eq!(watcher.next_run(), ["FAIL a.test"]);
    sandbox.write("Inputs/a", "");
    assert_eq!(watcher.next_run(), ["PASS a.test"]);
    build("false");
    assert_eq!(watcher.next_run(), ["FAIL a.test"]);
}

#[test]
fn a_test_that_writes_beside_itself_comes_to_rest() {
    for (test, runs) in [
        ("RUN: echo > %S/out\nRUN: cat %S/out", 1),
        ("RUN: cp %s %S/out", 1),
        ("RUN: sh -c 'echo >> %S/out'", 2),
    ] {
        let sandbox = Sandbox::new(&[("a.test", test)]);
        let watcher = Watcher::start(&sandbox, ".");
        (0..runs).for_each(|_| assert_eq!(watcher.next_run(), ["PASS a.test"]));
        sandbox.write("../saved", "RUN: true");
        fs::rename(sandbox.path("../saved"), sandbox.path("b.test")).unwrap();
        assert_eq!(watcher.next_run(), ["PASS b.test"]);
    }
}
