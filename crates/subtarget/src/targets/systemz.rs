//! IBM Z.

use super::{Arch, COMMON, Descriptor, Place};
use crate::{ObjectFormat, Os};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "SystemZ",
    usual_triple: "s390x-linux-gnu",
    architectures: &[Arch::new("s390x", 64)
        .also("systemz")
        .march("systemz")
        .big_endian("s390x")],
    own_systems: &[Os::Zos],
    object_format: |_, os| match os {
        Os::Zos => Some(ObjectFormat::Goff),
        _ => Some(ObjectFormat::Elf),
    },
    soft_float: Some(Place::Last),
    ..COMMON
};
