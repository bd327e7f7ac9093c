//! Moving lanes between vectors and scalars.

use std::cell::Cell;

use costlit_cost_tables::Ty;
use smallvec::SmallVec;

use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Lane, Lanes};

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
    let filled = ty.lane_bits().div_ceil(legal.ty.lane_bits());
    cx.rule("a move for each scalar register", filled.into())
}

pub(crate) fn one_by_one(cx: &Context, query: &Lanes) -> Cost {
    one_by_one_repeating(cx, query, query.ty.lanes())
}

/// The same, on a target where lanes that are `period` apart cost the same.
pub(crate) fn one_by_one_repeating(cx: &Context, query: &Lanes, period: u32) -> Cost {
    if query.ty.is_scalable() {
        return not_scalarizable(cx);
    }
    let price = |index| cx.lane(&Lane::new(query.op, query.ty, index));
    query.indices().map(repeating(cx, period, price)).sum()
}

/// `price`, asked only once for all the lanes that are `period` apart.
pub(crate) fn repeating(
    cx: &Context,
    period: u32,
    price: impl Fn(u32) -> Cost,
) -> impl Fn(u32) -> Cost {
    const LONGEST_PERIOD: usize = 64;
    let known = [const { Cell::new(None::<u16>) }; LONGEST_PERIOD];
    move |index| {
        let slot = known.get((index % period) as usize);
        let Some(slot) = slot.filter(|_| cx.remembers) else {
            return price(index);
        };
        slot.get().map_or_else(
            || {
                let cost = price(index);
                slot.set(cost.value().and_then(|value| value.try_into().ok()));
                cost
            },
            |value| Cost::of(value.into()),
        )
    }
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
            cost += cx.take_apart(ty);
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
