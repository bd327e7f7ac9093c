//! Intrinsics that SVE has instructions for, most of which make or read a predicate.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::subtarget::GRANULE_BITS;
use super::{AArch64, registers};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::{intrinsics, other_intrinsics};
use crate::instruction::later_rules::PRICES_HISTOGRAMS;
use crate::query::{Compare, Intrinsic};

/// A scalable lane mask is made one predicate at a time, each from a later base.
const SPLITS_LANE_MASKS: Behaviour = Behaviour::since(Release::Llvm22);
const FINDS_LAST_ACTIVE_LANE: Behaviour = Behaviour::since(Release::Llvm22);
/// A lane mask that counts in a register and fits a predicate is one instruction.
const MASKS_WITH_WHILE: Behaviour = Behaviour::since(Release::Llvm18);
const FIXED_MASKS_GO_BY_LANE: Behaviour = Behaviour::since(Release::Llvm19);
const MASKS_ANY_PREDICATE: Behaviour = Behaviour::since(Release::Llvm21);
const OVERLAYS_NEON_ON_SVE: Behaviour = Behaviour::since(Release::Llvm19);
/// Before, a histogram takes just what one `histcnt` does.
const COUNTS_ANY_BUCKETS: Behaviour = Behaviour::since(Release::Llvm20);

/// The lanes of a whole predicate register for each unit of `vscale`.
const PREDICATE_LANES: u32 = GRANULE_BITS / 8;

pub(super) fn price(target: &AArch64, cx: &Context, name: &str, call: Node) -> Cost {
    by_instruction(target, cx, name, call)
        .unwrap_or_else(|| other_intrinsics::price(cx, name, call))
}

fn by_instruction(target: &AArch64, cx: &Context, name: &str, call: Node) -> Option<Cost> {
    let argument = |index| call.operand(index).ty();
    match name {
        "stepvector" => Some(cx.rules().step_vector(cx, call.ty()?)),
        "vector.extract" if cx.sees_arguments() => {
            subvector(cx, call.ty()?, argument(0)?, call.operand(1))
        }
        "vector.insert" if cx.sees_arguments() => {
            subvector(cx, argument(1)?, argument(0)?, call.operand(2))
        }
        "experimental.vector.match" if target.sve2 && target.sve_usable => {
            search(cx, argument(0)?, argument(1)?)
        }

        "experimental.vector.histogram.add" if target.sve2 => {
            histogram(target, cx, argument(0)?, argument(1)?)
        }
        "experimental.cttz.elts" if target.scalable_vectors => {
            is_predicate(argument(0)?).then(|| cx.number("count-trailing-lanes"))
        }
        "experimental.vector.extract.last.active"
            if target.scalable_vectors && cx.has(FINDS_LAST_ACTIVE_LANE) =>
        {
            Some(cx.per_register(&cx.legalize(argument(0)?), cx.number("last-active-lane")))
        }
        "loop.dependence.raw.mask" | "loop.dependence.war.mask" if target.sve2 || target.sme => {
            let bytes = call.operand(2).index()?.checked_mul(call.ty()?.lanes())?;
            (bytes == PREDICATE_LANES && is_predicate(call.ty()?)).then(|| cx.number("lane-mask"))
        }
        _ => None,
    }
}

fn is_predicate(ty: Ty) -> bool {
    ty.is_bool() && ty.lanes().is_power_of_two() && (2..=PREDICATE_LANES).contains(&ty.lanes())
}

