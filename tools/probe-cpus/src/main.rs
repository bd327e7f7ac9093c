//! `cargo xtask probe cpus`: measures the data files of `costlit-subtarget` with a real LLVM.

mod compare;
mod llvm;
mod rows;
mod tables;
mod triples;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use costlit_subtarget::{Catalog, Release, Target};

use llvm::Llvm;
use tables::Tables;

/// Measures the lists of CPUs, features and triple defaults with the libLLVM beside a real opt.
#[derive(Parser)]
#[command(name = "cargo xtask probe cpus")]
struct Arguments {
    /// The real opt
    #[arg(long, value_name = "PATH")]
    opt: PathBuf,
    /// A folder with the headers of the same release, if they are not installed beside opt
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Only this target, as its folders name it. One with no folder for the release yet is measured too
    #[arg(long)]
    target: Option<String>,
    /// Write nothing, and fail if a file is out of date
    #[arg(long)]
    check: bool,
    /// Measure nothing, and compare this many random requests a target with LLVM
    #[arg(long, value_name = "COUNT", conflicts_with = "check")]
    compare: Option<usize>,
    /// The seed of the random requests
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> Result<bool> {
    let mut llvm = Llvm::start(&arguments.opt, &arguments.include)?;
    let release = llvm.release();
    let catalog = |target| Catalog::get(Release::from_number(release)?, target);
    let is_wanted = |&target: &Target| match &arguments.target {
        Some(name) => name == target.folder(),
        None => catalog(target).is_some(),
    };
    let targets: Vec<Target> = Target::all().filter(is_wanted).collect();
    ensure!(
        !targets.is_empty(),
        "no such target is modelled for LLVM {release}"
    );

    let mut all_is_well = true;
    for target in targets {
        all_is_well &= match arguments.compare {
            Some(count) => {
                let catalog = catalog(target).context("measure the target first")?;
                compare::run(&mut llvm, catalog, count, arguments.seed)?
            }
            None => measure(&mut llvm, target, arguments.check)?,
        };
    }
    Ok(all_is_well)
}

fn measure(llvm: &mut Llvm, target: Target, check: bool) -> Result<bool> {
    let tables = Tables::measure(llvm, target)?;
    let files = [
        ("features.txt", tables.features_file()),
        ("cpus.txt", tables.cpus_file()),
        ("triples.txt", triples::file(llvm, target, &tables)?),
    ];
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut up_to_date = true;
    for (name, text) in files {
        let path = format!(
            "crates/subtarget/data/llvm-{}/{}/{name}",
            llvm.release(),
            target.folder()
        );
        if fs::read_to_string(root.join(&path)).is_ok_and(|old| old == text) {
            println!("{path}: up to date");
        } else if check {
            println!("{path}: out of date");
            up_to_date = false;
        } else {
            replace(&root.join(&path), &text).with_context(|| format!("cannot write {path}"))?;
            println!("{path}: written");
        }
    }
    Ok(up_to_date)
}

fn replace(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().context("no folder")?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path)?;
    Ok(())
}
