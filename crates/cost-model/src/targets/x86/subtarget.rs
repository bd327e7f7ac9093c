//! What an X86 subtarget has, and the registers that a function uses on it.

use costlit_cost_tables::{Scalar, Ty};
use costlit_ir::Function;
use costlit_release::{Behaviour, Release};
use costlit_subtarget::{Environment, Os, Subtarget, Triple};

use crate::legalize::{self, Action};
use crate::lowering::Features;
use crate::machine_types::NAMES_NIBBLES;

/// AVX-512 has its 512-bit registers only with `evex512`, and AVX10 has a name for each width.
const WIDE_REGISTERS_ARE_OPTIONAL: Behaviour = Behaviour::between(Release::Llvm18, Release::Llvm21);
/// Silvermont is known by its name, and by no feature.
const SILVERMONT_HAS_NO_FEATURE: Behaviour = Behaviour::until(Release::Llvm12);

/// The features that rules look at.
pub(super) struct X86 {
    pub(super) is_64_bit: bool,
    pub(super) soft_float: bool,
    pub(super) bmi: bool,
    pub(super) lzcnt: bool,
    pub(super) sse2: bool,
    pub(super) sse3: bool,
    pub(super) sse41: bool,
    pub(super) avx: bool,
    pub(super) avx2: bool,
    pub(super) xop: bool,
    pub(super) f16c: bool,
    pub(super) avx512f: bool,
    pub(super) avx512bw: bool,
    pub(super) avx512dq: bool,
    pub(super) avx512vl: bool,
    pub(super) avx512vbmi: bool,
    pub(super) avx512fp16: bool,
    /// `use-slm-arith-costs`.
    pub(super) silvermont: bool,
    pub(super) slow_pmaddwd: bool,
    /// Whether `movbe` is there, and is no slower than a plain access.
    pub(super) fast_movbe: bool,
    /// Whether a load extends the sign of two or four bits.
    pub(super) loads_nibbles: bool,
}

impl X86 {
    pub(super) fn new(release: Release, features: &Features) -> Self {
        Self {
            loads_nibbles: release.has(NAMES_NIBBLES),
            is_64_bit: features.has("64bit-mode"),
            soft_float: features.has("soft-float"),
            bmi: features.has("bmi"),
            lzcnt: features.has("lzcnt"),
            sse2: features.has("sse2"),
            sse3: features.has("sse3"),
            sse41: features.has("sse4.1"),
            avx: features.has("avx"),
            avx2: features.has("avx2"),
            xop: features.has("xop"),
            f16c: features.has("f16c"),
            avx512f: features.has("avx512f"),
            avx512bw: features.has("avx512bw"),
            avx512dq: features.has("avx512dq"),
            avx512vl: features.has("avx512vl"),
            avx512vbmi: features.has("avx512vbmi"),
            avx512fp16: features.has("avx512fp16"),
            silvermont: features.has("use-slm-arith-costs"),
            slow_pmaddwd: features.has("slow-pmaddwd"),
            fast_movbe: features.has("movbe") && features.has("fast-movbe"),
        }
    }

    /// Short vectors keep their lanes' width and gain lanes. Only booleans are promoted.
    pub(super) fn first_choice(&self, ty: Ty) -> Action {
        let is_long_mask = ty.is_bool() && matches!(ty.lanes(), 32 | 64);
        if ty.is_scalable() || ty.lanes() == 1 {
            legalize::usual_preference(ty)
        } else if is_long_mask && self.avx512f && !self.avx512bw
            || ty.scalar() == Scalar::F16 && !self.f16c
        {
            Action::Split
        } else if ty.is_bool() {
            Action::Promote
        } else {
            Action::Widen
        }
    }
}

/// Sets `xmm` and `zmm`.
pub(super) fn derive(release: Release, function: Function, features: &mut Features) {
    let bits = |name| function.attr(name)?.parse::<u32>().ok();
    let prefers_narrow = bits("prefer-vector-width")
        .filter(|&bits| bits != 0)
        .map_or_else(
            || features.has("prefer-128-bit") || features.has("prefer-256-bit"),
            |bits| bits < 512,
        );
    let needs_wide = bits("min-legal-vector-width").is_none_or(|bits| bits > 256);
    let xmm = !features.has("soft-float");
    let may_be_wide = !release.has(WIDE_REGISTERS_ARE_OPTIONAL) || features.has("evex512");
    let avx512 = xmm && features.has("avx512f") && may_be_wide;
    // Without `avx512vl` the new instructions exist only on 512 bits, so a preference has no say.
    let likes_wide = avx512 && !(prefers_narrow && features.has("avx512vl"));
    if release.has(WIDE_REGISTERS_ARE_OPTIONAL) {
        features.derive("avx10.2", features.has("avx10.2-256"));
    }
    features.derive("xmm", xmm);
    features.derive("zmm", likes_wide || avx512 && needs_wide);
}

pub(super) fn derive_silvermont(release: Release, subtarget: &Subtarget, features: &mut Features) {
    if release.has(SILVERMONT_HAS_NO_FEATURE) {
        let is_silvermont = matches!(&*subtarget.tune_cpu.name, "slm" | "silvermont");
        features.derive("silvermont", is_silvermont);
        features.derive("use-slm-arith-costs", is_silvermont);
    }
}

/// Sets the features that say which `float` functions the C library leaves to `double` ones.
pub(super) fn derive_library(triple: &Triple, features: &mut Features) {
    let windows = triple.os() == Os::Windows;
    let is_microsoft = !matches!(triple.environment(), Environment::Gnu | Environment::Cygnus);
    features.derive("windows", windows);
    features.derive("msvcrt-32", windows && is_microsoft && !triple.is_64_bit());
}
