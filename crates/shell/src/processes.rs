//! Finds the descendants of processes, and ends them.

use std::collections::HashSet;
use std::process::{Command, Stdio};
use std::{fs, process};

use rustix::process::{Signal, getpgrp, kill_process};

use crate::platform;

/// A process that has not ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Process {
    pub(crate) id: u32,
    pub(crate) parent: u32,
    pub(crate) group: u32,
    /// Tells it from a later process with the same id.
    started: u64,
}

impl Process {
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (self.id, self.started) == (other.id, other.started)
    }

    pub(crate) fn is_our_child(&self) -> bool {
        self.parent == process::id()
    }

    /// The value that a variable had when its program started. Only Linux tells.
    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        let variables = fs::read(format!("/proc/{}/environ", self.id)).ok()?;
        let value = variables
            .split(|&byte| byte == 0)
            .find_map(|entry| entry.strip_prefix(name.as_bytes())?.strip_prefix(b"="))?;
        String::from_utf8(value.to_vec()).ok()
    }

    /// Asks the process to end.
    pub(crate) fn terminate(&self) {
        self.send(Signal::TERM);
    }

    /// It may have ended, or be another user's.
    fn send(&self, signal: Signal) {
        let _ = platform::pid(self.id).map(|id| kill_process(id, signal));
    }
}

/// The processes that `is_root` picks, and all their descendants.
pub(crate) fn families(is_root: &dyn Fn(&Process) -> bool) -> Vec<Process> {
    let (mut members, mut others): (Vec<_>, Vec<_>) = all().into_iter().partition(is_root);
    loop {
        let ids: HashSet<u32> = members.iter().map(|member| member.id).collect();
        members.extend(others.extract_if(.., |other| ids.contains(&other.parent)));
        if members.len() == ids.len() {
            return members;
        }
    }
}

/// Kills the [`families`] of `is_root`. They are suspended first, so that none can start another
/// process unseen.
pub(crate) fn kill_families(is_root: &dyn Fn(&Process) -> bool) {
    /// Processes of another user cannot be suspended, and may go on multiplying.
    const MOST_ROUNDS: usize = 10;
    let mut suspended: Vec<Process> = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let mut found = families(is_root);
        found.retain(|process| !suspended.iter().any(|known| known.is_same(process)));
        if found.is_empty() {
            break;
        }
        found.iter().for_each(|process| process.send(Signal::STOP));
        suspended.extend(found);
    }
    for process in suspended {
        process.send(Signal::KILL);
    }
}

/// Kills a process that has not been reaped, with its descendants.
pub fn kill_tree(id: u32) {
    kill_families(&|process| process.id == id || process.group == id);
}

pub(crate) fn own_group() -> u32 {
    getpgrp().as_raw_pid().cast_unsigned()
}

fn all() -> Vec<Process> {
    let Ok(entries) = fs::read_dir("/proc/self/..") else {
        return listed_by_ps();
    };
    entries
        .filter_map(|entry| from_proc(entry.ok()?.file_name().to_str()?.parse().ok()?))
        .collect()
}

fn from_proc(id: u32) -> Option<Process> {
    let status = fs::read(format!("/proc/{id}/stat")).ok()?;
    let after_name = &status[memchr::memrchr(b')', &status)? + 1..];
    let fields: Vec<&str> = str::from_utf8(after_name)
        .ok()?
        .split_whitespace()
        .collect();
    from_fields(id, &fields, fields.get(19)?.parse().ok()?)
}

/// For systems that have no `/proc`.
fn listed_by_ps() -> Vec<Process> {
    let columns = ["pid=", "stat=", "ppid=", "pgid="].map(|column| ["-o", column]);
    let mut command = Command::new("ps");
    command.arg("-A").args(columns.concat());
    let Ok(lister) = command.stdout(Stdio::piped()).spawn() else {
        return Vec::new();
    };
    // It lists itself as one of our children, which would never all have ended.
    let own_id = lister.id();
    let listing = lister.wait_with_output().map(|output| output.stdout);
    let listing = listing.unwrap_or_default();
    let parse = |line: &str| {
        let fields: Vec<&str> = line.split_whitespace().collect();
        from_fields(fields.first()?.parse().ok()?, &fields[1..], 0)
    };
    String::from_utf8_lossy(&listing)
        .lines()
        .filter_map(parse)
        .filter(|process| process.id != own_id)
        .collect()
}

fn from_fields(id: u32, fields: &[&str], started: u64) -> Option<Process> {
    match fields {
        [state, parent, group, ..] if !state.starts_with('Z') => Some(Process {
            id,
            parent: parent.parse().ok()?,
            group: group.parse().ok()?,
            started,
        }),
        _ => None,
    }
}
