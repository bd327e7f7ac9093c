//! GoogleTest programs, played by a script that speaks their protocol.

use crate::sandbox::{Sandbox, has_python};

const CONFIG: &str = "name = 'unit'\n[googletest]\nsuffix = 'Tests'";
const PASSED: &str = r#"{"name": "passes", "result": "COMPLETED", "time": "0.5s"}"#;
const FAILED: &str =
    r#"{"name": "fails", "result": "COMPLETED", "failures": [{"failure": "a.cc:3\n1 is not 2"}]}"#;
const SKIPPED: &str = r#"{"name": "skips", "result": "SKIPPED"}"#;

/// A program with one case in its list, and so one shard, that reports `cases` and then does `end`.
fn program(cases: &[&str], end: &str) -> String {
    let report = format!(
        r#"{{"testsuites": [{{"name": "S", "testsuite": [{}]}}]}}"#,
        cases.join(",")
    );
    format!(
        "if [ \"$1\" = --gtest_list_tests ]; then printf 'S.\\n  one\\n'; exit; fi\n\
         report() {{ printf %s '{report}' > \"${{GTEST_OUTPUT#json:}}\"; }}\n{end}"
    )
}

fn suite(body: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[("lit.toml", CONFIG), ("ATests.cpp", ""), ("plainTests", "")]);
    sandbox.write_script("ATests", body);
    sandbox
}

#[test]
fn each_case_has_its_own_result_and_log() {
    let end =
        "printf '[ RUN      ] S.fails\\nchatter\\n[  FAILED  ] S.fails (0 ms)\\n'; report; exit 1";
    let sandbox = suite(&program(&[PASSED, FAILED, SKIPPED], end));
    sandbox
        .lit("--xunit-xml-output r.xml .")
        .exits(1)
        .gives(&["FAIL ATests/0/1"])
        .says("ATests --gtest_filter=S.fails\n--\nchatter\na.cc:3\n1 is not 2\n")
        .says("Failed Tests (1):\n  unit :: ATests/S/fails\n")
        .says("Total Discovered Tests: 3\n  Skipped: 1 (33.33%)\n  Passed : 1");
    let report = sandbox.read("r.xml");
    assert!(report.contains(r#"classname="unit.ATests/S" name="passes" time="0.50"/>"#));
    assert!(report.contains("chatter") && report.contains(r#"tests="3" failures="1""#));
    sandbox.lit("--filter-failed .").exits(1);
    sandbox.lit("--xfail ATests/0/1 ATests").exits(0);
}

#[test]
fn a_crash_or_a_hang_names_its_case() {
    let begin = "echo '[ RUN      ] S.last'";
    suite(&program(&[], &format!("{begin}; kill -SEGV $$")))
        .lit(".")
        .exits(1)
        .says("It ended during S.last")
        .says("Failed Tests (1):\n  unit :: ATests/0/1\n");
    suite(&program(&[], &format!("{begin}; sleep 60")))
        .lit("--timeout 2 .")
        .gives(&["TIMEOUT ATests/0/1"])
        .says("It ended during S.last");
}

#[test]
fn a_failure_at_exit_is_not_hidden_by_passing_cases() {
    suite(&program(&[PASSED], "report; echo leaked; exit 23"))
        .lit(".")
        .exits(1)
        .says("leaked\n\n--\nexit: 23")
        .says("Passed: 1 (50.00%)\n  Failed: 1");
}

#[test]
fn a_program_that_cannot_list_its_cases_fails() {
    for (body, why) in [
        ("echo no library; exit 3", "no library"),
        ("sleep 60", "stopped"),
    ] {
        suite(body)
            .lit("--timeout 2 .")
            .exits(1)
            .gives(&["FAIL ATests/failed_to_discover_tests_from_gtest"])
            .says(why);
    }
}

#[test]
fn a_missing_or_broken_report_is_pointed_out() {
    for (end, why) in [
        ("exit 0", "does not exist"),
        ("echo '{' > \"${GTEST_OUTPUT#json:}\"", "cannot be read"),
    ] {
        suite(&program(&[], end)).lit(".").says(why);
    }
}

#[test]
fn shards_cover_each_index_once_unless_they_are_turned_off() {
    let sandbox = suite(
        "if [ $# != 0 ]; then echo S.; seq 600 | sed 's/^/  case/'; exit; fi\n\
         echo \"${GTEST_SHARD_INDEX:-all} ${GTEST_TOTAL_SHARDS:-1}\" >> seen",
    );
    sandbox.lit(".").exits(0);
    let seen = sandbox.read("seen");
    let count = seen.lines().count();
    assert!(count > 1);
    assert!((0..count).all(|index| seen.lines().any(|line| line == format!("{index} {count}"))));
    sandbox.lit("--no-gtest-sharding .").gives(&["PASS ATests"]);
    assert!(sandbox.read("seen").ends_with("all 1\n"));
}

#[test]
fn programs_may_lie_elsewhere_and_need_a_wrapper() {
    let config = "[parameters]\nbuild = 'debug'\n\
        [googletest]\nfolder = '../%{build}'\nprefix = 'test_'\nwrapper = ['sh']";
    let body = program(&[PASSED], "report");
    let sandbox = Sandbox::new(&[
        ("unit/lit.toml", config),
        ("unit/sources/a.test", "RUN: false"),
        ("fast/test_a", &body),
        ("fast/other", &body),
    ]);
    sandbox.lit("-Dbuild=fast unit").gives(&["PASS test_a/0/1"]);
}

#[test]
fn a_python_config_gives_lits_names_and_lint_starts_no_program() {
    if !has_python() {
        return;
    }
    let config = "import lit.formats\nconfig.name = 'u'\nconfig.test_format = lit.formats.GoogleTest('.', 'Tests')";
    let sandbox = Sandbox::new(&[("unit/lit.cfg.py", config), ("a.test", "RUN: true")]);
    let body = format!("touch \"$0.ran\"\n{}", program(&[PASSED], "report"));
    sandbox.write_script("unit/ADT/ATests", &body);
    sandbox.run("lint .").exits(0);
    assert!(!sandbox.path("unit/ADT/ATests.ran").exists());
    sandbox
        .lit("--show-pass unit unit/ADT/ATests")
        .gives(&["PASS ADT/./ATests/0/1"])
        .says("  u :: ADT/./ATests/S/passes\n");
}

#[test]
fn an_unsupported_program_is_never_started() {
    let sandbox = suite("touch started; exit 1");
    sandbox.write("lit.toml", format!("unsupported = true\n{CONFIG}"));
    sandbox.lit(".").exits(0).gives(&["UNSUPPORTED ATests"]);
    assert!(!sandbox.path("started").exists());
}
