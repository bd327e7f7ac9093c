//! Runs the recipe of `docs/ci.md` on a Cargo project.

use std::fs;

use crate::{Shell, docs};

const MANIFEST: &str = "\
[package]
name = 'demo'
edition = '2024'
[profile.release]
lto = true
[workspace]
";
const LIBRARY: &str = "\
#[inline(never)]
pub fn scale(out: &mut [f32], samples: &[f32]) {
    for (out, sample) in out.iter_mut().zip(samples) {
        // CHECK
        *out += sample * 0.5;
    }
}
";

#[test]
fn the_recipe_catches_a_lost_vectorization() {
    let page = fs::read_to_string(docs().join("ci.md")).unwrap();
    let (_, section) = page
        .split_once("## A cost budget for a Cargo project")
        .unwrap();
    let (recipe, _) = section
        .split_once("```sh\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap();
    let shell = Shell::new();
    shell.run("mkdir src");
    shell.write("Cargo.toml", MANIFEST);
    shell.write("src/lib.rs", LIBRARY);
    let check = format!("set -e; unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS; {recipe}");
    let save = format!("{check}\n").replace(
        "--baseline costs.json --tolerance 5%,2",
        "--save-baseline costs.json",
    );
    shell.expect(&save, 0, "main vector loop");
    shell.expect(&check, 0, "1 unchanged");
    shell.write(
        "src/lib.rs",
        &LIBRARY.replace("// CHECK", "assert!(*sample >= 0.0);"),
    );
    shell.expect(&check, 1, "lost vectorization");
}
