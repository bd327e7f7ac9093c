//! The rules of 32-bit Arm: Arm, Thumb-1 and Thumb-2 code, with VFP, NEON and MVE.

mod addresses;
mod arithmetic;
mod calls;
mod casts;
mod compares;
mod copies;
mod gaps;
mod gathers;
mod idioms;
mod intrinsics;
mod lanes;
mod memory;
mod reductions;
mod shuffles;
mod types;

use costlit_cost_tables::{CostKind, Op, Scalar, Ty};
use costlit_ir::Function;
use costlit_release::{Behaviour, Release};
use costlit_subtarget::{Environment, Os, Subtarget, Triple};

use super::{Platform, Setup};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::legalize::Legal;
use crate::lowering::Features;
use crate::query::{
    Address, Arithmetic, Cast, Compare, Intrinsic, Lane, Memory, Reduction, Shuffle, Topic,
};
use crate::rules::Rules;
use crate::{Flag, Takes};

pub(super) const SETUP: Setup = Setup {
    flags: &[
        Flag::new("enable-arm-maskedgatscat", Takes::Nothing),
        Flag::new("enable-arm-maskedldst", Takes::Nothing),
        Flag::new("mve-max-interleave-factor", Takes::Number),
    ],
    derive,
    rules: |platform, features| Box::new(Arm::new(platform, features)),
};

fn derive(platform: Platform, _: &Subtarget, _: Function, features: &mut Features) {
    let thumb = features.has("thumb-mode");
    let thumb1 = thumb && !features.has("thumb2");
    let float_registers = features.has("fpregs") && !thumb1 && !features.has("soft-float");
    let divides = features.has(if thumb { "hwdiv" } else { "hwdiv-arm" });
    features.derive("thumb1", thumb1);
    features.derive("float-registers", float_registers);
    features.derive("divides", divides);
    features.derive("divmod-calls", has_divmod_calls(platform.triple));
    features.derive("windows", platform.triple.os() == Os::Windows);
}

fn has_divmod_calls(triple: &Triple) -> bool {
    use Environment::*;
    let follows_eabi = matches!(
        triple.environment(),
        Eabi | EabiHf | GnuEabi | GnuEabiHf | MuslEabi | MuslEabiHf | Android | Ohos
    );
    matches!(triple.os(), Os::Windows | Os::Fuchsia) || follows_eabi && !triple.os().is_darwin()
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
    counts_zeros: bool,
    reverses_bits: bool,
    vfp: bool,
    double: bool,
    half: bool,
    half_registers: bool,
    neon: bool,
    mve: bool,
    mve_float: bool,
    slow_lane_loads: bool,
    unaligned: bool,
    fast_unaligned: bool,
    big_endian: bool,
}

impl Arm {
    fn new(platform: Platform, features: &Features) -> Self {
        let set = match (features.has("thumb-mode"), features.has("thumb2")) {
            (false, _) => InstructionSet::Arm,
            (true, false) => InstructionSet::Thumb1,
            (true, true) => InstructionSet::Thumb2,
        };
        Self {
            set,
            dsp: features.has("dsp"),
            counts_zeros: features.has("v5t") && set != InstructionSet::Thumb1,
            reverses_bits: features.has("v6t2"),
            vfp: features.has("vfp2sp"),
            double: features.has("fp64"),
            half: features.has("fullfp16"),
            half_registers: features.has("fpregs16"),
            neon: features.has("neon"),
            mve: features.has("mve"),
            mve_float: features.has("mve.fp"),
            slow_lane_loads: features.has("slow-load-D-subreg"),
            unaligned: !features.has("strict-align"),
            fast_unaligned: !features.has("strict-align") && features.has("v7"),
            big_endian: platform.triple.is_big_endian(),
        }
    }

    fn is_thumb(&self) -> bool {
        self.set != InstructionSet::Arm
    }

    /// Whether a float unit computes with the lanes of `ty`.
    fn computes(&self, ty: Ty) -> bool {
        match ty.scalar() {
            Scalar::F16 => self.half,
            Scalar::F32 => self.vfp,
            Scalar::F64 => self.double,
            _ => false,
        }
    }

