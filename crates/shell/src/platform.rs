//! The calls to the operating system, but for those about signals. Only Unix is implemented.

use std::ffi::CStr;
use std::fs::{self, File, Permissions};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{mem, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::Mode;
use rustix::process::{self, Pid, Rlimit, WaitId, WaitIdOptions};

pub use std::os::unix::fs::symlink;

pub use crate::processes::kill_tree;
pub use crate::signals::{catch_interrupts, is_interrupted, stop_catching_interrupts};

pub const PATH_SEPARATOR: &str = ":";

/// The status of a command that was killed.
pub(crate) const KILLED: i32 = -libc::SIGKILL;

pub(crate) fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub(crate) fn is_named_pipe(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.file_type().is_fifo())
}

/// A limit that `ulimit` can set.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Resource {
    AddressSpace,
    OpenFiles,
    Stack,
    FileSize,
}

/// What `umask` and `ulimit` have set. Threads share the process's own, so these are applied to
/// each child.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub(crate) umask: Option<u32>,
    /// `None` is unlimited.
    pub(crate) resources: Vec<(Resource, Option<u64>)>,
}

impl Limits {
    pub(crate) fn apply_to(&self, command: &mut Command) {
        // A hook costs a full fork, so commands without limits get none.
        if self.umask.is_none() && self.resources.is_empty() {
            return;
        }
        let limits = self.clone();
        // SAFETY: `adopt` makes only async-signal-safe calls and does not allocate.
        unsafe { command.pre_exec(move || limits.adopt()) };
    }

    /// Gives a file or folder that the shell itself has just made the mode that `umask` asks for.
    pub(crate) fn mask_new_file(&self, path: &Path) -> io::Result<()> {
        let Some(umask) = self.umask else {
            return Ok(());
        };
        let full = if path.is_dir() { 0o777 } else { 0o666 };
        fs::set_permissions(path, Permissions::from_mode(full & !umask))
    }

    fn adopt(&self) -> io::Result<()> {
        if let Some(umask) = self.umask {
            process::umask(Mode::from_bits_truncate(umask as _));
        }
        for &(resource, value) in &self.resources {
            let resource = match resource {
                Resource::AddressSpace => process::Resource::As,
                Resource::OpenFiles => process::Resource::Nofile,
                Resource::Stack => process::Resource::Stack,
                Resource::FileSize => process::Resource::Fsize,
            };
            process::setrlimit(
                resource,
                Rlimit {
                    current: value,
                    maximum: value,
                },
            )?;
        }
        Ok(())
    }
}

pub(crate) fn name_program(command: &mut Command, name: &str) {
    command.arg0(name);
}

pub(crate) fn spawn(command: &mut Command) -> io::Result<Child> {
    // A script that a test has just written is busy while another thread's child, between its fork
    // and its exec, still holds the descriptor that wrote it.
    for _ in 0..50 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(2));
            }
            result => return result,
        }
    }
    command.spawn()
}

/// An exit code, or minus the signal that ended the process.
pub(crate) fn status_number(status: ExitStatus) -> i32 {
    status
        .code()
        .or(status.signal().map(|signal| -signal))
        .unwrap_or(KILLED)
}

