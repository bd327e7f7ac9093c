//! Compares and selects.

use costlit_cost_tables::{CostKind, Op, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{Arm, idioms, ticks};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::compares;
use crate::lookup::Row;
use crate::query::{Compare, Intrinsic};

/// A compare and a select that spell a minimum, a maximum or an absolute value are priced as one.
const SEES_IDIOMS: Behaviour = Behaviour::after(Release::Llvm12);
/// An MVE compare is charged for joining its predicates, or for its lanes if no unit takes them.
const PRICES_MVE_COMPARES: Behaviour = Behaviour::after(Release::Llvm12);

impl Arm {
    pub(super) fn price_compare(&self, cx: &Context, query: &Compare) -> Cost {
        let is_select = query.op == Op::Select;
        if !query.ty.is_vector() {
            return if is_select && self.counts_if_then(cx) {
                thumb_select_size(cx, query.ty)
            } else {
                in_registers(cx, query)
            };
        }
        let special = as_idiom(cx, query).or_else(|| match is_select {
            true if self.neon => Some(neon_select(cx, query)),
            false if self.mve && query.ty.lanes() > 1 => self.mve_compare(cx, query),
            _ => None,
        });
        special.unwrap_or_else(|| self.in_beats(cx, query.ty, in_registers(cx, query)))
    }

    pub(super) fn aggregate_select(&self, cx: &Context, inst: Node) -> Option<Cost> {
        let applies = self.counts_if_then(cx) && inst.is(Opcode::Select) && inst.ty().is_none();
        applies.then(|| match cx.scope.is_opaque_to_codegen(inst.type_id()) {
            true => cx.number("thumb-aggregate-select"),
            false => thumb_select_size(cx, Ty::I32),
        })
    }

    fn counts_if_then(&self, cx: &Context) -> bool {
        self.is_thumb() && cx.kind.is(CostKind::CodeSize)
    }

    fn mve_compare(&self, cx: &Context, query: &Compare) -> Option<Cost> {
        let Compare { ty, condition, .. } = *query;
        if ty.is_scalable() || !cx.has(PRICES_MVE_COMPARES) {
            return None;
        }
        if query.op == Op::FCmp && !self.mve_float {
            let each = cx.compare(&Compare {
                ty: ty.element(),
                condition: Ty::I1,
                ..*query
            });
            let moves = cx.take_apart(ty) + cx.build(condition);
            return Some(cx.rule("one lane at a time", each * ty.lanes() + moves));
        }
        let legal = cx.legalize(ty);
        if legal.ty.lanes() <= 2 {
            return None;
        }
        let compares = cx.per_register(&legal, cx.number("compare")) * ticks(cx);
        Some(match legal.parts {
            1 => compares,
            _ => compares + cx.rule("joining the predicates", cx.build(condition)),
        })
    }
}

/// An `it`, a move for each register, and one more instruction to make a boolean.
fn thumb_select_size(cx: &Context, ty: Ty) -> Cost {
    let cost = cx.per_register(&cx.legalize(ty), cx.number("compare")) + cx.number("if-then");
    if ty == Ty::I1 {
        cost + cx.number("boolean-from-flags")
    } else {
        cost
    }
}

/// The select of an idiom costs what the intrinsic does, and its compare nothing.
fn as_idiom(cx: &Context, query: &Compare) -> Option<Cost> {
    let inst = query
        .inst
        .filter(|_| cx.has(SEES_IDIOMS) && !query.ty.is_pointer())?;
    let select = if query.op == Op::Select {
        inst
    } else {
        inst.sole_use()?
    };
    let op = idioms::intrinsic_of_select(cx, select)?;
    Some(if select == inst {
        cx.intrinsic(&Intrinsic::new(op, query.ty))
    } else {
        cx.through("folded into", select, Cost::FREE)
    })
}

fn neon_select(cx: &Context, query: &Compare) -> Cost {
    let by_lane = query.condition.is_vector();
    let exception = || {
        cx.exact_row(Op::Select, "neon", query.ty.without_pointers(), None)?
            .cost()
    };
    (by_lane.then(exception).flatten())
        .unwrap_or_else(|| cx.per_register(&cx.legalize(query.ty), cx.number("compare")))
}

/// One instruction for each register if there is one, and else one lane at a time.
fn in_registers(cx: &Context, query: &Compare) -> Cost {
    if cx.has(compares::FLAT_COMPARE_SIZES) && !cx.is_throughput() {
        return cx.number("compare");
    }
    let legal = cx.legalize(query.ty);
    let row = match legal.is_scalarized() {
        true => Some(Row::Expand),
        false => cx.legal_row(query.op, compares::class(query), &legal),
    };
    match row {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) if query.ty.is_vector() => compares::scalarized(cx, query),
        Some(Row::Expand) => cx.number("compare"),
        None => cx.per_register(&legal, cx.number("compare")),
    }
}
