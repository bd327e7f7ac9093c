//! The shapes of check file on which the real FileCheck takes seconds.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use costlit_filecheck_differential::{SlowShape, slow_shapes};

use crate::measure::{self, quiet};
use crate::report;
use crate::setup::Setup;

pub(crate) fn run(setup: &Setup, scratch: &Path) -> Result<()> {
    let (checks, input) = (scratch.join("checks"), scratch.join("input"));
    for SlowShape { name, case, .. } in slow_shapes() {
        fs::write(&checks, &case.check)?;
        fs::write(&input, &case.input)?;
        let check = |mut command: Command| {
            quiet(&mut command).arg(&checks).args(&case.flags);
            measure::once(command.stdin(File::open(&input)?))
        };
        report::heading(format!("FileCheck on {name}"));
        let costlit = measure::repeated(setup.rounds, || check(setup.costlit("filecheck")?))?;
        let peer = check(Command::new(setup.filecheck()?))?;
        report::time("FileCheck", peer.time);
        report::time("costlit", costlit.time);
        report::ratio("speed-up", peer.time.div_duration_f64(costlit.time));
        ensure!(peer.status == costlit.status, "the verdicts differ");
    }
    Ok(())
}
