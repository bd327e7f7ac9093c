//! What the rules know of a subtarget: its features, its mode and the flags that tune it.

use costlit_cost_tables::{Scalar, Ty};
use costlit_ir::Function;
use costlit_release::{Behaviour, Release};
use costlit_subtarget::{Os, Subtarget};

use super::vector_library::VectorLibrary;
use crate::context::Context;
use crate::lowering::Features;
use crate::targets::Platform;
use crate::{Flag, Takes};

/// A function can be in streaming mode, and SVE stands in where NEON is not usable.
const STREAMING_MODES: Behaviour = Behaviour::since(Release::Llvm18);
/// SME gives SVE registers to every function, and not just to those in streaming mode.
const SME_ALWAYS_HAS_REGISTERS: Behaviour = Behaviour::only(Release::Llvm18);
/// Streaming mode forbids NEON only where SVE can stand in for it.
const NEON_SURVIVES_STREAMING: Behaviour = Behaviour::only(Release::Llvm18);
/// Microsoft's `__ptr32` takes half a register.
const NARROW_POINTERS: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) const FLAGS: &[Flag] = &[
    Flag::new("aarch64-sve-vector-bits-min", Takes::Number),
    Flag::new("aarch64-sve-vector-bits-max", Takes::Number),
    since(Release::Llvm14, "sve-gather-overhead", Takes::Number),
    since(Release::Llvm14, "sve-scatter-overhead", Takes::Number),
    since(
        Release::Llvm18,
        "aarch64-insert-extract-base-cost",
        Takes::Number,
    ),
    since(Release::Llvm19, "aarch64-base-histcnt-cost", Takes::Number),
    since(Release::Llvm19, "force-streaming", Takes::Nothing),
    since(
        Release::Llvm19,
        "force-streaming-compatible",
        Takes::Nothing,
    ),
    since(Release::Llvm22, "sve-vscale-for-tuning", Takes::Number),
    Flag::new("force-streaming-compatible-sve", Takes::Nothing).within(SME_ALWAYS_HAS_REGISTERS),
];

const fn since(first: Release, name: &'static str, takes: Takes) -> Flag {
    Flag::new(name, takes).within(Behaviour::since(first))
}

/// The width of a NEON register, and of an SVE register for each unit of `vscale`.
pub(super) const GRANULE_BITS: u32 = 128;

pub(super) fn derive(
    platform: Platform,
    subtarget: &Subtarget,
    function: Function,
    features: &mut Features,
) {
    let (flags, release) = (&platform.settings.flags, platform.settings.release);
    let is_marked = |mode| release.has(STREAMING_MODES) && function.has_attr(mode);
    let streaming = flags.is_on("force-streaming")
        || is_marked("aarch64_pstate_sm_enabled")
        || is_marked("aarch64_pstate_sm_body");
    let may_stream = streaming
        || flags.is_on("force-streaming-compatible")
        || flags.is_on("force-streaming-compatible-sve")
        || is_marked("aarch64_pstate_sm_compatible");
    let unrestricted = !may_stream || features.has("sme-fa64");

    let scalable = features.has("sve")
        || features.has("sme") && (streaming || release.has(SME_ALWAYS_HAS_REGISTERS));
    let keeps_neon = unrestricted || !scalable && release.has(NEON_SURVIVES_STREAMING);
    let neon_usable = features.has("neon") && keeps_neon;
    let replaces_neon = !neon_usable && release.has(STREAMING_MODES);
    let least_bits = least_sve_bits(platform, function);

    features.derive("windows", platform.triple.os() == Os::Windows);
    features.derive("streaming", streaming);
    features.derive("neon-usable", neon_usable);
    features.derive("sve-usable", features.has("sve") && unrestricted);
    features.derive("scalable-vectors", scalable);
    features.derive(
        "fixed-in-sve",
        scalable && (replaces_neon || least_bits >= 2 * GRANULE_BITS),
    );
    for (name, bits) in [
        ("sve-256", 256),
        ("sve-512", 512),
        ("sve-1024", 1024),
        ("sve-2048", 2048),
    ] {
        features.derive(name, scalable && least_bits >= bits);
    }
    let is_slow = features
        .names
        .has_tuning("slow-sve-fcmp", &subtarget.tune_cpu.name);
    features.derive("slow-sve-fcmp", scalable && is_slow);
}

/// A function's `vscale_range` wins over the flags.
fn least_sve_bits(platform: Platform, function: Function) -> u32 {
    if let Some((least, _)) = function.vscale_range() {
        return least.saturating_mul(GRANULE_BITS);
    }
    let flag = |name| platform.settings.flags.number(name).unwrap_or(0);
    let least = flag("aarch64-sve-vector-bits-min");
    match flag("aarch64-sve-vector-bits-max") {
        0 => least,
        greatest => least.min(greatest),
    }
}

