//! The rules of PowerPC, with Altivec and VSX.
//!
//! Most costs are the generic ones, times a factor for the units that a vector instruction takes.

mod intrinsics;
mod lanes;
mod memory;

use costlit_cost_tables::{Op, Scalar, Ty};
use costlit_ir::{Function, Opcode};
use costlit_release::{Behaviour, Release};
use costlit_subtarget::Subtarget;

use super::{Platform, Setup};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::{self, Action, Legal};
use crate::lookup::Row;
use crate::lowering::Features;
use crate::machine_types::is_machine_type;
use crate::query::{Address, Arithmetic, Cast, Compare, Intrinsic, Lane, Memory, Shuffle};
use crate::rules::Rules;
use crate::{Flag, IntrinsicStrategy, Price, Takes, generic, instruction};

pub(super) const SETUP: Setup = Setup {
    flags: &[
        Flag::new("disable-ppc-unaligned", Takes::Nothing),
        Flag::new("ppc-vec-mask-cost", Takes::Nothing).within(lanes::MASKS_EXTRACTED_BITS),
    ],
    derive,
    rules: |platform, features| Box::new(PowerPc::new(platform, features)),
};

/// `+64bit` gives 64-bit registers even under a 32-bit triple.
const FEATURE_SETS_WIDTH: Behaviour = Behaviour::since(Release::Llvm22);
/// Long vectors of booleans are kept out of the matrix unit's registers.
const RESERVES_ACCUMULATORS: Behaviour = Behaviour::after(Release::Llvm12);

fn derive(platform: Platform, _: &Subtarget, _: Function, features: &mut Features) {
    let is_hard = features.has("hard-float");
    let is_wide = features.has("64bit")
        && (platform.triple.is_64_bit() || platform.settings.release.has(FEATURE_SETS_WIDTH));
    features.derive("ppc64", is_wide || features.has("64bitregs"));
    features.derive("double-registers", is_hard && !features.has("efpu2"));
}

struct PowerPc {
    altivec: bool,
    vsx: bool,
    direct_moves: bool,
    power8: bool,
    power9_altivec: bool,
    power9: bool,
    power10: bool,
    two_units: bool,
    unaligned_floats: bool,
    condition_bits: bool,
    little_endian: bool,
    release: Release,
}

impl PowerPc {
    fn new(platform: Platform, features: &Features) -> Self {
        Self {
            altivec: features.has("altivec"),
            vsx: features.has("vsx"),
            direct_moves: features.has("direct-move"),
            power8: features.has("power8-vector"),
            power9_altivec: features.has("power9-altivec"),
            power9: features.has("power9-vector"),
            power10: features.has("power10-vector"),
            two_units: features.has("vectors-use-two-units"),
            unaligned_floats: features.has("allow-unaligned-fp-access"),
            condition_bits: features.has("crbits"),
            little_endian: !platform.triple.is_big_endian(),
            release: platform.settings.release,
        }
    }

    /// Power9 runs a vector instruction on two units. What is split or expanded is not doubled.
    fn units(&self, cx: &Context, types: &[Ty], is_expanded: impl FnOnce(&Legal) -> bool) -> u32 {
        let is_one_vector = |&ty: &Ty| {
            let legal = cx.legalize(ty);
            ty.is_vector() && legal.parts == 1 && legal.ty.is_vector()
        };
        let is_doubled = self.two_units
            && types.iter().all(is_one_vector)
            && !is_expanded(&cx.legalize(types[0]));
        1 + u32::from(is_doubled)
    }

    /// The units of an operation that has an instruction unless a row says `expand`.
    fn units_of(&self, cx: &Context, op: Op, class: &str, ty: Ty) -> u32 {
        self.units(cx, &[ty], |legal| {
            matches!(cx.legal_row(op, class, legal), Some(Row::Expand))
        })
    }
}

/// The types of the matrix unit's registers, which nothing but its own intrinsics may use.
fn is_accumulator(ty: Ty) -> bool {
    ty.is_fixed() && ty.is_bool() && ty.lanes() > 128
}

fn unless_accumulator(cx: &Context, ty: Ty, price: impl FnOnce() -> Cost) -> Cost {
    match is_accumulator(ty) && cx.has(RESERVES_ACCUMULATORS) {
        true => cx.rule("reserved for the matrix unit", Cost::of(i64::MAX)),
        false => price(),
    }
}

