//! Conversions.

use costlit_cost_tables::{CostKind, Op, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::compares::compared_type;
use super::{I128, KNOWS_QUADWORDS, SystemZ, each_register, registers};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::Cast;

/// Any `zext` of a vector is one permute for each register.
const PERMUTES_IN_ZEROS: Behaviour = Behaviour::after(Release::Llvm14);

impl SystemZ {
    pub(super) fn price_cast(&self, cx: &Context, query: &Cast) -> Cost {
        let Cast { to, from, .. } = *query;
        if cx.kind.pick(&CostKind::ALL.map(counts_size)) {
            let cost = generic::casts::by_result_register(cx, query);
            return generic::casts::at_most_one_instruction(cx, cost);
        }
        let own = if !from.is_vector() {
            self.of_scalar(cx, query)
        } else if query.op == Op::AddrSpaceCast && (self.vectors || to != from) {
            let (to, from) = (cx.legalize(to), cx.legalize(from));
            Some(generic::casts::expanded(cx, query, &to, &from))
        } else if self.is_in_vector_registers(from) && to.is_vector() {
            self.of_vector(cx, query)
        } else {
            None
        };
        own.unwrap_or_else(|| generic::casts::by_result_register(cx, query))
    }

    fn of_scalar(&self, cx: &Context, query: &Cast) -> Option<Cost> {
        let Cast { op, to, from, .. } = *query;
        let load = (query.inst).and_then(|cast| cast.operand(0).being(Opcode::Load));
        let is_only_loaded = load.is_some_and(|load| load.sole_use().is_some());
        Some(cx.number(match op {
            Op::SIToFP | Op::UIToFP if from == I128 && cx.has(KNOWS_QUADWORDS) => "runtime-call",
            Op::SIToFP | Op::UIToFP if from.bits() >= 32 || load.is_some() => "cast",
            Op::SIToFP | Op::UIToFP if from.is_bool() => "condition-to-float",
            Op::SIToFP | Op::UIToFP => "narrow-to-float",
            Op::FPToSI | Op::FPToUI if to == I128 && cx.has(KNOWS_QUADWORDS) => "runtime-call",
            Op::ZExt | Op::SExt if from.is_bool() => return Some(self.of_condition(cx, query)),
            Op::ZExt if self.is_quadword(to) && is_only_loaded => "cast",
            Op::ZExt | Op::SExt if self.is_quadword(to) => "quadword-move",
            Op::Trunc if self.is_quadword(from) => {
                let is_only_stored = query.inst?.users().all(|user| user.is(Opcode::Store));
                if is_only_loaded || is_only_stored {
                    return Some(cx.free("a narrower load or store does it"));
                }
                "quadword-move"
            }
            _ => return None,
        }))
    }

    /// The extension of an `i1`, which is taken to be in the condition code.
    fn of_condition(&self, cx: &Context, query: &Cast) -> Cost {
        let is_signed = query.op == Op::SExt;
        if query.to == I128 && cx.has(KNOWS_QUADWORDS) {
            return match is_signed && self.vectors_3 {
                true => cx.free("a quadword compare gives a mask"),
                false => cx.number("condition-to-quadword"),
            };
        }
        if self.loads_immediate_on_condition {
            return cx.number("load-on-condition");
        }
        let of_floats = query.inst.and_then(compared_type).is_some_and(Ty::is_float);
        cx.number("read-condition")
            + u32::from(is_signed && query.to.bits() >= 64)
            + u32::from(of_floats)
    }

    fn of_vector(&self, cx: &Context, query: &Cast) -> Option<Cost> {
        let Cast { op, to, from, .. } = *query;
        let lanes = from.lanes();
        Some(match op {
            Op::Trunc => packing(cx, from, to),
            Op::ZExt | Op::SExt if from.is_bool() => of_mask(cx, query),
            Op::ZExt | Op::SExt if from.lane_bits() < 8 => return None,
            Op::ZExt if cx.has(PERMUTES_IN_ZEROS) => each_register(cx, to),
            Op::ZExt | Op::SExt => unpacking(cx, from, to),
            Op::SIToFP | Op::UIToFP | Op::FPToSI | Op::FPToUI => self.with_floats(cx, query),
            Op::FPTrunc if from.lane_bits() == 128 => cx.number("cast") * lanes + cx.take_apart(to),
            Op::FPTrunc => cx.rule(
                "rounded in pairs, then merged",
                (lanes / 2 + (lanes / 4).max(1)).into(),
            ),
            Op::FPExt => cx.number("cast") * lanes + cx.take_apart(from),
            _ => return None,
        })
    }

    /// Between integers and floats. Lanes of 128-bit floats are in registers of their own already.
    fn with_floats(&self, cx: &Context, query: &Cast) -> Cost {
        let Cast { op, to, from, .. } = *query;
        if to.lane_bits() == 64 || self.vectors_2 {
            if from.lane_bits() == to.lane_bits() {
                return each_register(cx, to);
            } else if from.is_bool() {
                return of_mask(cx, query) + each_register(cx, to);
            }
        }
        let is_apart = |ty: Ty| ty.is_float() && ty.lane_bits() == 128;
        let mut cost = cx.cast(&Cast::new(op, to.element(), from.element())) * to.lanes();
        if !is_apart(from) {
            cost += cx.take_apart(from);
        }
        if !is_apart(to) {
            cost += cx.build(to);
        }
        let is_widened = to.lanes() == 2 && [from, to].map(Ty::lane_bits) == [32, 32];
        cx.rule("one lane at a time", cost * if is_widened { 2 } else { 1 })
    }
}

fn counts_size(kind: CostKind) -> bool {
    matches!(kind, CostKind::CodeSize | CostKind::SizeLatency)
}

/// A mask has lanes as wide as what was compared. An unsigned result keeps one bit of each.
fn of_mask(cx: &Context, query: &Cast) -> Cost {
    let resizing = resizing_mask(cx, query.inst, query.to);
    match query.op {
        Op::ZExt | Op::UIToFP => resizing + each_register(cx, query.to),
        _ => resizing,
    }
}

/// Brings the mask that `user` takes to the lane width of `to`.
pub(super) fn resizing_mask(cx: &Context, user: Option<Node>, to: Ty) -> Cost {
    let Some(compared) = user.and_then(compared_type) else {
        return Cost::FREE;
    };
    let from = to.with_element(compared.element());
    if width(from) > width(to) {
        packing(cx, from, to)
    } else if width(from) < width(to) {
        let steps = i64::from(doublings(from, to) + 1) * i64::from(registers(to)) - 1;
        cx.rule("unpacking the mask", Cost::of(steps))
    } else {
        Cost::FREE
    }
}

/// Where LLVM compares the widths of lanes, it takes a pointer to have none.
fn width(ty: Ty) -> u32 {
    if ty.is_pointer() { 0 } else { ty.lane_bits() }
}

fn doublings(narrow: Ty, wide: Ty) -> u32 {
    (width(narrow).leading_zeros()).abs_diff(width(wide).leading_zeros())
}

/// Each pack halves the lanes of two registers. One permute does all the halvings of two.
fn packing(cx: &Context, from: Ty, to: Ty) -> Cost {
    let sources = registers(from);
    let packs = match sources {
        ..=2 => 1,
        _ => (1..=doublings(to, from))
            .map(|level| (i64::from(sources) >> level).max(1))
            .sum(),
    };
    let ends_in_permute = (from.lanes(), width(from), width(to)) == (8, 64, 8);
    cx.rule("packing", Cost::of(packs - i64::from(ends_in_permute)))
}

/// An unpack for each doubling, and moves that bring the lanes to it.
fn unpacking(cx: &Context, from: Ty, to: Ty) -> Cost {
    let (levels, results) = (i64::from(doublings(from, to)), i64::from(registers(to)));
    let (moves, spared) = match levels {
        ..=1 => (results / 2, 0),
        _ => (results, registers(from).into()),
    };
    let steps = (levels * results + moves - spared).max(0);
    cx.rule("unpacking", Cost::of(steps))
}