pub(super) struct AArch64 {
    pub(super) neon: bool,
    pub(super) neon_usable: bool,
    pub(super) sve: bool,
    pub(super) sve2: bool,
    pub(super) sve_usable: bool,
    pub(super) scalable_vectors: bool,
    pub(super) fixed_in_sve: bool,
    pub(super) sme: bool,
    pub(super) streaming: bool,
    /// SVE2.1 or SME2, which fill two predicates at once.
    pub(super) predicate_pairs: bool,
    /// SVE2.1 or SME2.1, which shuffle within each 128 bits of a register.
    pub(super) quadword_shuffles: bool,
    pub(super) full_fp16: bool,
    pub(super) bf16: bool,
    pub(super) sve_bf16_arithmetic: bool,
    pub(super) slow_misaligned_store: bool,
    pub(super) narrow_pointers: bool,
    pub(super) lane_move: Option<u32>,
    pub(super) gather_overhead: Option<u32>,
    pub(super) scatter_overhead: Option<u32>,
    pub(super) histogram_cost: Option<u32>,
    pub(super) vector_library: Option<VectorLibrary>,
    tuning_vscale: Option<u32>,
}

impl AArch64 {
    pub(super) fn new(platform: Platform, features: &Features) -> Self {
        let flags = &platform.settings.flags;
        let has = |name| features.has(name);
        Self {
            neon: has("neon"),
            neon_usable: has("neon-usable"),
            sve: has("sve"),
            sve2: has("sve2"),
            sve_usable: has("sve-usable"),
            scalable_vectors: has("scalable-vectors"),
            fixed_in_sve: has("fixed-in-sve"),
            sme: has("sme"),
            streaming: has("streaming"),
            narrow_pointers: platform.settings.release.has(NARROW_POINTERS),
            predicate_pairs: has("sve2p1") || has("sme2"),
            quadword_shuffles: has("sve2p1") || has("sme2p1"),
            full_fp16: has("fullfp16"),
            bf16: has("bf16"),
            sve_bf16_arithmetic: has("sve-b16b16")
                && (has("sve-usable") || has("scalable-vectors") && has("sme2")),
            slow_misaligned_store: has("slow-misaligned-128store"),
            lane_move: flags.number("aarch64-insert-extract-base-cost"),
            gather_overhead: flags.number("sve-gather-overhead"),
            scatter_overhead: flags.number("sve-scatter-overhead"),
            histogram_cost: flags.number("aarch64-base-histcnt-cost"),
            vector_library: flags.get("vector-library").and_then(VectorLibrary::named),
            tuning_vscale: flags.number("sve-vscale-for-tuning"),
        }
    }

    /// Whether a vector is lowered with NEON and not with SVE.
    pub(super) fn is_neon_vector(&self, ty: Ty) -> bool {
        ty.is_fixed() && !self.fixed_in_sve
    }

    /// Whether a fixed vector of this size is lowered with SVE.
    pub(super) fn is_in_sve(&self, ty: Ty) -> bool {
        self.fixed_in_sve && ty.is_fixed() && (ty.bits() > GRANULE_BITS.into() || !self.neon_usable)
    }

    /// Whether lanes of this type are widened to `float` to be computed with.
    pub(super) fn computes_as_float(&self, ty: Ty) -> bool {
        match ty.scalar() {
            Scalar::F16 => !self.full_fp16,
            Scalar::BF16 => !(ty.is_scalable() && self.sve_bf16_arithmetic),
            _ => false,
        }
    }

    /// Whether a scalar of this type has arithmetic of its own.
    pub(super) fn has_float(&self, ty: Ty) -> bool {
        ty == Ty::F32 || ty == Ty::F64 || ty == Ty::F16 && self.full_fp16
    }

    /// How many lanes a vector is taken to have when each lane is paid for.
    pub(super) fn assumed_lanes(&self, cx: &Context, ty: Ty) -> u32 {
        if !ty.is_scalable() {
            return ty.lanes();
        }
        let vscale = self.tuning_vscale;
        ty.lanes()
            .saturating_mul(vscale.unwrap_or_else(|| factor(cx, "tuning-vscale")))
    }
}

/// A number of the facts that a cost is multiplied by.
pub(super) fn factor(cx: &Context, name: &'static str) -> u32 {
    cx.quantity(name)
        .and_then(|factor| factor.try_into().ok())
        .unwrap_or(1)
}
