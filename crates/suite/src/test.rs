//! Suites and their tests.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Config, Policy, Shard};

/// The size of the largest test file.
pub const MAX_TEST_BYTES: u64 = 256 << 20;

#[derive(Debug)]
#[non_exhaustive]
pub struct Suite {
    pub name: String,
    pub source_root: PathBuf,
    /// Where tests run. Unless a Python config says otherwise, it is the source root.
    pub exec_root: PathBuf,
    pub policy: Policy,
    /// The config of the root folder.
    pub config: Arc<Config>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    pub suite: Arc<Suite>,
    /// The config of the test's folder.
    pub config: Arc<Config>,
    /// The file's absolute path.
    pub path: PathBuf,
    /// The path below the suite's root.
    pub path_in_suite: String,
    pub part: Part,
}

/// How much of its file a test is.
#[derive(Clone, Debug)]
pub enum Part {
    File,
    /// A shard of a GoogleTest program's cases, or all of them.
    Cases(Option<Shard>),
    /// Why a GoogleTest program could not list its cases.
    Unlisted(String),
    /// The number of a test that a Python format has found.
    Found(usize),
}

impl Test {
    /// The name in reports: `suite :: folder/file`.
    pub fn name(&self) -> String {
        [&self.config.name, " :: ", &self.path_in_suite].concat()
    }

    /// The folder that the test runs in.
    pub fn exec_folder(&self) -> PathBuf {
        let suite = &self.suite;
        let folder = self.path.parent().unwrap_or(&self.path);
        let below = folder.strip_prefix(&suite.source_root).unwrap_or(folder);
        suite
            .exec_root
            .components()
            .chain(below.components())
            .collect()
    }
}

/// Reads a test or a config, and refuses what cannot be one: a device, a huge file or UTF-16.
pub fn read_test(path: &Path) -> io::Result<Vec<u8>> {
    let refuse = |message: String| Err(io::Error::new(io::ErrorKind::InvalidData, message));
    let file = fs::metadata(path)?;
    if !file.is_file() {
        return refuse("it is not a regular file".into());
    } else if file.len() > MAX_TEST_BYTES {
        return refuse(format!(
            "it is larger than the limit of {} MiB",
            MAX_TEST_BYTES >> 20
        ));
    }
    let mut bytes = Vec::with_capacity(file.len() as usize + 1);
    File::open(path)?
        .take(MAX_TEST_BYTES)
        .read_to_end(&mut bytes)?;
    match costlit_text::refuse_utf16(&bytes) {
        Ok(()) => Ok(bytes),
        Err(cause) => refuse(cause.to_string()),
    }
}
