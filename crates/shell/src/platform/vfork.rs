//! With glibc, a short way to start a program: the child borrows this process's memory until its exec.
//!
//! The standard library does the same through `posix_spawn`, which maps a stack for each child and
//! resets every signal. That is a tenth of all that a small program costs.

use std::convert::Infallible;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::{self, MaybeUninit};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::sync::LazyLock;
use std::{io, ptr};

use super::{Start, kill_and_reap};

/// Far more than the child's few calls take, even in a debug build.
const STACK_BYTES: usize = 32 << 10;
/// The status of a child whose exec failed. It shows only where `clone` is emulated by a fork.
const CANNOT_START: c_int = 127;
/// Programs keep the later ones for their own timers and threads, which a child does not inherit.
const STANDARD_SIGNALS: std::ops::Range<c_int> = 1..32;

/// Before this release, glibc's `clone` may overwrite the calling thread's id, and the standard
/// library gives a script without `#!` to the shell.
const OLDEST_GLIBC: [u32; 2] = [2, 29];

static IS_USABLE: LazyLock<bool> = LazyLock::new(|| {
    // SAFETY: the text is static.
    let version = unsafe { CStr::from_ptr(libc::gnu_get_libc_version()) };
    is_recent(&version.to_string_lossy())
});

fn is_recent(glibc: &str) -> bool {
    let numbers = glibc
        .split('.')
        .map_while(|number| number.parse::<u32>().ok());
    numbers.ge(OLDEST_GLIBC)
}

/// `None` for what is left to the standard library.
pub(super) fn spawn(start: &Start) -> Option<io::Result<u32>> {
    let streams = start.streams.each_ref().map(AsRawFd::as_raw_fd);
    let overlaps = streams.iter().any(|&it| it <= libc::STDERR_FILENO);
    if !*IS_USABLE || overlaps || start.path.is_relative() || !start.limits.is_empty() {
        return None;
    }
    let mut variables = Vec::from_iter(start.environment.iter());
    variables.sort_unstable_by_key(|&(name, _)| name);
    let variables =
        (variables.iter()).map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()]);
    let paths = [start.path, start.directory].map(|path| [path.as_os_str().as_bytes()]);
    let paths = CStrings::new(paths.into_iter())?;
    let words = CStrings::new(start.words.iter().map(|word| [word.as_bytes()]))?;
    let variables = CStrings::new(variables)?;
    let child = Child {
        path: paths.pointers[0],
        directory: paths.pointers[1],
        words: &words.pointers,
        variables: &variables.pointers,
        streams,
        blocked: set_of(libc::sigemptyset),
        failure: None,
    };
    Some(child.start())
}

/// Strings as exec takes them.
struct CStrings {
    _bytes: Vec<u8>,
    /// The last is null.
    pointers: Vec<*const c_char>,
}

impl CStrings {
    /// Each string comes in parts. `None` if one holds a zero.
    fn new<'a, const PARTS: usize>(
        strings: impl ExactSizeIterator<Item = [&'a [u8]; PARTS]> + Clone,
    ) -> Option<Self> {
        let length: usize = strings.clone().flatten().map(<[u8]>::len).sum();
        let count = strings.len();
        let mut bytes = Vec::with_capacity(length + count);
        for parts in strings {
            parts.iter().for_each(|part| bytes.extend_from_slice(part));
            bytes.push(0);
        }
        let (mut pointers, mut start) = (Vec::with_capacity(count + 1), 0);
        for end in memchr::memchr_iter(0, &bytes) {
            pointers.push(bytes[start..].as_ptr().cast());
            start = end + 1;
        }
        (pointers.len() == count).then_some(())?;
        pointers.push(ptr::null());
        Some(Self {
            _bytes: bytes,
            pointers,
        })
    }
}

/// All that the child reads and writes. It may take no lock, and so must not allocate.
struct Child<'a> {
    path: *const c_char,
    directory: *const c_char,
    words: &'a [*const c_char],
    variables: &'a [*const c_char],
    streams: [c_int; 3],
    /// The signals that the starting thread had blocked.
    blocked: libc::sigset_t,
    failure: Option<io::Error>,
}

impl Child<'_> {
    fn start(mut self) -> io::Result<u32> {
        extern "C" fn run(child: *mut c_void) -> c_int {
            // SAFETY: the thread that owns it is suspended until this process execs or ends.
            let child = unsafe { &mut *child.cast::<Child>() };
            child.failure = child.exec().err();
            CANNOT_START
        }
        let mut stack = [MaybeUninit::<u128>::uninit(); STACK_BYTES / size_of::<u128>()];
        let top = stack.as_mut_ptr_range().end.cast();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: `clone` returns only once the child is done with `stack` and `self`. No handler
        // runs in the child, which resets them before it unblocks their signals.
        let id = unsafe {
            libc::pthread_sigmask(
                libc::SIG_SETMASK,
                &set_of(libc::sigfillset),
                &mut self.blocked,
            );
            let id = checked(libc::clone(run, top, flags, (&raw mut self).cast()));
            libc::pthread_sigmask(libc::SIG_SETMASK, &self.blocked, ptr::null_mut());
            id?.cast_unsigned()
        };
        match self.failure {
            None => Ok(id),
            Some(error) => {
                kill_and_reap(id);
                Err(error)
            }
        }
    }

    fn exec(&self) -> io::Result<Infallible> {
        STANDARD_SIGNALS.for_each(forget_handler);
        // SAFETY: the calls are async-signal-safe, and the strings live as long as `self`.
        unsafe {
            for (from, to) in self.streams.into_iter().zip(0..) {
                checked(libc::dup2(from, to))?;
            }
            checked(libc::chdir(self.directory))?;
            libc::pthread_sigmask(libc::SIG_SETMASK, &self.blocked, ptr::null_mut());
            libc::execve(self.path, self.words.as_ptr(), self.variables.as_ptr());
        }
        Err(io::Error::last_os_error())
    }
}