/// `get.active.lane.mask`.
pub(super) fn lane_mask(target: &AArch64, cx: &Context, counters: Ty) -> Cost {
    let fits = match cx.has(MASKS_ANY_PREDICATE) {
        true => target.scalable_vectors,
        false => target.sve && counters.lanes().is_power_of_two(),
    };
    let has_instruction = fits
        && cx.has(MASKS_WITH_WHILE)
        && matches!(counters.lane_bits(), 32 | 64)
        && (2..=PREDICATE_LANES).contains(&counters.lanes());
    if target.scalable_vectors && counters.is_scalable() && cx.has(MASKS_ANY_PREDICATE) {
        scalable_lane_mask(target, cx, counters)
    } else if has_instruction && counters.is_fixed() && cx.has(FIXED_MASKS_GO_BY_LANE) {
        cx.number("lane-mask-lane") * counters.lanes()
    } else if has_instruction {
        cx.number("lane-mask")
    } else if registers::is_wider_than_neon(cx.legalize(counters).ty) {
        intrinsics::expanded(cx, &Intrinsic::new(Op::UAddSat, counters))
            + cx.compare(&Compare::new(Op::ICmp, counters, None))
    } else {
        other_intrinsics::lane_mask(cx, counters)
    }
}

/// Each predicate after the first counts from a later base, which must not wrap.
fn scalable_lane_mask(target: &AArch64, cx: &Context, counters: Ty) -> Cost {
    let mut masks = cx.legalize(counters.with_int(1)).parts;
    if !cx.has(SPLITS_LANE_MASKS) {
        return cx.number("lane-mask") * masks;
    }
    if target.predicate_pairs && masks > 1 {
        masks /= 2;
    }
    let mut cost = cx.number("lane-mask") * masks;
    if masks > 1 {
        let advancing = cx.intrinsic(&Intrinsic::new(Op::UAddSat, counters.element()));
        cost += (advancing + cx.number("lane-mask")) * (masks - 1);
    }
    cost
}

/// A NEON register is the start of an SVE register.
fn subvector(cx: &Context, part: Ty, whole: Ty, index: Node) -> Option<Cost> {
    let is_packed = whole.is_fixed() || registers::is_granule(whole);
    (cx.has(OVERLAYS_NEON_ON_SVE)
        && is_packed
        && part.is_fixed()
        && index.is_zero()
        && cx.holds(whole)
        && cx.holds(part))
    .then(|| cx.free("the part is the start of the same register"))
}

fn search(cx: &Context, haystack: Ty, needles: Ty) -> Option<Cost> {
    let needle_counts: &[u32] = match (haystack.lane_bits(), haystack.lanes()) {
        (8, 16) => &[8, 16],
        (8, 8) if haystack.is_fixed() => &[8, 16],
        (16, 8) => &[8],
        _ => &[],
    };
    needle_counts.contains(&needles.lanes()).then(|| {
        if haystack.is_fixed() {
            cx.number("match") + cx.number("match-fixed-predicate")
        } else {
            cx.number("match")
        }
    })
}

/// Until the generic rules knew histograms, only `histcnt` could count one.
pub(super) fn early_histogram(target: &AArch64, cx: &Context, call: Node) -> Option<Cost> {
    if call.intrinsic()? != "experimental.vector.histogram.add" || cx.has(PRICES_HISTOGRAMS) {
        return None;
    }
    let (pointers, bucket) = (call.operand(0).ty()?, call.operand(1).ty()?);
    let cost = match cx.has(COUNTS_ANY_BUCKETS) {
        _ if !target.sve2 => None,
        true => histogram(target, cx, pointers, bucket),
        false if matches!((pointers.lanes(), bucket.lane_bits()), (2 | 4, 32 | 64)) => {
            histogram(target, cx, pointers.with_lanes(2), bucket)
        }
        false => None,
    };
    Some(cost.unwrap_or_else(|| cx.rule("no instruction counts these", Cost::INVALID)))
}

/// Buckets are counted in lanes of 32 bits or of 64.
fn histogram(target: &AArch64, cx: &Context, pointers: Ty, bucket: Ty) -> Option<Cost> {
    let lanes = pointers.lanes();
    if !pointers.is_scalable() || !lanes.is_power_of_two() || bucket.lane_bits() > 64 {
        return None;
    }
    let per_register = if bucket.lane_bits() <= 32 { 4 } else { 2 };
    let count = if lanes == 2 { 1 } else { lanes / per_register };
    let each = (target.histogram_cost).map_or_else(|| cx.number("histogram"), Cost::from);
    Some(each * count)
}
