//! The model for IR with no target. It knows the data layout, and nothing of registers.

use super::Setup;
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::{arithmetic, casts};
use crate::instruction::later_rules::PRICES_HISTOGRAMS;
use crate::query::{
    Arithmetic, Cast, Compare, Intrinsic, Lane, Memory, Reduction, Replication, Shuffle,
};
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    flags: &[],
    derive: |_, _, _, _| {},
    rules: |_, _| Box::new(NoTarget),
};

struct NoTarget;

fn one_instruction(cx: &Context) -> Cost {
    cx.number("other-instruction")
}

impl Rules for NoTarget {
    fn instruction(&self, cx: &Context, inst: Node) -> Option<Cost> {
        let name = inst.intrinsic()?;
        if name == "experimental.vector.histogram.add" && !cx.has(PRICES_HISTOGRAMS) {
            return Some(cx.rule("it takes a target to count in buckets", Cost::INVALID));
        }
        (name.starts_with("vp.") || name.starts_with("experimental.vp."))
            .then(|| one_instruction(cx))
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        arithmetic::whatever_the_type(cx, query)
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        if casts::is_free_by_layout(cx, query) {
            cx.free("no bits change")
        } else {
            one_instruction(cx)
        }
    }

    fn compare(&self, cx: &Context, _: &Compare) -> Cost {
        one_instruction(cx)
    }

    fn lane(&self, cx: &Context, _: &Lane) -> Cost {
        one_instruction(cx)
    }

    fn shuffle(&self, cx: &Context, _: &Shuffle) -> Cost {
        one_instruction(cx)
    }

    fn replication(&self, cx: &Context, _: &Replication) -> Cost {
        one_instruction(cx)
    }

    fn memory(&self, cx: &Context, _: &Memory) -> Cost {
        one_instruction(cx)
    }

    fn masked_memory(&self, cx: &Context, _: &Memory) -> Cost {
        one_instruction(cx)
    }

    fn intrinsic(&self, cx: &Context, _: &Intrinsic) -> Cost {
        one_instruction(cx)
    }

    fn reduction(&self, cx: &Context, _: &Reduction) -> Cost {
        one_instruction(cx)
    }

    fn other_intrinsic(&self, cx: &Context, _: &str, _: Node) -> Cost {
        one_instruction(cx)
    }

    fn unlisted_intrinsic(&self, cx: &Context, _: Node) -> Cost {
        one_instruction(cx)
    }
}
