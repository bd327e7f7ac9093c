//! Moving one lane between a vector and a scalar register.

use costlit_cost_tables::Op;
use costlit_release::{Behaviour, Release};

use super::{Arm, ticks};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::lanes::scalar_registers;
use crate::query::Lane;

/// A lane takes as many moves as its scalar has registers once it is widened.
const LANES_MOVE_AS_IF_WIDENED: Behaviour = Behaviour::until(Release::Llvm14);
/// Moving one lane of an MVE vector gets dearer with the vector's length.
const MVE_LANES_GROW_WITH_LENGTH: Behaviour = Behaviour::until(Release::Llvm12);

impl Arm {
    pub(super) fn price_lane(&self, cx: &Context, query: &Lane) -> Cost {
        let ty = query.ty;
        let is_narrow = ty.lane_bits() <= 32 || ty.is_pointer();
        if self.slow_lane_loads && query.op == Op::InsertElement && is_narrow {
            cx.number("slow-lane-insertion")
        } else if self.neon && ty.is_int() {
            cx.number("neon-integer-lane")
        } else if self.neon && is_narrow {
            cx.number("neon-narrow-lane")
        } else if self.mve && cx.has(MVE_LANES_GROW_WITH_LENGTH) {
            let each = cx.legalize(ty.element()).parts.max(ticks(cx));
            cx.rule(
                "half a move for each lane of the vector",
                Cost::of(i64::from(each) * i64::from(ty.lanes()) / 2),
            )
        } else if self.mve {
            let each = cx.number(if ty.is_int() {
                "mve-integer-lane"
            } else {
                "mve-float-lane"
            });
            cx.per_register(&cx.legalize(ty.element()), each)
        } else if cx.has(LANES_MOVE_AS_IF_WIDENED) {
            cx.per_register(&cx.legalize(ty.element()), cx.number("lane-to-scalar"))
        } else {
            scalar_registers(cx, ty)
        }
    }
}
