//! Lets two runs in one tree take turns at a test's `%t`, without leaving a file for it.
//!
//! The lock is on one byte of the folder that holds `%t`. A folder can only have shared locks, so a
//! run takes one and then looks whether it is alone.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};

use std::path::Path;
use std::thread;
use std::time::Duration;

use costlit_shell::platform;

/// Waits until no other run is using the test's `%t`, and keeps others off while the file is open.
/// A file system that cannot lock does not stop the test.
pub(crate) fn lock_temporaries(temp_base: &Path) -> Option<File> {
    let folder = File::open(temp_base.parent()?).ok()?;
    let mut hasher = DefaultHasher::new();
    temp_base.file_name().hash(&mut hasher);
    let byte = (hasher.finish() >> 34) as u32;
    while !platform::lock_byte_alone(&folder, byte)? && !platform::is_interrupted() {
        // Two runs that came at once must not come back at once.
        thread::sleep(Duration::from_micros(fastrand::u64(5_000..15_000)));
    }
    Some(folder)
}
