//! X86, in 32-bit and 64-bit mode.

use costlit_release::{Behaviour, Release};

use super::{Arch, COMMON, Descriptor, Place};
use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet};

/// 512-bit registers are a feature apart from AVX-512's instructions.
const EVEX512_IS_A_FEATURE: Behaviour = Behaviour::between(Release::Llvm18, Release::Llvm21);

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "X86",
    usual_triple: "x86_64-linux-gnu",
    architectures: &[
        Arch::new("i386", 32)
            .also("i486 i586 i686 i786 i886 i986")
            .march("x86"),
        Arch::new("x86_64", 64)
            .also("amd64 x86_64h")
            .march("x86-64"),
    ],
    soft_float: Some(Place::First),
    last_switch: implied_evex512,
    finish,
    ..COMMON
};

/// Asking for AVX-512 also asks for its registers, but only on a default CPU.
fn implied_evex512(catalog: &Catalog, cpu: &str, switches: &[String]) -> Option<&'static str> {
    let mut about_avx512 =
        (switches.iter()).filter(|it| it.starts_with("+avx512") || *it == "-avx512f");
    let is_implied = catalog.release().has(EVEX512_IS_A_FEATURE)
        && matches!(cpu, "generic" | "pentium4" | "x86-64")
        && about_avx512.next_back()?.starts_with('+')
        && !switches.iter().any(|it| it == "-evex512");
    is_implied.then_some("+evex512")
}

fn finish(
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
