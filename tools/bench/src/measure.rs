//! Runs a command, and takes its time and its peak memory.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{io, mem};

use anyhow::{Context, Result, ensure};

/// The unit of `ru_maxrss`.
const RESIDENT_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Measurement {
    pub(crate) time: Duration,
    /// Of the largest single process, among the command and its descendants.
    pub(crate) peak_bytes: u64,
    /// `None` after a signal.
    pub(crate) status: Option<i32>,
}

impl Measurement {
    /// Of work that this process has done itself.
    pub(crate) fn since(started: Instant) -> Self {
        Self {
            time: started.elapsed(),
            peak_bytes: 0,
            status: Some(0),
        }
    }
}

/// Gives a command no input, and drops its output.
pub(crate) fn quiet(command: &mut Command) -> &mut Command {
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
}

pub(crate) fn once(command: &mut Command) -> Result<Measurement> {
    let started = Instant::now();
    let child = command.spawn();
    let child = child.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let mut status = 0;
    // SAFETY: `usage` is plain data, and both it and `status` outlive the call that fills them in.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        let waited = libc::wait4(child.id().cast_signed(), &mut status, 0, &mut usage);
        ensure!(waited > 0, io::Error::last_os_error());
        usage
    };
    Ok(Measurement {
        time: started.elapsed(),
        peak_bytes: usage.ru_maxrss as u64 * RESIDENT_UNIT,
        status: libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status)),
    })
}

pub(crate) fn successful(command: &mut Command) -> Result<Measurement> {
    let measurement = once(command)?;
    ensure!(measurement.status == Some(0), "{command:?} failed");
    Ok(measurement)
}

pub(crate) fn repeated(
    rounds: u16,
    mut measure: impl FnMut() -> Result<Measurement>,
) -> Result<Measurement> {
    in_turns(rounds, || Ok([measure()?])).map(|[middle]| middle)
}

/// The medians of measurements that take turns, so that a slow spell of the machine hits them all.
pub(crate) fn in_turns<const N: usize>(
    rounds: u16,
    mut round: impl FnMut() -> Result<[Measurement; N]>,
) -> Result<[Measurement; N]> {
    let rounds: Vec<_> = (0..rounds).map(|_| round()).collect::<Result<_>>()?;
    let mut medians = rounds[0];
    for (index, middle) in medians.iter_mut().enumerate() {
        *middle = median(rounds.iter().map(|round| round[index]).collect())?;
    }
    Ok(medians)
}

/// The median time, with the greatest peak.
fn median(mut rounds: Vec<Measurement>) -> Result<Measurement> {
    rounds.sort_by_key(|round| round.time);
    let middle = rounds[rounds.len() / 2];
    ensure!(
        rounds.iter().all(|round| round.status == middle.status),
        "a command's exit status changed from one round to the next"
    );
    Ok(Measurement {
        peak_bytes: (rounds.iter().map(|round| round.peak_bytes)).fold(0, u64::max),
        ..middle
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round(seconds: u64, peak_bytes: u64, status: i32) -> Measurement {
        Measurement {
            time: Duration::from_secs(seconds),
            peak_bytes,
            status: Some(status),
        }
    }

    #[test]
    fn a_command_gives_its_status_and_its_memory() {
        let measured = once(Command::new("sh").args(["-c", "exit 3"])).unwrap();
        assert_eq!(measured.status, Some(3));
        assert!(measured.peak_bytes > 100_000);
    }

    #[test]
    fn rounds_give_the_middle_time_and_the_greatest_peak() {
        let middle = median(vec![round(9, 1, 0), round(1, 7, 0), round(2, 3, 0)]).unwrap();
        assert_eq!((middle.time.as_secs(), middle.peak_bytes), (2, 7));
    }

    #[test]
    fn rounds_that_disagree_are_an_error() {
        assert!(median(vec![round(1, 1, 0), round(1, 1, 1)]).is_err());
    }
}
