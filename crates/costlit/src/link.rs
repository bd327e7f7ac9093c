//! `costlit link`: links by which this program stands in for LLVM's.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, iter};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_checker::standalone;
use costlit_shell::quote;

/// Make FileCheck, lit, not, count and split-file links to this program
#[derive(Parser)]
#[command(
    name = "costlit link",
    after_help = "Example:\n  costlit link ~/.local/bin"
)]
pub(crate) struct Flags {
    /// The folder for the links; it is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    let flags = Flags::parse_from(iter::once("costlit link".into()).chain(args));
    crate::exit_with(link_all(&flags.folder).map(|()| ExitCode::SUCCESS))
}

fn link_all(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let problems: Vec<String> = standalone::TOOLS
        .into_iter()
        .map(|name| (name, standalone::link(folder, name)))
        .chain([("lit", write_launcher(&folder.join("lit")))])
        .filter_map(|(name, outcome)| Some(format!("{name}: {}", outcome.err()?)))
        .collect();
    ensure!(
        problems.is_empty(),
        "in {}, these were left as they are:\n  {}",
        folder.display(),
        problems.join("\n  ")
    );
    Ok(())
}

/// LLVM's CMake runs its lit as `python3 lit`, so this link is a script that both sh and Python read.
fn write_launcher(path: &Path) -> io::Result<()> {
    let this = fs::canonicalize(env::current_exe()?)?;
    let program = this.to_str();
    let program = program.ok_or_else(|| io::Error::other("costlit's own path is not UTF-8"))?;
    let bytes = program.bytes().map(|byte| match byte {
        b'"' | b'\\' | ..b' ' | b'~'.. => format!("\\x{byte:02x}"),
        plain => char::from(plain).into(),
    });
    let script = format!(
        "#!/bin/sh\n\
         \"\"\":\"\n\
         exec {} lit \"$@\"\n\
         \"\"\"\n\
         import os, sys\n\
         os.environ.setdefault(\"COSTLIT_PYTHON\", sys.executable)\n\
         os.execv(b\"{}\", [\"costlit\", \"lit\", *sys.argv[1:]])\n",
        quote(program),
        bytes.collect::<String>(),
    );
    if fs::canonicalize(path).is_ok_and(|target| target == this) && path.is_symlink() {
        fs::remove_file(path)?;
    } else if costlit_shell::read_file(path).is_ok_and(|text| text == script.as_bytes()) {
        return Ok(());
    }
    let mut options = fs::OpenOptions::new();
    let mut file = options
        .write(true)
        .create_new(true)
        .mode(0o777)
        .open(path)?;
    file.write_all(script.as_bytes())
}
