//! 32-bit Arm and Thumb.

use super::{Arch, COMMON, Descriptor, Place};
use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet, ObjectFormat};

const ARM: Arch = Arch::new("arm", 32).march("arm");
const ARM_BIG: Arch = Arch::new("armeb", 32).big_endian("arm");
const THUMB: Arch = Arch::new("thumb", 32).march("thumb");
const THUMB_BIG: Arch = Arch::new("thumbeb", 32).big_endian("thumb");

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "ARM",
    usual_triple: "armv7-linux-gnueabihf",
    architectures: &[THUMB, ARM, THUMB_BIG, ARM_BIG],
    versions: VERSIONS,
    read_versioned,
    object_format: |arch, _| arch.is_big_endian.then_some(ObjectFormat::Elf),
    has_tune_cpu: false,
    soft_float: Some(Place::Last),
    extra_cpu_warnings: [0, 2],
    finish,
    abi_layout,
    ..COMMON
};

const VERSIONS: &[&str] = &[
    "v4",
    "v4t",
    "v5t v5",
    "v5te v5e",
    "v5tej",
    "v6 v6j",
    "v6k v6hl",
    "v6kz v6z v6zk",
    "v6t2",
    "v6m v6sm",
    "v7a v7 v7l v7hl",
    "v7ve",
    "v7r",
    "v7m",
    "v7em",
    "v7s",
    "v7k",
    "v8a v8 v8l",
    "v8.1a",
    "v8.2a",
    "v8.3a",
    "v8.4a",
    "v8.5a",
    "v8.6a",
    "v8.7a",
    "v8.8a",
    "v8.9a",
    "v9a v9",
    "v9.1a",
    "v9.2a",
    "v9.3a",
    "v9.4a",
    "v9.5a",
    "v9.6a",
    "v9.7a",
    "v8r",
    "v8m.base",
    "v8m.main",
    "v8.1m.main",
];

fn read_versioned(word: &str) -> Option<(&'static Arch, &'static str)> {
    let (thumb, rest) = match word.strip_prefix("thumb") {
        Some(rest) => (true, rest),
        None => (false, word.strip_prefix("arm")?),
    };
    let without_order = rest.strip_prefix("eb").or_else(|| rest.strip_suffix("eb"));
    let version = usual_version(without_order.unwrap_or(rest))?;
    let arch = match (thumb || version == "v6m", without_order.is_some()) {
        (false, false) => &ARM,
        (false, true) => &ARM_BIG,
        (true, false) => &THUMB,
        (true, true) => &THUMB_BIG,
    };
    Some((arch, version))
}

/// The usual name of a version, or an empty one where LLVM accepts the spelling and ignores it.
fn usual_version(spelling: &str) -> Option<&'static str> {
    let known = VERSIONS
        .iter()
        .find(|names| names.split(' ').any(|name| name == spelling));
    match (known, spelling.as_bytes()) {
        (Some(names), _) => names.split(' ').next(),
        (None, [] | [b'v', b'0'..=b'9', ..]) => Some(""),
        (None, _) => None,
    }
}

fn finish(
    catalog: &Catalog,
    defaults: &Defaults,
    _: &[String],
    features: &mut FeatureSet,
) -> Result<(), &'static str> {
    let mut needed = catalog.list(defaults.execute_only_needs);
    if catalog.has(features, "execute-only") && !needed.all(|feature| features.has(feature)) {
        return Err("Cannot generate execute-only code for this target");
    }
    if catalog.has(features, "noarm") && !catalog.has(features, "thumb-mode") {
        return Err(
            "the function uses ARM instructions, but the target does not support ARM mode execution",
        );
    }
    Ok(())
}

/// The ABI decides how 64-bit values and vectors are aligned.
fn abi_layout(layout: &str, abi: &str) -> Option<String> {
    let (alignments, stack) = match abi {
        "aapcs16" => ("i64:64", 128),
        _ if abi.starts_with("aapcs") => ("i64:64-v128:64:128", 64),
        _ if abi.starts_with("apcs") => ("f64:32:64-v64:32:64-v128:32:128", 32),
        _ => return None,
    };
    let (pointers, _) = layout.split_once("-Fi8-")?;
    Some(format!("{pointers}-Fi8-{alignments}-a:0:32-n32-S{stack}"))
}
