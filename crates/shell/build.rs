//! Compiles `preload/`, which the binary carries. Cargo cannot yet build a library to be embedded.

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=preload");
    println!("cargo::rustc-check-cfg=cfg(embedded, has_fork_server)");
    let target = env::var("TARGET")?;
    if !(target.starts_with("x86_64-") && target.ends_with("-linux-gnu")) {
        return Ok(());
    }
    let library = Path::new(&env::var("OUT_DIR")?).join("preload.so");
    // It gets none of RUSTFLAGS: a profiler or a static libc has no place in another's program.
    let mut rustc = Command::new(env::var("RUSTC")?);
    rustc
        .args(["preload/lib.rs", "--crate-name=preload", "--edition=2024"])
        .args(["--crate-type=cdylib", "--cfg=embedded", "--target", &target])
        .args(["-Cpanic=abort", "-Copt-level=s", "-Clto", "-Cstrip=symbols"])
        .arg("-o")
        .arg(&library);
    if let Some(linker) = env::var_os("RUSTC_LINKER") {
        rustc.arg(OsString::from_iter(["-Clinker=".into(), linker]));
    }
    // A linker that only RUSTFLAGS names is missing here. That must not cost the user all the rest.
    match rustc.status()?.success() {
        true => println!("cargo::rustc-cfg=has_fork_server"),
        false => {
            println!("cargo::warning=preload/ did not build, so `--builtin loader` will do nothing")
        }
    }
    Ok(())
}
