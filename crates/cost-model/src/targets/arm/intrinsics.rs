//! Intrinsics that work lane by lane.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Predicate;
use costlit_release::{Behaviour, Release};

use super::{Arm, InstructionSet, is_mve_vector, mve_instructions};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::{expansions, intrinsics};
use crate::legalize::Legal;
use crate::query::{Compare, Intrinsic};

/// Minima, maxima and absolute values are single MVE instructions.
const PRICES_MVE_EXTREMA: Behaviour = Behaviour::after(Release::Llvm12);
/// A float unit's conversion is known to saturate.
const PRICES_SATURATING_CONVERSIONS: Behaviour = Behaviour::after(Release::Llvm14);
/// Saturating arithmetic on a scalar has a rule of its own, which knows the DSP instructions.
const PRICES_SCALAR_SATURATION: Behaviour = Behaviour::since(Release::Llvm20);
/// The favour that [`is_favoured_count`] describes takes only `clz`, and not `rbit` as well.
const FAVOURS_COUNTS_WITH_CLZ: Behaviour = Behaviour::since(Release::Llvm22);
/// A narrow three-way compare is made of selects.
const THREE_WAY_BY_SELECTS: Behaviour = Behaviour::since(Release::Llvm22);

impl Arm {
    pub(super) fn price_intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        use Op::*;
        let special = match query.op {
            Abs | SMin | SMax | UMin | UMax if self.mve && cx.has(PRICES_MVE_EXTREMA) => {
                mve_registers(cx, query.ty).map(|it| mve_instructions(cx, &it))
            }
            MinNum | MaxNum if self.mve_float && cx.has(PRICES_MVE_EXTREMA) => {
                mve_registers(cx, query.ty).map(|it| mve_instructions(cx, &it))
            }
            SAddSat | SSubSat | UAddSat | USubSat
                if !query.ty.is_vector() && cx.has(PRICES_SCALAR_SATURATION) =>
            {
                Some(self.scalar_saturation(cx, query))
            }
            SAddSat | SSubSat | UAddSat | USubSat if self.mve => mve_saturation(cx, query.ty),
            Ctlz | Cttz if self.favours_counts(cx) && is_favoured_count(cx, query) => {
                Some(cx.number("count-zeros"))
            }
            SCmp | UCmp
                if self.set != InstructionSet::Thumb1
                    && query.ty.bits() <= 32
                    && cx.has(THREE_WAY_BY_SELECTS) =>
            {
                Some(row(cx, query).unwrap_or_else(|| three_way_by_selects(cx, query)))
            }
            FPToSISat | FPToUISat if cx.has(PRICES_SATURATING_CONVERSIONS) => {
                self.saturating_conversion(cx, query)
            }
            _ => None,
        };
        special.unwrap_or_else(|| {
            (expansions::by_arguments(cx, query).or_else(|| row(cx, query)))
                .unwrap_or_else(|| intrinsics::expanded(cx, query))
        })
    }

    fn favours_counts(&self, cx: &Context) -> bool {
        self.reverses_bits || self.counts_zeros && cx.has(FAVOURS_COUNTS_WITH_CLZ)
    }

    fn scalar_saturation(&self, cx: &Context, query: &Intrinsic) -> Cost {
        let Intrinsic { op, ty, .. } = *query;
        match ty {
            Ty::I32 if self.dsp && matches!(op, Op::SAddSat | Op::SSubSat) => {
                cx.number("dsp-word-saturation")
            }
            Ty::I8 | Ty::I16 if self.dsp => cx.number("dsp-narrow-saturation"),
            _ => {
                let step = |op| cx.compare(&Compare::new(op, ty, Some(Predicate::Sgt)));
                let operator = if matches!(op, Op::SAddSat | Op::UAddSat) {
                    Op::Add
                } else {
                    Op::Sub
                };
                cx.rule(
                    "expanded",
                    cx.operator(operator, ty) + (step(Op::ICmp) + step(Op::Select)) * 2,
                )
            }
        }
    }

    /// A float unit saturates to its own width, and clamps to a narrower one.
    fn saturating_conversion(&self, cx: &Context, query: &Intrinsic) -> Option<Cost> {
        let (legal, to) = (cx.legalize(query.ty), query.result);
        let (register, bits) = (legal.ty, legal.ty.lane_bits());
        let (conversion, is_exact) =
            if self.mve_float && register.is_float() && is_mve_vector(register) {
                (cx.number("mve-ticks"), to.lane_bits() == bits)
            } else if !register.is_vector() && self.computes(register) {
                (cx.number("cast"), to == Ty::I32)
            } else {
                return expansions::into_simpler_operations(cx, query);
            };
        if is_exact {
            return Some(cx.per_register(&legal, conversion));
        }
        if to.lane_bits() > bits {
            return expansions::into_simpler_operations(cx, query);
        }
        let bounds = if query.op == Op::FPToSISat {
            [Op::SMin, Op::SMax]
        } else {
            [Op::UMin, Op::UMax]
        };
        let clamp = bounds.map(|op| cx.intrinsic(&Intrinsic::new(op, Ty::int(bits))));
        Some(cx.per_register(&legal, conversion + clamp.into_iter().sum::<Cost>()))
    }
}

fn row(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    cx.legal_row(query.op, "", &cx.legalize(query.result))?
        .cost()
}

/// A count in one lane is taken to be one instruction however wide the lane, unless it is a step
/// of an expansion. `clz` on one register needs no such favour.
fn is_favoured_count(cx: &Context, query: &Intrinsic) -> bool {
    query.ty.lanes() == 1
        && query.inst.is_some()
        && (query.op == Op::Cttz || cx.legalize(query.ty).parts > 1)
}

fn three_way_by_selects(cx: &Context, query: &Intrinsic) -> Cost {
    let step = |op, ty| cx.compare(&Compare::new(op, ty, Some(Predicate::Sgt)));
    cx.rule(
        "expanded",
        (step(Op::ICmp, query.ty) + step(Op::Select, query.result)) * 2,
    )
}

fn mve_registers(cx: &Context, ty: Ty) -> Option<Legal> {
    Some(cx.legalize(ty)).filter(|legal| is_mve_vector(legal.ty))
}

/// Lanes that are held in wider ones are shifted to the top, and back.
fn mve_saturation(cx: &Context, ty: Ty) -> Option<Cost> {
    let legal = mve_registers(cx, ty)?;
    let is_promoted = legal.ty.lane_bits() != ty.lane_bits();
    let steps = if is_promoted {
        cx.quantity("mve-promoted-saturation-steps")?
    } else {
        1
    };
    Some(mve_instructions(cx, &legal) * steps as u32)
}
