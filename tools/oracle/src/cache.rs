//! opt's answers on disk, one file for each run.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use xxhash_rust::xxh3::Xxh3;

use crate::{Error, Result};

/// The first character of an entry says how the run ended.
const SUCCEEDED: char = '+';
const REJECTED: char = '-';
const CRASHED: char = '!';

#[derive(Debug)]
pub(crate) struct Cache {
    folder: PathBuf,
}

/// The folder under which the project's tools keep what real tools have answered.
pub fn cache_folder() -> PathBuf {
    env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .unwrap_or_else(env::temp_dir)
        .join("costlit-oracle")
}

impl Cache {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(crate) fn get_or_insert(
        &self,
        args: &[String],
        input: &[u8],
        run: impl FnOnce() -> Result<String>,
    ) -> Result<String> {
        let path = self.path(args, input);
        if let Some(outcome) = read(&path) {
            return outcome;
        }
        let outcome = run();
        let (mark, text) = match &outcome {
            Ok(text) => (SUCCEEDED, text),
            Err(Error::Rejected(text)) => (REJECTED, text),
            // A run that was killed from outside prints neither, and may succeed next time.
            Err(Error::Crashed(text))
                if text.contains("Stack dump") || text.contains("LLVM ERROR:") =>
            {
                (CRASHED, text)
            }
            Err(_) => return outcome,
        };
        // A cache that cannot be written only costs time.
        let _ = write(&path, mark, text);
        outcome
    }

    fn path(&self, args: &[String], input: &[u8]) -> PathBuf {
        let mut hasher = Xxh3::new();
        for part in args.iter().map(String::as_bytes).chain([input]) {
            hasher.update(part);
            hasher.update(&[0]);
        }
        let hash = format!("{:032x}", hasher.digest128());
        self.folder.join(&hash[..2]).join(&hash[2..])
    }
}

fn read(path: &Path) -> Option<Result<String>> {
    let mut text = fs::read_to_string(path)
        .ok()
        .filter(|text| !text.is_empty())?;
    match text.remove(0) {
        SUCCEEDED => Some(Ok(text)),
        REJECTED => Some(Err(Error::Rejected(text))),
        CRASHED => Some(Err(Error::Crashed(text))),
        _ => None,
    }
}

fn write(path: &Path, mark: char, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    write!(file, "{mark}{text}")?;
    file.persist(path)?;
    Ok(())
}
