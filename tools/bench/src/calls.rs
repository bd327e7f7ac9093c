//! The FileCheck calls of a real suite, recorded and then replayed process against process.

use std::cmp::Reverse;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;

use crate::measure::{self, quiet};
use crate::setup::Setup;
use crate::{files, report, suites};

const SLOWEST: usize = 20;

/// Stands in for FileCheck, and keeps each call in a folder beside itself.
const RECORDER: &str = r#"#!/bin/sh
here=$(dirname "$0")
call=$(mktemp -d "$here/calls/XXXXXXXX")
printf '%s\0' "$(pwd -P)" "$@" > "$call/words"
cat > "$call/input"
exec "$here/real" "$@" < "$call/input"
"#;

struct Call {
    directory: PathBuf,
    args: Vec<OsString>,
    input: PathBuf,
}

struct Times {
    peer: Duration,
    costlit: Duration,
    reading: Duration,
}

pub(crate) fn run(setup: &Setup, scratch: &Path) -> Result<()> {
    let calls = record(setup, scratch)?;
    ensure!(!calls.is_empty(), "the suite made no call of FileCheck");
    report::heading(format!("{} calls of FileCheck", calls.len()));
    let times = calls.iter().map(|call| call.replay(setup));
    let mut times = times.collect::<Result<Vec<_>>>()?;
    times.sort_by_key(|times| Reverse(times.peer));

    let (all, slowest) = (total(&times), total(&times[..SLOWEST.min(times.len())]));
    report::time("FileCheck", all.peer);
    report::time("costlit", all.costlit);
    report::ratio("speed-up", all.speed_up());
    let name = format!("speed-up on FileCheck's slowest {SLOWEST}");
    report::ratio(&name, slowest.speed_up());
    let least = times.iter().map(Times::speed_up).fold(f64::MAX, f64::min);
    report::ratio("least speed-up of any call", least);
    report::time("cat on the same files", all.reading);
    let overhead = all.costlit.div_duration_f64(all.reading);
    report::ratio("costlit over that", overhead);
    Ok(())
}

fn total(times: &[Times]) -> Times {
    Times {
        peer: times.iter().map(|times| times.peer).sum(),
        costlit: times.iter().map(|times| times.costlit).sum(),
        reading: times.iter().map(|times| times.reading).sum(),
    }
}

impl Times {
    fn speed_up(&self) -> f64 {
        self.peer.div_duration_f64(self.costlit)
    }
}

fn record(setup: &Setup, scratch: &Path) -> Result<Vec<Call>> {
    let (suite, folder) = (scratch.join("suite"), scratch.join("recorder"));
    files::copy_tree(&setup.suite("general")?, &suite)?;
    fs::create_dir_all(folder.join("calls"))?;
    symlink(setup.filecheck()?, folder.join("real"))?;
    fs::write(folder.join("FileCheck"), RECORDER)?;
    fs::set_permissions(folder.join("FileCheck"), Permissions::from_mode(0o755))?;
    // Some of the suite's tests fail, and their calls count as well.
    suites::runner(setup, setup.real_lit(Some(&folder))?, &suite).status()?;
    let calls = fs::read_dir(folder.join("calls"))?;
    calls.map(|call| Call::read(&call?.path())).collect()
}

impl Call {
    fn read(folder: &Path) -> Result<Self> {
        let words = fs::read(folder.join("words"))?;
        let words = words.strip_suffix(b"\0").context("a call is cut short")?;
        let mut words = words.split_str("\0").map(OsStr::from_bytes);
        Ok(Self {
            directory: words.next().unwrap_or_default().into(),
            args: words.map(OsStr::to_owned).collect(),
            input: folder.join("input"),
        })
    }

    fn replay(&self, setup: &Setup) -> Result<Times> {
        let mut commands = [
            Command::new(setup.filecheck()?),
            setup.costlit("filecheck")?,
            Command::new("/bin/cat"),
        ];
        commands[0].args(&self.args);
        commands[1].args(&self.args);
        commands[2].args(self.files()).arg("-");
        let time = |command: &mut Command| {
            quiet(command).env_clear().current_dir(&self.directory);
            measure::once(command.stdin(File::open(&self.input)?))
        };
        let [peer, costlit, reading] = measure::in_turns(setup.rounds, || {
            let [peer, costlit, reading] = commands.each_mut().map(time);
            Ok([peer?, costlit?, reading?])
        })?;
        ensure!(
            peer.status == costlit.status,
            "the verdicts differ on FileCheck {:?}",
            self.args
        );
        Ok(Times {
            peer: peer.time,
            costlit: costlit.time,
            reading: reading.time,
        })
    }

    /// The arguments that name files, on their own or after a `=`.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let values = (self.args.iter()).filter_map(|arg| arg.as_bytes().rsplit_str("=").next());
        let paths = values.map(|value| self.directory.join(OsStr::from_bytes(value)));
        paths.filter(|path| path.is_file())
    }
}
