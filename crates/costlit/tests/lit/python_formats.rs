//! Formats that are Python objects.

use std::process::Command;

use crate::sandbox::{PYTHON_CONFIG, Sandbox, has_python};

/// A suite whose format runs `body` for each test, with the test's file `name` at hand.
fn suite(base: &str, body: &str, files: &[(&str, &str)]) -> Option<Sandbox> {
    let sandbox = Sandbox::new(files);
    let body = body.replace('\n', "\n        ");
    let config = format!(
        "{PYTHON_CONFIG}import signal, subprocess, time\nfrom lit.Test import *\n\
         class Own(lit.formats.{base}):\n    def execute(self, test, lit_config):\n        \
         name = test.path_in_suite[-1]\n        {body}\nconfig.test_format = Own()\n"
    );
    sandbox.write("lit.cfg.py", config);
    has_python().then_some(sandbox)
}

fn is_alive(id: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output();
    state
        .unwrap()
        .stdout
        .first()
        .is_some_and(|&state| state != b'Z')
}

#[test]
fn a_subclass_of_shtest_changes_the_config_of_one_test_only() {
    let body = "if name == 'a.test': test.config.environment['WORD'] = 'set'\n\
                return super().execute(test, lit_config)";
    let files = [
        ("a.test", "RUN: printenv WORD | FileCheck %s\nCHECK: set"),
        ("b.test", "RUN: printenv WORD"),
        ("c.test", "XFAIL: *\nRUN: false"),
        ("d.test", "REQUIRES: nothing\nRUN: false"),
    ];
    let Some(sandbox) = suite("ShTest", body, &files) else {
        return;
    };
    let verdicts = [
        "PASS a.test",
        "FAIL b.test",
        "XFAIL c.test",
        "UNSUPPORTED d.test",
    ];
    sandbox.lit("-j1 .").exits(1).gives(&verdicts);
    sandbox.lit("--xfail b.test .").exits(0);
}

#[test]
fn codes_metrics_and_micro_results_reach_the_reports() {
    let body = "result = Result(ResultCode('SLOWER', 'Got Slower', name == 'a.test'), 'its log')\n\
                result.addMetric('seconds', toMetricValue(1.5))\n\
                part = Result(PASS)\npart.addMetric('size', toMetricValue(7))\n\
                result.addMicroResult('part', part)\n\
                return result if name == 'a.test' else (SKIPPED, '')";
    let Some(sandbox) = suite("FileBasedTest", body, &[("a.test", ""), ("b.test", "")]) else {
        return;
    };
    sandbox
        .lit("-v -o r.json --xunit-xml-output r.xml .")
        .exits(1)
        .gives(&["SLOWER a.test", "SKIPPED b.test"])
        .says("seconds: 1.5000 \n**********\n*** MICRO-TEST: part\n    size:  7 \n")
        .says("Got Slower Tests (1):");
    let report: serde_json::Value = serde_json::from_str(&sandbox.read("r.json")).unwrap();
    assert_eq!(report["tests"][0]["name"], "py :: a.test:part");
    assert_eq!(report["tests"][0]["metrics"]["size"], 7);
    assert_eq!(report["tests"][1]["code"], "SLOWER");
    assert!(sandbox.read("r.xml").contains("<failure><![CDATA[its log"));
}

#[test]
fn a_worker_that_crashes_or_hangs_fails_one_test_and_none_is_left() {
    let body = "child = subprocess.Popen(['sleep', '60'])\n\
                with open('ids', 'a') as ids: print(os.getpid(), child.pid, file=ids)\n\
                if name == 'a.test': os.kill(os.getpid(), signal.SIGSEGV)\n\
                if name == 'b.test': os._exit(3)\n\
                if name == 'c.test': signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(60)\n\
                if name == 'd.test': 1 / 0\n\
                return None if name == 'e.test' else Result(PASS)";
    let files = ["a.test", "b.test", "c.test", "d.test", "e.test", "f.test"].map(|name| (name, ""));
    let Some(sandbox) = suite("FileBasedTest", body, &files) else {
        return;
    };
    sandbox
        .lit("-v -j2 --timeout 3 .")
        .gives(&[
            "UNRESOLVED a.test",
            "UNRESOLVED b.test",
            "TIMEOUT c.test",
            "UNRESOLVED d.test",
            "UNRESOLVED e.test",
            "PASS f.test",
        ])
        .says("died of signal 11")
        .says("exited with status 3")
        .says("ZeroDivisionError");
    let ids = sandbox.read("ids");
    assert_eq!(ids.split_whitespace().find(|id| is_alive(id)), None);
}

#[test]
fn workers_are_reused() {
    let body = "with open('ids', 'a') as ids: print(os.getpid(), file=ids)\nreturn Result(PASS)";
    let Some(sandbox) = suite("FileBasedTest", body, &[("a.test", ""), ("b.test", "")]) else {
        return;
    };
    sandbox.lit("-j1 .").exits(0);
    let ids = sandbox.read("ids");
    assert_eq!(ids.lines().next(), ids.lines().nth(1));
}

#[test]
fn a_format_finds_tests_that_are_no_files() {
    let body = "return Result(PASS if name == 'one' else FAIL)";
    let Some(sandbox) = suite("FileBasedTest", body, &[("a.test", "")]) else {
        return;
    };
    let finder = "Own.getTestsForPath = lambda self, suite, path, lit_config, config: [\n\
                  Test(suite, (*path, part), config, suite.getSourcePath(path))\n\
                  for part in ('one', 'two') if path[-1].endswith('.test')]";
    sandbox.write("lit.cfg.py", sandbox.read("lit.cfg.py") + finder);
    for path in [".", "a.test"] {
        sandbox
            .lit(path)
            .gives(&["PASS a.test/one", "FAIL a.test/two"]);
    }
}

#[test]
fn a_patch_to_the_runner_reaches_every_suite_or_is_refused() {
    if !has_python() {
        return;
    }
    let patch = "lit.TestRunner.executeShTest = lambda *_: lit.Test.Result(lit.Test.FAIL, 'hook')";
    let sandbox = Sandbox::new(&[
        ("lit.cfg.py", PYTHON_CONFIG),
        ("a.test", "RUN: true"),
        ("z/lit.local.cfg", &format!("import lit\n{patch}")),
    ]);
    sandbox.lit("-v .").gives(&["FAIL a.test"]).says("hook");
    let patch = "import lit\nlit.LitConfig.LitConfig.getBashPath = lambda _: 'dash'";
    sandbox.write("z/lit.local.cfg", patch);
    sandbox
        .lit(".")
        .exits(2)
        .says("a config replaces lit.LitConfig.LitConfig.getBashPath");
}
