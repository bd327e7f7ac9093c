//! AMD's GPUs, from Southern Islands on.

use super::{Arch, COMMON, Descriptor};
use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet, ObjectFormat};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "AMDGPU",
    usual_triple: "amdgcn-amd-amdhsa",
    architectures: &[Arch::new("amdgcn", 64).march("amdgcn")],
    object_format: |_, _| Some(ObjectFormat::Elf),
    has_tune_cpu: false,
    extra_cpu_warnings: [1, 0],
    implicit_switches: other_wave_sizes,
    finish,
    ..COMMON
};

const WAVE_SIZES: [&str; 3] = ["wavefrontsize16", "wavefrontsize32", "wavefrontsize64"];

/// Asking for one wave size turns off those that go unmentioned.
fn other_wave_sizes(switches: &[String]) -> Vec<String> {
    if !switches
        .iter()
        .any(|switch| switch.starts_with("+wavefrontsize"))
    {
        return Vec::new();
    }
    let unmentioned = WAVE_SIZES.iter().filter(|size| !mentions(switches, size));
    unmentioned.map(|size| format!("-{size}")).collect()
}

fn finish(
    catalog: &Catalog,
    defaults: &Defaults,
    switches: &[String],
    features: &mut FeatureSet,
) -> Result<(), &'static str> {
    let before = *features;
    let has_any = |names: &str| catalog.list(names).any(|feature| before.has(feature));
    let lacks_64_bit_buffers = has_any("volcanic-islands gfx9 gfx10 gfx11 gfx12 gfx13");
    let has_generation = lacks_64_bit_buffers || has_any("southern-islands sea-islands");

    if has_generation && !has_any("wavefrontsize32 wavefrontsize64") {
        *features |= catalog.list(defaults.wave_size).collect();
    }
    if !mentions(switches, "flat-for-global") {
        let flat_for_global = catalog.list("flat-for-global").collect();
        if has_generation && !lacks_64_bit_buffers && !has_any("sea-islands") {
            *features = *features - flat_for_global;
        } else if lacks_64_bit_buffers {
            *features |= flat_for_global;
        }
    }
    Ok(())
}

fn mentions(switches: &[String], name: &str) -> bool {
    switches.iter().any(|switch| switch.contains(name))
}
