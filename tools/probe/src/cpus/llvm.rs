//! Builds `ask.cpp` against the libLLVM beside an opt, and puts questions to it.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use costlit_subtarget::Target;

const SOURCE: &str = include_str!("ask.cpp");

pub(crate) type Names = BTreeSet<String>;

pub(crate) struct Llvm {
    release: u32,
    program: PathBuf,
    child: Child,
    output: BufReader<ChildStdout>,
}

/// The lines of one answer.
pub(crate) struct Answer(pub(crate) Vec<String>);

impl Answer {
    /// The rest of the line that starts with the word `key`.
    pub(crate) fn field(&self, key: &str) -> Option<&str> {
        self.0.iter().find_map(|line| {
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            (word == key).then_some(rest)
        })
    }

    /// The subtarget's features, unless LLVM refused to make it.
    pub(crate) fn features(&self) -> Option<Names> {
        Some(
            self.field("features")?
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
        )
    }
}

impl Llvm {
    pub(crate) fn start(opt: &Path, include: &[PathBuf]) -> Result<Self> {
        let opt =
            fs::canonicalize(opt).with_context(|| format!("cannot find {}", opt.display()))?;
        let release = release_of(&opt)?;
        let prefix = opt
            .ancestors()
            .nth(2)
            .context("opt is not in a bin folder")?;
        let program = build(prefix, release, include)?;
        let (child, output) = spawn(&program)?;
        Ok(Self {
            release,
            program,
            child,
            output,
        })
    }

    pub(crate) fn release(&self) -> u32 {
        self.release
    }

    /// A crash is an answer too: it ends with the line `crash`.
    pub(crate) fn ask(&mut self, fields: &[&str]) -> Result<Answer> {
        let input = self.child.stdin.as_mut().context("no pipe to LLVM")?;
        input.write_all((fields.join("\t") + "\n").as_bytes())?;
        let mut lines = Vec::new();
        for line in (&mut self.output).lines() {
            match line? {
                line if line == "end" => return Ok(Answer(lines)),
                line => lines.push(line),
            }
        }
        self.child.wait()?;
        (self.child, self.output) = spawn(&self.program)?;
        lines.push("crash".to_owned());
        Ok(Answer(lines))
    }

    pub(crate) fn subtarget(&mut self, triple: &str, cpu: &str, features: &str) -> Result<Answer> {
        self.ask(&["subtarget", triple, cpu, features])
    }
}

fn spawn(program: &Path) -> Result<(Child, BufReader<ChildStdout>)> {
    let mut child = Command::new(program)
        .args(Target::all().map(|target| target.to_string().replace('-', "")))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let output = child.stdout.take().context("no pipe from LLVM")?;
    Ok((child, BufReader::new(output)))
}

fn release_of(opt: &Path) -> Result<u32> {
    let output = Command::new(opt)
        .arg("--version")
        .output()
        .with_context(|| format!("cannot run {}", opt.display()))?;
    let text = String::from_utf8_lossy(&output.stdout);
    let major = text
        .split_once("LLVM version ")
        .and_then(|(_, rest)| rest.split('.').next());
    major
        .and_then(|major| major.parse().ok())
        .with_context(|| format!("{} prints no LLVM version", opt.display()))
}

/// The program is kept beside this one, since it takes seconds to compile.
fn build(prefix: &Path, release: u32, include: &[PathBuf]) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    (SOURCE, prefix, include).hash(&mut hasher);
    let program =
        env::current_exe()?.with_file_name(format!("ask-llvm-{release}-{:x}", hasher.finish()));
    if program.exists() {
        return Ok(program);
    }
    let folder = tempfile::tempdir_in(program.parent().context("no folder to build in")?)?;
    let (source, built) = (folder.path().join("ask.cpp"), folder.path().join("ask"));
    fs::write(&source, SOURCE)?;
    let libraries = prefix.join("lib");
    let mut compiler = Command::new(env::var_os("CXX").unwrap_or_else(|| "c++".into()));
    compiler
        .args(["-std=c++17", "-w", "-fno-rtti", "-fno-access-control"])
        .arg(format!("-DRELEASE={release}"));
    for headers in include.iter().chain([&prefix.join("include")]) {
        compiler.arg("-I").arg(headers);
    }
    compiler
        .arg(&source)
        .arg("-o")
        .arg(&built)
        .arg(libraries.join(format!("libLLVM-{release}.so")));
    compiler
        .args([
            "-ldl",
            "-Wl,--allow-shlib-undefined",
            "-Xlinker",
            "-rpath",
            "-Xlinker",
        ])
        .arg(&libraries);
    let status = compiler
        .status()
        .context("cannot run the C++ compiler; set CXX")?;
    ensure!(
        status.success(),
        "cannot build against LLVM {release}; name its headers with --include"
    );
    fs::rename(built, &program)?;
    Ok(program)
}
