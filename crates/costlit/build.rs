//! Links the program so that it starts quickly: as FileCheck, most of its time is start-up.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    let is_plain_linux = variable("TARGET").ends_with("-linux-gnu")
        && variable("TARGET") == variable("HOST")
        && variable("RUSTC_LINKER").is_empty()
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if !is_plain_linux {
        return;
    }
    // At a fixed address, the loader has no pointers to patch, and so no pages to copy.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // With the unwinder built in, the loader has one library fewer to find and map.
    if has_static_unwinder() {
        println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");
    }
}

fn has_static_unwinder() -> bool {
    let answer = Command::new("cc")
        .arg("-print-file-name=libgcc_eh.a")
        .output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_file())
}
