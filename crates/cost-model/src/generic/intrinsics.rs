//! Intrinsics that work lane by lane.

use costlit_cost_tables::{Op, Shape, Ty};

use super::other_intrinsics::BUILDS_STRUCT_RESULTS;
use super::{expansions, lanes};
use crate::context::Context;
use crate::cost::Cost;
use crate::lookup::Row;
use crate::query::Intrinsic;

pub(crate) fn price(cx: &Context, query: &Intrinsic) -> Cost {
    if let Some(cost) = expansions::by_arguments(cx, query) {
        return cost;
    }
    rows(cx, query)
        .and_then(Row::cost)
        .unwrap_or_else(|| expanded(cx, query))
}

/// The same, on a target whose rows know only the result's register.
pub(crate) fn by_result_register(cx: &Context, query: &Intrinsic) -> Cost {
    use Op::*;
    let converts = matches!(
        query.op,
        FPToSISat | FPToUISat | LRint | LLRint | LRound | LLRound | SCmp | UCmp
    );
    if !converts {
        return price(cx, query);
    }
    (cx.legal_row(query.op, "into", &cx.legalize(query.result)))
        .and_then(Row::cost)
        .unwrap_or_else(|| expanded(cx, query))
}

/// A call that counts the zeros of one integer, on a target that needs no branch for a zero.
pub(crate) fn cheap_count(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    let is_single = query.ty.lanes() == 1 && !query.ty.is_scalable();
    if !matches!(query.op, Op::Ctlz | Op::Cttz) || !is_single || query.inst.is_none() {
        return None;
    }
    let legal = cx.legalize(query.ty);
    let instruction = (legal.parts == 1).then(|| cx.register_row(query.op, "", legal.ty));
    match instruction {
        // Every such target has this one, so its row is measured here.
        Some(None) if query.op == Op::Ctlz && !query.ty.is_vector() && legal.ty.bits() <= 64 => {
            None
        }
        _ => instruction
            .flatten()
            .or_else(|| Some(cx.number("integer-operator"))),
    }
}

pub(crate) fn rows(cx: &Context, query: &Intrinsic) -> Option<Row> {
    let Intrinsic { op, result, ty, .. } = *query;
    let legal = cx.legalize(result);
    if result == ty {
        return cx.rows(op, classes(query), &legal);
    }
    cx.exact_row(op, "", result, Some(ty))
        .or_else(|| cx.converting_row(op, "", &legal, Some(&cx.legalize(ty))))
}

/// A call that counts the zeros of one lane, on a target that takes this to be cheap at any width.
/// A scalar that fits one register is left to its row.
pub(crate) fn cheap_zero_count(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    let counts = matches!(query.op, Op::Ctlz | Op::Cttz) && query.inst.is_some();
    let is_unusual = || match query.result.shape() {
        Shape::Scalar => cx.legalize(query.result).parts > 1,
        shape => shape == Shape::Fixed(1),
    };
    (counts && is_unusual()).then(|| cx.number("count-zeros"))
}

/// The row classes that a call's arguments put it in, most specific first.
pub(crate) fn classes(query: &Intrinsic) -> &'static [&'static str] {
    let Some(call) = query.inst else { return &[""] };
    match query.op {
        Op::Ctlz | Op::Cttz if call.operand(1).is_all_ones() => &["zero-poison", ""],
        Op::FShl | Op::FShr => {
            let rotates = call.operand(0) == call.operand(1);
            match (rotates, call.operand(2).class().is_uniform_constant()) {
                (true, true) => &["rotate-const", "rotate"],
                (true, false) => &["rotate"],
                (false, true) => &["funnel-const", "funnel"],
                (false, false) => &["funnel"],
            }
        }
        _ => &[""],
    }
}

/// The cost where the subtarget has no instruction for the type.
pub(crate) fn expanded(cx: &Context, query: &Intrinsic) -> Cost {
    match expansions::into_simpler_operations(cx, query) {
        Some(cost) => cx.rule("expanded", cost),
        None if query.op == Op::SinCos && !cx.has(BUILDS_STRUCT_RESULTS) => {
            cx.number("library-call")
        }
        None if query.result.lanes() > 1 || query.result.is_scalable() => scalarized(cx, query),
        None if is_never_a_library_call(query.op) => cx.number("unknown-intrinsic"),
        None if query.result.is_vector() => scalarized(cx, query),
        None if query.op == Op::CtPop => cx.number("population-count"),
        None => cx.number("library-call"),
    }
}

fn is_never_a_library_call(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        PtrMask
            | FShl
            | FShr
            | PowI
            | Frexp
            | IsFPClass
            | SShlSat
            | UShlSat
            | SMulFixSat
            | UMulFixSat
            | SDivFix
            | UDivFix
            | SDivFixSat
            | UDivFixSat
    )
}

pub(crate) fn scalarized(cx: &Context, query: &Intrinsic) -> Cost {
    let Intrinsic {
        op,
        result,
        ty,
        inst,
        ..
    } = *query;
    if result.is_scalable() {
        return lanes::not_scalarizable(cx);
    }
    let each = cx.intrinsic(&Intrinsic {
        result: result.element(),
        ty: ty.element(),
        inst: None,
        ..*query
    });
    let arguments = match inst.filter(|_| result.lanes() > 1) {
        Some(call) => lanes::take_apart_operands(cx, call.operands()),
        None if op == Op::Ldexp => {
            let exponent = inst.and_then(|call| call.operand(1).ty());
            cx.take_apart(ty) + cx.take_apart(exponent.unwrap_or(ty.with_int(32)))
        }
        None => cx.take_apart(ty) * vector_arguments(op),
    };
    let results = match (op, inst) {
        (Op::Frexp, None) => Cost::FREE,
        _ => cx.build(result) + second_result(query).map_or(Cost::FREE, |ty| cx.build(ty)),
    };
    cx.rule(
        "one lane at a time",
        each * result.lanes() + arguments + results,
    )
}

fn vector_arguments(op: Op) -> u32 {
    use Op::*;
    match op {
        Fma | FMulAdd | FShl | FShr => 3,
        CopySign | MinNum | MaxNum | Minimum | Maximum | MinimumNum | MaximumNum | ATan2 | Pow
        | PtrMask | SShlSat | UShlSat | SMulFixSat | UMulFixSat | SDivFix | UDivFix
        | SDivFixSat | UDivFixSat => 2,
        _ => 1,
    }
}

fn second_result(query: &Intrinsic) -> Option<Ty> {
    match query.op {
        Op::SinCos | Op::SinCosPi | Op::Modf => Some(query.result),
        Op::Frexp => query.inst.and_then(|call| call.field_ty(1)),
        _ => None,
    }
}
