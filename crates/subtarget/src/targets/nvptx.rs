//! NVIDIA's GPUs, through PTX.

use super::{Arch, COMMON, Descriptor};
use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet, ObjectFormat, Os, Subtarget, Triple};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "NVPTX",
    usual_triple: "nvptx64-nvidia-cuda",
    architectures: &[
        Arch::new("nvptx64", 64).march("nvptx64"),
        Arch::new("nvptx", 32).march("nvptx"),
    ],
    own_systems: &[Os::Cuda, Os::Nvcl],
    object_format: |_, _| Some(ObjectFormat::Elf),
    has_function_subtargets: false,
    has_tune_cpu: false,
    finish,
    abi_layout,
    ..COMMON
};

/// The version of PTX where neither a feature nor the GPU asks for one.
const USUAL_PTX: u32 = 60;

impl Catalog {
    /// The generation of an NVPTX subtarget and its version of PTX: 90 and 78 for `sm_90` and
    /// `ptx78`. With no version given, it is the oldest that has the generation.
    pub fn sm_and_ptx(&self, triple: &Triple, subtarget: &Subtarget) -> (u32, u32) {
        let features = &subtarget.features;
        let (sm, least) = generation(self, &self.defaults(triple), features);
        let usual = if least == 0 { USUAL_PTX } else { least };
        let ptx = highest(self, features, "ptx").map_or(usual, |(version, _)| version);
        (sm, ptx)
    }
}

/// The generation, and the oldest PTX that has it. Each is zero if there is none.
fn generation(catalog: &Catalog, defaults: &Defaults, features: &FeatureSet) -> (u32, u32) {
    let (sm, name) = highest(catalog, features, "sm_").unwrap_or_default();
    let mut from_name = defaults.least_ptx.split(' ').skip_while(|&it| it != name);
    let least = from_name.nth(1).and_then(|it| number_after("ptx", it));
    (sm, least.unwrap_or(0))
}

/// Of the features that are a prefix and a number, the one with the greatest number.
fn highest(catalog: &Catalog, features: &FeatureSet, prefix: &str) -> Option<(u32, &'static str)> {
    let names = features.iter().filter_map(|it| catalog.feature_name(it));
    names
        .filter_map(|name| Some((number_after(prefix, name)?, name)))
        .max()
}

fn number_after(prefix: &str, name: &str) -> Option<u32> {
    let number = name.strip_prefix(prefix)?;
    number.trim_end_matches(char::is_alphabetic).parse().ok()
}

fn finish(
    catalog: &Catalog,
    defaults: &Defaults,
    _: &[String],
    features: &mut FeatureSet,
) -> Result<(), &'static str> {
    let (_, least) = generation(catalog, defaults, features);
    match highest(catalog, features, "ptx") {
        Some((version, _)) if version < least => {
            Err("this version of PTX is too old for the GPU: name a later one, or none")
        }
        _ => Ok(()),
    }
}

/// `shortptr` narrows the pointers into shared, constant and local memory.
fn abi_layout(layout: &str, abi: &str) -> Option<String> {
    let rest = layout
        .strip_prefix("e-p6:32:32-")
        .filter(|_| abi == "shortptr")?;
    Some(format!(
        "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-{rest}"
    ))
}
