//! Links an optimized build statically where that works. As FileCheck, the program spends most of
//! its time starting up, and half of that goes to the dynamic loader.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// The shared libraries that rustc names to the linker.
const SYSTEM_LIBRARIES: [&str; 7] = ["c", "dl", "gcc_s", "m", "pthread", "rt", "util"];
/// A linker script that stands in for each of them.
const ARCHIVES: &str = "GROUP(-l:libc.a -l:libm.a -l:libgcc.a -l:libgcc_eh.a)\n";
/// The standard library uses these only if they are linked in. Without the first, it starts
/// programs by a full fork.
const OPTIONAL_FUNCTIONS: [&str; 2] = ["posix_spawn_file_actions_addchdir_np", "statx"];
/// Does what a static link is most likely to break.
const TRIAL: &str = "fn main() { assert!(std::thread::spawn(|| panic!()).join().is_err()) }";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=COSTLIT_LINK");
    let variable = |name| env::var(name).unwrap_or_default();
    let is_plain_linux = variable("TARGET").ends_with("-linux-gnu")
        && variable("TARGET") == variable("HOST")
        && variable("RUSTC_LINKER").is_empty()
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if !is_plain_linux || variable("PROFILE") != "release" || variable("COSTLIT_LINK") == "dynamic"
    {
        return Ok(());
    }
    let folder = PathBuf::from(variable("OUT_DIR"));
    let flags = static_flags(&folder)?;
    if passes_trial(&variable("RUSTC"), &flags, &folder)? {
        for flag in flags {
            println!("cargo::rustc-link-arg-bins={flag}");
        }
    }
    Ok(())
}

/// A package cannot ask for `crt-static`, so the linker is led to the archives by other means.
fn static_flags(folder: &Path) -> io::Result<Vec<String>> {
    for library in SYSTEM_LIBRARIES {
        fs::write(folder.join(format!("lib{library}.so")), ARCHIVES)?;
    }
    let mut flags = vec![
        "-static".to_owned(),
        "-no-pie".to_owned(),
        format!("-L{}", folder.display()),
    ];
    flags.extend(OPTIONAL_FUNCTIONS.map(|name| format!("-Wl,--undefined={name}")));
    Ok(flags)
}

fn passes_trial(rustc: &str, flags: &[String], folder: &Path) -> io::Result<bool> {
    let (source, program) = (folder.join("trial.rs"), folder.join("trial"));
    fs::write(&source, TRIAL)?;
    let own_flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let mut build = Command::new(rustc);
    build.arg(&source).arg("-o").arg(&program);
    build.args(own_flags.split('\x1f').filter(|flag| !flag.is_empty()));
    build.args(flags.iter().map(|flag| format!("-Clink-arg={flag}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|it| it.status.success());
    Ok(succeeds(&mut build) && succeeds(&mut Command::new(program)))
}
