//! Conversions.

use costlit_cost_tables::{CostKind, Op, Ty};
use costlit_release::{Behaviour, Release};

use super::{AArch64, extensions, registers, widening};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::casts;
use crate::legalize::{Action, Legal};
use crate::lookup::Row;
use crate::machine_types::{NAMES_ODD_SHORT_VECTORS, NAMES_THREE_BYTES, is_machine_type};
use crate::query::{Cast, MemoryNeighbour};

/// Wide integers become `float` one lane at a time.
const AVOIDS_DOUBLE_ROUNDING: Behaviour = Behaviour::since(Release::Llvm21);
const REFUSES_DOUBLE_ROUNDING: Behaviour = Behaviour::since(Release::Llvm22);
const CONVERTS_FIXED_IN_SVE: Behaviour = Behaviour::since(Release::Llvm18);

pub(super) fn price(target: &AArch64, cx: &Context, query: &Cast) -> Cost {
    if let Some(cost) = widening::extension(target, cx, query) {
        return cost;
    }
    if rounds_twice(target, query) && cx.has(REFUSES_DOUBLE_ROUNDING) {
        return cx.rule("only SVE2 narrows a double to a bfloat", Cost::INVALID);
    }
    if are_machine_types(cx, query)
        && let Some(cost) = in_two_steps(target, cx, query).filter(|_| !is_in_sve(target, query))
    {
        return cost;
    }
    let throughput = throughput(target, &cx.in_kind(CostKind::Throughput), query);
    casts::at_most_one_instruction(cx, throughput)
}

fn are_machine_types(cx: &Context, query: &Cast) -> bool {
    let is_listed = |ty: Ty| match ty.lanes() {
        3 if ty.lane_bits() <= 8 || ty.element() == Ty::BF16 => cx.has(NAMES_THREE_BYTES),
        5..=7 if ty.lane_bits() <= 16 => cx.has(NAMES_ODD_SHORT_VECTORS),
        _ => true,
    };
    [query.to, query.from]
        .into_iter()
        .all(|ty| is_machine_type(ty) && is_listed(ty))
}

fn rounds_twice(target: &AArch64, query: &Cast) -> bool {
    (query.op, query.to.element(), query.from.element()) == (Op::FPTrunc, Ty::BF16, Ty::F64)
        && query.to.is_scalable()
        && matches!(query.to.lanes(), 1 | 2 | 4 | 8)
        && !(target.sve2 || target.sme && target.streaming)
}

fn throughput(target: &AArch64, cx: &Context, query: &Cast) -> Cost {
    let masked_extends = target.scalable_vectors && cx.holds(query.to);
    let beside = match query.beside {
        MemoryNeighbour::Masked if masked_extends => MemoryNeighbour::Plain,
        other => other,
    };
    let (to, from) = (query.to.without_pointers(), query.from.without_pointers());
    let row = || cx.exact_row(query.op, "", to, Some(from))?.cost();
    let narrows_to_bfloat = target.bf16 && query.op == Op::FPTrunc && to.element() == Ty::BF16;
    let listed = || {
        (narrows_to_bfloat.then(row).flatten())
            .or_else(|| as_scalable(target, cx, query))
            .or_else(row)
            .or_else(|| through_scalars(cx, query))
    };
    (are_machine_types(cx, query).then(listed).flatten())
        .or_else(|| extensions::folded(cx, query))
        .unwrap_or_else(|| by_registers(cx, &Cast { beside, ..*query }))
}

/// Going through `double` would round twice, so each lane is converted as a scalar.
fn through_scalars(cx: &Context, query: &Cast) -> Option<Cost> {
    let Cast { op, to, from, .. } = *query;
    let applies = cx.has(AVOIDS_DOUBLE_ROUNDING)
        && matches!(op, Op::SIToFP | Op::UIToFP)
        && to.is_fixed()
        && to.element() == Ty::F32
        && from.lane_bits() > 32;
    applies.then(|| {
        let each = cx.cast(&Cast::new(op, to.element(), from.element()));
        cx.rule(
            "one lane at a time",
            each * to.lanes() + cx.take_apart(from) + cx.build(to),
        )
    })
}

