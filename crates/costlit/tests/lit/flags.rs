//! Verdicts, selection and reports.

use crate::sandbox::{PYTHON_CONFIG, Run, Sandbox, both_configs, has_python};

/// With a Python config if possible, as only then is the output lit's to the letter.
fn mixed_suite() -> Sandbox {
    let config = match has_python() {
        true => ("lit.cfg.py", PYTHON_CONFIG),
        false => ("lit.toml", "name = 'py'"),
    };
    Sandbox::new(&[
        config,
        ("a.test", "RUN: sleep 0.1"),
        ("b.test", "RUN: false"),
        ("c.test", "XFAIL: *\nRUN: false"),
        ("d.test", "UNSUPPORTED: !absent\nRUN: true"),
        ("e.test", "no directive"),
    ])
}

#[test]
fn results_come_in_order_and_in_lits_format() {
    if !has_python() {
        return;
    }
    let run = mixed_suite().lit("-j2 .");
    let lines: Vec<_> = run
        .exits(1)
        .text
        .lines()
        .filter(|line| !line.starts_with("Testing Time: "))
        .collect();
    let expected = "\
-- Testing: 5 tests, 2 workers --
PASS: py :: a.test (1 of 5)
FAIL: py :: b.test (2 of 5)
XFAIL: py :: c.test (3 of 5)
UNSUPPORTED: py :: d.test (4 of 5)
UNRESOLVED: py :: e.test (5 of 5)
********************
Unresolved Tests (1):
  py :: e.test

********************
Failed Tests (1):
  py :: b.test



Total Discovered Tests: 5
  Unsupported      : 1 (20.00%)
  Passed           : 1 (20.00%)
  Expectedly Failed: 1 (20.00%)
  Unresolved       : 1 (20.00%)
  Failed           : 1 (20.00%)";
    assert_eq!(lines.join("\n"), expected);
}

#[test]
fn shards_take_every_nth_test_whatever_ran_before() {
    let sandbox = mixed_suite();
    sandbox
        .lit("--num-shards 2 --run-shard 2 .")
        .gives(&["FAIL b.test", "UNSUPPORTED d.test"]);
    sandbox.lit("--num-shards 2 --run-shard 1 .").gives(&[
        "PASS a.test",
        "XFAIL c.test",
        "UNRESOLVED e.test",
    ]);
    sandbox.lit("--num-shards 2 --run-shard 3 .").exits(2);
}

#[test]
fn flags_select_tests_and_change_verdicts() {
    let sandbox = mixed_suite();
    sandbox
        .lit("--filter '[AB][.]' --filter-out a.test .")
        .gives(&["FAIL b.test"])
        .says("Excluded: 4");
    sandbox.lit("--filter nothing .").exits(2);
    sandbox
        .lit("--filter nothing --allow-empty-runs .")
        .exits(0);
    sandbox
        .lit("-j1 --max-failures 1 .")
        .gives(&["PASS a.test", "FAIL b.test"])
        .says("Skipped: 3");
    sandbox
        .lit("--xfail 'a.test;py :: b.test' --xfail-not c.test --max-tests 3 .")
        .gives(&["XPASS a.test", "XFAIL b.test", "FAIL c.test"]);
    let from_environment = sandbox
        .command("lit .")
        .env("LIT_OPTS", "--ignore-fail -v")
        .env("LIT_FILTER", "b.test")
        .output();
    Run::from(from_environment.unwrap())
        .exits(0)
        .gives(&["FAIL b.test"])
        .says("# executed command: false");
}

#[test]
fn failures_are_remembered_with_and_without_a_python_config() {
    for config in both_configs() {
        let sandbox = Sandbox::new(&[config, ("a.test", "RUN: true"), ("b.test", "RUN: false")]);
        sandbox.lit(".");
        sandbox
            .lit("--order smart .")
            .gives(&["FAIL b.test", "PASS a.test"]);
        sandbox.write("b.test", "RUN: true");
        sandbox.lit("--filter-failed .").gives(&["PASS b.test"]);
        sandbox.lit("--filter-failed .").exits(2);
    }
}

#[test]
fn a_retry_that_passes_is_flaky() {
    let sandbox = Sandbox::new(&[("a.test", "RUN: echo >> %t\nRUN: count 2 < %t")]);
    sandbox
        .lit("--max-retries-per-test 2 .")
        .exits(0)
        .says("FLAKYPASS: suite :: a.test (1 of 1, 2 of 3 attempts)");
}

#[test]
fn reports_are_valid_whatever_a_test_prints() {
    let sandbox = Sandbox::new(&[("<a&\"b\">/c.test", "RUN: sh -c 'cat ../bytes; exit 1'")]);
    sandbox.write(
        "bytes",
        [
            &Vec::from_iter(0..=255)[..],
            "]]> \u{ffff} </failure> the end".as_bytes(),
        ]
        .concat(),
    );
    sandbox
        .lit("--xunit-xml-output ../r.xml -o ../r.json .")
        .exits(1);

    let xml = sandbox.read("../r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failure = document
        .descendants()
        .find(|node| node.has_tag_name("failure"))
        .unwrap();
    assert!(
        failure
            .text()
            .unwrap()
            .contains("]]> \u{fffd} </failure> the end")
    );
    assert_eq!(
        failure.parent().unwrap().attribute("classname"),
        Some("suite.<a&\"b\">")
    );
    let json: serde_json::Value = serde_json::from_str(&sandbox.read("../r.json")).unwrap();
    assert_eq!(json["tests"][0]["code"], "FAIL");
}

#[test]
fn colour_can_be_forced_and_forbidden() {
    let sandbox = Sandbox::new(&[("a.test", "RUN: true")]);
    let has_colour = |no_color| {
        let output = sandbox
            .command("lit .")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(has_colour("") && !has_colour("1"));
}