    /// An MVE core takes several ticks over each vector instruction.
    fn in_beats(&self, cx: &Context, ty: Ty, cost: Cost) -> Cost {
        if self.mve && ty.is_vector() {
            cost * ticks_in_kind(cx)
        } else {
            cost
        }
    }
}

/// Ticks are charged to code size too, except for plain operators, compares and selects.
const TICKS_COUNT_AS_SIZE: Behaviour = Behaviour::until(Release::Llvm12);

/// The ticks that one MVE instruction takes.
fn ticks(cx: &Context) -> u32 {
    match cx.has(TICKS_COUNT_AS_SIZE) {
        true => ticks_in_kind(&cx.in_kind(CostKind::Throughput)),
        false => ticks_in_kind(cx),
    }
}

fn ticks_in_kind(cx: &Context) -> u32 {
    cx.quantity("mve-ticks").map_or(1, |ticks| ticks as u32)
}

fn mve_instruction(cx: &Context) -> Cost {
    match cx.has(TICKS_COUNT_AS_SIZE) {
        true => cx.in_kind(CostKind::Throughput).number("mve-ticks"),
        false => cx.number("mve-ticks"),
    }
}

/// One MVE instruction for each register.
fn mve_instructions(cx: &Context, legal: &Legal) -> Cost {
    cx.per_register(legal, mve_instruction(cx))
}

/// Whether a register type is a full vector of bytes, halfwords or words.
fn is_mve_vector(ty: Ty) -> bool {
    ty.is_fixed() && ty.bits() == 128 && matches!(ty.lane_bits(), 8 | 16 | 32)
}

/// Whether a flag that is on by default has been left on.
fn is_enabled(cx: &Context, flag: &str) -> bool {
    !matches!(cx.settings.flags.get(flag), Some("false" | "0"))
}

impl Rules for Arm {
    fn instruction(&self, cx: &Context, inst: Node) -> Option<Cost> {
        self.aggregate_select(cx, inst)
    }

    fn gap(&self, _: &Context, topic: Topic) -> Option<&'static str> {
        gaps::find(self, topic)
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        self.price_arithmetic(cx, query)
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        self.price_cast(cx, query)
    }

    fn is_free_cast(&self, query: &Cast, _: &Legal, _: &Legal) -> bool {
        query.op == Op::AddrSpaceCast
            || (query.op, query.from, query.to) == (Op::Trunc, Ty::I64, Ty::I32)
    }

    fn converts_in_memory(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        self.has_converting_access(op, wide, narrow)
    }

    fn shuffle(&self, cx: &Context, query: &Shuffle) -> Cost {
        self.price_shuffle(cx, query)
    }

    fn memory(&self, cx: &Context, query: &Memory) -> Cost {
        self.price_access(cx, query)
    }

    fn masked_memory(&self, cx: &Context, query: &Memory) -> Cost {
        let special = match query.op {
            Op::MaskedLoad | Op::MaskedStore => self.price_masked_access(cx, query),
            Op::Gather | Op::Scatter => self.price_gather(cx, query),
            _ => None,
        };
        special.unwrap_or_else(|| generic::memory::scalarized(cx, query))
    }

    fn reduction(&self, cx: &Context, query: &Reduction) -> Cost {
        self.price_reduction(cx, query)
    }

    fn lane_mask(&self, cx: &Context, counters: Ty) -> Cost {
        if self.mve {
            return cx.free("a tail-predicated loop computes it");
        }
        generic::other_intrinsics::lane_mask(cx, counters)
    }

    /// MVE's rule for a lane mask is older than the generic one.
    fn unlisted_intrinsic(&self, cx: &Context, call: Node) -> Cost {
        match call.ty() {
            Some(mask) if self.mve && call.intrinsic() == Some("get.active.lane.mask") => {
                self.lane_mask(cx, mask)
            }
            _ => generic::other_intrinsics::unknown(cx, call),
        }
    }

    fn becomes_call(&self, _: &Context, intrinsic: Node) -> bool {
        self.is_library_call(intrinsic)
    }

    fn other_intrinsic(&self, cx: &Context, name: &str, call: Node) -> Cost {
        match name {
            "memcpy" if cx.sees_arguments() => self.price_copy(cx, call),
            _ => generic::other_intrinsics::price(cx, name, call),
        }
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
