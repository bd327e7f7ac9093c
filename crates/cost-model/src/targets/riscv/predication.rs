//! Masks, and the `vp` intrinsics that do not cost what their plain twins do.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Predicate;
use costlit_release::{Behaviour, Release};

use super::{RiscV, memory};
use crate::classify::{Node, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::{self, other_intrinsics};
use crate::instruction::later_rules::PRICES_STRIDED_ACCESSES;
use crate::instruction::masked_access;
use crate::instruction::vector_predication::PRICES_VP_GATHERS;
use crate::query::{Compare, Intrinsic, Memory, Shuffle};

/// Making a mask of the first lanes, counting up, and finding a mask's first lane have instructions.
const KNOWS_LANE_MASKS: Behaviour = Behaviour::since(Release::Llvm19);
const KNOWS_SPLATS: Behaviour = Behaviour::since(Release::Llvm20);
const KNOWS_VP_SPLICES: Behaviour = Behaviour::since(Release::Llvm21);
const SEES_VP_SELECT_ARGUMENTS: Behaviour = Behaviour::since(Release::Llvm21);
/// The twins of `select` and `fneg` are priced a release before other targets price them.
const KNOWS_VP_SELECTS: Behaviour = Behaviour::since(Release::Llvm20);
/// A strided access that states no alignment has that of its lanes. Before, it has none.
const ALIGNS_STRIDES: Behaviour = Behaviour::since(Release::Llvm20);

/// `name` follows `llvm.`.
pub(super) fn price(target: &RiscV, cx: &Context, name: &str, call: Node) -> Option<Cost> {
    match name {
        "vp.gather" if cx.has(PRICES_VP_GATHERS) => indexed(target, cx, Op::Gather, call),
        "vp.scatter" if cx.has(PRICES_VP_GATHERS) => indexed(target, cx, Op::Scatter, call),
        "experimental.vp.strided.load" => strided(target, cx, Op::Gather, call),
        "experimental.vp.strided.store" => strided(target, cx, Op::Scatter, call),
        "vp.load.ff" => {
            let ty = call.field_ty(0)?;
            let query = Memory::aligned(Op::Load, ty);
            let unaligned = Memory { align: 1, ..query };
            let query = aligned_as_stated(
                cx,
                if cx.sees_arguments() {
                    unaligned
                } else {
                    query
                },
                call,
                0,
            );
            memory::has_aligned_lanes(target, cx, &query).then(|| cx.memory(&query))
        }
        "experimental.vp.splat" if cx.has(KNOWS_SPLATS) => {
            let group = target.group(cx, call.ty()?);
            Some(match group.ty().is_bool() {
                true => cx.rule("a mask has no such instruction", Cost::INVALID),
                false => group.throughout(1),
            })
        }
        "experimental.vp.splice" if cx.has(KNOWS_VP_SPLICES) => {
            Some(cx.shuffle(&Shuffle::new(ShuffleShape::Splice { index: 0 }, call.ty()?)))
        }
        "vp.select" if cx.sees_arguments() && cx.has(SEES_VP_SELECT_ARGUMENTS) => {
            Some(cx.compare(&Compare {
                // It is the mask and the first choice that are charged for as constants.
                left: call.operand(0).class(),
                right: call.operand(1).class(),
                ..Compare::new(Op::Select, call.ty()?, None)
            }))
        }
        "vp.select" | "vp.merge" if cx.has(KNOWS_VP_SELECTS) => {
            Some(cx.compare(&Compare::new(Op::Select, call.ty()?, None)))
        }
        "vp.fneg" if cx.has(KNOWS_VP_SELECTS) => Some(cx.operator(Op::FNeg, call.ty()?)),
        "stepvector" => Some(step_vector(target, cx, call.ty()?)),
        "experimental.cttz.elts" if cx.has(KNOWS_LANE_MASKS) => first_set_lane(target, cx, call),
        _ => by_row(target, cx, name.strip_prefix("vp.")?, call),
    }
}

/// Counting, shifting and rounding have sequences of their own under a mask.
fn by_row(target: &RiscV, cx: &Context, twin: &str, call: Node) -> Option<Cost> {
    use Op::*;
    let op = if twin == "roundtozero" {
        RoundToZero
    } else {
        Op::named(twin)?
    };
    let has_sequence = matches!(
        op,
        CtPop
            | Ctlz
            | Cttz
            | FShl
            | FShr
            | Floor
            | Ceil
            | Round
            | RoundEven
            | RoundToZero
            | Rint
            | NearbyInt
    );
    let group = target.group(cx, call.ty().filter(|_| has_sequence)?);
    let ty = group.ty();
    let is_widened =
        target.computes_as_float(ty) && !(ty.is_scalable() && group.is_too_long_to_widen());
    if !group.is_vector() || ty.is_bool() || is_widened {
        return None;
    }
    group.row_of_class(op, "predicated")?.cost()
}

fn indexed(target: &RiscV, cx: &Context, op: Op, call: Node) -> Option<Cost> {
    let query = masked_access(op, call).filter(|_| cx.sees_arguments())?;
    memory::in_vector_unit(target, cx, &query).map(|_| cx.memory(&query))
}

fn strided(target: &RiscV, cx: &Context, op: Op, call: Node) -> Option<Cost> {
    let access = masked_access(op, call).filter(|_| cx.has(PRICES_STRIDED_ACCESSES))?;
    let pointer = usize::from(op == Op::Scatter);
    let mut assumed = Memory::aligned(op, access.ty);
    if !cx.has(ALIGNS_STRIDES) {
        if !cx.sees_arguments() {
            return None;
        }
        assumed.align = 1;
    }
    let query = aligned_as_stated(cx, assumed, call, pointer);
    if target.vectorizes(query.ty) && memory::has_aligned_lanes(target, cx, &query) {
        return Some(memory::strided(target, cx, &query));
    }
    Some(generic::memory::scalarized(
        cx,
        &Memory {
            variable_mask: true,
            ..access
        },
    ))
}

/// An access with the alignment of a pointer argument, if that has one and may be looked at.
fn aligned_as_stated<'a>(
    cx: &Context,
    query: Memory<'a>,
    call: Node,
    pointer: usize,
) -> Memory<'a> {
    let stated = || {
        call.inst()?
            .as_call()?
            .argument_align(pointer, cx.scope.layout)
    };
    let align = stated().filter(|_| cx.sees_arguments());
    Memory {
        align: align.unwrap_or(query.align),
        ..query
    }
}

