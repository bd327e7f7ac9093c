//! `costlit link`: links by which this program stands in for LLVM's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, iter};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_checker::standalone;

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
        .chain(["lit"])
        .filter_map(|name| {
            standalone::link(folder, name)
                .err()
                .map(|error| format!("{name}: {error}"))
        })
        .collect();
    ensure!(
        problems.is_empty(),
        "in {}, these were left as they are:\n  {}",
        folder.display(),
        problems.join("\n  ")
    );
    Ok(())
}
