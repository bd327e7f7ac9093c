//! Tests of real tools under a config like LLVM's own: a site config, `lit.llvm`, the external
//! shell, and every tool named by its path.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use anyhow::{Result, ensure};
use costlit_suite::{DiscoveryOptions, discover};

use crate::measure::{self, Measurement};
use crate::setup::Setup;
use crate::suites::{self, Judged};
use crate::tools_alone::ToolsAlone;
use crate::{files, report};

const SITE_CONFIG: &str = r#"import os

import lit.llvm

build = os.path.dirname(os.path.dirname(__file__))
config.llvm_tools_dir = os.path.join(build, "bin")
config.test_exec_root = os.path.join(build, "test")
lit.llvm.initialize(lit_config, config)
lit_config.load_config(config, os.path.join(os.path.dirname(build), "source", "lit.cfg.py"))
"#;

const CONFIG: &str = r#"import os

import lit.formats
from lit.llvm import llvm_config

config.name = "LLVM"
config.suffixes = [".ll", ".s", ".mir"]
config.test_format = lit.formats.ShTest(execute_external=True, force_execute_external=True)
config.test_source_root = os.path.dirname(__file__)
llvm_config.with_environment("PATH", config.llvm_tools_dir, append_path=True)
llvm_config.use_default_substitutions()
tools = ["llc", "opt", "llvm-as", "llvm-dwarfdump", "llvm-mc", "llvm-mca", "llvm-objdump", "llvm-readobj"]
llvm_config.add_tool_substitutions(tools, config.llvm_tools_dir)
"#;

const CPUS: [&str; 12] = [
    "x86-64",
    "core2",
    "nehalem",
    "sandybridge",
    "haswell",
    "skylake",
    "skylake-avx512",
    "icelake-server",
    "btver2",
    "znver1",
    "znver3",
    "znver4",
];
/// About as many as one of LLVM's tests of vector code has.
const FUNCTIONS: usize = 120;

pub(crate) fn general(setup: &Setup, scratch: &Path) -> Result<()> {
    files::copy_tree(&setup.suite("general")?, &scratch.join("source"))?;
    let mut runners = Runners::new(setup, scratch)?;
    let mut options = DiscoveryOptions::default();
    options.python = Some(setup.python()?.into());
    let discovery = discover(&[scratch.join("build/test")], &options)?;
    report::heading(format!(
        "{} general tests under a config like LLVM's",
        discovery.tests.len()
    ));
    let tools = ToolsAlone::new(&discovery.tests, scratch)?;
    let [peer, costlit, unforked, alone] = measure::in_turns(setup.long_rounds(), || {
        let [peer, costlit, unforked] = runners.round()?;
        Ok([peer, costlit, unforked, tools.run(setup.threads)])
    })?;
    compare([peer, costlit, unforked]);
    report::time("their tools alone", alone.time);
    for (name, run) in [
        ("costlit over that", costlit),
        ("without the loader", unforked),
    ] {
        report::ratio(name, run.time.div_duration_f64(alone.time));
    }
    Ok(())
}

pub(crate) fn run_lines(setup: &Setup, scratch: &Path) -> Result<()> {
    let line = |cpu| format!("; RUN: llc < %s -mtriple=x86_64 -mcpu={cpu} | FileCheck %s\n");
    let parts = CPUS
        .map(line)
        .into_iter()
        .chain((0..FUNCTIONS).map(function));
    files::write_parts(&scratch.join("source/vectors.ll"), parts)?;
    let mut runners = Runners::new(setup, scratch)?;
    report::heading(format!("One test with {} llc RUN lines", CPUS.len()));
    let times = measure::in_turns(setup.rounds, || runners.round())?;
    ensure!(times[0].status == Some(0), "the test fails");
    compare(times);
    Ok(())
}

fn compare([peer, costlit, unforked]: [Measurement; 3]) {
    report::comparison("lit and FileCheck", peer, costlit);
    report::time("without the loader", unforked.time);
    report::ratio("lit over that", peer.time.div_duration_f64(unforked.time));
}

fn function(index: usize) -> String {
    let operation = ["mul", "shl", "ashr", "add", "lshr"][index % 5];
    let ty = format!(
        "<{} x i{}>",
        [4, 8, 16][index % 3],
        [8, 16, 32, 64][index % 4]
    );
    format!(
        "\ndefine {ty} @f{index}({ty} %a, {ty} %b) {{\n; CHECK-LABEL: f{index}:\n; CHECK: retq\n  \
         %c = {operation} {ty} %a, %b\n  ret {ty} %c\n}}\n"
    )
}

struct Runners {
    lit: Judged,
    costlit: Judged,
    /// costlit without its loader.
    unforked: Judged,
}

impl Runners {
    /// Makes a build folder for the tests in `scratch/source`.
    fn new(setup: &Setup, scratch: &Path) -> Result<Self> {
        let (programs, suite) = (scratch.join("build/bin"), scratch.join("build/test"));
        fs::write(scratch.join("source/lit.cfg.py"), CONFIG)?;
        files::write_parts(&suite.join("lit.site.cfg.py"), [SITE_CONFIG.into()])?;
        fs::create_dir(&programs)?;
        for folder in [setup.tools()?, setup.llvm()?] {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                let link = programs.join(entry.file_name());
                if !link.is_symlink() {
                    symlink(entry.path(), link)?;
                }
            }
        }
        let costlit = |flags: &[&str]| -> Result<Judged> {
            let mut command = setup.costlit_with_lits_python()?;
            command.args(["--builtin", "all"]).args(flags);
            Ok(Judged::new(setup, command, &suite))
        };
        Ok(Self {
            lit: Judged::new(setup, setup.real_lit(None)?, &suite),
            costlit: costlit(&[])?,
            unforked: costlit(&["--real", "loader"])?,
        })
    }

    /// Times lit, costlit, and costlit without its loader.
    fn round(&mut self) -> Result<[Measurement; 3]> {
        let times = [self.lit.run()?, self.costlit.run()?, self.unforked.run()?];
        suites::ensure_same(&self.lit, &self.costlit)?;
        suites::ensure_same(&self.lit, &self.unforked).map(|()| times)
    }
}
