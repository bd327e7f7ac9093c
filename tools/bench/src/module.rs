//! The costs of a large module that rustc compiles with debug info.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::setup::Setup;
use crate::{files, measure, report};

pub(crate) const COST_FLAGS: [&str; 2] = ["-passes=print<cost-model>", "-disable-output"];

pub(crate) fn run(setup: &Setup, scratch: &Path) -> Result<()> {
    let (text, bitcode) = (scratch.join("words.ll"), scratch.join("words.bc"));
    measure::successful(
        Command::new("rustc")
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .args([
                "--edition=2024",
                "--crate-type=lib",
                "--emit=llvm-ir,llvm-bc",
            ])
            .args([
                "-O",
                "-g",
                "-Ccodegen-units=1",
                "inputs/words.rs",
                "--out-dir",
            ])
            .arg(scratch),
    )?;
    let lines = files::bytes(&text)?.filter(|&byte| byte == b'\n').count();
    report::heading(format!("A rustc module of {lines} lines, with debug info"));
    compare(setup, &text, scratch)?;
    report::heading("The same as bitcode");
    compare(setup, &bitcode, scratch)
}

fn compare(setup: &Setup, module: &Path, scratch: &Path) -> Result<()> {
    let print_costs = |mut command: Command, costs: &Path| {
        command.args(COST_FLAGS).arg(module);
        measure::successful(command.stderr(File::create(costs)?))
    };
    let (wanted, got) = (scratch.join("wanted"), scratch.join("got"));
    let [peer, costlit] = measure::in_turns(setup.rounds, || {
        let peer = print_costs(Command::new(setup.opt()?), &wanted)?;
        Ok([
            peer,
            measure::repeated(setup.rounds, || print_costs(setup.costlit("opt")?, &got))?,
        ])
    })?;
    report::comparison("opt", peer, costlit);
    ensure!(
        files::bytes(&wanted)?.eq(files::bytes(&got)?),
        "the reports differ"
    );
    Ok(())
}
