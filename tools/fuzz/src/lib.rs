//! What is fuzzed, where its seeds come from, and how they are mutated. See `docs/limits.md`.

mod instructions;
mod mutate;
mod seeds;
mod targets;

use std::path::Path;

pub use instructions::{functions_of_type, machines};
pub use mutate::mutate_words;
pub use targets::{Target, price_all};

/// The project's root folder.
pub fn root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).unwrap_or(package)
}
