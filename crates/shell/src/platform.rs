//! Everything that depends on the operating system. Only Unix is implemented.

use std::fs::{self, Permissions};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{mem, thread};

pub use std::os::unix::fs::symlink;

pub const PATH_SEPARATOR: &str = ":";

/// The status of a command that was killed.
pub(crate) const KILLED: i32 = -libc::SIGKILL;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C, a hang-up and a request to terminate set [`is_interrupted`] and do no more.
pub fn catch_interrupts() {
    extern "C" fn note(_signal: libc::c_int) {
        INTERRUPTED.store(true, Ordering::Relaxed);
    }
    let handler = note as extern "C" fn(libc::c_int) as libc::sighandler_t;
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: the handler only stores to an atomic.
        unsafe {
            // A run under `nohup` goes on ignoring hang-ups.
            if libc::signal(signal, handler) == libc::SIG_IGN && signal == libc::SIGHUP {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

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

pub(crate) fn spawn_group_leader(command: &mut Command) -> io::Result<Child> {
    command.process_group(0);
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
        // SAFETY: `info` is plain data, which a successful `waitid` fills in.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            if libc::waitid(libc::P_PID, id, &mut info, libc::WEXITED | libc::WNOWAIT) == 0 {
                let exited = info.si_code == libc::CLD_EXITED;
                return Ok(if exited {
                    info.si_status()
                } else {
                    -info.si_status()
                });
            }
        }
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
}

fn send(target: libc::pid_t, signal: libc::c_int) {
    // SAFETY: the call takes plain numbers.
    unsafe { libc::kill(target, signal) };
}

pub(crate) fn kill_group(leader: u32) {
    send(-leader.cast_signed(), libc::SIGKILL);
}

/// Kills a child's group, and its descendants that have left the group.
pub(crate) fn kill_tree(leader: u32) {
    strays(leader)
        .into_iter()
        .for_each(|stray| send(stray, libc::SIGKILL));
    kill_group(leader);
}

/// Asks groups to end. Descendants outside them are killed now: they cannot be found again once
/// their parents are gone.
pub(crate) fn terminate_trees(leaders: &[u32]) {
    for &leader in leaders {
        let strays = strays(leader);
        send(-leader.cast_signed(), libc::SIGTERM);
        strays
            .into_iter()
            .for_each(|stray| send(stray, libc::SIGKILL));
    }
}

/// The descendants of `leader` that are in another process group. Only Linux tells.
fn strays(leader: u32) -> Vec<libc::pid_t> {
    let leader = leader.cast_signed();
    let processes: Vec<_> = fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .filter_map(|entry| family_of(entry.ok()?.file_name().to_str()?.parse().ok()?))
        .collect();
    let mut members: Vec<_> = processes
        .iter()
        .filter(|process| process.group == leader)
        .collect();
    let in_group = members.len();
    let mut next = 0;
    while let Some(id) = members.get(next).map(|member| member.id) {
        members.extend(
            processes
                .iter()
                .filter(|other| other.parent == id && other.group != leader),
        );
        next += 1;
    }
    members[in_group..].iter().map(|stray| stray.id).collect()
}

struct Family {
    id: libc::pid_t,
    parent: libc::pid_t,
    group: libc::pid_t,
}

fn family_of(id: libc::pid_t) -> Option<Family> {
    let status = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let mut fields = status.rsplit_once(')')?.1.split_whitespace().skip(1);
    Some(Family {
        id,
        parent: fields.next()?.parse().ok()?,
        group: fields.next()?.parse().ok()?,
    })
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
