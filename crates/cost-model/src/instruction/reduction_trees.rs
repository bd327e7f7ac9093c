//! Finds the reduction that a tree of shuffles and operators spells out.

use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;

pub(super) fn price(cx: &Context, _extract: Node) -> Option<Cost> {
    (cx.profile.prices_reduction_trees && cx.settings.flags.is_on("costmodel-reduxcost"))
        .then_some(Cost::NOT_MODELLED)
}
