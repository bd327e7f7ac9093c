//! The calls to the operating system, but for those about signals. Only Unix is implemented.

use std::ffi::CStr;
use std::fs::{self, Permissions};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{mem, thread};

pub use std::os::unix::fs::symlink;

pub use crate::processes::kill_tree;
pub use crate::signals::{catch_interrupts, is_interrupted, stop_catching_interrupts};

pub const PATH_SEPARATOR: &str = ":";

/// The status of a command that was killed.
pub(crate) const KILLED: i32 = -libc::SIGKILL;

/// Makes the allocator keep what is freed, for work that allocates and frees the same large
/// buffers again and again. Memory that went back to the kernel would be faulted in anew.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the calls take plain numbers.
    unsafe {
        const KEPT_BYTES: libc::c_int = 32 << 20;
        libc::mallopt(libc::M_MMAP_THRESHOLD, KEPT_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
    }
}

/// Asks for huge pages for about the next `bytes` that this thread allocates. Faults on small
/// pages would take a fifth of the time that a large module takes to read.
pub fn expect_allocations(bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    const LARGEST_HEAP_BLOCK: usize = 31 << 20;
    if bytes < 2 * HUGE_PAGE || !cfg!(all(target_os = "linux", target_env = "gnu")) {
        return;
    }
    keep_freed_memory();
    let room = Vec::<u8>::with_capacity(bytes.min(LARGEST_HEAP_BLOCK));
    let skipped = room.as_ptr().align_offset(HUGE_PAGE);
    #[cfg(target_os = "linux")]
    // SAFETY: the range lies within `room`, and the advice changes none of its contents.
    unsafe {
        let start = room.as_ptr().add(skipped).cast_mut().cast();
        libc::madvise(start, room.capacity() - skipped, libc::MADV_HUGEPAGE);
    }
}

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
            // SAFETY: the call takes a plain number.
            unsafe { libc::umask(umask as libc::mode_t) };
        }
        for &(resource, value) in &self.resources {
            let resource = match resource {
                Resource::AddressSpace => libc::RLIMIT_AS,
                Resource::OpenFiles => libc::RLIMIT_NOFILE,
                Resource::Stack => libc::RLIMIT_STACK,
                Resource::FileSize => libc::RLIMIT_FSIZE,
            };
            let value = value.map_or(libc::RLIM_INFINITY, |value| value as libc::rlim_t);
            let limit = libc::rlimit {
                rlim_cur: value,
                rlim_max: value,
            };
            // SAFETY: `limit` outlives the call.
            if unsafe { libc::setrlimit(resource, &limit) } != 0 {
                return Err(io::Error::last_os_error());
            }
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
        match peek(libc::P_PID, id, 0) {
            Ok(Some(status)) => return Ok(status),
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
    }
}

pub(crate) fn has_ended(id: u32) -> bool {
    !matches!(peek(libc::P_PID, id, libc::WNOHANG), Ok(None))
}

pub(crate) fn has_children() -> bool {
    peek(libc::P_ALL, 0, libc::WNOHANG).is_ok()
}

/// The status of a child that has ended. It is not reaped.
fn peek(kind: libc::idtype_t, id: u32, flags: libc::c_int) -> io::Result<Option<i32>> {
    // SAFETY: `info` is plain data, which `waitid` fills in or leaves zeroed.
    unsafe {
        let mut info: libc::siginfo_t = mem::zeroed();
        if libc::waitid(kind, id, &mut info, libc::WEXITED | libc::WNOWAIT | flags) != 0 {
            return Err(io::Error::last_os_error());
        }
        let sign = if info.si_code == libc::CLD_EXITED {
            1
        } else {
            -1
        };
        Ok((info.si_pid() != 0).then(|| sign * info.si_status()))
    }
}

/// Makes the main thread the parent of each descendant that loses its own. Only Linux can.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes plain numbers.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

/// Reaps the children of the calling thread that have ended, and says whether it has others.
pub(crate) fn reap_orphans() -> bool {
    #[cfg(target_os = "linux")]
    loop {
        let flags = libc::WNOHANG | libc::__WNOTHREAD;
        // SAFETY: a null pointer asks for no status.
        if let id @ ..=0 = unsafe { libc::waitpid(-1, std::ptr::null_mut(), flags) } {
            return id == 0;
        }
    }
    #[cfg(not(target_os = "linux"))]
    false
}

/// Keeps this process and its children from dumping core.
pub(crate) fn prevent_core_dumps() {
    // SAFETY: `limit` is plain data, and outlives the calls.
    unsafe {
        let mut limit: libc::rlimit = mem::zeroed();
        if libc::getrlimit(libc::RLIMIT_CORE, &mut limit) == 0 {
            limit.rlim_cur = 0;
            libc::setrlimit(libc::RLIMIT_CORE, &limit);
        }
    }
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
    // SAFETY: the descriptor is open for as long as `pipe` is borrowed.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
}

/// Waits until a reader has something to say or the writer has room. Says which readers are ready.
pub(crate) fn wait_for_pipes<'a>(
    readers: impl Iterator<Item = &'a PipeReader>,
    writer: Option<&PipeWriter>,
    patience: Duration,
) -> Vec<bool> {
    let watch = |fd, events| libc::pollfd {
        fd,
        events,
        revents: 0,
    };
    let mut watched: Vec<_> = readers
        .map(|pipe| watch(pipe.as_raw_fd(), libc::POLLIN))
        .collect();
    let reader_count = watched.len();
    watched.extend(writer.map(|pipe| watch(pipe.as_raw_fd(), libc::POLLOUT)));
    let milliseconds = patience.as_millis() as libc::c_int;
    // SAFETY: the pointer and length describe `watched`. After an error nothing is marked ready.
    unsafe {
        libc::poll(
            watched.as_mut_ptr(),
            watched.len() as libc::nfds_t,
            milliseconds,
        )
    };
    watched[..reader_count]
        .iter()
        .map(|pipe| pipe.revents != 0)
        .collect()
}
