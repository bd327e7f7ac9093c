//! Source paths, and the builds that give them their site configs.

use std::process::Command;

use crate::sandbox::{PYTHON_CONFIG, Run, Sandbox, has_python};

const SITE: &str = "config.obj_root = os.path.dirname(__file__)\n\
    lit_config.load_config(config, os.path.join(config.obj_root, '../../src/test/lit.cfg.py'))";
const SCRIPT: &str = "#!/usr/bin/env python3\nimport os, sys\n\
    build = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))\n\
    source = os.path.realpath(build + '/../src/test/lit.cfg.py')\n\
    from lit.main import main\n\
    main({'config_map': {source: build + '/test/lit.site.cfg.py'}, 'mode': os.path.basename(build)})";

fn tree(builds: &[&str]) -> Option<Sandbox> {
    let config = format!(
        "{PYTHON_CONFIG}config.test_exec_root = config.obj_root\n\
         config.test_source_root = os.path.dirname(os.path.realpath(__file__))\n\
         config.substitutions.append(('%mode', lit_config.params.get('mode', 'none')))"
    );
    let sandbox = Sandbox::new(&[
        ("src/.git", ""),
        ("src/test/lit.cfg.py", &config),
        ("src/test/a.test", "RUN: echo %mode > %t"),
    ]);
    for build in builds {
        sandbox.write(&format!("{build}/test/lit.site.cfg.py"), SITE);
        sandbox.write(&format!("{build}/bin/llvm-lit"), SCRIPT);
    }
    has_python().then_some(sandbox)
}

#[test]
fn the_only_build_of_the_tree_is_found() {
    let Some(sandbox) = tree(&["debug"]) else {
        return;
    };
    sandbox.write("other/bin/llvm-lit", "from lit.main import main\nmain()");
    sandbox
        .lit("src/test/a.test debug/test")
        .gives(&["PASS a.test"])
        .says("using the build in");
    assert_eq!(sandbox.read("debug/test/Output/a.test.tmp"), "debug\n");
    sandbox.lit("-Dmode=mine src").exits(0);
    assert_eq!(sandbox.read("debug/test/Output/a.test.tmp"), "mine\n");
}

#[test]
fn among_several_builds_one_must_be_named() {
    let Some(sandbox) = tree(&["debug", "release"]) else {
        return;
    };
    for command in ["lit", "lint", "update"] {
        let refused = sandbox.run(&format!("{command} src/test"));
        refused
            .exits(2)
            .says("/debug, ")
            .says("/release with --build");
        sandbox
            .run(&format!("{command} --build release src/test"))
            .exits(0);
    }
    let mut command = sandbox.command("lit src/test");
    Run::from(command.env("COSTLIT_BUILD", "debug").output().unwrap()).exits(0);
    assert_eq!(sandbox.read("debug/test/Output/a.test.tmp"), "debug\n");
    sandbox
        .lit("--build src src/test")
        .exits(2)
        .says("no build folder");
}

#[test]
fn without_a_build_two_lines_give_the_ways_out() {
    let Some(sandbox) = tree(&[]) else {
        return;
    };
    let run = sandbox.lit("src/test/a.test");
    run.exits(2)
        .says("lit.cfg.py:5: this config needs a build (config.obj_root is not set)")
        .says("--build DIR")
        .says("--no-config");
    assert_eq!(run.text.lines().count(), 2);
    sandbox.lit("--no-config src/test").gives(&["PASS a.test"]);
    sandbox.run("lint --no-config src/test").exits(0);
}

#[test]
fn a_cmake_build_needs_no_script() {
    let Some(sandbox) = tree(&[]) else {
        return;
    };
    let cache = format!(
        "CMAKE_HOME_DIRECTORY:INTERNAL={}\n",
        sandbox.path("src").display()
    );
    sandbox.write("out/CMakeCache.txt", cache);
    sandbox.write("out/test/lit.site.cfg.py", SITE);
    sandbox.lit("src/test").gives(&["PASS a.test"]);
}

#[test]
fn the_script_chooses_the_lit_package_even_when_cmake_calls_the_link() {
    let Some(sandbox) = tree(&["debug"]) else {
        return;
    };
    let script = SCRIPT.replace("from lit", "sys.path.insert(0, build)\nfrom lit");
    sandbox.write("debug/bin/llvm-lit", script);
    sandbox.write(
        "debug/lit/__init__.py",
        "raise Exception('the package of the build')",
    );
    sandbox.run("link 'my links'").exits(0);
    let mut python = Command::new("python3");
    python.args([sandbox.path("my links/lit"), sandbox.path("debug/test")]);
    Run::from(python.output().unwrap())
        .exits(2)
        .says("the package of the build");
}