/// Waits for a child to end and returns its [`status_number`], but leaves it to be reaped.
pub(crate) fn wait_without_reaping(id: u32) -> io::Result<i32> {
    loop {
        match peek(only(id)?, WaitIdOptions::empty()) {
            Ok(Some(status)) => return Ok(status),
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
    }
}

pub(crate) fn has_ended(id: u32) -> bool {
    !matches!(
        only(id).and_then(|child| peek(child, WaitIdOptions::NOHANG)),
        Ok(None)
    )
}

pub(crate) fn has_children() -> bool {
    peek(WaitId::All, WaitIdOptions::NOHANG).is_ok()
}

/// Sleeps until a child ends, or for `patience` at most. Only Linux can; elsewhere it returns at once.
pub(crate) fn wait_briefly(id: u32, patience: Duration) {
    #[cfg(target_os = "linux")]
    if let Some(Ok(child)) = pid(id).map(|id| process::pidfd_open(id, process::PidfdFlags::empty()))
    {
        wait_for_any(&mut [PollFd::new(&child, PollFlags::IN)], patience);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (id, patience);
}

pub(crate) fn pid(id: u32) -> Option<Pid> {
    Pid::from_raw(id.try_into().ok()?)
}

fn only(id: u32) -> io::Result<WaitId<'static>> {
    Ok(WaitId::Pid(pid(id).ok_or(io::ErrorKind::InvalidInput)?))
}

/// The status of a child that has ended. It is not reaped.
fn peek(child: WaitId, options: WaitIdOptions) -> io::Result<Option<i32>> {
    let ending = process::waitid(
        child,
        WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | options,
    )?;
    Ok(ending.map(|ending| {
        let by_signal = ending.terminating_signal().map(|signal| -signal);
        ending.exit_status().or(by_signal).unwrap_or(KILLED)
    }))
}

/// Makes the main thread the parent of each descendant that loses its own. Only Linux can.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Reaps the children of the calling thread that have ended, and says whether it has others.
pub(crate) fn reap_orphans() -> bool {
    #[cfg(target_os = "linux")]
    loop {
        let of_this_thread = process::WaitOptions::from_bits_retain(libc::__WNOTHREAD as u32);
        match process::wait(process::WaitOptions::NOHANG | of_this_thread) {
            Ok(Some(_)) => {}
            outcome => return outcome.is_ok(),
        }
    }
    #[cfg(not(target_os = "linux"))]
    false
}

/// The core that the calling thread is on. Only Linux tells.
pub fn current_core() -> Option<usize> {
    #[cfg(target_os = "linux")]
    return Some(rustix::thread::sched_getcpu());
    #[cfg(not(target_os = "linux"))]
    None
}

/// Keeps the calling thread off a core, unless it may use no other.
pub fn avoid_core(core: Option<usize>) {
    #[cfg(target_os = "linux")]
    if let (Some(core), Ok(mut allowed)) = (core, rustix::thread::sched_getaffinity(None))
        && core < rustix::thread::CpuSet::MAX_CPU
    {
        allowed.unset(core);
        let _ = rustix::thread::sched_setaffinity(None, &allowed);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = core;
}

/// Keeps this process and its children from dumping core.
pub(crate) fn prevent_core_dumps() {
    let limit = Rlimit {
        current: Some(0),
        ..process::getrlimit(process::Resource::Core)
    };
    let _ = process::setrlimit(process::Resource::Core, limit);
}

/// Takes a shared lock on one byte of an open file, and keeps it only if nobody else has one.
/// Says whether it was kept, or nothing if the file system cannot lock.
pub fn lock_byte_alone(file: &File, byte: u32) -> Option<bool> {
    let control = |command, kind| {
        // SAFETY: `flock` is plain data, which outlives the call.
        unsafe {
            let mut lock: libc::flock = mem::zeroed();
            (lock.l_type, lock.l_start, lock.l_len) =
                (kind as libc::c_short, byte as libc::off_t, 1);
            let has_worked = libc::fcntl(file.as_raw_fd(), command, &mut lock) == 0;
            has_worked.then_some(lock.l_type != libc::F_UNLCK as libc::c_short)
        }
    };
    control(libc::F_OFD_SETLK, libc::F_RDLCK)?;
    let is_shared = control(libc::F_OFD_GETLK, libc::F_WRLCK)?;
    if is_shared {
        control(libc::F_OFD_SETLK, libc::F_UNLCK)?;
    }
    Some(!is_shared)
}

/// The system's words for a signal, such as `Aborted`.
pub(crate) fn signal_description(signal: i32) -> String {
    // SAFETY: the text is copied at once, and is static for every signal that can end a process.
    let text = unsafe {
        libc::strsignal(signal)
            .as_ref()
            .map(|it| CStr::from_ptr(it))
    };
    text.unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn set_nonblocking(pipe: &PipeWriter) {
    let _ = rustix::io::ioctl_fionbio(pipe, true);
}

/// Waits until a reader has something to say or the writer has room. Says which readers are ready.
pub(crate) fn wait_for_pipes<'a>(
    readers: impl Iterator<Item = &'a PipeReader>,
    writer: Option<&PipeWriter>,
    patience: Duration,
) -> Vec<bool> {
    let mut watched = Vec::from_iter(readers.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
    let reader_count = watched.len();
    watched.extend(writer.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
    wait_for_any(&mut watched, patience);
    let is_ready = |pipe: &PollFd| !pipe.revents().is_empty();
    watched[..reader_count].iter().map(is_ready).collect()
}

/// After an error, such as a signal, nothing is marked ready.
fn wait_for_any(watched: &mut [PollFd], patience: Duration) {
    let _ = poll(watched, Timespec::try_from(patience).ok().as_ref());
}
