//! The generation of the GPU and the version of PTX, as features that rows can name.

use costlit_ir::Function;
use costlit_release::{Behaviour, Release};
use costlit_subtarget::{Catalog, Subtarget, Target};

use crate::lowering::Features;
use crate::targets::Platform;
use crate::{Flag, Takes};

pub(super) const FLAGS: &[Flag] = &[
    Flag::new("nvptx-no-f16-math", Takes::Nothing),
    Flag::new("nvptx-no-f32x2", Takes::Nothing).within(Behaviour::since(Release::Llvm22)),
    Flag::new("nvptx-approx-log2f32", Takes::Nothing).within(Behaviour::since(Release::Llvm20)),
];

pub(super) fn derive(
    platform: Platform,
    subtarget: &Subtarget,
    _: Function,
    features: &mut Features,
) {
    let settings = platform.settings;
    let catalog = Catalog::get(settings.release, Target::Nvptx);
    let (sm, ptx) = catalog.map_or((0, 0), |it| it.sm_and_ptx(platform.triple, subtarget));
    for least in [32, 53, 75, 80, 90, 100] {
        features.derive(&format!("sm{least}-up"), sm >= least);
    }
    for least in [60, 65, 70, 71, 78, 80] {
        features.derive(&format!("ptx{least}-up"), ptx >= least);
    }
    let is_on = |flag| settings.flags.is_on(flag);
    features.derive("f16-math", sm >= 53 && !is_on("nvptx-no-f16-math"));
    features.derive("f32x2", sm >= 100 && ptx >= 86 && !is_on("nvptx-no-f32x2"));
    features.derive("approx-log2", is_on("nvptx-approx-log2f32"));
}
