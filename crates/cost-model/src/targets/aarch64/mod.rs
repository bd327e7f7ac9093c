//! The rules of AArch64.

mod addresses;
mod arithmetic;
mod casts;
mod compares;
mod division;
mod early;
mod extensions;
mod gaps;
mod intrinsics;
mod lanes;
mod memory;
mod predicates;
mod reductions;
mod registers;
mod saturation;
mod shuffles;
mod subtarget;
mod vector_library;
mod widening;

use costlit_cost_tables::{Op, Ty};

use self::subtarget::AArch64;
use super::Setup;
use crate::classify::{Node, PointerBits};
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::{Action, Legal};
use crate::query::{
    Address, Arithmetic, Cast, Compare, Intrinsic, Lane, Lanes, Memory, Reduction, Shuffle, Topic,
};
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    flags: subtarget::FLAGS,
    derive: subtarget::derive,
    rules: |platform, features| Box::new(AArch64::new(platform, features)),
};

impl Rules for AArch64 {
    fn preference(&self, ty: Ty) -> Action {
        registers::first_choice(ty)
    }

    fn pointer_bits(&self) -> PointerBits {
        match self.narrow_pointers {
            true => |space| Some(registers::pointer_bits(space)),
            false => |_| Some(registers::pointer_bits(0)),
        }
    }

    fn instruction(&self, cx: &Context, inst: Node) -> Option<Cost> {
        inst.intrinsic()?;
        predicates::early_histogram(self, cx, inst)
            .or_else(|| registers::refuse_single_lane(cx, inst.ty()?))
    }

    fn gap(&self, cx: &Context, topic: Topic) -> Option<&'static str> {
        gaps::find(self, cx, topic)
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        arithmetic::price(self, cx, query)
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        casts::price(self, cx, query)
    }

    fn is_free_cast(&self, query: &Cast, to: &Legal, from: &Legal) -> bool {
        casts::changes_no_bits(query, to, from)
    }

    fn converts_in_memory(&self, _op: Op, wide: Ty, narrow: Ty) -> bool {
        memory::converts(self, wide, narrow)
    }

    fn compare(&self, cx: &Context, query: &Compare) -> Cost {
        compares::price(self, cx, query)
    }

    fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        lanes::one(self, cx, query)
    }

    fn lanes(&self, cx: &Context, query: &Lanes) -> Cost {
        lanes::many(self, cx, query)
    }

    fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        shuffles::price(self, cx, query)
    }

    fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        memory::plain(self, cx, query)
    }

    fn masked_memory(&self, cx: &Context, query: &Memory) -> Cost {
        memory::masked(self, cx, query)
    }

    fn folds_address(&self, cx: &Context, address: &Address) -> bool {
        addresses::is_addressing_mode(cx, address)
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        intrinsics::price(self, cx, query)
    }

    fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        reductions::price(self, cx, query)
    }

    fn lane_mask(&self, cx: &Context, counters: Ty) -> Cost {
        predicates::lane_mask(self, cx, counters)
    }

    fn step_vector(&self, cx: &Context, ty: Ty) -> Cost {
        intrinsics::step_vector(cx, ty)
    }

    fn other_intrinsic(&self, cx: &Context, name: &str, call: Node) -> Cost {
        predicates::price(self, cx, name, call)
    }
}
