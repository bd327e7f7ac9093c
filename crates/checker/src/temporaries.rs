//! Lets two runs in one tree take turns at a test's `%t`, without leaving a file for it.
//!
//! The lock is on one byte of the folder that holds `%t`. A folder can only have shared locks, so a
//! run takes one and then looks whether it is alone.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::time::Duration;
use std::{mem, thread};

use costlit_shell::platform;

/// Waits until no other run is using the test's `%t`, and keeps others off while the file is open.
/// A file system that cannot lock does not stop the test.
pub(crate) fn lock_temporaries(temp_base: &Path) -> Option<File> {
    let folder = File::open(temp_base.parent()?).ok()?;
    let mut hasher = DefaultHasher::new();
    temp_base.file_name().hash(&mut hasher);
    let byte = (hasher.finish() >> 34) as libc::off_t;
    let control = |command, kind| {
        // SAFETY: `flock` is plain data, which outlives the call.
        unsafe {
            let mut lock: libc::flock = mem::zeroed();
            (lock.l_type, lock.l_start, lock.l_len) = (kind as libc::c_short, byte, 1);
            let has_worked = libc::fcntl(folder.as_raw_fd(), command, &mut lock) == 0;
            has_worked.then_some(lock.l_type != libc::F_UNLCK as libc::c_short)
        }
    };
    loop {
        control(libc::F_OFD_SETLK, libc::F_RDLCK)?;
        let is_shared = control(libc::F_OFD_GETLK, libc::F_WRLCK)?;
        if !is_shared || platform::is_interrupted() {
            return Some(folder);
        }
        control(libc::F_OFD_SETLK, libc::F_UNLCK)?;
        // Two runs that came at once must not come back at once.
        thread::sleep(Duration::from_micros(fastrand::u64(5_000..15_000)));
    }
}
