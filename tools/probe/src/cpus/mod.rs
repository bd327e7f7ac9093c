//! `cargo xtask probe cpus`: measures the data files of `costlit-subtarget` with a real LLVM.

mod compare;
mod llvm;
mod ptx;
mod rows;
mod tables;
mod triples;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use costlit_subtarget::{Catalog, Release, Target};

use crate::files::{home, store};
use llvm::Llvm;
use tables::Tables;

#[derive(Args)]
pub(crate) struct Arguments {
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

pub(crate) fn run(arguments: &Arguments) -> Result<bool> {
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
    let folder = format!(
        "../../crates/subtarget/data/llvm-{}/{}",
        llvm.release(),
        target.folder()
    );
    let mut up_to_date = true;
    for (name, text) in files {
        up_to_date &= store(&home().join(&folder).join(name), &text, check)?;
    }
    Ok(up_to_date || !check)
}
