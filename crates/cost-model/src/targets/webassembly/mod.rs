//! The rules of WebAssembly.
//!
//! Without SIMD every vector is a row of scalars. With it there is one register width, 128 bits.

mod casts;
mod memory;

use costlit_cost_tables::{Op, Ty};
use costlit_release::Release;

use super::Setup;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::legalize::{self, Action};
use crate::query::{Address, Arithmetic, Cast, Intrinsic, Lane, Memory};
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    flags: &[],
    derive: |_, _, _, features| {
        let simd = features.has("simd128") || features.has("relaxed-simd");
        features.derive("simd", simd);
    },
    rules: |platform, features| {
        Box::new(WebAssembly {
            release: platform.settings.release,
            simd: features.has("simd"),
        })
    },
};

struct WebAssembly {
    release: Release,
    simd: bool,
}

impl WebAssembly {
    /// Whether a type is one of the six shapes of a SIMD128 register.
    fn is_simd_shape(&self, ty: Ty) -> bool {
        self.simd && ty.is_fixed() && ty.bits() == 128 && is_simd_lane(ty)
    }
}

fn is_simd_lane(ty: Ty) -> bool {
    matches!(
        ty.without_pointers().element(),
        Ty::I8 | Ty::I16 | Ty::I32 | Ty::I64 | Ty::F32 | Ty::F64
    )
}

impl Rules for WebAssembly {
    fn preference(&self, ty: Ty) -> Action {
        if ty.is_fixed() && is_simd_lane(ty) {
            return Action::Widen;
        }
        legalize::usual_preference(ty)
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        shift_by_lane(cx, query)
            .unwrap_or_else(|| generic::arithmetic::price(cx, &query.without_operands()))
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        casts::price(cx, self, query)
    }

    fn converts_in_memory(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        memory::converts(self, op, wide, narrow)
    }

    fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        let moving = generic::lanes::one(cx, query);
        match query.index {
            Some(_) => moving,
            None => moving + cx.number("variable-lane"),
        }
    }

    fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        memory::in_one_instruction(cx, self, query)
            .unwrap_or_else(|| generic::memory::plain(cx, query))
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        generic::intrinsics::cheap_zero_count(cx, query)
            .unwrap_or_else(|| generic::intrinsics::by_result_register(cx, query))
    }

    fn folds_address(&self, _: &Context, address: &Address) -> bool {
        address.offset >= 0 && address.scale == 0
    }
}

/// A vector shift takes one count for all its lanes, so differing counts go one lane at a time.
fn shift_by_lane(cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let Arithmetic { op, ty, right, .. } = *query;
    let is_shift = matches!(op, Op::Shl | Op::LShr | Op::AShr);
    (is_shift && ty.is_vector() && !right.is_uniform()).then(|| {
        let each = cx.operator(op, ty.element()) + cx.number("lane-round-trip");
        cx.rule("one lane at a time", each * ty.lanes())
    })
}
