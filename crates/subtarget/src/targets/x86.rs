//! X86, in 32-bit and 64-bit mode.

use super::{Arch, COMMON, Descriptor, Place};
use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet};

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
    finish,
    ..COMMON
};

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
