//! Runs the real FileCheck, and keeps its answers on disk.

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use costlit_filecheck_differential::{CHECK_FILE, Case};
use rustc_hash::{FxBuildHasher, FxHashMap};
use tempfile::TempDir;
use wait_timeout::ChildExt;

const TIMEOUT: Duration = Duration::from_secs(5);

/// The status that stands for a crash or a hang.
pub(crate) const NO_ANSWER: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Answer {
    pub(crate) status: u8,
    /// A hash of standard error.
    pub(crate) text: u64,
}

impl Answer {
    pub(crate) fn new(status: u8, stderr: &[u8]) -> Self {
        Self {
            status,
            text: FxBuildHasher.hash_one(stderr),
        }
    }
}

pub(crate) struct RealFileCheck {
    program: PathBuf,
    folder: TempDir,
    answers: FxHashMap<u64, Answer>,
    /// Has a line for each answer: the case's hash, the status and the text's hash.
    cache: File,
}

impl RealFileCheck {
    pub(crate) fn new(program: &Path) -> Result<Self> {
        let cannot_run = || format!("cannot run {}", program.display());
        let program = program.canonicalize().with_context(cannot_run)?;
        let version = Command::new(&program)
            .arg("--version")
            .output()
            .with_context(cannot_run)?;
        let folder = costlit_oracle::cache_folder().join("filecheck");
        let path = folder.join(format!(
            "{:016x}.txt",
            FxBuildHasher.hash_one(version.stdout)
        ));
        let cache = fs::create_dir_all(&folder)
            .and_then(|()| File::options().create(true).append(true).open(&path))
            .with_context(|| format!("cannot write {}", path.display()))?;
        let answers = fs::read_to_string(&path)?
            .lines()
            .filter_map(parse_answer)
            .collect();
        Ok(Self {
            program,
            folder: tempfile::tempdir()?,
            answers,
            cache,
        })
    }

    pub(crate) fn answer(&mut self, case: &Case) -> Result<Answer> {
        let key = FxBuildHasher.hash_one(case);
        if let Some(&answer) = self.answers.get(&key) {
            return Ok(answer);
        }
        let (status, stderr) = self.run(case)?;
        let answer = Answer::new(status, &stderr);
        self.cache
            .write_all(format!("{key} {status} {}\n", answer.text).as_bytes())?;
        self.answers.insert(key, answer);
        Ok(answer)
    }

    /// The exit status and standard error.
    pub(crate) fn run(&self, case: &Case) -> Result<(u8, Vec<u8>)> {
        let [check, input, stderr] =
            [CHECK_FILE, "input", "stderr"].map(|name| self.folder.path().join(name));
        // Some file systems flush a file that is truncated, so each is made anew.
        for path in [&check, &input, &stderr] {
            let _ = fs::remove_file(path);
        }
        fs::write(check, &case.check)?;
        fs::write(&input, &case.input)?;
        let mut child = Command::new(&self.program)
            .arg(CHECK_FILE)
            .args(&case.flags)
            .current_dir(&self.folder)
            .env_remove("FILECHECK_OPTS")
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .stdin(File::open(input)?)
            .stdout(Stdio::null())
            .stderr(File::create(&stderr)?)
            .spawn()?;
        let status = child.wait_timeout(TIMEOUT)?;
        if status.is_none() {
            child.kill()?;
            child.wait()?;
        }
        let status = status.and_then(|status| u8::try_from(status.code()?).ok());
        let text =
            fs::read(stderr)?.replace(self.program.as_os_str().as_encoded_bytes(), "FileCheck");
        Ok((status.unwrap_or(NO_ANSWER), text))
    }
}

fn parse_answer(line: &str) -> Option<(u64, Answer)> {
    let mut fields = line.split(' ');
    let key = fields.next()?.parse().ok()?;
    Some((
        key,
        Answer {
            status: fields.next()?.parse().ok()?,
            text: fields.next()?.parse().ok()?,
        },
    ))
}
