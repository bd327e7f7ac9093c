//! No config, `lit.toml`, and Python.

use std::fs;

use crate::sandbox::{PYTHON_CONFIG, Sandbox, has_python};

#[test]
fn a_folder_with_no_config_runs_and_is_left_as_it_was() {
    let sandbox = Sandbox::new(&[
        ("a.test", "RUN: echo > %t && touch %t.b"),
        ("b.test", "RUN: false"),
        ("notes.md", "RUN: false"),
    ]);
    sandbox
        .lit(".")
        .exits(1)
        .gives(&["PASS a.test", "FAIL b.test"])
        .says("b.test:1: this RUN line failed");
    sandbox
        .lit("-Dx='a b' .")
        .says("To reproduce: costlit lit -v --param 'x=a b' b.test");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 3);
}

#[test]
fn a_subfolder_overrides_its_parents() {
    let root = "suffixes = ['.t']\nexcludes = ['skip.t']\nfeatures = ['a']\n\
        [substitutions]\n'%who' = 'root'\n[environment]\nE = 'e'\n[parameters]\nlevel = '1'";
    let sandbox = Sandbox::new(&[
        ("lit.toml", root),
        (
            "a.t",
            "REQUIRES: a, !b\nRUN: test %who%{level} = root2 && printenv E",
        ),
        ("skip.t", "RUN: false"),
        (
            "sub/lit.toml",
            "features = ['b']\nshell = 'external'\n[substitutions]\n'%who' = 'sub'",
        ),
        (
            "sub/b.t",
            "REQUIRES: a && b\nRUN: X=$(echo %who)\nRUN: test $X$E = sube",
        ),
        ("sub/c.t", "RUN: false | true\nRUN: true"),
    ]);
    sandbox
        .lit("-Dlevel=2 .")
        .gives(&["PASS a.t", "PASS sub/b.t", "FAIL sub/c.t"]);
    sandbox.lit("sub/b.t").exits(0).gives(&["PASS sub/b.t"]);
}

#[test]
fn an_unknown_key_gets_a_line_and_a_suggestion() {
    let sandbox = Sandbox::new(&[
        ("lit.toml", "llvm = 22\nsufixes = []"),
        ("a.test", "RUN: true"),
    ]);
    sandbox
        .lit(".")
        .exits(2)
        .says("lit.toml:2: unknown key `sufixes`; did you mean `suffixes`?");
}

#[test]
fn a_site_config_leads_to_the_sources_and_their_local_configs() {
    if !has_python() {
        return;
    }
    let site = "here = os.path.dirname(__file__)\nconfig.test_exec_root = here\nconfig.word = lit_config.params['word']\n\
        lit_config.load_config(config, os.path.join(here, '..', 'src', 'lit.cfg.py'))";
    let main = format!(
        "{PYTHON_CONFIG}config.test_source_root = os.path.dirname(os.path.abspath(__file__))\nprint('chatter')\n\
         from lit.TestingConfig import SubstituteCaptures\n\
         config.substitutions += [(r'(?<![-/])\\btool\\b(?!\\.)', 'echo ' + config.word), (r'%twice\\((\\w+)\\)', SubstituteCaptures(r'\\1\\1'))]"
    );
    let sandbox = Sandbox::new(&[
        ("build/lit.site.cfg.py", site),
        ("src/lit.cfg.py", &main),
        ("src/a.test", "RUN: tool -tool tool.c %twice(ab) > %t"),
        (
            "src/off/lit.local.cfg",
            "config.unsupported = config.root.word == 'hi'",
        ),
        ("src/off/b.test", "RUN: false"),
        (
            "src/on/lit.local.cfg",
            "config.available_features.add('local')\nconfig.suffixes.add('.s')",
        ),
        ("src/on/c.test", "REQUIRES: local\nRUN: true"),
        ("src/z.test", "REQUIRES: local\nRUN: false"),
    ]);
    sandbox.lit("-Dword=hi build").gives(&[
        "PASS a.test",
        "UNSUPPORTED off/b.test",
        "PASS on/c.test",
        "UNSUPPORTED z.test",
    ]);
    sandbox
        .lit("-Dword=hi build/on/c.test")
        .gives(&["PASS on/c.test"]);
    assert_eq!(
        sandbox.read("build/Output/a.test.tmp"),
        "hi -tool tool.c abab\n"
    );
}

#[test]
fn a_broken_python_config_is_a_wrong_config() {
    if !has_python() {
        return;
    }
    for (config, message) in [
        ("\n1 / 0", "lit.cfg.py\", line 2"),
        ("lit_config.fatal('no tools')", "fatal: no tools"),
        ("os._exit(3)", "Python ended"),
    ] {
        Sandbox::new(&[("lit.cfg.py", config)])
            .lit(".")
            .exits(2)
            .says(message);
    }
    Sandbox::new(&[("lit.cfg.py", "")])
        .lit("--python no-such-python .")
        .exits(2)
        .says("needs Python");
}

#[test]
fn a_parallelism_group_takes_turns() {
    if !has_python() {
        return;
    }
    let config = format!(
        "{PYTHON_CONFIG}lit_config.parallelism_groups['one'] = 1\nconfig.parallelism_group = 'one'"
    );
    let test = "RUN: sh -c 'mkdir busy && sleep 0.1 && rmdir busy'";
    Sandbox::new(&[
        ("lit.cfg.py", &config),
        ("a.test", test),
        ("b.test", test),
        ("c.test", test),
    ])
    .lit("-j3 .")
    .exits(0);
}

#[test]
fn what_a_config_writes_to_a_file_that_it_leaves_open_is_kept() {
    if !has_python() {
        return;
    }
    let config = format!(
        "{PYTHON_CONFIG}config.log = open(__file__ + '.log', 'w')\nconfig.log.write('kept')\n"
    );
    let sandbox = Sandbox::new(&[("lit.cfg.py", &config), ("a.test", "RUN: true")]);
    sandbox.lit(".").exits(0);
    assert_eq!(sandbox.read("lit.cfg.py.log"), "kept");
}
