//! WebAssembly, with 32-bit or 64-bit memories.

use super::{Arch, COMMON, Descriptor};
use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet, ObjectFormat, Os};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "WebAssembly",
    usual_triple: "wasm32-unknown-unknown",
    architectures: &[
        Arch::new("wasm32", 32).march("wasm32"),
        Arch::new("wasm64", 64).march("wasm64"),
    ],
    own_systems: &[Os::Wasi, Os::Emscripten],
    object_format: |_, _| Some(ObjectFormat::Wasm),
    has_tune_cpu: false,
    finish,
    ..COMMON
};

/// Proposals that contain another, which no switch can then turn off.
const CONTAINED: [(&str, &str); 3] = [
    ("bulk-memory", "bulk-memory-opt"),
    ("gc", "reference-types"),
    ("reference-types", "call-indirect-overlong"),
];

fn finish(
    catalog: &Catalog,
    _: &Defaults,
    _: &[String],
    features: &mut FeatureSet,
) -> Result<(), &'static str> {
    for (whole, part) in CONTAINED {
        if catalog.has(features, whole) {
            *features |= catalog.list(part).collect();
        }
    }
    Ok(())
}
