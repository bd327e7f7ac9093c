//! RISC-V, in 32 and 64 bits.

use costlit_release::{Behaviour, Release};

use super::{Arch, COMMON, Descriptor};
use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet};

/// A CPU must be as wide as the triple.
const CHECKS_WIDTH: Behaviour = Behaviour::after(Release::Llvm12);
/// Extensions must not contradict each other, or lack what they build on.
const CHECKS_EXTENSIONS: Behaviour = Behaviour::after(Release::Llvm14);

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "RISC-V",
    usual_triple: "riscv64-linux-gnu",
    architectures: &[
        Arch::new("riscv64", 64).march("riscv64"),
        Arch::new("riscv32", 32).march("riscv32"),
    ],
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
    let is_32_bit = match catalog.feature("32bit") {
        Some(_) => has("32bit"),
        None => !has("64bit"),
    };
    let [checks_width, checks_extensions] =
        [CHECKS_WIDTH, CHECKS_EXTENSIONS].map(|it| catalog.release().has(it));
    Err(match defaults.is_64_bit {
        true if checks_width && !has("64bit") => "RV64 target requires an RV64 CPU",
        false if checks_width && !is_32_bit => "RV32 target requires an RV32 CPU",
        _ if is_32_bit && has("64bit") => "RV32 and RV64 can't be combined",
        _ if checks_extensions && has("f") && has("zfinx") => {
            "'f' and 'zfinx' extensions are incompatible"
        }
        _ if checks_extensions && has("zvl32b") && !has("zve32x") => {
            "'zvl*b' requires 'v' or 'zve*' extension to also be specified"
        }
        _ => return Ok(()),
    })
}
