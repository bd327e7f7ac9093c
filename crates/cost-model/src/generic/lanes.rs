//! Moving lanes between vectors and scalars.

use costlit_cost_tables::Ty;
use costlit_release::{Behaviour, Release};
use smallvec::SmallVec;

use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Lane, Lanes};

/// A scalable vector cannot go lane by lane. Before, it has as many lanes as it has at least.
pub(crate) const REFUSES_SCALABLE_LANES: Behaviour = Behaviour::since(Release::Llvm14);
/// Nor can it be built, taken apart, compared or accessed in that way.
pub(crate) const REFUSES_ALL_SCALABLE_LANES: Behaviour = Behaviour::after(Release::Llvm14);
/// A lane of an odd width fills as few registers as hold its bits, and not a power of two of them.
const COUNTS_FILLED_REGISTERS: Behaviour = Behaviour::after(Release::Llvm14);
/// A scalar operand of what goes lane by lane is charged as a vector of one lane.
const TAKES_SCALARS_APART: Behaviour = Behaviour::until(Release::Llvm12);

pub(crate) fn one(cx: &Context, query: &Lane) -> Cost {
    let classes: &[&str] = match query.index {
        None => &["variable", ""],
        Some(0) => &["first", ""],
        Some(_) => &[""],
    };
    let register = cx.legalize(query.ty).ty;
    let from_row = classes
        .iter()
        .find_map(|class| cx.register_row(query.op, class, register));
    from_row.unwrap_or_else(|| scalar_registers(cx, query.ty))
}

/// One move for each scalar register that a lane of `ty` fills.
pub(crate) fn scalar_registers(cx: &Context, ty: Ty) -> Cost {
    let legal = cx.legalize(ty.element());
    let filled = match cx.has(COUNTS_FILLED_REGISTERS) {
        true => ty.lane_bits().div_ceil(legal.ty.lane_bits()),
        false => legal.parts,
    };
    cx.rule("a move for each scalar register", filled.into())
}

pub(crate) fn one_by_one(cx: &Context, query: &Lanes) -> Cost {
    one_by_one_repeating(cx, query, query.ty.lanes())
}

/// The same, on a target where lanes that are `period` apart cost the same.
pub(crate) fn one_by_one_repeating(cx: &Context, query: &Lanes, period: u32) -> Cost {
    if query.ty.is_scalable() && cx.has(REFUSES_ALL_SCALABLE_LANES) {
        return not_scalarizable(cx);
    }
    let price = |index| cx.lane(&Lane::new(query.op, query.ty, index));
    sum_repeating(cx, query, period, price)
}

/// The sum of `price` over the lanes that move, where lanes that are `period` apart cost the same.
pub(crate) fn sum_repeating(
    cx: &Context,
    query: &Lanes,
    period: u32,
    price: impl Fn(u32) -> Cost,
) -> Cost {
    if !cx.remembers {
        return query.indices().map(price).sum();
    }
    let lanes = query.ty.lanes();
    let count = |first: u32| match query.only {
        None => (lanes - first).div_ceil(period),
        Some(only) => {
            let alike = only[first as usize..lanes as usize]
                .iter()
                .step_by(period as usize);
            alike.filter(|&&moves| moves).count() as u32
        }
    };
    let counts = (0..period.min(lanes)).map(|first| (first, count(first)));
    let moving = counts.filter(|&(_, count)| count > 0);
    moving.map(|(first, count)| price(first) * count).sum()
}

/// Takes apart each distinct vector operand. A constant's lanes are known already.
pub(crate) fn take_apart_operands<'a>(
    cx: &Context,
    operands: impl Iterator<Item = Node<'a>>,
) -> Cost {
    let mut seen = SmallVec::<[Node; 4]>::new();
    let mut cost = Cost::FREE;
    for operand in operands.filter(|operand| !operand.is_constant()) {
        if let Some(ty) = operand.ty().filter(|_| !seen.contains(&operand)) {
            seen.push(operand);
            let as_one_lane = !ty.is_vector() && cx.has(TAKES_SCALARS_APART);
            cost += cx.take_apart(if as_one_lane { ty.fixed(1) } else { ty });
        }
    }
    cost
}

pub(crate) fn not_scalarizable(cx: &Context) -> Cost {
    cx.rule(
        "a scalable vector cannot be taken one lane at a time",
        Cost::INVALID,
    )
}