/// Types that no register holds compare as alike, unless both are types of some machine.
fn compared(cx: &Context, ty: Ty) -> Legal {
    match cx.legalize(ty) {
        legal if legal.valid => legal,
        legal if is_machine_type(ty.with_lanes(1)) => Legal { parts: 0, ..legal },
        legal => Legal {
            parts: 0,
            ty: Ty::I64,
            ..legal
        },
    }
}

/// Whether there is an instruction depends on the register that a cast ends in, and on whether
/// it starts in one of the same size.
fn by_registers(cx: &Context, query: &Cast) -> Cost {
    let (actual, from) = (compared(cx, query.to), compared(cx, query.from));
    let to = registers::for_rows(cx, query.to);
    if let Some(reason) = casts::why_free(cx, query, &actual, &from) {
        return cx.free(reason);
    }
    let extends_load =
        matches!(query.op, Op::ZExt | Op::SExt) && query.beside == MemoryNeighbour::Plain;
    if extends_load && are_machine_types(cx, query) && !actual.valid && !from.valid {
        return cx.free("the load that feeds it does the extension");
    }
    if to.parts != from.parts || !to.valid || !from.valid {
        return casts::expanded(cx, query, &actual, &from);
    }
    let class = match (query.to.is_vector(), query.from.is_vector()) {
        (false, false) if to.parts == 1 => return cx.number("cast"),
        (true, true) if actual.ty.bits() == from.ty.bits() => "same-size",
        (true, true) => "",
        _ => "scalar",
    };
    match cx.legal_row(query.op, class, &to) {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) => casts::expanded(cx, query, &actual, &from),
        None => cx.per_register(&from, cx.number("cast")),
    }
}

fn wider_side(query: &Cast) -> Ty {
    if query.from.bits() > query.to.bits() {
        query.from
    } else {
        query.to
    }
}

/// Whether a cast between fixed vectors is lowered with SVE.
fn is_in_sve(target: &AArch64, query: &Cast) -> bool {
    query.to.lanes() == query.from.lanes()
        && query.to.is_fixed()
        && query.from.is_fixed()
        && target.is_in_sve(wider_side(query))
}

/// A fixed vector in SVE registers converts as the scalable vector with as many lanes in each.
fn as_scalable(target: &AArch64, cx: &Context, query: &Cast) -> Option<Cost> {
    let Cast { to, from, .. } = *query;
    if !is_in_sve(target, query) || !cx.has(CONVERTS_FIXED_IN_SVE) {
        return None;
    }
    let legal = cx.legalize(wider_side(query));
    let lanes = registers::packed(legal.ty).lanes().max(1);
    let each = cx.cast(&Cast {
        to: to.scalable(lanes),
        from: from.scalable(lanes),
        ..*query
    });
    Some(cx.per_register(&legal, each))
}

/// A masked load extends as far as one register goes, and unpacking does the rest.
fn in_two_steps(target: &AArch64, cx: &Context, query: &Cast) -> Option<Cost> {
    let extends_masked_load =
        matches!(query.op, Op::ZExt | Op::SExt) && query.beside == MemoryNeighbour::Masked;
    if !extends_masked_load || !target.scalable_vectors {
        return None;
    }
    let (to, from) = (cx.legalize(query.to), cx.legalize(query.from));
    if from.first != Action::Promote || to.first != Action::Split || !query.to.is_vector() {
        return None;
    }
    let loading = Cast {
        to: from.ty,
        ..*query
    };
    Some(cx.cast(&loading) + cx.cast(&Cast::new(query.op, query.to, from.ty)))
}

/// Writing a 32-bit register clears the rest, and a narrow integer is the low bits of a wide one.
pub(super) fn changes_no_bits(query: &Cast, to: &Legal, from: &Legal) -> bool {
    let is_held = to.valid && from.valid && (query.op == Op::Trunc || !query.to.is_scalable());
    let (to, from) = (to.ty, from.ty);
    match query.op {
        Op::Trunc | Op::ZExt if is_held => {
            let pair = if query.op == Op::Trunc {
                (to, from)
            } else {
                (from, to)
            };
            pair == (Ty::I32, Ty::I64)
        }
        Op::AddrSpaceCast => query.to.lane_bits() == query.from.lane_bits(),
        _ => false,
    }
}
