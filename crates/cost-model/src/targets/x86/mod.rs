//! The rules of X86.

mod arithmetic;
mod casts;
mod compares;
mod gaps;
mod intrinsics;
mod products;
mod subtarget;
mod vectors;

use costlit_cost_tables::{Op, Ty};

use self::subtarget::X86;
use self::vectors::{Vectors, indexed_store};
use super::Setup;
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::{Action, Legal};
use crate::query::{
    Address, Arithmetic, Cast, Compare, Intrinsic, Lane, Lanes, Memory, Reduction, Replication,
    Shuffle, Topic,
};
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    flags: &[],
    derive: |platform, subtarget, function, features| {
        subtarget::derive(platform.settings.release, function, features);
        subtarget::derive_silvermont(platform.settings.release, subtarget, features);
        subtarget::derive_library(platform.triple, features);
    },
    rules: |platform, features| {
        Box::new(X86Rules {
            x86: X86::new(platform.settings.release, features),
            vectors: Vectors::new(platform, features),
        })
    },
};

struct X86Rules {
    x86: X86,
    vectors: Vectors,
}

impl Rules for X86Rules {
    fn preference(&self, ty: Ty) -> Action {
        self.x86.first_choice(ty)
    }

    fn gap(&self, _: &Context, topic: Topic) -> Option<&'static str> {
        gaps::find(&self.x86, topic)
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        arithmetic::price(&self.x86, cx, query)
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        casts::price(self, cx, query)
    }

    fn is_free_cast(&self, query: &Cast, to: &Legal, from: &Legal) -> bool {
        casts::changes_no_bits(&self.x86, query, to, from)
    }

    fn converts_in_memory(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        casts::converts_in_memory(&self.x86, op, wide, narrow)
    }

    fn compare(&self, cx: &Context, query: &Compare) -> Cost {
        compares::price(&self.x86, cx, query)
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        intrinsics::price(&self.x86, cx, query)
    }

    fn instruction(&self, cx: &Context, inst: Node) -> Option<Cost> {
        indexed_store(cx, inst)
    }

    fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        self.vectors.lane(cx, query)
    }

    fn lanes(&self, cx: &Context, query: &Lanes) -> Cost {
        self.vectors.lanes(cx, query)
    }

    fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        self.vectors.shuffle(cx, query)
    }

    fn replication(&self, cx: &Context, query: &Replication) -> Cost {
        self.vectors.replication(cx, query)
    }

    fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        self.vectors.memory(cx, query)
    }

    fn masked_memory(&self, cx: &Context, query: &Memory) -> Cost {
        self.vectors.masked_memory(cx, query)
    }

    fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        self.vectors.reduction(cx, query)
    }

    fn folds_address(&self, cx: &Context, address: &Address) -> bool {
        self.vectors.folds_address(cx, address)
    }
}
