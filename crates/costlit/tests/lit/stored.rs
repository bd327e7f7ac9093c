//! What users stored with a release opens in every later one. Each release adds a folder to
//! `tests/stored`, and nothing in an earlier folder is ever changed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

fn releases() -> Vec<PathBuf> {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let entries = fs::read_dir(stored).unwrap();
    let releases: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

fn copy_of(release: &Path) -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    for entry in fs::read_dir(release).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        sandbox.write(&name, fs::read(entry.path()).unwrap());
    }
    sandbox
}

#[test]
fn a_stored_suite_passes_and_is_up_to_date() {
    for release in releases() {
        let sandbox = copy_of(&release);
        sandbox.lit(".").exits(0).says("(100.00%)");
        sandbox
            .run("update --check .")
            .exits(0)
            .says("1 up to date");
    }
}

#[test]
fn a_stored_baseline_still_guards_its_functions() {
    for release in releases() {
        let sandbox = copy_of(&release);
        let compare = "cost generated.ll --target x86_64 --cpu haswell --baseline baseline.json";
        sandbox.run(compare).exits(0);
        let dearer = sandbox.read("generated.ll").replace("= add", "= udiv");
        sandbox.write("generated.ll", dearer);
        sandbox.run(compare).exits(1).says("sum");
    }
}
