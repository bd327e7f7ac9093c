//! Moving lanes: within registers, between them, and to and from memory.

mod addresses;
mod building;
mod early;
mod extrema;
mod gathers;
mod lanes;
mod masked;
mod memory;
mod reductions;
mod replication;
mod shapes;
mod shuffles;
mod subvectors;

use costlit_cost_tables::{Scalar, Ty};

use self::addresses::Linking;
pub(super) use self::memory::indexed_store;
use super::X86;
use crate::lowering::Features;
use crate::targets::Platform;

/// The narrowest vector register. Most instructions treat a wider one as several of these.
const XMM_BITS: u32 = 128;

pub(super) struct Vectors {
    x86: X86,
    linking: Linking,
    masks_bfloat: bool,
    /// APX's loads and stores of one scalar under a condition.
    masks_scalars: bool,
    gathers: bool,
    scatters: bool,
}

impl Vectors {
    pub(super) fn new(platform: Platform, features: &Features) -> Self {
        let x86 = X86::new(platform.settings.release, features);
        let has_gathers = x86.avx512f || x86.avx2 && features.has("fast-gather");
        Self {
            linking: Linking::new(platform, x86.is_64_bit),
            masks_bfloat: features.has("avx512bf16"),
            masks_scalars: features.has("cf"),
            gathers: has_gathers && !features.has("prefer-no-gather"),
            scatters: x86.avx512f && !features.has("prefer-no-scatter"),
            x86,
        }
    }
}

/// The first 128 bits of a register, or all of one that is no longer.
fn xmm_of(register: Ty) -> Ty {
    register.with_lanes(register.lanes().min(XMM_BITS / register.lane_bits()))
}

/// The register type whose shuffles serve for `register`.
fn shuffled_as(register: Ty) -> Ty {
    if register.scalar() == Scalar::BF16 {
        register.with_element(Ty::F16)
    } else {
        register
    }
}
