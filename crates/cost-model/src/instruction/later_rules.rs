//! The intrinsics that got their rules late. Before, each costs what an unknown one does.

use costlit_release::{Behaviour, Release};

use crate::context::Context;

const PRICES_COMPRESSING_ACCESSES: Behaviour = Behaviour::since(Release::Llvm21);
const PRICES_EXPONENT_FUNCTIONS: Behaviour = Behaviour::since(Release::Llvm21);
const PRICES_MEMSET_PATTERN: Behaviour = Behaviour::since(Release::Llvm21);
/// Those of the `vp` intrinsics whose twin is no binary operator, cast, compare or intrinsic.
const PRICES_EVERY_VP_TWIN: Behaviour = Behaviour::since(Release::Llvm21);
/// Lane masks and strided accesses, when only their types are looked at.
const PRICES_MASKING_BY_TYPE: Behaviour = Behaviour::since(Release::Llvm21);
const PRICES_REVERSAL_BY_TYPE: Behaviour = Behaviour::since(Release::Llvm22);
const PRICES_HISTOGRAMS: Behaviour = Behaviour::since(Release::Llvm22);

/// `name` follows `llvm.`.
pub(super) fn has_rule(cx: &Context, name: &str) -> bool {
    match name {
        "masked.expandload" | "masked.compressstore" => cx.has(PRICES_COMPRESSING_ACCESSES),
        "ldexp" | "frexp" => cx.has(PRICES_EXPONENT_FUNCTIONS),
        "experimental.memset.pattern" => cx.has(PRICES_MEMSET_PATTERN),
        "vp.fneg" | "vp.select" | "vp.merge" | "experimental.vp.reverse" => {
            cx.has(PRICES_EVERY_VP_TWIN)
        }
        "get.active.lane.mask"
        | "experimental.vp.strided.load"
        | "experimental.vp.strided.store" => cx.sees_arguments() || cx.has(PRICES_MASKING_BY_TYPE),
        "vector.reverse" => cx.sees_arguments() || cx.has(PRICES_REVERSAL_BY_TYPE),
        _ => cx.has(PRICES_HISTOGRAMS) || !name.starts_with("experimental.vector.histogram."),
    }
}
