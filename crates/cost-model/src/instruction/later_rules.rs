//! The intrinsics that got their rules late. Before, each costs what an unknown one does.

use costlit_cost_tables::{Family, Op};
use costlit_release::{Behaviour, Release};

use crate::context::Context;

const PRICES_COMPRESSING_ACCESSES: Behaviour = Behaviour::since(Release::Llvm21);
const PRICES_EXPONENT_FUNCTIONS: Behaviour = Behaviour::since(Release::Llvm21);
const PRICES_MEMSET_PATTERN: Behaviour = Behaviour::since(Release::Llvm21);
/// Those of the `vp` intrinsics whose twin is no binary operator, cast, compare or intrinsic.
const PRICES_EVERY_VP_TWIN: Behaviour = Behaviour::since(Release::Llvm21);
/// Lane masks and strided accesses, when only their types are looked at.
const PRICES_MASKING_BY_TYPE: Behaviour = Behaviour::since(Release::Llvm21);
const PRICES_ROUNDING_TO_LONGS: Behaviour = Behaviour::since(Release::Llvm21);
const PRICES_THREE_WAY_COMPARES: Behaviour = Behaviour::since(Release::Llvm20);
const PRICES_VP_CASTS_AND_COMPARES: Behaviour = Behaviour::since(Release::Llvm20);
const PRICES_VP_BY_TYPE: Behaviour = Behaviour::since(Release::Llvm20);
pub(crate) const PRICES_STRIDED_ACCESSES: Behaviour = Behaviour::since(Release::Llvm19);
const PRICES_COUNTING_ZERO_LANES: Behaviour = Behaviour::since(Release::Llvm19);
const PRICES_REVERSAL_BY_TYPE: Behaviour = Behaviour::since(Release::Llvm22);
/// A histogram that no instruction counts goes lane by lane.
pub(crate) const PRICES_HISTOGRAMS: Behaviour = Behaviour::since(Release::Llvm22);
/// Those that [`is_unknown_early`] lists.
const PRICES_MOST_INTRINSICS: Behaviour = Behaviour::after(Release::Llvm14);
const PRICES_SCALABLE_RESULTS: Behaviour = Behaviour::since(Release::Llvm14);
const PRICES_SCALABLE_FUNNEL_SHIFTS: Behaviour = Behaviour::after(Release::Llvm14);

/// Whether a call with a scalable result is priced as more than one instruction.
pub(super) fn has_scalable_rule(cx: &Context, name: &str) -> bool {
    match name {
        "masked.gather" | "vector.insert" => true,
        "fshl" | "fshr" => cx.has(PRICES_SCALABLE_FUNNEL_SHIFTS),
        _ => cx.has(PRICES_SCALABLE_RESULTS),
    }
}

/// `name` follows `llvm.`.
pub(super) fn has_rule(cx: &Context, name: &str) -> bool {
    if !cx.has(PRICES_MOST_INTRINSICS) && is_unknown_early(name) {
        return false;
    }
    match name {
        "masked.expandload" | "masked.compressstore" => cx.has(PRICES_COMPRESSING_ACCESSES),
        "ldexp" | "frexp" => cx.has(PRICES_EXPONENT_FUNCTIONS),
        "experimental.memset.pattern" => cx.has(PRICES_MEMSET_PATTERN),
        "vp.fneg" | "vp.select" | "vp.merge" | "experimental.vp.reverse" => {
            cx.has(PRICES_EVERY_VP_TWIN)
        }
        "lround" | "llround" => cx.has(PRICES_ROUNDING_TO_LONGS),
        "scmp" | "ucmp" => cx.has(PRICES_THREE_WAY_COMPARES),
        "experimental.cttz.elts" => cx.has(PRICES_COUNTING_ZERO_LANES),
        "get.active.lane.mask" => cx.sees_arguments() || cx.has(PRICES_MASKING_BY_TYPE),
        "experimental.vp.strided.load" | "experimental.vp.strided.store" => {
            cx.sees_arguments() && cx.has(PRICES_STRIDED_ACCESSES) || cx.has(PRICES_MASKING_BY_TYPE)
        }
        "vector.reverse" => cx.sees_arguments() || cx.has(PRICES_REVERSAL_BY_TYPE),
        _ if let Some(twin) = name.strip_prefix("vp.") => {
            let converts_or_compares = Op::named(twin)
                .is_some_and(|op| matches!(op.family(), Family::Casts | Family::Compares));
            (cx.sees_arguments() || cx.has(PRICES_VP_BY_TYPE))
                && (!converts_or_compares || cx.has(PRICES_VP_CASTS_AND_COMPARES))
        }
        _ => cx.has(PRICES_HISTOGRAMS) || !name.starts_with("experimental.vector.histogram."),
    }
}

fn is_unknown_early(name: &str) -> bool {
    name.starts_with("vp.")
        || matches!(
            name,
            "fptosi.sat"
                | "fptoui.sat"
                | "get.active.lane.mask"
                | "llrint"
                | "llround"
                | "lrint"
                | "lround"
                | "powi"
        )
}
