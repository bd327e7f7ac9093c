//! The calls to the operating system, but for those about signals. Only Unix is implemented.

#[cfg_attr(not(has_fork_server), path = "no_fork_server.rs")]
mod fork_server;
mod limits;
mod start;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod vfork;

use std::ffi::CStr;
use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::mem;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::thread::JoinHandle;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Rlimit, WaitId, WaitIdOptions};

pub use std::os::unix::fs::symlink;

pub use fork_server::ForkServers;
pub(crate) use limits::{Limits, Resource};
pub(crate) use start::Start;

pub use crate::processes::kill_tree;
pub use crate::signals::{catch_interrupts, is_interrupted, stop_catching_interrupts};

pub const PATH_SEPARATOR: &str = ":";
pub(crate) const NULL_DEVICE: &str = "/dev/null";

/// The status of a command that was killed.
pub(crate) const KILLED: i32 = -libc::SIGKILL;

pub(crate) fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub(crate) fn is_named_pipe(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.file_type().is_fifo())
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

/// Kills a child, unless it has ended, and reaps it.
pub(crate) fn kill_and_reap(id: u32) {
    if let Some(child) = pid(id) {
        let _ = process::kill_process(child, process::Signal::KILL);
        let _ = retry_on_intr(|| process::waitpid(Some(child), process::WaitOptions::empty()));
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

/// How many cores this thread may run on. On Linux it leaves out the quota of a container, which
/// takes longer to look up than it matters to a short job.
pub fn allowed_cores() -> usize {
    #[cfg(target_os = "linux")]
    if let Ok(allowed) = rustix::thread::sched_getaffinity(None) {
        return allowed.count() as usize;
    }
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Keeps a thread off the core that the calling one is on, unless it may use no other. Only Linux
/// can.
pub fn keep_off_this_core(thread: &JoinHandle<()>) {
    #[cfg(target_os = "linux")]
    // SAFETY: the set is plain data, the core is inside it, and the handle keeps the thread's id valid.
    unsafe {
        use std::os::unix::thread::JoinHandleExt;
        let (mut allowed, core) = (mem::zeroed(), rustix::thread::sched_getcpu());
        let size = size_of::<libc::cpu_set_t>();
        if core < 8 * size && libc::sched_getaffinity(0, size, &mut allowed) == 0 {
            libc::CPU_CLR(core, &mut allowed);
            libc::pthread_setaffinity_np(thread.as_pthread_t() as _, size, &allowed);
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = thread;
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
