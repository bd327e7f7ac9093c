//! `cargo xtask fuzz`: builds the instrumented program and runs it on one target.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use costlit_fuzz::{Target, root};

const USAGE: &str = "\
usage: cargo xtask fuzz TARGET --seconds N [libFuzzer's flags]

The targets are ir, bitcode, checks, regex, shell, run-lines, costs and report.";

fn main() -> Result<ExitCode> {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let [name, "--seconds", seconds, ref engine_flags @ ..] = args[..] else {
        bail!(USAGE);
    };
    let target: Target = name.parse().context(USAGE)?;
    let seconds: u32 = seconds.parse().context(USAGE)?;
    let folder = root().join("target/fuzz").join(name);
    let seeds = write_seeds(target, &folder.join("seeds"))?;
    let (grown, finds) = (folder.join("grown"), folder.join("finds"));
    fs::create_dir_all(&grown)?;
    fs::create_dir_all(&finds)?;
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .current_dir(root())
        .env("COSTLIT_FUZZ_TARGET", name)
        .args(["run", "--quiet", "--package=costlit-fuzz"])
        .args(["--features=engine", "--bin=costlit-fuzz-engine"])
        .args([
            "--config=tools/fuzz/engine.toml",
            "--target=host-tuple",
            "--",
        ])
        .args([grown, seeds])
        .args([
            "-max_len=8192",
            "-len_control=20",
            "-timeout=30",
            "-print_final_stats=1",
        ])
        .arg(format!("-max_total_time={seconds}"))
        .arg(format!("-artifact_prefix={}/", finds.display()))
        .args(engine_flags)
        .status()
        .context("cannot run cargo")?;
    Ok(ExitCode::from(u8::from(!status.success())))
}

fn write_seeds(target: Target, folder: &Path) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    for (number, seed) in target.seeds().iter().enumerate() {
        fs::write(folder.join(number.to_string()), seed)?;
    }
    Ok(folder.to_owned())
}
