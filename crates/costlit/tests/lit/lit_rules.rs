//! Corners of configs, discovery, substitution and reports. Each verdict is that of lit 23.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::{env, ffi::OsStr, fs};

use crate::sandbox::{PYTHON_CONFIG, Run, Sandbox, both_configs, has_python};

const PASSES: &str = "RUN: true";
const FAILS: &str = "RUN: false";

/// A line of config, files, arguments and verdicts.
type Case<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str, &'a [&'a str]);

fn hold(cases: &[Case]) {
    for (config, files, args, verdicts) in cases.iter().filter(|_| has_python()) {
        let sandbox = Sandbox::new(files);
        sandbox.write("lit.cfg.py", format!("{PYTHON_CONFIG}{config}"));
        sandbox.lit(args).gives(verdicts);
    }
}

#[test]
#[rustfmt::skip]
fn discovery_goes_by_suffixes_and_excludes() {
    hold(&[
        ("config.suffixes = ['']; config.excludes = ['lit.cfg.py']", &[("a.x", FAILS), ("b", PASSES)], ".", &["FAIL a.x", "PASS b"]),
        ("config.excludes = ['b.test']", &[("a.test", PASSES), ("b.test", FAILS), ("c.x", FAILS)], "a.test b.test c.x", &["PASS a.test"]),
        ("config.standalone_tests = True", &[("a.x", PASSES)], "a.x", &["PASS a.x"]),
        ("config.test_format = None", &[("a.test", PASSES)], "a.test", &["UNRESOLVED a.test"]),
        ("", &[("d/lit.local.cfg", "config.suffixes = ['.t']"), ("d/e/lit.local.cfg", "config.suffixes.add('.u')"), ("d/e/a.u", PASSES)], ".", &["PASS d/e/a.u"]),
        ("lit_config.local_config_names = ['my.cfg']", &[("d/my.cfg", "config.unsupported = True"), ("d/a.test", FAILS)], ".", &["UNSUPPORTED d/a.test"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn configs_see_the_flags_and_change_the_run() {
    let fails = &[("a.test", FAILS)];
    hold(&[
        ("config.unsupported = lit_config.noExecute", fails, "--no-execute .", &["UNSUPPORTED a.test"]),
        ("config.unsupported = lit_config.maxRetriesPerTest == 2 and lit_config.update_tests and not lit_config.gtest_sharding",
         fails, "--max-retries-per-test 2 --update-tests --no-gtest-sharding .", &["UNSUPPORTED a.test"]),
        ("config.unsupported = lit_config.maxIndividualTestTime is None", fails, ".", &["UNSUPPORTED a.test"]),
        ("lit_config.noExecute = True", fails, ".", &["PASS a.test"]),
        ("lit_config.maxRetriesPerTest = 1", &[("a.test", "RUN: test -e %t || not touch %t")], ".", &["FLAKYPASS a.test"]),
        ("lit_config.error('broken')", fails, ".", &[]),
        ("config.environment['A'] = None", &[("a.test", PASSES)], ".", &["UNRESOLVED a.test"]),
        ("", &[("a.test", "UNSUPPORTED: valgrind\nRUN: false")], "--vg .", &["UNSUPPORTED a.test"]),
        ("", &[("d/a.test", "RUN: true\nRUN: printenv LLVM_PROFILE_FILE | FileCheck %s\nCHECK: d_a.test-%p-%m1.profraw")], "--per-test-coverage .", &["PASS d/a.test"]),
        ("lit_config.top = config", &[("a.test", "REQUIRES: late\nRUN: true"), ("z/lit.local.cfg", "lit_config.top.available_features.add('late')")], ".", &["PASS a.test"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn substitution_sees_a_line_as_lit_shows_it() {
    hold(&[
        ("config.substitutions += [(' echo ', ' false ')]", &[("a.test", "RUN:echo x")], ".", &["FAIL a.test"]),
        ("config.substitutions += [('^ *echo', 'false')]", &[("a.test", "RUN: echo x")], ".", &["PASS a.test"]),
        ("import re; config.substitutions += [(re.compile('%A', re.I), 'true')]", &[("a.test", "RUN: %a")], ".", &["PASS a.test"]),
        (r"config.substitutions += [(r'%a(\w+)', SubstituteCaptures(r'\1\tx'))]", &[("a.test", "RUN: %aecho")], ".", &["PASS a.test"]),
        ("", &[("a.b.test", "RUN: test %{s:stem} = a.b")], ".", &["PASS a.b.test"]),
        ("config.test_format = lit.formats.ShTest(preamble_commands=['cat %s'])", &[("a.test", "")], ".", &["PASS a.test"]),
        ("", &[("a.test", "RUN: touch %t\nRUN: ls -A %S/Output | count 1")], ".", &["PASS a.test"]),
    ]);
}

#[test]
fn diff_ignores_nothing_in_binary_files_and_reads_its_input_once() {
    let sandbox = Sandbox::new(&[(
        "a.test",
        "RUN: not diff -w spaced plain\n\
         RUN: not diff --strip-trailing-cr dos plain\n\
         RUN: not diff -I a spaced plain\n\
         RUN: diff -w plain plain\n\
         RUN: echo a | not diff - -\n\
         RUN: diff - -\n",
    )]);
    sandbox.write("plain", b"a\xff\n");
    sandbox.write("spaced", b"a \xff\n");
    sandbox.write("dos", b"a\xff\r\n");
    sandbox.lit(".").gives(&["PASS a.test"]);
}

#[test]
fn a_function_chooses_the_parallelism_group() {
    let config = "lit_config.parallelism_groups['one'] = 1\n\
                  config.parallelism_group = lambda test: test.getFullName() and 'one'";
    let test = "RUN: sh -c 'mkdir busy && sleep 0.1 && rmdir busy'";
    let files = [("a.test", test), ("b.test", test)];
    hold(&[(config, &files, "-j2 .", &["PASS a.test", "PASS b.test"])]);
}

#[test]
fn a_linked_folder_keeps_the_suite_that_it_is_linked_into() {
    for (name, config) in both_configs() {
        let unsupported = match config {
            "" => "unsupported = true".into(),
            python => format!("{python}config.unsupported = True"),
        };
        let sandbox = Sandbox::new(&[
            (&format!("s/{name}"), &unsupported),
            ("other/a.test", FAILS),
        ]);
        symlink("../other", sandbox.path("s/link")).unwrap();
        for path in ["s", "s/link", "s/link/a.test", "other/../s/link"] {
            sandbox.lit(path).gives(&["UNSUPPORTED link/a.test"]);
        }
        let (mut command, inside) = (sandbox.command("lit a.test"), sandbox.path("s/link"));
        command.current_dir(&inside).env("PWD", &inside);
        Run::from(command.output().unwrap()).gives(&["UNSUPPORTED link/a.test"]);
    }
}

#[test]
fn folders_that_link_to_one_config_are_separate_suites() {
    if !has_python() {
        return;
    }
    let sandbox = Sandbox::new(&[
        ("a/lit.cfg.py", PYTHON_CONFIG),
        ("a/a.test", PASSES),
        ("b/b.test", FAILS),
    ]);
    symlink("../a/lit.cfg.py", sandbox.path("b/lit.cfg.py")).unwrap();
    sandbox.lit("a b").gives(&["PASS a.test", "FAIL b.test"]);
}

#[test]
fn variables_need_not_be_utf8() {
    for config in both_configs() {
        let sandbox = Sandbox::new(&[config, ("a.test", "RUN: printenv PATH > seen")]);
        let mut path = env::var_os("PATH").unwrap();
        path.push(OsStr::from_bytes(b":/caf\xe9"));
        Run::from(sandbox.command("lit .").env("PATH", path).output().unwrap()).exits(0);
        assert!(
            fs::read(sandbox.path("seen"))
                .unwrap()
                .ends_with(b":/caf\xe9\n")
        );
    }
}

#[test]
fn parameters_fill_the_values_of_a_toml_config() {
    let config = "path = ['%{profile}']\nfeatures = ['is-%{profile}']\n\
        [environment]\nWHERE = '%{config-dir}/%{profile}'\n[parameters]\nprofile = 'debug'";
    let test = "REQUIRES: is-fast\nRUN: tool";
    let sandbox = Sandbox::new(&[("lit.toml", config), ("a.test", test)]);
    sandbox.write_script("fast/tool", "test \"$WHERE/tool\" -ef \"$0\"");
    sandbox.lit("-Dprofile=fast .").gives(&["PASS a.test"]);
    sandbox.write("lit.toml", "path = ['%{profil}']");
    sandbox
        .lit(".")
        .exits(2)
        .says("`%{profil}` names a parameter that has no value");
}

#[test]
fn the_reports_of_shards_hold_each_test_once_under_unique_names() {
    let sandbox = Sandbox::new(&["a.test", "b.test", "c.test"].map(|name| (name, PASSES)));
    for shard in [1, 2] {
        let flags = "--xunit-xml-output out/r.xml --use-unique-output-file-name --num-shards 2";
        sandbox
            .lit(&format!("{flags} --run-shard {shard} ."))
            .exits(0);
    }
    let paths = fs::read_dir(sandbox.path("out"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let reports = paths.filter(|path| path.extension().is_some_and(|ending| ending == "xml"));
    let merged: String = reports
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    assert_eq!(merged.matches("<testcase ").count(), 3);
    assert!(!merged.contains("<skipped"));
}

#[test]
fn resultdb_has_start_times() {
    let sandbox = Sandbox::new(&[("a.test", PASSES)]);
    sandbox.lit("--resultdb-output r.json .").exits(0);
    let report: serde_json::Value = serde_json::from_str(&sandbox.read("r.json")).unwrap();
    let time = report["tests"][0]["start_time"].as_str().unwrap();
    assert!(
        humantime::parse_rfc3339(time)
            .unwrap()
            .elapsed()
            .unwrap()
            .as_secs()
            < 600
    );
}

#[test]
fn the_later_of_two_verbosity_flags_wins() {
    let sandbox = Sandbox::new(&[("a.test", PASSES), ("b.test", FAILS)]);
    sandbox.lit("-a -s .").gives(&["FAIL b.test"]);
    sandbox
        .lit("-s -a .")
        .gives(&["PASS a.test", "FAIL b.test"]);
    assert!(!sandbox.lit("-v -q .").text.contains("RUN"));
    sandbox.lit("-q -v .").says("RUN");
}
