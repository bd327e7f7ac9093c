//! The rules of IBM Z, with and without the vector facility.

mod arithmetic;
mod casts;
mod compares;
mod memory;
mod vectors;

use costlit_cost_tables::{Op, Scalar, Ty};
use costlit_ir::Function;
use costlit_release::{Behaviour, Release};
use costlit_subtarget::Subtarget;

use super::{Platform, Setup};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::legalize::{self, Action, Legal};
use crate::lowering::Features;
use crate::query::{
    Address, Arithmetic, Cast, Compare, Intrinsic, Lane, Lanes, Memory, Reduction, Shuffle,
};
use crate::rules::Rules;

/// A count of trailing zeros needs a branch for zero.
const GUARDS_TRAILING_ZEROS: Behaviour = Behaviour::until(Release::Llvm14);
/// An `i128` has rules of its own, and a vector register holds it.
const KNOWS_QUADWORDS: Behaviour = Behaviour::after(Release::Llvm14);

pub(super) const SETUP: Setup = Setup {
    flags: &[],
    derive,
    rules: |platform, features| Box::new(SystemZ::new(platform, features)),
};

const VECTOR_BITS: u32 = 128;
const I128: Ty = Ty::int(128);

/// Soft float takes the vector facility away, and that takes its enhancements.
fn derive(_: Platform, _: &Subtarget, _: Function, features: &mut Features) {
    let vectors = features.has("vector") && !features.has("soft-float");
    features.derive("vectors", vectors);
    for (name, enhancements) in [
        ("vectors-1", "vector-enhancements-1"),
        ("vectors-2", "vector-enhancements-2"),
        ("vectors-3", "vector-enhancements-3"),
    ] {
        features.derive(name, vectors && features.has(enhancements));
    }
}

struct SystemZ {
    vectors: bool,
    /// The vector enhancements of z14, z15 and z17.
    vectors_1: bool,
    vectors_2: bool,
    vectors_3: bool,
    miscellaneous_2: bool,
    miscellaneous_3: bool,
    loads_immediate_on_condition: bool,
    release: Release,
}

impl SystemZ {
    fn new(platform: Platform, features: &Features) -> Self {
        Self {
            vectors: features.has("vectors"),
            vectors_1: features.has("vectors-1"),
            vectors_2: features.has("vectors-2"),
            vectors_3: features.has("vectors-3"),
            miscellaneous_2: features.has("miscellaneous-extensions-2"),
            miscellaneous_3: features.has("miscellaneous-extensions-3"),
            loads_immediate_on_condition: features.has("load-store-on-cond-2"),
            release: platform.settings.release,
        }
    }

    fn is_in_vector_registers(&self, ty: Ty) -> bool {
        self.vectors && ty.is_fixed()
    }

    /// An `i128` that a vector register holds.
    fn is_quadword(&self, ty: Ty) -> bool {
        self.vectors && ty == I128 && self.release.has(KNOWS_QUADWORDS)
    }
}

/// How many vector registers the bits of a type fill. Unlike legalizing, this pads nothing.
/// Even the short pointers of z/OS count as doublewords.
fn registers(ty: Ty) -> u32 {
    let ty = if ty.is_pointer() { ty.with_int(64) } else { ty };
    u32::try_from(ty.bits().div_ceil(VECTOR_BITS.into())).unwrap_or(u32::MAX)
}

/// One instruction for each of those registers.
fn each_register(cx: &Context, ty: Ty) -> Cost {
    cx.rule(
        format_args!("an instruction for each register of {ty}"),
        registers(ty).into(),
    )
}

impl Rules for SystemZ {
    fn preference(&self, ty: Ty) -> Action {
        match ty.lane_bits() % 8 {
            0 if ty.scalar() == Scalar::F16 => Action::Split,
            0 => Action::Widen,
            _ => legalize::usual_preference(ty),
        }
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        self.price_arithmetic(cx, query)
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        self.price_cast(cx, query)
    }

    fn is_free_cast(&self, query: &Cast, to: &Legal, from: &Legal) -> bool {
        query.op == Op::Trunc && from.ty.bits() > to.ty.bits()
    }

    fn converts_in_memory(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        !wide.is_vector() && generic::memory::converts_unless_told(self.release, op, wide, narrow)
    }

    fn compare(&self, cx: &Context, query: &Compare) -> Cost {
        self.price_compare(cx, query)
    }

    fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        vectors::lane(cx, query)
    }

    fn lanes(&self, cx: &Context, query: &Lanes) -> Cost {
        vectors::lanes(cx, query)
    }

    fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        match self.is_in_vector_registers(query.from) {
            true => vectors::shuffle(cx, query),
            false => generic::shuffles::by_lanes(cx, &generic::shuffles::refined(cx, query)),
        }
    }

    fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        self.price_access(cx, query)
    }

    fn folds_address(&self, cx: &Context, address: &Address) -> bool {
        self.has_addressing_mode(cx, address)
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        if query.op == Op::BSwap && query.ty.is_fixed() {
            return each_register(cx, query.ty);
        }
        let is_guarded = query.op == Op::Cttz && cx.has(GUARDS_TRAILING_ZEROS);
        (generic::intrinsics::cheap_count(cx, query).filter(|_| !is_guarded))
            .unwrap_or_else(|| generic::intrinsics::by_result_register(cx, query))
    }

    fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        (self.price_reduction(cx, query))
            .unwrap_or_else(|| generic::reductions::expanded(cx, query))
    }
}