impl Rules for PowerPc {
    fn preference(&self, ty: Ty) -> Action {
        match ty.lane_bits() {
            _ if ty.is_scalable() || ty.lanes() == 1 => legalize::usual_preference(ty),
            1 if ty.lanes() > 16 && self.release.has(RESERVES_ACCUMULATORS) => Action::Split,
            bits if bits % 8 == 0 => Action::Widen,
            _ => Action::Promote,
        }
    }

    /// An instruction is charged again for each register of a vector that it makes.
    fn instruction(&self, cx: &Context, inst: Node) -> Option<Cost> {
        let (opcode, ty) = (inst.opcode()?, inst.ty().filter(|ty| ty.is_vector())?);
        let is_asked_directly = inst.intrinsic().is_some()
            && cx.settings.intrinsic_strategy != IntrinsicStrategy::InstructionCost;
        if opcode.is_cast() || opcode == Opcode::Load || is_asked_directly {
            return None;
        }
        let (legal, cost) = (cx.legalize(ty), instruction::by_opcode(cx, inst)?);
        // A shuffle that has no price costs -1, and that is multiplied like any other.
        let is_unpriced = opcode == Opcode::ShuffleVector && cost.price() == Some(Price::Unknown);
        Some(match is_unpriced && legal.parts > 1 {
            true => cx.per_register(&legal, Cost::of(-1)),
            false => cx.per_register(&legal, cost),
        })
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        let query = &query.without_operands();
        unless_accumulator(cx, query.ty, || {
            if !cx.is_throughput() {
                return generic::arithmetic::whatever_the_type(cx, query);
            }
            let is_expanded = |legal: &Legal| match cx.legal_row(query.op, "", legal) {
                Some(row) => row.cost().is_none(),
                None => query.is_division(),
            };
            generic::arithmetic::price(cx, query) * self.units(cx, &[query.ty], is_expanded)
        })
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        let Cast { op, to, from, .. } = *query;
        unless_accumulator(cx, to, || {
            let is_expanded =
                |to: &Legal| matches!(generic::casts::result_row(cx, op, to), Some(Row::Expand));
            let cost = generic::casts::by_result_register(cx, query);
            let cost = cost * self.units(cx, &[to, from], is_expanded);
            generic::casts::at_most_one_instruction(cx, cost)
        })
    }

    fn is_free_cast(&self, query: &Cast, to: &Legal, from: &Legal) -> bool {
        match query.op {
            Op::Trunc => (from.ty, to.ty) == (Ty::I64, Ty::I32),
            Op::AddrSpaceCast => true,
            // A float is held in the format of a double.
            Op::FPExt => query.inst.is_some() && query.to != Ty::of(Scalar::F128),
            _ => false,
        }
    }

    fn converts_in_memory(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        match (op, narrow) {
            _ if wide.is_vector() && self.altivec => false,
            (Op::SExt, Ty::I8) => false,
            (Op::ZExt, Ty::I1) => !self.condition_bits && is_machine_type(wide),
            _ => generic::memory::converts_unless_told(self.release, op, wide, narrow),
        }
    }

    fn compare(&self, cx: &Context, query: &Compare) -> Cost {
        unless_accumulator(cx, query.ty, || {
            let cost = generic::compares::price(cx, query);
            if !cx.is_throughput() {
                return cost;
            }
            let class = if query.op == Op::Select { "whole" } else { "" };
            cost * self.units_of(cx, query.op, class, query.ty)
        })
    }

    fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        unless_accumulator(cx, query.ty, || self.price_lane(cx, query))
    }

    /// Any shuffle is one permute for each register.
    fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        let ty = query.from;
        unless_accumulator(cx, ty, || {
            cx.per_register(&cx.legalize(ty), cx.number("permute"))
                * self.units_of(cx, Op::Shuffle, "", ty)
        })
    }

    fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        unless_accumulator(cx, query.ty, || self.price_access(cx, query))
    }

    /// The lanes of a masked access are taken to be as aligned as the whole vector would be.
    fn masked_memory(&self, cx: &Context, query: &Memory) -> Cost {
        let align = match query.op {
            Op::MaskedLoad | Op::MaskedStore => Memory::aligned(query.op, query.ty).align,
            _ => query.align,
        };
        generic::memory::scalarized(cx, &Memory { align, ..*query })
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        intrinsics::price(cx, query)
    }

    fn folds_address(&self, cx: &Context, address: &Address) -> bool {
        self.has_addressing_mode(cx, address)
    }
}
