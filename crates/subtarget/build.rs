//! Lists the folders `data/llvm-N/TARGET/`, so that adding one needs no change to the code.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data");
    let data = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("data");
    let mut sources = Vec::new();
    for release in fs::read_dir(data)? {
        let release = release?;
        let name = release.file_name().to_string_lossy().into_owned();
        let Some(number) = name.strip_prefix("llvm-") else {
            continue;
        };
        for target in fs::read_dir(release.path())? {
            let folder = target?.path();
            let files = ["features.txt", "cpus.txt", "triples.txt"]
                .map(|file| format!("include_str!({:?})", folder.join(file)));
            if let Some(name) = folder.file_name().filter(|_| folder.is_dir()) {
                sources.push(format!(
                    "Source::new(Release::Llvm{number}, {name:?}, [{}])",
                    files.join(", ")
                ));
            }
        }
    }
    sources.sort();
    let list = format!(
        "pub(crate) static SOURCES: [Source; {}] = [{}];",
        sources.len(),
        sources.join(",\n")
    );
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("sources.rs"),
        list,
    )?)
}
