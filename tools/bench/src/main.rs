//! Times costlit beside the real tools, and fails if their verdicts differ.

mod calls;
mod files;
mod generated;
mod growth;
mod llvm_like;
mod measure;
mod module;
mod report;
mod setup;
mod slow_shapes;
mod stale;
mod suites;
mod tools_alone;
mod update;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use setup::Setup;

/// Times costlit beside the real tools, and fails if their verdicts differ
#[derive(Parser)]
#[command(name = "cargo xtask bench")]
struct Arguments {
    /// What to time [default: everything]
    workloads: Vec<Workload>,
    #[command(flatten)]
    setup: Setup,
}

/// In the order that they run. A child's peak memory is never reported as less than this process's,
/// so the workloads that hold large texts here come last.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Workload {
    /// The cost-model tests, beside lit, opt and FileCheck
    Costs,
    /// The same for the other targets
    Targets,
    /// The same for LLVM 21 and 14
    OlderCosts,
    /// 2,000 tests that each start one small program, beside lit and FileCheck
    Programs,
    /// The general tests under a config like LLVM's, beside lit and their tools alone
    General,
    /// One test with twelve llc RUN lines, beside lit
    RunLines,
    /// The costs of a rustc module with debug info, as text and as bitcode, beside opt
    Module,
    /// Ten times the tests, the lines and the check lines
    Growth,
    /// Diffing and updating ten times the stale lines, renamed values and prefixes
    Stale,
    /// The memory that modules of about 100 MB take
    Memory,
    /// Updating the generated cost-model tests, beside running them
    Update,
    /// Updating generated tests of every kind with the real programs, beside running them
    Generated,
    /// The size of an update from an older release, beside writing the checks afresh
    Releases,
    /// The FileCheck calls of the general tests, process against process
    Calls,
    /// The shapes of check file on which FileCheck takes seconds
    SlowShapes,
}

impl Workload {
    fn run(self, setup: &Setup, scratch: &Path) -> Result<()> {
        match self {
            Self::Costs => suites::costs(setup, scratch, "cost-22", &setup.llvm()?),
            Self::Targets => suites::costs(setup, scratch, "targets-22", &setup.llvm()?),
            Self::OlderCosts => {
                suites::costs(setup, &scratch.join("21"), "cost-21", &setup.llvm_21()?)?;
                suites::costs(setup, &scratch.join("14"), "cost-14", &setup.llvm_14()?)
            }
            Self::Programs => suites::programs(setup, scratch),
            Self::General => llvm_like::general(setup, scratch),
            Self::RunLines => llvm_like::run_lines(setup, scratch),
            Self::Module => module::run(setup, scratch),
            Self::Growth => growth::run(setup, scratch),
            Self::Stale => stale::run(setup, scratch),
            Self::Memory => growth::memory(setup, scratch),
            Self::Update => update::run(setup, scratch),
            Self::Generated => generated::speed(setup, scratch),
            Self::Releases => generated::releases(setup, scratch),
            Self::Calls => calls::run(setup, scratch),
            Self::SlowShapes => slow_shapes::run(setup, scratch),
        }
    }
}

fn main() -> ExitCode {
    let Arguments { workloads, setup } = Arguments::parse();
    let is_chosen = |workload: &&Workload| workloads.is_empty() || workloads.contains(workload);
    let mut status = ExitCode::SUCCESS;
    for workload in Workload::value_variants().iter().filter(is_chosen) {
        let run = || workload.run(&setup, tempfile::tempdir()?.path());
        if let Err(error) = run() {
            eprintln!("error: {error:#}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
