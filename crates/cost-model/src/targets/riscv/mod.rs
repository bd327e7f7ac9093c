//! The rules of RISC-V.

mod arithmetic;
mod casts;
mod compares;
mod groups;
mod intrinsics;
mod lanes;
mod memory;
mod predication;
mod reductions;
mod shuffles;
mod subtarget;
mod untuned;

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use self::subtarget::RiscV;
use self::untuned::Untuned;
use super::Setup;
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;
use crate::query::{
    Address, Arithmetic, Cast, Compare, Intrinsic, Lane, Lanes, Memory, Reduction, Shuffle, Topic,
};
use crate::rules::Rules;

/// Vector instructions have costs of their own.
const HAS_VECTOR_COSTS: Behaviour = Behaviour::after(Release::Llvm14);

pub(super) const SETUP: Setup = Setup {
    flags: subtarget::FLAGS,
    derive: subtarget::derive,
    rules: |platform, features| {
        let target = RiscV::new(platform, features);
        match target.release.has(HAS_VECTOR_COSTS) {
            true => Box::new(target),
            false => Box::new(Untuned(target)),
        }
    },
};

impl Rules for RiscV {
    fn has_room_for(&self, register: Ty) -> bool {
        self.fits_a_group(register)
    }

    fn gap(&self, _cx: &Context, _topic: Topic) -> Option<&'static str> {
        self.contradicts_zvl
            .then_some("a vector length below that of the zvl extension, which LLVM refuses")
    }

    fn instruction(&self, cx: &Context, inst: Node) -> Option<Cost> {
        predication::price(self, cx, inst.intrinsic()?, inst)
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        arithmetic::price(self, cx, query)
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        casts::price(self, cx, query)
    }

    fn is_free_cast(&self, query: &Cast, to: &Legal, from: &Legal) -> bool {
        query.op == Op::AddrSpaceCast || casts::is_done_by_its_load(self, query, to, from)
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

    fn rebuild(&self, cx: &Context, ty: Ty) -> Cost {
        cx.take_apart(ty) + lanes::inserting_each(cx, ty)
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
        memory::is_addressing_mode(self, cx, address)
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        intrinsics::price(self, cx, query)
    }

    fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        reductions::price(self, cx, query)
    }

    fn lane_mask(&self, cx: &Context, counters: Ty) -> Cost {
        predication::lane_mask(self, cx, counters)
    }

    fn step_vector(&self, cx: &Context, ty: Ty) -> Cost {
        predication::step_vector(self, cx, ty)
    }
}
