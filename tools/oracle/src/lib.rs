//! Asks a real opt for costs, and keeps its answers on disk.
//!
//! opt numbers every function and declaration of a module anew for each function that it prints,
//! so its time is quadratic in their count: keep a module under about 500 functions, and name
//! every value.

mod answers;
mod cache;
pub mod early;
mod pieces;

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

pub use answers::{Answers, Cost, Function, Kind, Line};
use cache::Cache;
pub use cache::cache_folder;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// opt refused the flags or the IR. Holds what it printed.
    #[error("opt rejected its input: {}", .0.trim_end())]
    Rejected(String),
    /// opt died of a signal or a fatal error. Holds what it printed.
    #[error("opt crashed: {}", last_lines(.0))]
    Crashed(String),
    #[error("cannot understand opt's output: {0}")]
    Unreadable(String),
    #[error("cannot run {}: {source}", opt.display())]
    Io { opt: PathBuf, source: io::Error },
}

/// A real opt. It may be shared between threads.
#[derive(Debug)]
pub struct Oracle {
    opt: PathBuf,
    version: String,
    release: u32,
    cache: Cache,
}

impl Oracle {
    /// Takes the path of an opt, or of the folder that holds one.
    pub fn new(opt: impl AsRef<Path>) -> Result<Self> {
        Self::with_cache(opt, &cache_folder())
    }

    /// Like [`Self::new`], but keeps the answers under another folder.
    pub fn with_cache(opt: impl AsRef<Path>, folder: &Path) -> Result<Self> {
        let mut opt = opt.as_ref().to_owned();
        if opt.is_dir() {
            opt.push("opt");
        }
        let banner = spawn(&opt, &["--version".to_owned()], b"")?;
        let version = banner
            .split_once("LLVM version ")
            .and_then(|(_, rest)| rest.split_whitespace().next())
            .unwrap_or_default();
        let Some(Ok(release)) = version.split('.').next().map(str::parse) else {
            return Err(Error::Unreadable(banner));
        };
        // A vendor's build may answer differently from the plain one of the same version.
        let vendor = banner.split_whitespace().next().unwrap_or_default();
        Ok(Self {
            cache: Cache::new(folder.join(format!("{vendor}-{version}"))),
            version: version.to_owned(),
            opt,
            release,
        })
    }

    /// The major version, such as 22.
    pub fn release(&self) -> u32 {
        self.release
    }

    /// The whole version, such as `22.1.2`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// All four costs of every instruction. `args` holds flags such as `-mtriple`, and no pass.
    pub fn costs(&self, args: &[String], ir: impl AsRef<[u8]>) -> Result<Answers> {
        self.costs_in(&Kind::ALL, args, ir)
    }

    /// Like [`Self::costs`], but kinds outside `kinds` may be left [`Cost::Unknown`], which saves a
    /// run for each on the old releases.
    pub fn costs_in(
        &self,
        kinds: &[Kind],
        args: &[String],
        ir: impl AsRef<[u8]>,
    ) -> Result<Answers> {
        let report =
            |kind: &str| self.report(&[args, &[format!("-cost-kind={kind}")]].concat(), &ir);
        if self.prints_all_kinds() {
            return Answers::parse(&report("all")?, Kind::Throughput);
        }
        let mut answers = Answers::default();
        for &kind in kinds {
            answers.merge(Answers::parse(&report(kind.flag())?, kind)?, kind);
        }
        Ok(answers)
    }

    /// The text of the cost report. Adds the release's cost printer unless `args` names one.
    pub fn report(&self, args: &[String], ir: impl AsRef<[u8]>) -> Result<String> {
        if args.iter().any(|arg| arg.contains("cost-model")) {
            return self.run(args, ir);
        }
        self.run(&[&self.printer_args(), args].concat(), ir)
    }

    /// The flags that make this release print costs.
    pub fn printer_args(&self) -> [String; 2] {
        let words = if self.is_legacy() {
            ["-cost-model", "-analyze"]
        } else {
            ["-passes=print<cost-model>", "-disable-output"]
        };
        words.map(str::to_owned)
    }

    /// What opt prints on both streams when it is given just `args`, and `ir` as its input.
    pub fn run(&self, args: &[String], ir: impl AsRef<[u8]>) -> Result<String> {
        let ir = ir.as_ref();
        self.cache
            .get_or_insert(args, ir, || spawn(&self.opt, args, ir))
    }

    /// Whether it has `-cost-kind=all`.
    pub fn prints_all_kinds(&self) -> bool {
        self.release >= 21
    }

    fn is_legacy(&self) -> bool {
        self.release <= 14
    }
}

fn spawn(opt: &Path, args: &[String], input: &[u8]) -> Result<String> {
    let (code, output) = capture(opt, args, input).map_err(|source| Error::Io {
        opt: opt.to_owned(),
        source,
    })?;
    match code {
        Some(0) => Ok(output),
        Some(1) if !output.contains("LLVM ERROR:") => Err(Error::Rejected(output)),
        _ => Err(Error::Crashed(output)),
    }
}

/// Both streams go to one file, which keeps their order and cannot fill up as a pipe can.
fn capture(opt: &Path, args: &[String], input: &[u8]) -> io::Result<(Option<i32>, String)> {
    let (mut stdin, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input)?;
    stdin.rewind()?;
    let status = Command::new(opt)
        .args(args)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(stdin)
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?)
        .status()?;
    let mut bytes = Vec::new();
    output.rewind()?;
    output.read_to_end(&mut bytes)?;
    Ok((status.code(), String::from_utf8_lossy(&bytes).into_owned()))
}

/// The end of a report, before any stack dump.
fn last_lines(output: &str) -> String {
    let report = output.split("PLEASE submit").next().unwrap_or(output);
    let lines: Vec<&str> = report.lines().collect();
    lines[lines.len().saturating_sub(2)..].join("\n")
}
