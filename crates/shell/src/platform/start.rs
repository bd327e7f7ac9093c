//! Starts the program of a RUN line.

use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{io, thread};

use super::Limits;
use crate::Environment;

/// A program, and all that it starts with.
pub(crate) struct Start<'a> {
    pub(crate) path: &'a Path,
    /// From the program's own name on.
    pub(crate) words: &'a [String],
    pub(crate) directory: &'a Path,
    pub(crate) environment: &'a Environment,
    pub(crate) limits: &'a Limits,
    /// Standard input, output and error.
    pub(crate) streams: [OwnedFd; 3],
}

impl Start<'_> {
    /// Gives the id of the process, which the caller must reap.
    pub(crate) fn spawn(&self) -> io::Result<u32> {
        // A script that a test has just written is busy while another thread's child, between its
        // fork and its exec, still holds the descriptor that wrote it.
        for _ in 0..50 {
            match self.spawn_once() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    thread::sleep(Duration::from_millis(2));
                }
                result => return result,
            }
        }
        self.spawn_once()
    }

    fn spawn_once(&self) -> io::Result<u32> {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        if let Some(outcome) = super::vfork::spawn(self) {
            return outcome;
        }
        self.spawn_plainly()
    }

    pub(super) fn spawn_plainly(&self) -> io::Result<u32> {
        let [stdin, stdout, stderr] = self.streams.each_ref().map(OwnedFd::try_clone);
        let mut command = Command::new(self.path);
        command
            .arg0(&self.words[0])
            .args(&self.words[1..])
            .current_dir(self.directory)
            .env_clear()
            .envs(self.environment.iter())
            .stdin(stdin?)
            .stdout(stdout?)
            .stderr(stderr?);
        // A hook costs a full fork, so commands without limits get none.
        if !self.limits.is_empty() {
            let limits = self.limits.clone();
            // SAFETY: `adopt` makes only async-signal-safe calls and does not allocate.
            unsafe { command.pre_exec(move || limits.adopt()) };
        }
        Ok(command.spawn()?.id())
    }
}