/// `vfirst.m` gives -1 for an empty mask, which is replaced unless the result may be poison.
fn first_set_lane(target: &RiscV, cx: &Context, call: Node) -> Option<Cost> {
    let mask = call
        .operand(0)
        .ty()
        .filter(|&ty| ty.is_bool() && cx.holds(ty))?;
    let finding = target.group(cx, mask).single();
    if !cx.sees_arguments() || !call.operand(1).is_zero() {
        return Some(finding);
    }
    let is_empty = Compare::new(Op::ICmp, Ty::I1, Some(Predicate::Slt));
    Some(finding + cx.compare(&is_empty) + cx.compare(&Compare::new(Op::Select, call.ty()?, None)))
}

/// A saturating addition and a compare.
pub(super) fn lane_mask(target: &RiscV, cx: &Context, counters: Ty) -> Cost {
    match (target.has_vectors, cx.has(KNOWS_LANE_MASKS)) {
        (true, true) => target.group(cx, counters).throughout(2),
        (true, false) => {
            generic::intrinsics::expanded(cx, &Intrinsic::new(Op::UAddSat, counters))
                + cx.compare(&Compare::new(Op::ICmp, counters, Some(Predicate::Ult)))
        }
        (false, _) => other_intrinsics::lane_mask(cx, counters),
    }
}

/// `vid.v` for the first group, and an addition for each other.
pub(super) fn step_vector(target: &RiscV, cx: &Context, ty: Ty) -> Cost {
    let group = target.group(cx, ty);
    match target.has_vectors && cx.has(KNOWS_LANE_MASKS) {
        true => group.throughout(1),
        false => group.each(cx.number("integer-operator")),
    }
}
