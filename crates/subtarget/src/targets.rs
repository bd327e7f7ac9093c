//! How each target departs from the common way of resolving a subtarget.

use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet, Target};

pub(crate) struct Rules {
    /// Whether the tuning CPU can differ from the CPU.
    pub(crate) has_tune_cpu: bool,
    /// Where the `use-soft-float` attribute puts `+soft-float` among the switches, if anywhere.
    pub(crate) soft_float: Option<Place>,
    /// How many more warnings an unknown CPU gets after each of LLVM's two readings of the names.
    pub(crate) extra_cpu_warnings: [usize; 2],
    /// Switches that the given ones bring with them, and that take effect before them.
    pub(crate) implicit_switches: fn(&[String]) -> Vec<String>,
    pub(crate) finish: Finish,
    /// What `-target-abi` makes of the triple's data layout, if it changes it.
    pub(crate) abi_layout: fn(layout: &str, abi: &str) -> Option<String>,
}

/// Adjusts the features once every switch has been applied, or gives LLVM's reason to stop.
type Finish = fn(&Catalog, &Defaults, &[String], &mut FeatureSet) -> Result<(), &'static str>;

#[derive(Clone, Copy)]
pub(crate) enum Place {
    First,
    Last,
}

pub(crate) fn rules(target: Target) -> &'static Rules {
    match target {
        Target::X86 => &Rules {
            soft_float: Some(Place::First),
            finish: finish_x86,
            ..COMMON
        },
        Target::AArch64 => &COMMON,
        Target::Arm => &Rules {
            has_tune_cpu: false,
            soft_float: Some(Place::Last),
            extra_cpu_warnings: [0, 2],
            finish: finish_arm,
            abi_layout: arm_layout,
            ..COMMON
        },
        Target::AmdGpu => &Rules {
            has_tune_cpu: false,
            extra_cpu_warnings: [1, 0],
            implicit_switches: other_wave_sizes,
            finish: finish_amdgpu,
            ..COMMON
        },
    }
}

const COMMON: Rules = Rules {
    has_tune_cpu: true,
    soft_float: None,
    extra_cpu_warnings: [0, 0],
    implicit_switches: |_| Vec::new(),
    finish: |_, _, _, _| Ok(()),
    abi_layout: |_, _| None,
};

fn finish_x86(
    catalog: &Catalog,
    _: &Defaults,
    _: &[String],
    features: &mut FeatureSet,
) -> Result<(), &'static str> {
    if catalog.has(features, "64bit-mode") && !catalog.has(features, "64bit") {
        return Err("64-bit code requested on a subtarget that doesn't support it!");
    }
    Ok(())
}

fn finish_arm(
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
fn arm_layout(layout: &str, abi: &str) -> Option<String> {
    let (alignments, stack) = match abi {
        "aapcs16" => ("i64:64", 128),
        _ if abi.starts_with("aapcs") => ("i64:64-v128:64:128", 64),
        _ if abi.starts_with("apcs") => ("f64:32:64-v64:32:64-v128:32:128", 32),
        _ => return None,
    };
    let (pointers, _) = layout.split_once("-Fi8-")?;
    Some(format!("{pointers}-Fi8-{alignments}-a:0:32-n32-S{stack}"))
}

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

fn finish_amdgpu(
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
