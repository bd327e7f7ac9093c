//! 64-bit Arm.

use super::{Arch, COMMON, Descriptor};
use crate::ObjectFormat;

const LITTLE: Arch = Arch::new("aarch64", 64)
    .also("arm64")
    .march("aarch64 arm64");
const VERSIONS: &[&str] = &["arm64e", "arm64ec"];

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "AArch64",
    usual_triple: "aarch64-linux-gnu",
    architectures: &[
        LITTLE,
        Arch::new("aarch64_be", 64).big_endian("aarch64"),
        Arch::new("aarch64_32", 32).also("arm64_32"),
    ],
    versions: VERSIONS,
    read_versioned: |word| Some((&LITTLE, VERSIONS.iter().find(|&&version| version == word)?)),
    object_format: |arch, _| arch.is_big_endian.then_some(ObjectFormat::Elf),
    ..COMMON
};
