//! Text in, text out.

mod bitcode;
mod debug_info;
mod errors;
mod layout;
mod model;
mod mutation;
mod numbering;
mod printing;

use std::path::PathBuf;

use costlit_ir::{DataLayout, Module, Printer};
use costlit_release::Release;

/// Every instruction, a line each.
fn printed(module: &Module) -> String {
    let layout = DataLayout::parse(module.data_layout().unwrap_or("")).unwrap();
    let (mut printer, mut out) = (Printer::new(module, &layout), Vec::new());
    for inst in module
        .definitions()
        .flat_map(|function| function.instructions())
    {
        printer.instruction(inst.id(), &mut out);
        out.push(b'\n');
    }
    String::from_utf8(out).unwrap()
}

fn parse(source: &str) -> Module {
    Module::parse(source.as_bytes(), Release::Llvm22).unwrap_or_else(|error| panic!("{error}"))
}

fn two_threads() -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap()
}

/// Each `printing/NAME.RELEASE.ll`.
fn samples() -> Vec<(PathBuf, Release)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/printing")).unwrap();
    let mut paths: Vec<PathBuf> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let dialects = [
        (".12.ll", Release::Llvm12),
        (".14.ll", Release::Llvm14),
        (".22.ll", Release::Llvm22),
    ];
    let sample = |path: PathBuf| {
        let (_, dialect) = dialects
            .iter()
            .find(|(ending, _)| path.to_string_lossy().ends_with(ending))?;
        Some((path, *dialect))
    };
    paths.into_iter().filter_map(sample).collect()
}
