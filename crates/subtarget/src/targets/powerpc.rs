//! PowerPC, in both widths and both byte orders.

use super::{Arch, COMMON, Descriptor, Place};
use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet, ObjectFormat, Os};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "PowerPC",
    usual_triple: "powerpc64le-linux-gnu",
    architectures: &[
        Arch::new("powerpc64", 64)
            .also("ppc64 ppu")
            .march("ppc64")
            .big_endian("powerpc64"),
        Arch::new("powerpc64le", 64)
            .also("ppc64le")
            .march("ppc64le"),
        Arch::new("powerpc", 32)
            .also("ppc ppc32 powerpcspe")
            .march("ppc32")
            .big_endian("powerpc"),
        Arch::new("powerpcle", 32)
            .also("ppcle ppc32le")
            .march("ppc32le"),
    ],
    own_systems: &[Os::Aix],
    object_format: |arch, os| match os {
        Os::Aix if arch.is_big_endian => Some(ObjectFormat::XCoff),
        _ if os.is_darwin() && arch.is_big_endian => None,
        _ => Some(ObjectFormat::Elf),
    },
    soft_float: Some(Place::Last),
    soft_float_switch: "-hard-float",
    finish,
    ..COMMON
};

fn finish(
    catalog: &Catalog,
    defaults: &Defaults,
    _: &[String],
    features: &mut FeatureSet,
) -> Result<(), &'static str> {
    let has = |name| catalog.has(features, name);
    let is_implied = |name| defaults.features.split(' ').any(|it| it == name);
    if has("spe") && is_implied("64bit") {
        Err("SPE is only supported for 32-bit targets.")
    } else if has("spe") && has("fpu") {
        Err("SPE and traditional floating point cannot both be enabled.")
    } else if is_implied("aix") && !has("hard-float") {
        Err("soft-float is not yet supported on AIX.")
    } else {
        Ok(())
    }
}
