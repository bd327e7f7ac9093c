//! The rules of AMDGPU.
//!
//! A vector is a run of 32-bit registers, so most operations cost a rate for each lane, or for each
//! packed pair of lanes. Rows hold those products for every register type.

mod addresses;
mod arithmetic;
mod casts;
mod control;
mod float_modes;
mod gaps;
mod rates;
mod shuffles;
mod unnamed_types;
mod vectors;

use costlit_cost_tables::{Op, Ty};
use costlit_release::Release;
use costlit_subtarget::Os;

use super::{Platform, Setup};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::legalize::{self, Action, Legal};
use crate::lowering::Features;
use crate::query::{Address, Arithmetic, Cast, Intrinsic, Lane, Memory, Reduction, Shuffle, Topic};
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    flags: &[],
    derive: |platform, _, function, features| {
        derive_generation(platform, features);
        float_modes::derive(platform, function, features);
    },
    rules: |platform, features| Box::new(AmdGpu::new(platform.settings.release, features)),
};

const REGISTER_BITS: u32 = 32;

/// A GPU that names no generation is of the first, or under HSA of the second.
fn derive_generation(platform: Platform, features: &mut Features) {
    let third = ["volcanic-islands", "gfx9", "gfx10", "gfx11", "gfx12"]
        .iter()
        .any(|name| features.has(name));
    let by_default = platform.triple.os() == Os::AmdHsa && !features.has("southern-islands");
    features.derive(
        "second-generation",
        third || features.has("sea-islands") || by_default,
    );
    features.derive("third-generation", third);
}

struct AmdGpu {
    release: Release,
    has_16_bit: bool,
    /// Whether there are packed 16-bit instructions.
    packs: bool,
    /// Whether one instruction can pick any four bytes out of two registers.
    permutes_bytes: bool,
    /// Whether the flat address of private memory is more than an aperture and an offset.
    has_global_scratch: bool,
    /// Whether any division may be approximate, whatever its flags.
    approximates: bool,
    fusion: arithmetic::Fusion,
    modes: addresses::Modes,
}

impl AmdGpu {
    fn new(release: Release, features: &Features) -> Self {
        Self {
            release,
            approximates: features.has("unsafe-math"),
            has_16_bit: features.has("16-bit-insts"),
            packs: features.has("vop3p"),
            permutes_bytes: features.has("third-generation"),
            has_global_scratch: features.has("globally-addressable-scratch"),
            fusion: arithmetic::Fusion::new(features),
            modes: addresses::Modes::new(features),
        }
    }
}

impl Rules for AmdGpu {
    fn preference(&self, ty: Ty) -> Action {
        if ty.is_fixed() && ty.lanes() > 1 && ty.lane_bits() <= 16 {
            return Action::Split;
        }
        legalize::usual_preference(ty)
    }

    fn gap(&self, _: &Context, topic: Topic) -> Option<&'static str> {
        gaps::find(self, topic)
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        unnamed_types::arithmetic(cx, query).unwrap_or_else(|| arithmetic::price(cx, self, query))
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        casts::price(cx, query)
    }

    fn is_free_cast(&self, query: &Cast, to: &Legal, from: &Legal) -> bool {
        casts::changes_no_bits(query.op, to.ty, from.ty)
    }

    fn instruction(&self, cx: &Context, inst: Node) -> Option<Cost> {
        casts::between_address_spaces(cx, self, inst)
    }

    fn converts_in_memory(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        casts::converts_in_memory(self.release, op, wide, narrow)
    }

    fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        vectors::lane(cx, self, query)
    }

    fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        shuffles::price(cx, self, query)
    }

    fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        vectors::byte_access(cx, query).unwrap_or_else(|| generic::memory::plain(cx, query))
    }

    fn folds_address(&self, cx: &Context, address: &Address) -> bool {
        self.modes.fold(cx, address)
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        rates::intrinsic(cx, query).unwrap_or_else(|| generic::intrinsics::price(cx, query))
    }

    fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        vectors::reduction(cx, self, query)
    }

    fn lane_mask(&self, cx: &Context, counters: Ty) -> Cost {
        let gap = (counters.lanes() == 1).then(|| cx.refuse("a mask of one lane"));
        gap.flatten()
            .unwrap_or_else(|| generic::other_intrinsics::lane_mask(cx, counters))
    }

    fn control(&self, cx: &Context, op: Op, inst: Option<Node>) -> Cost {
        control::price(cx, op, inst)
    }

    fn other_intrinsic(&self, cx: &Context, name: &str, call: Node) -> Cost {
        if cx.has(control::FREE_KERNEL_ARGUMENTS) && control::reads_kernel_argument(name) {
            return cx.free("the value is in a register when the function starts");
        }
        generic::other_intrinsics::price(cx, name, call)
    }
}
