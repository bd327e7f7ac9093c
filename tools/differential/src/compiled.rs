//! Compares real compiler output: the C loops under `kernels/`, and this project's crates.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use costlit_oracle::{Oracle, cache_folder};
use costlit_subtarget::{Catalog, Release};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use crate::files::{self, Job};
use crate::generate::Subject;
use crate::{Common, Report, TargetName};

#[derive(clap::Args)]
pub(crate) struct ClangOptions {
    #[command(flatten)]
    pub(crate) common: Common,
    /// Compare bitcode instead of text
    #[arg(long)]
    bitcode: bool,
    /// A clang of the same release as opt, or for bitcode any from 14 to that
    #[arg(long, value_name = "PATH")]
    clang: PathBuf,
    /// Compile for this target alone
    #[arg(long)]
    target: Option<TargetName>,
}

#[derive(clap::Args)]
pub(crate) struct RustcOptions {
    #[command(flatten)]
    pub(crate) common: Common,
    /// Compare bitcode instead of text
    #[arg(long)]
    bitcode: bool,
    /// The project's libraries to compile
    #[arg(default_values = ["costlit-subtarget", "costlit-posix-regex", "costlit-cost-tables"])]
    packages: Vec<String>,
}

const VARIANTS: [&str; 4] = ["", "-g", "-ffast-math", "-g -ffast-math"];

pub(crate) fn run_clang(options: &ClangOptions, oracle: &Oracle) -> Result<Report> {
    let version = output_of(Command::new(&options.clang).arg("--version"))?;
    let kernels = files_in(&tool_folder().join("kernels"), "c")?;
    let form = if options.bitcode { "-c" } else { "-S" };
    let mut builds = Vec::new();
    let release = Release::from_number(oracle.release()).context("that release is not modelled")?;
    let targets = Catalog::all(release).map(|catalog| Some(catalog.target()));
    for target in targets.filter(|&target| options.target.is_none_or(|wanted| wanted.0 == target)) {
        let lines = Subject { release, target }.machines().lines();
        for (name, machine) in lines.filter_map(|line| line.strip_prefix("clang ")?.split_once(' '))
        {
            for variant in VARIANTS {
                let flags = format!("{machine} {variant} -O3 -nostdinc {form} -emit-llvm");
                builds.extend(
                    kernels
                        .iter()
                        .map(|kernel| (name, variant, flags.clone(), kernel)),
                );
            }
        }
    }
    let jobs = builds.par_iter().map(|(name, variant, flags, kernel)| {
        let path = compile(&options.clang, &version, flags, name, kernel)?;
        Ok(Job {
            group: format!("{name} {variant}"),
            path,
            args: Vec::new(),
        })
    });
    files::compare(
        &jobs.collect::<Result<Vec<_>>>()?,
        "machine",
        &options.common,
        oracle,
    )
}

/// The path of a kernel's IR, which is compiled unless it is in the cache.
fn compile(
    clang: &Path,
    version: &[u8],
    flags: &str,
    machine: &str,
    kernel: &Path,
) -> Result<PathBuf> {
    let header = fs::read(kernel.with_file_name("types.h"))?;
    let key = xxh3_128(&[version, flags.as_bytes(), &header, &fs::read(kernel)?].concat());
    let folder = cache_folder().join(format!("clang/{machine}-{:012x}", key >> 80));
    let name = Path::new(kernel.file_name().unwrap_or_default());
    let path = folder.join(name.with_extension(if flags.contains(" -S ") { "ll" } else { "bc" }));
    if !path.exists() {
        let mut command = Command::new(clang);
        command
            .args(flags.split_whitespace())
            .arg(kernel)
            .args(["-o", "-"]);
        let ir = output_of(&mut command)?;
        fs::create_dir_all(&folder)?;
        let partial = tempfile::NamedTempFile::new_in(&folder)?;
        fs::write(&partial, ir)?;
        partial.persist(&path)?;
    }
    Ok(path)
}

pub(crate) fn run_rustc(options: &RustcOptions, oracle: &Oracle) -> Result<Report> {
    let folder = tool_folder().join("../../target/differential");
    let (form, extension) = if options.bitcode {
        ("llvm-bc", "bc")
    } else {
        ("llvm-ir", "ll")
    };
    let mut jobs = Vec::new();
    for package in &options.packages {
        for (variant, level) in [("plain", "0"), ("debug", "2")] {
            let path = folder.join(format!("{package}-{variant}.{extension}"));
            // Only the package itself is optimised: its dependencies emit no IR here.
            let mut cargo =
                Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
            cargo.current_dir(tool_folder()).args([
                "rustc",
                "--quiet",
                "--lib",
                "--package",
                package,
            ]);
            cargo
                .arg("--target-dir")
                .arg(&folder)
                .env("CARGO_INCREMENTAL", "0");
            cargo.args([
                "--",
                "-Copt-level=3",
                "-Ccodegen-units=1",
                "-Cdebug-assertions=off",
            ]);
            cargo.args([
                format!("-Cdebuginfo={level}"),
                format!("--emit={form}={}", path.display()),
            ]);
            output_of(&mut cargo)?;
            jobs.push(Job {
                group: format!("{package} {variant}"),
                path,
                args: Vec::new(),
            });
        }
    }
    files::compare(&jobs, "crate", &options.common, oracle)
}

fn tool_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}

fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output.stdout)
}
