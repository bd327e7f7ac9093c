//! How time and memory grow with the input.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::{self, quiet};
use crate::module::COST_FLAGS;
use crate::setup::Setup;
use crate::{files, report, suites};

pub(crate) const FACTOR: usize = 10;
const LINES_PER_FUNCTION: usize = 100;

/// Writes so many of something into a folder, and returns the command that works through them.
type Prepare = fn(&Setup, &Path, usize) -> Result<Command>;

pub(crate) fn run(setup: &Setup, scratch: &Path) -> Result<()> {
    let dimensions: [(&str, usize, Prepare); 3] = [
        ("tests", 2_000, tests),
        ("lines of IR", 50_000, lines_of_ir),
        ("check lines", 50_000, check_lines),
    ];
    for (unit, count, prepare) in dimensions {
        report::heading(format!("{FACTOR} times the {unit}"));
        let at = |count: usize| -> Result<_> {
            let name = format!("{count} {unit}");
            let mut command = prepare(setup, &scratch.join(&name), count)?;
            quiet(&mut command);
            let measured = measure::repeated(setup.rounds, || measure::successful(&mut command))?;
            report::measurement(&name, measured);
            Ok(measured)
        };
        let (small, large) = (at(count)?, at(FACTOR * count)?);
        report::ratio("time", large.time.div_duration_f64(small.time));
        report::ratio("memory", large.peak_bytes as f64 / small.peak_bytes as f64);
    }
    Ok(())
}

pub(crate) fn memory(setup: &Setup, scratch: &Path) -> Result<()> {
    for (functions, lines) in [(28_000, LINES_PER_FUNCTION), (900_000, 4)] {
        let module = scratch.join("module.ll");
        files::write_parts(&module, (0..functions).map(|index| function(index, lines)))?;
        let megabytes = module.metadata()?.len() / 1_000_000;
        report::heading(format!(
            "A module of {megabytes} MB, in functions of {lines} lines"
        ));
        for (name, flags, target) in [
            ("opt", &COST_FLAGS[..], "-mtriple=x86_64"),
            ("cost", &[], "--target=x86_64"),
        ] {
            let mut command = setup.costlit(name)?;
            quiet(command.args(flags).arg(target).arg(&module));
            report::measurement(name, measure::successful(&mut command)?);
        }
    }
    Ok(())
}

pub(crate) fn function(index: usize, lines: usize) -> String {
    let additions: String = (1..lines - 2)
        .map(|line| format!("  %v{line} = add <8 x i32> %v{}, %v0\n", line - 1))
        .collect();
    format!("define void @f{index}(<8 x i32> %v0) {{\n{additions}  ret void\n}}\n")
}

fn tests(setup: &Setup, folder: &Path, count: usize) -> Result<Command> {
    for index in 0..count {
        let checks = format!(
            "; RUN: opt < %s -mtriple=x86_64 -passes='print<cost-model>' -disable-output 2>&1 \
             | FileCheck %s\n; CHECK-LABEL: 'f{index}'\n; CHECK-NEXT: %v1 = add\n"
        );
        let path = folder.join(format!("{index}.ll"));
        files::write_parts(&path, [checks, function(index, 10)])?;
    }
    Ok(suites::runner(setup, setup.costlit("lit")?, folder))
}

fn lines_of_ir(setup: &Setup, folder: &Path, count: usize) -> Result<Command> {
    let module = folder.join("module.ll");
    let functions =
        (0..count / LINES_PER_FUNCTION).map(|index| function(index, LINES_PER_FUNCTION));
    files::write_parts(&module, functions)?;
    let mut command = setup.costlit("opt")?;
    command.args(COST_FLAGS).arg("-mtriple=x86_64").arg(module);
    Ok(command)
}

fn check_lines(setup: &Setup, folder: &Path, count: usize) -> Result<Command> {
    let (checks, input) = (folder.join("checks"), folder.join("input"));
    let check = |index| match index % 4 {
        0 => format!("CHECK-LABEL: line {index} of\n"),
        1 => format!("CHECK-NEXT: line {index} of [[NAME:[a-z]+]]\n"),
        2 => "CHECK-DAG: line {{[0-9]+}} of [[NAME]]\n".to_owned(),
        _ => format!("CHECK: line {index} of input\n"),
    };
    files::write_parts(&checks, (0..count).map(check))?;
    let lines = (0..count).map(|index| format!("line {index} of input\n"));
    files::write_parts(&input, lines)?;
    let mut command = setup.costlit("filecheck")?;
    command.arg(checks).arg("--input-file").arg(input);
    Ok(command)
}
