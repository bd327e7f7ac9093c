//! Lists the files under `data/`, so that adding one needs no change to the code.

use std::error::Error;
use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs};

#[path = "src/data_folder.rs"]
mod data_folder;

fn main() -> Result<(), Box<dyn Error>> {
    if cfg!(feature = "live") {
        println!("cargo::rerun-if-changed=build.rs");
        return Ok(());
    }
    println!("cargo::rerun-if-changed=data");
    let data = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("data");
    let mut list = String::from("&[\n");
    for name in data_folder::names(&data)? {
        writeln!(list, "({name:?}, include_str!({:?})),", data.join(&name))?;
    }
    let output = Path::new(&env::var("OUT_DIR")?).join("files.rs");
    Ok(fs::write(output, list + "]")?)
}
