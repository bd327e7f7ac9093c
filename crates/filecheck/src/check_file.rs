//! A check file, prepared once for many runs.

/// A check file that is scanned once and then shared between runs and threads.
#[derive(Debug)]
pub struct CheckFile {
    _text: Vec<u8>,
}

impl CheckFile {
    /// Prepares `text` for runs that each use some of `prefixes`.
    pub fn new(text: &[u8], _prefixes: &[impl AsRef<str>]) -> Self {
        Self {
            _text: text.to_vec(),
        }
    }
}
