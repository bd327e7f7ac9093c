//! What a target can say for itself. Each answer defaults to the generic rule.

use costlit_cost_tables::{Op, Ty};

use crate::classify::{Node, PointerBits};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::legalize::{self, Action, Legal};
use crate::query::{
    Address, Arithmetic, Cast, Compare, Intrinsic, Lane, Lanes, Memory, Reduction, Replication,
    Shuffle, Topic,
};

/// The rules of one subtarget.
///
/// A rule asks its own questions through [`Context`], so that the target answers those too.
pub(crate) trait Rules: Send + Sync {
    /// What to try first on a vector that fits no register.
    fn preference(&self, ty: Ty) -> Action {
        legalize::usual_preference(ty)
    }

    /// Whether a type that a `registers` line lists fits this subtarget's registers after all.
    fn has_room_for(&self, _register: Ty) -> bool {
        true
    }

    /// For a target whose pointers are not as wide in registers as the data layout says.
    fn pointer_bits(&self) -> PointerBits {
        |_| None
    }

    /// Names what the rules are known to get wrong, so that it is an error and not a number.
    fn gap(&self, _cx: &Context, _topic: Topic) -> Option<&'static str> {
        None
    }

    /// The first word on any instruction, before it is classified.
    fn instruction(&self, _cx: &Context, _inst: Node) -> Option<Cost> {
        None
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        generic::arithmetic::price(cx, query)
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        generic::casts::price(cx, query)
    }

    /// Whether a cast changes no bits, given the registers on each side.
    fn is_free_cast(&self, _query: &Cast, _to: &Legal, _from: &Legal) -> bool {
        false
    }

    /// Whether one load can read `narrow` and extend it to `wide`, with `op` the extension.
    /// With `op` a truncation, whether one store can do the reverse.
    fn converts_in_memory(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        generic::memory::converts_scalar(op, wide, narrow)
    }

    fn compare(&self, cx: &Context, query: &Compare) -> Cost {
        generic::compares::price(cx, query)
    }

    fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        generic::lanes::one(cx, query)
    }

    fn lanes(&self, cx: &Context, query: &Lanes) -> Cost {
        generic::lanes::one_by_one(cx, query)
    }

    /// Taking a vector apart, and building it again from its converted lanes.
    fn rebuild(&self, cx: &Context, ty: Ty) -> Cost {
        cx.take_apart(ty) + cx.build(ty)
    }

    fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        generic::shuffles::price(cx, query)
    }

    fn replication(&self, cx: &Context, query: &Replication) -> Cost {
        generic::shuffles::replication(cx, query)
    }

    /// A plain load or store.
    fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        generic::memory::plain(cx, query)
    }

    /// Any other load or store.
    fn masked_memory(&self, cx: &Context, query: &Memory) -> Cost {
        generic::memory::masked(cx, query)
    }

    /// Whether a load or a store can compute this address itself.
    fn folds_address(&self, _cx: &Context, address: &Address) -> bool {
        generic::addresses::is_register_sum(address)
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        generic::intrinsics::price(cx, query)
    }

    fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        generic::reductions::price(cx, query)
    }

    /// `get.active.lane.mask`, which counts in a vector of type `counters`.
    fn lane_mask(&self, cx: &Context, counters: Ty) -> Cost {
        generic::other_intrinsics::lane_mask(cx, counters)
    }

    /// The vector `0, 1, 2, ...`.
    fn step_vector(&self, cx: &Context, ty: Ty) -> Cost {
        generic::other_intrinsics::step_vector(cx, ty)
    }

    /// `ret`, `br`, `switch` or `phi`.
    fn control(&self, cx: &Context, op: Op, _inst: Option<Node>) -> Cost {
        generic::control::price(cx, op)
    }

    /// Whether an intrinsic is taken to become a call of a library, which early releases ask.
    fn becomes_call(&self, _cx: &Context, _intrinsic: Node) -> bool {
        false
    }

    /// A call of an intrinsic that no other question covers, by its name without `llvm.`.
    fn other_intrinsic(&self, cx: &Context, name: &str, call: Node) -> Cost {
        generic::other_intrinsics::price(cx, name, call)
    }

    /// A call of a function whose name starts with `llvm.`, but is no intrinsic's.
    fn unlisted_intrinsic(&self, cx: &Context, call: Node) -> Cost {
        generic::other_intrinsics::unknown(cx, call)
    }
}
