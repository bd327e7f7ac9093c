//! The rules of 32-bit Arm: Arm, Thumb-1 and Thumb-2 code, with VFP, NEON and MVE.

mod addresses;
mod arithmetic;
mod compares;
mod idioms;
mod intrinsics;
mod lanes;

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Function;
use costlit_subtarget::Subtarget;

use super::{Platform, Setup};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::machine::Features;
use crate::query::{Address, Arithmetic, Compare, Intrinsic, Lane};
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    derive,
    rules: |_, features| Box::new(Arm::new(features)),
};

fn derive(_: Platform, _: &Subtarget, _: Function, features: &mut Features) {
    let thumb = features.has("thumb-mode");
    let thumb1 = thumb && !features.has("thumb2");
    let float_registers = features.has("fpregs") && !thumb1 && !features.has("soft-float");
    let divides = features.has(if thumb { "hwdiv" } else { "hwdiv-arm" });
    features.derive("thumb1", thumb1);
    features.derive("float-registers", float_registers);
    features.derive("divides", divides);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum InstructionSet {
    Arm,
    Thumb1,
    Thumb2,
}

struct Arm {
    set: InstructionSet,
    dsp: bool,
    vfp: bool,
    half_registers: bool,
    neon: bool,
    mve: bool,
    mve_float: bool,
    slow_lane_loads: bool,
}

impl Arm {
    fn new(features: &Features) -> Self {
        let set = match (features.has("thumb-mode"), features.has("thumb2")) {
            (false, _) => InstructionSet::Arm,
            (true, false) => InstructionSet::Thumb1,
            (true, true) => InstructionSet::Thumb2,
        };
        Self {
            set,
            dsp: features.has("dsp"),
            vfp: features.has("vfp2sp"),
            half_registers: features.has("fpregs16"),
            neon: features.has("neon"),
            mve: features.has("mve"),
            mve_float: features.has("mve.fp"),
            slow_lane_loads: features.has("slow-load-D-subreg"),
        }
    }

    fn is_thumb(&self) -> bool {
        self.set != InstructionSet::Arm
    }

    /// An MVE core takes several ticks over each vector instruction.
    fn in_beats(&self, cx: &Context, ty: Ty, cost: Cost) -> Cost {
        if self.mve && ty.is_vector() {
            cost * ticks(cx)
        } else {
            cost
        }
    }
}

/// The ticks that one MVE instruction takes.
fn ticks(cx: &Context) -> u32 {
    factor(cx, "mve-ticks")
}

fn factor(cx: &Context, name: &str) -> u32 {
    cx.quantity(name).map_or(1, |factor| factor as u32)
}

impl Rules for Arm {
    fn instruction(&self, cx: &Context, inst: Node) -> Option<Cost> {
        self.aggregate_select(cx, inst)
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        self.price_arithmetic(cx, query)
    }

    fn compare(&self, cx: &Context, query: &Compare) -> Cost {
        self.price_compare(cx, query)
    }

    fn lane(&self, cx: &Context, query: &Lane) -> Cost {
        self.price_lane(cx, query)
    }

    fn folds_address(&self, cx: &Context, address: &Address) -> bool {
        self.has_addressing_mode(cx, address)
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        self.price_intrinsic(cx, query)
    }

    fn control(&self, cx: &Context, op: Op, _: Option<Node>) -> Cost {
        if cx.is_throughput() && (self.neon || self.mve) {
            cx.number("control-beside-vectors")
        } else {
            generic::control::price(cx, op)
        }
    }
}
