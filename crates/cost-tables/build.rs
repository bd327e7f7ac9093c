//! Lists the files under `data/`, so that adding one needs no change to the code.

use std::error::Error;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data");
    let data = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("data");
    let mut files = Vec::new();
    collect(&data, &mut files)?;
    files.sort();

    let mut list = String::from("&[\n");
    for file in files {
        let name = file
            .strip_prefix(&data)?
            .to_string_lossy()
            .replace('\\', "/");
        if name.ends_with(".rows") || name.ends_with(".facts") {
            writeln!(list, "({name:?}, include_str!({file:?})),")?;
        }
    }
    fs::write(
        Path::new(&env::var("OUT_DIR")?).join("files.rs"),
        list + "]",
    )?;
    Ok(())
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, files)?;
        } else {
            files.push(path);
        }
    }
    Ok(())
}