/// An ignored signal stays so, but for SIGPIPE, which every Rust program ignores for itself.
fn forget_handler(signal: c_int) {
    // SAFETY: the calls are async-signal-safe, and `action` is plain data.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        if signal == libc::SIGPIPE || ![libc::SIG_DFL, libc::SIG_IGN].contains(&action.sa_sigaction)
        {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
}

fn set_of(fill: unsafe extern "C" fn(*mut libc::sigset_t) -> c_int) -> libc::sigset_t {
    // SAFETY: a set is plain data, and `fill` only writes to it.
    unsafe {
        let mut set = mem::zeroed();
        fill(&mut set);
        set
    }
}

fn checked(status: c_int) -> io::Result<c_int> {
    match status {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(status),
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;

    use super::*;
    use crate::platform::{self, Limits};

    /// The status and both outputs, or why it could not start. Both ways must agree.
    fn outcome(
        path: &Path,
        words: &[&str],
        directory: &Path,
    ) -> Result<(i32, String), io::ErrorKind> {
        let mut environment =
            crate::Environment::from_iter([("B", "two = 2"), ("PATH", "/bin:/usr/bin")]);
        environment.set("A", "");
        let ways: [fn(&Start) -> io::Result<u32>; 2] = [
            |it| match *IS_USABLE {
                true => spawn(it).expect("nothing is unusual"),
                false => it.spawn(),
            },
            |it| it.spawn_plainly(),
        ];
        let [short, plain] = ways.map(|way| {
            let folder = tempfile::tempdir().unwrap();
            let [input, output, errors] = ["in", "out", "errors"].map(|it| folder.path().join(it));
            fs::write(&input, "input\n").unwrap();
            let files = [
                File::open(input),
                File::create(&output),
                File::create(&errors),
            ];
            let start = Start {
                path,
                words: &Vec::from_iter(words.iter().copied().map(String::from)),
                directory,
                environment: &environment,
                limits: &Limits::default(),
                streams: files.map(|file| file.unwrap().into()),
            };
            let id = way(&start).map_err(|error| error.kind())?;
            let status = platform::wait_without_reaping(id).unwrap();
            kill_and_reap(id);
            Ok((
                status,
                [output, errors]
                    .map(|it| fs::read_to_string(it).unwrap())
                    .join("|"),
            ))
        });
        assert_eq!(short, plain);
        short
    }

    fn run(path: &str, words: &[&str]) -> (i32, String) {
        outcome(path.as_ref(), words, "/usr".as_ref()).unwrap()
    }

    #[test]
    fn a_program_gets_its_words_folder_streams_and_variables() {
        let script = "echo $0 \"[$1]\"; pwd -P; cat >&2; exit 3";
        assert_eq!(
            run("/bin/sh", &["sh", "-c", script, "é", ""]),
            (3, "é []\n/usr\n|input\n".into())
        );
        assert_eq!(
            run("/usr/bin/env", &["env"]).1,
            "A=\nB=two = 2\nPATH=/bin:/usr/bin\n|"
        );
    }

    #[test]
    fn a_program_gets_no_blocked_signal_and_dies_of_a_broken_pipe() {
        let blocked = run(
            "/usr/bin/env",
            &["env", "grep", "SigBlk", "/proc/self/status"],
        );
        assert_eq!(blocked.1, "SigBlk:\t0000000000000000\n|");
        assert_eq!(
            run("/bin/sh", &["sh", "-c", "kill -PIPE $$"]).0,
            -libc::SIGPIPE
        );
    }

    #[test]
    fn an_ignored_signal_stays_ignored() {
        // SAFETY: the call takes plain numbers, and nothing else here uses this signal.
        unsafe { libc::signal(libc::SIGUSR2, libc::SIG_IGN) };
        assert_eq!(run("/bin/sh", &["sh", "-c", "kill -USR2 $$"]).0, 0);
    }

    #[test]
    fn an_old_glibc_is_told_by_its_numbers() {
        let versions = ["", "2.5", "2.17", "2.29", "2.41.9000", "3.0"];
        assert_eq!(
            versions.map(is_recent),
            [false, false, false, true, true, true]
        );
    }

    #[test]
    fn what_cannot_start_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, shell) = (folder.path(), Path::new("/bin/sh"));
        let (text, missing) = (folder.join("text"), folder.join("missing"));
        fs::write(&text, "").unwrap();
        fs::set_permissions(&text, fs::Permissions::from_mode(0o644)).unwrap();
        assert_eq!(
            outcome(&text, &["text"], folder),
            Err(io::ErrorKind::PermissionDenied)
        );
        assert_eq!(
            outcome(&missing, &["missing"], folder),
            Err(io::ErrorKind::NotFound)
        );
        assert_eq!(
            outcome(shell, &["sh"], &missing),
            Err(io::ErrorKind::NotFound)
        );
    }

    #[test]
    fn a_string_with_a_zero_is_refused() {
        assert!(CStrings::new([[&b"a"[..]], [b"b\0c"]].into_iter()).is_none());
    }
}
