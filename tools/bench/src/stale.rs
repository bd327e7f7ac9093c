//! How diffing and updating one test grow with what is stale in it.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::growth::{FACTOR, function};
use crate::measure::{self, quiet};
use crate::setup::Setup;
use crate::{files, report};

const COST_RUN: &str = "; RUN: opt < %s -mtriple=x86_64 -passes='print<cost-model>' \
                        -disable-output 2>&1 | FileCheck %s";

/// A test of some size that has no checks yet, and the edit that makes its checks stale.
struct Shape {
    unit: &'static str,
    count: usize,
    write: fn(usize) -> String,
    spoil: fn(&str) -> String,
}

const SHAPES: [Shape; 3] = [
    Shape {
        unit: "stale lines",
        count: 3_200,
        write: |count| format!("{COST_RUN}\n{}", function(0, count)),
        spoil: raise_costs,
    },
    Shape {
        unit: "renamed values",
        count: 3_200,
        write: |count| format!("; RUN: opt -S < %s | FileCheck %s\n{}", function(0, count)),
        spoil: rename_values,
    },
    Shape {
        unit: "stale prefixes",
        count: 200,
        write: |count| {
            let runs = (0..count).map(|index| format!("{COST_RUN} --check-prefix=P{index}\n"));
            runs.chain([function(0, 20)]).collect()
        },
        spoil: raise_costs,
    },
];

fn raise_costs(test: &str) -> String {
    test.replace("cost of ", "cost of 9")
}

/// Gives each value of the input another name and another operation.
fn rename_values(test: &str) -> String {
    let edit = |line: &str| match line.starts_with(';') {
        true => line.to_owned(),
        false => line.replace("%v", "%w").replace(" add ", " sub "),
    };
    test.split_inclusive('\n').map(edit).collect()
}

pub(crate) fn run(setup: &Setup, scratch: &Path) -> Result<()> {
    for shape in &SHAPES {
        report::heading(format!("{FACTOR} times the {}", shape.unit));
        let small = times(setup, scratch, shape, shape.count)?;
        let large = times(setup, scratch, shape, FACTOR * shape.count)?;
        report::ratio("time of the diff", large[0] / small[0]);
        report::ratio("time of the update", large[1] / small[1]);
    }
    Ok(())
}

/// The seconds that a failing run takes, and `update --check`.
fn times(setup: &Setup, scratch: &Path, shape: &Shape, count: usize) -> Result<[f64; 2]> {
    let test = scratch.join(format!("{count} {}/test.ll", shape.unit).replace(' ', "-"));
    let command = |name| -> Result<_> {
        let mut command = setup.costlit(name)?;
        quiet(command.arg(&test)).env("PATH", Setup::search_path([setup.llvm()?])?);
        Ok(command)
    };
    files::write_parts(&test, [(shape.write)(count)])?;
    measure::successful(&mut command("update")?)?;
    fs::write(&test, (shape.spoil)(&fs::read_to_string(&test)?))?;
    let time = |name, flag| -> Result<f64> {
        let mut command = command(name)?;
        command.arg(flag);
        let measured = measure::repeated(setup.rounds, || measure::once(&mut command))?;
        ensure!(measured.status == Some(1), "{command:?} must find it stale");
        report::measurement(&format!("{name} {flag}, {count}"), measured);
        Ok(measured.time.as_secs_f64())
    };
    Ok([time("lit", "-v")?, time("update", "--check")?])
}
