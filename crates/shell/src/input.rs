//! Reads whole files and streams, up to [`MAX_BYTES`].

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::MAX_BYTES;

/// The size of a pipe's buffer, so that a short stream takes one read.
const PIPE_BYTES: u64 = 64 << 10;

/// Reads a file, and refuses one that is too large or has no end.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_to_limit(file, length)
}

/// Reads this process's standard input, with the limit of [`read_file`].
pub fn read_stdin() -> io::Result<Vec<u8>> {
    read_to_limit(io::stdin(), PIPE_BYTES)
}

fn read_to_limit(source: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_BYTES as u64;
    if expected < limit {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(expected as usize + 1)?;
        source.take(limit).read_to_end(&mut bytes)?;
        if bytes.len() < MAX_BYTES {
            return Ok(bytes);
        }
    }
    let message = format!("larger than the limit of {} MiB", MAX_BYTES >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}
