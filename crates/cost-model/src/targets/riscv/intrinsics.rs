//! Intrinsics that work lane by lane.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Predicate;
use costlit_release::{Behaviour, Release};

use super::RiscV;
use super::groups::Group;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::{expansions, intrinsics};

use crate::query::{Cast, Compare, Intrinsic};

/// Before a release weighs an intrinsic by its group, the rows of its lanes price it.
const WEIGHS_EXTREMA: Behaviour = Behaviour::since(Release::Llvm19);
const WEIGHS_SIMPLE_INTRINSICS: Behaviour = Behaviour::since(Release::Llvm20);
const WEIGHS_FUSED_PRODUCTS: Behaviour = Behaviour::since(Release::Llvm21);
const WEIGHS_CONVERSIONS: Behaviour = Behaviour::since(Release::Llvm22);
/// `lrint` and `llrint` of 16-bit float vectors have no code.
const REFUSES_ROUNDING_HALVES: Behaviour = Behaviour::between(Release::Llvm20, Release::Llvm21);
/// A saturating conversion is `Invalid` if no register holds its source.
const CHECKS_BOTH_SIDES: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn price(target: &RiscV, cx: &Context, query: &Intrinsic) -> Cost {
    let group = target.group(cx, query.result);
    if let Some(cost) = with_instructions(&group, query) {
        return cost;
    }
    let row = || match group.legal.ty.is_vector() {
        true => group.row(query.op),
        // What a conversion costs goes by its result alone.
        false if query.result != query.ty => cx.legal_row(query.op, "", &group.legal),
        false => intrinsics::rows(cx, query),
    };
    (expansions::by_arguments(cx, query))
        .or_else(|| zero_count(cx, query).filter(|_| !group.is_vector()))
        .or_else(|| row()?.cost())
        .unwrap_or_else(|| intrinsics::expanded(cx, query))
}

/// Where an instruction counts zeros, it is taken to do so for a scalar of any width.
fn zero_count(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    let name = match query.op {
        _ if query.inst.is_none() || query.ty.is_scalable() || query.ty.lanes() > 1 => return None,
        Op::Ctlz => "leading-zeros",
        Op::Cttz => "trailing-zeros",
        _ => return None,
    };
    cx.quantity(name).map(|_| cx.number(name))
}

/// The intrinsics whose cost grows with the group of registers.
fn with_instructions(group: &Group, query: &Intrinsic) -> Option<Cost> {
    use Op::*;
    let target = group.target;
    Some(match query.op {
        _ if !query.ty.is_vector() => return None,
        LRint | LLRint if query.ty.lane_bits() == 16 && group.cx.has(REFUSES_ROUNDING_HALVES) => {
            group
                .cx
                .rule("16-bit floats cannot be rounded to integers", Cost::INVALID)
        }
        FPToSISat | FPToUISat
            if group.cx.has(CHECKS_BOTH_SIDES)
                && !(group.legal.valid && group.cx.legalize(query.ty).valid) =>
        {
            group
                .cx
                .rule("no register holds the vectors", Cost::INVALID)
        }
        op if !group.cx.has(weighing(op)?) => return None,
        FPToSISat => saturating(group.cx, FPToSI, query),
        FPToUISat => saturating(group.cx, FPToUI, query),
        _ if !target.has_vectors || !group.is_vector() => return None,

        CtPop | Ctlz | Cttz if !target.vector_bit_counts => return None,
        Abs => group.throughout(2),
        FAbs if target.computes_as_float(query.ty) => {
            group.throughout(1) + group.cx.number("sign-mask")
        }
        Sqrt if target.computes_as_float(query.ty) => group.each(root_as_floats(group)),

        LRint | LLRint | LRound | LLRound if query.ty.lane_bits() > query.result.lane_bits() => {
            target.group(group.cx, query.ty).throughout(1)
        }
        _ => group.throughout(1),
    })
}

fn weighing(op: Op) -> Option<Behaviour> {
    use Op::*;
    Some(match op {
        SMax | SMin | UMax | UMin => WEIGHS_EXTREMA,
        SAddSat | UAddSat | SSubSat | USubSat | Abs | CtPop | Ctlz | Cttz | FAbs | Sqrt => {
            WEIGHS_SIMPLE_INTRINSICS
        }
        Fma | FMulAdd => WEIGHS_FUSED_PRODUCTS,
        FPToSISat | FPToUISat | LRint | LLRint | LRound | LLRound => WEIGHS_CONVERSIONS,
        _ => return None,
    })
}

/// Widens the lanes, takes their roots, and narrows them again.
fn root_as_floats(group: &Group) -> Cost {
    let ty = group.ty();
    let converting = group.lanewise() * 2;
    match (group.is_too_long_to_widen(), ty.is_scalable()) {
        (true, true) if ty.lanes() > 1 => {
            root_as_floats(&group.retyped(ty.with_lanes(ty.lanes() / 2))) * 2
        }
        (true, _) => converting + group.cx.number("vector-instruction"),
        (false, _) => converting + group.retyped(ty.with_element(Ty::F32)).lanewise(),
    }
}

/// The conversion saturates by itself, so only a NaN needs to be replaced.
fn saturating(cx: &Context, conversion: Op, query: &Intrinsic) -> Cost {
    let is_nan = Some(Predicate::Uno);
    cx.cast(&Cast::new(conversion, query.result, query.ty))
        + cx.compare(&Compare::new(Op::FCmp, query.ty, is_nan))
        + cx.compare(&Compare::new(Op::Select, query.result, is_nan))
}
