//! RUN lines of outside programs that only read, and where their time goes.

use crate::sandbox::{Sandbox, both_configs};

/// Ends only once another has started, so it passes only if two run at once.
const MEETS_ANOTHER: &str =
    "touch started.$$; until [ $(ls started.* | wc -l) -ge 2 ]; do sleep 0.02; done";
/// Fails if it finds more than `$MOST` of its kind running.
const COUNTS_OTHERS: &str = "touch running.$$; sleep 0.1; count=$(ls running.* | wc -l); rm running.$$; [ $count -le $MOST ]";

fn suite(config: &str, test: &str, program: &str, body: &str) -> Sandbox {
    let config = format!("path = ['bin']\n{config}");
    let sandbox = Sandbox::new(&[("lit.toml", &config), ("a.test", test)]);
    sandbox.write_script(&format!("bin/{program}"), body);
    sandbox
}

#[test]
fn known_and_listed_programs_run_at_once() {
    for (config, program, before) in [
        ("", "llc", ""),
        ("shell = 'external'", "mlir-opt", ""),
        ("read_only = ['toyc']", "toyc", ""),
        ("", "llvm-mc", "RUN: echo > %t\n"),
    ] {
        let test = before.to_owned() + &format!("RUN: {program} < %s\n").repeat(2);
        let sandbox = suite(config, &test, program, MEETS_ANOTHER);
        sandbox.lit("-j2 --timeout 60 .").exits(0);
    }
}

#[test]
fn lines_that_may_write_take_turns() {
    for (program, args) in [
        ("llc", "%s"),
        ("opt", "-o %t"),
        ("opt", "> %t"),
        ("toyc", ""),
    ] {
        let test = format!("RUN: {program} {args}\n").repeat(3);
        let sandbox = suite("environment.MOST = '1'", &test, program, COUNTS_OTHERS);
        sandbox.lit("-j3 .").exits(0);
    }
}

#[test]
fn no_more_lines_run_than_there_are_workers() {
    let test = "RUN: llc < %s\n".repeat(5);
    for workers in [1, 2] {
        let config = format!("environment.MOST = '{workers}'");
        let sandbox = suite(&config, &test, "llc", COUNTS_OTHERS);
        sandbox.write("b.test", &test);
        sandbox.lit(&format!("-j{workers} .")).exits(0);
    }
}

#[test]
fn every_failing_line_is_reported_in_order() {
    let test = "RUN: llc -wait=0.3 -fail\nRUN: llc -wait=0\nRUN: llc -wait=0 -fail\n";
    let sandbox = suite("", test, "llc", "sleep ${1#*=}; [ $# = 1 ]");
    let text = sandbox.lit("-j3 .").text;
    let failed = text
        .lines()
        .filter(|line| line.ends_with("this RUN line failed"));
    let places: Vec<_> = failed.filter_map(|line| line.split(": ").next()).collect();
    assert_eq!(places, ["a.test:1", "a.test:3"], "{text}");
}

#[test]
fn time_tests_says_where_the_time_went() {
    for config in both_configs() {
        let sandbox = Sandbox::new(&[config, ("a.test", "RUN: sleep 0.5")]);
        let run = sandbox.lit("--time-tests .");
        run.says("s  Configs\n")
            .says("s  Discovery\n")
            .says("s  costlit itself");
        for row in ["s  Tools", "s  sleep"] {
            let seconds = run.text.lines().find_map(|line| line.strip_suffix(row));
            assert!(
                seconds.unwrap().trim().parse::<f64>().unwrap() >= 0.5,
                "{}",
                run.text
            );
        }
        assert_eq!(run.text.contains("lit.cfg.py\n"), config.0 == "lit.cfg.py");
    }
}
