//! Moving lanes: within registers, between them, and to and from memory.

use super::X86;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::machine::Features;
use crate::query::{Address, Lane, Lanes, Memory, Reduction, Replication, Shuffle};
use crate::targets::Platform;

pub(super) struct Vectors {
    #[allow(dead_code)]
    x86: X86,
}

impl Vectors {
    pub(super) fn new(_platform: Platform, features: &Features) -> Self {
        Self {
            x86: X86::new(features),
        }
    }

    pub(super) fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        generic::lanes::one(cx, query)
    }

    pub(super) fn lanes(&self, cx: &Context, query: &Lanes) -> Cost {
        generic::lanes::one_by_one(cx, query)
    }

    pub(super) fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        generic::shuffles::price(cx, query)
    }

    pub(super) fn replication(&self, cx: &Context, query: &Replication) -> Cost {
        generic::shuffles::replication(cx, query)
    }

    pub(super) fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        generic::memory::plain(cx, query)
    }

    pub(super) fn masked_memory(&self, cx: &Context, query: &Memory) -> Cost {
        generic::memory::masked(cx, query)
    }

    pub(super) fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        generic::reductions::price(cx, query)
    }

    pub(super) fn folds_address(&self, _cx: &Context, address: &Address) -> bool {
        generic::addresses::is_register_sum(address)
    }
}
